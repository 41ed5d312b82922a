//! A server's address, as a person would type it.

use std::{
    fmt,
    net::{Ipv6Addr, SocketAddr},
    str::FromStr,
};

use serde::{Deserialize, Serialize};
use tokio_tungstenite::tungstenite::http::Uri;

/// The port that a server listens on by default.
pub const DEFAULT_PORT: u16 = 5577;

/// One or more WebSocket URLs that lead to the same server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address(pub(crate) Vec<String>);

/// The error for text that is not an [`Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "an address looks like club.example, 192.168.1.20:5577, [fd00::2]:5577 or wss://club.example"
)]
#[non_exhaustive]
pub struct AddressError;

/// Parses a host name, an IPv4 address or an IPv6 address. The port, the scheme (`ws://` or
/// `wss://`) and the path are optional. A [link for browsers](Self::guest_link) is an address too.
///
/// The default port is [`DEFAULT_PORT`], or 443 for `wss://`.
impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        // A Chinese input method types these full-width characters for the colon and the full stop.
        let text = text.trim().replace('：', ":").replace('。', ".");
        let text = text.split_once('#').map_or(&*text, |(link, _)| link);
        let (scheme, rest) = text.split_once("://").unwrap_or(("ws", text));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (scheme, default_port) = match scheme.to_ascii_lowercase().as_str() {
            "ws" => ("ws", DEFAULT_PORT),
            "http" => ("ws", 80),
            "wss" | "https" => ("wss", 443),
            _ => return Err(AddressError),
        };
        let (host, port) = match authority.rsplit_once(':') {
            _ if authority.parse::<Ipv6Addr>().is_ok() => (format!("[{authority}]"), default_port),
            Some((host, port)) if !authority.ends_with(']') => {
                (host.to_owned(), port.parse().map_err(|_| AddressError)?)
            }
            _ => (authority.to_owned(), default_port),
        };
        let url = format!("{scheme}://{host}:{port}/{path}");
        let is_valid = !host.is_empty()
            && port != 0
            && url
                .parse::<Uri>()
                .is_ok_and(|uri| uri.host() == Some(&host));
        if is_valid {
            Ok(Self(vec![url]))
        } else {
            Err(AddressError)
        }
    }
}

impl Address {
    /// The link with which a browser joins this server, and with a `code` one of its rooms.
    pub fn guest_link(&self, code: Option<&str>) -> String {
        let fragment = code.map(|code| format!("#{}", alphanumeric(code)));
        format!("{}/{}", self.web_root(), fragment.unwrap_or_default())
    }

    /// Where a browser finds a tournament's page on this server.
    pub fn tournament_page(&self, id: &str) -> String {
        format!("{}/tournaments/{}", self.web_root(), alphanumeric(id))
    }

    fn web_root(&self) -> String {
        let url = self
            .0
            .first()
            .map_or("", |url| url.trim_start_matches("ws"));
        let url = if url.starts_with('s') {
            url.replacen(":443/", "/", 1)
        } else {
            url.into()
        };
        format!("http{}", url.trim_end_matches('/'))
    }
}

/// A server's text must not be able to change where a link leads.
fn alphanumeric(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self(vec![format!("ws://{address}/")])
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.first().map_or("", |url| {
            url.trim_start_matches("ws://").trim_end_matches('/')
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_for_browsers_leads_back_to_its_server() {
        for (typed, link) in [
            ("192.168.1.20", "http://192.168.1.20:5577/#5BHZ4X"),
            ("[fd00::2]:9", "http://[fd00::2]:9/#5BHZ4X"),
            (
                "wss://club.example/lian/",
                "https://club.example/lian/#5BHZ4X",
            ),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(address.guest_link(Some("5BHZ/4X")), link);
            assert_eq!(link.parse(), Ok(address));
        }
    }

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, url) in [
            (" club.example ", "ws://club.example:5577/"),
            ("192.168.1.20:80", "ws://192.168.1.20:80/"),
            ("192。168。1。20：80", "ws://192.168.1.20:80/"),
            ("fd00::2", "ws://[fd00::2]:5577/"),
            ("[fd00::2]", "ws://[fd00::2]:5577/"),
            ("[::1]:9", "ws://[::1]:9/"),
            ("WS://club.example/", "ws://club.example:5577/"),
            ("wss://club.example/lian", "wss://club.example:443/lian"),
        ] {
            assert_eq!(typed.parse(), Ok(Address(vec![url.to_owned()])), "{typed}");
        }
        for typed in [
            "",
            ":5577",
            "club:",
            "club:70000",
            "club:0",
            "two words",
            "ftp://club",
            "me@club",
            "[::1",
        ] {
            assert_eq!(typed.parse::<Address>(), Err(AddressError), "{typed}");
        }
    }
}
