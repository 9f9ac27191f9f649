//! One connected player, and what they are told.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use packwright_content::{Catalog, DEFAULT_LANGUAGE, Generation, Reading, Stack};
use packwright_machines::{Handle, Machines};
use packwright_menus::{Inventory, Wording, read};
use packwright_protocol::{MenuState, NamedStack, Request, ServerEnd, Shelf, State, Update};
use packwright_world::{Body, Intent, Shapes, World, aim, within_reach};
use rustc_hash::FxHashSet;

use crate::streaming::column_of;

pub(crate) struct Player {
    /// None once the client has gone, or has broken the protocol.
    end: Option<ServerEnd>,
    shelf: Shelf,
    pub profile: packwright_protocol::Profile,
    pub body: Body,
    pub intent: Intent,
    pub inventory: Inventory,
    /// The machine whose menu is open.
    pub menu_at: Option<IVec3>,
    pub view_distance: i32,
    pub language: String,
    pub columns: FxHashSet<IVec2>,
    /// The column around which all of `columns` have been sent.
    pub streamed_around: Option<IVec2>,
    /// Moves that may still be made. One is earned each tick, so no client outruns the clock.
    pub moves_in_hand: u32,
    pub answered: u64,
    last_inventory: Option<Inventory>,
    last_state: State,
}

impl Player {
    pub(crate) fn new(end: ServerEnd, shelf: Shelf, body: Body, profile: packwright_protocol::Profile) -> Self {
        Self {
            profile,
            end: Some(end),
            shelf,
            body,
            intent: Intent::default(),
            inventory: Inventory::default(),
            menu_at: None,
            view_distance: 1,
            language: DEFAULT_LANGUAGE.into(),
            columns: FxHashSet::default(),
            streamed_around: None,
            moves_in_hand: 0,
            answered: 0,
            last_inventory: None,
            last_state: State::default(),
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.end.is_some()
    }

    pub(crate) fn send(&mut self, update: &Update) {
        self.end.take_if(|end| end.send(update).is_err());
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.send(&Update::Message(text.into()));
    }

    pub(crate) fn receive(&mut self) -> Option<Request> {
        self.end.as_ref()?.receive().unwrap_or_else(|refusal| {
            self.say(format!("Disconnected: {refusal}"));
            self.end = None;
            None
        })
    }

    pub(crate) fn announce(&mut self, generation: &Arc<Generation>) {
        self.shelf.put(generation.clone());
        self.send(&Update::Generation(generation.hash));
        self.last_inventory = None;
    }

    pub(crate) fn close_menu(&mut self, generation: &Generation) {
        self.menu_at = None;
        self.inventory.put_cursor_away(generation);
    }

    /// Sends the player's state, if any of it has changed.
    pub(crate) fn report(&mut self, edits: &[IVec3], world: &World, machines: &mut Machines, catalog: &Catalog) {
        let generation = catalog.generation();
        let menu = self.menu_at.filter(|cell| within_reach(&self.body, *cell)).and_then(|cell| machines.at(cell));
        let menu = menu.and_then(|handle| menu_state(handle, machines, Wording { catalog, language: &self.language }));
        if menu.is_none() && self.menu_at.is_some() {
            self.close_menu(generation);
        }
        let target = aim(world, Shapes(generation), self.body.eye(), self.intent.direction()).map(|hit| hit.cell);
        let machine_status = target.and_then(|cell| {
            let (handle, wording) = (machines.at(cell)?, Wording { catalog, language: &self.language });
            let lines =
                [Reading::Status, Reading::Why].map(|reading| read(&reading, handle, machines, wording).to_string());
            Some((cell, lines.join("\n").trim().to_owned())).filter(|(_, text)| !text.is_empty())
        });
        let state = State { answered: self.answered, body: self.body, menu, machine_status, ..State::default() };

        let inventory = (self.last_inventory.as_ref() != Some(&self.inventory)).then(|| {
            self.last_inventory = Some(self.inventory.clone());
            named(self.inventory.slots.iter().chain([&self.inventory.cursor]), catalog)
        });
        let seen = edits.iter().filter(|cell| self.columns.contains(&column_of(**cell)));
        let edits: Vec<_> = seen.filter_map(|&cell| Some((cell, catalog.state_name(world.get(cell)?)))).collect();
        if state != self.last_state || inventory.is_some() || !edits.is_empty() {
            self.send(&Update::State(Box::new(State { edits, inventory, ..state.clone() })));
            self.last_state = state;
        }
    }
}

fn named<'a>(stacks: impl IntoIterator<Item = &'a Stack>, catalog: &Catalog) -> Vec<NamedStack> {
    stacks.into_iter().map(|stack| NamedStack::new(*stack, catalog)).collect()
}

fn menu_state(handle: Handle, machines: &mut Machines, wording: Wording<'_>) -> Option<MenuState> {
    let (generation, machine) = (wording.catalog.generation(), machines.look(handle));
    let menu = generation.machines[machine.kind()?].menu;
    let bindings = &generation.screens[generation.menus[menu].screen].bindings;
    Some(MenuState {
        menu: generation.menus.id(menu).to_string(),
        slots: named(machine.slots(), wording.catalog),
        values: bindings.iter().map(|it| (it.path.clone(), read(&it.reading, handle, machines, wording))).collect(),
    })
}
