//! A set of files that refer to each other, and what each of them comes to.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_base::{Code, closest};

use super::{
    Cache, Flaw, Link, Outline, Position, Source,
    checked::{Checked, check_asset, check_page},
    styles::Styles,
    template::{self, Template},
};
use crate::{fault::quoted, limits, source::digest_of};

/// Keeps many broken links among many files cheap to report.
const MOST_COMPARED: usize = 1000;
/// What a byte of a rendered page costs to check and to keep, in the units of [`limits::PAGE_WORK`].
const READING: usize = 4;

/// Every map is by `/PACK/FILE`, in lower case.
pub(crate) struct Site<'a> {
    cache: &'a mut Cache,
    sources: BTreeMap<String, Source>,
    templates: BTreeMap<String, Arc<Template>>,
    checked: BTreeMap<String, Arc<Checked>>,
    styles: BTreeMap<String, Styles>,
    /// The files that others extend or include.
    parts: BTreeSet<String>,
    work: usize,
}

impl<'a> Site<'a> {
    pub(crate) fn new(sources: BTreeMap<String, Source>, cache: &'a mut Cache) -> Self {
        cache.templates.age();
        cache.checked.age();
        let mut paths = Vec::from_iter(sources.keys().cloned());
        let (templates, checked, styles, parts) = Default::default();
        let mut site = Self { cache, sources, templates, checked, styles, parts, work: 0 };
        paths.iter().for_each(|path| site.scan(path));
        // A page is judged together with its style sheets, so those come first.
        paths.sort_by_key(|path| site.templates.contains_key(path));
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
        if let Some(page) = checked.served.as_ref().filter(|_| checked.outline.is_some()) {
            let styles = Styles::of(&checked, &self.checked);
            self.work += page.len() * READING + styles.work;
            self.styles.insert(path.into(), styles);
        }
        self.work += checked.work;
        if self.work > limits::ALL_PAGES_WORK {
            let message = "with this one, the pages take too long to render";
            let flaw = Position::new(&path.into(), 0..0).flaw(Code::Limit, message);
            checked = Arc::new(Checked { flaws: vec![flaw.clone()], syntax_flaw: Some(flaw), ..Checked::default() });
        }
        self.checked.insert(path.into(), checked);
    }

    pub(crate) fn source(&self, path: &str) -> Option<&Source> {
        self.sources.get(path)
    }

    /// Whether it may make sense only inside another file.
    pub(crate) fn is_part(&self, path: &str) -> bool {
        path.ends_with(".tera") || self.parts.contains(path) && self.templates.contains_key(path)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &String> {
        self.sources.keys()
    }

    /// The files that this one extends or includes.
    pub(crate) fn template_links(&self, path: &str) -> &[Link] {
        self.templates.get(path).map_or(&[], |template| &template.links)
    }

    /// What is wrong with a file wherever it is used.
    pub(crate) fn template_flaws(&self, path: &str) -> impl Iterator<Item = Flaw> {
        let own = self.templates.get(path).into_iter().flat_map(|template| &template.flaws);
        own.chain(self.checked.get(path).and_then(|checked| checked.syntax_flaw.as_ref())).cloned()
    }

    /// The page itself, and the files that it is made from.
    pub(super) fn parts_of(&self, page: &str) -> Vec<String> {
        let mut parts = vec![page.to_owned()];
        for next in 0..limits::PAGE_TEMPLATES {
            for path in parts.get(next).map_or(&[][..], |part| self.template_links(part)).iter().map(Link::path) {
                if parts.len() <= limits::PAGE_TEMPLATES && !parts.contains(&path) {
                    parts.push(path);
                }
            }
        }
        parts
    }

    pub(super) fn sheets_of(&self, page: &str) -> Vec<String> {
        self.styles.get(page).map(|styles| styles.sheets.clone()).unwrap_or_default()
    }

    /// Every file that another refers to.
    pub(super) fn named(&self) -> BTreeSet<String> {
        self.checked.values().flat_map(|it| &it.links).map(Link::path).chain(self.parts.iter().cloned()).collect()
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
        own.chain(self.styles.get(path).and_then(|styles| styles.flaw.clone())).collect()
    }

    /// The message and the help for an address that leads nowhere.
    pub(crate) fn absence(&self, written: &str, path: &str) -> (String, String) {
        let help = closest(path, self.sources.keys().take(MOST_COMPARED)).map_or_else(
            || "pages reach only the files of packs' pages/ and textures/, as /PACK/FILE".into(),
            |meant| format!("did you mean \"{meant}\"?"),
        );
        (format!("there is no file {}", quoted(written)), help)
    }

    /// Leaves out all that the page engine must not be given, such as a part that is not sound as a page.
    pub(crate) fn served(&self) -> BTreeMap<String, Arc<[u8]>> {
        let is_sound = |path: &str| !path.ends_with(".tera") && !self.flaws(path).iter().any(Flaw::is_unsafe);
        let sound = self.checked.iter().filter(|(path, _)| is_sound(path));
        sound.filter_map(|(path, checked)| Some((path.clone(), checked.served.clone()?))).collect()
    }

    pub(crate) fn sources(&self) -> BTreeMap<String, Arc<[u8]>> {
        self.sources.values().filter_map(|it| Some((it.spelling.clone(), it.bytes.clone()?))).collect()
    }
}
