//! The terminal: output, progress bars, signals, the line editor and exit statuses.

mod line_editor;
mod output;
mod progress;
mod signals;
mod status;

pub use self::line_editor::{Input, LineEditor};
pub use self::output::{
    note, report_error, say, say_all, say_json, stdout_failure, survive_closed_stdout, warn,
};
pub use self::progress::{ShareBar, progress_bar, with_progress};
pub use self::signals::cancel_on_ctrl_c;
#[cfg(unix)]
pub use self::signals::end_between_writes;
pub use self::status::ExitStatus;
