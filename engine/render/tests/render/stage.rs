//! A small world of plain colours, and ways to look at it.

use std::sync::Arc;

use glam::{DVec3, IVec3, UVec2, Vec3};
use image::{Rgba, RgbaImage};
use packwright_client::{Camera, Meshing, Scene, SectionWork, Surroundings};
use packwright_content::{Catalog, DAY, Generation, StateId};
use packwright_loader::{Loader, PackSource};
use packwright_mesh::ItemLook;
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_world::{Section, World};

pub(crate) const NOON: u32 = DAY / 4;
pub(crate) const MIDNIGHT: u32 = DAY * 3 / 4;
pub(crate) const SIZE: UVec2 = UVec2::new(161, 91);
/// The stage's first cell. It is far out, where single precision would show.
pub(crate) const ORIGIN: IVec3 = IVec3::new(16_000_000, 0, -16_000_000);

pub(crate) const CONTENT: &str = "
[block]
white = {}
smoke = {}
red = {}
lamp = { light = 15, model = 'white' }
candle = { light = 6, model = 'slab' }
slab.model = 'slab'
vat.model = 'vat'
water = { liquid = true, solid = false, model = 'smoke' }
film = {}
black = {}
rose.model = 'rose'
jade.model = 'jade'
shell_first.multipart = [{ model = 'rose' }, { model = 'core' }]
core_first.multipart = [{ model = 'core' }, { model = 'rose' }]

[item]
dab.model = 'dab'
reel.model = 'reel'

[creature.beast]
model = 'green'

[model]
white = { parent = 'block/cube_all', textures.all = 'block/white' }
smoke = { parent = 'block/cube_all', textures.all = 'block/smoke' }
green = { parent = 'block/cube_all', textures.all = 'block/green' }
dab = { parent = 'item/generated', textures.layer0 = 'block/red' }
reel = { parent = 'item/generated', textures.layer0 = 'block/film' }
rose = { parent = 'glowing', textures.all = 'block/rose' }
jade = { parent = 'glowing', textures.all = 'block/jade' }
slab = { parent = 'block/slab', textures = { top = 'block/white', side = 'block/white', bottom = 'block/white' } }

[[model.glowing.elements]]
from = [0, 0, 0]
to = [16, 16, 16]
light_emission = 15
faces = { up.texture = '#all', west.texture = '#all', east.texture = '#all' }

[model.core]
textures.all = 'block/jade'
elements = [{ from = [4, 4, 4], to = [12, 12, 12], light_emission = 15, faces.up.texture = '#all' }]

[model.vat]
textures.all = 'block/white'
elements = [
    { from = [0, 0, 0], to = [16, 16, 16], faces.north.texture = '#all' },
    { from = [0, 0, 0], to = [16, 8, 16], faces.up.texture = '#all' },
]
";

pub(crate) fn pack(content: &str) -> Arc<Generation> {
    pack_with(content, "{}")
}

/// `animation` is that of the texture `block/film`.
pub(crate) fn pack_with(content: &str, animation: &str) -> Arc<Generation> {
    let settings = format!("{{ \"animation\": {animation} }}");
    pack_of([("content/a.toml", content), ("textures/block/film.png.mcmeta", &settings)])
}

/// Adds a manifest and the textures.
pub(crate) fn pack_of<const N: usize>(texts: [(&str, &str); N]) -> Arc<Generation> {
    let texture = |name: &str, frames: &[[u8; 4]]| {
        let strip = RgbaImage::from_fn(16, 16 * frames.len() as u32, |_, y| Rgba(frames[y as usize / 16]));
        let mut png = std::io::Cursor::new(Vec::new());
        strip.write_to(&mut png, image::ImageFormat::Png).unwrap();
        (format!("textures/block/{name}.png"), png.into_inner())
    };
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let mut files = vec![
        ("pack.toml".into(), "format = 1\nid = 't'\nversion = '1.0.0'".into()),
        texture("white", &[[255; 4]]),
        texture("black", &[[0, 0, 0, 255]]),
        texture("smoke", &[[0, 0, 0, 128]]),
        texture("rose", &[[255, 0, 0, 128]]),
        texture("jade", &[[0, 255, 0, 128]]),
        texture("red", &[red]),
        texture("green", &[green]),
        texture("film", &[red, green, blue]),
    ];
    files.extend(texts.map(|(path, text)| (path.into(), text.into())));
    let outcome = Loader::default().load(&[PackSource::from_files("t", files)]);
    outcome.generation.unwrap_or_else(|| panic!("{:?}", outcome.diagnostics))
}

/// Two sections along x, with a white floor whose top is at y = 1.
pub(crate) struct Stage {
    pub generation: Arc<Generation>,
    pub world: World,
    pub meshing: Meshing,
    pub renderer: Renderer,
}

impl Stage {
    pub(crate) fn new() -> Self {
        Self::with(Mesher::Auto)
    }

    pub(crate) fn with(mesher: Mesher) -> Self {
        let (generation, mut world) = (pack(CONTENT), World::default());
        for x in [0, 1] {
            world.insert(ORIGIN / 16 + IVec3::X * x, Section::filled(StateId::AIR));
        }
        let renderer = Renderer::new(&Gpu::off_screen().unwrap(), Renderer::OFF_SCREEN, mesher);
        let mut stage = Self { meshing: Meshing::new(&generation), generation, world, renderer };
        stage.fill([0, 0, 0], [31, 0, 15], "white");
        stage
    }

    pub(crate) fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: &str) {
        let state = if block == "air" { StateId::AIR } else { self.generation.find_typed_state(block).unwrap() };
        let span = |axis: usize| from[axis]..=to[axis];
        let cells = span(0).flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| IVec3::new(x, y, z) + ORIGIN)));
        let cells: Vec<_> = cells.collect();
        cells.iter().for_each(|cell| self.world.set(*cell, state));
        self.meshing.mark(&[], &cells);
    }

    pub(crate) fn set(&mut self, cell: [i32; 3], block: &str) {
        self.fill(cell, cell, block);
    }

    /// Air from (3, 1, 3) to (26, 5, 12), walled in. The walls meet only at their edges.
    pub(crate) fn build_room(&mut self) {
        self.fill([2, 1, 3], [27, 5, 12], "white");
        self.fill([3, 1, 2], [26, 5, 13], "white");
        self.fill([3, 6, 3], [26, 6, 12], "white");
        self.fill([3, 1, 3], [26, 5, 12], "air");
    }

    pub(crate) fn item(&self, name: &str) -> ItemLook {
        Some(self.generation.items.find_typed(name, "item").unwrap()).into()
    }

    pub(crate) fn picture(&mut self, camera: Camera, dress: impl FnOnce(&mut Scene<'_>)) -> RgbaImage {
        let work = self.meshing.plan(&self.world, &self.generation);
        let mut scene = Scene::of_blocks(self.meshing.baked(), work, Some(camera));
        dress(&mut scene);
        self.renderer.picture(&scene, SIZE).unwrap()
    }

    /// As a game draws it, with only a frame's share of the work.
    pub(crate) fn frame(&mut self, camera: Camera) -> (RgbaImage, SectionWork) {
        let (catalog, gauges) = (&Catalog::new(self.generation.clone()), &Default::default());
        let work = self.meshing.plan_frame(Surroundings { world: &self.world, catalog, gauges }, camera.eye);
        let scene = Scene::of_blocks(self.meshing.baked(), work, Some(camera));
        (self.renderer.picture(&scene, SIZE).unwrap(), scene.work)
    }

    pub(crate) fn settle(&mut self, camera: Camera) {
        self.frame(camera);
        while !self.meshing.is_done() {
            self.frame(camera);
        }
    }

    /// The colour of whatever is under y = 4.5 at `(x, z)`.
    pub(crate) fn floor_at(&mut self, x: f64, z: f64, time_of_day: u32) -> [u8; 3] {
        let camera = Camera { field_of_view: 0.01, ..looking([x, 4.5, z], DOWN) };
        middle(&self.picture(camera, |scene| scene.atmosphere.sky.time_of_day = time_of_day))
    }
}

pub(crate) const DOWN: [f32; 3] = [0.0, -1.0, 0.0001];
pub(crate) const UP: [f32; 3] = [0.0, 1.0, 0.0001];
pub(crate) const EAST: [f32; 3] = [1.0, 0.0, 0.0];

pub(crate) fn point(offset: [f64; 3]) -> DVec3 {
    ORIGIN.as_dvec3() + DVec3::from(offset)
}

pub(crate) fn looking(from: [f64; 3], direction: [f32; 3]) -> Camera {
    Camera { eye: point(from), direction: Vec3::from(direction), field_of_view: 1.2, horizon: 100.0 }
}

pub(crate) fn middle(picture: &RgbaImage) -> [u8; 3] {
    let [red, green, blue, _] = picture[(SIZE.x / 2, SIZE.y / 2)].0;
    [red, green, blue]
}

pub(crate) fn mean(picture: &RgbaImage) -> Vec3 {
    let colours = picture.pixels().map(|pixel| Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()));
    colours.sum::<Vec3>() / SIZE.element_product() as f32
}

pub(crate) fn pixels_where(picture: &RgbaImage, test: impl Fn([u8; 3]) -> bool) -> Vec<UVec2> {
    let passed = picture.enumerate_pixels().filter(|(_, _, pixel)| test([pixel[0], pixel[1], pixel[2]]));
    passed.map(|(x, y, _)| UVec2::new(x, y)).collect()
}

pub(crate) fn differences(a: &RgbaImage, b: &RgbaImage) -> Vec<UVec2> {
    a.enumerate_pixels().filter(|&(x, y, pixel)| b[(x, y)] != *pixel).map(|(x, y, _)| UVec2::new(x, y)).collect()
}

pub(crate) fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 0 && green == 0 && blue == 0
}
