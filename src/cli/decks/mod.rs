//! `list`, `show`, `new`, `pack` and `translate`.

mod browse;
mod json;
mod new;
mod pack;
mod translate;

pub use self::browse::{ShowArgs, list, show};
pub use self::new::{NewArgs, new};
pub use self::pack::{PackArgs, pack};
pub use self::translate::{TranslateArgs, still_english, translate};
