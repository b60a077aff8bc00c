//! A trap whose cost comes later and is kept secret: borrowing makes the next player draw one card now,
//! and the borrower four cards three turns on.
secret_memory("debts", []);

fn on_play(game, play) {
    if play.card.rank == 1 { game.ask(play.player, "Borrow?", ["yes", "no"], "borrow"); }
}

fn borrow(game, answer) {
    game.tally(if answer.choice == "no" { "good" } else { "poor" });
    if answer.choice == "no" { return; }
    game.draw(game.next_player(answer.player), 1);
    game.memory.debts.push(#{ debtor: answer.player, due: game.turn_count + 3 });
}

fn on_turn_end(game, turn) {
    for debt in game.memory.debts {
        if debt.due == game.turn_count { game.draw(debt.debtor, 4); }
    }
}
