//! Once in a round, at any time, a player may trade one card for the top card of the draw pile.
memory("used", []);

action("trade", "trade", "Trade a card for a new one, once in a round.",
    #{ when: "anytime", takes: "card", forbid: "has_traded", says: "trades" });

fn has_traded(game, act) {
    if act.player in game.memory.used { "one trade in a round is the limit" }
}

fn trade(game, act) {
    game.memory.used.push(act.player);
    game.draw(act.player, 1);
    game.bury(act.choice);
}
