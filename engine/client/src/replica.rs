//! The client's copy of the server's world.
//!
//! The player's own actions apply at once, by the rules that the server uses. When news comes they are undone, the
//! news is applied, and those that the server has not yet answered are done again.

mod books;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use books::Books;
use glam::{DVec3, IVec2, IVec3};
use packwright_actors::{Character, Creature, Source};
use packwright_content::{Catalog, DAY, DEFAULT_LANGUAGE, Generation, Id, Readings, ReserveId, Sky, Stack, StateId};
use packwright_menus::{Inventory, Offer, Session};
use packwright_protocol::*;
use packwright_world::{Body, Edit, World, sections_of};
use rustc_hash::FxHashMap;

use crate::{Gauges, Surroundings, bounds::lies_in_bounds, prediction::predict};

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("lost the server: {0}")]
    Pipe(#[from] PipeError),
    #[error("the server sent {0}")]
    Nonsense(&'static str),
    #[error("disconnected: {0}")]
    Dismissed(String),
}

/// An entity or another player, where the server last had it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub feet: DVec3,
    pub yaw: f32,
    pub look: Look<Stack>,
}

pub struct Replica {
    end: ClientEnd,
    shelf: Shelf,
    catalog: Catalog,
    world: World,
    /// None until the server has said where the player is.
    confirmed: Option<Character>,
    predicted: Character,
    unanswered: VecDeque<Request>,
    requests_sent: u64,
    /// What predicted edits replaced, oldest first.
    undo: Vec<Edit>,
    /// What each changed cell was when changes were last taken.
    cells_before: FxHashMap<IVec3, StateId>,
    changed_columns: Vec<IVec2>,
    gauges: Gauges,
    regauged_cells: Vec<IVec3>,
    seen: BTreeMap<u64, Seen>,
    sky: Sky,
    sources: Vec<Source>,
    /// Those of the open menu.
    readings: Readings,
    pub(crate) machine_status: Option<(IVec3, String)>,
    pub(crate) messages: Vec<String>,
    reload_errors: Vec<String>,
    language: String,
    books: Books,
}

impl Replica {
    /// The server must already have let the other end in.
    pub fn new(end: ClientEnd, shelf: Shelf) -> Result<Self, ClientError> {
        let Some(Update::Generation(hash)) = end.receive()? else { return Err(ClientError::Nonsense("no greeting")) };
        let catalog = Catalog::new(shelf.take(hash).ok_or(ClientError::Nonsense("a generation that is not at hand"))?);
        let (world, confirmed, predicted, unanswered, undo, cells_before, changed_columns) = Default::default();
        let (gauges, regauged_cells, seen, sky, readings, machine_status, messages, reload_errors) = Default::default();
        Ok(Self {
            end,
            shelf,
            books: Books::new(catalog.generation().clone()),
            catalog,
            world,
            confirmed,
            predicted,
            unanswered,
            requests_sent: 0,
            undo,
            cells_before,
            changed_columns,
            gauges,
            regauged_cells,
            seen,
            sky,
            sources: Vec::new(),
            readings,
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

    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { world: &self.world, catalog: &self.catalog, gauges: &self.gauges }
    }

    /// The cells whose gauges have changed since the last call.
    pub fn take_regauged_cells(&mut self) -> Vec<IVec3> {
        std::mem::take(&mut self.regauged_cells)
    }

    /// Whether the server has said where the player is.
    pub fn has_arrived(&self) -> bool {
        self.confirmed.is_some()
    }

    pub fn character(&self) -> &Character {
        &self.predicted
    }

    pub fn body(&self) -> &Body {
        &self.predicted.stance.body
    }

    pub fn inventory(&self) -> &Inventory {
        &self.predicted.inventory
    }

    /// How much the player has of one of the generation's `reserves`.
    pub fn amount(&self, reserve: ReserveId) -> u32 {
        self.predicted.powers.amounts.of(reserve, self.generation())
    }

    /// What fills the wheel after its first page.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn menu(&self) -> Option<&Session> {
        self.predicted.session.as_ref()
    }

    /// Those of the open menu.
    pub fn readings(&self) -> &Readings {
        &self.readings
    }

    /// By number.
    pub fn seen(&self) -> &BTreeMap<u64, Seen> {
        &self.seen
    }

    pub fn sky(&self) -> Sky {
        self.sky
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn reload_errors(&self) -> &[String] {
        &self.reload_errors
    }

    /// Those that have come since the last call.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// What the server has yet to answer.
    pub fn unanswered(&self) -> impl Iterator<Item = &Action> {
        self.unanswered.iter().map(|request| &request.action)
    }

    /// Asks the server for something, and shows the likely result now.
    pub fn act(&mut self, action: Action) -> Result<(), ClientError> {
        self.books.note(&action);
        self.request(action)?;
        self.tend_books()
    }

    fn request(&mut self, action: Action) -> Result<(), ClientError> {
        self.requests_sent += 1;
        let request = Request { number: self.requests_sent, action };
        if let Err(error) = self.end.send(&request) {
            // The server's last words may say why.
            self.receive()?;
            return Err(error.into());
        }
        match &request.action {
            Action::SetLanguage(code) => self.language.clone_from(code),
            Action::Move(_) => self.sky.time_of_day = (self.sky.time_of_day + 1) % DAY,
            _ => {}
        }
        self.predict(&request.action);
        self.unanswered.push_back(request);
        Ok(())
    }

    fn predict(&mut self, action: &Action) {
        let players = self.seen.values().filter(|it| matches!(it.look, Look::Player { .. }));
        let others = || players.map(|it| Body { feet: it.feet, ..Body::default() }).collect();
        for (cell, state) in predict(action, &mut self.predicted, (&self.world, self.catalog.generation()), others) {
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
        self.predicted = self.confirmed.clone().unwrap_or_default();
        let unanswered = std::mem::take(&mut self.unanswered);
        unanswered.iter().for_each(|request| self.predict(&request.action));
        self.unanswered = unanswered;
        self.tend_books()
    }

    fn apply(&mut self, update: Update) -> Result<(), ClientError> {
        if !lies_in_bounds(&update) {
            return Err(ClientError::Nonsense("an impossible position"));
        }
        match update {
            Update::Generation(hash) => {
                self.swap(self.shelf.take(hash).ok_or(ClientError::Nonsense("a generation that is not at hand"))?);
            }
            Update::ReloadErrors(errors) => self.reload_errors = errors,
            Update::Column(column, sections) => self.replace_column(column, &sections)?,
            Update::ForgetColumn(column) => self.replace_column(column, &[])?,
            Update::State(state) => self.confirm(*state)?,
            Update::Sky(weather, time) => self.sky = Sky { weather, time_of_day: time % DAY },
            Update::Sources(sources) => self.sources = sources,
            Update::Sightings(changed, gone) => {
                gone.iter().for_each(|number| _ = self.seen.remove(number));
                for Sighting { number, feet, yaw, look } in changed {
                    self.seen.insert(number, Seen { feet, yaw, look: look.map(|it| it.resolve(&mut self.catalog)) });
                }
            }
            Update::Gauges(all) => {
                for (cell, numbers) in all.into_iter().filter(|(cell, _)| self.world.get(*cell).is_some()) {
                    self.gauges.set(cell, numbers);
                    self.regauged_cells.push(cell);
                }
            }
            Update::Book(news) => self.hear_of_books(news)?,
            Update::Message(text) => self.messages.push(text),
            Update::Goodbye(reason) => return Err(ClientError::Dismissed(reason)),
        }
        Ok(())
    }

    fn swap(&mut self, generation: Arc<Generation>) {
        let (old, remap) = (self.generation().clone(), self.catalog.swap(generation.clone()));
        self.world.renumber(&remap);
        self.books.carry_over(&generation);
        if generation.look_hash != old.look_hash {
            self.gauges = Gauges::default();
        }
        self.seen.values_mut().for_each(|it| it.look = it.look.clone().map(|stack| remap.stack(stack)));
        if let Some(character) = &mut self.confirmed {
            // The menu stays up, empty, for the moment until the server's next word on it.
            let menu = character.session.take().and_then(|it| generation.menus.find(old.menus.id(it.menu).as_str()));
            character.carry_over(&remap, &old, &generation);
            let slots = |menu| vec![Stack::EMPTY; generation.menus[menu].slot_count()];
            character.session =
                menu.map(|menu| Session { slots: slots(menu), ..Session::open(menu, None, &generation) });
        }
        self.messages.push("Reloaded the packs.".into());
    }

    fn replace_column(&mut self, column: IVec2, sections: &[NamedSection]) -> Result<(), ClientError> {
        for position in sections_of(column) {
            match sections.get(position.y as usize).map(|section| section.resolve(&mut self.catalog)) {
                Some(section) => {
                    self.world.insert(position, section.ok_or(ClientError::Nonsense("a malformed section"))?)
                }
                None => self.world.remove(position),
            }
        }
        self.gauges.forget(column);
        self.changed_columns.push(column);
        Ok(())
    }

    fn confirm(
        &mut self,
        State { answered, stance, mount, edits, inventory, powers, menu, machine_status }: State,
    ) -> Result<(), ClientError> {
        self.unanswered.retain(|request| request.number > answered);
        for (cell, name) in &edits {
            let block = self.catalog.state(name);
            self.set(*cell, block);
        }
        let before = self.confirmed.take().unwrap_or_default();
        let inventory = match inventory {
            Some(named) => named.iter().map(|stack| stack.resolve(&mut self.catalog)).collect(),
            None => before.inventory,
        };
        let session = menu.map(|menu| self.resolve_menu(menu)).transpose()?;
        let mount = mount.map(|(kind, health)| Creature { kind: Id::whole(&kind), health, owner: None, bond: None });
        self.confirmed = Some(Character { stance, inventory, session, mount, powers: powers.unwrap_or(before.powers) });
        self.machine_status = machine_status;
        Ok(())
    }

    fn resolve_menu(&mut self, state: MenuState) -> Result<Session, ClientError> {
        let MenuState { menu, slots, choice, readings, partner, terms } = state;
        let menus = &self.catalog.generation().menus;
        let menu = menus.find(&menu).filter(|menu| menus[*menu].slot_count() == slots.len());
        self.readings = readings;
        Ok(Session {
            menu: menu.ok_or(ClientError::Nonsense("a menu that the packs lack"))?,
            cell: None,
            slots: slots.iter().map(|stack| stack.resolve(&mut self.catalog)).collect(),
            choice: choice.as_deref().map(Id::whole),
            offer: Offer { slots: partner.iter().map(|stack| stack.resolve(&mut self.catalog)).collect(), terms },
        })
    }

    /// The columns that have come or gone since the last call, and the cells that are now different.
    pub fn take_changes(&mut self) -> (Vec<IVec2>, Vec<IVec3>) {
        let cells = self.cells_before.drain().filter(|(cell, before)| self.world.get(*cell) != Some(*before));
        (std::mem::take(&mut self.changed_columns), cells.map(|(cell, _)| cell).collect())
    }
}
