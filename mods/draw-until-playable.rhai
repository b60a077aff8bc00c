//! A draw goes on until a playable card comes, or no cards are left. That card may be played or kept.
const LIMIT = option("limit", 0, 0..=1000, "The most cards drawn in one turn; 0 is no limit.");

fn on_draw(game, draw) {
    if draw.reason != "turn" || game.can_play(draw.player, draw.card) { return; }
    if LIMIT == 0 || game.drawn.len() < LIMIT {
        game.draw(draw.player, 1, "turn");
    }
}
