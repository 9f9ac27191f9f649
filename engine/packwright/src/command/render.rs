use std::{path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::{Context, Result, anyhow, ensure};
use glam::{IVec3, UVec2, Vec3};
use packwright_actors::Character;
use packwright_client::{Camera, Icon, Layer, Meshing as Mesher, Scene, Screen};
use packwright_content::{DisplayContext, Generation, Reading, Resource, StateId, Test, TraitReading, Value};
use packwright_render::{Gpu, Renderer};
use packwright_ui::Viewport;
use packwright_world::{Section, World, section_of, with_pipes_joined};

use super::{Meshing, Packs};

const SQUARE: UVec2 = UVec2::splat(512);
const WIDE: UVec2 = UVec2::new(1280, 720);
const FIELD_OF_VIEW: f32 = 0.45;
/// Past this many, a test's blocks are specks.
const MOST_SECTIONS: usize = 1 << 16;

/// Draws a screen, a block, an item or a test's world to a PNG file, without a window
#[derive(clap::Args)]
pub(crate) struct Render {
    #[command(flatten)]
    packs: Packs,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    meshing: Meshing,
    /// The file to write
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Subject {
    /// A screen, half-way through a run
    #[arg(long, value_name = "ID")]
    screen: Option<String>,
    /// A block, seen from the north-east: core:furnace, or core:furnace[facing=east]
    #[arg(long, value_name = "ID")]
    block: Option<String>,
    /// An item's icon
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// What a test places: NAME or PACK/NAME
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
}

impl Render {
    pub(super) fn run(self) -> Result<ExitCode> {
        let (generation, Subject { screen, block, item, test }) = (self.packs.load()?, self.subject);
        let screen = screen.map(|name| sample_screen(&generation, &name)).transpose()?;
        let item = item.map(|name| generation.items.find_typed(&name, "item")).transpose()?;
        let mut cells = Vec::from_iter(
            block.map(|name| generation.find_typed_state(&name)).transpose()?.map(|it| (IVec3::ZERO, it)),
        );
        if let Some(name) = &test {
            cells = placed_by(find_test(&generation, name)?, &generation);
        }
        let size = if screen.is_some() || test.is_some() { WIDE } else { SQUARE };
        let mut mesher = Mesher::with_mods(&generation, packwright::mods());
        let icon = item.map(|item| Icon {
            item: mesher.wardrobe().item(Resource::of_item(item), DisplayContext::Gui, &generation),
            amount: 1,
            condition: None,
            centre: size.as_vec2() / 2.0,
            size: size.x as f32,
        });
        let page =
            screen.as_ref().map(|screen| screen.layer(&Character::default(), mesher.wardrobe())).unwrap_or_default();

        let mut work = mesher.plan(&world_of(&cells, &generation)?, &generation);
        // With no light of their own, blocks are all in daylight, even under a roof.
        work.relit.clear();
        let layers = vec![Layer { icons: icon.into_iter().collect(), ..page }];
        let scene = Scene { layers, ..Scene::of_blocks(mesher.baked(), work, camera_on(&cells)) };
        let picture =
            Renderer::new(&Gpu::off_screen()?, Renderer::OFF_SCREEN, self.meshing.choice()).picture(&scene, size)?;
        picture
            .save_with_format(&self.out, image::ImageFormat::Png)
            .with_context(|| format!("cannot write {}", self.out.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn sample_screen(generation: &Arc<Generation>, name: &str) -> Result<Screen> {
    let key = generation.screens.find_typed(name, "screen")?;
    let mut screen = Screen::open(generation, &generation.screens[key].page, Viewport(WIDE));
    for binding in &generation.screens[key].bindings {
        let value = match binding.reading {
            Reading::Name => Value::Text(generation.screens.id(key).title()),
            Reading::Status => Value::Text("Working".into()),
            Reading::Why => Value::Text(String::new()),
            Reading::Running | Reading::Burning | Reading::Formed | Reading::ValueIsOn(_) => Value::Flag(true),
            Reading::Suspended => Value::Flag(false),
            Reading::ProgressFraction | Reading::FuelFraction | Reading::Trait(_, TraitReading::Fraction) => {
                Value::Number(0.5)
            }
            Reading::Progress | Reading::FuelTime | Reading::RunningTime | Reading::Trait(_, TraitReading::Amount) => {
                Value::Number(100.0)
            }
            Reading::Trait(_, TraitReading::Text) => Value::Text("100 / 200".into()),
            Reading::Trait(_, TraitReading::Color) => Value::Color([0x3f, 0x76, 0xe4]),
            Reading::Value(_) | Reading::ValueText(_) => Value::Number(1.0),
            Reading::Duration => Value::Number(200.0),
        };
        screen.page.set(&binding.element, binding.target.clone(), value);
    }
    screen.page.refresh(0.0);
    Ok(screen)
}

fn find_test<'a>(generation: &'a Generation, name: &str) -> Result<&'a Test> {
    let found =
        generation.tests.iter().find(|test| test.name == name || format!("{}/{}", test.pack, test.name) == name);
    let help = || packwright_base::did_you_mean(name, generation.tests.iter().map(|test| &*test.name));
    found.ok_or_else(|| anyhow!("unknown test {name:?}: {}", help().unwrap_or("the packs have no tests".into())))
}

/// A machine placed without a block is drawn as the first block that has it, or else as a placeholder.
fn placed_by(test: &Test, generation: &Generation) -> Vec<(IVec3, StateId)> {
    let cells = test.groups.iter().flat_map(|group| {
        let housing = generation.blocks.values().iter().find(|block| block.machine == group.machine);
        let state =
            group.state.or(housing.map(|block| block.default_state)).unwrap_or(StateId(generation.state_count()));
        group.cells().map(move |cell| (cell, state))
    });
    let walls = test.groups.iter().flat_map(|group| {
        group.cells().flat_map(|cell| group.structure.iter().map(move |(offset, state)| (cell + offset, *state)))
    });
    // What is placed by name goes in last, in place of any wall.
    walls.chain(cells).collect()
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
