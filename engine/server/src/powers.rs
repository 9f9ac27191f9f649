//! Wires resources, abilities and items' storage to the ticks and the players.

use std::collections::BTreeSet;

use packwright_actors::{Hindrance, Offer, Source, is_granted};
use packwright_content::AbilityId;
use packwright_menus::Wording;
use packwright_mod_host::Wielder;
use packwright_protocol::Update;

use crate::Server;

const TICKS_BETWEEN_ASKING: u64 = 10;

impl Server {
    /// All that fills a player's wheel after its first page, as of now.
    fn sources(&self, number: usize) -> Vec<Source> {
        let player = &self.players[number];
        let mut all = player.character.sources(player.profile.key, &self.entities, self.catalog.generation());
        all.extend(player.sources_of_mods.iter().flatten().cloned());
        all
    }

    pub(crate) fn ask_mods(&mut self, number: usize) {
        let (player, time_of_day) = (&self.players[number], self.machines.sky().time_of_day);
        let show = || {
            let stacks = player.character.inventory.on_player().filter(|it| !it.is_empty());
            Wielder {
                name: player.profile.name.clone(),
                cell: player.character.stance.body.cell().into(),
                carried: BTreeSet::from_iter(stacks.map(|it| self.catalog.resource_name(it.resource)))
                    .into_iter()
                    .collect(),
                learned: player.character.powers.learned.iter().cloned().collect(),
                time_of_day,
                world: <_>::default(),
            }
        };
        let answers = self.mod_host().map(|host| host.wheel_sources(show)).unwrap_or_default();
        let source = |(title, ids): (String, Vec<String>)| Source::new(&title, ids.into_iter().map(Offer::Ability));
        self.players[number].sources_of_mods = Some(answers.into_iter().filter_map(source).collect());
    }

    pub(crate) fn tend_powers(&mut self, number: usize) {
        if self.players[number].sources_of_mods.is_none() || self.machines.now().is_multiple_of(TICKS_BETWEEN_ASKING) {
            self.ask_mods(number);
        }
        let has_switches = !self.players[number].character.powers.switches.is_empty();
        let sources = if has_switches { self.sources(number) } else { Vec::new() };
        let powers = &mut self.players[number].character.powers;
        let due = powers.tick(self.machines.now(), &sources, self.catalog.generation());
        due.into_iter().for_each(|ability| self.perform(number, ability));
    }

    pub(crate) fn report_sources(&mut self, number: usize) {
        let (sources, player) = (self.sources(number), &mut self.players[number]);
        if sources != player.sources {
            player.send(&Update::Sources(sources.clone()));
            player.sources = sources;
        }
    }

    pub(crate) fn use_offer(&mut self, number: usize, offer: &Offer) -> Option<()> {
        let (sources, player, generation) =
            (self.sources(number), &mut self.players[number], self.catalog.generation());
        let id = match offer {
            Offer::Storage(place) => {
                return player
                    .character
                    .open_storage((*place).into(), &mut self.storages, generation, || self.dice.mark());
            }
            Offer::Ability(id) => id,
        };
        let (ability, powers) = (generation.abilities.find(id)?, &mut player.character.powers);
        match powers.spend(ability, is_granted(id, &powers.learned, &sources), self.machines.now(), generation) {
            Ok(true) => self.perform(number, ability),
            Err(Hindrance::Lacks(reserve)) => {
                let wording = Wording { catalog: &self.catalog, language: &player.language };
                player.say(wording.lack(reserve));
            }
            Ok(false) | Err(Hindrance::NotGranted | Hindrance::Cooling(_)) => {}
        }
        Some(())
    }

    fn perform(&mut self, number: usize, ability: AbilityId) {
        let (player, ground) = (&mut self.players[number], (&self.world, &**self.catalog.generation()));
        player.character.perform((player.profile.key, ability), &mut self.entities, ground, |it| self.dice.wins(it));
    }
}
