//! Addresses as people type them.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::NetError;

/// A UDP port.
pub const DEFAULT_PORT: u16 = 25580;

/// One spelling of `HOST` or `HOST:PORT`, always with its port.
pub(crate) fn in_full(address: &str) -> String {
    match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_PORT).to_string(),
        Err(_) if address.contains(':') => address.to_ascii_lowercase(),
        Err(_) => format!("{}:{DEFAULT_PORT}", address.to_ascii_lowercase()),
    }
}

/// What `HOST` or `HOST:PORT` means. Of a name's addresses, both ends take the first of IPv4 if there is one.
pub fn resolve(address: &str) -> Result<SocketAddr, NetError> {
    let all = in_full(address).to_socket_addrs().map_err(NetError::address("find", address))?;
    all.min_by_key(SocketAddr::is_ipv6).ok_or("it has no address").map_err(NetError::address("find", address))
}
