mod checks;
mod faults;
mod keyboard;
mod painting;
mod pointer;
mod values;

use std::sync::Arc;

use glam::{UVec2, Vec2};
use packwright_content::PageOverrides;
use packwright_loader::{Loader, PackSource};
use packwright_ui::{Keyed, Page, Pages, Stroke, Viewport};

const PATH: &str = "/t/a.html";
const SIZE: UVec2 = UVec2::new(800, 480);
const SCALE: f32 = 2.0;
const STYLE: &str = "body { margin: 0; font-size: 8px } slot, .box { display: block; width: 10px; height: 10px }
    .on { background: #f00 } input, button { display: block; margin: 0 }";

fn pages_with(html: &str, others: &[(&str, &str)]) -> Pages {
    let page = format!("<!DOCTYPE html><link rel=stylesheet href=look.css>{html}");
    let own =
        [("pack.toml", "format = 1\nid = 't'\nversion = '1.0.0'"), ("pages/a.html", &page), ("pages/look.css", STYLE)];
    let outcome = Loader::default().load(&[PackSource::from_files("t", own.iter().chain(others).copied())]);
    Pages::new(&outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)))
}

fn open_in(pages: &Pages) -> Page {
    let mut page = Page::open(pages, PATH, Viewport::new(SIZE));
    page.refresh(0.0);
    page
}

fn open(html: &str) -> Page {
    open_in(&pages_with(html, &[]))
}

/// Hands the page engine what the loader would refuse.
fn open_unchecked(html: &str) -> Page {
    let files = [(PATH.to_owned(), format!("<style>{STYLE}</style>{html}").as_bytes().into())].into();
    open_in(&Pages { overrides: Arc::new(PageOverrides { files, ..PageOverrides::default() }), ..pages_with("", &[]) })
}

/// Its left, top, width and height, in GUI pixels.
fn rectangle(page: &Page, name: &str) -> Option<[f32; 4]> {
    page.area_of(name).map(|it| [it.min.x, it.min.y, it.size().x, it.size().y].map(|length| (length / SCALE).round()))
}

fn point(page: &mut Page, x: f32, y: f32) -> Option<String> {
    page.point_at(Vec2::new(x, y) * SCALE);
    page.pointed().next().map(Into::into)
}

fn click(page: &mut Page, name: &str) -> Vec<String> {
    page.refresh(0.0);
    page.point_at(page.area_of(name).unwrap().centre());
    page.press();
    let clicked = page.release();
    page.refresh(0.0);
    clicked
}

/// `chord` may start with `Shift+` or `Control+`.
fn key(page: &mut Page, chord: &str) -> Keyed {
    let name = chord.rsplit('+').next().unwrap();
    page.key(Stroke { name, shift: chord.contains("Shift+"), control: chord.contains("Control+") })
}

fn count(page: &Page, color: [u8; 4]) -> usize {
    page.picture().pixels.chunks(4).filter(|pixel| *pixel == color).count()
}

const RED: [u8; 4] = [255, 0, 0, 255];
