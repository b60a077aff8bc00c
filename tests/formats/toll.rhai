//! Every third wild of the match costs its player some points.
const TOLL = option("points", 5, 1..=100, "How many points the toll is.");

match_memory("wilds", 0);

fn on_play(game, play) {
    if !play.card.wild { return; }
    game.memory.wilds += 1;
    if game.memory.wilds % 3 == 0 {
        game.say(`${play.player} pays the toll.`);
        game.add_score(play.player, -TOLL);
    }
}
