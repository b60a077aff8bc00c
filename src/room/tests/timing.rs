//! When bots move.

use serde_json::{Value, json};

use super::party::{ANN, BO, HOST, PACE, Party, answer, call, items};

fn against_a_bot(deck: &str, commands: &str) -> Party {
    Party::lobby(deck, 2, 1, &[]).arranged(&format!("{commands};top red-9"))
}

#[test]
fn a_bot_takes_a_moment_and_longer_where_anyone_could_get_in() {
    for (deck, hand, pause) in [
        ("classic", "red-2 red-3", PACE),
        ("classic+jump-in", "red-2 red-3", 2 * PACE),
        ("classic", "red-2", 3 * PACE),
    ] {
        let mut party = against_a_bot(deck, &format!("hand Ann red-1 {hand};turn Ann"));
        party.now = 5_000;
        party.plays(ANN, "red-1");
        assert_eq!(party.room.next_wake(), Some(5_000 + pause));
        assert!(party.room.tick(4_999 + pause).messages.is_empty());
    }
}

#[test]
fn a_person_who_does_not_call_in_the_pause_is_caught() {
    for (calls, cards) in [(true, 1), (false, 3)] {
        let mut party = against_a_bot("classic", "hand Ann red-1 red-2;hand Bot2 red-3 red-4 red-5;turn Ann");
        party.plays(ANN, "red-1");
        if calls {
            party.moves(ANN, &call());
        }
        party.tick();
        assert_eq!(party.hand_sizes()[0], cards);
    }
}

#[test]
fn a_bot_calls_with_its_play_unless_it_forgets() {
    for forgetfulness in [0, 100] {
        let mut party = against_a_bot("classic", "hand Bot2 red-3 red-4;turn Bot2");
        party.room.controller.session_and_settings().1.forgetfulness = forgetfulness;
        while party.tick() {}
        let may_catch =
            items(&party.view(ANN)["table"]["moves"]).iter().any(|offer| offer["label"] == "Catch");
        assert_eq!(
            (may_catch, party.log(ANN).contains("calls UNO")),
            (forgetfulness > 0, forgetfulness == 0)
        );
    }
}

#[test]
fn when_time_is_up_a_bot_makes_that_one_move() {
    let mut party = Party::lobby("classic", 2, 2, &[]).arranged("hand Ann red-1 red-2;top red-9;turn Ann");
    party.now = 1_000;
    party.does(HOST, json!({ "type": "timer", "seconds": 10 }));
    assert_eq!(party.view(BO)["deadline"], 11_000);
    while party.hand_sizes()[0] == 2 {
        assert!(party.tick());
    }
    assert_eq!((party.now, &party.view(BO)["deadline"]), (11_000, &json!(21_000)));
    assert!(party.log(BO).contains("Time is up") && party.log(BO).ends_with("Ann calls UNO!"));
    assert_eq!(party.view(BO)["seats"][0]["bot"], false);
    assert_eq!(party.says(HOST, json!({ "type": "timer", "seconds": 0 }))["why"], "illegal");
}

#[test]
fn nothing_moves_in_an_empty_room() {
    let mut party = against_a_bot("classic", "turn Bot2");
    party.does(HOST, json!({ "type": "timer", "seconds": 10 }));
    for guest in [HOST, ANN] {
        assert!(party.room.next_wake().is_some());
        party.room.disconnect(guest, 0);
    }
    assert_eq!(party.room.next_wake(), None);
}

#[test]
fn people_answer_a_window_before_the_bots() {
    let window = r#"fn on_play(game, play) { game.ask_anyone(game.players, "Who?", ["me"], "take"); }
        fn take(game, response) { game.say(`${response.player} has it.`); }"#;
    let mut party = Party::lobby("classic", 3, 1, &[("window.rhai", window)])
        .arranged("hand Bot2 red-1 red-2 red-3;top red-9;turn Bot2");
    while party.tick() {}
    assert_eq!(items(&party.view(ANN)["table"]["question"]["waiting"]).len(), 3);
    party.moves(ANN, &answer(&[0]));
    assert!(party.log(ANN).contains("Ann has it.") && party.view(ANN)["table"]["question"] == Value::Null);
}
