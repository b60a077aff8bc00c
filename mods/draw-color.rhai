//! Its penalty is not a number of cards: the victim draws until the named colour comes, or no cards are
//! left. So it needs a colour even as a last card. In a stack, each one is drawn to the colour in play.
fn needs_color(game, play) {
    game.penalty != ()
}

fn pay_penalty(game, penalty) {
    loop {
        let cards = game.draw(penalty.player, 1, "penalty");
        if cards.is_empty() || cards[0].color == game.color { break; }
    }
}
