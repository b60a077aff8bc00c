//! After each round the player with the most points in hand leaves the match; of several, the earliest
//! seat. The round's winner never leaves. The last one left wins, whatever the scores.
fn on_round_end(game, round) {
    let loser = ();
    for player in game.seats {
        if player == round.winner || game.is_eliminated(player) { continue; }
        if loser == () || game.hand_points(player) > game.hand_points(loser) { loser = player; }
    }
    if loser != () { game.eliminate(loser); }
}

fn match_winner(game, round) {
    false
}
