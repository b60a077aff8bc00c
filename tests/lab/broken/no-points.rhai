//! Broken: nobody ever scores, so no match ends.
fn on_score(game, score) {
    0
}
