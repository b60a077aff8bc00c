//! The best answer depends on the next player's hand: `strike` if they hold up to three cards.
fn on_play(game, play) {
    if play.card.rank == 9 { game.ask(play.player, "Strike or wait?", ["strike", "wait"], "fight"); }
}

fn fight(game, answer) {
    let rival = game.next_player(answer.player);
    let is_weak = game.hand_size(rival) <= 3;
    game.tally(if (answer.choice == "strike") == is_weak { "good" } else { "poor" });
    if answer.choice == "strike" { game.draw(if is_weak { rival } else { answer.player }, 2); }
}
