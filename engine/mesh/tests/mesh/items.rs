use glam::{Vec2, Vec3};
use packwright_content::{ItemId, Side};
use packwright_mesh::BakedItem;

use crate::pack::{CLEAR, GREY, Loaded, Pack};

fn item<'a>(pack: &'a Loaded, name: &str) -> &'a BakedItem {
    pack.baked.item(Some(pack.generation.items.find(&format!("test:{name}")).unwrap()))
}

#[test]
fn a_sprite_is_extruded_from_its_pixels() {
    let bar = |x, y| if (2..7).contains(&x) && (1..4).contains(&y) { GREY } else { CLEAR };
    let pack = Pack::new("[item.bar]").texture("item/bar", 16, 16, bar).load();
    let quads = pack.quads_in(item(&pack, "bar").quads.clone());
    // The least and greatest of x, y, z, u and v.
    let expected = [
        (Side::South, [0.0, 0.0, 8.5, 0.0, 0.0], [16.0, 16.0, 8.5, 16.0, 16.0]),
        (Side::North, [0.0, 0.0, 7.5, 0.0, 0.0], [16.0, 16.0, 7.5, 16.0, 16.0]),
        (Side::Down, [2.0, 12.0, 7.5, 2.0, 3.5], [7.0, 12.0, 8.5, 7.0, 3.5]),
        (Side::Up, [2.0, 15.0, 7.5, 2.0, 1.5], [7.0, 15.0, 8.5, 7.0, 1.5]),
        (Side::West, [2.0, 12.0, 7.5, 2.5, 1.0], [2.0, 15.0, 8.5, 2.5, 4.0]),
        (Side::East, [7.0, 12.0, 7.5, 6.5, 1.0], [7.0, 15.0, 8.5, 6.5, 4.0]),
    ];
    assert_eq!(quads.len(), expected.len());
    for (quad, (side, min, max)) in quads.iter().zip(expected) {
        let [(a, uv_a), _, (c, uv_c), _] = pack.vertices(quad, "item/bar");
        assert_eq!((quad.side(), a.min(c), a.max(c)), (side, Vec3::from_slice(&min), Vec3::from_slice(&max)));
        assert!(uv_a.min(uv_c).abs_diff_eq(Vec2::from_slice(&min[3..]), 0.02), "{side:?}");
        assert!(uv_a.max(uv_c).abs_diff_eq(Vec2::from_slice(&max[3..]), 0.02), "{side:?}");
    }
    let (top_left, uv) = pack.vertices(&quads[0], "item/bar")[0];
    assert!(top_left == Vec3::new(0.0, 16.0, 8.5) && uv.abs_diff_eq(Vec2::ZERO, 0.02));
    assert!(!item(&pack, "bar").side_lit);
    assert_eq!(item(&pack, "bar").gui_pose.transform_point3(Vec3::ONE), Vec3::splat(0.5));
}

#[test]
fn each_layer_takes_its_own_tint() {
    let pack = Pack::new(
        "[model.it]
        parent = 'item/generated'
        textures = { layer0 = 'block/stone', layer1 = 'block/stone' }
        [item.it]
        model = 'it'
        tints = ['#ff0000', '#00ff00']",
    )
    .load();
    let tints: Vec<_> = pack.quads_in(item(&pack, "it").quads.clone()).iter().map(|quad| quad.tint).collect();
    assert_eq!(tints, [[[255, 0, 0, 255]; 6], [[0, 255, 0, 255]; 6]].concat());
}

#[test]
fn a_ragged_sprite_keeps_only_its_front_and_back() {
    let chequer = |x, y| if (x + y) % 2 == 0 { GREY } else { CLEAR };
    let pack = Pack::new("[item.net]").texture("item/net", 128, 128, chequer).load();
    assert_eq!(item(&pack, "net").quads.len(), 2);
}

#[test]
fn a_block_item_shares_its_blocks_quads() {
    let pack = Pack::new("[block.stone]").load();
    assert_eq!(item(&pack, "stone").quads, pack.geometry("stone").quads());
    assert!(item(&pack, "stone").side_lit);
    assert!(!pack.baked.item(None).quads.is_empty());
    assert_eq!(pack.baked.item(Some(ItemId(u32::MAX))), pack.baked.item(None));
}
