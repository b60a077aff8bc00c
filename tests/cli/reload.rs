//! `reload`: the game so far, replayed under changed files.

use insta::assert_snapshot;

use crate::game::{Game, TABLE, assert_has};
use crate::support::Folder;

const TAX: &str = "fn on_play(game, play) { if play.card.rank == 1 { game.draw(play.player, 1); } }\n";

fn two_moves_in() -> Game {
    let mut game = Game::with_rule(TAX);
    game.run("play red-5\nplay red-1");
    game
}

#[test]
fn it_says_where_the_game_first_goes_differently() {
    let mut game = two_moves_in();
    game.folder.edit("rule.rhai", "player, 1", "player, 2");
    assert_snapshot!(game.text("reload"));
    assert_eq!(game.hand("P2"), ["green-2", "green-3", "yellow-1", "yellow-2"]);
}

#[test]
fn an_edit_that_changes_nothing_so_far_applies_from_now_on() {
    let mut game = two_moves_in();
    let before = game.state.clone();
    game.folder.write(
        "rule.rhai",
        &format!("{TAX}fn on_draw(game, draw) {{ if draw.reason == \"turn\" {{ game.reverse(); }} }}"),
    );
    assert!(!game.text("reload").contains("differently"));
    assert_eq!(game.state, before);
    game.run("draw\nexpect direction right");
}

#[test]
fn the_replay_stops_at_a_move_that_is_no_longer_legal() {
    let mut game = two_moves_in();
    game.folder.write("rule.rhai", "fn forbid_play(game, play) { if play.card.rank == 1 { \"no ones\" } }");
    assert_has(&game.text("reload"), &["no ones"]);
    assert_eq!([&game.state["top"], &game.state["turn"]], ["red-5", "P2"]);
}

#[test]
fn a_broken_edit_keeps_the_old_version_and_the_game() {
    let mut game = two_moves_in();
    game.folder.write("rule.rhai", "fn on_play(game, play) {");
    game.refuses("load", "reload");
    game.run("undo\nplay red-1\nexpect hand P2 3");
}

#[test]
fn the_game_from_before_a_reload_is_kept_as_a_branch() {
    let mut game = two_moves_in();
    let before = game.state.clone();
    game.folder.write("rule.rhai", "");
    assert_ne!(game.run("reload")["state"], before);
    assert_eq!(game.run("branch 1")["state"], before);
}

#[test]
fn a_deck_file_is_reloaded_too() {
    let folder = Folder::with(&[("mine.yaml", "extends: minecraft\n")]);
    let mut game =
        Game::in_folder(folder, &format!("deck ./mine.yaml\n{TABLE}pile creeper\ndraw\nexpect hand P1 8"));
    game.folder.write("mine.yaml", "extends: minecraft\noptions:\n  creeper: { extra: 1 }\n");
    game.run("reload\nexpect hand P1 6");
}

#[test]
fn moves_that_a_bad_edit_cut_off_come_back_when_it_is_put_right() {
    let mut game = two_moves_in();
    let before = game.state.clone();
    game.folder.write("rule.rhai", "fn forbid_play(game, play) { \"never\" }");
    game.run("reload\nexpect top red-9");
    game.folder.write("rule.rhai", TAX);
    assert_eq!(game.run("reload")["state"], before);
}

#[test]
fn with_a_limited_view_the_game_stands_and_the_next_move_follows_the_new_rule() {
    let mut game = two_moves_in();
    let before = game.run("view P1")["state"].clone();
    game.folder.write(
        "rule.rhai",
        "rule_text(\"Draws turn play round.\"); fn on_draw(game, draw) { game.reverse(); }",
    );
    assert_snapshot!(game.text("reload"));
    assert_eq!(game.state, before);
    game.run("draw\nexpect direction right\nsave a.game\nview all\nrecord a.wc");
    assert_has(&game.text("load a.game\nlog"), &["P2 draws yellow-1.", "The rules change."]);

    // With all hands open, a replay starts where the rules last changed.
    game.folder.write("rule.rhai", "");
    assert_snapshot!(game.text("reload"));
    game.run("expect direction left\nexpect hand P2 3");
}
