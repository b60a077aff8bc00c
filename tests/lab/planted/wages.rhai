//! A card for points: working costs one card, and pays 60 points when the round ends.
action("work", "work", "Draw a card, and score 60 at the end of the round.", #{ forbid: "has_worked" });

memory("workers", []);

fn has_worked(game, act) {
    if act.player in game.memory.workers { "you have worked" }
}

fn work(game, act) {
    game.draw(act.player, 1);
    game.memory.workers.push(act.player);
}

fn on_round_end(game, round) {
    for player in game.seats {
        if player in game.memory.workers { game.add_score(player, 60); }
        game.tally(if player in game.memory.workers { "good" } else { "poor" });
    }
}
