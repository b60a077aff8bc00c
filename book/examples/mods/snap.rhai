//! When a 5 is played, the first other player to call `snap` makes its player draw a card.
action("snap", "snap", "Call on the player of a 5.",
    #{ when: "offered", takes: "opponent", at_once: true, says: "snaps at" });

fn on_play(game, play) {
    if play.card.rank == 5 && !play.last {
        game.offer(game.opponents(play.player), "snap", play.player);
    }
}

fn snap(game, act) {
    game.draw(act.choice, 1);
}
