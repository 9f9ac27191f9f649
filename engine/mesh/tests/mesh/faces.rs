use glam::{IVec3, Vec2, Vec3};
use packwright_content::{Opacity, Side};
use packwright_mesh::{ALWAYS, Quad};

use crate::pack::{Loaded, Pack, cuboid, model};

fn block_of(element: &str) -> Loaded {
    Pack::new(&(model("it", "stone", &[element.into()]) + "[block.it]\nmodel = 'it'")).load()
}

#[track_caller]
fn assert_vertices(pack: &Loaded, quad: &Quad, expected: [[f32; 5]; 4]) {
    let vertices = pack.vertices(quad, "block/stone");
    for ((corner, uv), [x, y, z, u, v]) in vertices.into_iter().zip(expected) {
        let near = corner.abs_diff_eq(Vec3::new(x, y, z), 1e-3) && uv.abs_diff_eq(Vec2::new(u, v), 0.02);
        assert!(near, "{vertices:?} is not {expected:?}");
    }
}

#[test]
fn default_uvs_follow_the_box() {
    let pack = block_of(&cuboid([1, 2, 3], [5, 9, 14]));
    let expected = [
        [[1, 2, 14, 1, 2], [1, 2, 3, 1, 13], [5, 2, 3, 5, 13], [5, 2, 14, 5, 2]],
        [[1, 9, 3, 1, 3], [1, 9, 14, 1, 14], [5, 9, 14, 5, 14], [5, 9, 3, 5, 3]],
        [[5, 9, 3, 11, 7], [5, 2, 3, 11, 14], [1, 2, 3, 15, 14], [1, 9, 3, 15, 7]],
        [[1, 9, 14, 1, 7], [1, 2, 14, 1, 14], [5, 2, 14, 5, 14], [5, 9, 14, 5, 7]],
        [[1, 9, 3, 3, 7], [1, 2, 3, 3, 14], [1, 2, 14, 14, 14], [1, 9, 14, 14, 7]],
        [[5, 9, 14, 2, 7], [5, 2, 14, 2, 14], [5, 2, 3, 13, 14], [5, 9, 3, 13, 7]],
    ];
    for side in Side::ALL {
        let quad = &pack.quads("it")[side as usize];
        assert_eq!(quad.side(), side);
        assert_vertices(&pack, quad, expected[side as usize].map(|vertex| vertex.map(|number| number as f32)));
    }
}

#[test]
fn a_face_turns_its_texture_clockwise() {
    let face = "south = { texture = '#all', uv = [2, 4, 6, 12], rotation = 90 }";
    let pack = block_of(&format!("{{ from = [0, 0, 0], to = [16, 16, 16], faces = {{ {face} }} }}"));
    // The texture's top left has moved to the face's top right.
    let expected = [[0., 16., 16., 2., 12.], [0., 0., 16., 6., 12.], [16., 0., 16., 6., 4.], [16., 16., 16., 2., 4.]];
    assert_vertices(&pack, &pack.quads("it")[0], expected);
}

#[test]
fn uvs_outside_the_texture_never_reach_another() {
    let pack = block_of("{ from = [-4, 16, 0], to = [12, 20, 16], faces = { south = { texture = '#all' } } }");
    // The top four sixteenths wrap as a whole. The left four cannot, and are clamped.
    let expected =
        [[-4., 20., 16., 0., 12.], [-4., 16., 16., 0., 16.], [12., 16., 16., 12., 16.], [12., 20., 16., 12., 12.]];
    assert_vertices(&pack, &pack.quads("it")[0], expected);
}

#[test]
fn rescale_stretches_a_tilted_plane_back_to_its_span() {
    for (rescale, reach) in [(true, 8.0), (false, 8.0 / 2_f32.sqrt())] {
        let tilt = format!("rotation = {{ origin = [8, 8, 8], axis = 'y', angle = 45, rescale = {rescale} }}");
        let faces = "faces = { south = { texture = '#all' }, up = { texture = '#all' } }";
        let pack = block_of(&format!("{{ from = [0, 0, 8], to = [16, 16, 8], {tilt}, {faces} }}"));
        let (low, high) = (8.0 - reach, 8.0 + reach);
        let expected =
            [[low, 16., high, 0., 0.], [low, 0., high, 0., 16.], [high, 0., low, 16., 16.], [high, 16., low, 16., 0.]];
        assert_eq!(pack.quads("it").len(), 1, "the top has no area");
        assert_vertices(&pack, &pack.quads("it")[0], expected);
    }
}

/// A block for each of the 64 ways to write the 24 orientations, all with `uvlock`.
fn every_turn_of(elements: &[String]) -> (Loaded, Vec<String>) {
    let mut content = model("it", "stone", elements);
    let mut names = Vec::new();
    for [x, y, z] in (0..64).map(|turns| [turns % 4, turns / 4 % 4, turns / 16].map(|quarters| quarters * 90)) {
        let name = format!("turned_{x}_{y}_{z}");
        content +=
            &format!("[block.{name}]\nvariants = [{{ model = 'it', x = {x}, y = {y}, z = {z}, uvlock = true }}]\n");
        names.push(name);
    }
    (Pack::new(&content).load(), names)
}

#[test]
fn locked_uvs_are_the_projection_of_their_vertex() {
    let (pack, blocks) = every_turn_of(&[cuboid([1, 2, 3], [5, 9, 14]), cuboid([0, 10, 4], [13, 16, 7])]);
    for block in blocks {
        assert_eq!(pack.quads(&block).len(), 12);
        for quad in pack.quads(&block) {
            for (Vec3 { x, y, z }, uv) in pack.vertices(quad, "block/stone") {
                let top = 16.0 - y;
                let by_side = [[x, 16.0 - z], [x, z], [16.0 - x, top], [x, top], [z, top], [16.0 - z, top]];
                assert!(uv.abs_diff_eq(by_side[quad.side() as usize].into(), 0.02), "{block}: {quad:?}");
            }
        }
    }
}

#[test]
fn cull_faces_turn_with_the_model() {
    let (pack, blocks) = every_turn_of(&[cuboid([0, 0, 0], [16, 5, 9])]);
    for block in blocks {
        let spans = pack.geometry(&block).spans;
        assert_eq!(spans[ALWAYS].len, 2);
        for side in Side::ALL {
            let outward = IVec3::from(side.offset()).as_vec3();
            for quad in pack.quads_in(spans[side as usize].range()) {
                let [a, b, c, d] = quad.corners.map(Vec3::from);
                assert!([a, b, c, d].iter().all(|corner| (corner - 0.5).dot(outward) == 0.5), "{block}: {quad:?}");
                assert!((b - a).cross(c - a).normalize().abs_diff_eq(outward, 1e-5), "{block}: {quad:?}");
            }
        }
    }
}

#[test]
fn an_unlocked_texture_turns_with_the_model() {
    let top = "{ from = [0, 0, 0], to = [16, 16, 4], faces = { up = { texture = '#all', cullface = 'north' } } }";
    let pack = Pack::new(&(model("it", "stone", &[top.into()]) + "[block.it]\nvariants = [{ model = 'it', y = 90 }]"));
    let pack = pack.load();
    let expected = [[16., 16., 0., 0., 0.], [12., 16., 0., 0., 4.], [12., 16., 16., 16., 4.], [16., 16., 16., 16., 0.]];
    assert_vertices(&pack, &pack.quads("it")[0], expected);
    assert_eq!(pack.geometry("it").spans.map(|span| span.len), [0, 0, 0, 0, 0, 1, 0]);
    assert_eq!(pack.geometry("it").askew_runs, 1 << Side::East as usize);
}

#[test]
fn quads_carry_their_tint_light_and_opacity() {
    let pack = Pack::new(
        "[model.it]
        ambientocclusion = false
        textures = { a = 'block/stone', b = 'block/leaves', c = { sprite = 'block/stone', force_translucent = true } }
        [[model.it.elements]]
        from = [0, 0, 0]
        to = [16, 16, 16]
        shade = false
        light_emission = 7
        faces.down = { texture = '#a', tintindex = 1 }
        faces.up = { texture = '#b', tintindex = 2 }
        faces.north = { texture = '#c' }
        [block.it]
        model = 'it'
        tints = ['#000000', '#102030']
        [block.ice]",
    )
    .load();
    let seen: Vec<_> = pack.quads("it").iter().map(|quad| (quad.tint, quad.opacity())).collect();
    assert_eq!(
        seen,
        [([16, 32, 48, 255], Opacity::Opaque), ([255; 4], Opacity::Cutout), ([255; 4], Opacity::Translucent)]
    );
    let lit = Quad::SHADE | Quad::AMBIENT_OCCLUSION;
    assert!(pack.quads("it").iter().all(|quad| quad.flags & lit == 0 && quad.emission == 7));
    assert!(pack.quads("ice").iter().all(|quad| quad.flags & lit == lit && quad.opacity() == Opacity::Translucent));
}
