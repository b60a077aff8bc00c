//! Anyone holding the exact twin of the top card, but never a wild, may play it out of turn. Its effect
//! applies, and play goes on from them. Nobody jumps in while a question or a penalty is open.
fn allow_out_of_turn(game, play) {
    !play.card.wild && play.card == game.top
}
