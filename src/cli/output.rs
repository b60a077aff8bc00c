//! Results go to standard output and diagnostics to standard error, in colour only at a terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use crate::text::Problem;

/// What a shell reports for a program that a closed pipe has ended.
const CLOSED_PIPE: i32 = 141;

/// Prints a line and flushes it. If the reader has gone, there is nobody left to work for.
pub fn say(text: impl Display) {
    let mut out = anstream::stdout().lock();
    match out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(CLOSED_PIPE),
        Err(error) => {
            complain(&crate::deck::files::failed("write", "to standard output".as_ref(), &error));
            std::process::exit(2);
        }
    }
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
