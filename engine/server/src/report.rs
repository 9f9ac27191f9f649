//! What each player is told at the end of a tick.

use glam::IVec3;
use packwright_actors::{Powers, Storages};
use packwright_content::{Catalog, DAY, Id, Reading, Sky, Stack};
use packwright_machines::Machines;
use packwright_menus::{Inventory, Wording, read};
use packwright_mod_host::Host;
use packwright_protocol::{MenuState, NamedStack, State, TICK_RATE, Update};
use packwright_world::{Shapes, World, aim, column_of};

use crate::{Server, menus::check_menu, player::Player};

/// A client's clock is put right this often.
const SKY_TICKS: u64 = 5 * TICK_RATE as u64;

/// What a client has already been sent.
#[derive(Default)]
pub(crate) struct Reported {
    inventory: Option<Inventory>,
    powers: Option<Powers>,
    state: State,
    /// With the tick that it was for.
    sky: Option<(Sky, u64)>,
}

impl Server {
    pub(crate) fn report(&mut self) {
        let edits = std::mem::take(&mut self.edits);
        for number in 0..self.players.len() {
            check_menu(&mut self.players[number].character, &self.world, &mut self.machines, self.catalog.generation());
            self.settle(number);
            self.players[number].report_books(&mut self.library);
            self.report_sources(number);
            self.tend_ties(number);
            self.survey_prospect(number);
            let host = self.hosting.host.as_deref();
            self.players[number].report(&edits, (&self.world, &self.storages), &mut self.machines, &self.catalog, host);
        }
        self.report_gauges(&edits);
        self.report_sightings();
    }
}

impl Player {
    /// Sends the player's state, if any of it has changed.
    pub(crate) fn report(
        &mut self,
        edits: &[IVec3],
        (world, storages): (&World, &Storages),
        machines: &mut Machines,
        catalog: &Catalog,
        host: Option<&Host>,
    ) {
        self.report_sky(machines.sky(), machines.now());
        let (generation, wording) = (catalog.generation(), Wording { catalog, language: &self.language });
        let machine = check_menu(&mut self.character, world, machines, generation);
        let (character, stance) = (&self.character, self.character.stance);
        let stored = character.shown_storage(generation).map(|(mark, count)| storages.slots(mark, count));
        let menu = character.session.as_ref().map(|session| MenuState {
            menu: generation.menus.id(session.menu).to_string(),
            slots: named(
                machine
                    .map_or(&stored.as_ref().unwrap_or(&session.slots)[..], |it| machines.look(it).slots())
                    .iter()
                    .copied(),
                catalog,
            ),
            partner: named(self.prospect.offer.slots.iter().copied(), catalog),
            terms: self.prospect.offer.terms,
            choice: session.choice.as_ref().map(Id::to_string),
            readings: self.readings(machine, machines, catalog, host),
        });
        let menu = menu
            .zip(character.session.as_ref())
            .map(|(it, own)| unseen_emptied(it, &generation.menus[own.menu], catalog));
        let target = aim(world, Shapes(generation), stance.body.eye(), stance.intent.direction()).map(|hit| hit.cell);
        let machine_status = target.and_then(|cell| {
            let handle = machines.at(cell)?;
            let lines = [Reading::Status, Reading::Why].map(|it| read(&it, handle, machines, wording).to_string());
            Some((cell, lines.join("\n").trim().to_owned())).filter(|(_, text)| !text.is_empty())
        });
        let mount = character.mount.as_ref().map(|it| (it.kind.to_string(), it.health));
        let state = State { answered: self.answered, stance, mount, menu, machine_status, ..State::default() };

        let inventory = (self.reported.inventory.as_ref() != Some(&character.inventory)).then(|| {
            self.reported.inventory = Some(character.inventory.clone());
            named(character.inventory.stacks(), catalog)
        });
        let powers = (self.reported.powers.as_ref() != Some(&character.powers))
            .then(|| self.reported.powers.insert(character.powers.clone()).clone());
        let seen = edits.iter().filter(|cell| self.columns.contains(&column_of(**cell)));
        let edits: Vec<_> = seen.filter_map(|&cell| Some((cell, catalog.state_name(world.get(cell)?)))).collect();
        if state != self.reported.state || inventory.is_some() || powers.is_some() || !edits.is_empty() {
            self.send(&Update::State(Box::new(State { edits, inventory, powers, ..state.clone() })));
            self.reported.state = state;
        }
    }

    fn report_sky(&mut self, sky: Sky, now: u64) {
        let is_as_expected = |(told, then): (Sky, u64)| {
            now - then < SKY_TICKS && sky == Sky { time_of_day: (told.time_of_day + (now - then) as u32) % DAY, ..told }
        };
        if !self.reported.sky.is_some_and(is_as_expected) {
            self.reported.sky = Some((sky, now));
            self.send(&Update::Sky(sky.weather, sky.time_of_day));
        }
    }
}

fn unseen_emptied(mut state: MenuState, menu: &packwright_content::Menu, catalog: &Catalog) -> MenuState {
    let is_guests = menu.dealings.guests_see.is_some();
    let is_seen = |slot: usize| menu.seen_containers().any(|it| it.slots.contains(&slot));
    for (_, stack) in state.slots.iter_mut().enumerate().filter(|(slot, _)| is_guests && !is_seen(*slot)) {
        *stack = NamedStack::new(Stack::EMPTY, catalog);
    }
    state
}

fn named(stacks: impl Iterator<Item = Stack>, catalog: &Catalog) -> Vec<NamedStack> {
    stacks.map(|stack| NamedStack::new(stack, catalog)).collect()
}
