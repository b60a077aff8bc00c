//! Two players are dealt larger hands.
const SIZE = option("size", 7, 1..=100, "Cards dealt to each of two players.");

rule_text("With two players, deal {size} cards each instead.", #{ about: "deal" });

fn change_deal(game, deal) {
    if game.players.len() == 2 { SIZE }
}
