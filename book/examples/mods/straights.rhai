//! Three or more numbers that rise by one may be played together, if the first can be played.

fn allow_whole_play(game, play) {
    let cards = play.cards;
    if cards.len() == 1 { return; }
    let rises = cards[-2].is_number && cards[-1].rank == cards[-2].rank + 1;
    if !rises { return "each card must be one higher than the last"; }
    if cards.len() == 2 { unfinished() } else { true }
}

// ANCHOR: on_whole_play
fn on_whole_play(game, play) {
    if play.cards.len() >= 3 { game.say("A straight!"); }
}
// ANCHOR_END: on_whole_play
