use packwright_loader::Loader;

use crate::pack::{GREY, Loaded, Pack, cuboid, model};

/// A pack as it is first written, and after each of several edits.
fn versions() -> [Pack; 6] {
    let pack = |height, texture, blocks: &str| {
        let slab = model("slab", texture, &[cuboid([0; 3], [16, height, 16])]);
        Pack::new(&format!("{slab}[block.slab]\nmodel = 'slab'\n{blocks}"))
    };
    let rubble = "[block.rubble]\nvariants = [{ model = 'slab', x = 90, uvlock = true }, { model = 'slab' }]";
    [
        pack(8, "stone", ""),
        pack(5, "stone", ""),
        pack(5, "stone", rubble),
        pack(5, "big", rubble).texture("block/big", 64, 64, |_, _| GREY),
        pack(5, "big", rubble).texture("block/big", 32, 32, |x, _| [x as u8, 0, 0, 100]),
        pack(8, "stone", ""),
    ]
}

#[test]
fn a_reloads_bake_equals_a_first_loads() {
    let mut loader = Loader::default();
    let reloaded = versions().map(|pack| pack.load_with(&mut loader));
    for (nth, (Loaded { baked, .. }, first)) in reloaded.iter().zip(versions().map(Pack::load)).enumerate() {
        assert_eq!(baked.look_hash(), first.baked.look_hash(), "version {nth}");
        assert!(
            baked.quads() == first.baked.quads() && baked.geometries() == first.baked.geometries(),
            "version {nth}"
        );
        assert!(baked.atlas().level(0) == first.baked.atlas().level(0), "version {nth}");
    }
    assert!(reloaded.windows(2).all(|pair| pair[0].baked.look_hash() != pair[1].baked.look_hash()));
}

#[test]
fn uvs_follow_a_texture_that_a_reload_moves() {
    let mut loader = Loader::default();
    let crowded = Pack::new("[block.stone]\n[block.big]").texture("block/big", 256, 256, |_, _| GREY);
    let [before, after] = [Pack::new("[block.stone]"), crowded].map(|pack| pack.load_with(&mut loader));
    assert_ne!(before.quads("stone")[0].uvs, after.quads("stone")[0].uvs, "the texture has not moved");
    for quad in after.quads("stone") {
        let corners = after.vertices(quad, "block/stone").map(|(_, texel)| texel.round().to_array());
        assert_eq!(corners, [[0.0, 0.0], [0.0, 16.0], [16.0, 16.0], [16.0, 0.0]]);
    }
}
