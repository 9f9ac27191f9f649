//! What a test expects of a player.

use packwright_base::{Code, Place};
use packwright_content::*;
use packwright_format as format;

use super::{
    TestLinker,
    expectation::{contents, items},
};
use crate::{definition::Kind, fault::quoted, link::at::At};

const NO_MENU: &str = "none";
/// The personal menu where no pack has one.
const PLAIN_INVENTORY: &str = "packwright:inventory";

impl TestLinker<'_> {
    pub(super) fn player_checks(&self, at: &At<'_>, written: &format::Expect) -> Vec<(PlayerCheck, Place)> {
        let fields = [
            (
                "menu",
                written
                    .menu
                    .as_ref()
                    .and_then(|name| generated_or(Kind::Menu, &at.key("menu"), name))
                    .map(PlayerCheck::Menu),
            ),
            ("cursor", written.cursor.as_ref().map(|all| PlayerCheck::Cursor(items(&at.key("cursor"), all)))),
            ("wear", written.wear.map(|it| PlayerCheck::Wear(it.u32()))),
            ("health", written.health.map(|it| PlayerCheck::Health(it.u32() as u8))),
            ("food", written.food.map(|it| PlayerCheck::Food(it.u32() as u8))),
            ("told", written.told.clone().map(PlayerCheck::Told)),
        ];
        let mut checks: Vec<_> =
            fields.into_iter().filter_map(|(key, check)| Some((check?, at.key(key).place(&self.source)))).collect();
        let (at_contents, at_slots) = (at.key("contents"), at.key("slots"));
        checks.extend(written.contents.iter().filter_map(|(name, written)| {
            let at = at_contents.key(name);
            let (container, totals) = (self.container(&at, name)?, contents(&at, Some(TraitType::Items), written)?);
            Some((PlayerCheck::Contents { container, slot: None, totals }, at.place(&self.source)))
        }));
        for (name, slots) in &written.slots {
            let at = at_slots.key(name);
            let Some(container) = self.container(&at, name) else { continue };
            checks.extend(slots.iter().filter_map(|(number, written)| {
                let at = at.key(number);
                let (slot, totals) = (Some(slot_number(&at, number)?), items(&at, written));
                Some((PlayerCheck::Contents { container: container.clone(), slot, totals }, at.place(&self.source)))
            }));
        }
        checks.extend(written.resources.iter().filter_map(|(name, amount)| {
            let table = at.key("resources");
            let (at, amount) = (table.key(name), amount.u32());
            let id = at.linker().names(Kind::Reserve).ids()[at.resolve(Kind::Reserve, name)?].clone();
            Some((PlayerCheck::Amount(id, amount), at.place(&self.source)))
        }));
        checks.extend(self.screen_checks(at, written).into_iter().map(|(check, at)| (PlayerCheck::Screen(check), at)));
        checks
    }

    fn screen_checks(&self, at: &At<'_>, written: &format::Expect) -> Vec<(ScreenCheck, Place)> {
        let front = written.screen.as_ref().and_then(|name| generated_or(Kind::Screen, &at.key("screen"), name));
        let singles = [
            ("screen", front.map(ScreenCheck::Front)),
            ("tooltip", written.tooltip.clone().map(ScreenCheck::Tooltip)),
            ("focus", written.focus.clone().map(ScreenCheck::Focus)),
        ];
        let mut checks =
            Vec::from_iter(singles.into_iter().filter_map(|(key, it)| Some((it?, at.key(key).place(&self.source)))));
        let mut add = |key, id: &str, check| checks.push((check, at.key(key).key(id).place(&self.source)));
        written.text.iter().for_each(|(id, it)| add("text", id, ScreenCheck::Text(id.clone(), it.clone())));
        written.shown.iter().for_each(|(id, it)| add("shown", id, ScreenCheck::Shown(id.clone(), *it)));
        written.disabled.iter().for_each(|(id, it)| add("disabled", id, ScreenCheck::Disabled(id.clone(), *it)));
        for (id, totals) in &written.drawn {
            add("drawn", id, ScreenCheck::Drawn(id.clone(), items(&at.key("drawn").key(id), totals)));
        }
        checks
    }
}

fn slot_number(at: &At<'_>, key: &str) -> Option<usize> {
    let fault = || at.key_fault(Code::InvalidValue, format!("{} is not the number of a slot", quoted(key)));
    key.parse().ok().or_else(|| at.report(fault()))
}

/// A menu or a screen. A generated one has the id of its machine, or of the item whose storage it shows.
fn generated_or(kind: Kind, at: &At<'_>, name: &str) -> Option<Option<Id>> {
    let own = format!("{}:{name}", crate::built_in::ENGINE);
    let name = if at.look_up(kind, name).is_err() && at.look_up(kind, &own).is_ok() { &own } else { name };
    let has_storage = |number: usize| {
        let item = at.linker().declared(Kind::Item)[number].definition;
        !item.sound || item.value::<format::Item>().is_none_or(|it| it.storage.is_some())
    };
    let kind = match at.look_up(kind, name) {
        Err(_) if at.look_up(Kind::Machine, name).is_ok() => Kind::Machine,
        Err(_) if at.look_up(Kind::Item, name).is_ok_and(has_storage) => Kind::Item,
        _ => kind,
    };
    Some(match name {
        NO_MENU => None,
        PLAIN_INVENTORY => Some(Id::whole(name)),
        _ => Some(at.linker().names(kind).ids()[at.resolve(kind, name)?].clone()),
    })
}
