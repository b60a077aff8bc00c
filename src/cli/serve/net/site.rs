//! What a request can get: the page, a card's picture, or a socket. Nothing is read from the disk.

use std::sync::Arc;

use axum::extract::{FromRequestParts, WebSocketUpgrade};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use include_dir::Dir;
use tokio::sync::oneshot;

use super::socket::{MAX_MESSAGE_BYTES, run_socket};
use super::{Connection, Inbox, NetEvent, Origins, Timeouts};
use crate::cli::serve::keys::Auth;

const SVG: &str = "image/svg+xml";
const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", SVG),
];

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// For all but the page, so that a picture that is opened by itself can do nothing.
const INERT_POLICY: &str = "default-src 'none'; img-src data:; frame-ancestors 'none'; sandbox";

/// A response has each of these, unless it has its own.
const DEFAULT_HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", INERT_POLICY),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
    ("connection", "close"),
];

pub struct WebSite {
    pub page: &'static Dir<'static>,
    pub origins: Origins,
    pub auth: Auth,
    pub inbox: Inbox,
    pub timeouts: Timeouts,
}

impl WebSite {
    pub(super) async fn respond(self: Arc<Self>, request: Parts, connection: Arc<Connection>) -> Response {
        let mut response = self.route(request, connection).await;
        for (name, value) in DEFAULT_HEADERS {
            response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
        }
        response
    }

    async fn route(self: Arc<Self>, mut request: Parts, connection: Arc<Connection>) -> Response {
        let Some(host) = only(&request, header::HOST).filter(|host| self.origins.allows_host(host)) else {
            let reason = "This table is not served under that name. Its host can add one with --url.";
            return (StatusCode::FORBIDDEN, reason).into_response();
        };
        let origins = self.origins.of_the_page(host);
        let is_own =
            only(&request, header::ORIGIN).is_some_and(|origin| origins.iter().any(|own| own == origin));
        let path = request.uri.path().strip_prefix('/').unwrap_or_default();
        if !is_own && (path == "socket" || request.headers.contains_key(header::ORIGIN)) {
            return (StatusCode::FORBIDDEN, "Only the table's own page may ask for that.").into_response();
        }
        if request.method != Method::GET && request.method != Method::HEAD {
            return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response();
        }
        let found = if path == "socket" {
            Some(self.open_socket(&mut request, connection).await)
        } else if let Some(rest) = path.strip_prefix("cards/") {
            self.picture(rest).await
        } else {
            page_file(self.page, if path.is_empty() { "index.html" } else { path }, &origins)
        };
        found.unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is nothing here.").into_response())
    }

    async fn open_socket(self: Arc<Self>, request: &mut Parts, connection: Arc<Connection>) -> Response {
        match WebSocketUpgrade::from_request_parts(request, &()).await {
            Ok(upgrade) => upgrade
                .read_buffer_size(MAX_MESSAGE_BYTES)
                .max_frame_size(MAX_MESSAGE_BYTES)
                .max_message_size(MAX_MESSAGE_BYTES)
                .on_upgrade(|socket| run_socket(socket, connection, self)),
            Err(refusal) => refusal.into_response(),
        }
    }

    async fn picture(&self, path: &str) -> Option<Response> {
        let (_, file) = path.split_once('/').filter(|(key, _)| self.auth.keys.cards.is(key))?;
        let (reply, drawing) = oneshot::channel();
        self.inbox.send(NetEvent::Picture(file.strip_suffix(".svg")?.to_owned(), reply)).await;
        // A picture's name changes with the rules.
        let headers =
            [(header::CONTENT_TYPE, SVG), (header::CACHE_CONTROL, "private, max-age=31536000, immutable")];
        Some((headers, drawing.await.ok()??).into_response())
    }
}

/// A header that is given twice counts as missing.
fn only(request: &Parts, name: HeaderName) -> Option<&str> {
    let mut values = request.headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

fn page_file(page: &'static Dir<'_>, path: &str, origins: &[String]) -> Option<Response> {
    let (_, media_type) = MEDIA_TYPES.iter().find(|(ending, _)| path.ends_with(ending))?;
    let mut response =
        ([(header::CONTENT_TYPE, *media_type)], page.get_file(path)?.contents()).into_response();
    if path.ends_with(".html") {
        // Older phones do not take `'self'` to cover a socket.
        let sockets: Vec<String> = origins.iter().map(|origin| origin.replacen("http", "ws", 1)).collect();
        let policy = format!("{PAGE_POLICY}; connect-src 'self' {}", sockets.join(" "));
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy.parse().ok()?);
    }
    Some(response)
}
