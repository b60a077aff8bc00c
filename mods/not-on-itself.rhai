//! The card may not be played on another of its rank.
fn forbid_play(game, play) {
    if play.card.rank == game.top.rank { `one ${play.card.rank} may not go on another` }
}
