//! Joins players' menus to the blocks that they were opened at.

use glam::IVec3;
use packwright_actors::Character;
use packwright_content::{Generation, MenuId, Stack, TraitType};
use packwright_machines::{Handle, Machines};
use packwright_menus::Click;
use packwright_world::World;

use crate::Server;

fn menu_at(cell: IVec3, world: &World, machines: &mut Machines, generation: &Generation) -> Option<MenuId> {
    match machines.at(cell) {
        Some(handle) => Some(generation.machines[machines.look(handle).kind()?].menu),
        None => generation.block(world.get(cell)?)?.behaviour.menu,
    }
}

pub(crate) fn guest_menu_at(cell: IVec3, machines: &mut Machines, generation: &Generation) -> Option<MenuId> {
    generation.machines[machines.look(machines.at(cell)?).kind()?].guest_menu
}

/// Closes a menu whose block or item is out of reach or has gone. Returns the machine of one that stays open.
pub(crate) fn check_menu(
    character: &mut Character,
    world: &World,
    machines: &mut Machines,
    generation: &Generation,
) -> Option<Handle> {
    let session = character.session.as_ref()?;
    let due = match session.cell {
        Some(cell) if generation.menus[session.menu].dealings.guests_see.is_some() => {
            guest_menu_at(cell, machines, generation).filter(|_| character.reaches(cell))
        }
        Some(cell) => menu_at(cell, world, machines, generation).filter(|_| character.reaches(cell)),
        None if generation.menus[session.menu].storage_of.is_some() => character.reachable_storage(generation),
        None if generation.menus[session.menu].is_information => Some(session.menu),
        None if generation.menus[session.menu].dealings.is_shared => Some(session.menu),
        None => Some(generation.personal_menu()),
    };
    if due != Some(session.menu) {
        character.close_menu(generation);
    }
    machines.at(character.session.as_ref()?.cell?)
}

impl Server {
    /// The player is handed the items of a machine's overflow, as far as there is room.
    pub(crate) fn open_menu(&mut self, number: usize, cell: IVec3) {
        let (character, catalog) = (&mut self.players[number].character, &self.catalog);
        let Some(menu) = menu_at(cell, &self.world, &mut self.machines, catalog.generation()) else { return };
        character.open_menu(menu, Some(cell), catalog.generation());
        let receive = |stack: Stack| match catalog.resource_kind(stack.resource) {
            TraitType::Items => character.inventory.receive(stack, catalog.generation()),
            _ => stack,
        };
        if let Some(handle) = self.machines.at(cell) {
            self.machines.change(handle, |machine| machine.drain_overflow(receive));
        }
    }

    pub(crate) fn click(&mut self, number: usize, click: &Click) {
        let (character, generation) = (&mut self.players[number].character, &**self.catalog.generation());
        match check_menu(character, &self.world, &mut self.machines, generation) {
            Some(handle) => self.machines.change(handle, |it| character.click(click, Some(it.slots_mut()), generation)),
            None => {
                let stored =
                    character.shown_storage(generation).map(|(mark, count)| self.storages.slots_mut(mark, count));
                character.click(click, stored, generation)
            }
        }
    }
}
