//! If the chest is empty, its player locks two cards of their choice in it, but never their last.
//! If it is not, the next player gets all that is in it. Cards left in the chest are not scored.
card(#{ rank: "chest", count: 1, points: 20 });

const ROOM = option("room", 2, 1..=10, "How many cards the chest holds.");

card_text("Lock {room} cards in the chest. If it holds any, the next player gets them instead.");
rule_text("If the chest is empty, lock {room} cards of your choice in it, face down, but never your last card.");
rule_text("If it is not, the next player takes all that is in it. Cards left in the chest are not scored.");

fn on_play(game, play) {
    if game.stored.is_empty() {
        fill(game, play.player);
        return;
    }
    for card in game.stored {
        game.give(game.next_player(play.player), card);
    }
}

fn fill(game, player) {
    if game.stored.len() < ROOM && game.hand_size(player) > 1 {
        game.ask(player, "Lock which card in the chest?", game.hand(player), "lock");
    }
}

fn lock(game, answer) {
    game.store(answer.choice);
    fill(game, answer.player);
}

art(`
    ...nnnnnnnn...
    .nynnnnnnnnyn.
    nnyNNNNNNNNynn
    nnynnnnnnnnynn
    kkkkyykwkykkkk
    kyyrryyyybbyyk
    yyyyyyyyyyyyyy
    nnynnyyyynnynn
    nnynnykkynnynn
    NNyNNykkyNNyNN
    nnynnnyynnnynn
    nnynnnnnnnnynn
    yyyyyyyyyyyyyy
`);
