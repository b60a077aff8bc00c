//! `wildcraft test`.

use insta::assert_snapshot;
use serde_json::json;

use crate::game::{Running, assert_has};
use crate::support::Folder;

const TEST: &str = "\
# A comment is no part of the transcript.
deck classic+tax
hand P1 red-5 blue-1 blue-2
top red-9
pile green-1
deal
play red-5
expect hand P1 3
";

const SNAPSHOT: &str = "\
---
source: tax.wc
---
transcript format 1
> deck classic+tax
> hand P1 red-5 blue-1 blue-2
> top red-9
> pile green-1
> deal
    P4 dealt round 1
    opened red-9
> play red-5
    P1 played red-5
    said \"Tax!\" [tax]
    P1 drew green-1 (effect) [tax]
> expect hand P1 3
";

const TAX: &str = "fn on_play(game, play) {\n    game.say(\"Tax!\");\n    game.draw(play.player, 1);\n}\n";

fn unrecorded() -> Folder {
    Folder::with(&[("mods/tax.rhai", TAX), ("tests/tax.wc", TEST)])
}

fn passing() -> Folder {
    let folder = unrecorded();
    folder.write("tests/tax.snap", SNAPSHOT);
    folder
}

fn changed() -> Folder {
    let folder = passing();
    folder.edit("mods/tax.rhai", "Tax!", "Toll!");
    folder
}

#[test]
fn a_missing_snapshot_fails_until_it_is_accepted() {
    let folder = unrecorded();
    assert_snapshot!(folder.run(&["test"]).exits(1));
    assert_eq!(folder.read("tests/tax.snap.new"), SNAPSHOT);
    assert!(!folder.has("tests/tax.snap"));
    folder.run(&["test", "--accept"]).succeeds();
    assert_eq!(folder.read("tests/tax.snap"), SNAPSHOT);
    assert!(!folder.has("tests/tax.snap.new"));
    folder.run(&["test"]).succeeds().says("1 passed, 0 failed");
}

#[test]
fn a_changed_transcript_shows_a_diff_and_leaves_the_old_snapshot() {
    let folder = changed();
    assert_snapshot!(folder.run(&["test"]).exits(1));
    assert_eq!(folder.read("tests/tax.snap"), SNAPSHOT);
    assert_eq!(folder.read("tests/tax.snap.new"), SNAPSHOT.replace("Tax!", "Toll!"));
    folder.run_with(&["test"], "", &[("CLICOLOR_FORCE", "1")]).says("\x1b[31m-").says("\x1b[32m+");
    folder.write("mods/tax.rhai", TAX);
    folder.run(&["test"]).succeeds();
    assert!(!folder.has("tests/tax.snap.new"));
}

#[test]
fn review_asks_about_each_snapshot() {
    let folder = unrecorded();
    folder.write("tests/also.wc", TEST);
    folder.pipe(&["test", "--review"], "n\ny\n").exits(1).says("1 passed, 1 failed");
    assert!(!folder.has("tests/also.snap") && folder.has("tests/tax.snap"));
    // No answer is no.
    folder.run(&["test", "--review"]).exits(1);
}

#[test]
fn nothing_is_written_in_ci() {
    let folder = changed();
    for args in [&["test"][..], &["test", "--accept"], &["test", "--review"]] {
        folder.run_with(args, "y\n", &[("CI", "true")]).exits(1);
        assert_eq!(folder.read("tests/tax.snap"), SNAPSHOT);
        assert!(!folder.has("tests/tax.snap.new"));
    }
}

#[test]
fn a_failed_expect_can_never_be_accepted() {
    let folder = passing();
    folder.edit("mods/tax.rhai", "play.player, 1", "play.player, 0");
    for flag in ["--accept", "--review"] {
        assert_snapshot!("a_failed_expect", folder.pipe(&["test", flag], "y\n").exits(1).stdout);
        assert_eq!(folder.read("tests/tax.snap"), SNAPSHOT);
        assert!(!folder.has("tests/tax.snap.new"));
    }
}

#[test]
fn finding_no_tests_is_a_failure() {
    Folder::new().run(&["test"]).exits(1).complains("no test was found");
    passing().run(&["test", "--filter", "zombie"]).exits(1).complains("`zombie`");
}

#[test]
fn a_snapshot_whose_test_is_gone_is_reported_and_kept() {
    let folder = passing();
    folder.write("tests/gone.snap", SNAPSHOT);
    folder.run(&["test", "--accept"]).says("tests/gone.snap has no test");
    assert!(folder.has("tests/gone.snap"));
}

#[test]
fn line_endings_do_not_matter() {
    let folder = passing();
    for file in ["mods/tax.rhai", "tests/tax.wc", "tests/tax.snap"] {
        folder.edit(file, "\n", "\r\n");
    }
    folder.run(&["test"]).succeeds();
}

#[test]
fn paths_and_the_filter_pick_tests() {
    let folder = passing();
    folder.write("tests/deep/broken.wc", "plya\n");
    folder.run(&["test"]).exits(1).says("1 passed, 1 failed");
    folder.run(&["test", "tests/deep"]).exits(1).says("0 passed, 1 failed");
    folder.run(&["test", "tests/tax.wc"]).succeeds();
    folder.run(&["test", "--filter", "TAX"]).succeeds();
}

#[test]
fn the_report_is_the_same_with_any_number_of_threads() {
    let folder = passing();
    for seed in 0..8 {
        folder.write(&format!("tests/seed-{seed}.wc"), &format!("seed {seed}\ndeal\nstep 5\n"));
    }
    let report = |threads| folder.run(&["test", "--threads", threads]).exits(1).stdout;
    assert_eq!(report("4"), report("1"));
}

#[test]
fn results_can_be_junit_or_json() {
    let folder = changed();
    let report = folder.run(&["test", "--json", "--junit", "report.xml"]).exits(1).json();
    assert_eq!([&report["passed"], &report["failed"]], [0, 1]);
    assert_eq!([&report["tests"][0]["path"], &report["tests"][0]["status"]], ["tests/tax.wc", "changed"]);
    assert_snapshot!(folder.read("report.xml"));
}

#[test]
fn coverage_names_what_never_ran() {
    let folder = passing();
    folder.write(
        "mods/tax.rhai",
        &format!("{TAX}fn on_score(game, score) {{ half(score.points) }}\nfn half(n) {{ n / 2 }}\n"),
    );
    assert_snapshot!(folder.run(&["test", "--coverage"]).succeeds());
}

#[test]
fn watch_runs_again_when_a_mod_changes() {
    let folder = passing();
    let watch = Running::start(&folder, &["test", "--watch", "--json"]);
    assert_eq!(watch.json_line()["failed"], json!(0));
    folder.edit("mods/tax.rhai", "Tax!", "Toll!");
    assert_eq!(watch.json_line()["failed"], json!(1));
}

#[test]
fn accept_repairs_a_damaged_snapshot() {
    let conflict = |text: &str| format!("<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n");
    for damaged in [
        String::new(),
        "\n".to_owned(),
        "---\nsource: tax.wc\n".to_owned(),
        conflict(SNAPSHOT),
        SNAPSHOT.replace("source: tax.wc\n", &conflict("source: tax.wc\n")),
        SNAPSHOT.replace("> deal\n", &conflict("> deal\n")),
    ] {
        let folder = unrecorded();
        folder.write("tests/tax.snap", &damaged);
        folder.run(&["test"]).exits(1).says("--accept");
        folder.run(&["test", "--accept"]).succeeds();
        assert_eq!(folder.read("tests/tax.snap"), SNAPSHOT);
    }
}

#[test]
fn the_junit_report_keeps_to_xml_and_to_its_schema() {
    let folder = passing();
    folder.edit("mods/tax.rhai", "Tax!", "\u{fffe}\u{ffff}");
    folder.run(&["test", "--junit", "report.xml"]).exits(1);
    let report = folder.read("report.xml");
    assert_has(
        &report,
        &[
            "<testsuites name=\"wildcraft\" tests=\"1\" failures=\"1\" errors=\"0\">",
            "classname=\"tests.tax\"",
            "\\u{fffe}\\u{ffff}",
        ],
    );
    assert!(!report.contains(['\u{fffe}', '\u{ffff}']));
}
