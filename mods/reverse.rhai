//! The direction of play changes. With two players it also acts as a Skip.
//! Turned up at the start, the dealer begins and play goes right.
card(#{ rank: "reverse", count: 2, points: 20 });

const SKIPS = option("skips_with_two", true, "With two players left, the other loses the turn.");
const BACKFIRES = option("backfires_with_two", false,
    "With two players left, a penalty that the card itself gives hits its own player, unless it is their last.");
const AT_START = option("at_start", true, "Whether it has its effect when turned up at the start.");

card_text("Play changes direction.");
rule_text("Play changes direction.");
const WITH_TWO = "{if skips_with_two: With two players, the other loses the turn.}";
rule_text(`{if card.penalty: {if backfires_with_two: With two players its penalty hits you instead, unless you
    go out.} | ${WITH_TWO}}`);
rule_text("{if at_start: Turned up at the start, the dealer begins and play goes to the right.}",
    #{ about: "opening" });

fn on_play(game, play) {
    game.reverse();
    if SKIPS && game.players.len() == 2 {
        game.skip();
    }
    if BACKFIRES && game.players.len() == 2 && !play.last && game.penalty_of(play.card) > 0 {
        game.send_penalty(play.player);
    }
}

fn on_open(game, opening) {
    if !AT_START { return; }
    game.reverse();
    if !game.is_out(game.dealer) { game.give_turn(game.dealer); }
}

art(`
    ........y...
    ........yy..
    .yyyyyyyyyy.
    yyyyyyyyyyyy
    yyyyyyyyyyy.
    yyy.....yy..
    ........y...
    ...w........
    ..ww.....www
    .wwwwwwwwwww
    wwwwwwwwwwww
    .wwwwwwwwww.
    ..ww........
    ...w........
`);
