//! Everyone takes a new seat, at random, before each round after the first.
rule_text("Before each round after the first, everyone takes a new seat at random.", #{ about: "deal" });

fn on_round_setup(game, round) {
    if round.number > 1 {
        game.set_seats(game.shuffle(game.players));
    }
}
