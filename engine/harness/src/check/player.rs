//! Expectations of a player. They are held against what the client shows.

use packwright_base::{Diagnostic, Place};
use packwright_client::Replica;
use packwright_content::*;
use packwright_menus::{Session, SlotRef};

use super::{Checker, Mismatch, compare, compare_text};
use crate::{
    player::{Player, slots_of},
    run::failure,
};

impl Checker<'_> {
    pub(crate) fn player(&self, player: &Player<'_>, checks: &[(PlayerCheck, Place)]) -> Vec<Diagnostic> {
        let name = &player.profile.name;
        let failed = |(check, place): &(PlayerCheck, Place)| match self.player_mismatch(check, player) {
            Ok(mismatch) => Some(self.report(mismatch?, &format!(" of {name:?}"), place)),
            Err(obstacle) => Some(failure(self.tick, place, format_args!("{name:?} {obstacle}"))),
        };
        checks.iter().filter_map(failed).collect()
    }

    fn player_mismatch(&self, check: &PlayerCheck, player: &Player<'_>) -> Result<Option<Mismatch>, String> {
        let replica = player.replica.as_ref().ok_or("has left")?;
        let (character, catalog) = (replica.character(), replica.catalog());
        Ok(match check {
            PlayerCheck::Menu(expected) => {
                let actual = replica.menu().map(|session| catalog.generation().menus.id(session.menu));
                compare("menu", expected.as_ref().map_or("none", Id::as_str), actual.map_or("none", Id::as_str))
            }
            PlayerCheck::Contents { container, slot, totals } => {
                let key = slot.map_or(format!("contents.{container}"), |slot| format!("slots.{container}.{slot}"));
                self.compare_items(&key, totals, shown(replica, container, *slot)?, catalog)
            }
            PlayerCheck::Cursor(expected) => {
                self.compare_items("cursor", expected, [character.inventory.cursor], catalog)
            }
            PlayerCheck::Screen(check) => {
                self.screen(check, &player.desk.as_ref().ok_or("has left")?.interface, replica)?
            }
            PlayerCheck::Wear(wear) => compare("wear", *wear, character.held().resource.wear),
            PlayerCheck::Health(health) => compare("health", *health, character.stance.vitals.health),
            PlayerCheck::Food(food) => compare("food", *food, character.stance.vitals.food),
            PlayerCheck::Amount(id, amount) => {
                let reserve =
                    catalog.generation().reserves.find(id.as_str()).ok_or(format!("has no resource \"{id}\""))?;
                compare(&format!("resources.{id}"), *amount, replica.amount(reserve))
            }
            PlayerCheck::Told(text) => compare_text("told", text, &player.told.join("; ")),
        })
    }
}

/// What they carry and wear can be seen with no menu open.
fn shown(replica: &Replica, container: &str, slot: Option<usize>) -> Result<Vec<Stack>, String> {
    let generation = replica.generation();
    let glance = Session::open(generation.personal_menu(), None, generation);
    let session = replica.menu().or([PLAYER_INVENTORY, WORN].contains(&container).then_some(&glance));
    let slots = slots_of(container, slot, session.map(|it| it.menu), generation)?;
    let (session, at) = (session.unwrap_or(&glance), |index| SlotRef { container: container.into(), index });
    let crafts = session.crafts(generation);
    Ok(slots.map(|index| session.shown_in(&at(index), replica.inventory(), &crafts, generation)).collect())
}
