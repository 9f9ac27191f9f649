//! The client's copy of the server's world.
//!
//! The player's own actions apply at once, by the rules that the server uses. When news comes they are undone, the
//! news is applied, and those that the server has not yet answered are done again.

use std::{collections::VecDeque, sync::Arc};

use glam::{IVec2, IVec3};
use packwright_content::{Catalog, DEFAULT_LANGUAGE, Generation, MenuId, PLAYER_SLOTS, Stack, StateId, Value};
use packwright_menus::{Inventory, Menu};
use packwright_protocol::{Action, ClientEnd, MenuState, NamedSection, PipeError, Request, Shelf, State, Update};
use packwright_world::{Body, Edit, HEIGHT_IN_SECTIONS, Shapes, World, breaking, placing};
use rustc_hash::FxHashMap;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("lost the server: {0}")]
    Pipe(#[from] PipeError),
    #[error("the server sent {0}")]
    Nonsense(&'static str),
    #[error("disconnected: {0}")]
    Dismissed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenMenu {
    pub menu: MenuId,
    pub slots: Vec<Stack>,
    pub values: Vec<(String, Value)>,
}

/// What belongs to this player alone.
#[derive(Clone, Default)]
struct Own {
    body: Body,
    inventory: Inventory,
    menu: Option<OpenMenu>,
}

pub struct Replica {
    end: ClientEnd,
    shelf: Shelf,
    catalog: Catalog,
    world: World,
    confirmed: Own,
    predicted: Own,
    unanswered: VecDeque<Request>,
    requests_sent: u64,
    /// What predicted edits replaced, oldest first.
    undo: Vec<Edit>,
    /// What each changed cell was when changes were last taken.
    cells_before: FxHashMap<IVec3, StateId>,
    changed_columns: Vec<IVec2>,
    pub(crate) machine_status: Option<(IVec3, String)>,
    pub(crate) messages: Vec<String>,
    reload_errors: Vec<String>,
    language: String,
}

impl Replica {
    /// The server must already have let the other end in.
    pub fn new(end: ClientEnd, shelf: Shelf) -> Result<Self, ClientError> {
        let Some(Update::Generation(hash)) = end.receive()? else { return Err(ClientError::Nonsense("no greeting")) };
        let catalog = Catalog::new(shelf.take(hash).ok_or(ClientError::Nonsense("a generation that is not at hand"))?);
        let (world, confirmed, predicted, unanswered, undo, cells_before, changed_columns) = Default::default();
        let (machine_status, messages, reload_errors) = Default::default();
        Ok(Self {
            end,
            shelf,
            catalog,
            world,
            confirmed,
            predicted,
            unanswered,
            requests_sent: 0,
            undo,
            cells_before,
            changed_columns,
            machine_status,
            messages,
            reload_errors,
            language: DEFAULT_LANGUAGE.into(),
        })
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn generation(&self) -> &Arc<Generation> {
        self.catalog.generation()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn body(&self) -> &Body {
        &self.predicted.body
    }

    pub fn inventory(&self) -> &Inventory {
        &self.predicted.inventory
    }

    pub fn menu(&self) -> Option<&OpenMenu> {
        self.predicted.menu.as_ref()
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn reload_errors(&self) -> &[String] {
        &self.reload_errors
    }

    /// Asks the server for something, and shows the likely result now.
    pub fn act(&mut self, action: Action) -> Result<(), ClientError> {
        self.requests_sent += 1;
        let request = Request { number: self.requests_sent, action };
        self.end.send(&request)?;
        self.predict(&request.action);
        self.unanswered.push_back(request);
        Ok(())
    }

    fn predict(&mut self, action: &Action) {
        let (generation, Own { body, inventory, menu }) = (&**self.catalog.generation(), &mut self.predicted);
        let mut edits = Vec::new();
        match action {
            Action::Move(intent) => body.step(*intent, &self.world, Shapes(generation)),
            Action::Break(cell) => {
                let block = self.world.get(*cell).and_then(|state| generation.block_of(state));
                if block.is_some_and(|block| {
                    inventory
                        .receive_all(generation.blocks[block].behaviour.drops.iter().map(|it| it.stack), generation)
                }) {
                    edits = breaking(&self.world, generation, *cell);
                }
            }
            Action::Place { hit, yaw, slot } => {
                let block = inventory.slots.get(usize::from(*slot)).and_then(|stack| generation.placed_by(*stack));
                if let Some(placed) =
                    block.and_then(|block| placing(&self.world, generation, block, *hit, *yaw, &[*body]))
                {
                    inventory.use_one((*slot).into());
                    edits = placed;
                }
            }
            Action::Click { slot, gesture } => {
                let machine = menu
                    .as_mut()
                    .and_then(|it| Some((&generation.machines[generation.menus[it.menu].machine?], &mut it.slots[..])));
                Menu { generation, inventory, machine }.apply(slot, *gesture);
            }
            Action::CloseMenu => {
                *menu = None;
                inventory.put_cursor_away(generation);
            }
            Action::SetLanguage(code) => self.language.clone_from(code),
            Action::SetViewDistance(_) | Action::Use { .. } | Action::Press(_) | Action::Command(_) => {}
        }
        for (cell, state) in edits {
            let before = self.set(cell, state);
            self.undo.push((cell, before));
        }
    }

    fn set(&mut self, cell: IVec3, state: StateId) -> StateId {
        let before = self.world.get(cell).unwrap_or_default();
        self.cells_before.entry(cell).or_insert(before);
        self.world.set(cell, state);
        before
    }

    /// Takes in all that the server has sent.
    pub fn receive(&mut self) -> Result<(), ClientError> {
        let Some(first) = self.end.receive()? else { return Ok(()) };
        while let Some((cell, state)) = self.undo.pop() {
            self.set(cell, state);
        }
        self.apply(first)?;
        while let Some(update) = self.end.receive()? {
            self.apply(update)?;
        }
        self.predicted = self.confirmed.clone();
        let unanswered = std::mem::take(&mut self.unanswered);
        unanswered.iter().for_each(|request| self.predict(&request.action));
        self.unanswered = unanswered;
        Ok(())
    }

    fn apply(&mut self, update: Update) -> Result<(), ClientError> {
        match update {
            Update::Generation(hash) => {
                self.swap(self.shelf.take(hash).ok_or(ClientError::Nonsense("a generation that is not at hand"))?);
            }
            Update::ReloadErrors(errors) => self.reload_errors = errors,
            Update::Column(column, sections) => self.replace_column(column, &sections)?,
            Update::ForgetColumn(column) => self.replace_column(column, &[])?,
            Update::State(state) => self.confirm(*state)?,
            Update::Message(text) => self.messages.push(text),
            Update::Goodbye(reason) => return Err(ClientError::Dismissed(reason)),
        }
        Ok(())
    }

    fn swap(&mut self, generation: Arc<Generation>) {
        let old = self.generation().clone();
        let remap = self.catalog.swap(generation);
        self.world.renumber(&remap);
        self.confirmed.inventory.renumber(&remap);
        // The menu stays up, empty, for the moment until the server's next word on it.
        let new = self.catalog.generation();
        self.confirmed.menu = self.confirmed.menu.take().and_then(|open| {
            let menu = new.menus.find(old.menus.id(open.menu).as_str())?;
            Some(OpenMenu { menu, slots: vec![Stack::EMPTY; new.menus[menu].slot_count()], ..open })
        });
        self.messages.push("Reloaded the packs.".into());
    }

    fn replace_column(&mut self, column: IVec2, sections: &[NamedSection]) -> Result<(), ClientError> {
        for y in 0..HEIGHT_IN_SECTIONS {
            let position = IVec3::new(column.x, y, column.y);
            match sections.get(y as usize).map(|section| section.resolve(&mut self.catalog)) {
                Some(section) => {
                    self.world.insert(position, section.ok_or(ClientError::Nonsense("a malformed section"))?)
                }
                None => self.world.remove(position),
            }
        }
        self.changed_columns.push(column);
        Ok(())
    }

    fn confirm(&mut self, state: State) -> Result<(), ClientError> {
        self.unanswered.retain(|request| request.number > state.answered);
        for (cell, name) in &state.edits {
            let block = self.catalog.state(name);
            self.set(*cell, block);
        }
        if let Some(named) = state.inventory {
            let stacks: Vec<Stack> = named.iter().map(|stack| stack.resolve(&mut self.catalog)).collect();
            let Some((&slots, &[cursor])) = stacks.split_first_chunk::<PLAYER_SLOTS>() else {
                return Err(ClientError::Nonsense("an inventory of the wrong size"));
            };
            self.confirmed.inventory = Inventory { slots, cursor };
        }
        self.confirmed.menu = state.menu.map(|menu| self.resolve_menu(menu)).transpose()?;
        (self.confirmed.body, self.machine_status) = (state.body, state.machine_status);
        Ok(())
    }

    fn resolve_menu(&mut self, MenuState { menu, slots, values }: MenuState) -> Result<OpenMenu, ClientError> {
        let generation = self.catalog.generation();
        let fits = |menu: &MenuId| generation.menus[*menu].slot_count() == slots.len();
        let menu =
            generation.menus.find(&menu).filter(fits).ok_or(ClientError::Nonsense("a menu that the packs lack"))?;
        Ok(OpenMenu { menu, slots: slots.iter().map(|stack| stack.resolve(&mut self.catalog)).collect(), values })
    }

    /// The columns that have come or gone since the last call, and the cells that are now different.
    pub fn take_changes(&mut self) -> (Vec<IVec2>, Vec<IVec3>) {
        let cells = self.cells_before.drain().filter(|(cell, before)| self.world.get(*cell) != Some(*before));
        (std::mem::take(&mut self.changed_columns), cells.map(|(cell, _)| cell).collect())
    }
}
