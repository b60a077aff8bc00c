//! `undo`, `redo`, `goto`, marks and branches.

use insta::assert_snapshot;

use crate::game::{Game, TABLE, assert_has};

#[test]
fn undo_and_redo_go_by_commands_that_changed_the_game() {
    let mut game = Game::after(TABLE);
    let mut states = vec![game.state.clone()];
    for command in ["play wild green", "give P3 creeper", "step 5", "seed 3"] {
        game.run(&format!("{command}\nstate\nseed"));
        game.refuses("syntax", "plya");
        states.push(game.state.clone());
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(&game.run("undo")["state"], state);
    }
    assert_eq!(game.run("redo 3")["state"], states[3]);
    assert_eq!(game.run("undo 2")["state"], states[1]);
}

#[test]
fn there_is_no_going_past_either_end() {
    let mut game = Game::after("");
    game.refuses("illegal", "undo");
    game.run("deal");
    game.refuses("illegal", "undo 2");
    game.refuses("illegal", "redo");
    assert_eq!(game.send("goto 99")["ok"], false);
    assert_eq!(game.send("goto nowhere")["ok"], false);
}

#[test]
fn goto_takes_the_numbers_of_the_log() {
    let mut game = Game::after(TABLE);
    let dealt = game.state.clone();
    let played = game.run("play red-5")["state"].clone();
    let end = game.run("step 10")["state"].clone();
    let log = game.text("log");
    let line = log.lines().find(|line| line.contains("P1 plays red-5.")).unwrap();
    assert_eq!(game.run(&format!("goto {}", line.split_whitespace().next().unwrap()))["state"], played);
    assert_eq!(game.run("goto start")["state"], dealt);
    assert_eq!(game.run("goto end")["state"], end);
}

#[test]
fn a_mark_is_found_a_thousand_moves_later() {
    let mut game = Game::after("deck classic+target=5000\ndeal\nstep 3\nmark early");
    let early = game.state.clone();
    assert!(game.text("step match\nlog").lines().count() > 1_000);
    assert_has(&game.text("mark"), &["early"]);
    assert_eq!(game.run("goto early")["state"], early);
}

#[test]
fn undo_never_discards_a_line_of_play() {
    let mut game = Game::after(TABLE);
    let first = game.run("play red-5\nplay red-1")["state"].clone();
    let second = game.run("undo 2\nplay red-7")["state"].clone();
    assert_snapshot!(game.text("branch"));
    assert_eq!(game.run("branch 1")["state"], first);
    assert_eq!(game.run("branch 2")["state"], second);
}

#[test]
fn diff_shows_only_what_differs() {
    let mut game = Game::after(&format!("{TABLE}play red-5\nmark five\nundo\nplay red-7"));
    assert_snapshot!(game.text("diff 1 2"));
    assert_snapshot!(game.text("diff five"));
}
