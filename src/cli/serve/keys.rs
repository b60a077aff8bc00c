//! The table's secrets, and who is who by them.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::TryRng;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use crate::room::Guest;
use crate::text::{Problem, Result};

const TOKEN_BYTES: usize = 16;

/// It has no `Debug`, `Display` or `PartialEq`, so that none is logged or compared by accident.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub fn new() -> Result<Self> {
        let mut bytes = [0; TOKEN_BYTES];
        SysRng
            .try_fill_bytes(&mut bytes)
            .map_err(|error| Problem::load(format!("this computer gives no random numbers: {error}")))?;
        let mut digits = String::new();
        for byte in bytes {
            let _ = write!(digits, "{byte:02x}");
        }
        Ok(Self(digits))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// It takes as long wherever the first difference is.
    pub fn is(&self, given: &str) -> bool {
        let pairs = self.0.bytes().zip(given.bytes());
        let difference = pairs.fold(0, |so_far, (own, other)| std::hint::black_box(so_far | (own ^ other)));
        given.len() == self.0.len() && difference == 0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_whole = text.len() == 2 * TOKEN_BYTES && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_whole { Ok(Self(text)) } else { Err("a key is damaged") }
    }
}

/// What outlasts a restart, so that the links do.
#[derive(Clone, Serialize, Deserialize)]
pub struct Keys {
    pub host: Token,
    pub guests: Token,
    /// It stands in the pictures' addresses, which a proxy may log, so it opens nothing else.
    pub cards: Token,
}

impl Keys {
    pub fn new() -> Result<Self> {
        Ok(Self { host: Token::new()?, guests: Token::new()?, cards: Token::new()? })
    }
}

pub struct Auth {
    pub keys: Keys,
    /// The host's key for the browser that is opened. Other users of this computer can read a
    /// program's arguments, so it works once.
    pub ticket: Token,
    is_ticket_used: AtomicBool,
}

impl Auth {
    pub fn new(keys: Keys) -> Result<Self> {
        Ok(Self { keys, ticket: Token::new()?, is_ticket_used: AtomicBool::new(false) })
    }

    /// Who comes with a link's key and the token that they were given before, and their token now.
    pub fn identify(&self, key: &str, token: Option<String>) -> Option<(Guest, Token)> {
        let host = &self.keys.host;
        if self.keys.guests.is(key) {
            let token = token.and_then(|token| Token::try_from(token).ok()).or_else(|| Token::new().ok())?;
            return Some((guest_of(&token), token));
        }
        let is_host = host.is(key)
            || token.is_some_and(|token| host.is(&token))
            || self.ticket.is(key) && !self.is_ticket_used.swap(true, Ordering::Relaxed);
        is_host.then(|| (Guest::HOST, host.clone()))
    }
}

/// A guest's number is a digest of their token. So no token of a seat is ever stored or compared,
/// and any number of visitors cost no memory.
fn guest_of(token: &Token) -> Guest {
    let digest = Sha1::digest(token.text());
    let number = digest.iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte));
    // The host's number is even.
    Guest(number | 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_only_itself() {
        let token = Token::new().unwrap();
        let text = token.text();
        assert!(token.is(text));
        for other in ["", &text[..31], &format!("{text}0"), &format!("{}x", &text[..31])] {
            assert!(!token.is(other), "{other}");
        }
        assert!(!token.is(Token::new().unwrap().text()));
    }

    #[test]
    fn no_token_makes_a_host_of_a_guest_and_no_seats_token_is_a_key() {
        let door = Auth::new(Keys::new().unwrap()).unwrap();
        let (ann, token) = door.identify(door.keys.guests.text(), None).unwrap();
        let token = token.text().to_owned();
        assert!(ann != Guest::HOST);
        assert!(door.identify(door.keys.guests.text(), Some(token.clone())).unwrap().0 == ann);
        assert!(door.identify(door.keys.guests.text(), None).unwrap().0 != ann);
        assert!(door.identify(&token, Some(token.clone())).is_none());
        assert!(door.identify(door.keys.cards.text(), None).is_none());
    }
}
