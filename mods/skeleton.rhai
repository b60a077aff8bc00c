//! The Skeleton's arrow pins the next player, who loses the turn, as with a Skip.
import "skip" as skip;

card(#{ rank: "skeleton", count: 2, points: 20 });

const AT_START = option("at_start", true, "Whether it has its effect when turned up at the start.");

card_text("The next player loses the turn.");
rule_text("Its arrow pins the next player, who loses the turn.");
rule_text("{if at_start: Turned up at the start, it pins the first player.}", #{ about: "opening" });

fn on_play(game, play) {
    skip::on_play(game, play);
}

fn on_open(game, opening) {
    if AT_START { skip::on_open(game, opening); }
}

art(`
    ...wwwwwww...
    ..wwwwwwwww..
    .wwwwwwwwwws.
    .wwkkwwwkkws.
    .wkkkwwwkkks.
    .wwkkwkwkkws.
    ..wwwwkwwws..
    ...wwwwwws...
    ...wkwkwkw...
    .............
    rr........s..
    .rrnnnnnnnsss
    rr........s..
`);
