//! A question whose answers are numbers. Every number but 4 costs a card.
fn on_play(game, play) {
    if play.card.rank == 5 { game.ask(play.player, "Which number?", [1, 2, 3, 4, 5, 6], "dial"); }
}

fn dial(game, answer) {
    if answer.choice != 4 { game.draw(answer.player, 1); }
    game.tally(if answer.choice == 4 { "good" } else { "poor" });
}
