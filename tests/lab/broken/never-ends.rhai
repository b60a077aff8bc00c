//! Broken: nobody can get rid of their last card.
fn on_one_card(game, hand) {
    game.draw(hand.player, 2);
}
