// Calls and catches at once, and otherwise sheds the honest card that is worth most.
fn choose(view, moves) {
    let urgent = moves.find(|m| m.tag == "at-once");
    if urgent != () { return urgent; }
    if view.turn != view.me { return; }

    let honest = moves.filter(|m| m.tag == "plain");
    let plays = honest.filter(|m| m.kind == "play");
    if !plays.is_empty() {
        plays.sort(|a, b| b.card.points - a.card.points);
        return plays[0];
    }
    let rest = if honest.is_empty() { moves } else { honest };
    rest[random(rest.len())]
}
