//! The journal, saved games and flagged moments.

use std::path::Path;
use std::rc::Rc;

use serde_json::json;

use super::party::{ANN, BO, HOST, Party, items, session};
use crate::session::{Session, run_scenario, transcript_in};

fn played(steps: usize) -> Party {
    let mut party =
        Party::lobby("classic+max_turns=20", 3, 2, &[("rule.rhai", "fn on_play(game, play) {}")]).dealt();
    party.play_on(steps);
    party
}

#[test]
fn a_move_adds_one_short_line_and_a_torn_one_is_dropped() {
    let mut party = played(8);
    let (journal, game) = (party.journal.clone(), party.game().clone());
    party.play_on(1);
    let added = party.journal.strip_prefix(&journal).unwrap();
    assert!(added.lines().count() == 1 && added.len() < 100, "{added}");
    for length in [1, added.len() - 1] {
        assert_eq!(party.restored(&party.journal[..journal.len() + length]).unwrap().game(), &game);
    }
}

#[test]
fn a_restored_room_goes_on_as_the_first_would_have() {
    let mut party = played(8);
    party.does(ANN, json!({ "type": "rate", "rating": 4 }));
    party.does(BO, json!({ "type": "flag", "note": "hm" }));
    party.does(HOST, json!({ "type": "timer", "seconds": 90 }));
    party.play_on(3);
    let mut restored = party.restored(&party.journal).unwrap();
    let [first, second] = [&mut party, &mut restored].map(|party| {
        party.does(HOST, json!({ "type": "undo", "at": party.at() }));
        party.play_on(200);
        (party.view(HOST), party.read("kept/night-1.sav").text)
    });
    assert_eq!(first, second);
}

#[test]
fn a_damaged_journal_is_refused_with_the_cause() {
    let party = played(8);
    for (old, new, cause) in [
        ("\"wildcraft_room\":1", "\"wildcraft_room\":2", "format 2"),
        ("\"wildcraft_room\":1", "\"other\":1", "not a table's journal"),
        ("\"name\":\"night\"", "\"name\":\"../night\"", "damaged"),
        ("\"name\":\"Ann\"", "\"name\":\"Di\"", "damaged"),
        ("{\"move\":{\"command\":\"", "{\"move\":{\"command\":\"save ", "line 2"),
        ("{\"move\":", "{\"mo", "line 2"),
    ] {
        let problem = party.restored(&party.journal.replacen(old, new, 1)).err().unwrap();
        assert!(problem.message().contains(cause), "{problem}");
    }
}

#[test]
fn a_flag_is_a_test_that_leads_to_the_moment_at_which_it_was_raised() {
    let mut party = played(6);
    let (at, game) = (party.at(), party.game().clone());
    party.play_on(4);
    party
        .does(BO, json!({ "type": "flag", "at": at, "note": "odd \"\nsave stolen.sav\r\u{2028}quit\u{1b}" }));
    let test = party.read("kept/night-1-flag-1.wc");
    assert!(
        test.text.starts_with("# Flagged by Bo: odd \" save stolen.sav quit\\u{1b}\ndeck "),
        "{}",
        test.text
    );
    let mut session = Session::with_files(Rc::clone(&party.files), Path::new("kept"));
    let transcript = run_scenario(&mut session, &test).unwrap();
    assert_eq!(session.game(), Some(&game));
    assert_eq!(
        transcript_in(&party.read("kept/night-1-flag-1.snap")).unwrap().unwrap().trim(),
        transcript.trim()
    );
    assert_eq!(items(&party.view(HOST)["host"]["flags"])[0]["file"], "night-1-flag-1.wc");
}

#[test]
fn a_game_is_kept_with_its_time_its_ratings_and_who_played() {
    let mut party = Party::lobby("classic", 2, 2, &[]).dealt();
    party.does(BO, json!({ "type": "bot", "seat": 1, "on": true }));
    while party.tick() {}
    // Ann is away for an hour, which counts as two minutes.
    let before = party.now - party.room.pacing.waited(party.now);
    party.now = before + 3_600_000;
    party.play_on(2_000);
    for (guest, rating) in [(ANN, 2), (BO, 5), (ANN, 3)] {
        party.does(guest, json!({ "type": "rate", "rating": rating }));
    }
    assert_eq!(party.says(ANN, json!({ "type": "rate", "rating": 6 }))["why"], "illegal");
    let (session, playtest) = Session::of_playtest(&party.read("kept/night-1.sav")).unwrap();
    assert_eq!(session.game(), Some(party.game()));
    assert_eq!(playtest.milliseconds, [party.now - 3_601_000 + 120_000]);
    assert_eq!(playtest.ratings.iter().map(|rating| rating.rating).collect::<Vec<_>>(), [3, 5]);
    let [ann, bo] = &playtest.seats[..] else { panic!() };
    assert_eq!((ann.by_person, bo.by_person, &*bo.bot), (ann.moves, 0, "random"));
}

#[test]
fn rounds_under_earlier_rules_stay_in_a_file_of_their_own() {
    let mut party = played(200).dealt();
    party.play_on(2);
    party.edit("rule.rhai", "fn on_play(game, play) { game.tally(\"plays\"); }");
    party.play_on(200);
    let rounds = |file: &str| {
        let (session, playtest) = Session::of_playtest(&party.read(file)).unwrap();
        (playtest.earlier_rounds, session.game().unwrap().round())
    };
    assert_eq!([rounds("kept/night-1.sav"), rounds("kept/night-2.sav")], [(0, 1), (1, 2)]);
}

#[test]
fn a_saved_game_waits_in_the_lobby_and_goes_on_under_the_peoples_names() {
    let files = played(0).files;
    let mut saved = session(&files, "dos", 3);
    for line in ["players Di Eve Bo", "hand Di red-1 red-3 red-4", "deal", "step 3"] {
        saved.run(line).unwrap();
    }
    let pile = saved.game().unwrap().pile().to_vec();
    let mut party = Party::gathered(saved, files, 2);
    assert_eq!((party.room.next_wake(), &party.view(HOST)["host"]["seatCounts"]), (None, &json!([3])));
    party = party.restored(&party.journal).unwrap().dealt();
    assert_eq!((party.game().names().join(" "), party.game().pile()), ("Ann Eve Bo".to_owned(), &*pile));
    party.play_on(5);
    assert_eq!(party.restored(&party.journal).unwrap().view(ANN)["table"], party.view(ANN)["table"]);
}

#[test]
fn a_lobby_comes_back_with_its_own_deck() {
    let party = Party::lobby("whot", 3, 2, &[]);
    assert_eq!(party.restored(&party.journal).unwrap().inboxes[&ANN][0].2, party.inboxes[&ANN][0].2);
}

#[test]
fn a_journal_of_format_1_still_opens() {
    let journal = include_str!("../../../tests/formats/table-1.journal");
    let party = played(0).restored(journal).unwrap();
    assert_eq!((party.game().round(), &party.game().scores()[..3]), (2, &[0, 0, 6][..]));
    assert_eq!(party.view(HOST)["seats"][1]["name"], "Bo");
    // Bundled mods change, and what was found under the old ones then stays in the earlier game's file.
    assert_eq!(party.replayed(journal).unwrap().state.findings.flags[0].by, "Bo");
}

#[test]
fn a_finished_round_is_kept_even_if_new_rules_cut_it_short() {
    let mut party = played(200);
    let kept = party.read("kept/night-1.sav");
    party.edit("rule.rhai", "fn forbid_play(game, play) { true }");
    assert_eq!(party.view(ANN)["table"]["phase"], "playing");
    party.play_on(200);
    assert_eq!(party.read("kept/night-1.sav"), kept);
    assert_ne!(party.read("kept/night-2.sav").text, kept.text);
}
