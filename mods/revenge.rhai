//! A penalty sent straight back to the player who gave the last one is doubled, whether it comes at
//! once or turns later.
memory("giver", ());
memory("victim", ());

fn on_penalty(game, penalty) {
    if penalty.player == game.memory.giver && penalty.from == game.memory.victim {
        game.say("Revenge!");
        game.add_penalty(penalty.count);
    }
    game.memory.giver = penalty.from;
    game.memory.victim = penalty.player;
}
