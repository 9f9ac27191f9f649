//! Turns a player's verbs into requests. A server ignores one that makes no sense, so those are refused here, with why.

use glam::IVec3;
use packwright_actors::PlayerKey;
use packwright_base::did_you_mean;
use packwright_content::{ClickKind, Generation, MenuId, NamedSlot, PlayerVerb, Side};
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::Action;
use packwright_server::Server;
use packwright_world::{Body, Hit, Shapes, within_reach};

/// Where a block is looked for to build against.
const SUPPORTS: [Side; 6] = [Side::Down, Side::North, Side::South, Side::West, Side::East, Side::Up];

/// Those of one tick.
pub(super) struct Requests {
    body: Body,
    /// The one that will be open once the server has dealt with those so far.
    pub menu: Option<MenuId>,
}

pub(super) fn with_help(problem: String, help: Option<String>) -> String {
    help.map_or(problem.clone(), |help| format!("{problem}: {help}"))
}

/// The numbers of a container's slots, or just `slot`, if the menu shows them.
pub(crate) fn slots_of(
    container: &str,
    slot: Option<usize>,
    menu: Option<MenuId>,
    generation: &Generation,
) -> Result<std::ops::Range<usize>, String> {
    let menu = menu.ok_or("has no menu open")?;
    let (shown, id) = (generation.menus[menu].shown(), generation.menus.id(menu));
    match (shown.iter().find(|(name, _)| *name == container), slot) {
        (Some((_, size)), None) => Ok(0..*size),
        (Some((_, size)), Some(slot)) if slot < *size => Ok(slot..slot + 1),
        (Some((_, size)), Some(_)) => {
            Err(format!("has \"{id}\" open, where the last slot of {container:?} is {}", size - 1))
        }
        (None, _) => {
            let help = did_you_mean(container, shown.iter().map(|(name, _)| *name));
            Err(with_help(format!("has \"{id}\" open, which has no container {container:?}"), help))
        }
    }
}

impl Requests {
    pub(super) fn new(player: PlayerKey, server: &mut Server) -> Self {
        let character = server.character_mut(player);
        let menu = character.as_ref().and_then(|it| Some(it.session.as_ref()?.menu));
        Self { body: character.map(|it| it.stance.body).unwrap_or_default(), menu }
    }

    pub(super) fn of(&mut self, verb: &PlayerVerb, server: &mut Server) -> Result<Vec<Action>, String> {
        let generation = &*server.generation().clone();
        if let PlayerVerb::Use(cell) | PlayerVerb::Place(cell) | PlayerVerb::Break(cell) = verb
            && !within_reach(&self.body, *cell)
        {
            return Err(format!("is at {}, and cannot reach {cell}", self.body.cell()));
        }
        let menu = self.menu;
        let slot = |(container, index): &NamedSlot| {
            slots_of(container, Some(*index), menu, generation)
                .map(|_| SlotRef { container: container.clone(), index: *index })
        };
        Ok(vec![match verb {
            PlayerVerb::OpenInventory => {
                self.menu = Some(generation.personal_menu());
                Action::OpenInventory
            }
            PlayerVerb::Use(cell) => {
                self.menu = menu_at(*cell, server).or(menu);
                Action::Use(*cell)
            }
            PlayerVerb::Close => {
                self.menu = None;
                Action::CloseMenu
            }
            PlayerVerb::Place(cell) => self.placing(*cell, server),
            PlayerVerb::Break(cell) => return Ok(vec![Action::Dig(Some(*cell)), Action::Break(*cell)]),
            PlayerVerb::Click(at, kind) => Action::Click(Click::On(slot(at)?, gesture(*kind))),
            PlayerVerb::SwapWithHotbar(at, key) => Action::Click(Click::On(slot(at)?, Gesture::Hotbar(*key))),
            PlayerVerb::ClickOutside { whole } => {
                menu.map(|_| Action::Click(Click::Outside { whole: *whole })).ok_or("has no menu open")?
            }
            PlayerVerb::Spread { slots, one_each } => Action::Click(Click::Spread {
                slots: slots.iter().map(slot).collect::<Result<_, _>>()?,
                one_each: *one_each,
            }),
            PlayerVerb::Select(slot) => Action::Select(*slot),
            PlayerVerb::Eat => Action::Consume,
            PlayerVerb::Drop { whole } => Action::Drop { whole: *whole },
            PlayerVerb::Command(_) | PlayerVerb::Screen(_) => return Ok(Vec::new()),
            // They let go of whatever they were digging.
            PlayerVerb::Leave | PlayerVerb::Rejoin => Action::Dig(None),
        }])
    }

    /// The player turns toward the cell, and points at the first block beside it.
    fn placing(&self, cell: IVec3, server: &Server) -> Action {
        let beside = |side: Side| cell + IVec3::from(side.offset());
        let is_filled =
            |side: &Side| !Shapes(server.generation()).is_vacant(server.world().get(beside(*side)).unwrap_or_default());
        let (support, way) =
            (SUPPORTS.into_iter().find(is_filled).unwrap_or(Side::Down), (cell - self.body.cell()).as_vec3());
        Action::Place {
            hit: Hit { cell: beside(support), side: support.opposite(), upper_half: false },
            yaw: way.x.atan2(-way.z),
        }
    }
}

fn menu_at(cell: IVec3, server: &mut Server) -> Option<MenuId> {
    let (generation, state) = (server.generation().clone(), server.world().get(cell).unwrap_or_default());
    match server.machines().at(cell) {
        Some(handle) => Some(generation.machines[server.machines().look(handle).kind()?].menu),
        None => generation.block(state)?.behaviour.menu,
    }
}

fn gesture(kind: ClickKind) -> Gesture {
    match kind {
        ClickKind::Whole => Gesture::Whole,
        ClickKind::Part => Gesture::Part,
        ClickKind::Send => Gesture::Send,
        ClickKind::Gather => Gesture::Gather,
        ClickKind::DropOne => Gesture::Drop { whole: false },
        ClickKind::DropAll => Gesture::Drop { whole: true },
    }
}
