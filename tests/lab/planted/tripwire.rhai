//! A window: whoever grabs the parcel after a 9 makes all the others draw, but after a 1 draws two.
fn on_play(game, play) {
    if play.card.rank in [1, 9] { game.ask_anyone(game.opponents(play.player), "Grab it?", ["grab"], "grab"); }
}

fn grab(game, answer) {
    let is_safe = game.top.rank == 9;
    game.tally(if is_safe == (answer.player != ()) { "good" } else { "poor" });
    if answer.player == () { return; }
    if !is_safe { game.draw(answer.player, 2); return; }
    for other in game.opponents(answer.player) { game.draw(other, 1); }
}
