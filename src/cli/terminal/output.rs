//! Results go to standard output and diagnostics to standard error, in colour only at a terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::text::Problem;

/// What a shell reports for a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

static HAS_FILES_TO_WRITE: AtomicBool = AtomicBool::new(false);
/// The exit status, once standard output has failed.
static FAILURE: OnceLock<u8> = OnceLock::new();

/// Prints a line and flushes it. If standard output has failed it exits, unless there are files to write.
pub fn say(text: impl Display) {
    if FAILURE.get().is_none() {
        let mut out = anstream::stdout().lock();
        if let Err(error) = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
            FAILURE.get_or_init(|| status_for(&error));
        }
    }
    if let Some(status) = stdout_failure()
        && !HAS_FILES_TO_WRITE.load(Ordering::Relaxed)
    {
        std::process::exit(status.into());
    }
}

/// Prints many lines with few writes, and without holding them all.
pub fn say_all(lines: impl Iterator<Item = String>) {
    const LINES_IN_A_WRITE: usize = 512;
    let mut lines = lines.peekable();
    while lines.peek().is_some() {
        say(lines.by_ref().take(LINES_IN_A_WRITE).collect::<Vec<_>>().join("\n"));
    }
}

fn status_for(error: &std::io::Error) -> u8 {
    if error.kind() == ErrorKind::BrokenPipe {
        return CLOSED_PIPE;
    }
    report_error(&crate::files::failed("write", "to standard output".as_ref(), error));
    2
}

/// For work that ends by itself and may write files: it goes on in silence if standard output fails.
pub fn survive_closed_stdout() {
    HAS_FILES_TO_WRITE.store(true, Ordering::Relaxed);
}

/// The exit status that a failure of standard output calls for.
pub fn stdout_failure() -> Option<u8> {
    FAILURE.get().copied()
}

/// One line of JSON. The characters that JSON allows raw but a terminal would act on are escaped.
pub fn say_json(value: &impl Serialize) {
    let mut line = String::new();
    for letter in serde_json::to_string(value).unwrap_or_default().chars() {
        match letter {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                line += &format!("\\u{:04x}", u32::from(letter))
            }
            _ => line.push(letter),
        }
    }
    say(line);
}

pub fn note(text: impl Display) {
    // A failure to write to standard error has nowhere to be reported.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(text: impl Display) {
    note(format!("warning: {text}"));
}

pub fn report_error(problem: &Problem) {
    note(problem.styled());
}
