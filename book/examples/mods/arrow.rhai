//! Its player aims a penalty of three cards at anyone, who draws them and loses the turn.
card(#{ rank: "arrow", count: 1, points: 20 });

fn penalty_of(game, play) { 3 }

fn on_play(game, play) {
    game.ask(play.player, "Shoot at whom?", game.opponents(play.player), "aim");
}

fn aim(game, answer) {
    game.send_penalty(answer.choice);
}
