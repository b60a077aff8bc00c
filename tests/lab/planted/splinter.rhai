//! A small effect: `pine` costs a card one time in four.
fn on_play(game, play) {
    if play.card.rank == 3 { game.ask(play.player, "Which plank?", ["pine", "ash"], "tread"); }
}

fn tread(game, answer) {
    if answer.choice == "pine" && game.random(4) == 0 { game.draw(answer.player, 1); }
    game.tally(if answer.choice == "ash" { "good" } else { "poor" });
}
