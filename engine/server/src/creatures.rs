//! Wires entities to the ticks, the land and the players.

use glam::IVec2;
use packwright_actors::{Creature, Entity, Greeting, Kind};
use packwright_content::Named;
use packwright_world::{Body, Generator};

use crate::Server;

impl Server {
    pub(crate) fn move_entities(&mut self) {
        let generation = self.catalog.generation();
        let players: Vec<_> = self.players.iter().map(|it| (it.profile.key, it.character.stance.body.feet)).collect();
        self.entities.tick(self.machines.now(), &players, &self.world, generation);
        self.players.iter_mut().for_each(|player| self.entities.hand_to(&mut player.character, generation));
    }

    /// A column may be made many times, but its creature only once.
    pub(crate) fn people(&mut self, column: IVec2, generator: &Generator<'_>) {
        if let Some((kind, cell)) = generator.creature(column).filter(|_| self.peopled.insert(column.into())) {
            let creature = Creature::new(kind, self.catalog.generation());
            self.entities.spawn(Body::standing_in(cell).feet, 0.0, Kind::Creature(creature));
        }
    }

    /// Takes a creature that the player can reach out of the world.
    fn take_creature(&mut self, number: usize, target: u64) -> Option<(Entity, Creature)> {
        let character = &self.players[number].character;
        let is_it = |it: &Entity| it.number == target && it.kind.stack().is_none() && character.reaches(it.body.cell());
        let entity = self.entities.take(character.stance.body.cell(), is_it)?;
        let Kind::Creature(creature) = entity.kind.clone() else { unreachable!("it holds no stack") };
        Some((entity, creature))
    }

    pub(crate) fn strike(&mut self, number: usize, target: u64) {
        let Some((entity, mut creature)) = self.take_creature(number, target) else { return };
        let (player, luck) = (&mut self.players[number], |chance| self.dice.wins(chance));
        match player.character.strike(player.profile.key, &mut creature, self.catalog.generation(), luck) {
            Some(drops) => {
                drops.into_iter().for_each(|it| self.entities.spawn(entity.body.feet, 0.0, Kind::dropped(it)))
            }
            None => self.entities.insert(Entity { kind: Kind::Creature(creature), ..entity }),
        }
    }

    pub(crate) fn greet(&mut self, number: usize, target: u64) {
        let Some((entity, mut creature)) = self.take_creature(number, target) else { return };
        let (player, generation) = (&mut self.players[number], self.catalog.generation());
        let kind = creature.key(generation);
        match player.character.greet(player.profile.key, &mut creature, generation, || self.dice.mark()) {
            Greeting::Mounts if entity.has_footing(&self.world, generation) => {
                (player.character.stance.body.feet, player.character.mount) = (entity.body.feet, Some(creature));
                return;
            }
            Greeting::Tamed => player.say("It trusts you now, and will follow you."),
            Greeting::Tuned => player.say("It will heed this now. Its orders are on the wheel."),
            Greeting::IsWild => {
                let treat = kind.and_then(|kind| generation.creatures[kind].tamed_by.as_ref()?.members().first());
                let title = |what: Named| generation.title(what, &player.language);
                let treat = treat.and_then(|it| generation.named(*it)).map(title).unwrap_or_default();
                player.say(format!("It is wild. Offer it: {treat}"));
            }
            Greeting::IsAnothers => player.say("It belongs to someone else."),
            Greeting::Mounts | Greeting::Ignored => {}
        }
        self.entities.insert(Entity { kind: Kind::Creature(creature), ..entity });
    }

    pub(crate) fn dismount(&mut self, number: usize) {
        let character = &mut self.players[number].character;
        if let Some(creature) = character.mount.take() {
            self.entities.spawn(character.stance.body.feet, character.stance.intent.yaw, Kind::Creature(creature));
        }
    }
}
