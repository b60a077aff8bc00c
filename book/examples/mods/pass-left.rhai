//! Everyone passes a card to the left, all at the same moment.
card(#{ rank: "pass-left", count: 1, points: 20 });
secret_memory("chosen", #{});

fn on_play(game, play) {
    game.memory.chosen = #{};
    for player in game.players {
        game.ask(player, "Pass which card?", game.hand(player), "choose_card");
    }
}

fn choose_card(game, answer) {
    game.memory.chosen[answer.player] = answer.choice;
    let players = game.players;
    if game.memory.chosen.len() < players.len() { return; }

    for (player, seat) in players {
        let neighbour = players[(seat + 1) % players.len()];
        game.give(neighbour, game.memory.chosen[player]);
    }
}
