//! Checks and carries out what players ask for. A request that makes no sense is answered by doing nothing.

use glam::IVec3;
use packwright_content::{HOTBAR_SLOTS, Stack, StateId, TraitType};
use packwright_menus::{Gesture, Menu, SlotRef};
use packwright_protocol::{Action, TICK_RATE};
use packwright_world::{Body, Hit, Shapes, breaking, placing, within_reach};

use crate::{Server, player::menu_of};

/// The rest wait for the next tick.
const REQUESTS_PER_TICK: usize = 128;
/// A client that was held up may catch up this many moves at once.
const MOVES_SAVED_UP: u32 = 2 * TICK_RATE;
const MAX_VIEW_DISTANCE: u8 = 32;

impl Server {
    pub(crate) fn serve_requests(&mut self, number: usize) {
        let player = &mut self.players[number];
        player.moves_in_hand = (player.moves_in_hand + 1).min(MOVES_SAVED_UP);
        for _ in 0..REQUESTS_PER_TICK {
            let Some(request) = self.players[number].receive() else { break };
            self.players[number].answered = request.number;
            self.act(number, request.action);
        }
    }

    fn act(&mut self, number: usize, action: Action) {
        let (player, generation) = (&mut self.players[number], self.catalog.generation());
        match action {
            Action::SetViewDistance(columns) => {
                player.view_distance = columns.clamp(1, MAX_VIEW_DISTANCE).into();
                player.streamed_around = None;
            }
            Action::SetLanguage(code) => player.language = code,
            Action::Move(intent) if player.moves_in_hand > 0 && intent.direction().is_finite() => {
                (player.intent, player.moves_in_hand) = (intent, player.moves_in_hand - 1);
                player.body.step(intent, &self.world, Shapes(generation));
            }
            Action::Break(cell) if within_reach(&player.body, cell) => self.break_block(number, cell),
            Action::Place { hit, yaw, slot }
                if within_reach(&player.body, hit.cell) && usize::from(slot) < HOTBAR_SLOTS =>
            {
                self.place_block(number, hit, yaw, slot.into());
            }
            Action::OpenMenu(cell) if within_reach(&player.body, cell) => self.open_menu(number, cell),
            Action::CloseMenu => player.close_menu(generation),
            Action::Click { slot, gesture } => self.click(number, &slot, gesture),
            Action::Command(line) => self.command(number, &line),
            Action::Move(_) | Action::Break(_) | Action::Place { .. } | Action::OpenMenu(_) => {}
        }
    }

    /// The block's drops and its machine's items go to the player, or else it stays.
    fn break_block(&mut self, number: usize, cell: IVec3) {
        let (player, generation) = (&mut self.players[number], self.catalog.generation());
        let Some(state) = self.world.get(cell).filter(|state| *state != StateId::AIR) else { return };
        let Some(block) = generation.block_of(state) else {
            return player.say("This block's pack is not loaded. It stays until the pack is back.");
        };
        let held =
            self.machines.at(cell).map(|handle| self.machines.look(handle)).into_iter().flat_map(|it| it.belongings());
        let items = held.filter(|stack| self.catalog.resource_kind(stack.resource) == TraitType::Items);
        if !player.inventory.receive_all(generation.blocks[block].drops.iter().copied().chain(items), generation) {
            return player.say("Your inventory has no room for what that would give.");
        }
        self.machines.remove(cell);
        self.apply(&breaking(&self.world, generation, cell));
    }

    fn place_block(&mut self, number: usize, hit: Hit, yaw: f32, slot: usize) {
        let generation = self.catalog.generation();
        let bodies: Vec<Body> = self.players.iter().map(|player| player.body).collect();
        let inventory = &mut self.players[number].inventory;
        let block = generation.placed_by(inventory.slots[slot]);
        if let Some(edits) = block.and_then(|block| placing(&self.world, generation, block, hit, yaw, &bodies)) {
            inventory.use_one(slot);
            self.apply(&edits);
        }
    }

    fn open_menu(&mut self, number: usize, cell: IVec3) {
        let (player, catalog) = (&mut self.players[number], &self.catalog);
        let Some(handle) = self.machines.at(cell) else { return };
        let machine = self.machines.touch(handle);
        if machine.kind().is_some() {
            let receive = |stack: Stack| match catalog.resource_kind(stack.resource) {
                TraitType::Items => player.inventory.receive(stack, catalog.generation()),
                _ => stack,
            };
            machine.drain_overflow(receive);
        }
        match menu_of(machine, catalog.generation()) {
            Some(_) => player.menu_at = Some(cell),
            None => player.say("This machine has no [menu]."),
        }
    }

    fn click(&mut self, number: usize, slot: &SlotRef, gesture: Gesture) {
        let (player, generation) = (&mut self.players[number], &**self.catalog.generation());
        let handle =
            player.menu_at.filter(|cell| within_reach(&player.body, *cell)).and_then(|cell| self.machines.at(cell));
        let machine = handle.map(|handle| self.machines.touch(handle));
        let machine = machine.and_then(|machine| Some((&generation.machines[machine.kind()?], machine.slots_mut())));
        Menu { generation, inventory: &mut player.inventory, machine }.apply(slot, gesture);
    }
}
