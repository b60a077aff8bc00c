//! The folder of playtests, and in it the private one from which a table resumes.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::keys::Keys;
use crate::files::{self, Disk, Files, failed, shown};
use crate::session::MAX_SAVE_BYTES;
use crate::text::{Problem, Result, Source};

const PRIVATE: &str = ".table";
const TABLE: &str = "table.json";
const JOURNAL: &str = "journal";
const FORMAT: u64 = 1;
pub const START_ANEW: &str = "`--fresh` starts a new table, and the games that were kept stay";

/// What is remembered of a table, besides the room's own journal.
#[derive(Serialize, Deserialize)]
pub struct TableRecord {
    format: u64,
    pub game: GameArgs,
    pub port: u16,
    pub keys: Keys,
}

/// The arguments that say which game it is.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct GameArgs {
    pub deck: String,
    pub players: Option<String>,
    pub seed: Option<u64>,
}

impl TableRecord {
    pub fn new(game: GameArgs, port: u16, keys: Keys) -> Self {
        Self { format: FORMAT, game, port, keys }
    }
}

pub struct TableFolder {
    path: PathBuf,
    /// The system releases it however the program ends.
    _lock: File,
    /// The text of the table's file, to write again if the folder is removed.
    table: Option<String>,
}

impl TableFolder {
    pub fn has_a_table(path: &Path) -> bool {
        path.join(PRIVATE).join(TABLE).exists()
    }

    /// Makes the folder if need be, and keeps other tables out of it.
    pub fn take(path: &Path) -> Result<Self> {
        let unusable = |error: io::Error| {
            failed("write in", path, &error).help("`--playtests DIR` names another folder")
        };
        let private = path.join(PRIVATE);
        fs::create_dir_all(&private).map_err(unusable)?;
        // A memory stick may have no permissions to set.
        #[cfg(unix)]
        let _ = fs::set_permissions(&private, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let lock = create_private(&private.join("lock")).map_err(unusable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(Problem::load(format!("another table is keeping its games in {}", shown(path)))
                    .help("stop that one, or give this one a folder of its own with `--playtests DIR`"));
            }
            Err(TryLockError::Error(error)) => return Err(unusable(error)),
            Ok(()) => {}
        }
        let folder = Self { path: path.to_owned(), _lock: lock, table: None };
        folder.replace_private(".gitignore", "*\n")?;
        Ok(folder)
    }

    fn private(&self, name: &str) -> PathBuf {
        self.path.join(PRIVATE).join(name)
    }

    fn read_private(&self, name: &str) -> Result<Option<Source>> {
        let path = self.private(name);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = files::read_regular_bytes(&Disk, &path, MAX_SAVE_BYTES)?;
        // A write that was cut off can end in half a character.
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Some(Source { name: shown(&path), text, path: Some(path) }))
    }

    fn replace_private(&self, name: &str, text: &str) -> Result<()> {
        let (draft, path) = (self.private("draft"), self.private(name));
        let replace = || {
            let mut file = create_private(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        replace().map_err(|error| {
            // On a full disk it would hold on to the last free space.
            let _ = fs::remove_file(&draft);
            failed("write", &path, &error)
        })
    }

    pub fn table(&self) -> Result<Option<TableRecord>> {
        let Some(Source { name, text, .. }) = self.read_private(TABLE)? else { return Ok(None) };
        let stored: Value = serde_json::from_str(&text).unwrap_or_default();
        let is_newer = stored["format"].as_u64() > Some(FORMAT);
        let fault = match TableRecord::deserialize(stored) {
            _ if is_newer => "is from a newer wildcraft",
            Ok(table) => return Ok(Some(table)),
            // The parser's message could quote a key.
            Err(_) => "is damaged",
        };
        Err(Problem::load(format!("{name} {fault}")).help(START_ANEW))
    }

    pub fn remember(&mut self, table: &TableRecord) -> Result<()> {
        let text = serde_json::to_string_pretty(table).unwrap_or_default() + "\n";
        self.replace_private(TABLE, &text)?;
        self.table = Some(text);
        Ok(())
    }

    /// Whether the folder has been removed while the table was running.
    pub fn is_gone(&self) -> bool {
        self.table.is_some() && !Self::has_a_table(&self.path)
    }

    /// Makes it again, with all but its journal and games.
    pub fn take_again(&mut self) -> Result<()> {
        // A lock that is still there is this table's own.
        if !self.private("lock").exists() {
            self._lock = Self::take(&self.path)?._lock;
        }
        self.table.iter().try_for_each(|text| self.replace_private(TABLE, text))
    }

    pub fn journal(&self) -> Result<Option<Source>> {
        self.read_private(JOURNAL)
    }

    pub fn replace_journal(&self, text: &str) -> Result<()> {
        self.replace_private(JOURNAL, text)
    }

    pub fn journal_path(&self) -> PathBuf {
        self.private(JOURNAL)
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn remove_journal(&self) -> Result<()> {
        let path = self.private(JOURNAL);
        fs::remove_file(&path).map_err(|error| failed("remove", &path, &error))
    }

    /// Gives its new path.
    pub fn set_journal_aside(&self) -> Result<PathBuf> {
        let mut paths = (1_u64..).map(|number| self.private(&format!("{JOURNAL}-{number}")));
        let (old, new) = (self.private(JOURNAL), paths.find(|path| !path.exists()).unwrap_or_default());
        fs::rename(&old, &new).map_err(|error| failed("move", &old, &error))?;
        Ok(new)
    }

    /// Writes a game or a test, whole or not at all.
    pub fn keep(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        if !files::is_portable(name) {
            return Err(Problem::load(format!("{name} cannot be the name of a file")));
        }
        let written = Disk.create_folder(&self.path).and_then(|()| Disk.replace(&path, &mut text.as_bytes()));
        written.map_err(|error| failed("write", &path, &error))
    }
}

/// The start of a new table's file names, such as `house-table3`, which no file in the folder has.
pub fn unused_name(folder: &Path, deck: &str) -> String {
    const MAX_LENGTH: usize = 40;
    let words: Vec<&str> =
        deck.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(MAX_LENGTH).collect();
    let files: Vec<String> =
        Disk.list(folder).iter().map(|file| files::case_folded(&file.to_string_lossy())).collect();
    let is_unused = |name: &String| {
        let start = files::case_folded(&format!("{name}-"));
        !files.iter().any(|file| file.starts_with(&start))
    };
    let mut names =
        (1_u64..).map(|number| format!("{stem}-table{number}").trim_start_matches('-').to_owned());
    names.find(is_unused).unwrap_or_default()
}

/// Makes a file of `old_length` bytes into `text`, whose start up to `unchanged` it has already.
/// The disk has the bytes once this returns.
pub fn patch_file(path: &Path, old_length: usize, text: &str, unchanged: usize) -> io::Result<()> {
    // It is opened each time, since writing to a file that has been deleted would not fail.
    let mut file = File::options().write(true).open(path)?;
    if file.metadata()?.len() != old_length as u64 {
        return Err(io::Error::other("it is not as it was left"));
    }
    // It grows first, so that a full disk leaves the old ending whole.
    file.seek(SeekFrom::End(0))?;
    file.write_all(&vec![b'\n'; text.len().saturating_sub(old_length)])?;
    // One write, with the rest of a longer ending blanked, leaves no half for a killed program to find.
    let mut ending = text.as_bytes()[unchanged..].to_vec();
    ending.resize(text.len().max(old_length) - unchanged, b'\n');
    file.seek(SeekFrom::Start(unchanged as u64))?;
    file.write_all(&ending)?;
    file.set_len(text.len() as u64)?;
    file.sync_data()
}

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
