//! A tour of the language.
// ANCHOR: tour
const MANY = 10;                                     // every function can read a constant

fn on_turn_start(game, turn) {
    let hand = game.hand(turn.player);               // a list; hand[0] is its first card
    let wilds = hand.filter(|card| card.wild);       // also: map, find, some, all, sort
    let counts = #{ cards: hand.len(), wilds: wilds.len() };   // a map

    if counts.cards >= MANY && !wilds.is_empty() {
        game.say(`You hold ${counts.wilds} wilds.`, turn.player);   // backticks fill in values
    }
    for card in hand {
        if is_lucky(card) { game.tally("lucky cards"); }
    }
}

fn is_lucky(card) {
    card.rank in [3, 7]                              // the last value is the result
}
// ANCHOR_END: tour
