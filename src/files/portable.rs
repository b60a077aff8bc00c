//! Names of files that mean the same on every computer.

use unicode_normalization::UnicodeNormalization;

use crate::text::one_line;

/// Whether this can name one file or folder on Linux, macOS and Windows, inside the folder that it is in.
pub fn is_portable(name: &str) -> bool {
    const MAX_LENGTH: usize = 200;
    (1..=MAX_LENGTH).contains(&name.len())
        && one_line(name) == name
        && !name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|'])
        && !name.ends_with('.')
        && !is_device_name(name)
}

/// Windows takes these for devices, whatever their ending.
fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_suffix(char::is_numeric);
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || matches!(port, Some("com" | "lpt"))
}

/// A key that is equal for two paths if a case-insensitive file system would confuse them.
pub fn case_folded(path: &str) -> String {
    path.nfc().collect::<String>().to_uppercase().to_lowercase()
}
