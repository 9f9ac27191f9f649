//! What one client, and all together, may cost a server.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Connections that have not yet been admitted or refused.
    pub handshakes: usize,
    /// Those who are playing, or fetching the content in order to.
    pub players: usize,
    /// From the first packet until the client has given its name.
    pub greeting: Duration,
    /// For fetching and linking the content, on joining.
    pub download: Duration,
    /// Between two requests. A client sends a move on every tick, even standing still.
    pub silence: Duration,
    pub requests_per_second: u32,
    /// Requests that may come at once, as they do after a stall.
    pub burst: u32,
    /// The bytes of updates that may wait for one client.
    pub backlog: usize,
    /// Reloads whose content a client has not yet asked for. Each keeps a generation in memory.
    pub reloads_behind: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            handshakes: 64,
            players: 100,
            greeting: Duration::from_secs(10),
            download: Duration::from_secs(30 * 60),
            silence: Duration::from_secs(120),
            requests_per_second: 200,
            burst: 2000,
            backlog: 32 << 20,
            reloads_behind: 32,
        }
    }
}

/// A token bucket.
pub(super) struct Allowance {
    left: f64,
    as_of: Instant,
}

impl Allowance {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { left: limits.burst.into(), as_of: Instant::now() }
    }

    pub(super) fn spend(&mut self, limits: &Limits) -> Result<(), String> {
        let since = std::mem::replace(&mut self.as_of, Instant::now());
        let earned = (self.as_of - since).as_secs_f64() * f64::from(limits.requests_per_second);
        self.left = (self.left + earned).min(limits.burst.into()) - 1.0;
        if self.left < 0.0 {
            return Err(format!("the client sent more than {} requests a second", limits.requests_per_second));
        }
        Ok(())
    }
}
