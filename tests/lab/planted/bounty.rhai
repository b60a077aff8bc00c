//! A question whose answers are players. Naming one who holds the most cards makes all the others draw,
//! and naming any other costs a card.
fn on_play(game, play) {
    if play.card.rank == 6 { game.ask(play.player, "Name whom?", game.opponents(play.player), "name"); }
}

fn name(game, answer) {
    let others = game.opponents(answer.player);
    let is_right = others.all(|other| game.hand_size(other) <= game.hand_size(answer.choice));
    for player in if is_right { others } else { [answer.player] } { game.draw(player, 1); }
    game.tally(if is_right { "good" } else { "poor" });
}
