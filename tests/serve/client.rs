//! What a page does, without a browser.

use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message, WebSocket};

use crate::server::{PATIENCE, Server};

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// The latest of each.
    pub welcome: Value,
    pub deck: Value,
    pub view: Value,
    /// Every message, as it came.
    pub heard: Vec<String>,
}

impl Client {
    /// A socket that has said nothing yet.
    pub fn open(server: &Server) -> Self {
        let address = format!("127.0.0.1:{}", server.port);
        let request = ClientRequestBuilder::new(format!("ws://{address}/socket").parse().unwrap())
            .with_header("Origin", format!("http://{address}"));
        let (socket, _) = tungstenite::client(request, server.stream()).unwrap();
        Self { socket, welcome: Value::Null, deck: Value::Null, view: Value::Null, heard: Vec::new() }
    }

    pub fn knock(server: &Server, key: &str, token: Option<&str>) -> Self {
        let mut client = Self::open(server);
        client.send(json!({"type": "hello", "key": key, "token": token}));
        client
    }

    pub fn enter(server: &Server, key: &str, token: Option<&str>) -> Self {
        let mut client = Self::knock(server, key, token);
        client.next("view");
        client
    }

    pub fn send(&mut self, message: impl ToString) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    /// The next message, or the code with which the socket was closed.
    fn read(&mut self) -> Result<Value, u16> {
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < PATIENCE, "nothing came after {:?}", self.heard.last());
            match self.socket.read().unwrap() {
                Message::Text(text) => break Ok(self.note(&text)),
                Message::Close(frame) => break Err(frame.unwrap().code.into()),
                Message::Ping(nothing) if nothing.is_empty() => {}
                other => panic!("a table does not send {other:?}"),
            }
        }
    }

    fn note(&mut self, text: &str) -> Value {
        let message: Value = serde_json::from_str(text).unwrap();
        match message["type"].as_str() {
            Some("welcome") => self.welcome = message.clone(),
            Some("deck") => self.deck = message.clone(),
            Some("view") => self.view = message.clone(),
            _ => {}
        }
        self.heard.push(text.to_owned());
        message
    }

    /// Reads on to the next message of this type.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.read().expect("an open socket");
            if message["type"] == kind {
                return message;
            }
        }
    }

    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) {
        while !is_wanted(&self.view) {
            self.next("view");
        }
    }

    pub fn close_code(&mut self) -> u16 {
        std::iter::repeat_with(|| self.read()).find_map(Result::err).unwrap()
    }

    /// Reads all that the room has sent so far, since it answers in order. Gives any refusals.
    pub fn catch_up(&mut self) -> Vec<Value> {
        self.send(json!({"type": "check", "id": 0, "at": 0, "move": {"kind": "pass"}}));
        let messages = std::iter::repeat_with(|| self.read().expect("an open socket"));
        let earlier = messages.take_while(|message| message["type"] != "verdict");
        earlier.filter(|message| message["type"] == "refused").collect()
    }

    #[track_caller]
    pub fn does(&mut self, message: Value) {
        self.send(&message);
        assert_eq!(self.catch_up(), [] as [Value; 0], "{message}");
    }

    #[track_caller]
    pub fn is_refused(&mut self, message: impl ToString) {
        self.send(message.to_string());
        assert_eq!(self.catch_up().len(), 1, "{}", message.to_string());
    }

    pub fn seat(&self) -> Option<u64> {
        self.view["you"]["seat"].as_u64()
    }

    /// A card by its name, as moves give it.
    pub fn face(&self, name: &str) -> usize {
        self.deck["faces"].as_array().unwrap().iter().position(|face| face["name"] == name).unwrap()
    }

    pub fn making(&self, the_move: &Value) -> Value {
        json!({"type": "move", "at": self.view["at"], "move": the_move})
    }

    /// The first answer or ordinary move, if the table waits for this player.
    pub fn some_move(&self) -> Option<Value> {
        let table = &self.view["table"];
        if table["question"]["options"][0].is_object() {
            return Some(self.making(&json!({"kind": "answer", "options": [0]})));
        }
        let mut offers = table["moves"].as_array()?.iter();
        let offer = offers.find(|offer| offer["tag"] == "plain" && offer["move"]["kind"] != "act")?;
        Some(self.making(&offer["move"]))
    }
}

/// Makes moves until there have been this many or the round is over. Everyone has heard of each.
pub fn play(players: &mut [Client], moves: usize) {
    for _ in 0..moves {
        let Some(mover) = players.iter_mut().find(|player| player.some_move().is_some()) else { return };
        let (before, message) = (mover.view["at"].as_u64(), mover.some_move().unwrap());
        mover.send(message);
        for player in &mut *players {
            player.until(|view| view["at"].as_u64() > before);
        }
    }
}
