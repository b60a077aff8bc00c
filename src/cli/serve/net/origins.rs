//! The names under which the table may be reached, and the pages that may reach it.

use std::net::IpAddr;

use axum::http::Uri;
use axum::http::uri::Authority;

/// The address of a proxy, as guests see it.
#[derive(Clone)]
pub struct OutsideUrl {
    name: String,
    /// As a browser spells it.
    origin: String,
    path: String,
}

impl OutsideUrl {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        Self::read(text).ok_or("it must be like https://cards.example.org/, with no `?`, `#` or `@`")
    }

    fn read(text: &str) -> Option<Self> {
        let url: Uri = text.parse().ok().filter(|_| !text.contains(['?', '#']))?;
        let (scheme, name) = (url.scheme_str()?, name_in(url.authority()?.as_str())?);
        let origin = match (scheme, url.port_u16()) {
            ("http", None | Some(80)) | ("https", None | Some(443)) => format!("{scheme}://{name}"),
            ("http" | "https", Some(port)) => format!("{scheme}://{name}:{port}"),
            _ => return None,
        };
        // The page's own addresses are relative, so its path must be a folder's.
        Some(Self { name, origin, path: format!("{}/", url.path().trim_end_matches('/')) })
    }

    pub fn page(&self) -> String {
        format!("{}{}", self.origin, self.path)
    }
}

/// The name in `NAME` or `NAME:PORT`, if the text is nothing more than that.
fn name_in(host: &str) -> Option<String> {
    let authority: Authority = host.parse().ok()?;
    let name = authority.host();
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.[:]".contains(letter));
    let is_all = host == name || authority.port_u16().is_some_and(|port| host == format!("{name}:{port}"));
    (is_plain && is_all && !name.is_empty()).then(|| name.to_ascii_lowercase())
}

pub struct Origins {
    pub is_on_lan: bool,
    pub outside: Option<OutsideUrl>,
}

impl Origins {
    /// A stranger's site can point a name of its own at this computer, and so pass for the table's
    /// page. It cannot do that with a number. The port is free, since a tunnel may change it.
    pub(super) fn allows_host(&self, host: &str) -> bool {
        let Some(name) = name_in(host) else { return false };
        let number = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name == "localhost"
            || number.is_ok_and(|number| number.is_loopback() || self.is_on_lan)
            || self.outside.as_ref().is_some_and(|outside| outside.name == name)
    }

    /// The origins that the page can have, for a request with this allowed `Host`.
    pub(super) fn of_the_page(&self, host: &str) -> Vec<String> {
        let direct = format!("http://{}", host.to_ascii_lowercase());
        match &self.outside {
            Some(outside) if name_in(host).as_ref() == Some(&outside.name) => vec![outside.origin.clone()],
            // A proxy may put the table's own address in `Host`.
            Some(outside) => vec![direct, outside.origin.clone()],
            None => vec![direct],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outside_address_is_spelt_as_browsers_spell_it() {
        for (given, page) in [
            ("https://Cards.Example.org", "https://cards.example.org/"),
            ("https://cards.example.org:443/uno", "https://cards.example.org/uno/"),
            ("http://[::1]:8443/a/b/", "http://[::1]:8443/a/b/"),
        ] {
            assert_eq!(OutsideUrl::parse(given).unwrap().page(), page);
        }
        for bad in [
            "",
            "cards.example.org",
            "ftp://a",
            "https://",
            "https://a@b",
            "https://a/?b",
            "https://a/#b",
            "https://a:x",
            "https://a;b",
        ] {
            assert!(OutsideUrl::parse(bad).is_err(), "{bad}");
        }
    }
}
