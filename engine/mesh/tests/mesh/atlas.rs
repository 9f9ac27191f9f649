use glam::{UVec2, Vec2};
use packwright_mesh::{Atlas, Quad};

use crate::pack::{CLEAR, Loaded, Pack};

/// What nearest sampling reads.
fn sample(atlas: &Atlas, level: u32, layer: u32, uv: Vec2) -> [u8; 4] {
    let size = atlas.size() >> level;
    let texel = (uv * size as f32).as_uvec2();
    atlas.level(level)[((layer * size + texel.y) * size + texel.x) as usize]
}

/// Samples a quad from edge to edge.
fn samples(atlas: &Atlas, level: u32, quad: &Quad) -> Vec<[u8; 4]> {
    let (from, to) = (Vec2::from(quad.uvs[0]), Vec2::from(quad.uvs[2]));
    let steps = (0..25).map(|nth| UVec2::new(nth % 5, nth / 5).as_vec2() / 4.0);
    steps.map(|step| sample(atlas, level, quad.layer, from + (to - from) * step)).collect()
}

fn colour(nth: usize) -> [u8; 4] {
    [(nth % 64 * 4) as u8, (nth / 64 * 4) as u8, 200, 255]
}

/// Checks that blocks with plain textures of these sizes show their own colour alone, at every level.
fn assert_no_bleeding(sizes: &[(u32, u32)]) -> Loaded {
    let mut pack = Pack::new(&(0..sizes.len()).map(|nth| format!("[block.b{nth}]\n")).collect::<String>());
    for (nth, &(width, height)) in sizes.iter().enumerate() {
        pack = pack.texture(&format!("block/b{nth}"), width, height, |_, _| colour(nth));
    }
    let pack = pack.load();
    for nth in 0..sizes.len() {
        for level in 0..Atlas::MIP_LEVELS {
            let seen = samples(pack.baked.atlas(), level, &pack.quads(&format!("b{nth}"))[0]);
            assert!(seen.iter().all(|&texel| texel == colour(nth)), "texture {nth}, level {level}: {seen:?}");
        }
    }
    pack
}

#[test]
fn mips_do_not_bleed_between_odd_sizes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut sizes = vec![(1, 1), (16, 16), (17, 15), (3, 2), (200, 130), (64, 64)];
    sizes.extend((0..60).map(|_| (random.u32(20..70), random.u32(1..20))));
    assert_no_bleeding(&sizes);
}

#[test]
fn three_thousand_textures_share_one_small_layer() {
    let pack = assert_no_bleeding(&[(16, 16); 3000]);
    assert_eq!((pack.baked.atlas().size(), pack.baked.atlas().layers()), (1024, 1));
}

#[test]
fn a_texture_wider_than_a_layer_is_halved() {
    let pack = assert_no_bleeding(&[(5000, 6), (16, 16)]);
    assert_eq!(pack.region("block/b0").size, UVec2::new(2500, 3));
}

#[test]
fn textures_spill_into_further_layers() {
    let pack = assert_no_bleeding(&[(2050, 2050), (2050, 2050), (16, 16)]);
    assert_eq!((pack.baked.atlas().size(), pack.baked.atlas().layers()), (4096, 2));
}

#[test]
fn a_thin_cutout_keeps_its_colour_and_never_vanishes() {
    let stem = |x, _| if x == 7 { [40, 200, 90, 255] } else { CLEAR };
    let pack = Pack::new("[block.stem]").texture("block/stem", 16, 16, stem).load();
    let (atlas, region) = (pack.baked.atlas(), pack.region("block/stem"));
    for level in 0..Atlas::MIP_LEVELS {
        let uv = |x| ((region.origin + UVec2::new(x, 5)).as_vec2() + 0.5) / atlas.size() as f32;
        let row: Vec<_> = (0..16).map(|x| sample(atlas, level, region.layer, uv(x))).collect();
        assert!(row.iter().all(|texel| texel[..3] == [40, 200, 90]), "level {level}: {row:?}");
        assert_eq!(row.iter().filter(|texel| texel[3] >= 128).count(), 1 << level, "level {level}: {row:?}");
    }
}

#[test]
fn mips_average_light() {
    let stripes = |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] };
    let pack = Pack::new("[block.stripes]").texture("block/stripes", 16, 16, stripes).load();
    // Half of full light is 188 in sRGB.
    assert_eq!(samples(pack.baked.atlas(), 1, &pack.quads("stripes")[0]), [[188, 188, 188, 255]; 25]);
}
