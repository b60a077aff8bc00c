//! `list`, `show`, `new` and `pack`.

mod browse;
mod json;
mod new;
mod pack;

pub use self::browse::{ShowArgs, list, show};
pub use self::new::{NewArgs, new};
pub use self::pack::{PackArgs, pack};
