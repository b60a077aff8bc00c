//! Keys, tokens and tabs.

use serde_json::json;

use crate::client::{Client, play};
use crate::server::{Server, kept};
use crate::support::Folder;

#[test]
fn without_a_key_nothing_is_told() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic"]);
    let guest = server.guest();
    let (token, cards) = (guest.welcome["token"].as_str().unwrap(), guest.welcome["cards"].as_str().unwrap());
    for key in ["", &server.key("host")[..31], &"0".repeat(32), token, cards.split('/').nth(1).unwrap()] {
        let mut stranger = Client::knock(&server, key, Some(token));
        assert_eq!((stranger.close_code(), stranger.heard.len()), (4001, 0), "{key}");
    }
    let mut stranger = Client::open(&server);
    stranger.send(json!({"type": "sit", "name": "Eve"}));
    assert_eq!((stranger.close_code(), stranger.heard.len()), (1008, 0));
}

#[test]
fn a_guest_has_no_commands_and_none_of_the_hosts_powers() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic", "--players", "2", "--seed", "1"]);
    let (_host, mut players) = server.game(["Ann", "Bo"]);
    play(&mut players, 2);
    let [ann, _] = &mut players;
    let before = ann.view.clone();
    for line in ["save out.sav", "view all", "eval 1 + 1", "deck ./own.yaml", "draw", "", "[]"] {
        ann.is_refused(line);
    }
    for message in [
        json!({"type": "command", "line": "save out.sav"}),
        json!({"type": "hello", "key": server.key("host")}),
        json!({"type": "undo", "at": before["at"]}),
        json!({"type": "peek", "on": true}),
        json!({"type": "free", "seat": 1}),
        json!({"type": "bot", "seat": 1, "on": true}),
        json!({"type": "timer", "seconds": 30}),
        json!({"type": "lobby"}),
        ann.making(&json!({"kind": "act", "action": "save", "argument": "out.sav"})),
    ] {
        ann.is_refused(message);
    }
    assert_eq!(ann.view, before);
    assert!(!folder.has("out.sav") && !folder.has("playtests/out.sav"));
}

#[test]
fn a_dropped_connection_returns_to_its_seat_and_a_stranger_does_not() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic", "--players", "2"]);
    let (mut host, [_ann, bo]) = server.game(["Ann", "Bo"]);
    bo.socket.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
    host.until(|view| view["seats"][1]["away"] == true);
    let mut stranger = server.guest();
    assert_eq!(stranger.seat(), None);
    stranger.is_refused(json!({"type": "sit", "name": "Bo", "seat": 1}));
    let back = server.again(&bo);
    assert_eq!((back.seat(), &back.view["table"]), (Some(1), &bo.view["table"]));
    host.until(|view| view["seats"][1]["away"] == false);
}

#[test]
fn two_tabs_are_one_player() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic", "--players", "2", "--seed", "1"]);
    let (mut host, players) = server.game(["Ann", "Bo"]);
    let mut first = players.into_iter().find(|player| player.some_move().is_some()).unwrap();
    let mut second = server.again(&first);
    let tap = first.some_move().unwrap();
    first.does(tap.clone());
    second.is_refused(tap);
    assert_eq!(first.catch_up().len(), 0);
    assert_eq!(first.view["table"], second.view["table"]);

    let seat = first.seat().unwrap() as usize;
    first.socket.close(None).unwrap();
    while first.socket.read().is_ok() {}
    host.catch_up();
    assert_eq!(host.view["seats"][seat]["away"], false);
}

#[test]
fn a_fifth_tab_closes_the_oldest() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic"]);
    let mut oldest = server.guest();
    let mut others: Vec<_> = (0..4).map(|_| server.again(&oldest)).collect();
    assert_eq!(oldest.close_code(), 4002);
    others[0].does(json!({"type": "sit", "name": "Ann"}));
    others[3].until(|view| view["you"]["seat"] == 0);
}

#[test]
fn a_guests_words_stay_text_in_the_hosts_terminal_and_tests() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic", "--players", "2"]);
    let mut guest = server.guest();
    guest.send(json!({"type": "sit", "name": "\u{1b}[2J\u{7}\u{202e}Eve"}));
    guest.send(json!({"type": "stand"}));
    guest.catch_up();
    let (_host, [mut ann, _bo]) = server.game(["Ann", "Bo"]);
    ann.does(json!({"type": "flag", "note": "odd \u{1b}]0;title\u{7}\u{9b}\r\nsave out.sav\nHost:   link"}));
    let said = server.said();
    assert!(said.contains(".wc"), "{said}");
    assert!(said.chars().all(|letter| letter == '\n' || !letter.is_control()), "{said:?}");
    assert!(!said.contains("\nHost:"), "{said}");
    folder.run(&["test", &kept(&folder, ".wc")[0]]).succeeds();
    assert!(!folder.has("out.sav") && !folder.has("playtests/out.sav"));
}
