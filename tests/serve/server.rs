//! A running `wildcraft serve`.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::client::Client;
use crate::support::Folder;

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const QUIETLY: [&str; 4] = ["--no-open", "--json", "--pace", "0"];

/// It is killed when dropped, as by `kill -9`.
pub struct Server {
    child: Child,
    stderr: NamedTempFile,
    pub port: u16,
    pub links: Value,
}

impl Server {
    pub fn start(folder: &Folder, args: &[&str]) -> Self {
        Self::of(folder.command(&[&["serve", "--port", "0"], args, &QUIETLY].concat()))
    }

    pub fn of(mut command: Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        let errors: File = stderr.reopen().unwrap();
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let mut server =
            Self { child, stderr, port: 0, links: serde_json::from_str(&line).unwrap_or_default() };
        server.port =
            server.links["port"].as_u64().unwrap_or_else(|| panic!("{line}{}", server.said())) as u16;
        server
    }

    /// The key in the link for `host` or `guests`.
    pub fn key(&self, whose: &str) -> &str {
        self.links[whose].as_str().unwrap().split_once('#').unwrap().1
    }

    /// Its standard error so far.
    pub fn said(&self) -> String {
        std::fs::read_to_string(self.stderr.path()).unwrap()
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The whole response, or nothing if the connection was dropped.
    pub fn request(&self, first_line: &str, headers: &[&str]) -> String {
        exchange(self.stream(), first_line, headers)
    }

    pub fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path}"), &[&format!("Host: 127.0.0.1:{}", self.port)])
    }

    pub fn host(&self) -> Client {
        Client::enter(self, self.key("host"), None)
    }

    pub fn guest(&self) -> Client {
        Client::enter(self, self.key("guests"), None)
    }

    /// The same person in a new tab.
    pub fn again(&self, guest: &Client) -> Client {
        Client::enter(self, self.key("guests"), guest.welcome["token"].as_str())
    }

    /// The host, and guests with these names in the first seats, once the cards are dealt.
    pub fn game<const N: usize>(&self, names: [&str; N]) -> (Client, [Client; N]) {
        let mut players = names.map(|name| {
            let mut guest = self.guest();
            guest.does(json!({"type": "sit", "name": name}));
            guest
        });
        let mut host = self.host();
        host.does(json!({"type": "deal", "at": host.view["at"]}));
        for player in &mut players {
            player.catch_up();
        }
        (host, players)
    }

    /// Presses Ctrl-C, and gives the exit status.
    #[cfg(unix)]
    pub fn interrupt(&mut self) -> Option<i32> {
        let kill = format!("kill -INT {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually(|| self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn exchange(mut stream: TcpStream, first_line: &str, headers: &[&str]) -> String {
    let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    let mut response = Vec::new();
    // A reset is one way of being refused.
    let _ = stream.write_all(format!("{first_line} HTTP/1.1\r\n{headers}\r\n").as_bytes());
    let _ = stream.read_to_end(&mut response);
    String::from_utf8(response).unwrap()
}

pub fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap_or("none")
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The files in `playtests` with this ending, each as a path from the folder.
pub fn kept(folder: &Folder, ending: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("playtests")).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    let mut names: Vec<_> = files.map(|file| format!("playtests/{}", file.file_name().display())).collect();
    names.retain(|name| name.ends_with(ending));
    names.sort();
    names
}
