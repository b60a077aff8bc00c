//! Plays through a live pipe to `run - --json`. Each command waits for its answer with standard input
//! still open, so every test that uses this also shows that answers are flushed at once.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::support::Folder;

/// How long to wait before calling the binary stuck. No test measures time.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Three players, with P1 to move on a red 9.
pub const TABLE: &str = "\
players 3
hand P1 red-5 red-7 blue-1 wild
hand P2 red-1 green-2 green-3
hand P3 blue-5 yellow-4 yellow-6
top red-9
pile yellow-1 yellow-2 yellow-3 green-7 green-8 green-9
deal
";

/// The lines that a child process writes, as they come.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(folder: &Folder, args: &[&str]) -> Self {
        let mut child = folder
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("the binary starts");
        let stdout = BufReader::new(child.stdout.take().expect("a pipe"));
        let (sender, lines) = channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    #[track_caller]
    pub fn json_line(&self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).expect("a line of output")).expect("JSON")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

pub struct Game {
    binary: Running,
    pub folder: Folder,
    /// The state after the last command.
    pub state: Value,
}

impl Game {
    #[track_caller]
    pub fn after(commands: &str) -> Self {
        Self::in_folder(Folder::new(), commands)
    }

    #[track_caller]
    pub fn in_folder(folder: Folder, commands: &str) -> Self {
        let binary = Running::start(&folder, &["run", "-", "--json"]);
        let mut game = Self { binary, folder, state: Value::Null };
        game.run(commands);
        game
    }

    /// [`TABLE`], with `script` loaded as the house rule `rule.rhai`.
    #[track_caller]
    pub fn with_rule(script: &str) -> Self {
        Self::in_folder(Folder::with(&[("rule.rhai", script)]), &format!("deck classic+./rule.rhai\n{TABLE}"))
    }

    #[track_caller]
    pub fn send(&mut self, command: &str) -> Value {
        writeln!(self.binary.child.stdin.as_mut().expect("a pipe"), "{command}").expect("the binary reads");
        let answer = self.binary.json_line();
        self.state = answer["state"].clone();
        answer
    }

    /// Runs commands, one a line, that must succeed. Gives the last answer.
    #[track_caller]
    pub fn run(&mut self, commands: &str) -> Value {
        let mut answer = Value::Null;
        for command in commands.lines() {
            answer = self.send(command);
            assert!(answer["ok"] == true, "`{command}` was refused: {}", answer["error"]);
        }
        answer
    }

    /// What the last of the commands prints.
    #[track_caller]
    pub fn text(&mut self, commands: &str) -> String {
        self.run(commands)["text"].as_str().expect("a command that prints").to_owned()
    }

    /// Runs a command that must be refused with this kind of error and change nothing. Gives the message.
    #[track_caller]
    pub fn refuses(&mut self, kind: &str, command: &str) -> String {
        let before = self.state.clone();
        let answer = self.send(command);
        assert!(answer["ok"] == false, "`{command}` was accepted");
        assert!(answer["error"]["kind"] == kind, "`{command}` gave no {kind} error: {}", answer["error"]);
        assert_eq!(self.state, before, "the refused `{command}` changed the game");
        answer["error"]["message"].as_str().expect("a message").to_owned()
    }

    /// A hand, sorted by name.
    pub fn hand(&self, player: &str) -> Vec<&str> {
        sorted(&self.state["hands"][player])
    }

    pub fn pile(&self) -> Vec<&str> {
        strings(&self.state["pile"])
    }

    /// Every card in the hands and piles, sorted by name.
    pub fn all_cards(&self) -> Vec<String> {
        let hands = self.state["hands"].as_object().expect("hands").values();
        let places = hands.chain([&self.state["pile"], &self.state["discard"]]);
        let mut cards: Vec<String> = places.flat_map(strings).map(str::to_owned).collect();
        cards.sort();
        cards
    }
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().expect("a list").iter().map(|item| item.as_str().expect("a string")).collect()
}

pub fn sorted(list: &Value) -> Vec<&str> {
    let mut items = strings(list);
    items.sort_unstable();
    items
}

/// The events of one type in an answer.
pub fn events<'a>(answer: &'a Value, kind: &str) -> Vec<&'a Value> {
    answer["events"].as_array().expect("events").iter().filter(|event| event["type"] == kind).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "wanted {part:?} in:\n{text}");
    }
}
