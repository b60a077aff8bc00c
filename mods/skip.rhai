//! The next player loses the turn. Turned up at the start, it costs the dealer's left the turn.
card(#{ rank: "skip", count: 2, points: 20 });

const EVERYONE = 9;
const PLAYERS = option("players", 1, 1..=EVERYONE,
    "How many players in a row lose their turn; never the card's own player. 9 is everyone else, at any table.");
const AT_START = option("at_start", true, "Whether it has its effect when turned up at the start.");

const WHO = switch PLAYERS {
    1 => "The next player loses the turn.",
    9 => "Everyone else loses a turn, so you play again.",
    _ => "The next {players} players lose their turn, but never you.",
};
card_text(WHO);
rule_text(WHO);
rule_text("{if at_start: Turned up at the start, it acts as if the dealer had played it.}", #{ about: "opening" });

fn on_play(game, play) {
    let others = game.players.len() - 1;
    game.skip(if PLAYERS == 1 { 1 } else if PLAYERS == EVERYONE { others } else { min(PLAYERS, others) });
}

fn on_open(game, opening) {
    if AT_START { on_play(game, opening); }
}

art(`
    .......wwwwwww.......
    .....wwwwwwwwwww.....
    ....wwwww...wwwww....
    ...www.........www...
    ..www..........wwww..
    .www..........wwwwww.
    .ww..........www..ww.
    www.........www...www
    www........www....www
    ww........www......ww
    ww.......www.......ww
    ww......www........ww
    www....www........www
    www...www.........www
    .ww..www..........ww.
    .wwwwww..........www.
    ..wwww..........www..
    ...www.........www...
    ....wwwww...wwwww....
    .....wwwwwwwwwww.....
    .......wwwwwww.......
`);
