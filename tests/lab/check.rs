//! Each of the deliberately broken mods and decks trips its check.

use crate::support::{Folder, Outcome};

fn checked(file: &str) -> (Folder, Outcome) {
    let text =
        std::fs::read_to_string(format!("{}/tests/lab/broken/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let folder = Folder::with(&[(file, &text)]);
    let outcome = folder.run(&["check", file, "--games", "12", "--players", "3"]).exits(1);
    (folder, outcome)
}

#[test]
fn every_bundled_deck_passes() {
    let report = Folder::new().run(&["check", "--games", "6", "--json"]).succeeds().json();
    assert_eq!(report["decks"].as_array().unwrap().len(), 10);
}

#[test]
fn reading_finds_faults() {
    for (file, finding) in [
        ("unknown-key.yaml", "a deck has no key `hand_sise`"),
        ("unknown-option.yaml", "`creeper` has no option `exrta`"),
        ("unknown-hook.rhai", "there is no hook `on_paly`"),
        ("unused-function.rhai", "the function `explode` is never called"),
        ("too-small.yaml", "the deck has 6 cards, but 3 players need 22"),
        ("colorless-card.yaml", "stone can never be played"),
        ("unplayable.rhai", "bedrock can never be played"),
    ] {
        checked(file).1.complains(finding);
    }
}

#[test]
fn a_fault_in_play_becomes_a_short_test_that_passes_once_it_is_fixed() {
    for (file, finding, broken, fixed) in [
        ("throws-on-seven.rhai", "two sevens", "throw \"two sevens\";", ""),
        ("no-move.rhai", "has no legal move", "< 4", "< 0"),
        ("never-ends.rhai", "a round did not end", ", 2)", ", 0)"),
        ("no-points.rhai", "a match did not end", "    0", "    score.points"),
    ] {
        let (folder, outcome) = checked(file);
        outcome.complains(finding);
        let test = folder.read("failures/failure-1.wc");
        assert!(test.lines().count() <= 14, "{test}");
        folder.run(&["run", "failures/failure-1.wc"]).exits(1);
        folder.edit(file, broken, fixed);
        folder.run(&["run", "failures/failure-1.wc"]).succeeds();
    }
}

#[test]
fn a_missing_deck_is_a_wrong_call() {
    Folder::new().run(&["check", "./gone.yaml"]).exits(2).complains("there is no such file");
}
