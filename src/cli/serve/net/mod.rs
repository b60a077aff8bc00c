//! The network's side of a table, on a thread of its own. It knows nothing of the game, and tells
//! the room's thread of what happens by [`NetEvent`]s.

mod admission;
mod connection;
mod origins;
mod site;
mod socket;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use self::admission::Admissions;
pub use self::admission::{MAX_PEOPLE, MAX_TABS};
pub use self::connection::{CloseReason, Connection};
pub use self::origins::{Origins, OutsideUrl};
pub use self::site::WebSite;
use super::keys::Secret;
use crate::room::Guest;

const MAX_REQUEST_BYTES: usize = 32 << 10;
/// What the system may hold for a guest who does not read.
const SEND_BUFFER_BYTES: u32 = 128 << 10;
const WAITING_EVENTS: usize = 256;
const WAITING_CONNECTIONS: u32 = 512;
const RETRY: Duration = Duration::from_millis(20);

pub enum NetEvent {
    /// Someone has shown a good key.
    Connected(Arc<Connection>, Guest, Secret),
    Received(Arc<Connection>, String),
    Disconnected(Arc<Connection>),
    Picture(String, oneshot::Sender<Option<String>>),
}

/// How long the other end may take.
#[derive(Clone, Copy)]
pub struct Timeouts {
    /// To make a request, and then to show a key.
    pub request: Duration,
    /// To take a file or a message, or to answer a ping.
    pub response: Duration,
}

impl Timeouts {
    pub const DEFAULT: Self = Self { request: Duration::from_secs(10), response: Duration::from_secs(30) };
}

pub struct Inbox(SyncSender<NetEvent>);

impl Inbox {
    pub fn new() -> (Self, Receiver<NetEvent>) {
        let (sender, receiver) = sync_channel(WAITING_EVENTS);
        (Self(sender), receiver)
    }

    /// While the room is too busy, this holds up the one connection and not the thread.
    async fn send(&self, mut event: NetEvent) {
        while let Err(TrySendError::Full(unsent)) = self.0.try_send(event) {
            event = unsent;
            sleep(RETRY).await;
        }
    }
}

/// A port that is held, and not yet served.
pub struct Port {
    pub number: u16,
    listener: TcpListener,
    runtime: Runtime,
}

impl Port {
    pub fn take(address: SocketAddr) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async {
            let socket = TcpSocket::new_v4()?;
            // A restart needs this on Unix. On Windows it would let two programs share the port.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
            socket.bind(address)?;
            socket.listen(WAITING_CONNECTIONS)
        })?;
        Ok(Self { number: listener.local_addr()?.port(), listener, runtime })
    }

    /// Serves until the program ends.
    pub fn serve(self, site: WebSite) -> io::Result<()> {
        let accept = move || self.runtime.block_on(accept(self.listener, Arc::new(site)));
        std::thread::Builder::new().spawn(accept).map(drop)
    }
}

async fn accept(listener: TcpListener, site: Arc<WebSite>) {
    let mut admissions = Admissions::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The system is out of files or memory for now.
            sleep(RETRY).await;
            continue;
        };
        if let Some(connection) = admissions.admit(peer.ip()) {
            tokio::spawn(answer(stream, connection, Arc::clone(&site)));
        }
        // Let the evicted connection close, and let pending requests be read.
        tokio::task::yield_now().await;
    }
}

/// A connection makes one request. If that opens a socket, the socket's own task takes over.
async fn answer(stream: TcpStream, connection: Arc<Connection>, site: Arc<WebSite>) {
    // Without it a small message can wait for the last one's ACK, which only costs time.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request: hyper::Request<_>| {
        let (site, connection, (head, _)) =
            (Arc::clone(&site), Arc::clone(&connection), request.into_parts());
        async move { Ok::<_, Infallible>(site.respond(head, connection).await) }
    });
    let exchange = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(site.timeouts.request)
        .max_buf_size(MAX_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    connection.unless_evicted(timeout(site.timeouts.request + site.timeouts.response, exchange)).await;
}
