//! Tells players of the entities and the other players near them, as those change.

use packwright_actors::{Entities, Entity, Kind};
use packwright_content::Catalog;
use packwright_protocol::{Look, NamedStack, Sighting, Update};
use packwright_world::{EDGE, column_of};
use rustc_hash::FxHashMap;

use crate::{Server, player::Player};

/// How a player is seen, and what they have seen.
pub(crate) struct Sight {
    number: u64,
    own: Option<Sighting>,
    revision: u32,
    /// The revision of each thing that the client knows, by number.
    known: FxHashMap<u64, u32>,
}

impl Sight {
    pub(crate) fn new(number: u64) -> Self {
        Self { number, own: None, revision: 0, known: FxHashMap::default() }
    }
}

fn of_entity(entity: &Entity, catalog: &Catalog) -> Sighting {
    let look = match &entity.kind {
        Kind::Dropped { stack, .. } => Look::Dropped(*stack),
        Kind::Framed(stack) => Look::Framed(*stack),
        Kind::Creature(it) => {
            Look::Creature { kind: it.kind.to_string(), health: it.health, is_tame: it.owner.is_some() }
        }
    };
    let look = look.map(|stack| NamedStack::new(stack, catalog));
    Sighting { number: entity.number, feet: entity.body.feet, yaw: entity.yaw, look }
}

fn of_player(Player { character, profile, sight, .. }: &Player, catalog: &Catalog) -> Sighting {
    let (name, mount) = (profile.name.clone(), character.mount.as_ref().map(|it| it.kind.to_string()));
    let look = Look::Player { name, held: character.held(), worn: character.inventory.worn, mount };
    let look = look.map(|stack| NamedStack::new(stack.with_amount(stack.amount.min(1)), catalog));
    Sighting { number: sight.number, feet: character.stance.body.feet, yaw: character.stance.intent.yaw, look }
}

impl Server {
    pub(crate) fn report_sightings(&mut self) {
        for player in &mut self.players {
            let now = Some(of_player(player, &self.catalog));
            if player.sight.own != now {
                (player.sight.own, player.sight.revision) = (now, player.sight.revision.wrapping_add(1));
            }
        }
        for number in 0..self.players.len() {
            let mut before = std::mem::take(&mut self.players[number].sight.known);
            let (viewer, mut known, mut changed) = (&self.players[number], FxHashMap::default(), Vec::new());
            let mut is_news = |number, revision| {
                known.insert(number, revision);
                before.remove(&number) != Some(revision)
            };
            let (body, range) = (viewer.character.stance.body, viewer.view_distance.min(Entities::RANGE));
            let near =
                self.entities.near(body.cell(), range).filter(|it| viewer.columns.contains(&column_of(it.body.cell())));
            changed.extend(near.filter(|it| is_news(it.number, it.revision)).map(|it| of_entity(it, &self.catalog)));
            for Sight { own, revision, .. } in self.players.iter().map(|it| &it.sight) {
                let is_seen = |it: &&Sighting| {
                    it.number != viewer.sight.number
                        && it.feet.distance(body.feet) < (viewer.view_distance * EDGE).into()
                };
                changed.extend(own.as_ref().filter(is_seen).filter(|it| is_news(it.number, *revision)).cloned());
            }
            let mut gone: Vec<u64> = before.into_keys().collect();
            gone.sort_unstable();
            self.players[number].sight.known = known;
            if !(changed.is_empty() && gone.is_empty()) {
                self.players[number].send(&Update::Sightings(changed, gone));
            }
        }
    }
}
