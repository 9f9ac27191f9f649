//! What abilities do.

use packwright_content::{AbilityEffect, AbilityId, Generation, Order};
use packwright_world::{Body, Shapes, World};

use crate::{Character, Entities, Entity, Kind, PlayerKey, Vitals, drops_of};

impl Character {
    /// `luck` rolls one chance.
    pub fn perform(
        &mut self,
        (key, ability): (PlayerKey, AbilityId),
        entities: &mut Entities,
        (world, generation): (&World, &Generation),
        mut luck: impl FnMut(f64) -> bool,
    ) {
        let topped_up = |level: u8, more: u8| level.saturating_add(more).min(Vitals::FULL);
        for effect in &generation.abilities[ability].effects {
            let (body, vitals) = (&mut self.stance.body, &mut self.stance.vitals);
            match *effect {
                AbilityEffect::Heal(more) if vitals.health > 0 => vitals.health = topped_up(vitals.health, more),
                AbilityEffect::Heal(_) => {}
                AbilityEffect::Feed(more) => vitals.food = topped_up(vitals.food, more),
                AbilityEffect::Breathe => vitals.air = Vitals::BREATH,
                AbilityEffect::Restore(reserve, more) => self.powers.amounts.add(reserve, more.into(), generation),
                AbilityEffect::Give(stack) => self.inventory.take_in(stack, generation),
                AbilityEffect::Dash(distance) => {
                    body.dash(self.stance.intent.direction().as_dvec3(), distance, world, Shapes(generation))
                }
                AbilityEffect::Leap(height) => body.leap(height.into()),
                AbilityEffect::Blast { damage, radius } => {
                    blast(body, (damage, radius), entities, generation, &mut luck)
                }
                AbilityEffect::Order(order) => _ = self.command_beast(key, order, entities, generation),
            }
        }
    }

    /// The player's own creature that the item in hand is tuned to, while it is near enough to hear.
    pub(crate) fn beast<'a>(
        &self,
        key: PlayerKey,
        entities: &'a Entities,
        generation: &Generation,
    ) -> Option<&'a Entity> {
        let mark = generation.item(self.held()).filter(|it| it.tunes).map(|_| self.held().resource.wear)?;
        entities.near(self.stance.body.cell(), Entities::RANGE).find(|entity| match &entity.kind {
            Kind::Creature(it) => it.owner == Some(key) && it.bond.is_some_and(|bond| bond.mark == mark),
            _ => false,
        })
    }

    fn command_beast(
        &self,
        key: PlayerKey,
        order: Order,
        entities: &mut Entities,
        generation: &Generation,
    ) -> Option<()> {
        let (number, cell) = self.beast(key, entities, generation).map(|it| (it.number, it.body.cell()))?;
        let mut entity = entities.take(cell, |it| it.number == number)?;
        if order == Order::Come {
            entity.body = Body { feet: self.stance.body.feet, build: entity.body.build, ..Body::default() };
        }
        if let Kind::Creature(creature) = &mut entity.kind {
            creature.bond.iter_mut().for_each(|bond| bond.order = order);
        }
        entities.insert(entity);
        Some(())
    }
}

fn blast(
    centre: &Body,
    (damage, radius): (u32, u32),
    entities: &mut Entities,
    generation: &Generation,
    luck: &mut impl FnMut(f64) -> bool,
) {
    let is_wild = |it: &Entity| matches!(&it.kind, Kind::Creature(it) if it.owner.is_none());
    let struck =
        entities.near(centre.cell(), 1).filter(|it| is_wild(it) && it.body.feet.distance(centre.feet) <= radius.into());
    for number in Vec::from_iter(struck.map(|it| it.number)) {
        let Some(mut entity) = entities.take(centre.cell(), |it| it.number == number) else { continue };
        // One whose pack is gone takes no harm.
        if let Kind::Creature(creature) = &mut entity.kind
            && let Some(kind) = creature.key(generation)
        {
            creature.health = creature.health.saturating_sub(damage);
            if creature.health == 0 {
                let drops = drops_of(&generation.creatures[kind].drops, Some(<_>::default()), |_| true, &mut *luck);
                drops.into_iter().for_each(|it| entities.spawn(entity.body.feet, 0.0, Kind::dropped(it)));
                continue;
            }
        }
        entities.insert(entity);
    }
}
