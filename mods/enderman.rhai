//! The Enderman teleports the turn: the direction of play changes, as with a Reverse.
import "reverse" as reverse;

card(#{ rank: "enderman", count: 2, points: 20 });

const AT_START = option("at_start", true, "Whether it has its effect when turned up at the start.");

card_text("Play changes direction.");
rule_text("It teleports the turn: play changes direction. With two players, the other loses the turn.");
rule_text("{if at_start: Turned up at the start, the dealer begins and play goes to the right.}",
    #{ about: "opening" });

fn on_play(game, play) {
    reverse::on_play(game, play);
}

fn on_open(game, opening) {
    if AT_START { reverse::on_open(game, opening); }
}

art(`
    .....pppp.....
    .y..pppppp....
    yyy.pPPPPp..y.
    .y.ppwPPwpp...
    ...ppwPPwpp...
    ...ppPPPPpp...
    ..ppppPPpppp..
    .ppppppppppp.i
    .pp.ppppppp...
    ....pppppp.p..
    .i..ppppp.....
    ....ppp..p..i.
    .....pp.p.....
    ...p..p....y..
`);
