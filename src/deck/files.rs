//! Reading and writing users' files. A write is whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::text::{Fallible, Problem, Source, decode};

/// A path as messages and files show it, the same on every platform.
pub fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

/// `folder/path`, without the `./` steps.
pub fn join(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let joined: PathBuf = folder.join(path).components().filter(|step| *step != Component::CurDir).collect();
    if joined.as_os_str().is_empty() { ".".into() } else { joined }
}

/// The folder that a file is in; empty for the working folder.
pub fn folder_of(file: &Path) -> PathBuf {
    file.parent().map(Path::to_path_buf).unwrap_or_default()
}

/// The way from a folder to a path.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let full = |path: &Path| {
        let path = Path::new(".").join(path);
        path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path)
    };
    pathdiff::diff_paths(full(path), full(folder)).unwrap_or_else(|| full(path))
}

pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        io::ErrorKind::NotFound if verb == "read" => "there is no such file".to_owned(),
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        io::ErrorKind::AlreadyExists => "it exists already".to_owned(),
        kind => kind.to_string(),
    };
    Problem::load(format!("cannot {verb} {}: {cause}", shown(path)))
}

pub fn read(path: &Path, most_bytes: u64) -> Fallible<Source> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|error| failed("read", path, &error))? as u64 > most_bytes {
        return Err(Problem::load(format!(
            "{} is larger than the limit of {} KB",
            shown(path),
            most_bytes >> 10
        )));
    }
    let name = shown(path);
    Ok(Source { text: decode(&name, &bytes)?, name, path: Some(path.to_owned()) })
}

/// [`read`], for a path that a file names: a pipe or a device there could hold the program up for ever.
pub fn read_regular(path: &Path, most_bytes: u64) -> Fallible<Source> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return Err(Problem::load(format!("cannot read {}: it is not an ordinary file", shown(path))));
    }
    read(path, most_bytes)
}

/// A file that is being written beside the one that it will replace. Dropped unfinished, it goes away.
pub struct Replacement {
    path: PathBuf,
    draft: Draft,
}

enum Draft {
    Beside {
        file: NamedTempFile,
        target: PathBuf,
    },
    /// A pipe or a device cannot be replaced, only written to.
    Direct(File),
}

impl Replacement {
    pub fn begin(path: &Path) -> Fallible<Self> {
        // Through a link, it is the file behind it that is meant.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let draft = match fs::metadata(&target).ok() {
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Some(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Some(old) if !old.is_file() => File::create(&target).map(Draft::Direct),
            old => file_beside(&target).and_then(|file| {
                old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
                Ok(Draft::Beside { file, target })
            }),
        };
        Ok(Self { draft: draft.map_err(|error| failed("write", path, &error))?, path: path.to_owned() })
    }

    pub fn append(&mut self, text: &str) -> Fallible<()> {
        let file = match &mut self.draft {
            Draft::Beside { file, .. } => file.as_file_mut(),
            Draft::Direct(file) => file,
        };
        file.write_all(text.as_bytes()).map_err(|error| failed("write", &self.path, &error))
    }

    pub fn finish(self) -> Fallible<()> {
        let Draft::Beside { file, target } = self.draft else { return Ok(()) };
        let replaced =
            file.as_file().sync_all().and_then(|()| file.persist(target).map_err(|error| error.error));
        replaced.map(|_| ()).map_err(|error| failed("write", &self.path, &error))
    }
}

/// Replaces a file, or leaves the old one as it was.
pub fn write(path: &Path, text: &str) -> Fallible<()> {
    let mut replacement = Replacement::begin(path)?;
    replacement.append(text)?;
    replacement.finish()
}

/// Makes a file and its folders, and never replaces one.
pub fn create(path: &Path, text: &str) -> Fallible<()> {
    let create = || {
        fs::create_dir_all(folder_of(path))?;
        let mut file = file_beside(path)?;
        file.as_file_mut().write_all(text.as_bytes())?;
        file.persist_noclobber(path).map(|_| ()).map_err(|error| error.error)
    };
    create().map_err(|error| failed("write", path, &error))
}

fn file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, so that it gets the usual permissions and not a temporary file's.
    let open = |path: &Path| File::options().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".wildcraft-").make_in(Path::new(".").join(folder_of(path)), open)
}
