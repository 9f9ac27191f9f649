//! Hands the world to a save, and makes a server from one.

use std::collections::BTreeSet;

use glam::IVec3;
use packwright_actors::PlayerKey;
use packwright_machines::Region;
use packwright_mod_host::Mods;
use packwright_save::{Globals, Loaded, Resident, Saveable, Snapshot};
use packwright_world::column_of;
use rustc_hash::FxHashSet;

use crate::{Server, Settings, blocks::Ground, player::Player, server::machine_at};

/// What the next save must hold, besides what machines and entities know to have changed.
#[derive(Default)]
pub(crate) struct Unsaved {
    /// False until a save has all the machines and entities as this server numbers them.
    has_baseline: bool,
    pub sections: FxHashSet<IVec3>,
    pub leavers: BTreeSet<PlayerKey>,
    pub is_wanted: bool,
}

impl Server {
    /// Goes on with a saved world, whose seed and mode take the place of those in `settings`.
    pub fn resume(Loaded { snapshot, machines }: Loaded, settings: Settings, mods: Mods) -> Self {
        let Snapshot { catalog, globals, sections, entities, residents, storages, .. } = snapshot;
        let (generation, settings) =
            (catalog.generation().clone(), Settings { seed: globals.seed, mode: globals.mode, ..settings });
        let mut server = Self::empty(catalog, settings, mods);
        for (position, section) in sections {
            server.kept_columns.insert(column_of(position << 4));
            server.world.insert(position, section);
        }
        entities.into_iter().flat_map(|(_, all)| all).for_each(|entity| server.entities.insert(entity));
        (server.entities.numbered, server.dice.rolls, server.peopled) =
            (globals.numbered, globals.rolls, globals.peopled);
        server.absent = residents.into_iter().collect();
        server.storages = storages.into_iter().collect();
        server.ties = globals.ties;
        let is_same_content = globals.content == generation.hash;
        server.start_mods(globals.mod_states);
        server.machines.reserve(machines.iter().map(Vec::len).sum());
        server.machines.restore(
            (globals.tick, globals.sky),
            (machines.into_iter().flatten(), globals.turns),
            (&server.catalog, is_same_content),
            |cell, id| machine_at(cell, id, &server.world, &generation),
            &Ground { world: &server.world, generation: &generation, settings },
        );
        server.wire_up_world();
        // Old names are written anew, so that a pack need not list its renames for ever.
        if !is_same_content && !generation.successors.blocks.is_empty() {
            server.save_failed();
        }
        server
    }

    /// Whether an operator has asked for a save since the last call.
    pub fn take_save_request(&mut self) -> bool {
        std::mem::take(&mut self.unsaved.is_wanted)
    }
}

impl Saveable for Server {
    fn is_bad_moment(&self) -> bool {
        self.machines.is_wave_near()
    }

    fn begin_save(&mut self) -> Snapshot {
        let is_whole = !std::mem::replace(&mut self.unsaved.has_baseline, true);
        let globals = Globals {
            tick: self.machines.now(),
            seed: self.settings.seed,
            sky: self.machines.sky(),
            mode: self.settings.mode,
            content: self.generation().hash,
            numbered: self.entities.numbered,
            rolls: self.dice.rolls,
            peopled: self.peopled.clone(),
            mod_states: self.mod_states(),
            ties: self.ties.clone(),
            turns: self.machines.begin_copying(is_whole),
        };
        let sections =
            self.unsaved.sections.drain().filter_map(|at| Some((at, self.world.section(at)?.clone()))).collect();
        let leavers = std::mem::take(&mut self.unsaved.leavers);
        let absent = self.absent.iter().filter(|(key, _)| is_whole || leavers.contains(key));
        let present = self.players.iter().map(|Player { profile, character, books, .. }| {
            let (name, books) = (profile.name.clone(), books.books().clone());
            (profile.key, Resident { name, character: character.clone(), books, is_placed: true })
        });
        let residents = absent.map(|(key, resident)| (*key, resident.clone())).chain(present).collect();
        let (entities, storages) = (self.entities.take_changes(is_whole), self.storages.take_changes(is_whole));
        Snapshot { catalog: self.catalog.clone(), is_whole, globals, sections, entities, residents, storages }
    }

    fn continue_save(&mut self, all: bool) -> Option<Vec<Region>> {
        self.machines.copy_more(all)
    }

    fn save_failed(&mut self) {
        let kept = self.world.positions().into_iter().filter(|it| self.kept_columns.contains(&column_of(*it << 4)));
        self.unsaved.sections.extend(kept);
        self.unsaved.has_baseline = false;
    }
}
