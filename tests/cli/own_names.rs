//! A user's own deck or mod wins over a bundled one of the same name.

use crate::support::Folder;

const MOD: &str = r#"//! My very own.
fn greeting() { "Mine speaks." }
fn on_play(game, play) { game.say(greeting()); }
"#;
const PLAY: &str = "hand P1 red-1 red-2 red-3\ntop red-9\ndeal\nplay red-1";

#[test]
fn an_own_deck_wins() {
    let folder = Folder::with(&[
        ("decks/house.yaml", "extends: classic\ndescription: My very own.\nhand_size: 3\n"),
        ("decks/child.yaml", "extends: house\n"),
    ]);
    folder.run(&["list"]).says("house (yours)");
    folder.run(&["show", "house"]).says("My very own.");
    for deck in ["house", "child"] {
        folder.pipe(&["run", "-"], &format!("deck {deck}\ndeal\nexpect hand P1 3")).succeeds();
        assert_eq!(folder.run(&["show", deck, "--json"]).json()["hand_size"], 3);
    }
    folder.write("decks/house.yaml", "no_such_key: 1\n");
    folder.run(&["check", "house"]).complains("decks/house.yaml");
}

#[test]
fn an_own_mod_wins() {
    let borrows = "import \"stacking\" as lent;\nfn on_play(game, play) { game.say(lent::greeting()); }";
    let folder = Folder::with(&[
        ("mods/stacking.rhai", MOD),
        ("mods/borrows.rhai", borrows),
        ("decks/mine.yaml", "extends: classic\nmods: [stacking]\n"),
    ]);
    folder.run(&["list"]).says("stacking (yours)");
    folder.run(&["show", "stacking"]).says("My very own.");
    for deck in ["classic+stacking", "mine", "classic+borrows"] {
        folder.pipe(&["run", "-"], &format!("deck {deck}\n{PLAY}")).says("Mine speaks.");
    }
    folder.write("mods/stacking.rhai", "fn (");
    folder.run(&["check", "stacking"]).complains("mods/stacking.rhai");
}

#[test]
fn an_own_mod_wins_over_a_bundled_deck() {
    let folder = Folder::with(&[("mods/nether.rhai", MOD)]);
    folder.run(&["show", "nether"]).says("My very own.");
    folder.run(&["show", "nether", "--source"]).says("fn greeting");
    folder.write("mods/nether.rhai", "fn (");
    folder.run(&["check", "nether"]).complains("mods/nether.rhai");
    folder.run(&["check"]).complains("mods/nether.rhai");
}

#[test]
fn an_own_deck_wins_over_a_bundled_mod() {
    let folder = Folder::with(&[("decks/stacking.yaml", "extends: classic\ndescription: My very own.\n")]);
    folder.run(&["show", "stacking"]).says("My very own.");
    std::fs::write(folder.path("decks/stacking.yaml"), [b'a', 0, 0xff, 0xfe, 0xd8]).unwrap();
    assert_ne!(folder.run(&["show", "stacking"]).status, 0);
}

#[test]
fn an_own_mod_wins_inside_a_bundled_deck() {
    let own = "fn on_round_start(game, round) { game.say(\"Mine!\"); }";
    let folder = Folder::with(&[("mods/opening-action.rhai", own)]);
    for deck in ["classic+opening-action", "no-mercy"] {
        folder.pipe(&["run", "-"], &format!("deck {deck}\ndeal")).succeeds().says("Mine!");
    }
}

#[test]
fn an_option_that_a_bundled_deck_has_gained_is_no_fault_of_the_users_files() {
    let old_copy = "fn on_play(game, play) { game.reverse(); }";
    let folder = Folder::with(&[("mods/reverse.rhai", old_copy)]);
    folder.pipe(&["run", "-"], "deck no-mercy\ndeal\ndeck all-wild\ndeal").succeeds();
    folder.pipe(&["run", "-"], "deck classic+reverse.at_start=false").exits(1).complains("has no option");

    let no_reverses = "extends: no-mercy\ncards: [{ ranks: [reverse, wild-reverse-draw-four], count: 0 }]";
    Folder::with(&[("own.yaml", no_reverses)]).pipe(&["run", "-"], "deck ./own.yaml\ndeal").succeeds();
}
