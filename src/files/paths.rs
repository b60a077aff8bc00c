//! Joining paths, and naming them in messages.

use std::path::{Component, Path, PathBuf};

use super::Files;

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

/// `path`, relative to `folder`.
pub fn relative(files: &dyn Files, path: &Path, folder: &Path) -> PathBuf {
    let (path, folder) = (files.identity(path), files.identity(folder));
    let shared =
        path.components().zip(folder.components()).take_while(|(ours, theirs)| ours == theirs).count();
    // A missing folder's path is not canonical, and a `..` in it cannot be inverted.
    if folder.components().nth(shared) == Some(Component::ParentDir) {
        return path;
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

/// Whether some platform would start this path from a root, a drive or a server, and not from the
/// folder that it is joined to. It is judged by the text, since even looking at a server's path connects to it.
pub fn is_rooted(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..])
}

/// Whether a path leads out of a folder, by `..` or by a link.
pub fn leads_out(files: &dyn Files, path: &Path, folder: &Path) -> bool {
    let way = relative(files, path, folder);
    // For a file on another drive, the relative path is the absolute one.
    way.starts_with("..") || way.has_root() && files.kind(path).is_some()
}
