//! After a 1, its player may go on with cards of that colour, and `pass` when done. Only the last
//! of them has its effect.
status("spree", false);

fn on_play(game, play) {
    if play.card.rank == 1 { game.set_status("spree", true); }
    if game.status("spree") { game.keep_turn(); }
}

fn forbid_play(game, play) {
    if game.status("spree") && play.card.color != game.color { "a spree stays in its colour" }
}

fn forbid_draw(game, turn) {
    if game.status("spree") { "a spree ends with `pass`" }
}

// ANCHOR: forbid_effect
fn forbid_effect(game, effect) {
    game.status("spree")
}
// ANCHOR_END: forbid_effect

// ANCHOR: allow_pass
fn allow_pass(game, turn) {
    game.status("spree")
}
// ANCHOR_END: allow_pass

// ANCHOR: on_pass
fn on_pass(game, turn) {
    if game.status("spree") {
        game.set_status("spree", false);
        game.take_effect(game.top);
    }
}
// ANCHOR_END: on_pass
