//! Red cards score double, no hand costs more than 100 points, and a win is worth at least 25.
fn on_score(game, score) {
    if score.card.color == "red" { score.points * 2 }
}

fn change_hand_points(game, hand) {
    min(hand.points, 100)
}

fn change_award(game, award) {
    max(award.points, 25)
}
