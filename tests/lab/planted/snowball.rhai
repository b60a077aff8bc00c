//! An action that costs nothing and makes the next player draw two, once a round. Everyone should take it.
action("throw", "throw_it", "The next player draws two cards.", #{ forbid: "has_thrown" });

memory("thrown", []);

fn has_thrown(game, act) {
    if act.player in game.memory.thrown { "you have thrown yours" }
}

fn throw_it(game, act) {
    game.draw(game.next_player(act.player), 2);
    game.memory.thrown.push(act.player);
}

fn on_round_end(game, round) {
    for player in game.players { game.tally(if player in game.memory.thrown { "good" } else { "poor" }); }
}
