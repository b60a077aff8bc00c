//! The best answer depends on the player's own hand: `light` with up to four cards, and `heavy` with more.
fn on_play(game, play) {
    if play.card.rank == 2 { game.ask(play.player, "Which pan?", ["light", "heavy"], "weigh"); }
}

fn weigh(game, answer) {
    let is_right = (answer.choice == "light") == (game.hand_size(answer.player) <= 4);
    if !is_right { game.draw(answer.player, 1); }
    game.tally(if is_right { "good" } else { "poor" });
}
