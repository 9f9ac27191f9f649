use std::{io::Cursor, sync::Arc};

use glam::{IVec3, Vec2, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use packwright_content::{Generation, Side, StateId};
use packwright_loader::{Loader, PackSource};
use packwright_mesh::{Baked, Geometry, Quad, Region, neighbour_index};
use packwright_world::Section;

pub(crate) const GREY: [u8; 4] = [128, 128, 128, 255];
pub(crate) const CLEAR: [u8; 4] = [0; 4];

/// The pack `test`. It starts with the textures `block/stone`, `block/leaves` (cutout) and `block/ice` (translucent).
pub(crate) struct Pack(Vec<(String, Vec<u8>)>);

pub(crate) struct Loaded {
    pub generation: Arc<Generation>,
    pub baked: Baked,
}

impl Pack {
    pub(crate) fn new(content: &str) -> Self {
        let manifest = "format = 1\nid = 'test'\nversion = '1.0.0'";
        Self(vec![("pack.toml".into(), manifest.into()), ("content/all.toml".into(), content.into())])
            .texture("block/stone", 16, 16, |_, _| GREY)
            .texture("block/leaves", 16, 16, |x, _| if x % 2 == 0 { GREY } else { CLEAR })
            .texture("block/ice", 16, 16, |_, _| [0, 0, 255, 100])
    }

    pub(crate) fn texture(mut self, name: &str, width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y))).write_to(&mut png, ImageFormat::Png).unwrap();
        self.0.push((format!("textures/{name}.png"), png.into_inner()));
        self
    }

    pub(crate) fn load(self) -> Loaded {
        self.load_with(&mut Loader::default())
    }

    /// A reload, if `loader` has loaded another version.
    pub(crate) fn load_with(self, loader: &mut Loader) -> Loaded {
        let outcome = loader.load(&[PackSource::from_files("test", self.0)]);
        let generation = outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics));
        Loaded { baked: Baked::new(&generation), generation }
    }
}

/// A `[model.NAME]` whose `#all` is `block/TEXTURE`.
pub(crate) fn model(name: &str, texture: &str, elements: &[String]) -> String {
    format!("[model.{name}]\ntextures = {{ all = 'block/{texture}' }}\nelements = [{}]\n", elements.join(", "))
}

/// A box with all six faces, each hidden by the neighbour that it touches, if it touches one.
pub(crate) fn cuboid(from: [i32; 3], to: [i32; 3]) -> String {
    let gaps = [from[1], 16 - to[1], from[2], 16 - to[2], from[0], 16 - to[0]];
    let faces = Side::ALL.map(|side| match gaps[side as usize] {
        0 => format!("{0} = {{ texture = '#all', cullface = '{0}' }}", side.name()),
        _ => format!("{} = {{ texture = '#all' }}", side.name()),
    });
    format!("{{ from = {from:?}, to = {to:?}, faces = {{ {} }} }}", faces.join(", "))
}

/// `middle`, with `others` all around it.
pub(crate) fn amid<'a>(middle: &'a Section, others: Option<&'a Section>) -> [Option<&'a Section>; 27] {
    let mut sections = [others; 27];
    sections[neighbour_index(IVec3::ZERO)] = Some(middle);
    sections
}

impl Loaded {
    pub(crate) fn state(&self, block: &str) -> StateId {
        let blocks = &self.generation.blocks;
        blocks[blocks.find(&format!("test:{block}")).unwrap()].default_state
    }

    pub(crate) fn geometry_at(&self, state: StateId, cell: IVec3) -> &Geometry {
        &self.baked.geometries()[self.baked.key(state, cell) as usize]
    }

    pub(crate) fn geometry(&self, block: &str) -> &Geometry {
        self.geometry_at(self.state(block), IVec3::ZERO)
    }

    pub(crate) fn quads_in(&self, range: std::ops::Range<u32>) -> &[Quad] {
        &self.baked.quads()[range.start as usize..range.end as usize]
    }

    pub(crate) fn quads(&self, block: &str) -> &[Quad] {
        self.quads_in(self.geometry(block).quads())
    }

    pub(crate) fn region(&self, texture: &str) -> Region {
        self.baked.atlas().region(self.generation.textures.find(&format!("test:{texture}")).unwrap()).unwrap()
    }

    /// Each corner in sixteenths of a block, and its UV in texels of `texture`.
    pub(crate) fn vertices(&self, quad: &Quad, texture: &str) -> [(Vec3, Vec2); 4] {
        let texel = |uv| Vec2::from(uv) * self.baked.atlas().size() as f32 - self.region(texture).origin.as_vec2();
        std::array::from_fn(|nth| (Vec3::from(quad.corners[nth]) * 16.0, texel(quad.uvs[nth])))
    }
}
