//! Results go to standard output and diagnostics to standard error, in colour only at a terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::text::Problem;

/// What a shell reports for a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

static HAS_FILES_TO_WRITE: AtomicBool = AtomicBool::new(false);
/// The exit status, once standard output has failed.
static FAILURE: OnceLock<u8> = OnceLock::new();

/// Prints a line and flushes it. If the reader has gone, there is usually nobody left to work for.
pub fn say(text: impl Display) {
    if FAILURE.get().is_none() {
        let mut out = anstream::stdout().lock();
        if let Err(error) = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
            FAILURE.get_or_init(|| status_for(&error));
        }
    }
    if let Some(status) = failure()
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
    complain(&crate::files::failed("write", "to standard output".as_ref(), error));
    2
}

/// For work that ends by itself and may write files: it goes on in silence if standard output fails.
pub fn outlast_the_reader() {
    HAS_FILES_TO_WRITE.store(true, Ordering::Relaxed);
}

/// The exit status that a failure of standard output calls for.
pub fn failure() -> Option<u8> {
    FAILURE.get().copied()
}

/// One line of JSON. The characters that JSON allows raw but a terminal would act on are escaped.
pub fn say_json(value: &serde_json::Value) {
    let mut line = String::new();
    for letter in value.to_string().chars() {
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
    // There is nowhere left to report a failure to report.
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn complain(problem: &Problem) {
    note(problem.styled());
}
