//! Which cells change when a player places or breaks a block.

use glam::IVec3;
use packwright_content::{BlockId, Generation, PropertySource, Side, StateId, TraitType};

use crate::{Body, Hit, Shapes, World, section_of};

/// A cell and its new state.
pub type Edit = (IVec3, StateId);

/// The block's own cell first, then neighbours that join it. None if there is no room, or a body is in the way.
pub fn placing(
    world: &World,
    generation: &Generation,
    key: BlockId,
    hit: Hit,
    yaw: f32,
    bodies: &[Body],
) -> Option<Vec<Edit>> {
    let cell = hit.cell + IVec3::from(hit.side.offset());
    world.section(section_of(cell))?;
    let (block, shapes) = (&generation.blocks[key], Shapes(generation));
    let (grounds, below) =
        (&block.behaviour.stands_on, world.get(cell - IVec3::Y).and_then(|it| generation.block_of(it)));
    let has_ground = grounds.is_empty() || below.is_some_and(|below| grounds.binary_search(&below).is_ok());
    if !shapes.is_vacant(world.get(cell)?) || shapes.is_vacant(world.get(hit.cell)?) || !has_ground {
        return None;
    }
    let quarter = (yaw / std::f32::consts::FRAC_PI_2).round().rem_euclid(4.0) as usize % 4;
    let look = [Side::North, Side::East, Side::South, Side::West][quarter];
    let is_top = hit.side == Side::Down || hit.side != Side::Up && hit.upper_half;
    let mut state = block.default_state;
    for property in &block.properties {
        let value = match property.source {
            Some(PropertySource::Look) => look.name(),
            Some(PropertySource::TowardPlayer) => look.opposite().name(),
            Some(PropertySource::Face) => hit.side.name(),
            Some(PropertySource::Axis) => ["y", "z", "x"][hit.side as usize / 2],
            Some(PropertySource::Half) => ["bottom", "top"][usize::from(is_top)],
            Some(PropertySource::Neighbour | PropertySource::Use) | None => continue,
        };
        state = block.with_value(state, &property.name, value).unwrap_or(state);
    }
    state = joined_all_round(world, generation, cell, state);
    let is_blocked = shapes.solids(state).any(|solid| bodies.iter().any(|body| body.collides(cell, solid)));
    (!is_blocked).then(|| with_neighbours(world, generation, cell, state))
}

/// The cell first, then neighbours that were joined to it. A liquid above it, or on two of its sides, fills it.
pub fn breaking(world: &World, generation: &Generation, cell: IVec3) -> Vec<Edit> {
    let liquid = |side: Side| {
        world.get(cell + IVec3::from(side.offset())).filter(|it| generation.block(*it).is_some_and(|it| it.is_liquid))
    };
    let beside = [Side::North, Side::South, Side::West, Side::East].into_iter().filter_map(liquid).nth(1);
    with_neighbours(world, generation, cell, liquid(Side::Up).or(beside).unwrap_or(StateId::AIR))
}

/// `cell`, and then the blocks above it that need their ground, and so break when it does.
pub fn falling_with(world: &World, generation: &Generation, cell: IVec3) -> Vec<IVec3> {
    let needs_ground = |cell: &IVec3| {
        world.get(*cell).and_then(|state| generation.block(state)).is_some_and(|it| !it.behaviour.stands_on.is_empty())
    };
    [cell].into_iter().chain((1..).map(|height| cell + IVec3::Y * height).take_while(needs_ground)).collect()
}

/// A block as it is given, but that pipes join it, and that it joins what is around it if it is a pipe itself.
pub fn with_pipes_joined(world: &World, generation: &Generation, cell: IVec3, state: StateId) -> Vec<Edit> {
    let is_pipe = |state| generation.block(state).is_some_and(|block| block.pipe.is_some());
    let state = if is_pipe(state) { joined_all_round(world, generation, cell, state) } else { state };
    let mut edits = with_neighbours(world, generation, cell, state);
    edits.retain(|(other, state)| *other == cell || is_pipe(*state));
    edits
}

fn joined_all_round(world: &World, generation: &Generation, cell: IVec3, state: StateId) -> StateId {
    let neighbour = |side: Side| world.get(cell + IVec3::from(side.offset())).unwrap_or_default();
    Side::ALL.into_iter().fold(state, |state, side| joined(generation, state, side, neighbour(side)))
}

/// Whether a pipe of this kind, on that `side` of `state`, carries anything to or from it.
fn meets_pipe(generation: &Generation, state: StateId, side: Side, kind: TraitType) -> bool {
    generation.block(state).is_some_and(|block| {
        let mut traits = block.machine.into_iter().flat_map(|it| &generation.machines[it].traits);
        block.pipe.as_ref().is_some_and(|pipe| pipe.kind == kind)
            || traits.any(|it| it.kind == kind && it.meets_pipes_on(side, block.facing(state).unwrap_or(Side::North)))
    })
}

fn with_neighbours(world: &World, generation: &Generation, cell: IVec3, state: StateId) -> Vec<Edit> {
    let changed = Side::ALL.into_iter().filter_map(|side| {
        let neighbour = cell + IVec3::from(side.offset());
        let before = world.get(neighbour)?;
        let after = joined(generation, before, side.opposite(), state);
        (after != before).then_some((neighbour, after))
    });
    [(cell, state)].into_iter().chain(changed).collect()
}

/// `state`, with its property for `side` set by whether `neighbour` joins it.
fn joined(generation: &Generation, state: StateId, side: Side, neighbour: StateId) -> StateId {
    let rejoin = || {
        let key = generation.block_of(state)?;
        let block = &generation.blocks[key];
        let property = block
            .properties
            .iter()
            .find(|it| it.source == Some(PropertySource::Neighbour) && it.name == side.name())?;
        let is_kin = generation
            .block_of(neighbour)
            .is_some_and(|other| other == key || block.joins.binary_search(&other).is_ok());
        let joins = is_kin
            || match &block.pipe {
                Some(pipe) => meets_pipe(generation, neighbour, side.opposite(), pipe.kind),
                None => Shapes(generation).is_full_cube(neighbour),
            };
        block.with_value(state, &property.name, &property.values[usize::from(joins)])
    };
    rejoin().unwrap_or(state)
}
