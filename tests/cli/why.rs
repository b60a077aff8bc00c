//! `why`, `trace`, `eval` and `hooks`.

use insta::assert_snapshot;
use regex::Regex;

use crate::game::{Game, TABLE, assert_has};
use crate::support::Folder;

const TAX: &str = r#"fn on_play(game, play) {
    print(`taxing ${play.player}`);
    debug(play.card.rank);
    game.draw(play.player, 1);
}
fn forbid_play(game, play) {
    if play.card.rank == "7" { "sevens are unlucky" }
}
"#;

#[test]
fn why_gives_the_chain_of_causes() {
    let folder = Folder::with(&[("tax.rhai", TAX)]);
    let mut game = Game::in_folder(folder, &format!("deck minecraft+./tax.rhai\n{TABLE}pile creeper"));
    let line_in_a_bundled_mod = Regex::new(r"(bundled/\S+:)\d+").unwrap();
    assert_snapshot!(line_in_a_bundled_mod.replace_all(&game.text("play red-5\nwhy"), "${1}[line]"));
}

#[test]
fn why_not_names_the_rule_or_the_mod() {
    let mut game = Game::with_rule(TAX);
    let before = game.state.clone();
    let commands =
        ["why not play blue-1", "why not P2: play red-1", "why not play red-7", "why not play red-5"];
    assert_snapshot!(commands.map(|command| format!("> {command}\n{}\n", game.text(command))).concat());
    assert_eq!(game.state, before);
}

#[test]
fn trace_shows_hooks_with_their_print_and_debug() {
    let folder = Folder::with(&[("tax.rhai", TAX)]);
    let script = format!("{TABLE}trace on\nplay red-5\ntrace off\nplay red-1\n");
    let outcome = folder.pipe(&["run", "-", "--deck", "classic+./tax.rhai"], &script);
    assert_snapshot!(outcome.succeeds().never_says("taxing P2"));
}

#[test]
fn print_does_not_break_the_json() {
    let mut game = Game::with_rule(TAX);
    game.run("play red-5\ntrace on\nplay red-1\nexpect turn P3");
}

#[test]
fn eval_reads_the_live_game() {
    assert_eq!(Game::after(TABLE).text("eval game.hand_points(\"P1\")"), (5 + 7 + 1 + 50).to_string());
}

#[test]
fn eval_changes_the_game_and_can_be_undone() {
    let mut game = Game::after(TABLE);
    let before = game.state.clone();
    game.run("eval game.draw(\"P2\", 2)");
    assert_eq!(game.hand("P2"), ["green-2", "green-3", "red-1", "yellow-1", "yellow-2"]);
    assert_eq!(game.run("undo")["state"], before);
    game.refuses("script", "eval game.draw(\"P2\", 2); throw \"no\"");
}

#[test]
fn hooks_lists_the_running_order() {
    let hook = "fn on_turn_end(game, turn) {}\n";
    let late = format!("after(\"second\");\n{hook}");
    let folder =
        Folder::with(&[("mods/late.rhai", &late), ("mods/first.rhai", hook), ("mods/second.rhai", hook)]);
    let hooks = Game::in_folder(folder, "deck classic+first+late+second").text("hooks");
    let places =
        ["mods/first.rhai:1", "mods/second.rhai:1", "mods/late.rhai:2"].map(|place| hooks.find(place));
    assert!(places[0].is_some() && places.is_sorted(), "{hooks}");
}

#[test]
fn eval_shows_what_it_prints() {
    Folder::new()
        .run(&["run", "-e", "deal", "-e", "eval print(`six is ${2 * 3}`)"])
        .succeeds()
        .says("six is 6");
}

#[test]
fn why_covers_the_whole_of_a_chained_move() {
    assert_has(&Game::with_rule(TAX).text("play wild blue\nwhy"), &["rule.on_play at rule.rhai:4"]);
}
