use glam::IVec3;
use packwright_content::{Side, StateId};
use packwright_mesh::Geometry;

use crate::pack::{Loaded, Pack, cuboid, model};

#[test]
fn a_side_occludes_when_opaque_quads_cover_it_whole() {
    let slab = cuboid([0, 0, 0], [16, 8, 16]);
    let content = [
        model("slab", "stone", std::slice::from_ref(&slab)),
        model("stairs", "stone", &[slab.clone(), cuboid([8, 8, 0], [16, 16, 16])]),
        model("overlapping", "stone", &[slab.clone(), cuboid([0, 0, 0], [16, 15, 16])]),
        "[block]
        stone = {}
        leaves = {}
        ice = {}
        slab.model = 'slab'
        stairs.model = 'stairs'
        overlapping.model = 'overlapping'
        two_slabs.multipart = [{ model = 'slab' }, { model = 'slab', x = 180 }]"
            .into(),
    ];
    let pack = Pack::new(&content.concat()).load();
    let sides =
        |block| Side::ALL.into_iter().filter(|&side| pack.geometry(block).occludes >> side as u32 & 1 == 1).collect();
    let cases: [(_, &[Side]); _] = [
        ("stone", &Side::ALL),
        ("leaves", &[]),
        ("ice", &[]),
        ("slab", &[Side::Down]),
        ("stairs", &[Side::Down, Side::East]),
        ("overlapping", &[Side::Down]),
        ("two_slabs", &Side::ALL),
    ];
    for (block, expected) in cases {
        let sides: Vec<_> = sides(block);
        assert_eq!(sides, expected, "{block}");
    }
}

#[test]
fn states_show_the_parts_that_hold_and_share_geometry() {
    let content = model("post", "stone", &[cuboid([6, 0, 6], [10, 16, 10])])
        + &model("arm", "stone", &[cuboid([7, 6, 0], [9, 9, 6])])
        + "[block.fence]
        properties = { east.values = [false, true], wet.values = [false, true] }
        multipart = [{ model = 'post' }, { when = { east = true }, model = 'arm', y = 90 }]";
    let pack = Pack::new(&content).load();
    let (block, bare) =
        (&pack.generation.blocks[pack.generation.blocks.find("test:fence").unwrap()], pack.state("fence"));
    let [joined, wet] = ["east", "wet"].map(|property| block.with_value(bare, property, "true").unwrap());
    let lengths = |state| pack.geometry_at(state, IVec3::ZERO).spans.map(|span| span.len);
    assert_eq!(lengths(bare), [1, 1, 0, 0, 0, 0, 4]);
    assert_eq!(lengths(joined), [1, 1, 0, 0, 0, 1, 9]);
    assert_eq!(pack.baked.key(wet, IVec3::ZERO), pack.baked.key(bare, IVec3::ZERO));
}

#[test]
fn air_is_empty_and_unknown_states_are_cubes() {
    let pack = Pack::new("[block.stone]").load();
    assert_eq!(pack.baked.key(StateId::AIR, IVec3::ONE), Geometry::AIR);
    assert_eq!(pack.baked.geometries()[Geometry::AIR as usize], Geometry::default());
    for state in [pack.generation.state_count(), u32::MAX] {
        let placeholder = pack.geometry_at(StateId(state), IVec3::ZERO);
        assert_eq!(placeholder.spans.map(|span| span.len), [1, 1, 1, 1, 1, 1, 0]);
        assert_ne!(placeholder, pack.geometry("stone"));
    }
}

/// A block of `parts` parts, each of which is two boxes a quarter of the time, and otherwise one.
fn weighted(parts: usize) -> Loaded {
    let pebble = cuboid([1, 1, 1], [2, 2, 2]);
    let part = "{ variants = [{ model = 'one', weight = 3 }, { model = 'two' }] },";
    let models =
        model("one", "stone", std::slice::from_ref(&pebble)) + &model("two", "stone", &[pebble.clone(), pebble]);
    Pack::new(&format!("{models}[block.it]\nmultipart = [{}]", part.repeat(parts))).load()
}

/// For each of many cells, how many of its parts are two boxes.
fn doubled_parts(pack: &Loaded, parts: usize) -> Vec<usize> {
    let (state, cells) = (pack.state("it"), (0..40_000).map(|nth| IVec3::new(nth % 200 - 100, 3, nth / 200)));
    cells.map(|cell| pack.geometry_at(state, cell).quads().len() / 6 - parts).collect()
}

#[test]
fn weighted_parts_are_picked_independently() {
    let doubled = doubled_parts(&weighted(2), 2);
    for (count, sixteenths) in [(0, 9.0), (1, 6.0), (2, 1.0)] {
        let share = doubled.iter().filter(|&&doubled| doubled == count).count() as f64 / doubled.len() as f64;
        assert!((share - sixteenths / 16.0).abs() < 0.01, "{count}: {share}");
    }
}

#[test]
fn countless_combinations_are_sampled_by_weight() {
    let pack = weighted(80);
    let doubled = doubled_parts(&pack, 80);
    let mean = doubled.iter().sum::<usize>() as f64 / doubled.len() as f64;
    assert!((mean - 20.0).abs() < 2.0, "{mean}");
    assert!(pack.baked.geometries().len() < 100);
}

#[test]
fn baking_again_gives_the_same_tables() {
    let [first, second] = [weighted(8).baked, weighted(8).baked];
    assert_eq!((first.quads(), first.geometries()), (second.quads(), second.geometries()));
    assert_eq!(first.atlas().level(0), second.atlas().level(0));
}
