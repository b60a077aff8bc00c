//! Holds every `.wc` file's transcript against the snapshot beside it, through `insta` itself, so
//! that `wildcraft test` and `cargo insta` agree on the format.

use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

#[test]
fn every_scenario_has_the_transcript_in_its_snapshot() {
    let (scenarios, copy) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios"), tempfile::tempdir().unwrap());
    let files: Vec<_> = WalkDir::new(&scenarios)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
        .collect();
    let copy_of = |path: &Path| copy.path().join(path.strip_prefix(&scenarios).unwrap());
    // The copy has no snapshots, so the binary writes each afresh.
    for file in files
        .iter()
        .filter(|file| file.path().extension().is_some_and(|ending| ending != "snap" && ending != "new"))
    {
        std::fs::create_dir_all(copy_of(file.path()).parent().unwrap()).unwrap();
        std::fs::copy(file.path(), copy_of(file.path())).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_wildcraft"));
    let output =
        command.args(["test", ".", "--accept"]).current_dir(copy.path()).env_remove("CI").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));

    let tests: Vec<_> = files
        .iter()
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "wc"))
        .collect();
    assert!(tests.len() > 100);
    for test in tests {
        let fresh = std::fs::read_to_string(copy_of(test).with_extension("snap")).unwrap();
        let transcript = fresh.splitn(3, "---\n").nth(2).unwrap();
        let name = test.file_stem().unwrap().to_str().unwrap();
        insta::with_settings!({ snapshot_path => test.parent().unwrap(), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, transcript);
        });
    }
}
