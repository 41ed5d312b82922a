//! The addresses by which others may reach this computer, and the networks that it is on.

use std::net::IpAddr;

use if_addrs::{IfAddr, IfOperStatus};
use ipnet::IpNet;

use super::Peers;

/// The name prefixes that each system gives to tunnels, and to the networks of containers and
/// virtual machines.
const VIRTUAL_PREFIXES: [&str; 27] = [
    "br-",
    "bridge",
    "cali",
    "cni",
    "docker",
    "flannel",
    "ham",
    "incus",
    "ipsec",
    "lxc",
    "lxd",
    "nordlynx",
    "openvpn",
    "podman",
    "ppp",
    "radmin",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
    "zt",
];

struct Interface {
    name: String,
    ip: IpAddr,
    is_tunnel: bool,
}

fn working_interfaces() -> impl Iterator<Item = if_addrs::Interface> {
    let is_down =
        |status: &IfOperStatus| matches!(status, IfOperStatus::Down | IfOperStatus::LowerLayerDown);
    if_addrs::get_if_addrs()
        .unwrap_or_default()
        .into_iter()
        .filter(move |found| !is_down(&found.oper_status))
}

/// The subnet of an interface. With no netmask, that is the interface's own address alone, and not
/// the whole internet.
fn network(interface: &if_addrs::Interface) -> IpNet {
    let length = match &interface.addr {
        IfAddr::V4(address) => address.prefixlen,
        IfAddr::V6(address) => address.prefixlen,
    };
    IpNet::new(interface.ip(), length)
        .ok()
        .filter(|_| length > 0)
        .unwrap_or(interface.ip().into())
}

/// The subnets of this computer's interfaces.
pub(super) fn networks() -> Vec<IpNet> {
    working_interfaces().map(|found| network(&found)).collect()
}

/// The addresses of a server that listens on every address in the IP family of `listening`. The
/// address that is most likely to work comes first. An address that none of the `peers` could use
/// is left out.
pub(super) fn addresses(listening: IpAddr, peers: Peers) -> Vec<IpAddr> {
    let has_neighbours = |found: &if_addrs::Interface| network(found) != IpNet::from(found.ip());
    let interfaces =
        working_interfaces().filter(|found| peers == Peers::Anywhere || has_neighbours(found));
    let interfaces = interfaces.map(|found| Interface {
        ip: found.ip(),
        is_tunnel: found.is_p2p(),
        name: found.name,
    });
    ranked(
        interfaces
            .filter(|interface| interface.ip.is_ipv4() || listening.is_ipv6())
            .collect(),
    )
}

fn ranked(mut interfaces: Vec<Interface>) -> Vec<IpAddr> {
    // A link-local IPv6 address is useless without a zone ID, which only the connecting computer
    // knows.
    interfaces.retain(|Interface { ip, .. }| {
        !ip.is_loopback() && !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
    });
    interfaces.sort_by_key(|interface| {
        (
            interface.is_virtual(),
            address_rank(interface.ip),
            interface.ip,
        )
    });
    let mut ips: Vec<_> = interfaces
        .into_iter()
        .map(|interface| interface.ip)
        .collect();
    ips.dedup();
    ips
}

impl Interface {
    fn is_virtual(&self) -> bool {
        let name = self.name.to_lowercase();
        self.is_tunnel
            || name.contains("vpn")
            || VIRTUAL_PREFIXES.iter().any(|start| name.starts_with(start))
    }
}

/// A sort key that puts the address that is most likely to be on the LAN first. Homes and clubs
/// mostly use 192.168, containers use 172.16, and overlay networks use 100.64. An address that ends
/// in `.1` comes later, because a computer takes that address on a bridge that it has created.
fn address_rank(ip: IpAddr) -> (u8, bool, u8) {
    let IpAddr::V4(ip) = ip else {
        return (1, false, 0);
    };
    let [first, second, _, last] = ip.octets();
    let range = match (first, second) {
        (192, 168) => 0,
        (10, _) => 1,
        (172, 16..32) => 3,
        (100, 64..128) => 4,
        _ => 2,
    };
    (if ip.is_link_local() { 2 } else { 0 }, last == 1, range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lan_comes_before_tunnels_and_bridges() {
        let interfaces = [
            ("lo", "127.0.0.1", false),
            ("office", "192.168.7.6", true),
            ("docker0", "172.17.0.1", false),
            ("vEthernet (WSL)", "172.20.16.1", false),
            ("lab", "192.168.56.1", false),
            ("wlan0", "fe80::1", false),
            ("wlan0", "fd00::23", false),
            ("wlan0", "10.1.2.23", false),
        ];
        let interface = |(name, ip, is_tunnel): (&str, &str, _)| Interface {
            name: name.into(),
            ip: ip.parse().unwrap(),
            is_tunnel,
        };
        let shown: Vec<_> = ranked(interfaces.map(interface).into())
            .iter()
            .map(IpAddr::to_string)
            .collect();
        assert_eq!(
            shown,
            [
                "10.1.2.23",
                "192.168.56.1",
                "fd00::23",
                "192.168.7.6",
                "172.17.0.1",
                "172.20.16.1"
            ]
        );
    }
}
