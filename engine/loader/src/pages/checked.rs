//! One file, and what it comes to.

use std::sync::Arc;

use packwright_base::Code;
use packwright_content::Digest;

use super::{
    Flaw, Link, Outline,
    css::{self, Variables},
    drawing, html,
    notes::Notes,
    picture,
    template::{self, Rendered, Template, Text},
};
use crate::{limits, source::digest_of};

#[derive(Clone)]
pub(crate) struct Source {
    /// As `/PACK/FILE`, in its file's letter case.
    pub spelling: String,
    /// Text is UTF-8. None if the file could not be read, which has been reported.
    pub bytes: Option<Arc<[u8]>>,
    pub digest: Digest,
}

impl Source {
    pub(crate) fn new(spelling: &str, bytes: Option<Arc<[u8]>>) -> Self {
        Self { spelling: spelling.into(), digest: digest_of(spelling, bytes.as_deref().unwrap_or_default()), bytes }
    }

    pub(super) fn text(&self) -> Option<&str> {
        str::from_utf8(self.bytes.as_ref()?).ok()
    }

    /// Covers all that a result may depend on.
    pub(super) fn key(&self) -> Digest {
        digest_of(&self.spelling, &self.digest.0)
    }
}

/// What a file comes to.
#[derive(Debug, Default)]
pub(super) struct Checked {
    /// What the page engine gets for it. None if it could not be read to its end.
    pub served: Option<Arc<[u8]>>,
    pub outline: Option<Outline>,
    pub links: Vec<Link>,
    pub flaws: Vec<Flaw>,
    /// A mistake in how its templates are written, which is one wherever they are used.
    pub syntax_flaw: Option<Flaw>,
    pub style_bytes: usize,
    pub variables: Variables,
    /// See [`limits::PAGE_WORK`].
    pub work: usize,
}

impl Checked {
    pub(super) fn is_over_a_limit(&self) -> bool {
        self.flaws.iter().any(|flaw| flaw.code == Code::Limit)
    }
}

pub(super) fn check_page(source: &Source, files: &[Arc<Template>]) -> Checked {
    match template::render(files) {
        Rendered { text: Ok(text), work } => Checked { work, ..html::read(&source.spelling, &text) },
        Rendered { text: Err(failure), work } => match failure {
            template::Failure::Syntax(flaw) => Checked { syntax_flaw: Some(flaw), work, ..Checked::default() },
            template::Failure::Use(flaws) => Checked { flaws, work, ..Checked::default() },
        },
    }
}

/// A style sheet or a picture.
pub(super) fn check_asset(path: &str, source: &Source) -> Checked {
    let Some(bytes) = &source.bytes else { return Checked::default() };
    let is_text = !path.ends_with(".png");
    let text = Text::verbatim(&path.into(), is_text.then(|| source.text()).flatten().unwrap_or_default());
    let mut notes = Notes::new(&source.spelling, &text);
    match path.rsplit('.').next() {
        Some("css") => css::read_sheet(0..bytes.len(), false, &mut notes),
        Some("svg") if bytes.len() > limits::PAGE_BYTES => {
            notes.limit(0..0, format!("a drawing is at most {} MiB", limits::PAGE_BYTES >> 20));
        }
        Some("svg") => drawing::read_file(&mut notes),
        _ => drop(picture::fault(bytes).and_then(|(code, message)| notes.add(code, 0..0, message))),
    }
    Checked { served: Some(bytes.clone()), ..notes.checked }
}
