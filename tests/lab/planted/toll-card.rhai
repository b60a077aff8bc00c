//! A question whose answers are cards. Showing any card but a number below 5 costs two cards.
fn is_low(card) {
    card.is_number && card.rank < 5
}

fn on_play(game, play) {
    if play.card.rank == 8 { game.ask(play.player, "Show which card?", game.hand(play.player), "show"); }
}

fn show(game, answer) {
    let hand = game.hand(answer.player);
    if hand.some(|card| is_low(card)) { game.tally(if is_low(answer.choice) { "good" } else { "poor" }); }
    if !is_low(answer.choice) { game.draw(answer.player, 2); }
}
