//! A wild that is worth keeping: a loser who still holds a Totem gives away no points at all.
card(#{ rank: "totem", wild: true, count: 2, points: 0 });

card_text("If you hold it when the round ends, your hand counts nothing.");
rule_text("It is worth keeping: if you still hold it when the round ends, your whole hand counts no points.");

fn change_hand_points(game, hand) {
    if game.holds(hand.player, "totem") { 0 }
}
