//! Files that earlier versions wrote still open. Those in `tests/formats` must never be regenerated.

use serde_json::json;

use crate::support::Folder;

const SAVED_GAME: (&str, &str) = ("house-1.sav", include_str!("../formats/house-1.sav"));
const MOD: (&str, &str) = ("toll.rhai", include_str!("../formats/toll.rhai"));
const TEST: (&str, &str) = ("transcript-1.wc", include_str!("../formats/transcript-1.wc"));
const SNAPSHOT: (&str, &str) = ("transcript-1.snap", include_str!("../formats/transcript-1.snap"));

#[test]
fn a_saved_game_of_format_1_opens_with_or_without_its_mod() {
    assert!(SAVED_GAME.1.lines().any(|line| line == "wildcraft_save: 1"));
    for folder in [Folder::with(&[SAVED_GAME, MOD]), Folder::with(&[SAVED_GAME])] {
        let state = &folder.run(&["run", "--json", "-e", "load house-1.sav"]).succeeds().json()["state"];
        assert_eq!(state["round"], 2);
        assert_eq!(state["dealer"], "Li Na");
        assert_eq!(state["top"], "green-7");
        assert_eq!(state["scores"], json!({ "Alex": -21, "Zoë": -14, "Li Na": 82 }));
        assert_eq!(state["hands"]["Alex"], json!(["blue-1", "red-skip", "blue-4"]));
        assert_eq!(state["hands"]["Zoë"], json!(["blue-reverse", "blue-7"]));
        assert_eq!(state["pile"].as_array().unwrap()[..3], ["creeper", "green-9", "yellow-4"]);
        assert_eq!(
            state["question"],
            json!({ "player": "Zoë", "prompt": "Swap hands with whom?", "options": ["Li Na", "Alex"] })
        );
    }
}

#[test]
fn a_saved_game_of_format_1_plays_on() {
    let commands = "load house-1.sav\nlog\nchoose Alex\nexpect hand Alex blue-reverse blue-7\nstep round";
    let outcome = Folder::with(&[SAVED_GAME]).pipe(&["run", "-"], commands).succeeds();
    outcome.says("it plays by the copy inside it").says("Alex pays the toll.");
}

#[test]
fn a_snapshot_of_format_1_still_matches() {
    assert!(SNAPSHOT.1.lines().any(|line| line == "transcript format 1"));
    let folder = Folder::with(&[TEST, SNAPSHOT, MOD]);
    folder.run(&["test"]).succeeds().says("1 passed, 0 failed");
    folder.edit("toll.rhai", "\"points\", 5", "\"points\", 6");
    folder.run(&["test"]).exits(1).says("its transcript has changed");
}
