//! Replays the `.console` files, each in a fresh copy of `book/examples`.
//!
//! `$ ` starts a command, `P1> ` a line typed into it, and `# ANCHOR` the mark of a part. Every
//! other line is output. A command goes on after a `\` at the end of its line.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;

use crate::copies::assert_copies_current;
use crate::{assert_current, files, output, read, repository, stem, wildcraft, workshop};

/// Typed before each line, so that its reply shows where one answer ends and the next begins.
const DIVIDER: &str = "help quit";
/// Stands for the break in a command: a space to `words`, and no break to `lines`.
const LINE_GOES_ON: &str = "\u{b}";
/// Too slow to replay on every run. `entries` checks that it names every mod.
const GALLERY: &str = "gallery";

fn typed(line: &str) -> Option<&str> {
    let (prompt, input) = line.split_once("> ")?;
    (!prompt.is_empty() && prompt.chars().all(char::is_alphanumeric)).then_some(input)
}

/// Splits at spaces, outside double quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// What the command prints at its start, and then after each input, errors included.
fn answers(folder: &Path, command: &str, inputs: &[&str]) -> Vec<String> {
    let words = words(command);
    let arguments = match words.as_slice() {
        ["wildcraft", arguments @ ..] => arguments,
        ["cat", file] => return vec![read(folder.join(file))],
        ["rm", file] => {
            fs::remove_file(folder.join(file)).unwrap();
            return Vec::new();
        }
        _ => panic!("a transcript cannot run `{command}`"),
    };
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = wildcraft(folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let script: String = inputs.iter().map(|input| format!("{DIVIDER}\n{input}\n")).collect();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    child.wait().unwrap();
    printed.split(&output(folder, &["run", "-e", DIVIDER])).map(str::to_owned).collect()
}

/// The transcript with the output that the program gives now.
fn replay(transcript: &str) -> String {
    let transcript = transcript.replace(" \\\n", LINE_GOES_ON);
    let (folder, lines) = (workshop(), transcript.lines().collect::<Vec<_>>());
    let (mut replayed, mut pending) = (String::new(), Vec::new().into_iter());
    for (index, line) in lines.iter().enumerate() {
        if let Some(command) = line.strip_prefix("$ ") {
            let own = lines[index + 1..].iter().take_while(|line| !line.starts_with("$ "));
            let inputs: Vec<_> = own.filter_map(|line| typed(line)).collect();
            pending = answers(folder.path(), command, &inputs).into_iter();
        }
        if line.starts_with("$ ") || typed(line).is_some() {
            replayed += &format!("{line}\n{}", pending.next().unwrap_or_default());
        } else if line.starts_with("# ANCHOR") {
            replayed += &format!("{line}\n");
        }
    }
    replayed.replace(LINE_GOES_ON, " \\\n")
}

#[test]
fn transcripts_show_the_real_output() {
    for path in files("book/examples", "console").iter().filter(|path| stem(path) != GALLERY) {
        assert_current(path, &replay(&read(path)));
    }
    assert_copies_current();
}

#[test]
#[ignore = "plays thousands of rounds with each mod"]
fn the_gallery_shows_the_real_output() {
    let path = repository(&format!("book/examples/transcripts/{GALLERY}.console"));
    assert_current(&path, &replay(&read(&path)));
    assert_copies_current();
}
