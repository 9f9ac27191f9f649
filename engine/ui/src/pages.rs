//! All that a page can reach.

use std::sync::Arc;

use blitz_traits::net::{Bytes, NetHandler, NetProvider, Request};
use packwright_content::{DEFAULT_LANGUAGE, Generation, PageOverrides};

/// The scheme under which pages are opened. No other is ever answered with anything.
pub(crate) const SCHEME: &str = "pack";

/// A generation's pages, as one player has them.
#[derive(Clone)]
pub struct Pages {
    pub generation: Arc<Generation>,
    pub overrides: Arc<PageOverrides>,
    pub language: Arc<str>,
}

impl Pages {
    pub fn new(generation: &Arc<Generation>) -> Self {
        Self { generation: generation.clone(), overrides: Arc::default(), language: DEFAULT_LANGUAGE.into() }
    }

    /// In the player's language.
    pub fn text<'a>(&'a self, written: &'a str) -> &'a str {
        self.generation.text(written, &self.language)
    }

    pub(crate) fn file(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.overrides.files.get(path).or_else(|| self.generation.page_file(path))
    }
}

impl PartialEq for Pages {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.generation, &other.generation)
            && Arc::ptr_eq(&self.overrides, &other.overrides)
            && self.language == other.language
    }
}

impl NetProvider for Pages {
    fn fetch(&self, _: usize, request: Request, handler: Box<dyn NetHandler>) {
        let path = (request.url.scheme() == SCHEME).then(|| request.url.path().to_ascii_lowercase());
        let file = path.and_then(|path| self.file(&path).cloned());
        // A fetch left unanswered would keep the whole page blank.
        handler.bytes(request.url.into(), file.map_or_else(Bytes::new, Bytes::from_owner));
    }
}
