use packwright_actors::{Character, Creature, Entity, Kind, Mode, PlayerKey, Stance, Vitals};
use packwright_content::{Id, MenuId};
use packwright_menus::{Inventory, Session};
use packwright_world::{Body, Build, Intent};

use super::{Packer, Unpacker, require, world::mode};
use crate::{Resident, error::Fault, stored};

fn pack_body(&Body { feet, fall_speed, fallen, grounded, build }: &Body) -> stored::Body {
    stored::Body { feet: feet.into(), fall_speed, fallen, grounded, build: [build.width, build.height, build.speed] }
}

fn unpack_body(stored::Body { feet, fall_speed, fallen, grounded, build }: stored::Body) -> Result<Body, Fault> {
    let [width, height, speed] = build;
    let body = Body { feet: feet.into(), fall_speed, fallen, grounded, build: Build { width, height, speed } };
    require(body.is_sound(), "a position").map(|()| body)
}

fn pack_creature(Creature { kind, health, owner, .. }: &Creature) -> stored::Creature {
    stored::Creature { kind: kind.to_string(), health: *health, owner: owner.map(|key| key.0) }
}

/// Under the name that its kind now has.
fn unpack_creature(stored::Creature { kind, health, owner }: stored::Creature, names: &Unpacker<'_>) -> Creature {
    let (creature, generation) = (
        Creature { kind: Id::whole(&kind), health, owner: owner.map(PlayerKey), bond: None },
        names.catalog.generation(),
    );
    let kind = creature.key(generation).map_or(&creature.kind, |key| generation.creatures.id(key)).clone();
    Creature { kind, ..creature }
}

pub(crate) fn pack_entity(entity: &Entity, packer: &mut Packer<'_>) -> stored::Entity {
    let kind = match &entity.kind {
        Kind::Dropped { stack, wait } => stored::Kind::Dropped { stack: packer.stack(*stack), wait: *wait },
        Kind::Framed(stack) => stored::Kind::Framed(packer.stack(*stack)),
        Kind::Creature(creature) => stored::Kind::Creature(pack_creature(creature)),
    };
    stored::Entity { number: entity.number, body: pack_body(&entity.body), yaw: entity.yaw, kind }
}

pub(crate) fn unpack_entity(entity: stored::Entity, names: &Unpacker<'_>) -> Result<Entity, Fault> {
    let kind = match entity.kind {
        stored::Kind::Dropped { stack, wait } => Kind::Dropped { stack: names.stack(stack)?, wait },
        stored::Kind::Framed(stack) => Kind::Framed(names.stack(stack)?),
        stored::Kind::Creature(creature) => Kind::Creature(unpack_creature(creature, names)),
    };
    require(entity.yaw.is_finite(), "a direction")?;
    Ok(Entity { number: entity.number, body: unpack_body(entity.body)?, yaw: entity.yaw, kind, revision: 0 })
}

pub(crate) fn pack_resident(key: PlayerKey, resident: &Resident, packer: &mut Packer<'_>) -> stored::Player {
    let Character { stance: Stance { body, intent, vitals, mode, selected, .. }, inventory, session, mount, .. } =
        &resident.character;
    let Vitals { health, food, air, effort, pulse } = *vitals;
    let session = session.as_ref().map(|Session { menu, cell, slots, choice, .. }| stored::Session {
        menu: packer.catalog.generation().menus.id(*menu).to_string(),
        cell: cell.map(Into::into),
        slots: slots.iter().map(|stack| packer.stack(*stack)).collect(),
        choice: choice.as_ref().map(Id::to_string),
    });
    stored::Player {
        key: key.0,
        name: resident.name.clone(),
        body: resident.is_placed.then(|| pack_body(body)),
        yaw: intent.yaw,
        pitch: intent.pitch,
        is_flying: intent.fly,
        is_creative: *mode == Mode::Creative,
        health,
        food,
        air,
        effort,
        pulse,
        selected: *selected,
        stacks: inventory.stacks().map(|stack| packer.stack(stack)).collect(),
        session,
        mount: mount.as_ref().map(pack_creature),
    }
}

pub(crate) fn unpack_resident(player: stored::Player, names: &Unpacker<'_>) -> Result<(PlayerKey, Resident), Fault> {
    let stored::Player { yaw, pitch, health, food, air, effort, pulse, selected, .. } = player;
    let intent = Intent { yaw, pitch, fly: player.is_flying, ..Intent::default() };
    require(intent.direction().is_finite(), "a direction")?;
    let body = player.body.map(unpack_body).transpose()?;
    let stance = Stance {
        body: body.unwrap_or_default(),
        intent,
        vitals: Vitals { health, food, air, effort, pulse },
        mode: mode(player.is_creative),
        selected,
        ..Stance::default()
    };
    let (mount, powers) = (player.mount.map(|it| unpack_creature(it, names)), <_>::default());
    let (mut inventory, mut session): (Inventory, _) = (names.stacks(&player.stacks)?, None);
    if let Some(stored::Session { menu, cell, slots, choice }) = player.session {
        let (cell, slots, choice) = (cell.map(Into::into), names.stacks(&slots)?, choice.as_deref().map(Id::whole));
        session = Session { menu: MenuId(0), cell, slots, choice, offer: <_>::default() }.resume(
            &menu,
            &mut inventory,
            names.catalog.generation(),
        );
    }
    let character = Character { stance, inventory, session, mount, powers };
    Ok((
        PlayerKey(player.key),
        Resident { name: player.name, character, books: <_>::default(), is_placed: body.is_some() },
    ))
}
