//! The light that a client keeps up to date, against the light that machines' conditions read.

use std::{collections::BTreeMap, sync::Arc};

use fastrand::Rng;
use glam::{IVec2, IVec3};
use packwright_client::Meshing;
use packwright_content::{Generation, StateId};
use packwright_world::{HEIGHT_IN_SECTIONS, Section, SectionLight, World, cell_offset, light_in};

use crate::stage::{CONTENT, pack};

/// What a renderer holds after each batch of work.
type Held = BTreeMap<[i32; 3], Arc<SectionLight>>;

fn catch_up(held: &mut Held, meshing: &mut Meshing, world: &World, generation: &Arc<Generation>) {
    for (position, light) in meshing.plan(world, generation).relit {
        held.remove(&position.to_array());
        held.extend(light.map(|light| (position.to_array(), light)));
    }
}

/// Any state, or the placeholder.
fn random_state(random: &mut Rng, generation: &Arc<Generation>) -> StateId {
    StateId(random.u32(..=generation.state_count()))
}

/// Some are missing, some have a roof with holes, and the rest are from empty to nearly solid.
fn random_section(random: &mut Rng, generation: &Arc<Generation>) -> Option<Section> {
    let rock = generation.find_typed_state("white").unwrap();
    let (roof, rocks) = (random.usize(..40), [0.0, 0.0, 0.05, 0.45, 0.65][random.usize(..5)]);
    let oddities = [0.0, 0.001, 0.02][random.usize(..3)];
    (random.u8(..5) > 0).then(|| {
        Section::from_fn(|index| match random.f32() {
            roll if roll < oddities => random_state(random, generation),
            roll if roll < rocks || index / 256 == roof && roll < 0.995 => rock,
            _ => StateId::AIR,
        })
    })
}

#[test]
fn after_any_changes_the_light_drawn_is_the_light_that_machines_read() {
    let generation = pack(CONTENT);
    let mut levels_seen = [[false; 16]; 2];
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        let (mut world, mut meshing, mut held) = (World::default(), Meshing::new(&generation), Held::new());
        for step in 0..16 {
            let (mut columns, mut cells) = (Vec::new(), Vec::new());
            for _ in 0..if step == 0 { 9 } else { random.usize(..2) } {
                let (column, stays) = (IVec2::new(random.i32(-1..2), random.i32(-1..2)), random.u8(..5) > 0);
                for position in (0..HEIGHT_IN_SECTIONS).map(|y| IVec3::new(column.x, y, column.y)) {
                    match random_section(&mut random, &generation).filter(|_| stays) {
                        Some(section) => world.insert(position, section),
                        None => world.remove(position),
                    }
                }
                columns.push(column);
            }
            for _ in 0..random.usize(..4) {
                let cell = IVec3::new(random.i32(-16..32), random.i32(0..128), random.i32(-16..32));
                world.set(cell, random_state(&mut random, &generation));
                cells.push(cell);
            }
            meshing.mark(&columns, &cells);
            catch_up(&mut held, &mut meshing, &world, &generation);

            let mut afresh = Held::new();
            catch_up(&mut afresh, &mut Meshing::new(&generation), &world, &generation);
            assert!(held.keys().copied().eq(world.positions().iter().map(IVec3::to_array)));
            for (position, light) in &held {
                assert!(light.bytes() == afresh[position].bytes(), "seed {seed}, step {step}, {position:?}");
                let offset = IVec3::from_array([(); 3].map(|()| random.i32(-1..=16)));
                let expected = light_in(&world, &generation, IVec3::from(*position) * 16 + offset);
                assert_eq!(light.at(offset), expected, "seed {seed}, step {step}, {offset} in {position:?}");
                levels_seen[0][usize::from(expected.sky)] = true;
                levels_seen[1][usize::from(expected.block)] = true;
            }
        }
    }
    assert_eq!(levels_seen, [[true; 16]; 2]);
}

#[test]
fn in_open_air_a_lamp_loses_a_level_for_each_step() {
    let (generation, mut world, mut held) = (pack(CONTENT), World::default(), Held::new());
    let (lamp, positions) = (IVec3::new(2, 14, 9), [IVec3::ZERO, IVec3::NEG_X, IVec3::new(-1, 1, 1)]);
    positions.into_iter().for_each(|position| world.insert(position, Section::filled(StateId::AIR)));
    world.set(lamp, generation.find_typed_state("lamp").unwrap());
    catch_up(&mut held, &mut Meshing::new(&generation), &world, &generation);
    for (position, light) in held {
        for offset in (0..4096).map(cell_offset) {
            let steps = (IVec3::from(position) * 16 + offset).manhattan_distance(lamp);
            assert_eq!(u32::from(light.at(offset).block), 15_u32.saturating_sub(steps));
        }
    }
}
