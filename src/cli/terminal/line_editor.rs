//! Reads lines at a terminal, on a thread of its own, so that the game can reload a changed file
//! and say so while the prompt waits.

use std::io::{BufRead, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{
    Behavior, CompletionType, Config, Context, Editor, ExternalPrinter, Helper, Highlighter, Hinter,
    Validator,
};

use super::output::say;
use crate::files::output_kind::{FileMatch, OutputKind};
use crate::files::{Disk, Output};
use crate::text::{Problem, Result};
use crate::view::plain;

const IDLE: Duration = Duration::from_millis(250);
const HISTORY_LINES: usize = 2_000;

const HISTORY: OutputKind = OutputKind {
    noun: "a history",
    recognise: |text| FileMatch::own_if(text.starts_with("#V2\n")),
    barred_endings: &[],
};

type Completions = (usize, Vec<String>);

pub enum Input {
    /// Several lines, if they were pasted.
    Line(String),
    /// Tab was pressed after this text.
    Complete(String, Sender<Completions>),
    /// Nothing has come for a moment.
    Idle,
    End,
}

#[derive(Helper, Hinter, Highlighter, Validator)]
struct Tab(Sender<Input>);

impl Completer for Tab {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let line_start = line[..cursor].rfind('\n').map_or(0, |at| at + 1);
        let line = &line[line_start..cursor];
        let (reply, answer) = channel();
        let asked = self.0.send(Input::Complete(line.to_owned(), reply));
        let (start, words) = asked.ok().and_then(|()| answer.recv().ok()).unwrap_or_default();
        let goes_on = line.trim_start().starts_with("deck");
        let pair = |word: String| Pair {
            replacement: if goes_on || word.ends_with('/') { word.clone() } else { format!("{word} ") },
            display: word,
        };
        Ok((line_start + start, words.into_iter().map(pair).collect()))
    }
}

pub struct LineEditor {
    prompts: Sender<String>,
    inputs: Receiver<Input>,
    printer: Option<Box<dyn ExternalPrinter>>,
}

fn history_file() -> Option<PathBuf> {
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("wildcraft").join("history"));
    let file = std::env::var_os("WILDCRAFT_HISTORY").map(PathBuf::from).or_else(usual)?;
    std::fs::create_dir_all(file.parent()?).ok()?;
    // The editor writes this file itself, and would rewrite one that is not a history.
    Output::check(&Disk, &file, &HISTORY).ok().map(|_| file)
}

/// Whether the editor can draw on the terminal. Where it cannot, it would use standard output.
fn has_screen() -> bool {
    const WITHOUT_CURSOR: [&str; 3] = ["dumb", "cons25", "emacs"];
    let has_cursor = !std::env::var("TERM").is_ok_and(|term| WITHOUT_CURSOR.contains(&&*term.to_lowercase()));
    let can_open = || cfg!(windows) || std::fs::File::open("/dev/tty").is_ok();
    std::io::stdout().is_terminal() || has_cursor && can_open()
}

fn read_edited(editor: &mut Editor<Tab, FileHistory>, prompt: &str) -> Input {
    loop {
        match editor.readline(prompt) {
            Ok(text) => {
                text.lines().for_each(|line| drop(editor.add_history_entry(line)));
                return Input::Line(text);
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {}
            Err(_) => return Input::End,
        }
    }
}

fn read_plain(prompt: &str) -> Input {
    // A line can be read without its prompt.
    let _ = std::io::stderr().write_all(prompt.as_bytes());
    let mut line = Vec::new();
    match std::io::stdin().lock().read_until(b'\n', &mut line) {
        Ok(1..) => Input::Line(String::from_utf8_lossy(&line).trim_end().to_owned()),
        _ => Input::End,
    }
}

impl LineEditor {
    pub fn start() -> Result<Self> {
        let unusable = |error: ReadlineError| Problem::load(format!("cannot use the terminal: {error}"));
        let config =
            Config::builder().completion_type(CompletionType::List).completion_show_all_if_ambiguous(true);
        let behavior = if std::io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
        let config = config.max_history_size(HISTORY_LINES).map_err(unusable)?.behavior(behavior).build();
        let mut editor = Editor::<Tab, FileHistory>::with_config(config).map_err(unusable)?;
        let (prompts, asked) = channel::<String>();
        let (typed, inputs) = channel();
        editor.set_helper(Some(Tab(typed.clone())));
        let printer = editor
            .create_external_printer()
            .ok()
            .map(|printer| Box::new(printer) as Box<dyn ExternalPrinter>);
        std::thread::spawn(move || {
            // History is a convenience: a game goes on without it.
            let history = history_file();
            history.iter().for_each(|file| drop(editor.load_history(file)));
            for prompt in asked {
                let input =
                    if has_screen() { read_edited(&mut editor, &prompt) } else { read_plain(&prompt) };
                history.iter().for_each(|file| drop(editor.append_history(file)));
                if typed.send(input).is_err() {
                    break;
                }
            }
        });
        Ok(Self { prompts, inputs, printer })
    }

    /// Starts reading a line; [`Self::wait`] then gives it.
    pub fn prompt(&self, prompt: String) {
        // If the thread is gone, `wait` says so.
        let _ = self.prompts.send(prompt);
    }

    pub fn wait(&self) -> Input {
        match self.inputs.recv_timeout(IDLE) {
            Ok(input) => input,
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => Input::Idle,
            Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => Input::End,
        }
    }

    /// Prints above the line that is being typed.
    pub fn interject(&mut self, text: &str) {
        if !std::io::stdout().is_terminal() {
            return say(text);
        }
        let is_plain = anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never;
        let text = if is_plain { plain(text) } else { text.to_owned() };
        if self.printer.as_mut().is_none_or(|printer| printer.print(format!("{text}\n")).is_err()) {
            say(text);
        }
    }
}
