//! Trader: swap hands with a player of your choice.
fn on_play(game, play) {
    game.ask(play.player, "Swap hands with whom?", game.opponents(play.player), "trade");
}

fn trade(game, answer) {
    game.swap_hands(answer.player, answer.choice);
}
