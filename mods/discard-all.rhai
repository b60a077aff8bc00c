//! Its player also discards every other card of its colour. They go under it and have no effect.
card(#{ rank: "discard-all", count: 1, points: 20 });

card_text("Discard all your other cards of this {deck.colour}.");
rule_text("Discard all your other cards of its {deck.colour} too. They go under it, and have no effect.");

fn on_play(game, play) {
    for card in game.hand(play.player) {
        if card.color == play.card.color { game.bury(card); }
    }
}
