//! `wildcraft new`.

use insta::assert_snapshot;

use crate::support::Folder;

#[test]
fn a_new_folder_has_a_deck_a_mod_and_a_passing_test() {
    let folder = Folder::new();
    assert_snapshot!(folder.run(&["new", "my game"]).succeeds());
    assert!(folder.read("my game/mods/anvil.rhai").starts_with("//!"));
    folder.run(&["test", "my game"]).succeeds().says("1 passed, 0 failed");
    folder.run(&["my game/decks/my-deck.yaml"]).succeeds().says("My deck");
}

#[test]
fn nothing_is_written_if_one_file_is_there_already() {
    for (file, args) in [
        ("mods/anvil.rhai", &["new", "."][..]),
        ("tests/anvil.snap", &["new", "."]),
        ("mods/creeper.rhai", &["new", "--from", "creeper"]),
    ] {
        let folder = Folder::with(&[(file, "mine")]);
        folder.run(args).exits(2).complains("exists already");
        assert_eq!(folder.read(file), "mine");
        assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 1);
    }
}

#[test]
fn a_copied_deck_takes_the_place_of_the_bundled_one() {
    let folder = Folder::new();
    folder.run(&["new", "--from", "classic"]).succeeds();
    folder.edit("decks/classic.yaml", "hand_size: 7", "hand_size: 3");
    folder.run(&["show", "classic"]).succeeds().says("deal 3 cards");
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    Folder::new().run(&["new", "--from", "creper"]).exits(2).complains("did you mean `creeper`?");
}

#[test]
fn a_copied_mod_brings_tests_that_run_the_copy() {
    let folder = Folder::new();
    folder.run(&["new", "--from", "creeper"]).succeeds();
    assert_eq!(folder.read("mods/creeper.rhai"), include_str!("../../mods/creeper.rhai"));
    folder.run(&["test"]).succeeds();
    folder.edit("mods/creeper.rhai", "option(\"extra\", 3", "option(\"extra\", 4");
    folder.run(&["test"]).exits(1);
}
