//! What anything must say to be an element of the HUD. The engine's own are listed in [`built_in`].

use glam::IVec2;
use packwright_actors::Vitals;
use packwright_content::{CreatureId, Named};
use packwright_hud::{Placement, VehicleHearts};
use packwright_mod_api::{Being, HudBlock, HudFrame};
use packwright_mod_host::HudMods;
use packwright_protocol::Look;
use packwright_ui::Pages;

use super::{
    bars::{Column, Row},
    wheel_grid::WheelGrid,
};
use crate::{Replica, Screen, controls::Target, figures::creature_named};

/// From back to front. Those of packs and mods follow.
pub(super) fn built_in() -> Vec<Box<dyn Element>> {
    vec![
        Box::new(Column::Left),
        Box::new(Column::Right),
        Box::new(Row::Target),
        Box::new(Row::Boss),
        Box::new(WheelGrid),
    ]
}

/// It says what it shows, as blocks or as a page, and never where.
pub(crate) trait Element {
    /// Its key in players' layout files, which must never change.
    fn key(&self) -> &str;

    fn outline(&self, frame: &Frame<'_>) -> Outline;

    /// What it shows now, from the top down.
    fn blocks(&self, _frame: &Frame<'_>, _mods: &mut HudMods) -> Vec<HudBlock> {
        Vec::new()
    }

    /// For one that draws itself: its page as `/PACK/FILE`, while it has something to show. The page's `#hud_element`
    /// is what is placed, and may have any size.
    fn page(&self, _frame: &Frame<'_>, _mods: &mut HudMods) -> Option<&str> {
        None
    }

    /// Sets all that the page shows in this frame. Stacks go on it with [`Screen::draw`].
    fn show(&self, _screen: &mut Screen, _frame: &Frame<'_>, _mods: &mut HudMods) {}
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    pub title: String,
    /// Where it is until the player moves it.
    pub default: Placement,
    pub is_movable: bool,
    /// The width of its blocks, and its size while it shows nothing.
    pub size: IVec2,
}

/// What an element may go by.
pub(crate) struct Frame<'a> {
    pub replica: &'a Replica,
    pub pages: &'a Pages,
    /// In GUI pixels.
    pub window: IVec2,
    pub vehicle: Option<Sighted>,
    pub target: Option<Sighted>,
    pub hearts: VehicleHearts,
    /// The top of the status rows, on the left and on the right.
    pub reserved: [i32; 2],
}

/// A creature whose pack is there.
#[derive(Clone, Copy)]
pub(crate) struct Sighted {
    pub kind: CreatureId,
    pub health: u32,
    pub max_health: u32,
    pub is_tame: bool,
}

impl Sighted {
    fn new(kind: &str, health: u32, is_tame: bool, replica: &Replica) -> Option<Self> {
        let kind = creature_named(kind, replica.generation())?;
        Some(Self { kind, health, max_health: replica.generation().creatures[kind].health, is_tame })
    }

    pub(super) fn ridden(replica: &Replica) -> Option<Self> {
        replica.character().mount.as_ref().and_then(|it| Self::new(it.kind.as_str(), it.health, false, replica))
    }

    pub(super) fn aimed_at(target: Option<Target>, replica: &Replica) -> Option<Self> {
        let Target::Being(number) = target? else { return None };
        let Look::Creature { kind, health, is_tame } = &replica.seen().get(&number)?.look else { return None };
        Self::new(kind, *health, *is_tame, replica)
    }
}

/// In halves of a symbol. A bubble is never half there, so that the page is seldom painted.
pub(super) fn bubbles(air: u16) -> u32 {
    (u32::from(air) * 10).div_ceil(Vitals::BREATH.into()) * 2
}

impl Frame<'_> {
    pub(crate) fn name_of(&self, creature: Sighted) -> String {
        self.replica.generation().title(Named::Creature(creature.kind), self.replica.language())
    }

    pub(super) fn for_mods(&self) -> HudFrame {
        let Vitals { health, food, air, .. } = self.replica.character().stance.vitals;
        let being = |it: Sighted| Being {
            kind: self.replica.generation().creatures.id(it.kind).to_string(),
            health: it.health.into(),
            max_health: it.max_health.into(),
        };
        HudFrame {
            size: self.window.into(),
            cell: self.replica.body().cell().into(),
            health: health.into(),
            food: food.into(),
            air: bubbles(air),
            vehicle: self.vehicle.map(being),
            target: self.target.map(being),
            hearts: self.hearts.hearts(),
        }
    }
}
