//! What `serve` and a page say to each other beside the room's messages.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToServer {
    /// A socket's first message, with the link's key and the token of an earlier `welcome`.
    Hello { key: String, token: Option<String> },
    /// A page cannot see the WebSocket's own pings, so it sends these to find a dead connection.
    Ping,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum FromServer<'a> {
    Welcome {
        token: &'a str,
        host: bool,
        /// The folder of the pictures.
        cards: &'a str,
        /// For the host only.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        invitation: Option<&'a Invitation>,
    },
    /// For the host: why the game is not being saved, or `null` once it is again.
    Trouble {
        text: Option<String>,
    },
    Pong,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitation {
    pub link: String,
    /// The address of the link's QR code, if other devices can reach it.
    pub qr: Option<String>,
}

/// The code of a closing frame, from which the page knows whether to reconnect.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS), ts(repr(enum)))]
pub enum CloseCode {
    Stopped = 1001,
    Unreadable = 1008,
    WrongKey = 4001,
    Full = 4002,
}
