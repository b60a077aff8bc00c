//! The table's secrets, and who is who by them.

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
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self> {
        let mut bytes = [0; TOKEN_BYTES];
        SysRng
            .try_fill_bytes(&mut bytes)
            .map_err(|error| Problem::load(format!("this computer gives no random numbers: {error}")))?;
        Ok(Self(format!("{:032x}", u128::from_be_bytes(bytes))))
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

impl TryFrom<String> for Secret {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_whole = text.len() == 2 * TOKEN_BYTES && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_whole { Ok(Self(text)) } else { Err("a key is damaged") }
    }
}

/// What outlasts a restart, so that the links do.
#[derive(Clone, Serialize, Deserialize)]
pub struct Keys {
    pub host: Secret,
    pub guests: Secret,
    /// It stands in the pictures' addresses, which a proxy may log, so it opens nothing else.
    pub cards: Secret,
}

impl Keys {
    pub fn new() -> Result<Self> {
        Ok(Self { host: Secret::new()?, guests: Secret::new()?, cards: Secret::new()? })
    }
}

pub struct Auth {
    pub keys: Keys,
    /// The host's key for the browser that is opened. Other users of this computer can read a
    /// program's arguments, so it works once.
    pub ticket: Secret,
    is_ticket_used: AtomicBool,
}

impl Auth {
    pub fn new(keys: Keys) -> Result<Self> {
        Ok(Self { keys, ticket: Secret::new()?, is_ticket_used: AtomicBool::new(false) })
    }

    /// Who comes with a link's key and the token that they were given before, and their token now.
    pub fn identify(&self, key: &str, token: Option<String>) -> Option<(Guest, Secret)> {
        let host = &self.keys.host;
        if self.keys.guests.is(key) {
            let token =
                token.and_then(|token| Secret::try_from(token).ok()).or_else(|| Secret::new().ok())?;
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
fn guest_of(token: &Secret) -> Guest {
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
        let token = Secret::new().unwrap();
        let text = token.text();
        assert!(token.is(text));
        for other in ["", &text[..31], &format!("{text}0"), &format!("{}x", &text[..31])] {
            assert!(!token.is(other), "{other}");
        }
        assert!(!token.is(Secret::new().unwrap().text()));
    }

    #[test]
    fn no_token_makes_a_host_of_a_guest_and_no_seats_token_is_a_key() {
        let auth = Auth::new(Keys::new().unwrap()).unwrap();
        let (ann, token) = auth.identify(auth.keys.guests.text(), None).unwrap();
        let token = token.text().to_owned();
        assert!(ann != Guest::HOST);
        assert!(auth.identify(auth.keys.guests.text(), Some(token.clone())).unwrap().0 == ann);
        assert!(auth.identify(auth.keys.guests.text(), None).unwrap().0 != ann);
        assert!(auth.identify(&token, Some(token.clone())).is_none());
        assert!(auth.identify(auth.keys.cards.text(), None).is_none());
    }
}
