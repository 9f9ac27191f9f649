use fastrand::Rng;
use glam::IVec3;
use packwright_content::{Opacity, Side, StateId};
use packwright_mesh::{Baked, Level, Mesh, Plan, RUNS, Record, naive, neighbour_index, select, select_with_level};
use packwright_world::{CELLS, Section};

use crate::pack::{Loaded, Pack, amid, cuboid, model};

fn zoo() -> Loaded {
    let slab = cuboid([0, 0, 0], [16, 8, 16]);
    let lining = "{ from = [0, 0, 0], to = [2, 16, 16], faces = { east = { texture = '#all', cullface = 'up' } } }";
    let values: Vec<_> = (0..20).collect();
    let content = [
        model("slab", "stone", std::slice::from_ref(&slab)),
        model("stairs", "stone", &[slab, cuboid([8, 8, 0], [16, 16, 16])]),
        model("cube", "stone", &[cuboid([0; 3], [16; 3])]),
        model("ice_cube", "ice", &[cuboid([0; 3], [16; 3])]),
        model("post", "leaves", &[cuboid([6, 0, 6], [10, 16, 10])]),
        model("arm", "ice", &[cuboid([7, 6, 0], [9, 9, 6])]),
        model("lining", "stone", &[lining.into()]),
        format!("[block.many]\nmodel = 'cube'\nproperties = {{ a.values = {values:?}, b.values = {values:?} }}\n"),
        "[block.stone]
        [block.leaves]
        [block.ice]
        [block.water]
        liquid = true
        model = 'ice_cube'
        [block.stairs]
        model = 'stairs'
        [block.lining]
        model = 'lining'
        [block.sand]
        variants = [{ model = 'cube' }, { model = 'cube', y = 90, weight = 2 }]
        [block.rubble]
        variants = [{ model = 'slab' }, { model = 'slab', x = 90 }, { model = 'cube' }, { model = 'post' }]
        [block.fence]
        properties = { north.values = [false, true], east.values = [false, true] }
        multipart = [
            { variants = [{ model = 'post' }, { model = 'slab', z = 90 }] },
            { when = { north = true }, variants = [{ model = 'arm' }, { model = 'arm', x = 90 }] },
            { when = { east = true }, model = 'arm', y = 90 },
        ]"
        .into(),
    ];
    Pack::new(&content.concat()).load()
}

/// Every set of vector instructions that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

fn random_section(pack: &Loaded, random: &mut Rng) -> Option<Section> {
    let count = pack.generation.state_count();
    let mut many: Vec<_> = (0..400).map(|nth| StateId(pack.state("many").0 + nth)).collect();
    // The last two are placeholders.
    let mut others: Vec<_> = (0..count + 2).map(StateId).filter(|state| !many.contains(state)).collect();
    random.shuffle(&mut others);
    match random.u32(0..8) {
        0 => return None,
        1 => return Some(Section::filled(others[0])),
        2 | 3 => others = vec![pack.state("stone"), pack.state("sand")],
        _ => others.truncate(random.usize(1..=others.len())),
    }
    many.truncate([0, 0, 0, 14, 40, 240, 400][random.usize(0..7)]);
    let (states, density) = ([others, many].concat(), [0.002, 0.5, 0.9, 1.0][random.usize(0..4)]);
    Some(Section::from_fn(|_| if random.f32() < density { states[random.usize(..states.len())] } else { StateId::AIR }))
}

/// Follows the recipe that `Plan::words` documents.
fn records_from_words(plan: &Plan, baked: &Baked) -> Vec<Record> {
    let words = plan.words();
    let (keys, shown) = words.split_at(CELLS);
    let mut records = Vec::new();
    for run in 0..RUNS {
        for cell in (0..CELLS).filter(|cell| shown[run * 128 + cell / 32] >> (cell % 32) & 1 == 1) {
            let span = baked.geometries()[keys[cell] as usize].spans[run];
            records.extend(span.range().map(|quad| Record { cell: cell as u32, quad }));
        }
    }
    records
}

fn assert_plan_describes(plan: &Plan, mesh: &Mesh, baked: &Baked) {
    let quad = |record: &Record| baked.quads()[record.quad as usize];
    assert!(records_from_words(plan, baked) == mesh.records);
    assert_eq!((plan.run_lengths(), plan.quad_count() as usize), (mesh.run_lengths, mesh.records.len()));
    assert_eq!(
        plan.has_translucent(),
        mesh.records.iter().any(|record| quad(record).opacity() == Opacity::Translucent)
    );
    for side in Side::ALL {
        assert_eq!(plan.run_faces(side), mesh.run(side as usize).iter().all(|record| quad(record).side() == side));
    }
    assert!((0..RUNS).all(|run| mesh.run(run).is_sorted()));
}

#[test]
fn the_kernel_agrees_with_the_naive_mesher() {
    let pack = zoo();
    let baked = &pack.baked;
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let owned: [_; 27] = std::array::from_fn(|_| random_section(&pack, &mut random));
        let sections = owned.each_ref().map(Option::as_ref);
        let position = IVec3::new(random.i32(..), random.i32(-9..9), random.i32(-999..999));
        let expected = naive::mesh(baked, position, seed, &sections);
        let is_cube =
            |offset| naive::geometry_at(baked, position, &sections, offset).is_some_and(|it| it.occludes == 63);
        let cubes: [u32; 18 * 18] = std::array::from_fn(|row| {
            (0..18).map(|x| u32::from(is_cube(IVec3::new(x, row as i32 / 18, row as i32 % 18) - 1)) << x).sum()
        });
        for level in levels() {
            let plan = Plan::with_level(level, baked, position, seed, &sections);
            assert!(select_with_level(level, &plan, baked) == expected, "seed {seed}, {level:?}");
            assert_eq!(plan.full_cubes(), &cubes, "seed {seed}, {level:?}");
        }
        assert_plan_describes(&Plan::new(baked, position, seed, &sections), &expected, baked);
    }
}

#[test]
fn palettes_of_every_length_agree_with_the_naive_mesher() {
    let pack = zoo();
    let (count, stone, rubble) = (pack.generation.state_count(), pack.state("stone"), pack.state("rubble"));
    // Each length is at or just past one where the kernel changes its way of looking up.
    for len in [2_u32, 16, 17, 32, 33, 64, 65, 256, 257, 512, 513, 4096] {
        let mut random = Rng::with_seed(len.into());
        // States past the last are cubes.
        let cubes = [StateId::AIR, stone].into_iter().chain((count..).map(StateId));
        let models = (0..count).rev().chain(count..).map(|state| StateId(if state % 9 == 4 { 0 } else { state }));
        let palettes: [Vec<_>; 3] = [cubes.take(CELLS).collect(), models.take(CELLS).collect(), vec![rubble; CELLS]];
        for palette in palettes {
            // Every place is used, and the first in half of the other cells.
            let mut place = |cell| if cell < len { cell } else { random.u32(..len) * random.u32(..2) };
            let mut section = Section::from_fn(|cell| StateId(place(cell as u32)));
            section.map_states(|place| palette[place.0 as usize]);
            let sections = [Some(&section); 27];
            let expected = naive::mesh(&pack.baked, IVec3::ONE, 0, &sections);
            for level in levels() {
                let plan = Plan::with_level(level, &pack.baked, IVec3::ONE, 0, &sections);
                assert!(select_with_level(level, &plan, &pack.baked) == expected, "{len} states, {level:?}");
            }
        }
    }
}

#[test]
fn a_solid_section_shows_only_the_sides_that_face_air() {
    let pack = zoo();
    let (stone, air) = (Section::filled(pack.state("stone")), Section::filled(StateId::AIR));
    let mesh = |sections| select(&Plan::new(&pack.baked, IVec3::ZERO, 0, &sections), &pack.baked);
    assert_eq!(mesh(amid(&stone, Some(&air))).run_lengths, [256, 256, 256, 256, 256, 256, 0]);
    assert_eq!(mesh(amid(&stone, Some(&stone))).records, []);
    assert_eq!(mesh(amid(&stone, None)).records, []);

    let mut open_to_the_south = amid(&stone, None);
    open_to_the_south[1 + 3 * 2 + 9] = Some(&air);
    let mesh = mesh(open_to_the_south);
    assert_eq!(mesh.run_lengths, [0, 0, 0, 256, 0, 0, 0]);
    assert!(mesh.records.iter().all(|record| record.cell / 16 % 16 == 15));
}

#[test]
fn a_sea_shows_only_its_surface_and_that_from_both_sides() {
    let pack = zoo();
    let (water, air) = (Section::filled(pack.state("water")), Section::filled(StateId::AIR));
    let mut sections = amid(&water, Some(&water));
    sections[neighbour_index(IVec3::Y)] = Some(&air);
    let mesh = select(&Plan::new(&pack.baked, IVec3::ZERO, 0, &sections), &pack.baked);
    let quads: Vec<_> = mesh.records.iter().map(|record| pack.baked.quads()[record.quad as usize]).collect();
    let facing = Side::ALL.map(|side| quads.iter().filter(|quad| quad.side() == side).count());
    assert_eq!(facing, [256, 256, 0, 0, 0, 0]);
    assert!(mesh.records.iter().all(|record| record.cell / 256 == 15));
    assert!(quads.iter().flat_map(|quad| quad.corners).all(|[_, y, _]| y == 1.0));
}

#[test]
fn a_plan_from_another_bake_selects_nothing() {
    let (pack, other) = (zoo(), Pack::new("[block.stone]").load());
    let fences = Section::filled(pack.state("fence"));
    let plan = Plan::new(&pack.baked, IVec3::ZERO, 0, &amid(&fences, None));
    let mesh = std::thread::spawn(move || select(&plan, &other.baked)).join().unwrap();
    assert_eq!((mesh.look_hash, mesh.records.len()), (pack.generation.look_hash, 0));
}
