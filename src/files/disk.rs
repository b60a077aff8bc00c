//! The files of this computer, and the writing that only the command line does.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::output::old_text;
use super::output_kind::OutputKind;
use super::{Files, Output, PathKind, failed, folder_of, seal, shown};
use crate::text::{Problem, Result};

/// The system itself refuses a longer chain of symbolic links.
const LINKS_TO_FOLLOW: usize = 40;

/// Held while a temporary file exists on the disk.
static TEMP_FILE_LOCK: Mutex<()> = Mutex::new(());

/// Waits for the write in progress and blocks the next, so that the program can exit without leaving a
/// temporary file.
pub fn pause() -> MutexGuard<'static, ()> {
    TEMP_FILE_LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        fs::read_dir(from_here(folder))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name())
            .collect()
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        Some(match fs::metadata(path).ok()? {
            found if found.is_file() => PathKind::File,
            found if found.is_dir() => PathKind::Folder,
            _ => PathKind::Special,
        })
    }

    fn modified(&self, path: &Path) -> Option<u128> {
        let found = fs::metadata(path).ok()?;
        let time = found.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
        Some(time.as_nanos() ^ u128::from(found.len()) << 64)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let path = from_here(path);
        path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path)
    }

    fn destination(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            Ok(old) if !old.is_file() => return Ok(None),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        if shown(path).ends_with('/') {
            return Err(io::ErrorKind::NotFound.into());
        }
        // By hand, since `canonicalize` refuses a link to a file that is not there yet.
        let mut target = from_here(path);
        for _ in 0..LINKS_TO_FOLLOW {
            let Ok(next) = fs::read_link(&target) else { break };
            target = folder_of(&target).join(next);
        }
        let name = target.file_name().ok_or(io::ErrorKind::IsADirectory)?;
        Ok(Some(folder_of(&target).canonicalize()?.join(name)))
    }

    fn check_writable(&self, folder: &Path) -> io::Result<()> {
        // Permissions alone do not tell, so try it.
        tempfile::tempfile_in(folder).map(drop)
    }

    fn replace(&self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        if self.kind(path) == Some(PathKind::Special) {
            return io::copy(content, &mut File::create(path)?).map(drop);
        }
        let _lock = pause();
        let temp_file = temp_file_beside(path, content)?;
        if let Ok(old) = fs::metadata(path) {
            temp_file.as_file().set_permissions(old.permissions())?;
        }
        temp_file.as_file().sync_all()?;
        temp_file.persist(path).map(drop).map_err(|error| error.error)
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }
}

/// The system does not take an empty path for the working folder.
fn from_here(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

fn temp_file_beside(path: &Path, content: &mut dyn Read) -> io::Result<NamedTempFile> {
    // Opened by hand, so that it gets the usual permissions and not a temporary file's.
    let open = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut temp_file =
        tempfile::Builder::new().prefix(".wildcraft-").make_in(from_here(&folder_of(path)), open)?;
    io::copy(content, temp_file.as_file_mut())?;
    Ok(temp_file)
}

/// A file that comes piece by piece, and may be too large for memory. Dropped unfinished, it leaves
/// the old one as it was.
pub struct Stream {
    output: Output,
    file: File,
}

impl Stream {
    pub fn start(output: Output) -> Result<Self> {
        let file = match &output.destination {
            // It has no name, so nothing is left however the program ends.
            Some(destination) => tempfile::tempfile_in(folder_of(destination)),
            None => File::create(&output.path),
        };
        Ok(Self { file: file.map_err(|error| output.unwritable(&error))?, output })
    }

    pub fn append(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|error| self.output.unwritable(&error))
    }

    /// Fills in the seal, and puts the file in its place.
    pub fn finish(mut self) -> Result<()> {
        if self.output.destination.is_none() {
            return Ok(());
        }
        // With room to spare, since a seal counts a `\r\n` as one byte.
        let (mut head, length) = (Vec::new(), seal::MAX_SEALED_BYTES as u64 * 3 / 2);
        let read = self.file.rewind().and_then(|()| (&self.file).take(length).read_to_end(&mut head));
        read.map_err(|error| self.output.unwritable(&error))?;
        seal::fill(&mut head);
        self.output.write_from(&Disk, &mut head.as_slice().chain(&self.file))
    }
}

/// Removes a file if it is of this kind, and leaves any other.
pub fn remove(path: &Path, kind: &OutputKind) -> Result<()> {
    let is_ours = |old: String| kind.may_replace(&shown(path), &old).is_ok();
    if path.is_file() && old_text(&Disk, path).ok().flatten().is_some_and(is_ours) {
        fs::remove_file(path).map_err(|error| failed("remove", path, &error))?;
    }
    Ok(())
}

/// Refuses a path that [`create`] could not use because something exists there.
pub fn check_new(path: &Path) -> Result<()> {
    let nearest = path.ancestors().find(|step| step.symlink_metadata().is_ok());
    match nearest {
        Some(found) if found == path || !found.is_dir() => {
            Err(Problem::load(format!("{} exists already, so nothing was written", shown(found))))
        }
        _ => Ok(()),
    }
}

/// Makes a file and its folders, and never replaces one.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let create = || {
        fs::create_dir_all(folder_of(path))?;
        let _lock = pause();
        temp_file_beside(path, &mut content.as_ref())?
            .persist_noclobber(path)
            .map(drop)
            .map_err(|error| error.error)
    };
    create().map_err(|error| failed("write", path, &error))
}
