//! Partners sit opposite each other and win together. Only the other teams' cards are scored, and both
//! partners add the points. Partners do not see each other's hands.
seats([4, 6, 8, 10], "everyone needs a partner opposite");

fn on_round_start(game, round) {
    let seats = game.seats;
    let half = seats.len() / 2;
    for seat in 0..half {
        game.team_up([seats[seat], seats[seat + half]]);
    }
}
