//! A player's self in the world.

use glam::IVec3;
use packwright_content::{Generation, HOTBAR_SLOTS, MenuId, Remap, Resource, Stack};
use packwright_menus::{Click, Inventory, Menu, Session};
use packwright_world::{Body, Build, EDGE, HEIGHT_IN_SECTIONS, Intent, Shapes, World, within_reach};
use serde::{Deserialize, Serialize};

use crate::{Creature, Powers, Vitals};

const START_PITCH: f32 = -25.0;
/// How far a rider rises above the saddle.
const SEATED_HEIGHT: f64 = 1.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Survival,
    /// Flying, breaking at a touch, placing without using up, and no harm.
    Creative,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::Survival, Self::Creative];

    pub fn name(self) -> &'static str {
        ["survival", "creative"][self as usize]
    }
}

/// All of a character that names no content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub body: Body,
    /// That of the last tick.
    pub intent: Intent,
    pub vitals: Vitals,
    pub mode: Mode,
    /// The slot of the hotbar that is in hand.
    pub selected: u8,
    /// The block that is being broken, and the ticks spent on it.
    pub digging: Option<(IVec3, u32)>,
    /// The ticks until the next blow can be struck.
    pub winded: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    pub stance: Stance,
    pub inventory: Inventory,
    pub session: Option<Session>,
    /// It is out of the world while it is ridden.
    pub mount: Option<Creature>,
    pub powers: Powers,
}

impl Character {
    pub fn new(cell: IVec3, mode: Mode) -> Self {
        let intent = Intent { pitch: START_PITCH.to_radians(), ..Intent::default() };
        // The first fall does no harm, or a shaft at the start would kill over and over.
        let body = Body { fallen: -f64::from(HEIGHT_IN_SECTIONS * EDGE), ..Body::standing_in(cell) };
        Self { stance: Stance { body, intent, mode, ..Stance::default() }, ..Self::default() }
    }

    pub fn held(&self) -> Stack {
        self.inventory.slots[usize::from(self.stance.selected) % HOTBAR_SLOTS]
    }

    pub fn held_mut(&mut self) -> &mut Stack {
        &mut self.inventory.slots[usize::from(self.stance.selected) % HOTBAR_SLOTS]
    }

    /// Taking up another tool starts a block afresh.
    /// In creative mode, takes a full stack of an item from nowhere, as far as there is room.
    pub fn conjure(&mut self, resource: Option<Resource>, generation: &Generation) {
        if let Some(item) =
            resource.filter(|it| self.stance.mode == Mode::Creative && generation.item_of(*it).is_some())
        {
            self.inventory.receive(Stack::new(item, generation.max_stack(item)), generation);
        }
    }

    pub fn select(&mut self, slot: u8) {
        (self.stance.selected, self.stance.digging) = (slot % HOTBAR_SLOTS as u8, None);
    }

    pub fn is_submerged(&self, world: &World, generation: &Generation) -> bool {
        Shapes(generation).is_liquid_at(world, self.stance.body.eye())
    }

    /// One tick of the player's life.
    pub fn step(&mut self, intent: Intent, world: &World, generation: &Generation) {
        let mount = self.mount.as_ref().and_then(|mount| mount.build(generation));
        let Stance { body, mode, digging, winded, .. } = &mut self.stance;
        let intent = Intent { fly: intent.fly && *mode == Mode::Creative && self.mount.is_none(), ..intent };
        body.build = mount.map_or_else(Build::default, |it| Build { height: it.height + SEATED_HEIGHT, ..it });
        let bump = body.step(intent, world, Shapes(generation));
        if let Some((cell, ticks)) = digging {
            *ticks = if within_reach(body, *cell) { ticks.saturating_add(1) } else { 0 };
        }
        (*winded, self.stance.intent) = (winded.saturating_sub(1), intent);
        if self.stance.mode == Mode::Survival {
            let is_walking = self.mount.is_none() && (intent.forward, intent.right) != (0, 0);
            let armor = self.inventory.worn.iter().filter_map(|it| generation.item(*it)).map(|it| it.armor).sum();
            self.stance.vitals.tick(is_walking, self.is_submerged(world, generation));
            self.stance.vitals.land(bump.fall, armor);
        }
    }

    /// A tick for which the player has sent no move. Keeping silent must not stop a fall, or hold their breath.
    pub fn lapse(&mut self, world: &World, generation: &Generation) {
        let Intent { yaw, pitch, fly, .. } = self.stance.intent;
        let (intent, mut ahead) = (Intent { yaw, pitch, fly, ..Intent::default() }, self.stance.body);
        ahead.step(Intent { fly: fly && self.stance.mode == Mode::Creative, ..intent }, world, Shapes(generation));
        if ahead.feet != self.stance.body.feet || self.is_submerged(world, generation) {
            self.step(intent, world, generation);
        }
    }

    /// Eats, puts on or learns from what is in hand.
    pub fn consume(&mut self, generation: &Generation) {
        let (held, food) = (self.held(), self.stance.vitals.food);
        let Some(item) = generation.item(held) else { return };
        let back = match item.worn {
            _ if item.teaches.is_some_and(|it| self.powers.learn(generation.abilities.id(it).as_str())) => Stack::EMPTY,
            _ if item.food > 0 && food < Vitals::FULL => {
                self.stance.vitals.food = (food + item.food).min(Vitals::FULL);
                generation.remainder(held.resource).map_or(Stack::EMPTY, |it| Stack::new(it, 1))
            }
            Some(part) => std::mem::replace(&mut self.inventory.worn[part as usize], held.with_amount(1)),
            None => return,
        };
        let (in_hand, beside) = if held.amount == 1 { (back, Stack::EMPTY) } else { (held.less(1), back) };
        *self.held_mut() = in_hand;
        self.inventory.take_in(beside, generation);
    }

    pub fn drop_held(&mut self, whole: bool) {
        let dropped = self.held().with_amount(self.held().amount.min(if whole { u64::MAX } else { 1 }));
        *self.held_mut() = self.held().less(dropped.amount);
        self.inventory.spill(dropped);
    }

    pub fn open_menu(&mut self, menu: MenuId, cell: Option<IVec3>, generation: &Generation) {
        self.close_menu(generation);
        self.session = Some(Session::open(menu, cell, generation));
    }

    /// Nothing happens if no pack has such a menu.
    pub fn open_information(&mut self, generation: &Generation) {
        generation.information_menu().into_iter().for_each(|menu| self.open_menu(menu, None, generation));
    }

    pub fn close_menu(&mut self, generation: &Generation) {
        if let Some(mut session) = self.session.take() {
            // A client holds a copy of a machine's or an item's slots, which stay where they are.
            session.slots.retain(|_| generation.menus[session.menu].has_own_slots());
            session.close(&mut self.inventory, generation);
        }
    }

    /// Acts on `shared` in place of the session's own slots, if it is given.
    pub fn click(&mut self, click: &Click, shared: Option<&mut [Stack]>, generation: &Generation) {
        if let Some(Session { menu, slots, choice, .. }) = &mut self.session {
            let (kind, slots) = (&generation.menus[*menu], shared.unwrap_or(slots));
            Menu { generation, kind, inventory: &mut self.inventory, slots, choice, amounts: &mut self.powers.amounts }
                .apply(click);
        }
    }

    /// All that the player has, in their menu's own slots too.
    pub fn stacks(&self) -> impl Iterator<Item = Stack> {
        self.inventory.stacks().chain(self.session.iter().flat_map(|session| session.slots.iter().copied()))
    }

    /// Starts life again at `cell`, and returns all that the player had.
    pub fn die(&mut self, cell: IVec3) -> Vec<Stack> {
        let (stacks, selected) = (self.stacks().filter(|it| !it.is_empty()).collect(), self.stance.selected);
        *self = Self { powers: std::mem::take(&mut self.powers).after_death(), ..Self::new(cell, self.stance.mode) };
        self.select(selected);
        stacks
    }

    pub fn carry_over(&mut self, remap: &Remap, old: &Generation, new: &Generation) {
        let own = self.session.iter_mut().flat_map(|session| &mut session.slots);
        self.inventory.stacks_mut().chain(own).for_each(|stack| *stack = remap.stack(*stack));
        let resume = |it: Session| {
            let menu = old.menus.id(it.menu);
            it.resume(menu.as_str(), &mut self.inventory, new)
        };
        self.session = self.session.take().and_then(resume);
    }
}
