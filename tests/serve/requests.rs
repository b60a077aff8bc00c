//! What a request gets, and the guards on `Host` and `Origin`.

use crate::server::{Server, status};
use crate::support::Folder;

const UPGRADE: [&str; 4] = [
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
];

fn page_under(server: &Server, host: &str) -> String {
    status(&server.request("GET /", &[&format!("Host: {host}")])).to_owned()
}

fn opens_a_socket(server: &Server, host: &str, origins: &[&str]) -> bool {
    let stream = server.stream();
    let mut headers = vec![format!("Host: {host}")];
    headers.extend(origins.iter().map(|origin| format!("Origin: {origin}")));
    headers.extend(UPGRADE.map(str::to_owned));
    let request = format!("GET /socket HTTP/1.1\r\n{}\r\n\r\n", headers.join("\r\n"));
    std::io::Write::write_all(&mut &stream, request.as_bytes()).unwrap();
    let line = std::io::BufRead::lines(std::io::BufReader::new(stream)).next().unwrap().unwrap();
    assert!(["101", "403"].contains(&status(&line)), "{line}");
    status(&line) == "101"
}

fn header<'a>(response: &'a str, name: &str) -> &'a str {
    let mut head = response.lines().take_while(|line| !line.is_empty());
    head.find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or("none")
}

#[test]
fn every_file_of_the_page_is_served_from_inside_the_program() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic"]);
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/web/table");
    let entries = walkdir::WalkDir::new(root).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let path = file.path().to_str().unwrap()[root.len()..].replace('\\', "/");
        let response = server.get(&path.replace("/index.html", "/"));
        assert_eq!(status(&response), "200", "{path}");
        assert!(response.ends_with(&std::fs::read_to_string(file.path()).unwrap()), "{path}");
    }
}

#[test]
fn no_file_of_the_hosts_is_served() {
    let folder = Folder::with(&[("own.html", "private"), ("own.svg", "private")]);
    let server = Server::start(&folder, &["classic"]);
    let cards = server.guest().welcome["cards"].as_str().unwrap().to_owned();
    for path in [
        "/own.html",
        "/../own.html",
        "/%2e%2e/own.html",
        "/playtests/.table/table.json",
        &format!("/{}", folder.path("own.html").display()),
        &format!("/{cards}../../own.svg"),
        &format!("/{cards}own.svg"),
    ] {
        assert_eq!(status(&server.get(path)), "404", "{path}");
    }
    assert_eq!(status(&server.request("POST /", &["Host: localhost", "Content-Length: 0"])), "405");
}

#[test]
fn the_page_has_a_strict_policy_and_all_else_is_inert() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic"]);
    let guest = server.guest();
    let picture = guest.deck["faces"][0]["picture"].as_str().unwrap();
    let card = server.get(&format!("/{}{picture}.svg", guest.welcome["cards"].as_str().unwrap()));
    assert_eq!((status(&card), header(&card, "content-type")), ("200", "image/svg+xml"));
    assert!(card.contains("<svg"));
    assert_eq!(status(&server.get(&format!("/cards/{}/{picture}.svg", "0".repeat(32)))), "404");

    let (page, missing, refused) =
        (server.get("/"), server.get("/none"), server.request("GET /", &["Host: a.test"]));
    for response in [&page, &card, &missing, &refused] {
        let policy = header(response, "content-security-policy");
        assert!(policy.starts_with("default-src 'none';") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
        assert_eq!(policy.ends_with("; sandbox"), response != &page, "{policy}");
        assert_eq!(policy.contains("script-src 'self';"), response == &page, "{policy}");
        assert_eq!(header(response, "x-content-type-options"), "nosniff");
        assert_eq!(header(response, "referrer-policy"), "no-referrer");
        assert_eq!(header(response, "access-control-allow-origin"), "none");
    }
}

#[test]
fn a_name_that_a_stranger_could_point_here_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic"]);
    for own in ["localhost", "LocalHost:8000", "127.0.0.1:1", "[::1]:80"] {
        assert_eq!(page_under(&server, own), "200", "{own}");
    }
    for other in [
        "a.test",
        "localhost.a.test",
        "127.0.0.1.a.test",
        "a.test@localhost",
        "localhost:1;x",
        "192.0.2.1",
        "0.0.0.0",
        "",
    ] {
        assert_eq!(page_under(&server, other), "403", "{other}");
        assert!(!opens_a_socket(&server, other, &[&format!("http://{other}")]), "{other}");
    }
    for headers in [&[][..], &["Host: localhost", "Host: a.test"]] {
        assert!(["400", "403"].contains(&status(&server.request("GET /", headers))), "{headers:?}");
    }
}

#[test]
fn another_page_gets_nothing() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic"]);
    let own = "http://localhost:1";
    assert!(opens_a_socket(&server, "localhost:1", &[own]));
    assert!(!opens_a_socket(&server, "localhost:1", &[]));
    assert!(!opens_a_socket(&server, "localhost:1", &[own, "http://a.test"]));
    for other in ["http://a.test", "http://localhost:2", "http://localhost:10", "https://localhost:1", "null"]
    {
        assert!(!opens_a_socket(&server, "localhost:1", &[other]), "{other}");
        assert_eq!(
            status(&server.request("GET /", &["Host: localhost:1", &format!("Origin: {other}")])),
            "403"
        );
    }
}

#[test]
fn on_the_network_any_number_will_do_and_still_no_name() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic", "--lan"]);
    assert_eq!([page_under(&server, "192.0.2.1:8263"), page_under(&server, "a.test")], ["200", "403"]);
    assert!(opens_a_socket(&server, "192.0.2.1:8263", &["http://192.0.2.1:8263"]));
    assert!(!opens_a_socket(&server, "192.0.2.1:8263", &["http://192.0.2.2:8263"]));
    assert!(server.links["host"].as_str().unwrap().starts_with("http://127.0.0.1:"));

    let invitation = &server.host().welcome["invitation"];
    assert_eq!(invitation["link"], server.links["guests"]);
    let is_on_a_network = !server.said().contains("on no network");
    assert_eq!(invitation["qr"].is_string(), is_on_a_network);
    assert_eq!(invitation["link"].as_str().unwrap().contains("127.0.0.1"), !is_on_a_network);
}

#[test]
fn behind_a_proxy_its_address_is_the_tables() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["classic", "--url", "https://cards.test/uno"]);
    assert_eq!(server.links["guests"], format!("https://cards.test/uno/#{}", server.key("guests")));
    assert!(
        server.host().welcome["invitation"]["qr"].as_str().unwrap().starts_with("data:image/svg+xml;base64,")
    );
    let page = server.request("GET /", &["Host: cards.test"]);
    assert!(header(&page, "content-security-policy").ends_with("connect-src 'self' wss://cards.test"));
    for host in ["cards.test", "127.0.0.1:8263"] {
        assert!(opens_a_socket(&server, host, &["https://cards.test"]));
        assert!(!opens_a_socket(&server, host, &["http://cards.test"]));
    }
    assert_eq!(page_under(&server, "other.cards.test"), "403");
}
