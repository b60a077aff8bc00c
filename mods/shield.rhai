//! While a penalty waits for its victim, anyone may `block` it by discarding a Shield, even out of turn.
//! Nobody draws, and the victim takes a normal turn. Played as a card, it does nothing.
card(#{ rank: "shield", count: 1, points: 20 });

action("block", "block", "Discard a Shield to cancel the penalty that a player faces.",
    #{ when: "any-penalty", forbid: "has_no_shield", says: "raises a Shield!" });

card_text("Discard it, even out of turn, to cancel a penalty.");
rule_text(`While anyone faces a penalty, you may put it under the discard pile, even out of turn. Nobody
    draws, and the player who faced the penalty takes a normal turn. Played as an ordinary card, it does
    nothing.`);

fn has_no_shield(game, act) {
    if !game.holds(act.player, "shield") { "it takes a Shield" }
}

fn block(game, act) {
    game.bury(game.hand(act.player).find(|card| card.rank == "shield"));
    game.cancel_penalty();
}

art(`
    .....ssss.....
    ssssssyyssssss
    sccccyyyyCCCCs
    scccccyyCCCCCs
    sccyccyyCCyCCs
    scyyyyyyyyyyCs
    scyyyyyyyyyyCs
    sccyccyyCCyCCs
    .sccccyyCCCCs.
    .sccccyyCCCCs.
    ..sccyyyyCCs..
    ...sccyyCCs...
    ....sscCss....
    ......ss......
`);
