//! What all commands share: case, comments, quotes, paths and names.

use insta::assert_snapshot;
use serde_json::Value;

use crate::game::{Game, TABLE, assert_has, sorted};
use crate::support::Folder;

#[test]
fn letter_case_does_not_matter() {
    let game = Game::after(&format!("DECK Classic+STACKING\n{}p1: PLAY Wild BLUE", TABLE.to_uppercase()));
    assert_eq!(game.state["color"], "blue");
}

#[test]
fn quotes_protect_spaces_hashes_and_pluses() {
    let folder = Folder::with(&[("My Decks/a+b #1.yaml", "extends: classic\nhand_size: 3\n")]);
    let mut game = Game::in_folder(folder, "deck \"./My Decks/a+b #1.yaml\"+stacking # a comment");
    game.run("players \"Mary Ann\" \"No#2\"\ntop red-9\ndeal");
    assert_eq!([game.hand("Mary Ann").len(), game.hand("No#2").len()], [3, 3]);
    assert!(sorted(&game.state["moves"]).contains(&"\"Mary Ann\": draw"));
    game.run("\"mary ann\": draw");
}

#[test]
fn a_path_in_a_file_is_relative_to_that_file() {
    let folder = Folder::with(&[
        ("games/one.wc", "deck ../decks/Small.yaml\ntop red-1\ndeal\nexpect hand P1 2\nsave one.game\n"),
        ("decks/Small.yaml", "extends: ./base/base.yaml\nhand_size: 2\n"),
        ("decks/base/base.yaml", "extends: classic\nmods: [./rule.rhai]\n"),
        ("decks/base/rule.rhai", "//! Nothing.\n"),
    ]);
    folder.run(&["run", "games/one.wc"]).succeeds();
    assert!(folder.has("games/one.game"));
}

#[test]
fn a_file_may_have_windows_line_endings_and_a_byte_order_mark() {
    let folder = Folder::with(&[("game.wc", &format!("\u{feff}{TABLE}play red-5\n").replace('\n', "\r\n"))]);
    folder.run(&["run", "game.wc"]).succeeds().says("P1 plays red-5.");
}

#[test]
fn an_option_wins_over_a_command_which_a_slash_still_reaches() {
    let mut game = Game::with_rule(
        r#"fn on_play(game, play) { game.ask(play.player, "Well?", ["undo", "go on"], "done"); }
           fn done(game, answer) { game.draw(answer.player, 1); }"#,
    );
    game.run("play red-5\n/undo");
    assert_eq!(game.state["top"], "red-9");
    game.run("play red-5\nundo");
    assert_eq!(game.hand("P1"), ["blue-1", "red-7", "wild", "yellow-1"]);
}

#[test]
fn a_name_that_could_not_be_typed_is_refused() {
    let script = "action(\"deal\", \"act\", \"Help.\");\nfn act(game, act) {}\n";
    let mut game = Game::in_folder(Folder::with(&[("rule.rhai", script)]), TABLE);
    assert_has(&game.refuses("syntax", "players All Bob"), &["`All`", "command"]);
    assert_has(&game.refuses("syntax", "players Al al"), &["another player"]);
    assert_has(&game.refuses("load", "deck classic+./rule.rhai"), &["`deal` is a command"]);
}

#[test]
fn each_set_up_command_ends_the_game() {
    for command in ["deck classic", "seed 1", "players 2", "players Alex Steve"] {
        assert_eq!(Game::after(&format!("{TABLE}{command}")).state, Value::Null, "{command}");
    }
}

#[test]
fn a_command_with_no_value_shows_it_and_changes_nothing() {
    let mut game = Game::after(TABLE);
    let before = game.state.clone();
    for (command, shown) in [
        ("deck", "deck minecraft"),
        ("seed", "seed 0"),
        ("players", "players P1 P2 P3"),
        ("hand P2", "hand P2 red-1 green-2 green-3"),
        ("top", "top red-9"),
        ("pile", "yellow-1 yellow-2 yellow-3"),
        ("dealer", "dealer P3"),
        ("turn", "turn P1"),
        ("direction", "direction left"),
        ("score P1", "score P1 0"),
    ] {
        assert_has(&game.text(command), &[shown]);
        assert_eq!(game.state, before, "{command}");
    }
}

#[test]
fn state_moves_and_log_show_the_game() {
    let mut game = Game::after(TABLE);
    assert_snapshot!(game.text("state"));
    assert_eq!(game.text("play red-5\nmoves"), "P2: play red-1\nP2: draw");
    assert_snapshot!(game.text("draw\nlog"));
    assert!(!game.text("log 1").contains("P1 plays"));
}

#[test]
fn help_includes_the_actions_of_the_loaded_mods() {
    let mut game = Game::after("deck nether");
    assert_has(&game.text("help"), &["play CARD", "catch P", "Discard a Shield"]);
    assert_has(&game.text("help block"), &["Discard a Shield"]);
    assert_snapshot!(game.text("help play"));
    assert!(!game.text("deck crazy-eights\nhelp").contains("catch P"));
}
