//! The timeouts, set shorter than in the program. `tests/serve` has the others.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use include_dir::Dir;
use serde_json::json;
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message, WebSocket};

use super::{Inbox, NetEvent, Origins, Port, Timeouts, WebSite};
use crate::cli::serve::keys::{Auth, Keys};
use crate::room::MessageKind;

static NO_PAGE: Dir<'_> = Dir::new("", &[]);
const SHORT: Duration = Duration::from_millis(300);
/// Only a test that fails waits this long.
const LONG: Duration = Duration::from_secs(60);

struct Served {
    port: u16,
    keys: Keys,
    events: Receiver<NetEvent>,
}

impl Served {
    fn with(timeouts: Timeouts) -> Self {
        let port = Port::take((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let (number, keys, (inbox, events)) = (port.number, Keys::new().unwrap(), Inbox::new());
        let origins = Origins { is_on_lan: false, outside: None };
        port.serve(WebSite {
            page: &NO_PAGE,
            origins,
            auth: Auth::new(keys.clone()).unwrap(),
            inbox,
            timeouts,
        })
        .unwrap();
        Self { port: number, keys, events }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(LONG / 2)).unwrap();
        stream
    }

    fn socket(&self) -> Option<WebSocket<TcpStream>> {
        let request = ClientRequestBuilder::new("ws://localhost/socket".parse().unwrap());
        Some(tungstenite::client(request.with_header("Origin", "http://localhost"), self.stream()).ok()?.0)
    }

    fn guest(&self) -> WebSocket<TcpStream> {
        let mut socket = self.socket().unwrap();
        socket.send(json!({"type": "hello", "key": self.keys.guests.text()}).to_string().into()).unwrap();
        socket
    }

    fn next_event(&self) -> NetEvent {
        self.events.recv_timeout(LONG / 2).unwrap()
    }
}

#[test]
fn a_connection_that_does_not_speak_or_finish_is_dropped() {
    let served = Served::with(Timeouts { request: SHORT, response: LONG });
    let (silent, mut unfinished) = (served.stream(), served.stream());
    unfinished.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n").unwrap();
    // On a busy machine the opening itself can be too slow.
    let keyless = (0..20).find_map(|_| served.socket()).unwrap().into_inner();
    for mut stream in [silent, unfinished, keyless] {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert!(served.events.try_recv().is_err());
}

#[test]
fn a_guest_who_answers_no_ping_has_left() {
    let served = Served::with(Timeouts { request: LONG, response: SHORT });
    let mut asleep = served.guest();
    assert!(matches!(served.next_event(), NetEvent::Connected(..)));
    assert!(matches!(served.next_event(), NetEvent::Disconnected(_)));
    assert!(matches!(asleep.read(), Ok(Message::Ping(_))));
}

#[test]
fn a_guest_who_answers_pings_stays() {
    let served = Served::with(Timeouts { request: LONG, response: 4 * SHORT });
    let mut awake = served.guest();
    // Three pings are sent in one timeout, and reading one answers it.
    for _ in 0..5 {
        assert!(matches!(awake.read(), Ok(Message::Ping(_))));
    }
    assert!(matches!(served.events.try_iter().collect::<Vec<_>>()[..], [NetEvent::Connected(..)]));
}

#[test]
fn a_guest_who_takes_no_message_has_left() {
    let served = Served::with(Timeouts { request: LONG, response: SHORT });
    let _deaf = served.guest();
    let NetEvent::Connected(connection, ..) = served.next_event() else { panic!("nobody came") };
    // It is more than the system holds, so the sending itself has to be given up.
    connection.post(MessageKind::View, "x".repeat(16 << 20));
    assert!(matches!(served.next_event(), NetEvent::Disconnected(_)));
}
