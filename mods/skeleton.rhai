//! The Skeleton's arrow pins the next player, who loses the turn, as with a Skip.
import "skip" as skip;

card(#{ rank: "skeleton", count: 2, points: 20 });

fn on_play(game, play) {
    skip::on_play(game, play);
}

fn on_open(game, opening) {
    skip::on_open(game, opening);
}
