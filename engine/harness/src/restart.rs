//! The two acts that renumber the world: a reload, and a save that is loaded.

use packwright_content::Reload;
use packwright_loader::{Loader, sources_after};
use packwright_save::Loaded;
use packwright_server::{Land, Server};

use crate::Run;

impl Run<'_> {
    pub(crate) fn reload(&mut self, reload: &Reload) -> Result<(), String> {
        if self.sources.is_empty() {
            return Err("this run was not given the packs' sources".into());
        }
        // Every other one renumbers, so that no generation is like the one before it.
        let sources = sources_after(reload, self.test, self.sources, self.reloads.is_multiple_of(2))?;
        let outcome = Loader::default().load(&sources);
        let Some(generation) = outcome.generation else {
            let errors = outcome.diagnostics.iter().filter(|it| it.is_error()).map(ToString::to_string);
            return Err(errors.collect::<Vec<_>>().join("; "));
        };
        (self.reloads, self.is_undisturbed) = (self.reloads + 1, false);
        self.server.reload(generation);
        self.server.reload_errors().first().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn save_and_load(&mut self) -> Result<(), String> {
        let loaded = self.saved()?;
        self.resume(loaded)
    }

    /// Saves, and reads back all that the store then holds.
    pub(crate) fn saved(&mut self) -> Result<Loaded, String> {
        let loaded = self.store.save(&mut self.server).and_then(|()| self.store.load(self.server.generation()));
        loaded.map_err(|error| error.to_string())?.ok_or_else(|| "the save holds no world".into())
    }

    /// Those who were in the world join the new server in the same order, which is the order that they are served in.
    pub(crate) fn resume(&mut self, loaded: Loaded) -> Result<(), String> {
        let (online, biomes) = (self.server.online(), &self.server.generation().biomes);
        let biome = self.test.biome.and_then(|it| biomes.find(self.glossary.generation().biomes.id(it).as_str()));
        self.settings.land = Land::Empty(biome);
        self.server = Server::resume(loaded, self.settings, self.mods.clone());
        self.is_undisturbed = false;
        for profile in online {
            let player = self.players.iter_mut().find(|it| it.profile.key == profile.key);
            player.map(|it| it.join(&mut self.server)).transpose()?;
        }
        Ok(())
    }
}
