use glam::{IVec3, Vec3};
use packwright_content::{Pose, Side};
use packwright_mesh::{ALWAYS, Quad};

use crate::pack::{Loaded, Pack, cuboid, model};

fn load(edits: &str) -> Loaded {
    let (cube, post) = (
        model("cube", "stone", &[cuboid([0; 3], [16; 3])]),
        model("post", "leaves", &[cuboid([6, 0, 6], [10, 16, 10])]),
    );
    let blocks = "block.cube.model = 'cube'\nblock.child.model = 'child'\nmodel.child.parent = 'cube'\n";
    let turned = "block.turned.variants = [{ model = 'cube', y = 90 }]\n";
    Pack::new(&[blocks, turned, edits, "\n", &cube, &post].concat())
        .texture("loose", 16, 16, |_, _| [9, 9, 9, 255])
        .load()
}

/// In sixteenths of a block.
fn extent(quads: &[Quad]) -> [Vec3; 2] {
    let corners = || quads.iter().flat_map(|quad| quad.corners).map(|it| (Vec3::from(it) * 16.0).round());
    [corners().reduce(Vec3::min).unwrap(), corners().reduce(Vec3::max).unwrap()]
}

#[test]
fn faces_are_dropped_before_the_model_is_turned_and_children_keep_theirs() {
    let pack = load("model_edit.a = { models = 'cube', drop_faces = ['up', 'down', 'south', 'west', 'east'] }");
    let sides = |block| Vec::from_iter(pack.quads(block).iter().map(Quad::side));
    assert_eq!((sides("cube"), sides("turned"), sides("child").len()), (vec![Side::North], vec![Side::East], 6));
    assert_eq!(pack.baked.item(pack.generation.items.find("test:cube")).quads.len(), 1);
}

#[test]
fn a_moved_face_is_hidden_only_if_it_still_lies_on_a_side() {
    let pack =
        load("model_edit.a = { models = 'cube', transform = { scale = [1, 0.5, 1], translation = [0, -4, 0] } }");
    let slab = pack.geometry("cube");
    assert_eq!(extent(pack.quads("cube")), [Vec3::ZERO, Vec3::new(16.0, 8.0, 16.0)]);
    assert_eq!(slab.spans.map(|span| span.len), [1, 0, 1, 1, 1, 1, 1]);
    assert_eq!(pack.quads_in(slab.spans[ALWAYS].range())[0].side(), Side::Up);
    assert_eq!(Side::ALL.map(|side| slab.occludes(side)), [true, false, false, false, false, false]);
}

#[test]
fn a_replacement_comes_first_and_other_edits_apply_to_it_in_order() {
    let pack = load(
        "model_edit.a = { models = 'cube', transform.translation = [2, 0, 0], add = 'cube' }
         model_edit.b = { models = 'cube', replace = 'post', retexture = { 'block/leaves' = 'loose' } }",
    );
    let is_loose = |quad: &&Quad| {
        pack.vertices(quad, "loose").iter().all(|(_, uv)| uv.min_element() > 0.0 && uv.max_element() < 16.0)
    };
    let (post, cube): (Vec<Quad>, Vec<Quad>) = pack.quads("cube").iter().partition(is_loose);
    assert_eq!((post.len(), extent(&post)), (6, [Vec3::new(8.0, 0.0, 6.0), Vec3::new(12.0, 16.0, 10.0)]));
    assert_eq!((cube.len(), extent(&cube)), (6, [Vec3::ZERO, Vec3::splat(16.0)]));
}

#[test]
fn a_pose_turned_like_another_moves_a_point_as_both_do() {
    let upright = Pose::upright(packwright_content::ModelId::PLACEHOLDER_BLOCK);
    let poses = || (0..64).map(|n| Pose { turns: IVec3::new(n % 4, n / 4 % 4, n / 16).as_u8vec3().into(), ..upright });
    let point = Vec3::new(0.125, 0.25, 1.0);
    for (inner, outer) in poses().flat_map(|inner| poses().map(move |outer| (inner, outer))) {
        assert_eq!(inner.turned_like(outer).turn(point), outer.turn(inner.turn(point)));
    }
}
