//! Hosts announce themselves on the LAN by mDNS, and players look for them.

use std::{
    collections::BTreeMap,
    io,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex},
    time::Duration,
};

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::{Address, PROTOCOL_VERSION, helper, text::plain_name};

const SERVICE: &str = "_lian._tcp.local.";

/// Starts an mDNS daemon that uses only IPv4. On most LANs an IPv6 answer has only a link-local
/// address, which a URL cannot express. Once that answer has arrived, the daemon never asks again
/// for an IPv4 answer that was lost.
fn daemon() -> Result<ServiceDaemon, mdns_sd::Error> {
    let daemon = ServiceDaemon::new()?;
    daemon.disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4])?;
    Ok(daemon)
}

/// A server that was found on the LAN.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Host {
    /// The name that the server announces.
    pub name: String,
    /// The server's address.
    pub address: Address,
}

/// Looks for hosts on the LAN until it is dropped.
pub struct Browser {
    daemon: ServiceDaemon,
    hosts: Arc<Mutex<BTreeMap<String, Host>>>,
}

impl Browser {
    /// Starts looking. `notify` is called whenever the list changes.
    ///
    /// # Errors
    /// If the system allows no multicast socket, or cannot start a thread.
    pub fn start(notify: impl Fn() + Send + 'static) -> io::Result<Self> {
        let browser = Self {
            daemon: daemon().map_err(io::Error::other)?,
            hosts: Arc::default(),
        };
        let (events, hosts) = (
            browser.daemon.browse(SERVICE).map_err(io::Error::other)?,
            browser.hosts.clone(),
        );
        helper::spawn("lian-browser", move || {
            while let (Ok(event), Ok(mut hosts)) = (events.recv(), hosts.lock()) {
                match event {
                    ServiceEvent::ServiceResolved(service) => {
                        hosts.extend(host(&service).map(|host| (service.fullname.clone(), host)))
                    }
                    ServiceEvent::ServiceRemoved(_, name) => _ = hosts.remove(&name),
                    _ => continue,
                }
                notify();
            }
        })?;
        Ok(browser)
    }

    /// The hosts that are on the LAN now.
    pub fn hosts(&self) -> Vec<Host> {
        self.hosts
            .lock()
            .map(|hosts| hosts.values().cloned().collect())
            .unwrap_or_default()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.daemon.shutdown();
    }
}

fn host(service: &ResolvedService) -> Option<Host> {
    let mut ips: Vec<_> = service
        .addresses
        .iter()
        .map(|ip| ip.to_ip_addr())
        .filter(IpAddr::is_ipv4)
        .collect();
    ips.sort();
    let urls: Vec<_> = ips
        .into_iter()
        .flat_map(|ip| Address::from(SocketAddr::new(ip, service.port)).0)
        .collect();
    let name = plain_name(service.txt_properties.get_property_val_str("name")?).ok()?;
    (!urls.is_empty()).then_some(Host {
        name,
        address: Address(urls),
    })
}

/// Announces a server on the LAN until it is dropped.
pub(crate) struct Announcement {
    daemon: ServiceDaemon,
    service: String,
}

impl Announcement {
    pub(crate) fn start(name: &str, listening: SocketAddr) -> Result<Self, mdns_sd::Error> {
        let daemon = daemon()?;
        // The name that players see is in the TXT record, so it need not be unique or valid in DNS.
        let instance = format!("lian-{:08x}", rand::random::<u32>());
        let text = [("name", name), ("version", &PROTOCOL_VERSION.to_string())];
        let ips: Vec<_> = [listening.ip()]
            .into_iter()
            .filter(|ip| !ip.is_unspecified())
            .collect();
        let info = ServiceInfo::new(
            SERVICE,
            &instance,
            &format!("{instance}.local."),
            &ips[..],
            listening.port(),
            &text[..],
        )?;
        let announcement = Self {
            daemon,
            service: info.get_fullname().to_owned(),
        };
        announcement.daemon.register(if ips.is_empty() {
            info.enable_addr_auto()
        } else {
            info
        })?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // Wait until the mDNS goodbye packet is sent, so that the host leaves every player's list
        // at once.
        _ = self
            .daemon
            .unregister(&self.service)
            .map(|done| done.recv_timeout(Duration::from_millis(300)));
        _ = self.daemon.shutdown();
    }
}
