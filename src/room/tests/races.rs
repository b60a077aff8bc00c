//! Moves that cross on their way.

use serde_json::{Value, json};

use super::party::{ANN, BO, CY, HOST, Party, answer, call, draw};

const HANDS: &str =
    "hand Ann red-1 red-2;hand Bo red-3 red-4 blue-4;hand Cy red-1 red-5 blue-5;top red-9;turn Ann";

fn after_anns_play(deck: &str, texts: &[(&str, &str)]) -> (Party, u64) {
    let mut party = Party::lobby(deck, 3, 3, texts).arranged(HANDS);
    party.plays(ANN, "red-1");
    let at = party.at();
    (party, at)
}

#[test]
fn the_first_of_two_wins_and_the_other_is_told() {
    let (mut party, at) = after_anns_play("classic+jump-in", &[]);
    party.plays(BO, "red-3");
    // It is Cy's turn by now, and the red 1 would be legal.
    let refused = party.moves_at(CY, at, &party.play(CY, "red-1"));
    assert_eq!(refused, json!({ "type": "refused", "why": "late", "reason": "Bo got in first." }));
    assert_eq!(party.hand_sizes(), [1, 2, 3]);
}

#[test]
fn a_double_tap_makes_one_move() {
    let mut party =
        Party::lobby("classic", 2, 2, &[]).arranged("hand Ann red-skip red-skip red-1;top red-9;turn Ann");
    let (at, skip) = (party.at(), party.play(ANN, "red-skip"));
    party.moves(ANN, &skip);
    assert_eq!(party.moves_at(ANN, at, &skip)["why"], "late");
    party.moves(ANN, &skip);
    let at = party.at();
    party.does(HOST, json!({ "type": "undo", "at": at }));
    assert_eq!(party.says(HOST, json!({ "type": "undo", "at": at }))["why"], "late");
    assert_eq!(party.moves_at(ANN, at, &skip)["why"], "late");
    assert_eq!(party.hand_sizes()[0], 2);
}

#[test]
fn a_call_does_not_cost_the_next_player_their_tap() {
    let (mut party, at) = after_anns_play("classic", &[]);
    party.moves(ANN, &call());
    party.does(HOST, json!({ "type": "timer", "seconds": 60 }));
    assert_eq!(party.moves_at(BO, at, &party.play(BO, "red-3")), Value::Null);
}

#[test]
fn a_call_outlasts_what_has_nothing_to_do_with_it() {
    let dig = r#"action("dig", "dig", "Takes a card.", #{ when: "anytime" });
        fn dig(game, act) { game.draw(act.player, 1); }"#;
    let (mut party, at) = after_anns_play("classic", &[("dig.rhai", dig)]);
    party.moves(CY, &json!({ "kind": "act", "action": "dig" }));
    assert_eq!(party.moves_at(BO, at, &draw())["why"], "late");
    assert_eq!(party.moves_at(ANN, at, &call()), Value::Null);
}

#[test]
fn a_catch_just_after_the_call_is_not_punished_as_a_false_one() {
    let (mut party, at) = after_anns_play("classic+uno-call.false_call=2", &[]);
    let catch = json!({ "kind": "act", "action": "catch", "argument": "Ann" });
    party.moves(ANN, &call());
    assert_eq!(party.moves_at(CY, at, &catch)["reason"], "Ann got in first.");
    assert_eq!(party.hand_sizes(), [1, 3, 3]);
    party.moves(CY, &catch);
    assert_eq!(party.hand_sizes(), [1, 3, 5]);
}

#[test]
fn answers_to_one_poll_may_cross_but_none_goes_to_the_next() {
    let polls = r#"fn on_play(game, play) { ask(game); }
        fn ask(game) { game.ask_all(game.players, "Again?", ["yes", "no"], "again"); }
        fn again(game, answers) { ask(game); }"#;
    let (mut party, at) = after_anns_play("classic", &[("polls.rhai", polls)]);
    for guest in [CY, ANN] {
        assert_eq!(party.moves_at(guest, at, &answer(&[0])), Value::Null);
    }
    party.does(HOST, json!({ "type": "timer", "seconds": 5 }));
    while party.view(BO)["table"]["question"]["waiting"] == json!([1]) {
        assert!(party.tick());
    }
    assert_eq!(party.moves_at(BO, at, &answer(&[1]))["why"], "late");
    assert_eq!(party.view(BO)["table"]["question"]["waiting"], json!([0, 1, 2]));
}
