//! The files that only the program needs are embedded here, so that editing one does not rebuild the library.
//!
//! Cargo notices an edit to them, but not a new file. That is embedded when this file is next compiled.

use include_dir::{Dir, include_dir};

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/scenarios");
static TABLE_PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/table");

fn main() -> std::process::ExitCode {
    wildcraft::main(&SCENARIOS, &TABLE_PAGE)
}
