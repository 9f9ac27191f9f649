use std::collections::{BTreeMap, BTreeSet};

use packwright_content::{BookKey, BookSettings};

use super::{Payload, SECOND};
use crate::message::in_batches;

/// The client's end of one connection.
#[derive(Debug, Default)]
pub struct Mirror {
    /// None while it may differ from the server's.
    view: Option<BTreeMap<BookKey, BookSettings>>,
    epoch: u64,
    revision: u64,
    requests: u64,
    /// What has been asked for and not yet answered, with the number of the last request for it.
    pending: BTreeMap<BookKey, (u64, BookSettings)>,
    /// The ticks until it asks for a snapshot.
    retry: Option<u64>,
    outbox: Vec<Payload>,
}

impl Mirror {
    /// With no keys, it offers nothing and is sent nothing.
    pub fn new(keys: &BTreeSet<BookKey>) -> Self {
        let batches = in_batches(keys.iter().cloned(), BookKey::as_str);
        let count = batches.len();
        let offers = (1..).zip(batches).map(|(nth, keys)| Payload::Offer { keys, is_last: nth == count });
        Self { outbox: offers.collect(), ..Self::default() }
    }

    /// What the server has said. None until it has, and while a snapshot is awaited.
    pub fn view(&self) -> Option<&BTreeMap<BookKey, BookSettings>> {
        self.view.as_ref()
    }

    pub fn pending(&self, key: &BookKey) -> Option<BookSettings> {
        self.pending.get(key).map(|(_, settings)| *settings)
    }

    /// False if the book is not in the view.
    pub fn request(&mut self, key: &BookKey, settings: BookSettings) -> bool {
        let is_known = self.view.as_ref().is_some_and(|view| view.contains_key(key));
        if is_known {
            self.requests += 1;
            self.pending.insert(key.clone(), (self.requests, settings));
            self.outbox.push(Payload::Request { epoch: self.epoch, number: self.requests, key: key.clone(), settings });
        }
        is_known
    }

    pub fn hear(&mut self, bytes: &[u8]) {
        match Payload::decode(bytes) {
            Ok(Payload::Snapshot { epoch, books }) if epoch > self.epoch => {
                (self.view, self.epoch, self.revision) = (Some(books.into_iter().collect()), epoch, 0);
                (self.pending, self.retry) = Default::default();
            }
            Ok(Payload::Change { epoch, revision, key, settings })
                if (epoch, revision) > (self.epoch, self.revision) =>
            {
                let is_next = (epoch, revision) == (self.epoch, self.revision + 1);
                match self.view.as_mut().filter(|_| is_next).map(|view| view.get_mut(&key)) {
                    Some(Some(own)) => (*own, self.revision) = (settings, revision),
                    Some(None) => self.doubt(),
                    None => self.fall_behind(),
                }
            }
            Ok(Payload::Settled { epoch, revision, .. }) if (epoch, revision) > (self.epoch, self.revision) => {
                self.fall_behind()
            }
            Ok(Payload::Settled { epoch, number, .. }) if epoch == self.epoch => {
                self.pending.retain(|_, (asked, _)| *asked > number);
            }
            Ok(Payload::Busy) => (self.view, self.pending, self.retry) = (None, BTreeMap::new(), Some(SECOND)),
            Ok(Payload::Snapshot { .. } | Payload::Change { .. } | Payload::Settled { .. }) => {}
            Ok(Payload::Offer { .. } | Payload::Request { .. } | Payload::Resnapshot) | Err(_) => self.doubt(),
        }
    }

    /// Nonsense changes nothing, but may have stood for something.
    fn doubt(&mut self) {
        self.retry.get_or_insert(SECOND);
    }

    fn fall_behind(&mut self) {
        if self.view.take().is_some() || self.retry.is_none() {
            self.pending.clear();
            self.ask_for_snapshot();
        }
    }

    fn ask_for_snapshot(&mut self) {
        self.outbox.push(Payload::Resnapshot);
        self.retry = Some(SECOND);
    }

    pub fn tick(&mut self) {
        match &mut self.retry {
            Some(..=1) => self.ask_for_snapshot(),
            Some(ticks) => *ticks -= 1,
            None => {}
        }
    }

    /// What is to be sent, in order.
    pub fn take_payloads(&mut self) -> Vec<Payload> {
        std::mem::take(&mut self.outbox)
    }
}
