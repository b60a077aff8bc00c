//! The disk and the memory answer alike.

use std::path::Path;

use super::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use super::{Files, Memory, Output, PathKind, read, relative, seal, shown, text_of};

const NOTE: OutputKind = OutputKind {
    noun: "a note",
    recognise: |text| FileMatch::own_if(text.starts_with("note")),
    barred_endings: SOURCE_ENDINGS,
};

/// Runs a check on each form, given a folder that holds `a/b/` and `a/list`.
fn on_each_form(check: impl Fn(&dyn Files, &Path)) {
    let prepared = |files: &dyn Files, root: &Path| {
        files.create_folder(&root.join("a/b")).unwrap();
        files.replace(&root.join("a/list"), &mut "milk".as_bytes()).unwrap();
        check(files, root);
    };
    prepared(&Memory::default(), Path::new("home"));
    #[cfg(feature = "cli")]
    prepared(&super::Disk, tempfile::tempdir().unwrap().path());
}

#[test]
fn a_folder_lists_only_what_is_directly_in_it() {
    on_each_form(|files, root| {
        assert_eq!(files.list(root), ["a"]);
        assert!(files.list(&root.join("missing")).is_empty());
        let kinds = ["a/b", "a/b/../list", "a/c"].map(|path| files.kind(&root.join(path)));
        assert_eq!(kinds, [Some(PathKind::Folder), Some(PathKind::File), None]);
    });
}

#[test]
fn the_way_from_a_folder_to_a_path() {
    on_each_form(|files, root| {
        let way = |path, folder| shown(&relative(files, &root.join(path), &root.join(folder)));
        assert_eq!(way("a/list", ""), "a/list");
        assert_eq!(way("a/list", "a/b"), "../list");
        assert_eq!(way("a", "a/b"), "..");
        assert_eq!(way("a/b/..", "a"), "");
    });
}

#[test]
fn reading_stops_at_the_limit() {
    on_each_form(|files, root| {
        let fault = |path, limit| read(files, &root.join(path), limit).unwrap_err().message().to_owned();
        assert_eq!(read(files, &root.join("a/list"), 4).unwrap().text, "milk");
        assert!(fault("a/list", 3).contains("larger than the limit"));
        assert!(fault("a/c", 4).ends_with("there is no such file"));
    });
}

#[test]
fn an_output_replaces_only_its_own_kind() {
    on_each_form(|files, root| {
        let write = |path, text| Output::check(files, &root.join(path), &NOTE)?.write(files, text);
        write("a/mine", "note 1").unwrap();
        write("a/mine", "note 2").unwrap();
        assert_eq!(files.read(&root.join("a/mine"), 100).unwrap(), b"note 2");
        for (path, cause) in [
            ("a/list", "is not a note"),
            ("a/b", "it is a folder"),
            ("a/c/mine", "its folder does not exist"),
            ("a/mine.yaml", "is named like a deck"),
        ] {
            assert!(write(path, "note 3").unwrap_err().message().contains(cause), "{path}");
        }
        assert_eq!(files.read(&root.join("a/list"), 100).unwrap(), b"milk");
    });
}

#[test]
fn a_seal_outlasts_other_line_endings_and_no_edit() {
    let sealed = seal::filled(&format!("größe\r\n{}\nend\n", seal::BLANK));
    let is_intact = |text: &str| seal::is_intact(&text_of(text.as_bytes()));
    assert!(is_intact(&sealed) && is_intact(&sealed.replace("\nend\n", "\r\nend\r\n")));
    for edited in [sealed.replace('ö', "o"), sealed.replace("end\n", ""), format!("{sealed}more")] {
        assert!(!is_intact(&edited), "{edited}");
    }
    assert!(
        !is_intact(seal::BLANK)
            && !is_intact("wildcraft-fnv-")
            && !is_intact(&format!("wildcraft-fnv-x{}", "ö".repeat(9)))
    );
}
