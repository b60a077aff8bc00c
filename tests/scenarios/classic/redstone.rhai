//! Redstone: a red card is announced when drawn on a turn, and scores double.
fn on_draw(game, draw) {
    if draw.reason == "turn" && draw.card.color == "red" {
        game.reveal(draw.player, draw.card);
    }
}

fn on_score(game, score) {      // once for each card left in a loser's hand; return nothing to leave it alone
    if score.card.color == "red" { score.points * 2 }
}
