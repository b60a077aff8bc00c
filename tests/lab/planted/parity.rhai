//! The best answer depends on the top card: `even` or `odd`, as its number is.
fn on_play(game, play) {
    if play.card.rank in [1, 2, 7, 8] { game.ask(play.player, "Even or odd?", ["even", "odd"], "guess"); }
}

fn guess(game, answer) {
    let is_right = (answer.choice == "even") == (game.top.rank % 2 == 0);
    if !is_right { game.draw(answer.player, 1); }
    game.tally(if is_right { "good" } else { "poor" });
}
