//! Everyone takes a new seat, at random, before each round after the first.
fn on_round_setup(game, round) {
    if round.number > 1 {
        game.set_seats(game.shuffle(game.players));
    }
}
