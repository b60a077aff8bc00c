//! From an empty folder to a tested card, with only the binary and an editor.

use insta::assert_snapshot;

use crate::game::{TABLE, assert_has};
use crate::support::Folder;
use crate::terminal::{CTRL_D, Terminal};

/// It hits the wrong player.
const GHAST: &str = r#"//! The next player draws a card.
card(#{ rank: "ghast", count: 1, points: 20 });

fn on_play(game, play) {
    game.say("A fireball!");
    game.draw(play.player, 1);
}
"#;

#[test]
fn invent_a_card_fix_it_live_record_a_test_and_break_it() {
    let folder = Folder::new();
    folder.run(&["new", "."]).succeeds();
    folder.write("mods/ghast.rhai", GHAST);
    folder.edit("decks/my-deck.yaml", "mods: []", "mods: [ghast]");

    let mut repl = Terminal::open(&folder, &["my-deck", "--seed", "1"]);
    repl.prompt();
    repl.enter(TABLE);
    assert_has(&repl.enter("give P1 red ghast\nplay ghast"), &["A fireball! P1 draws yellow-1."]);
    assert_has(&repl.enter("why"), &["P1 draws yellow-1.  <- ghast.on_play at mods/ghast.rhai:6"]);

    folder.edit("mods/ghast.rhai", "draw(play.player", "draw(game.next_player(play.player)");
    repl.sees("goes differently at move");
    repl.sees("A fireball! P2 draws yellow-1.");
    assert_has(&repl.enter("record tests/ghast.wc"), &["Wrote tests/ghast.wc"]);
    repl.leave(CTRL_D);
    folder.run(&["test"]).succeeds().says("2 passed, 0 failed");

    folder.edit("mods/ghast.rhai", "A fireball!", "A snowball!");
    assert_snapshot!(folder.run(&["test"]).exits(1));

    folder.edit("mods/ghast.rhai", "), 1)", "), 2)");
    folder.run(&["test", "--accept"]).exits(1).says("expected P2 to hold 4 cards, but found 5");
}
