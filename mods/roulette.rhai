//! A wild: the next player names a colour, draws face up until it comes, and loses the turn. That is no
//! penalty, so it cannot be stacked. As a last card it just wins.
card(#{ rank: "wild-color-roulette", wild: true, count: 4, points: 50 });

fn on_play(game, play) {
    game.ask(game.next_player(play.player), "Draw until which colour?", game.colors, "spin");
}

fn spin(game, answer) {
    game.set_color(answer.choice);
    game.skip(answer.player);
    loop {
        let cards = game.draw(answer.player, 1);
        if cards.is_empty() { break; }
        game.reveal(answer.player, cards[0]);
        if cards[0].color == answer.choice { break; }
    }
}
