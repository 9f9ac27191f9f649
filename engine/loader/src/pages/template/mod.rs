//! Runs Tera on pages, within a budget, and keeps track of where each part of the result was written.

mod file;
mod lexer;
mod meter;
mod names;
mod prepare;
mod text;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use file::Template;
use meter::Meter;
use packwright_base::{Code, did_you_mean};
use tera::{Context, ErrorKind};
pub(super) use text::Text;

use super::Flaw;
use crate::{fault::quoted, limits};

/// What a byte of a template costs to compile, in the units of [`limits::PAGE_WORK`].
const COMPILING: usize = 2;

pub(super) struct Rendered {
    pub text: Result<Text, Failure>,
    pub work: usize,
}

pub(super) enum Failure {
    Syntax(Flaw),
    /// These might not be mistakes if the file were included in another.
    Use(Vec<Flaw>),
}

/// The file at `path`, then all that it extends or includes. An error is None if another file has that mistake.
pub(super) fn gather(all: &BTreeMap<String, Arc<Template>>, path: &str) -> Result<Vec<Arc<Template>>, Option<Flaw>> {
    let mut gathering = Gathering { all, files: Vec::new(), heights: BTreeMap::new(), chain: Vec::new() };
    gathering.visit(&all[path]).map(|_| gathering.files)
}

struct Gathering<'a> {
    all: &'a BTreeMap<String, Arc<Template>>,
    files: Vec<Arc<Template>>,
    /// The longest chain that starts at each finished file.
    heights: BTreeMap<&'a str, usize>,
    chain: Vec<&'a str>,
}

impl<'a> Gathering<'a> {
    fn visit(&mut self, file: &'a Arc<Template>) -> Result<usize, Option<Flaw>> {
        file.flaws.is_empty().then_some(()).ok_or(None)?;
        self.files.push(file.clone());
        self.chain.push(&file.path);
        let mut height = 0;
        for link in &file.links {
            let (path, flaw) = (link.path(), |code, message: String| Some(link.at.clone().flaw(code, message)));
            if !path.ends_with(".html") && !path.ends_with(".tera") {
                return Err(flaw(Code::Template, "a page extends and includes only .html and .tera files".into()));
            }
            let next = self.all.get(&path).ok_or(None)?;
            if let Some(start) = self.chain.iter().position(|it| *it == path) {
                // Each file of a circle finds it, and the first by name reports it.
                let is_first = start == 0 && self.chain.iter().min() == self.chain.first();
                let message = format!("these files extend or include each other: {} → {path}", self.chain.join(" → "));
                return Err(flaw(Code::Template, message).filter(|_| is_first));
            }
            let known = self.heights.get(&*path).copied();
            if self.chain.len() + known.unwrap_or(1) > limits::PAGE_TEMPLATE_DEPTH {
                let message =
                    format!("files extend or include each other more than {} deep", limits::PAGE_TEMPLATE_DEPTH);
                return Err(flaw(Code::Limit, message));
            }
            if known.is_none() && self.files.len() == limits::PAGE_TEMPLATES {
                return Err(flaw(Code::Limit, format!("a page is made from at most {} files", limits::PAGE_TEMPLATES)));
            }
            height = height.max(known.map_or_else(|| self.visit(next), Ok)?);
        }
        self.chain.pop();
        self.heights.insert(&file.path, height + 1);
        Ok(height + 1)
    }
}

/// `files` is what [`gather`] gave.
pub(super) fn render(files: &[Arc<Template>]) -> Rendered {
    if files[0].prepared.is_none() {
        return Rendered { text: Ok(Text::verbatim(&files[0].path, &files[0].text)), work: 0 };
    }
    let files = Vec::from_iter(files.iter().map(Template::for_tera));
    let meter = Meter::default();
    let text = match unknown_names(&files) {
        flaws if flaws.is_empty() => run(&files, &meter),
        flaws => Err(Failure::Use(flaws)),
    };
    let work = meter.account().work;
    Rendered { text, work }
}

fn run(files: &[Arc<Template>], meter: &Meter) -> Result<Text, Failure> {
    let mut tera = meter.tera(files);
    let texts = files.iter().map(|file| (&*file.path, file.prepared.as_deref().unwrap_or_default()));
    let paid = meter.account().charge(texts.clone().map(|(_, text)| COMPILING * text.len()).sum());
    let compiled = paid.and_then(|()| tera.add_raw_templates(texts));
    let result = compiled.and_then(|()| tera.render_to(&files[0].path, &Context::new(), meter.clone()));
    let mut account = meter.account();
    let Err(error) = result else { return Ok(std::mem::take(&mut account.text)) };
    let (at, message) = match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            let file = files.iter().find(|file| *file.path == *report.filename()).unwrap_or(&files[0]);
            (file.origin(&report.span().range), report.message().to_owned())
        }
        other => (account.text.current().unwrap_or(files[0].at(0..0)), other.to_string()),
    };
    Err(match (account.excess.take(), error.kind()) {
        (Some(excess), _) => Failure::Use(vec![at.flaw(Code::Limit, excess)]),
        (None, ErrorKind::SyntaxError(_)) => Failure::Syntax(at.flaw(Code::Template, in_our_style(&message))),
        (None, _) => Failure::Use(vec![at.flaw(Code::Template, in_our_style(&message))]),
    })
}

fn in_our_style(message: &str) -> String {
    let line = message.lines().next().unwrap_or_default();
    let mut letters = line[..line.floor_char_boundary(300)].trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Blocks and components that the files name and do not define, or define twice.
fn unknown_names(files: &[Arc<Template>]) -> Vec<Flaw> {
    let (mut components, mut flaws) = (BTreeMap::new(), Vec::new());
    for file in files {
        for (name, span) in &file.components {
            let first = components.insert(&**name, file.at(span.clone()));
            let flaw = || {
                file.at(span.clone()).flaw(Code::Template, format!("the component {} is defined twice", quoted(name)))
            };
            flaws.extend(first.map(|first| Flaw { first: Some(first), ..flaw() }));
        }
    }
    let parent_of = |file: &&Arc<Template>| files.iter().find(|it| Some(&*it.path) == file.parent.as_deref());
    for file in files {
        let ancestors = std::iter::successors(parent_of(&file), parent_of);
        let inherited = ancestors.flat_map(|it| &it.blocks).map(|(name, span)| (&**name, file.at(span.clone())));
        let inherited = BTreeMap::from_iter(inherited);
        let blocks = file.blocks.iter().filter(|_| file.parent.is_some());
        let blocks = blocks.map(|it| (it, &inherited, "the page that this extends has no block"));
        let named = blocks.chain(file.calls.iter().map(|it| (it, &components, "there is no component")));
        let unknown = named.filter(|((name, _), known, _)| !known.contains_key(&**name));
        flaws.extend(unknown.take(20).map(|((name, span), known, message)| {
            let flaw = file.at(span.clone()).flaw(Code::Template, format!("{message} {}", quoted(name)));
            flaw.help(did_you_mean(name, known.keys().copied()))
        }));
    }
    flaws
}
