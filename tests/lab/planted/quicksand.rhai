//! An action that only draws four cards. Nobody should take it.
action("wade", "wade", "Draw four cards.", #{ forbid: "has_waded" });

memory("waded", []);

fn has_waded(game, act) {
    if act.player in game.memory.waded { "you have waded" }
}

fn wade(game, act) {
    game.draw(act.player, 4);
    game.memory.waded.push(act.player);
}

fn on_round_end(game, round) {
    for player in game.players { game.tally(if player in game.memory.waded { "poor" } else { "good" }); }
}
