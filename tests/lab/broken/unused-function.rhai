//! Broken: nothing calls its function.
fn explode(game, play) {
    game.draw(play.player, 1);
}
