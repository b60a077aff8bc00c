//! Reading a user's file as text, and saying why that failed.

use std::io;
use std::path::Path;

use super::{Files, PathKind, shown};
use crate::text::{Problem, Result, Source, decode};

/// Bytes in a command file or a snapshot.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

pub fn read(files: &dyn Files, path: &Path, max_bytes: u64) -> Result<Source> {
    as_source(path, &read_bytes(files, path, max_bytes)?)
}

/// [`read`], for a path that a file names: a pipe or a device there could hold the program up for ever.
pub fn read_regular(files: &dyn Files, path: &Path, max_bytes: u64) -> Result<Source> {
    as_source(path, &read_regular_bytes(files, path, max_bytes)?)
}

pub fn read_regular_bytes(files: &dyn Files, path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    if files.kind(path) == Some(PathKind::Special) {
        return Err(Problem::load(format!("cannot read {}: it is not an ordinary file", shown(path))));
    }
    read_bytes(files, path, max_bytes)
}

fn read_bytes(files: &dyn Files, path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    // One byte more tells a file that is too large from one that just fits.
    let bytes = files.read(path, max_bytes + 1).map_err(|error| failed("read", path, &error))?;
    if bytes.len() as u64 > max_bytes {
        return Err(Problem::load(format!(
            "{} is larger than the limit of {} KB",
            shown(path),
            max_bytes >> 10
        )));
    }
    Ok(bytes)
}

fn as_source(path: &Path, bytes: &[u8]) -> Result<Source> {
    let name = shown(path);
    Ok(Source { text: decode(&name, bytes)?, name, path: Some(path.to_owned()) })
}

pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        io::ErrorKind::NotFound if verb == "read" => "there is no such file".to_owned(),
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::NotADirectory => "its folder is a file".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        io::ErrorKind::AlreadyExists => "it exists already".to_owned(),
        kind => kind.to_string(),
    };
    Problem::load(format!("cannot {verb} {}: {cause}", shown(path)))
}
