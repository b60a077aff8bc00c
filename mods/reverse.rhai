//! The direction of play changes. With two players it also acts as a Skip.
//! Turned up at the start, the dealer begins and play goes right.
card(#{ rank: "reverse", count: 2, points: 20 });

const SKIPS = option("skips_with_two", true, "With two players left, the other loses the turn.");

fn on_play(game, play) {
    game.reverse();
    if SKIPS && game.players.len() == 2 {
        game.skip();
    }
}

fn on_open(game, opening) {
    game.reverse();
    game.give_turn(game.dealer);
}
