//! How long a move takes to reach all ten players of `wildcraft serve`, beside a bare WebSocket echo.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::client::{ClientRequestBuilder, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, Utf8Bytes, WebSocket};

use crate::run::WILDCRAFT;

const PLAYERS: usize = 10;
/// Few enough that no player meets the limit on messages.
const MOVES: usize = 400;
/// A single echo must wake a thread that has been idle, as a move does. These follow it at once, and
/// show the echo at its fastest.
const RAPID_ECHOES: usize = 10;

/// The usual buffer of 128 KB is cleared at every read, which would make the echo look slow.
fn config() -> WebSocketConfig {
    WebSocketConfig::default().read_buffer_size(8 << 10)
}

struct Socket(WebSocket<TcpStream>);

impl Socket {
    fn open(port: u64) -> Self {
        let address = format!("127.0.0.1:{port}");
        let stream = TcpStream::connect(&address).expect("a connection");
        stream.set_nodelay(true).expect("a setting");
        let request =
            ClientRequestBuilder::new(format!("ws://{address}/socket").parse().expect("an address"))
                .with_header("Origin", format!("http://{address}"));
        Self(client_with_config(request, stream, Some(config())).expect("a socket").0)
    }

    fn send(&mut self, text: &str) {
        self.0.send(text.into()).expect("an open socket");
    }

    fn read(&mut self) -> Utf8Bytes {
        loop {
            if let Message::Text(text) = self.0.read().expect("an open socket") {
                return text;
            }
        }
    }

    fn view_where(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut messages = std::iter::repeat_with(|| parsed(&self.read()));
        messages.find(|message| message["type"] == "view" && is_wanted(message)).expect("a view")
    }
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).expect("JSON")
}

/// The port of a thread that sends each message back.
fn start_echo() -> u64 {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
    let port = listener.local_addr().expect("an address").port();
    std::thread::spawn(move || {
        let (stream, _) = listener.accept().expect("a connection");
        stream.set_nodelay(true).expect("a setting");
        let mut socket = tungstenite::accept_with_config(stream, Some(config())).expect("a socket");
        while socket.read().and_then(|message| socket.send(message)).is_ok() {}
    });
    port.into()
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Ten people, of whom the first is the host, each with the view of the first deal.
fn seat_everyone(server: &mut Server) -> (Vec<Socket>, Vec<Value>) {
    let mut line = String::new();
    BufReader::new(server.0.stdout.take().expect("a pipe")).read_line(&mut line).expect("the links");
    let links = parsed(&line);
    let sit = |seat: usize| {
        let link = links[if seat == 0 { "host" } else { "guests" }].as_str().expect("a link");
        let mut socket = Socket::open(links["port"].as_u64().expect("a port"));
        socket.send(&json!({"type": "hello", "key": link.split('#').nth(1)}).to_string());
        socket.send(&json!({"type": "sit", "name": format!("Player{seat}")}).to_string());
        socket.view_where(|view| view["you"]["seat"] == seat);
        socket
    };
    let mut players: Vec<Socket> = (0..PLAYERS).map(sit).collect();
    let lobby = players[0].view_where(|view| view["seats"][PLAYERS - 1]["taken"] == true);
    players[0].send(&json!({"type": "deal", "at": lobby["at"]}).to_string());
    let views =
        players.iter_mut().map(|player| player.view_where(|view| view["table"].is_object())).collect();
    (players, views)
}

/// Whose move it is and their message. Between rounds that is the host's `deal`.
fn next_message(views: &[Value]) -> (usize, Value) {
    let some_move = |view: &Value| {
        if view["table"]["question"]["options"][0].is_object() {
            return Some(json!({"kind": "answer", "options": [0]}));
        }
        let mut offers = view["table"]["moves"].as_array()?.iter();
        Some(offers.find(|offer| offer["tag"] == "plain" && offer["move"]["kind"] != "act")?["move"].clone())
    };
    let at = &views[0]["at"];
    match views.iter().enumerate().find_map(|(seat, view)| Some((seat, some_move(view)?))) {
        Some((seat, chosen)) => (seat, json!({"type": "move", "at": at, "move": chosen})),
        None => (0, json!({"type": "deal", "at": at})),
    }
}

/// From sending a message to having read one from each socket, in microseconds.
fn timed(sockets: &mut [Socket], sender: usize, text: &str) -> (f64, Vec<Utf8Bytes>) {
    let start = Instant::now();
    sockets[sender].send(text);
    let replies = sockets.iter_mut().map(Socket::read).collect();
    (start.elapsed().as_secs_f64() * 1e6, replies)
}

pub fn print_against_an_echo(deck: &str) {
    let folder = tempfile::tempdir().expect("a folder");
    let arguments = format!("serve {deck} --players {PLAYERS} --seed 1 --port 0 --no-open --json");
    let mut command = Command::new(WILDCRAFT);
    command.args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::piped());
    let mut server = Server(command.spawn().expect("the program starts"));
    let (mut players, mut views) = seat_everyone(&mut server);
    let mut echo = [Socket::open(start_echo())];

    let (mut moves, mut single_echoes, mut rapid_echoes) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..MOVES {
        let (seat, message) = next_message(&views);
        let text = message.to_string();
        single_echoes.push(timed(&mut echo, 0, &text).0);
        rapid_echoes.extend((0..RAPID_ECHOES).map(|_| timed(&mut echo, 0, &text).0));
        let (time, replies) = timed(&mut players, seat, &text);
        moves.push(time);
        views = replies.iter().map(|reply| parsed(reply)).collect();
        assert!(views.iter().all(|view| view["at"].as_u64() > message["at"].as_u64()), "{message} was made");
    }
    let [a_move, single, rapid] = [moves, single_echoes, rapid_echoes].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    println!(
        "a move of {deck} reaches {PLAYERS} players in {a_move:.0} µs: {:.1} times a single echo ({single:.0} µs), \
         and {:.1} times one of a rapid run ({rapid:.0} µs)",
        a_move / single,
        a_move / rapid
    );
}
