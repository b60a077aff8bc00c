//! Broken: it fails when a 7 is played on a 7.
fn before_play(game, play) {
    if play.card.rank == 7 && game.top.rank == 7 {
        throw "two sevens";
    }
}
