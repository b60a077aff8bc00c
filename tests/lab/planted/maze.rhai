//! Two questions in a row, of which only one path pays. The first step of the other path looks better.
fn on_play(game, play) {
    if play.card.rank == 4 { game.ask(play.player, "Up or down?", ["up", "down"], "climb"); }
}

fn climb(game, answer) {
    if answer.choice == "up" { game.tally("poor"); return; }
    game.draw(answer.player, 1);
    game.ask(answer.player, "Which tunnel?", ["north", "east", "south"], "dig");
}

fn dig(game, answer) {
    game.tally(if answer.choice == "east" { "good" } else { "poor" });
    if answer.choice != "east" { return; }
    for other in game.opponents(answer.player) { game.draw(other, 2); }
}
