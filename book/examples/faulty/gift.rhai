//! The player of a 9 gives their first card to the next player. It has a bug, for `check` to find.
fn on_play(game, play) {
    if play.card.rank == 9 {
        game.give(game.next_player(play.player), game.hand(play.player)[0]);
    }
}
