//! `expect`: each form holds when it should, and fails when it should.

use crate::game::{Game, TABLE, assert_has};

#[track_caller]
fn check(game: &mut Game, cases: &[(&str, &str)]) {
    for (right, wrong) in cases {
        game.run(&format!("expect {right}\nexpect not {wrong}"));
        game.refuses("expectation", &format!("expect {wrong}"));
        game.refuses("expectation", &format!("expect not {right}"));
    }
}

#[test]
fn the_table() {
    check(
        &mut Game::after(TABLE),
        &[
            ("turn P1", "turn P2"),
            ("hand P1 4", "hand P1 5"),
            ("hand P2 green-3 red-1 green-2", "hand P2 red-1 green-2"),
            ("holds P2 red-1", "holds P2 red-1 red-1"),
            ("top red-9", "top blue-9"),
            ("color red", "color blue"),
            ("score P1 0", "score P1 1"),
            ("winner none", "winner P1"),
            ("phase playing", "phase round-over"),
            ("direction left", "direction right"),
            ("dealer P3", "dealer P1"),
            ("pile 101", "pile 100"),
            ("out none", "out P1"),
            ("question none", "question P1"),
            ("moves play red-5; play red-7; play wild; draw", "moves play red-5; draw"),
            ("legal play red-5", "legal play blue-1"),
            ("refused play blue-1", "refused play red-5"),
            ("refused plya", "refused draw"),
        ],
    );
}

#[test]
fn questions_events_and_sight() {
    let mut game = Game::after("hand P1 +4 red-0 blue-0\ntop red-9\ndeal\nplay +4 blue");
    check(
        &mut game,
        &[
            ("question P2 accept challenge", "question P2 accept"),
            ("event P1 played wild-draw-four", "event P2 played"),
            ("sees P1 P1 red-0", "sees P2 P1 red-0"),
        ],
    );
    game.run("challenge");
    check(&mut game, &[("sees P2 P1 red-0", "sees P3 P1 red-0")]);
}

#[test]
fn who_is_out_and_who_won() {
    let mut game = Game::after(&format!("deck classic+mercy+mercy.limit=5\n{TABLE}draw"));
    check(&mut game, &[("out P1", "out none")]);
    game.run("hand P2 red-1\nplay red-1");
    check(&mut game, &[("winner P2", "winner none"), ("phase round-over", "phase match-over")]);
}

#[test]
fn a_failure_shows_the_wanted_and_the_found_value() {
    let mut game = Game::after(TABLE);
    assert_eq!(
        game.refuses("expectation", "expect hand P2 5"),
        "expected P2 to hold 5 cards, but found 3: green-2 green-3 red-1"
    );
    assert_has(&game.refuses("expectation", "expect top blue-3"), &["blue-3", "red-9"]);
}

#[test]
fn a_broken_deck_or_script_does_not_count_as_refused() {
    let mut game = Game::with_rule("fn on_play(game, play) { throw \"no\"; }");
    game.refuses("script", "expect refused play red-5");
    game.refuses("load", "expect refused deck missing");
}
