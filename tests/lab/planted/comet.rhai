//! A rare card, whose gain comes five turns later: those who wish for `fire` make the others draw two.
card(#{ rank: "comet", wild: true, count: 1, points: 50 });

memory("wisher", ());
memory("wait", 0);

fn on_play(game, play) {
    game.ask(play.player, "Wish for what?", ["ice", "fire", "dust"], "wish");
}

fn wish(game, answer) {
    game.tally(if answer.choice == "fire" { "good" } else { "poor" });
    if answer.choice == "fire" {
        game.memory.wisher = answer.player;
        game.memory.wait = 5;
    }
}

fn on_turn_end(game, turn) {
    if game.memory.wait == 0 { return; }
    game.memory.wait -= 1;
    if game.memory.wait > 0 { return; }
    for other in game.opponents(game.memory.wisher) { game.draw(other, 2); }
}
