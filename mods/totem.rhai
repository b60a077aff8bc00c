//! A wild that is worth keeping: a loser who still holds a Totem gives away no points at all.
card(#{ rank: "totem", wild: true, count: 2, points: 0 });

fn change_hand_points(game, hand) {
    if game.holds(hand.player, "totem") { 0 }
}
