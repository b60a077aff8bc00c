//! Both piles and all hands are turned over. The card that comes to the top has no effect; if it is a
//! wild, the player names the colour. As a last card it still flips, and the faces then up are scored.
//! Turned up at the start, it does nothing.
fn on_play(game, play) {
    game.turn_over();
}
