//! Checks and carries out what players ask for. A request that makes no sense is answered by doing nothing.

use glam::IVec3;
use packwright_content::{HOTBAR_SLOTS, ScreenAction, Stack, TraitType};
use packwright_machines::Handle;
use packwright_menus::{Gesture, Menu, SlotRef};
use packwright_protocol::{Action, TICK_RATE};
use packwright_world::{Body, Hit, Shapes, placing, within_reach};

use crate::{Server, Unbroken};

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
            Action::Break(cell) if within_reach(&player.body, cell) => self.mine(number, cell),
            Action::Place { hit, yaw, slot }
                if within_reach(&player.body, hit.cell) && usize::from(slot) < HOTBAR_SLOTS =>
            {
                self.place_block(number, hit, yaw, slot.into());
            }
            Action::Use { cell, slot } if within_reach(&player.body, cell) && usize::from(slot) < HOTBAR_SLOTS => {
                let mut held = player.inventory.slots[usize::from(slot)];
                if !self.use_block(cell, &mut held) {
                    return self.open_menu(number, cell);
                }
                self.players[number].inventory.slots[usize::from(slot)] = held;
            }
            Action::Press(element) => _ = self.press(number, &element),
            Action::CloseMenu => player.close_menu(generation),
            Action::Click { slot, gesture } => self.click(number, &slot, gesture),
            Action::Command(line) => self.command(number, &line),
            Action::Move(_) | Action::Break(_) | Action::Place { .. } | Action::Use { .. } => {}
        }
    }

    /// The block's drops and its machine's items go to the player, or else it stays.
    fn mine(&mut self, number: usize, cell: IVec3) {
        let (inventory, generation) = (self.players[number].inventory.clone(), self.generation().clone());
        let spoils =
            self.break_block(cell, |stacks| inventory.clone().receive_all(stacks.iter().copied(), &generation));
        let player = &mut self.players[number];
        match spoils {
            Ok(stacks) => _ = player.inventory.receive_all(stacks, &generation),
            Err(Unbroken::PackAbsent) => {
                player.say("This block's pack is not loaded. It stays until the pack is back.")
            }
            Err(Unbroken::NoRoom) => player.say("Your inventory has no room for what that would give."),
            Err(Unbroken::NothingThere) => {}
        }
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

    /// The player is handed the items of the machine's overflow, as far as there is room.
    fn open_menu(&mut self, number: usize, cell: IVec3) {
        let (player, catalog) = (&mut self.players[number], &self.catalog);
        let Some(handle) = self.machines.at(cell).filter(|it| self.machines.look(*it).kind().is_some()) else { return };
        let receive = |stack: Stack| match catalog.resource_kind(stack.resource) {
            TraitType::Items => player.inventory.receive(stack, catalog.generation()),
            _ => stack,
        };
        self.machines.change(handle, |machine| machine.drain_overflow(receive));
        player.menu_at = Some(cell);
    }

    /// The machine whose menu the player has open, and can reach.
    fn machine_at_hand(&self, number: usize) -> Option<Handle> {
        let player = &self.players[number];
        self.machines.at(player.menu_at.filter(|cell| within_reach(&player.body, *cell))?)
    }

    fn click(&mut self, number: usize, slot: &SlotRef, gesture: Gesture) {
        let handle = self.machine_at_hand(number);
        let (inventory, generation) = (&mut self.players[number].inventory, &**self.catalog.generation());
        let Some(handle) = handle else { return Menu { generation, inventory, machine: None }.apply(slot, gesture) };
        self.machines.change(handle, |machine| {
            let machine = machine.kind().map(|kind| (&generation.machines[kind], machine.slots_mut()));
            Menu { generation, inventory, machine }.apply(slot, gesture);
        });
    }

    fn press(&mut self, number: usize, element: &str) -> Option<()> {
        let (handle, generation) = (self.machine_at_hand(number)?, self.catalog.generation());
        let menu = generation.machines[self.machines.look(handle).kind()?].menu;
        for (_, action) in
            generation.screens[generation.menus[menu].screen].actions.iter().filter(|(id, _)| id == element)
        {
            match action {
                ScreenAction::Do(deed) => self.machines.perform(handle, *deed),
                ScreenAction::Set(name, adjustment) => self.machines.adjust_value(handle, name, *adjustment),
            }
        }
        Some(())
    }
}
