//! The best answer depends on a status, which changes by chance.
status("sky", "clear");

fn on_turn_end(game, turn) {
    game.set_status("sky", game.pick(["clear", "rain", "snow"]));
}

fn on_play(game, play) {
    if play.card.rank == 4 { game.ask(play.player, "Wear what?", ["hat", "coat", "boots"], "dress"); }
}

fn dress(game, answer) {
    let is_right = answer.choice == #{ clear: "hat", rain: "coat", snow: "boots" }[game.status("sky")];
    if !is_right { game.draw(answer.player, 1); }
    game.tally(if is_right { "good" } else { "poor" });
}
