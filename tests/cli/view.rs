//! `view`: all output is for one player's eyes.

use serde_json::json;

use crate::game::{Game, TABLE, assert_has, events, sorted};

#[test]
fn hidden_cards_are_question_marks() {
    let mut game = Game::after(TABLE);
    let open = game.state.clone();
    game.run("view P2");
    assert_eq!(game.hand("P1"), ["?"; 4]);
    assert_eq!(game.hand("P2"), ["green-2", "green-3", "red-1"]);
    assert_eq!(game.pile(), ["?"; 101]);
    assert_eq!(game.state["discard"], json!(["red-9"]));
    game.run("view all");
    assert_eq!(game.state, open);
}

#[test]
fn moves_holds_only_the_viewers() {
    let mut game = Game::after(&format!("{TABLE}view P3"));
    assert_eq!(game.state["moves"], json!([]));
    game.run("hand P1 red-5 red-7\nplay red-5");
    assert_eq!(sorted(&game.state["moves"]), ["P3: catch P1"]);
}

#[test]
fn no_output_names_a_card_that_another_player_drew() {
    let mut game = Game::after(&format!("{TABLE}hand P1 red-5 red-7\nview P2"));
    assert_eq!(events(&game.run("draw"), "drew")[0]["card"], "?");
    for command in ["state", "log", "why", "moves", "hand P1", "pile"] {
        let answer = game.run(command).to_string();
        assert!(!answer.contains("yellow-1") && !answer.contains("red-7"), "{command}: {answer}");
    }
    assert_has(&game.text("view P1\nlog"), &["P1 draws yellow-1."]);
}

#[test]
fn only_the_challenger_sees_the_hand() {
    let mut game = Game::after("hand P1 +4 red-0 blue-0\ntop red-9\ndeal\nplay +4 blue");
    let answer = game.run("view P2\nchallenge");
    assert_eq!(sorted(&events(&answer, "showed-hand")[0]["cards"]), ["blue-0", "red-0"]);
    assert!(!game.run("undo\nview P3\nchallenge").to_string().contains("red-0"));
}

#[test]
fn a_creeper_is_shown_to_all_but_its_cards_are_not() {
    let answer = Game::after(&format!("{TABLE}pile creeper\nview P3")).run("draw");
    assert_eq!(events(&answer, "revealed")[0]["card"], "creeper");
    assert!(events(&answer, "drew")[1..].iter().all(|event| event["card"] == "?"));
}
