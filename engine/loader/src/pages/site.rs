//! A set of files that refer to each other, and what each of them comes to.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_base::{Code, closest};
use packwright_content::Digest;
use rustc_hash::FxHashMap;

use super::{
    Flaw, Link, Position,
    css::{self, Variables},
    drawing, html,
    notes::Notes,
    outline::Outline,
    picture,
    styles::Styles,
    template::{self, Rendered, Template, Text},
};
use crate::{fault::quoted, limits, source::digest_of};

/// Keeps many broken links among many files cheap to report.
const MOST_COMPARED: usize = 1000;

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
    fn key(&self) -> Digest {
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

/// Results by the digests of the files that they were made from.
#[derive(Default)]
pub(crate) struct Cache {
    templates: Memo<Template>,
    checked: Memo<Checked>,
}

/// It keeps what this load and the one before have used.
struct Memo<T>([FxHashMap<Digest, Arc<T>>; 2]);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Memo<T> {
    fn age(&mut self) {
        self.0[1] = std::mem::take(&mut self.0[0]);
    }

    fn recall(&mut self, key: Digest, make: impl FnOnce() -> T) -> Arc<T> {
        let [new, old] = &mut self.0;
        new.entry(key).or_insert_with(|| old.remove(&key).unwrap_or_else(|| Arc::new(make()))).clone()
    }
}

/// Every map is by `/PACK/FILE`, in lower case.
pub(crate) struct Site<'a> {
    cache: &'a mut Cache,
    sources: BTreeMap<String, Source>,
    templates: BTreeMap<String, Arc<Template>>,
    checked: BTreeMap<String, Arc<Checked>>,
    /// The files that others extend or include.
    parts: BTreeSet<String>,
    work: usize,
}

impl<'a> Site<'a> {
    pub(crate) fn new(sources: BTreeMap<String, Source>, cache: &'a mut Cache) -> Self {
        cache.templates.age();
        cache.checked.age();
        let paths = Vec::from_iter(sources.keys().cloned());
        let (templates, checked, parts) = Default::default();
        let mut site = Self { cache, sources, templates, checked, parts, work: 0 };
        paths.iter().for_each(|path| site.scan(path));
        paths.iter().for_each(|path| site.check(path));
        site
    }

    /// Adds a file that no other refers to.
    pub(crate) fn add(&mut self, source: Source) {
        let path = source.spelling.to_ascii_lowercase();
        self.sources.insert(path.clone(), source);
        self.scan(&path);
        self.check(&path);
    }

    fn scan(&mut self, path: &str) {
        let source = &self.sources[path];
        let is_markup = path.ends_with(".html") || path.ends_with(".tera");
        let Some(text) = is_markup.then(|| source.text()).flatten() else { return };
        let template = self.cache.templates.recall(source.key(), || Template::new(&source.spelling, text));
        self.parts.extend(template.links.iter().map(Link::path).filter(|part| part != path));
        self.templates.insert(path.into(), template);
    }

    fn check(&mut self, path: &str) {
        if self.work > limits::ALL_PAGES_WORK {
            return;
        }
        let source = &self.sources[path];
        let mut checked = if self.templates.contains_key(path) {
            match template::gather(&self.templates, path) {
                Ok(files) => {
                    let keys = Vec::from_iter(files.iter().flat_map(|file| self.sources[&*file.path].key().0));
                    self.cache.checked.recall(digest_of(path, &keys), || check_page(source, &files))
                }
                Err(syntax_flaw) => Arc::new(Checked { syntax_flaw, ..Checked::default() }),
            }
        } else {
            self.cache.checked.recall(source.key(), || check_asset(path, source))
        };
        self.work += checked.work;
        if self.work > limits::ALL_PAGES_WORK {
            let message = "with this one, the pages' templates take too long to render";
            let flaw = Position::new(&path.into(), 0..0).flaw(Code::Limit, message);
            checked = Arc::new(Checked { flaws: vec![flaw.clone()], syntax_flaw: Some(flaw), ..Checked::default() });
        }
        self.checked.insert(path.into(), checked);
    }

    pub(crate) fn source(&self, path: &str) -> Option<&Source> {
        self.sources.get(path)
    }

    pub(crate) fn templates(&self) -> impl Iterator<Item = (&String, &Arc<Template>)> {
        self.templates.iter()
    }

    /// Whether it may make sense only inside another file.
    pub(crate) fn is_part(&self, path: &str) -> bool {
        path.ends_with(".tera") || self.parts.contains(path) && self.templates.contains_key(path)
    }

    pub(crate) fn syntax_flaw(&self, path: &str) -> Option<Flaw> {
        self.checked.get(path)?.syntax_flaw.clone()
    }

    pub(crate) fn outline(&self, path: &str) -> Option<&Outline> {
        self.checked.get(path)?.outline.as_ref()
    }

    /// The files that the page engine fetches for this one.
    pub(crate) fn links(&self, path: &str) -> &[Link] {
        self.checked.get(path).map_or(&[], |checked| &checked.links)
    }

    /// What is wrong with a file when it is used by itself.
    pub(crate) fn flaws(&self, path: &str) -> Vec<Flaw> {
        let own = self.checked.get(path).into_iter().flat_map(|checked| checked.flaws.iter().cloned());
        own.chain(self.styles(path).and_then(|styles| styles.flaw)).collect()
    }

    fn styles(&self, path: &str) -> Option<Styles<'_>> {
        Some(Styles::of(self.checked.get(path).filter(|page| page.outline.is_some())?, &self.checked))
    }

    /// The message and the help for an address that leads nowhere.
    pub(crate) fn absence(&self, written: &str, path: &str) -> (String, String) {
        let help = closest(path, self.sources.keys().take(MOST_COMPARED)).map_or_else(
            || "pages reach only the files of packs' pages/ and textures/, as /PACK/FILE".into(),
            |meant| format!("did you mean \"{meant}\"?"),
        );
        (format!("there is no file {}", quoted(written)), help)
    }

    /// A part is left out unless it is also sound as a page.
    pub(crate) fn served(&self) -> BTreeMap<String, Arc<[u8]>> {
        let is_sound = |path: &str| !self.is_part(path) || !self.flaws(path).iter().any(Flaw::is_unsafe);
        let sound = self.checked.iter().filter(|(path, _)| !path.ends_with(".tera") && is_sound(path));
        sound.filter_map(|(path, checked)| Some((path.clone(), checked.served.clone()?))).collect()
    }

    pub(crate) fn sources(&self) -> BTreeMap<String, Arc<[u8]>> {
        self.sources.values().filter_map(|it| Some((it.spelling.clone(), it.bytes.clone()?))).collect()
    }
}

fn check_page(source: &Source, files: &[Arc<Template>]) -> Checked {
    match template::render(files) {
        Rendered { text: Ok(text), work } => Checked { work, ..html::read(&source.spelling, &text) },
        Rendered { text: Err(failure), work } => match failure {
            template::Failure::Syntax(flaw) => Checked { syntax_flaw: Some(flaw), work, ..Checked::default() },
            template::Failure::Use(flaws) => Checked { flaws, work, ..Checked::default() },
        },
    }
}

/// A style sheet or a picture.
fn check_asset(path: &str, source: &Source) -> Checked {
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
