//! A player who wins two rounds in a row scores a bonus, and again for each further win.
const BONUS = option("bonus", 50, 0..=500, "The points for a repeated win.");

match_memory("last_winner", ());

fn on_round_end(game, round) {
    if round.winner != () && round.winner == game.memory.last_winner {
        game.add_score(round.winner, BONUS);
        game.tally("streak bonuses");
    }
    game.memory.last_winner = round.winner;
}
