//! Its player takes a random card from the next player, but never their last.
card(#{ rank: "pickpocket", count: 1, points: 20 });

fn on_play(game, play) {
    let victim = game.next_player(play.player);
    if !play.last && game.hand_size(victim) > 1 {
        game.give(play.player, game.pick(game.hand(victim)));
    }
}
