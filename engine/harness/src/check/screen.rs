//! Expectations of what a player's screen shows.

use packwright_client::{Interface, Replica};
use packwright_content::{Id, ScreenCheck};

use super::{Checker, Mismatch, compare, compare_text};
use crate::player::having;

impl Checker<'_> {
    pub(super) fn screen(
        &self,
        check: &ScreenCheck,
        interface: &Interface,
        replica: &Replica,
    ) -> Result<Option<Mismatch>, String> {
        let screens = interface.shown();
        let having = |name: &str| having(name, interface).map(|nth| screens[nth]);
        Ok(match check {
            ScreenCheck::Front(id) => {
                compare("screen", id.as_ref().map_or("none", Id::as_str), interface.front_id().unwrap_or("none"))
            }
            ScreenCheck::Text(name, text) => {
                let page = &having(name)?.page;
                let actual = page.area_of(name).and(page.text_of(name)).ok_or(format!("cannot see {name:?}"))?;
                compare(&format!("text.{name}"), format!("{text:?}"), format!("{actual:?}"))
            }
            // A row that a list has never had is not shown either.
            ScreenCheck::Shown(name, false)
                if screens.iter().any(|it| it.page.repeats(name.split('[').next().unwrap_or(name))) =>
            {
                compare(&format!("shown.{name}"), false, screens.iter().any(|it| it.page.area_of(name).is_some()))
            }
            ScreenCheck::Shown(name, is_shown) => {
                compare(&format!("shown.{name}"), *is_shown, having(name)?.page.area_of(name).is_some())
            }
            ScreenCheck::Disabled(name, is_disabled) => {
                compare(&format!("disabled.{name}"), *is_disabled, having(name)?.page.is_disabled(name))
            }
            ScreenCheck::Drawn(name, totals) => {
                self.compare_items(&format!("drawn.{name}"), totals, having(name)?.stack_in(name), replica.catalog())
            }
            ScreenCheck::Tooltip(part) => {
                compare_text("tooltip", part, &interface.tooltip(replica).unwrap_or_default())
            }
            ScreenCheck::Focus(name) => {
                compare("focus", &**name, screens.iter().find_map(|it| it.page.focused()).unwrap_or("none"))
            }
        })
    }
}
