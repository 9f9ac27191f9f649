use std::collections::BTreeSet;

use packwright_content::{Book, BookKey, BookSettings};

use super::{Allowance, Payload};
use crate::{Settings, Unset};

/// The server's end of one connection.
#[derive(Debug, Default)]
pub struct Authority {
    /// What the client has offered so far, of the registered keys.
    offered: BTreeSet<BookKey>,
    negotiated: Option<BTreeSet<BookKey>>,
    epoch: u64,
    revision: u64,
    /// The number of the last request. Like the allowance, it outlasts snapshots and offers.
    last_request: u64,
    allowance: Allowance,
    outbox: Vec<Payload>,
}

impl Authority {
    /// No two connections to a server have the same number, and so none share an epoch.
    pub fn new(connection: u64) -> Self {
        Self { epoch: connection << 32, ..Self::default() }
    }

    /// None until the client has offered its keys.
    pub fn negotiated(&self) -> Option<&BTreeSet<BookKey>> {
        self.negotiated.as_ref()
    }

    /// Deals with one payload at the tick `now`. Returns the change that it made, if any.
    pub fn hear(
        &mut self,
        bytes: &[u8],
        now: u64,
        registered: &BTreeSet<BookKey>,
        all: &mut Settings,
    ) -> Option<(BookKey, BookSettings)> {
        let payload = Payload::decode(bytes);
        if let Ok(Payload::Offer { keys, is_last }) = &payload {
            self.offered.extend(keys.iter().filter(|key| registered.contains(key)).cloned());
            // The other parts are not answered, so they cost no allowance.
            is_last.then_some(())?;
            self.negotiated = Some(std::mem::take(&mut self.offered));
        }
        let is_allowed = self.allowance.spend(now);
        let negotiated = self.negotiated.as_ref()?;
        match payload {
            _ if !is_allowed => self.outbox.push(Payload::Busy),
            Ok(Payload::Request { epoch, number, key, settings })
                if epoch == self.epoch && number > self.last_request && negotiated.contains(&key) =>
            {
                self.last_request = number;
                let is_change = self.set(&key, settings, all) == Ok(true);
                self.outbox.push(Payload::Settled { epoch, revision: self.revision, number });
                return is_change.then_some((key, settings));
            }
            _ => self.snapshot(all),
        }
        None
    }

    /// The one way that a custom book's settings change, for a request or for the server itself.
    pub fn set(&mut self, key: &BookKey, settings: BookSettings, all: &mut Settings) -> Result<bool, Unset> {
        let is_change = all.set(&Book::Custom(key.clone()), settings)?;
        if is_change && self.negotiated.as_ref().is_some_and(|keys| keys.contains(key)) {
            self.revision += 1;
            self.outbox.push(Payload::Change {
                epoch: self.epoch,
                revision: self.revision,
                key: key.clone(),
                settings,
            });
        }
        Ok(is_change)
    }

    /// Starts a new epoch, if the client has negotiated.
    pub fn snapshot(&mut self, all: &Settings) {
        let Some(keys) = &self.negotiated else { return };
        (self.epoch, self.revision) = (self.epoch + 1, 0);
        let books = keys.iter().map(|key| (key.clone(), all.custom().get(key).copied().unwrap_or_default())).collect();
        self.outbox.push(Payload::Snapshot { epoch: self.epoch, books });
    }

    /// What is to be sent, in order.
    pub fn take_payloads(&mut self) -> Vec<Payload> {
        std::mem::take(&mut self.outbox)
    }
}
