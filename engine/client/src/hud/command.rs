//! `/hud`.

use packwright_base::did_you_mean;
use packwright_hud::{Entry, Rect};

use super::arrangement::{Arrangement, Measured};

pub(crate) const USAGE: &str = "/hud [open | show KEY | hide KEY | reset [KEY]]";

impl Arrangement {
    /// `words` follow `/hud`. Returns what to tell the player.
    pub(crate) fn run(&mut self, words: &[&str]) -> String {
        match *words {
            [] => Vec::from_iter(self.elements.iter().map(|it| self.describe(it))).join("\n"),
            ["reset"] => {
                self.reset_all();
                "Every element is back in its place.".into()
            }
            ["reset", key] if self.layout.0.remove(key).is_some() => format!("{key} is back in its place."),
            [verb @ ("show" | "hide" | "reset"), key] => match self.find(key).map(|it| it.outline.is_movable) {
                None => {
                    let help = did_you_mean(key, self.elements.iter().map(|it| &*it.key));
                    format!("The HUD has no element {key:?}: {}", help.as_deref().unwrap_or("/hud lists them."))
                }
                Some(false) => format!("{key} is fixed."),
                Some(true) if verb == "reset" => format!("{key} is in its place already."),
                Some(true) => {
                    self.set_visible(key, verb == "show");
                    format!("{key} is {}.", if verb == "show" { "visible" } else { "hidden" })
                }
            },
            _ => format!("Usage: {USAGE}"),
        }
    }

    fn describe(&self, element: &Measured) -> String {
        let (Entry { placement, is_visible }, Rect { corner, size }) = (self.entry(element), self.rect(element));
        let contents = match element.blocks.len() {
            _ if element.has_page => "a page".into(),
            1 => "1 block".into(),
            count => format!("{count} blocks"),
        };
        let visible = if is_visible { "visible" } else { "hidden" };
        let movable = if element.outline.is_movable { "movable" } else { "fixed" };
        let place = format!("{} at {},{}, {}×{}", placement.anchor.name(), corner.x, corner.y, size.x, size.y);
        format!("{}: {place}, {contents}, {visible}, {movable}", element.key)
    }
}
