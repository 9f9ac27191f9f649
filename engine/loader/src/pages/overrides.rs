//! A player's own files, laid over those of the packs.

mod folder;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_base::{Code, Place, SourceText, closest};
use packwright_content::{Generation, Need, PageOverrides};

use super::{Cache, Flaw, Link, Site, Source};

/// What pages get when `files`, each named `PACK/FILE`, take the place of the packs' own.
///
/// They go through the same checks as a pack's, but may name any loaded pack's files, in any letter case.
pub fn override_pages(generation: &Generation, files: &[(String, Vec<u8>)]) -> PageOverrides {
    let mut warnings = BTreeSet::new();
    let (own, unreadable) = folder::read(generation, files, &mut warnings);
    if own.is_empty() {
        return PageOverrides { warnings: Vec::from_iter(warnings), ..PageOverrides::default() };
    }
    let paths = BTreeSet::from_iter(own.keys().cloned());
    let originals = generation.page_sources.iter().map(|(spelling, bytes)| Source::new(spelling, Some(bytes.clone())));
    let mut sources = BTreeMap::from_iter(originals.map(|source| (source.spelling.to_ascii_lowercase(), source)));
    let added =
        Vec::from_iter(paths.iter().filter(|it| !sources.contains_key(*it) && generation.page_file(it).is_none()));
    let mut cache = Cache::default();
    let containers = containers(generation, &Site::new(sources.clone(), &mut cache));
    sources.extend(own);
    let overlay = Overlay { generation, site: Site::new(sources, &mut cache), unreadable, containers };

    let (mut undrawn, mut told) = (BTreeMap::new(), BTreeSet::new());
    let is_page = |path: &&String| path.ends_with(".html") && (!overlay.site.is_part(path) || overlay.is_shown(path));
    let pages = BTreeSet::from_iter(overlay.site.paths().filter(is_page));
    for page in &pages {
        if let Some(warning) = overlay.objection(page) {
            undrawn.insert((*page).clone(), warning);
            told.extend(overlay.site.parts_of(page).into_iter().chain(overlay.site.sheets_of(page)));
        }
    }
    for path in overlay.site.paths().filter(|path| !undrawn.contains_key(*path)) {
        let is_whole = pages.contains(path) || !overlay.site.is_part(path);
        let mut flaws = overlay.file_flaws(path);
        if is_whole {
            flaws.extend(overlay.site.flaws(path).into_iter().chain(overlay.missing(overlay.site.links(path))));
        }
        // The packs' own warnings are for their authors, and a page that is not drawn has its one warning.
        flaws.retain(|it| {
            (paths.contains(&*it.at.file) || it.code != Code::NotDrawn)
                && !(it.is_unsafe() && told.contains(&*it.at.file))
        });
        warnings.extend(flaws.iter().map(|flaw| overlay.describe(flaw)));
    }
    let named = overlay.site.named();
    for path in added.into_iter().filter(|path| !named.contains(*path)) {
        let meant = closest(path, generation.pages.keys()).map(|it| format!(" (did you mean \"{it}\"?)"));
        warnings.insert(format!("{path} overrides no file, and no page names it{}", meant.unwrap_or_default()));
    }
    let is_new =
        |(path, bytes): &(String, Arc<[u8]>)| generation.pages.get(path) != Some(bytes) && !undrawn.contains_key(path);
    let files = overlay.site.served().into_iter().filter(is_new).collect();
    PageOverrides { files, undrawn, warnings: Vec::from_iter(warnings) }
}

/// The containers of each screen's own page. Without one, a player could not reach what is in it.
fn containers<'a>(generation: &'a Generation, site: &Site<'_>) -> BTreeMap<&'a str, Vec<Need>> {
    let need = |id: &String| Need { id: id.clone(), tag: Some("container"), within: None };
    let pages = generation.screens.values().iter().filter_map(|it| Some((&*it.page, site.outline(&it.page)?)));
    pages.map(|(page, outline)| (page, outline.containers.iter().map(need).collect())).collect()
}

struct Overlay<'a> {
    generation: &'a Generation,
    site: Site<'a>,
    unreadable: BTreeMap<String, Flaw>,
    containers: BTreeMap<&'a str, Vec<Need>>,
}

impl Overlay<'_> {
    fn is_shown(&self, page: &str) -> bool {
        self.generation.screens.values().iter().any(|screen| screen.page == page)
    }

    fn missing(&self, links: &[Link]) -> impl Iterator<Item = Flaw> {
        let is_there = |path: &str| self.site.source(path).is_some() || self.generation.page_file(path).is_some();
        links.iter().filter(move |link| !is_there(&link.path())).map(|link| {
            let (message, help) = self.site.absence(&link.written, &link.path());
            link.at.clone().flaw(Code::MissingFile, message).help(help)
        })
    }

    /// What keeps a file from being read, wherever it is used.
    fn file_flaws(&self, path: &str) -> Vec<Flaw> {
        let unreadable = self.unreadable.get(path).cloned().into_iter();
        unreadable.chain(self.missing(self.site.template_links(path))).chain(self.site.template_flaws(path)).collect()
    }

    /// The one warning of a page that must not be drawn.
    fn objection(&self, page: &str) -> Option<String> {
        let (parts, sheets) = (self.site.parts_of(page), self.site.sheets_of(page));
        let of_files = parts.iter().chain(&sheets).flat_map(|path| self.file_flaws(path));
        let of_sheets = sheets.iter().flat_map(|path| self.site.flaws(path));
        let mut flaws = of_files.chain(self.site.flaws(page)).chain(of_sheets);
        let breach = |piece: String| format!("Page {page} does not match its contract: {piece}");
        match (flaws.find(Flaw::is_unsafe), self.site.outline(page)) {
            (Some(flaw), _) if flaw.code == Code::BrokenContract => Some(breach(self.describe(&flaw))),
            (Some(flaw), _) => Some(format!("Page {page} is not drawn: {}", self.describe(&flaw))),
            (None, None) => Some(format!("Page {page} is not drawn: the pages take too long to render")),
            (None, Some(outline)) => {
                let Generation { screens, menus, .. } = self.generation;
                let needs = screens.values().iter().filter(|it| it.page == page).flat_map(|it| &it.contract);
                let needs = needs.chain(self.containers.get(page).into_iter().flatten());
                let menus = menus.values().iter().filter(|menu| screens[menu.screen].page == page);
                let slots = menus.flat_map(|menu| outline.slot_flaws(menu)).filter(Flaw::is_unsafe);
                let pieces = needs.filter_map(|need| outline.breach(need)).map(|piece| format!("it {piece}"));
                pieces.chain(slots.map(|flaw| self.describe(&flaw))).next().map(breach)
            }
        }
    }

    fn describe(&self, Flaw { at, message, help, .. }: &Flaw) -> String {
        let text = self.site.source(&at.file).and_then(Source::text).unwrap_or_default();
        let place = Place::new(&SourceText::new(&*at.file, text), at.span.clone());
        format!("{place}: {message}{}", help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default())
    }
}
