//! Errors that teach: the file, the line, the text and what to do about it.

use insta::assert_snapshot;

use crate::game::{Game, TABLE, assert_has};
use crate::support::Folder;

#[track_caller]
fn load_error(script: &str) -> String {
    Folder::with(&[("rule.rhai", script)]).run(&["classic+./rule.rhai"]).exits(2).stderr
}

#[test]
fn a_misspelt_hook() {
    assert_snapshot!(load_error("fn on_paly(game, play) {}\n"));
}

#[test]
fn an_unknown_api_function() {
    assert_snapshot!(load_error("fn on_play(game, play) {\n    game.drwa(play.player, 1);\n}\n"));
}

#[test]
fn a_misspelt_command() {
    assert_snapshot!(
        Folder::with(&[("game.wc", "deal\nplya red-5\n")]).run(&["run", "game.wc"]).exits(1).stderr
    );
}

#[test]
fn a_wrong_number_of_parameters() {
    assert_snapshot!(load_error("fn on_play(game) {}"));
    assert_snapshot!(load_error("fn on_play(game, play) {\n game.draw();\n}"));
}

#[test]
fn an_ask_with_no_handler() {
    let script = "fn on_play(game, play) {\n game.ask(play.player, \"Who?\", game.players, \"trad\");\n}\n\
                  fn trade(game, answer) {}\n";
    assert_snapshot!(load_error(script));
}

#[test]
fn other_slips_are_found_at_load() {
    for (body, advice) in [
        ("play.plyer", "did you mean `player`?"),
        ("game.memory.n += 1;", "memory(\"n\", 0);"),
        ("let new = 1;", "`new` is a reserved word"),
        ("let count = 1; cuont", "cuont"),
        ("let a = 1 let b = 2;", "expecting ';'"),
    ] {
        assert_has(
            &load_error(&format!("fn on_play(game, play) {{\n{body}\n}}\n")),
            &["rule.rhai:2:", advice],
        );
    }
}

const FAILS_HALFWAY: &str = "fn on_play(game, play) {
    game.draw(play.player, 2);
    if play.card.rank == 5 { throw \"boom\"; }
}
";

#[test]
fn a_failing_script_names_the_mod_the_hook_and_both_lines() {
    let folder = Folder::with(&[("rule.rhai", FAILS_HALFWAY), ("game.wc", &format!("{TABLE}play red-5\n"))]);
    assert_snapshot!(
        folder.run(&["run", "game.wc", "--deck", "classic+./rule.rhai"]).exits(1).never_says("P1 draws")
    );
}

#[test]
fn a_move_whose_script_fails_is_undone() {
    let mut game = Game::with_rule(FAILS_HALFWAY);
    game.refuses("script", "play red-5");
    game.run("play red-7");
    assert_eq!(game.hand("P1"), ["blue-1", "red-5", "wild", "yellow-1", "yellow-2"]);
}

#[test]
fn an_endless_loop_is_stopped() {
    let mut game = Game::with_rule("fn on_play(game, play) { loop {} }");
    assert_has(&game.refuses("script", "play red-5"), &["`on_play`", "steps in one move"]);
}
