//! A fault in reading or writing gives a clear message, and leaves the old file whole.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;

use crate::support::Folder;

/// A folder with `game.sav` in it, and that file's text.
fn saved() -> (Folder, String) {
    let folder = Folder::new();
    folder.pipe(&["run", "-"], "deal\nstep 20\nsave game.sav").succeeds();
    let text = folder.read("game.sav");
    (folder, text)
}

fn files_in(folder: &Folder) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(folder.root()).unwrap().map(name).collect();
    names.sort();
    names
}

#[cfg(target_os = "linux")]
#[track_caller]
fn assert_reports_a_full_disk(args: &[&str]) {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Folder::new().command(args).stdout(full).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(complaint, "error: cannot write to standard output: the disk is full\n", "{args:?}");
    assert_eq!(output.status.code(), Some(2), "{args:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_reported() {
    for args in [
        &["run", "-e", "deal"][..],
        &["run", "--json", "-e", "deal"],
        &["repl"],
        &["list"],
        &["show", "house"],
        &["schema"],
        &["completions", "bash"],
    ] {
        assert_reports_a_full_disk(args);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_to_a_full_disk_is_reported() {
    assert_reports_a_full_disk(&["--help"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::with(&[("long.wc", &format!("deal\n{}", "state\n".repeat(20_000)))]);
    for args in [&["run", "long.wc"][..], &["run", "--json", "long.wc"]] {
        let mut child = folder.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(141), &b""[..]));
    }
}

/// Runs the binary where no file may grow past one block. `trap` says what the signal for that does.
#[cfg(unix)]
fn with_little_room(folder: &Folder, trap: &str, args: &[&str]) -> std::process::Output {
    std::process::Command::new("sh")
        .args(["-c", &format!("trap '{trap}' XFSZ; ulimit -c 0; ulimit -f 1; exec \"$@\""), "sh"])
        .arg(env!("CARGO_BIN_EXE_wildcraft"))
        .args(args)
        .env_remove("CI")
        .current_dir(folder.root())
        .output()
        .unwrap()
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let (folder, old) = saved();
    let output = with_little_room(&folder, "", &["run", "-e", "deal", "-e", "save game.sav"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write game.sav: file too large"));
    assert!(!String::from_utf8_lossy(&output.stdout).contains("Saved"));
    assert_eq!(folder.read("game.sav"), old);
    assert_eq!(files_in(&folder), ["game.sav"]);
}

#[cfg(unix)]
#[test]
fn a_signal_in_the_middle_of_a_save_leaves_the_old_file() {
    let (folder, old) = saved();
    let output = with_little_room(&folder, "-", &["run", "-e", "deal", "-e", "save game.sav"]);
    assert!(!output.status.success());
    assert_eq!(folder.read("game.sav"), old);
}

#[cfg(unix)]
#[test]
fn a_snapshot_that_cannot_be_written_leaves_the_old_one() {
    let folder = Folder::with(&[("game.wc", "deal")]);
    folder.run(&["test", "--accept"]).succeeds();
    let old = folder.read("game.snap");
    folder.write("game.wc", "deal\nstep 200");
    let output = with_little_room(&folder, "", &["test", "--accept"]);
    let told = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(!output.status.success() && told.contains("cannot write game.snap: file too large"), "{told}");
    assert_eq!(folder.read("game.snap"), old);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let (folder, old) = saved();
    let mut permissions = fs::metadata(folder.path("game.sav")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("game.sav"), permissions).unwrap();
    folder
        .pipe(&["run", "-"], "deal\nsave game.sav")
        .exits(1)
        .complains("cannot write game.sav: permission denied");
    assert_eq!(folder.read("game.sav"), old);
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, old) = saved();
    let set_mode = |mode| fs::set_permissions(folder.root(), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let is_root = fs::write(folder.path("probe"), "").is_ok();
    let outcome = folder.pipe(&["run", "-"], "deal\nsave game.sav");
    set_mode(0o755);
    if is_root {
        outcome.succeeds();
    } else {
        outcome.exits(1).complains("cannot write game.sav: permission denied");
        assert_eq!(folder.read("game.sav"), old);
    }
}

#[test]
fn a_save_to_the_wrong_place_is_refused() {
    let folder = Folder::with(&[("mods/mine.rhai", "//! Hours of work.")]);
    for (path, refusal) in [
        ("missing/game.sav", "cannot write missing/game.sav: its folder does not exist"),
        ("mods", "cannot write mods: it is a folder"),
        ("mods/mine.rhai", "mods/mine.rhai is not a saved game, so it is not replaced"),
    ] {
        folder
            .pipe(&["run", "-"], &format!("deal\nsave {path}"))
            .exits(1)
            .complains(refusal)
            .never_says("Saved");
    }
    assert_eq!(folder.read("mods/mine.rhai"), "//! Hours of work.");
    assert_eq!(files_in(&folder), ["mods"]);
}

#[test]
fn a_saved_game_cut_off_anywhere_is_refused_and_the_present_game_kept() {
    let (folder, text) = saved();
    let whole = text.trim_end().as_bytes();
    let mut commands = "seed 7\ndeal\n".to_owned();
    for length in (0..whole.len()).filter(|length| length % 53 == 0 || whole.len() - length < 40) {
        fs::write(folder.path(&format!("{length}.sav")), &whole[..length]).unwrap();
        commands += &format!("load {length}.sav\n");
    }
    let replies = folder.pipe(&["run", "--json", "-"], &commands).exits(1).json_lines();
    assert!(replies.len() > 100);
    for reply in &replies[2..] {
        let error = reply["error"].to_string();
        assert!(error.contains("cut off") || error.contains("it is not a saved game"), "{error}");
        assert_eq!(reply["error"]["kind"], "load");
        assert_eq!(reply["state"], replies[1]["state"]);
    }
}

#[test]
fn a_newer_saved_game_is_refused() {
    let (folder, _) = saved();
    folder.edit("game.sav", "wildcraft_save: 2\n", "wildcraft_save: 3\nnovelty: true\n");
    assert_snapshot!(folder.run(&["run", "-e", "load game.sav"]).exits(1));
}

#[test]
fn an_altered_saved_game_of_format_1_is_refused() {
    let (folder, text) = (Folder::new(), include_str!("../formats/release-1/classic.sav"));
    for (old, new, refusal) in [
        ("seed: ", "seed: 1", "cannot be made"),
        ("\nfiles:", "\n- score P1 400\nfiles:", "its moves do not lead to the position that was saved"),
    ] {
        folder.write("game.sav", &text.replacen(old, new, 1));
        folder.run(&["run", "-e", "load game.sav"]).exits(1).complains(refusal);
    }
}

#[test]
fn a_saved_game_cannot_run_commands_that_touch_files() {
    let (folder, text) = saved();
    for command in ["save other.sav", "record other.wc", "load game.sav"] {
        let line = format!("\nmove: {{\"command\":\"{command}\",\"events\":[]}}\nmove: ");
        folder.write("game.sav", &text.replacen("\nmove: ", &line, 1));
        folder.run(&["run", "-e", "load game.sav"]).succeeds().says("Move 1 would go otherwise now");
        let old = include_str!("../formats/release-1/classic.sav");
        folder.write("game.sav", &old.replacen("- deal\n", &format!("- deal\n- {command}\n"), 1));
        folder.run(&["run", "-e", "load game.sav"]).exits(1).complains("move 2 cannot be made");
        assert_eq!(files_in(&folder), ["game.sav"]);
    }
}
