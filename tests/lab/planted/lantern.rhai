//! The best answer depends on the colour held: `lit` for a player with a blue card, and otherwise `dark`.
fn on_play(game, play) {
    if play.card.rank == 6 { game.ask(play.player, "How is the lantern?", ["lit", "dark"], "look"); }
}

fn look(game, answer) {
    let is_right = (answer.choice == "lit") == game.holds(answer.player, "blue");
    game.draw(if is_right { game.next_player(answer.player) } else { answer.player }, 1);
    game.tally(if is_right { "good" } else { "poor" });
}
