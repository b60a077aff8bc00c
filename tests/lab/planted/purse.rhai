//! A choice that changes nothing but the score.
fn on_play(game, play) {
    if play.card.rank == 3 { game.ask(play.player, "Which purse?", ["wool", "silk", "hide"], "take"); }
}

fn take(game, answer) {
    game.add_score(answer.player, if answer.choice == "silk" { 10 } else { 0 });
    game.tally(if answer.choice == "silk" { "good" } else { "poor" });
}
