//! A 7 swaps hands with a chosen player. A 0 passes every hand on in the direction of play.
//! As a last card each just wins.
const SEVEN = option("seven", true, "Whether a 7 swaps hands.");
const ZERO = option("zero", true, "Whether a 0 passes the hands on.");

fn on_play(game, play) {
    if SEVEN && play.card.rank == 7 {
        game.ask(play.player, "Swap hands with whom?", game.opponents(play.player), "swap");
    }
    if ZERO && play.card.rank == 0 {
        game.pass_hands();
    }
}

fn swap(game, answer) {
    game.swap_hands(answer.player, answer.choice);
}
