//! A player's third draw in a round, and every third after it, costs the next player a turn.
memory("draws", #{});

fn on_draw(game, draw) {
    if draw.reason != "turn" { return; }
    let count = (game.memory.draws.get(draw.player) ?? 0) + 1;
    game.memory.draws[draw.player] = count;
    if count % 3 == 0 { game.skip(); }
}
