//! Finds a connection's real address, and decides whether that address may connect.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
    sync::{Mutex, Once, PoisonError},
    time::{Duration, Instant},
};

use ipnet::{IpNet, Ipv4Net};
use tokio_tungstenite::tungstenite::http::{HeaderMap, uri::Authority};
use tracing::warn;

use super::interfaces;

/// How long the list of the computer's networks is cached.
const NETWORKS_CACHE_TIME: Duration = Duration::from_secs(1);
/// The endings that the public DNS never gives out, so that a name with one is the network's own.
const LOCAL_ENDINGS: [&str; 5] = [".local", ".localhost", ".lan", ".internal", ".home.arpa"];

/// Who may connect to a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peers {
    /// Anyone who can reach the address that the server listens on.
    Anywhere,
    /// Only this computer and the subnets of its interfaces, as they are when the peer connects. A
    /// browser must not ask for the server by a name of the public DNS.
    OwnNetworks,
}

/// One IP address, such as `127.0.0.1`, or a range, such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subnet(IpNet);

/// The error for text that is not a [`Subnet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an IP address such as 127.0.0.1 or ::1, or a range such as 10.0.0.0/8")]
#[non_exhaustive]
pub struct SubnetError;

impl From<IpAddr> for Subnet {
    fn from(ip: IpAddr) -> Self {
        Self(ip.to_canonical().into())
    }
}

impl FromStr for Subnet {
    type Err = SubnetError;

    fn from_str(text: &str) -> Result<Self, SubnetError> {
        if let Ok(ip) = text.parse::<IpAddr>() {
            return Ok(ip.into());
        }
        let range: IpNet = text.parse().map_err(|_| SubnetError)?;
        let mapped = match (
            range.addr().to_canonical(),
            range.prefix_len().checked_sub(96),
        ) {
            (IpAddr::V4(ip), Some(length)) => Ipv4Net::new(ip, length).ok(),
            _ => None,
        };
        Ok(Self(mapped.map_or(range, IpNet::V4)))
    }
}

/// What the limits count as one address: an IPv4 address, or an IPv6 /64, because one subscriber is
/// given a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Source(IpAddr);

impl From<IpAddr> for Source {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            // NAT64 puts every IPv4 client into this one range.
            IpAddr::V6(ip) if ip.segments().starts_with(&[0x64, 0xff9b, 0, 0, 0, 0]) => {
                Ipv4Addr::from_bits(ip.to_bits() as u32).into()
            }
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// Which addresses may connect to a server, and which proxies it trusts.
pub(super) struct AddressPolicy {
    pub(super) peers: Peers,
    proxies: Vec<Subnet>,
    /// The computer's networks, and when they were read.
    networks: Mutex<Option<(Vec<IpNet>, Instant)>>,
    untrusted_proxy_warning: Once,
}

impl AddressPolicy {
    pub(super) fn new(peers: Peers, proxies: Vec<Subnet>) -> Self {
        Self {
            peers,
            proxies,
            networks: Mutex::default(),
            untrusted_proxy_warning: Once::new(),
        }
    }

    pub(super) fn admits(&self, ip: IpAddr) -> bool {
        self.admits_among(ip, Instant::now(), interfaces::networks)
    }

    fn admits_among(&self, ip: IpAddr, now: Instant, read: impl FnOnce() -> Vec<IpNet>) -> bool {
        let ip = ip.to_canonical();
        if self.peers == Peers::Anywhere || ip.is_loopback() {
            return true;
        }
        let mut known = self.networks.lock().unwrap_or_else(PoisonError::into_inner);
        known.take_if(|(_, since)| now - *since >= NETWORKS_CACHE_TIME);
        let (networks, _) = known.get_or_insert_with(|| (read(), now));
        networks.iter().any(|network| network.contains(&ip))
    }

    /// Whether a browser may ask for the server as `host`. Any website can point its own name at this
    /// computer (DNS rebinding), and would then come in through the browser of someone on the network.
    pub(super) fn answers_to(&self, host: &[u8]) -> bool {
        let is_local = |authority: Authority| {
            let name = authority.host().trim_end_matches('.').to_ascii_lowercase();
            !name.contains('.')
                || read_address(name.as_bytes()).is_some()
                || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
        };
        self.peers == Peers::Anywhere || Authority::try_from(host).is_ok_and(is_local)
    }

    fn trusts(&self, ip: IpAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.0.contains(&ip))
    }

    /// The address of the client behind `peer`. Each proxy appends the address that connected to it
    /// to `X-Forwarded-For`, so the header is read from the right for as long as each entry was
    /// added by a trusted proxy. Entries further left come from the client, and may be forged.
    pub(super) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = headers
            .get_all("x-forwarded-for")
            .iter()
            .flat_map(|line| line.as_bytes().split(|&byte| byte == b','))
            .rev()
            .map(read_address)
            .peekable();
        let mut client = peer.to_canonical();
        if !self.trusts(client) && hops.peek().is_some() {
            self.untrusted_proxy_warning.call_once(|| {
                warn!("{client} sends X-Forwarded-For, which is ignored; if it is your proxy, name it with --trusted-proxy");
            });
        }
        while self.trusts(client)
            && let Some(Some(hop)) = hops.next()
        {
            client = hop;
        }
        client
    }
}

/// Parses an address in a header. It may have a port, and an IPv6 address may be in brackets.
fn read_address(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    let ip = text.parse().map(|with_port: SocketAddr| with_port.ip());
    let ip = ip.or_else(|_| text.trim_matches(['[', ']']).parse());
    Some(ip.ok()?.to_canonical())
}

#[cfg(test)]
mod tests {
    use tokio_tungstenite::tungstenite::http::HeaderValue;

    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn own_networks_are_loopback_and_the_subnets_that_the_computer_has_now() {
        let (address_policy, start) = (
            AddressPolicy::new(Peers::OwnNetworks, Vec::new()),
            Instant::now(),
        );
        let home = || {
            ["192.168.1.20/24", "2001:db8:1::20/64"]
                .map(|net| net.parse().unwrap())
                .into()
        };
        for (peer, is_admitted) in [
            ("127.0.0.1", true),
            ("::1", true),
            ("::ffff:127.0.0.1", true),
            ("192.168.1.7", true),
            ("::ffff:192.168.1.7", true),
            ("2001:db8:1::7", true),
            ("192.168.2.7", false),
            ("10.0.0.7", false),
            ("::ffff:203.0.113.7", false),
            ("2001:db8:2::7", false),
        ] {
            assert_eq!(
                address_policy.admits_among(ip(peer), start, home),
                is_admitted,
                "{peer}"
            );
        }
        let (later, club) = (start + NETWORKS_CACHE_TIME, || {
            vec!["10.0.0.20/8".parse().unwrap()]
        });
        assert!(address_policy.admits_among(ip("10.0.0.7"), later, club));
        assert!(!address_policy.admits_among(ip("192.168.1.7"), later, club));
    }

    #[test]
    fn the_client_is_the_rightmost_address_that_is_not_a_trusted_proxy() {
        let proxies = ["127.0.0.1", "::ffff:10.0.0.0/104"].map(|text| text.parse().unwrap());
        let address_policy = AddressPolicy::new(Peers::Anywhere, proxies.into());
        for (peer, lines, client) in [
            ("127.0.0.1", "", "127.0.0.1"),
            ("127.0.0.2", "203.0.113.7", "127.0.0.2"),
            ("::ffff:127.0.0.1", "203.0.113.7", "203.0.113.7"),
            ("127.0.0.1", "192.0.2.1, 203.0.113.7", "203.0.113.7"),
            (
                "127.0.0.1",
                "192.0.2.1\n203.0.113.7,10.1.1.1",
                "203.0.113.7",
            ),
            ("127.0.0.1", "假的, 203.0.113.7:4711", "203.0.113.7"),
            ("127.0.0.1", "[2001:db8::7]:4711", "2001:db8::7"),
            ("127.0.0.1", "[2001:db8::7]", "2001:db8::7"),
            ("127.0.0.1", "::ffff:203.0.113.7", "203.0.113.7"),
            ("127.0.0.1", "192.0.2.1, unknown, 10.1.1.1", "10.1.1.1"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines.lines() {
                let line = HeaderValue::from_bytes(line.as_bytes()).unwrap();
                headers.append("X-Forwarded-For", line);
            }
            assert_eq!(
                address_policy.client(ip(peer), &headers),
                ip(client),
                "{lines}"
            );
        }
    }

    #[test]
    fn an_ipv6_subnet_is_one_source_and_ipv4_addresses_inside_ipv6_are_not() {
        for (one, other, is_same) in [
            ("2001:db8::1", "2001:db8::ffff:0:2", true),
            ("2001:db8::1", "2001:db8:0:1::1", false),
            ("::ffff:192.0.2.1", "192.0.2.1", true),
            ("::ffff:192.0.2.1", "::ffff:192.0.2.2", false),
            ("64:ff9b::192.0.2.1", "64:ff9b::192.0.2.2", false),
        ] {
            let sources = [one, other].map(|text| Source::from(ip(text)));
            assert_eq!(sources[0] == sources[1], is_same, "{one} {other}");
        }
    }
}
