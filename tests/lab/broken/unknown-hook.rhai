//! Broken: its hook is misspelt.
fn on_paly(game, play) {
    game.draw(play.player, 1);
}
