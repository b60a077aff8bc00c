//! The Enderman teleports the turn: the direction of play changes, as with a Reverse.
import "reverse" as reverse;

card(#{ rank: "enderman", count: 2, points: 20 });

fn on_play(game, play) {
    reverse::on_play(game, play);
}

fn on_open(game, opening) {
    reverse::on_open(game, opening);
}
