//! One test for each `.wc` file in `tests/scenarios`, named by its path: `cargo test --test scenarios stacking/`.
//!
//! `insta` does the comparing, so that `wildcraft test` and `cargo insta` are held to one format.

mod support;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use walkdir::WalkDir;

use crate::support::Folder;

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios");

fn main() -> ExitCode {
    // The copy has no snapshots, so the binary writes each afresh.
    let copy = Arc::new(Folder::new());
    let mut trials = Vec::new();
    for entry in WalkDir::new(SCENARIOS).sort_by_file_name().into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(SCENARIOS).unwrap().to_str().unwrap().replace('\\', "/");
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy.path(&path)).unwrap();
        } else if !path.ends_with(".snap") && !path.ends_with(".snap.new") {
            fs::copy(entry.path(), copy.path(&path)).unwrap();
        }
        if let Some(name) = path.strip_suffix(".wc") {
            let (copy, name) = (Arc::clone(&copy), name.to_owned());
            trials.push(Trial::test(name.clone(), move || {
                assert_matches_its_snapshot(&copy, &name);
                Ok(())
            }));
        }
    }
    assert!(trials.len() > 100);
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn assert_matches_its_snapshot(copy: &Folder, name: &str) {
    copy.run(&["test", &format!("{name}.wc"), "--accept"]).succeeds();
    let fresh = copy.read(&format!("{name}.snap"));
    let transcript = fresh.splitn(3, "---\n").nth(2).unwrap();
    let path = Path::new(SCENARIOS).join(name);
    insta::with_settings!({ snapshot_path => path.parent().unwrap(), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(path.file_name().unwrap().to_str().unwrap(), transcript);
    });
}
