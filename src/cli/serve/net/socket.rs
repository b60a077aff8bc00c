//! One WebSocket, from its `hello` to its end.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use tokio::time::{Instant, sleep_until, timeout};

use super::{CloseReason, Connection, NetEvent, WebSite};
use crate::room::MessageKind;
use crate::room::protocol::{FromServer, ToServer, encode};

pub const MAX_MESSAGE_BYTES: usize = 4 << 10;
const MAX_MESSAGES_A_SECOND: u32 = 20;
const MAX_MESSAGES_AT_ONCE: u32 = 60;

/// How many pings may go unanswered before the connection is dropped.
const PINGS: u32 = 3;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// With `None` the other end has gone, and nothing can be said to it.
type SocketEnd = Option<CloseReason>;

pub async fn run_socket(mut socket: WebSocket, connection: Arc<Connection>, site: Arc<WebSite>) {
    let mut has_come = false;
    let visit = async {
        let ending = match hello(&mut socket, &site).await {
            Ok(ToServer::Ping) => Some(CloseReason::Unreadable),
            Ok(ToServer::Hello { key, token }) => match site.auth.identify(&key, token) {
                Some((guest, token)) => {
                    site.inbox.send(NetEvent::Connected(Arc::clone(&connection), guest, token)).await;
                    has_come = true;
                    relay(&mut socket, &connection, &site).await
                }
                None => Some(CloseReason::WrongKey),
            },
            Err(ending) => ending,
        };
        let _ = timeout(CLOSE_TIMEOUT, close_socket(&mut socket, ending)).await;
    };
    connection.unless_evicted(visit).await;
    drop(socket);
    if has_come {
        site.inbox.send(NetEvent::Disconnected(connection)).await;
    }
}

async fn hello(socket: &mut WebSocket, site: &WebSite) -> Result<ToServer, SocketEnd> {
    let first = timeout(site.timeouts.request, socket.recv()).await.ok().flatten().ok_or(None)?;
    match first {
        Ok(Message::Text(text)) => serde_json::from_str(&text).map_err(|_| Some(CloseReason::Unreadable)),
        _ => Err(Some(CloseReason::Unreadable)),
    }
}

async fn relay(socket: &mut WebSocket, connection: &Arc<Connection>, site: &WebSite) -> SocketEnd {
    let timeouts = site.timeouts.response;
    let mut rate_limit = RateLimit { spent_until: Instant::now() };
    let (mut last_ping, mut unanswered) = (Instant::now(), 0);
    loop {
        let outgoing = tokio::select! {
            next = connection.next_to_send() => match next {
                Ok(text) => Message::text(text),
                Err(close_reason) => return Some(close_reason),
            },
            () = sleep_until(last_ping + timeouts / PINGS) => {
                if unanswered == PINGS {
                    return None;
                }
                (last_ping, unanswered) = (Instant::now(), unanswered + 1);
                Message::Ping(Default::default())
            }
            incoming = async { rate_limit.wait().await; socket.recv().await } => {
                rate_limit.spend();
                match incoming? {
                    Ok(Message::Text(text)) if matches!(serde_json::from_str(&text), Ok(ToServer::Ping)) => {
                        connection.post(MessageKind::Answer, encode(&FromServer::Pong));
                    }
                    Ok(Message::Text(text)) => {
                        site.inbox.send(NetEvent::Received(Arc::clone(connection), text.as_str().into())).await;
                    }
                    Ok(Message::Ping(_) | Message::Pong(_)) => {}
                    Ok(Message::Close(_)) => return None,
                    Ok(Message::Binary(_)) | Err(_) => return Some(CloseReason::Unreadable),
                }
                unanswered = 0;
                continue;
            }
        };
        timeout(timeouts, socket.send(outgoing)).await.ok()?.ok()?;
    }
}

async fn close_socket(socket: &mut WebSocket, ending: SocketEnd) {
    if let Some((code, reason)) = ending.map(CloseReason::code_and_reason) {
        let _ =
            socket.send(Message::Close(Some(CloseFrame { code: code as u16, reason: reason.into() }))).await;
    }
    // To close with messages unread would reset the connection, and the reason could be lost.
    while let Some(Ok(_)) = socket.recv().await {}
}

/// Messages that come too fast are read later, so none is lost and none is held in memory.
struct RateLimit {
    /// When all that were read would have been due, at the steady rate.
    spent_until: Instant,
}

impl RateLimit {
    const GAP: Duration = Duration::from_millis(1000 / MAX_MESSAGES_A_SECOND as u64);

    async fn wait(&self) {
        let (now, credit) = (Instant::now(), Self::GAP * (MAX_MESSAGES_AT_ONCE - 1));
        // Even a sleep that is over takes up to a millisecond.
        if self.spent_until > now + credit {
            sleep_until(self.spent_until - credit).await;
        }
    }

    fn spend(&mut self) {
        self.spent_until = self.spent_until.max(Instant::now()) + Self::GAP;
    }
}
