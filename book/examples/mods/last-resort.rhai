//! Each player has two cards face down, to be played unseen once the hand is gone. A miss costs a card.
zone("reserve", #{ owner: "player", face: "down", deal: 2, play_from: "after-hand" });

// ANCHOR: on_miss
fn on_miss(game, play) {
    game.draw(play.player, 1);
}
// ANCHOR_END: on_miss
