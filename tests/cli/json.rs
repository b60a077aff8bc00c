//! The lines of `run --json`.

use serde_json::{Value, json};

use crate::game::{Game, TABLE, sorted, strings};
use crate::support::Folder;

#[test]
fn each_command_gets_a_line_and_blanks_and_comments_get_none() {
    let lines = Folder::new()
        .pipe(&["run", "-", "--json"], "\n# set-up\nseed 1\n  \ndeal # go\n")
        .succeeds()
        .json_lines();
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[0]["events"], json!([]));
    assert_eq!(lines[0].get("state"), Some(&Value::Null));
    assert_eq!(lines[1]["state"]["phase"], "playing");
}

#[test]
fn a_refusal_does_not_stop_the_run_but_makes_the_status_1() {
    let lines = Folder::new().pipe(&["run", "-", "--json"], "plya\ndeal\n").exits(1).json_lines();
    assert_eq!(lines.iter().map(|line| &line["ok"]).collect::<Vec<_>>(), [false, true]);
    assert_eq!(lines[0].get("state"), Some(&Value::Null));
}

#[test]
fn errors_have_five_kinds() {
    let mut game = Game::with_rule("fn on_play(game, play) { throw \"no\"; }");
    for command in ["plya red-5", "play purple-1", "play", "P9: draw", "catch P9", "seed x", "play \"red-5"] {
        game.refuses("syntax", command);
    }
    for command in
        ["play blue-1", "play green-2", "P2: draw", "pass", "choose blue", "uno", "catch P2", "deal"]
    {
        game.refuses("illegal", command);
    }
    for command in ["deck missing", "deck classic+missing", "load missing.game"] {
        game.refuses("load", command);
    }
    game.refuses("script", "play red-5");
    game.refuses("expectation", "expect turn P2");
}

#[test]
fn the_state_has_every_field() {
    let mut game = Game::after(TABLE);
    let answer = game.run("play red-5");
    assert_eq!(answer["events"], json!([{"type": "played", "player": "P1", "card": "red-5"}]));
    let wanted = json!({
        "phase": "playing", "round": 1, "dealer": "P3", "turn": "P2", "direction": "left",
        "top": "red-5", "color": "red", "scores": {"P1": 0, "P2": 0, "P3": 0},
        "discard": ["red-5", "red-9"], "question": null, "winner": null,
    });
    for (field, value) in wanted.as_object().unwrap() {
        assert_eq!(game.state.get(field), Some(value), "{field}");
    }
    assert_eq!(game.hand("P1"), ["blue-1", "red-7", "wild"]);
    assert_eq!(game.pile()[..2], ["yellow-1", "yellow-2"]);
    assert_eq!(game.pile().len(), 112 - 10 - 1);
    assert_eq!(sorted(&game.state["moves"]), ["P2: draw", "P2: play red-1"]);
}

#[test]
fn a_wild_has_no_colour_until_it_is_named() {
    let mut game = Game::after(TABLE);
    game.run("play wild");
    assert_eq!(game.state["color"], Value::Null);
    assert_eq!(
        game.state["question"],
        json!({"player": "P1", "prompt": "Which colour?", "options": ["red", "yellow", "green", "blue"]})
    );
    assert_eq!(
        sorted(&game.state["moves"]),
        ["P1: choose blue", "P1: choose green", "P1: choose red", "P1: choose yellow"]
    );
    game.run("blue");
    assert_eq!([&game.state["top"], &game.state["color"], &game.state["turn"]], ["wild", "blue", "P2"]);
}

#[test]
fn turn_is_whoever_must_answer() {
    let game = Game::after("hand P1 +4 blue-1 blue-2\ntop red-9\ndeal\nplay +4 blue");
    assert_eq!([&game.state["turn"], &game.state["question"]["player"]], ["P2", "P2"]);
    assert_eq!(game.state["question"]["options"], json!(["accept", "challenge"]));
}

#[test]
fn moves_lists_twins_once_and_everyones_actions() {
    let mut game = Game::after("players 3\nhand P1 red-5 red-5\nhand P2 blue-1 blue-2\ntop red-9\ndeal");
    assert_eq!(sorted(&game.state["moves"]), ["P1: draw", "P1: play red-5"]);
    game.run("play red-5");
    assert_eq!(sorted(&game.state["moves"]), ["P1: uno", "P2: catch P1", "P2: draw", "P3: catch P1"]);
}

#[test]
fn a_finished_round_keeps_its_number_and_dealer_until_the_next_deal() {
    let mut game = Game::after(&format!("{TABLE}hand P1 red-5\nplay red-5"));
    let summary = |game: &Game| {
        json!(["phase", "round", "dealer", "turn", "winner"].map(|field| game.state[field].clone()))
    };
    assert_eq!(summary(&game), json!(["round-over", 1, "P3", null, "P1"]));
    assert_eq!(game.state["moves"], json!([]));
    assert_eq!(game.state["scores"], json!({"P1": (1 + 2 + 3) + (5 + 4 + 6), "P2": 0, "P3": 0}));
    game.run("top red-1\ndeal");
    assert_eq!(summary(&game), json!(["playing", 2, "P1", "P2", null]));
    assert_eq!(game.state["scores"]["P1"], 21);
}

#[test]
fn a_deal_after_the_match_starts_a_new_one() {
    let mut game = Game::after(&format!("{TABLE}score P1 479\nhand P1 red-5\nplay red-5"));
    assert_eq!([&game.state["phase"], &game.state["winner"]], ["match-over", "P1"]);
    game.run("deal");
    assert_eq!(game.state["round"], 1);
    assert_eq!(game.state["scores"], json!({"P1": 0, "P2": 0, "P3": 0}));
}

#[test]
fn a_program_can_play_a_round_from_the_move_list() {
    let mut game = Game::after("seed 5\ndeal");
    let cards = game.all_cards();
    while game.state["phase"] == "playing" {
        let moves = strings(&game.state["moves"]);
        let chosen = moves.iter().find(|legal| legal.contains(": play ")).unwrap_or(&moves[0]).to_string();
        game.run(&chosen);
        assert_eq!(game.all_cards(), cards);
    }
    assert!(game.hand(game.state["winner"].as_str().expect("a winner")).is_empty());
}
