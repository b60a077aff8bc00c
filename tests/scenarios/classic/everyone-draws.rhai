//! TNT: everyone else draws one card.
fn on_play(game, play) {
    for player in game.opponents(play.player) {
        game.draw(player, 1);
    }
}
