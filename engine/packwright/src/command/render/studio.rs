//! Takes pictures of one subject after another, with one bake.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use glam::{IVec3, UVec2, Vec3};
use image::RgbaImage;
use packwright_client::{Camera, Icon, Layer, Meshing, Scene, Screen, Surroundings};
use packwright_content::{Catalog, DisplayContext, Generation, ItemId, Resource, StateId};
use packwright_mesh::Baked;
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_world::{EDGE, Section, World, section_of, with_pipes_joined};

use super::samples::Samples;

const FIELD_OF_VIEW: f32 = 0.45;
/// Past this many, a test's blocks are specks.
const MOST_SECTIONS: usize = 1 << 16;

pub(super) enum Subject {
    Nothing,
    Screen(Box<Screen>),
    Item(ItemId),
    Cells(Vec<(IVec3, StateId)>),
}

impl Subject {
    pub(super) fn block(state: StateId) -> Self {
        Self::Cells(vec![(IVec3::ZERO, state)])
    }

    /// The same view, with nothing in it.
    pub(super) fn backdrop(&self) -> Self {
        match self {
            Self::Cells(cells) => Self::Cells(cells.iter().map(|(cell, _)| (*cell, StateId::AIR)).collect()),
            _ => Self::Nothing,
        }
    }
}

pub(super) struct Studio {
    generation: Arc<Generation>,
    meshing: Meshing,
    renderer: Renderer,
    samples: Samples,
    /// Those of the last picture.
    sections: Vec<IVec3>,
}

impl Studio {
    pub(super) fn new(generation: &Arc<Generation>, mesher: Mesher, samples: Samples) -> Result<Self> {
        let renderer = Renderer::new(&Gpu::off_screen()?, Renderer::OFF_SCREEN, mesher);
        Ok(Self {
            generation: generation.clone(),
            meshing: Meshing::with_mods(generation, packwright::mods()),
            renderer,
            samples,
            sections: Vec::new(),
        })
    }

    pub(super) fn baked(&self) -> &Baked {
        self.meshing.baked()
    }

    pub(super) fn picture(&mut self, subject: &Subject, size: UVec2) -> Result<RgbaImage> {
        let cells = if let Subject::Cells(cells) = subject { &cells[..] } else { &[] };
        let world = world_of(cells, &self.generation)?;
        let last = std::mem::replace(&mut self.sections, world.positions());
        self.meshing.mark(&[], &Vec::from_iter(last.iter().map(|section| section * EDGE + EDGE / 2)));
        self.meshing.mark_all();
        let (catalog, gauges) = (&Catalog::new(self.generation.clone()), &self.samples.gauges(cells, &self.generation));
        let mut work = self.meshing.plan_in(Surroundings { world: &world, catalog, gauges });
        // With no light of their own, blocks are all in daylight, even under a roof.
        work.relit.clear();
        let layer = match subject {
            Subject::Screen(screen) => screen.layer(self.meshing.wardrobe()),
            Subject::Item(item) => {
                let (centre, size) = (size.as_vec2() / 2.0, size.min_element() as f32);
                let item =
                    self.meshing.wardrobe().item(Resource::of_item(*item), DisplayContext::Gui, &self.generation);
                let icons = vec![Icon { item, amount: 1, condition: None, centre, size, clip: None }];
                Layer { icons, ..Layer::default() }
            }
            Subject::Nothing | Subject::Cells(_) => Layer::default(),
        };
        self.meshing.wardrobe().take_faults().pop().map_or(Ok(()), |fault| Err(anyhow!(fault)))?;
        let scene = Scene { layers: vec![layer], ..Scene::of_blocks(self.meshing.baked(), work, camera_on(cells)) };
        Ok(self.renderer.picture(&scene, size)?)
    }
}

/// With air all round, since a face toward a missing section is not drawn.
fn world_of(cells: &[(IVec3, StateId)], generation: &Generation) -> Result<World> {
    let (mut world, mut sections) = (World::default(), 0);
    for &(cell, state) in cells {
        for near in packwright_content::Side::ALL.map(|side| section_of(cell + IVec3::from(side.offset()))) {
            if world.section(near).is_none() {
                world.insert(near, Section::filled(StateId::AIR));
                sections += 1;
            }
        }
        ensure!(
            sections <= MOST_SECTIONS,
            "this test spreads over more than {MOST_SECTIONS} sections, too many to draw"
        );
        // A lone block is shown in the very state that was asked for.
        let edits =
            if cells.len() > 1 { with_pipes_joined(&world, generation, cell, state) } else { vec![(cell, state)] };
        edits.into_iter().for_each(|(cell, state)| world.set(cell, state));
    }
    Ok(world)
}

fn camera_on(cells: &[(IVec3, StateId)]) -> Option<Camera> {
    let min = cells.iter().map(|(cell, _)| *cell).reduce(IVec3::min)?.as_dvec3();
    let max = cells.iter().map(|(cell, _)| *cell).reduce(IVec3::max)?.as_dvec3() + 1.0;
    let distance = min.distance(max) as f32 * 0.55 / (FIELD_OF_VIEW / 2.0).sin();
    let direction = Vec3::new(-0.55, -0.5, 0.8).normalize();
    Some(Camera {
        eye: min.midpoint(max) - (direction * distance).as_dvec3(),
        direction,
        field_of_view: FIELD_OF_VIEW,
        horizon: distance * 4.0 + 64.0,
    })
}
