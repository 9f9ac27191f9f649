use std::sync::Arc;

use packwright_content::Digest;
use rustc_hash::FxHashMap;

use super::{checked::Checked, template::Template};

/// Results by the digests of the files that they were made from.
#[derive(Default)]
pub(crate) struct Cache {
    pub(super) templates: Memo<Template>,
    pub(super) checked: Memo<Checked>,
}

/// It keeps what this load and the one before have used.
pub(super) struct Memo<T>([FxHashMap<Digest, Arc<T>>; 2]);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Memo<T> {
    pub(super) fn age(&mut self) {
        self.0[1] = std::mem::take(&mut self.0[0]);
    }

    pub(super) fn recall(&mut self, key: Digest, make: impl FnOnce() -> T) -> Arc<T> {
        let [new, old] = &mut self.0;
        new.entry(key).or_insert_with(|| old.remove(&key).unwrap_or_else(|| Arc::new(make()))).clone()
    }
}
