//! An action that is good only against a short hand: the next player draws three if they hold up to three
//! cards, and otherwise its taker draws two.
action("pounce", "pounce", "Pounce on the next player.", #{ forbid: "has_pounced" });

memory("pounced", #{});

fn has_pounced(game, act) {
    if act.player in game.memory.pounced { "you have pounced" }
}

fn pounce(game, act) {
    let prey = game.next_player(act.player);
    game.memory.pounced[act.player] = game.hand_size(prey) <= 3;
    if game.memory.pounced[act.player] { game.draw(prey, 3); } else { game.draw(act.player, 2); }
    game.tally(if game.memory.pounced[act.player] { "good" } else { "poor" });
}
