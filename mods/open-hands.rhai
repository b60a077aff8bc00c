//! A hand at or over a size is shown to all, for as long as it stays that large.
const SIZE = option("size", 10, 1..=1000, "The size from which a hand is open.");

fn shows_hand(game, hand) {
    game.hand_size(hand.player) >= SIZE
}
