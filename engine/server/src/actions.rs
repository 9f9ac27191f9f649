//! Checks and carries out what players ask for. A request that makes no sense is answered by doing nothing.

use glam::{DVec3, IVec3};
use packwright_actors::{Entity, Kind, Mode};
use packwright_content::{Stack, StateId};
use packwright_protocol::{Action, TICK_RATE};
use packwright_world::{Body, falling_with};

use crate::Server;

/// The rest wait for the next tick, as do those after one that [ends the turn](Action::ends_turn).
const REQUESTS_PER_TICK: usize = 128;
/// A client that was held up may catch up this many moves at once.
const MOVES_SAVED_UP: u32 = 2 * TICK_RATE;
const MAX_VIEW_DISTANCE: u8 = 32;

fn middle_of(cell: IVec3) -> DVec3 {
    cell.as_dvec3() + DVec3::new(0.5, 0.375, 0.5)
}

impl Server {
    pub(crate) fn serve_requests(&mut self, number: usize) {
        let player = &mut self.players[number];
        match player.moves_in_hand {
            MOVES_SAVED_UP => player.character.lapse(&self.world, self.catalog.generation()),
            _ => player.moves_in_hand += 1,
        }
        for _ in 0..REQUESTS_PER_TICK {
            self.settle(number);
            self.tend_ties(number);
            let Some(action) = self.players[number].receive() else { return };
            let is_costly = action.ends_turn();
            self.act(number, action);
            if is_costly {
                break;
            }
        }
        self.settle(number);
        self.tend_ties(number);
    }

    fn act(&mut self, number: usize, action: Action) {
        let (player, generation) = (&mut self.players[number], &**self.catalog.generation());
        if action.may_change_menu() {
            player.books.end_window();
        }
        let character = &mut player.character;
        match action {
            Action::SetViewDistance(columns) => {
                player.view_distance = columns.clamp(1, MAX_VIEW_DISTANCE).into();
                player.streamed_around = None;
            }
            Action::SetLanguage(code) => player.language = code,
            Action::Move(intent) if player.moves_in_hand > 0 && intent.direction().is_finite() => {
                player.moves_in_hand -= 1;
                character.step(intent, &self.world, generation);
            }
            Action::Select(slot) => character.select(slot),
            Action::Dig(cell) => character.dig(cell),
            Action::Break(cell) if character.reaches(cell) => self.mine(number, cell),
            Action::Place { hit, yaw } => {
                let bodies: Vec<Body> = self.players.iter().map(|it| it.character.stance.body).collect();
                let edits = self.players[number].character.place(hit, yaw, (&self.world, generation), &bodies);
                self.apply(&edits);
                edits.iter().for_each(|(cell, _)| self.claim(number, *cell));
            }
            Action::Use(cell) if character.reaches(cell) => self.use_cell(number, cell),
            Action::Consume => character.consume(generation),
            Action::Drop { whole } => character.drop_held(whole),
            Action::Strike(target) => self.strike(number, target),
            Action::Greet(target) => self.greet(number, target),
            Action::Dismount => self.dismount(number),
            Action::OpenInventory => character.open_menu(generation.personal_menu(), None, generation),
            Action::OpenInformation => character.open_information(generation),
            Action::CloseMenu => character.close_menu(generation),
            Action::Click(click) => self.click(number, &click),
            Action::Press(pressed) => _ = self.press(number, pressed),
            Action::UseOffer(offer) => _ = self.use_offer(number, &offer),
            Action::Arm(cell) => character.powers.armed = Some(cell),
            Action::Arrange(cells) => character.powers.arrange(&cells, generation),
            Action::Conjure(name) => character.conjure(self.catalog.find_resource(&name), generation),
            Action::Book(ask) => self.serve_book(number, ask),
            Action::Command(line) => self.command(number, &line),
            Action::Move(_) | Action::Break(_) | Action::Use(_) => {}
        }
    }

    /// In creative mode a block gives only what it held.
    fn mine(&mut self, number: usize, cell: IVec3) {
        let (player, generation) = (&mut self.players[number], self.catalog.generation().clone());
        if self.world.get(cell).is_some_and(|state| state != StateId::AIR && generation.block(state).is_none()) {
            return player.say("This block's pack is not loaded. It stays until the pack is back.");
        }
        let Some(tool) = player.character.finish_digging(cell, &self.world, &generation) else { return };
        let is_survival = player.character.stance.mode == Mode::Survival;
        let falling = falling_with(&self.world, &generation, cell);
        if !falling.iter().all(|cell| self.may_break(number, *cell)) {
            return;
        }
        for cell in falling {
            let Ok([drops, held]) = self.break_block(cell, Some(tool)) else { return };
            for stack in drops.into_iter().filter(|_| is_survival).chain(held) {
                self.entities.spawn(middle_of(cell), 0.0, Kind::dropped(stack));
            }
        }
    }

    fn use_cell(&mut self, number: usize, cell: IVec3) {
        self.claim(number, cell);
        if self.is_guest(number, cell) {
            return self.visit(number, cell);
        }
        let (mut held, generation) = (self.players[number].character.held(), self.generation().clone());
        let Some(gifts) = self.use_block(cell, &mut held) else { return self.open_menu(number, cell) };
        let character = &mut self.players[number].character;
        *character.held_mut() = held;
        gifts.into_iter().for_each(|stack| character.inventory.take_in(stack, &generation));
    }

    /// Puts one of `held` in an empty frame, or else returns what the frame shows.
    pub(crate) fn use_frame(&mut self, cell: IVec3, held: &mut Stack) -> Vec<Stack> {
        let framed = self.unframe(cell);
        if framed.is_none() && !held.is_empty() {
            self.entities.spawn(middle_of(cell), 0.0, Kind::Framed(held.with_amount(1)));
            *held = held.less(1);
        }
        framed.into_iter().collect()
    }

    pub(crate) fn unframe(&mut self, cell: IVec3) -> Option<Stack> {
        let is_framed_here = |it: &Entity| matches!(it.kind, Kind::Framed(_)) && it.body.cell() == cell;
        self.entities.take(cell, is_framed_here)?.kind.stack()
    }
}
