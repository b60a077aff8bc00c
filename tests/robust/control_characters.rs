//! Users' text stays text: it never steers the terminal, and never breaks a file.

use crate::support::{Folder, Outcome};

/// Colour, a window title, a one-byte escape, a backspace, a change of direction and a line separator.
const RAW: &str = "a\u{1b}[31m\u{1b}]0;b\u{7}\u{9b}c\u{8}\u{7f}\u{202e}\u{2028}d";
/// The same and more, as a string in YAML or Rhai. Its second line would be a command.
const QUOTED: &str = r#""a\u001b[31m\u001b]0;b\u0007\u009bc\u0008\u007f\u202e\u2028d\r\u0000\nquit""#;
const SHOWN: &str = r"a\u{1b}[31m\u{1b}]0;b\u{7}\u{9b}c\u{8}\u{7f}\u{202e}";
const MOD: &str = r#"
const WORD = option("word", TEXT, TEXT);
action("poke", "poke", TEXT, #{ when: "anytime", says: TEXT });

fn poke(game, act) {
    game.say(WORD);
    game.tally(TEXT);
    print(TEXT);
    game.ask(act.player, TEXT, [TEXT], "answer");
}

fn answer(game, answer) { game.draw(answer.player, 1, TEXT); }

fn forbid_draw(game, turn) { TEXT }
"#;
const GAME: &str = "deck ./deck.yaml\nhand P1 red-1 red-2\ntop red-5\ndeal\nP1: poke\nstate\nmoves\nstep\n";

fn workshop() -> Folder {
    let deck = "name: TEXT\ndescription: TEXT\nextends: classic\ncards: [{ rank: x, text: TEXT }]\nmods: [./odd.rhai]";
    Folder::with(&[
        ("deck.yaml", &deck.replace("TEXT", QUOTED)),
        ("odd.rhai", &format!("//! {RAW}{}", MOD.replace("TEXT", QUOTED))),
    ])
}

#[track_caller]
fn assert_plain(text: &str) {
    let steers = |letter: char| letter.is_control() && letter != '\n' || "\u{202e}\u{2028}".contains(letter);
    assert_eq!(text.split('\n').find(|line| line.contains(steers)), None);
}

#[track_caller]
fn plain(outcome: Outcome) -> Outcome {
    assert_plain(&outcome.stdout);
    assert_plain(&outcome.stderr);
    outcome
}

#[test]
fn a_game_shows_them_escaped() {
    let commands =
        format!("trace on\n{GAME}log\nwhy\nrules\nhelp\nhelp poke\nhooks\ndraw\nwhy not draw\neval {QUOTED}");
    plain(workshop().pipe(&["repl", "--seed", "0"], &commands)).says(SHOWN).complains(SHOWN);
}

#[test]
fn they_are_escaped_when_colour_is_on_too() {
    let outcome =
        workshop().run_with(&["run", "-"], &format!("{GAME}log\nrules\ndraw"), &[("CLICOLOR_FORCE", "1")]);
    outcome.says("\u{1b}[").says(SHOWN).complains(SHOWN).never_says("a\u{1b}[31m\u{1b}]").never_says("\u{7}");
}

#[test]
fn sheets_and_lists_show_them_escaped() {
    let folder = workshop();
    for format in ["text", "markdown", "html"] {
        plain(folder.run(&["show", "./deck.yaml", "--format", format])).succeeds().says("u{1b}");
    }
    plain(folder.run(&["show", "./odd.rhai"])).succeeds().says(SHOWN);
    plain(folder.run(&["show", "./odd.rhai", "--source"])).succeeds();
    plain(folder.run(&["list"])).succeeds();
}

#[test]
fn json_stays_one_line_a_command() {
    let folder = workshop();
    let replies = plain(folder.pipe(&["run", "--json", "-"], GAME)).succeeds().json_lines();
    assert_eq!(replies.len(), GAME.lines().count());
    for args in
        [&["show", "./deck.yaml", "--json"][..], &["show", "./odd.rhai", "--json"], &["list", "--json"]]
    {
        plain(folder.run(args)).succeeds().json();
    }
}

#[test]
fn a_saved_game_and_a_recorded_test_still_work() {
    let folder = workshop();
    folder.pipe(&["run", "-"], &format!("{GAME}save game.sav\nrecord game.wc")).succeeds();
    plain(folder.run(&["run", "-e", "load game.sav", "-e", "expect hand P1 3"])).succeeds();
    plain(folder.run(&["test"])).succeeds().says("1 passed, 0 failed");
    for file in ["game.wc", "game.snap"] {
        let text = folder.read(file);
        assert_plain(&text);
        assert!(text.contains(SHOWN) && !text.contains("\nquit"), "{text}");
    }
}

#[test]
fn errors_show_them_escaped() {
    let folder = Folder::with(&[("throws.rhai", &format!("throw {QUOTED}; // {RAW}"))]);
    plain(folder.run(&["classic+./throws.rhai"])).exits(2).complains(SHOWN);
    plain(folder.run(&[RAW])).exits(2).complains(SHOWN);
    plain(folder.run(&["run", RAW])).exits(2).complains(SHOWN);
    for command in ["play", "choose", "deck", "load", "goto", "view", "bots", "help", "expect", "hand", "top"]
    {
        plain(folder.run(&["run", "-e", "deal", "-e", &format!("{command} \"{RAW}\"")])).exits(1);
    }
}

#[test]
fn a_player_rank_or_colour_cannot_be_named_with_them() {
    let folder = Folder::new();
    plain(folder.run(&["--players", &format!("{RAW},Steve")])).exits(2).complains("has a control character");
    for entry in [format!("cards: [{{ rank: {QUOTED} }}]"), format!("colors: [{QUOTED}]")] {
        folder.write("deck.yaml", &format!("extends: classic\n{entry}"));
        plain(folder.run(&["./deck.yaml"])).exits(2).complains("has a control character in it");
    }
}

#[cfg(unix)]
#[test]
fn the_name_of_a_mods_file_is_escaped() {
    let name = format!("./{RAW}.rhai");
    let folder = Folder::with(&[(&name, "//! Odd.\nfn on_play(game, play) { game.say(\"Hello.\"); }")]);
    plain(folder.pipe(&[&format!("classic+{name}"), "--seed", "0"], "hooks\nrules\nstep 3\nwhy"));
    plain(folder.run(&["list"]));
}
