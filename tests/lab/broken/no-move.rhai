//! Broken: a player with nothing to play may not draw either.
fn forbid_draw(game, turn) {
    if game.hand_size(turn.player) < 4 { "small hands do not draw" }
}
