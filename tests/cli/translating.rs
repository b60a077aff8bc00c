//! A deck in its players' language.

use insta::assert_snapshot;

use crate::support::Folder;

const ANVIL: &str = "extends: classic\nlanguage: pl\ncards: { rank: anvil, text: It is heavy. }";

fn fill_in(folder: &Folder, english: &str, translation: &str) {
    let entry = |text: &str| format!("msgid \"{english}\"\nmsgstr \"{text}\"");
    folder.edit("pl.po", &entry(""), &entry(translation));
}

#[test]
fn a_deck_brings_a_language_in_one_file_which_travels_with_it() {
    let folder = Folder::with(&[("anvil.yaml", ANVIL)]);
    folder.run(&["show", "anvil.yaml"]).exits(2).complains("wildcraft translate");
    folder.run(&["translate", "anvil.yaml", "pl"]).succeeds().says("Wrote pl.po");
    let check = ["check", "anvil.yaml", "--games", "1"];
    folder.run(&check).succeeds().complains("It is heavy.");
    fill_in(&folder, "It is heavy.", "Jest ciężkie.");
    fill_in(&folder, "{player} passes.", "{player} pasuje.");
    assert!(!folder.run(&check).succeeds().stderr.contains("It is heavy."));

    let filled = folder.read("pl.po");
    folder.run(&["translate", "anvil.yaml", "pl"]).succeeds().says("0 texts");
    assert_eq!(folder.read("pl.po"), filled);

    folder.run(&["pack", "anvil.yaml"]).succeeds();
    folder
        .pipe(&["run", "-d", "anvil.yaml", "-"], "top red-2\npile red-1\ndeal\ndraw\nsave a.sav")
        .succeeds();
    let friend =
        Folder::with(&[("a.wildcraft", &folder.read("anvil.wildcraft")), ("a.sav", &folder.read("a.sav"))]);
    friend.run(&["show", "a.wildcraft"]).succeeds().says("Jest ciężkie.");
    friend.run(&["run", "-e", "load a.sav", "-e", "pass"]).succeeds().says("P1 pasuje.");
}

#[test]
fn one_sentence_can_be_changed_in_english_or_a_bundled_language() {
    let entry = "msgid \"Special cards\"\nmsgstr \"Magic\"";
    let folder = Folder::with(&[("en.po", entry), ("de.po", entry)]);
    folder.run(&["show", "classic+language=./en.po"]).succeeds().says("MAGIC").says("SETTING UP");
    folder.run(&["show", "classic+language=./de.po"]).succeeds().says("MAGIC").says("VORBEREITUNG");
}

#[test]
fn a_decks_own_words_in_its_own_language_are_not_taken_for_english() {
    let deck = "extends: classic\nlanguage: es\ncards: { rank: abuela, text: Reparte besos a todos. }";
    let outcome = Folder::with(&[("a.yaml", deck)]).run(&["check", "a.yaml", "--games", "1"]).succeeds();
    assert_eq!(outcome.stderr, "");
}

#[test]
fn rules_in_sentences_moves_and_refusals_are_told_in_german() {
    let deck = "extends: classic\nlanguage: de\ncards: { rank: blitz, does: [{ who: others, draws: 1 }] }";
    let moves = "hand P1 red-blitz blue-5 red-1\nhand P2 red-2\ntop red-9\npile green-1\ndeal\n\
        rules blitz\nplay rot blitz\nplay rot 2 uno\nplay blau 5\n";
    let folder = Folder::with(&[("a.yaml", deck)]);
    let outcome = folder.pipe(&["run", "-d", "a.yaml", "-p", "2", "-"], moves);
    assert_snapshot!(outcome);
}
