//! Mods that change, and a disk that fails.

use serde_json::json;

use crate::client::play;
use crate::server::{Server, kept};
use crate::support::Folder;

#[test]
fn saving_a_mod_reloads_it_and_a_broken_one_is_told_only_to_the_host() {
    let folder = Folder::with(&[("rule.rhai", "fn on_play(game, play) { game.say(\"Ding\"); }")]);
    let server = Server::start(&folder, &["classic+./rule.rhai", "--players", "2", "--seed", "1"]);
    let (mut host, mut players) = server.game(["Ann", "Bo"]);
    folder.edit("rule.rhai", "Ding\");", "Dong\" \u{1b}[2J;");
    host.until(|view| view["host"]["notice"]["kind"] == "broken");
    play(&mut players, 4);
    let heard = players[0].heard.concat();
    assert!(heard.contains("Ding") && !heard.contains("Dong"));
    assert!(server.said().contains("rule.rhai:1") && !server.said().contains('\u{1b}'), "{}", server.said());

    folder.edit("rule.rhai", " \u{1b}[2J", ")");
    for player in &mut players {
        player.next("deck");
        player.catch_up();
    }
    play(&mut players, 4);
    assert!(players[0].heard.concat().contains("Dong"));
}

#[cfg(unix)]
#[test]
fn a_failing_disk_is_told_to_the_host_and_nothing_is_lost_once_it_works() {
    let (folder, game) = (Folder::new(), ["classic", "--players", "2", "--seed", "1"]);
    let server = Server::start(&folder, &game);
    let (mut host, mut players) = server.game(["Ann", "Bo"]);
    std::fs::rename(folder.path("playtests"), folder.path("unplugged")).unwrap();
    folder.write("playtests", "");
    play(&mut players, 3);
    players[0].does(json!({"type": "flag", "note": "meanwhile"}));
    for host in [&mut host, &mut server.host()] {
        host.catch_up();
        assert!(host.heard.concat().contains("it is not being saved: cannot write playtests"));
    }
    assert!(server.said().contains("it is not being saved"));
    assert!(!players[0].heard.concat().contains("playtests"));

    std::fs::remove_file(folder.path("playtests")).unwrap();
    std::os::unix::fs::symlink("unplugged", folder.path("playtests")).unwrap();
    while !host.next("trouble")["text"].is_null() {}
    assert!(folder.read(&kept(&folder, ".wc")[0]).contains("meanwhile"));
    drop(server);
    assert_eq!(Server::start(&folder, &game).again(&players[0]).view["table"], players[0].view["table"]);
}

#[cfg(unix)]
#[test]
fn a_table_that_stops_unsaved_says_so() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, &["classic", "--players", "2"]);
    play(&mut server.game(["Ann", "Bo"]).1, 2);
    std::fs::rename(folder.path("playtests"), folder.path("unplugged")).unwrap();
    folder.write("playtests", "");
    assert_eq!(server.interrupt(), Some(2));
    assert!(server.said().contains("not all of it is saved"), "{}", server.said());
}

#[test]
fn a_folder_that_is_removed_is_made_again_with_the_table_and_its_links() {
    let (folder, game) = (Folder::new(), ["classic", "--players", "2", "--seed", "1"]);
    let server = Server::start(&folder, &game);
    let (_, mut players) = server.game(["Ann", "Bo"]);
    play(&mut players, 2);
    std::fs::remove_dir_all(folder.path("playtests")).unwrap();
    play(&mut players, 2);
    assert!(!server.said().contains("not being saved"), "{}", server.said());
    drop(server);
    assert_eq!(Server::start(&folder, &game).again(&players[0]).view["table"], players[0].view["table"]);
}
