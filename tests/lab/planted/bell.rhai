//! An action out of turn: the first to ring the bell after a 0 makes all the others draw.
action("ring", "ring", "Ring the bell.", #{ when: "offered" });

fn on_play(game, play) {
    if play.card.rank != 0 || game.hand_size(play.player) == 0 { return; }
    game.offer(game.opponents(play.player), "ring");
    game.tally("poor");
}

fn ring(game, act) {
    for other in game.opponents(act.player) { game.draw(other, 1); }
    game.tally("poor", -1);
    game.tally("good");
}
