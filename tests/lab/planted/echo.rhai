//! The best answer is a number that the mod remembers: that of the last number card before a Skip.
memory("last", 0);

fn on_play(game, play) {
    if play.card.is_number { game.memory.last = play.card.rank; }
    if play.card.rank == "skip" { game.ask(play.player, "What came last?", [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], "recall"); }
}

fn recall(game, answer) {
    if answer.choice != game.memory.last { game.draw(answer.player, 2); }
    game.tally(if answer.choice == game.memory.last { "good" } else { "poor" });
}
