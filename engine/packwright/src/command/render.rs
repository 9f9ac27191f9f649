mod samples;
mod sheet;
mod studio;

use std::{io, path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::{Context, Result, anyhow};
use glam::{IVec3, UVec2};
use packwright_client::Screen;
use packwright_content::{Generation, Reading, StateId, Test, TraitReading, Value};
use packwright_ui::Viewport;

use self::{
    samples::Samples,
    studio::{Studio, Subject},
};
use super::{Meshing, Packs};

const SQUARE: UVec2 = UVec2::splat(512);
const WIDE: UVec2 = UVec2::new(1280, 720);

/// Draws a screen, a block, an item, a test's world or a contact sheet to a PNG file, without a window
#[derive(clap::Args)]
pub(crate) struct Render {
    #[command(flatten)]
    packs: Packs,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    meshing: Meshing,
    /// What blocks' model data takes from their machines: lit=true, level=3. It may be given several times
    #[arg(long, value_name = "NAME=VALUE")]
    data: Vec<String>,
    /// The file to write
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Choice {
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
    /// A sheet of the blocks that match, such as 'core:*' or '*_stairs'. Its legend is printed
    #[arg(long, value_name = "PATTERN")]
    blocks: Option<String>,
    /// A sheet of every state of those blocks that has a look of its own
    #[arg(long, value_name = "PATTERN")]
    states: Option<String>,
    /// A sheet of the icons of the items that match
    #[arg(long, value_name = "PATTERN")]
    items: Option<String>,
}

impl Render {
    pub(super) fn run(self) -> Result<ExitCode> {
        let generation = self.packs.load()?;
        let single = self.choice.single(&generation)?;
        let mut studio = Studio::new(&generation, self.meshing.choice(), Samples::new(&self.data, &generation)?)?;
        let picture = match single {
            Some((subject, size)) => studio.picture(&subject, size)?,
            None => sheet::draw(&self.choice.tiles(&generation, &studio), &mut studio, &mut io::stdout())?,
        };
        picture
            .save_with_format(&self.out, image::ImageFormat::Png)
            .with_context(|| format!("cannot write {}", self.out.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Choice {
    /// With the size of its picture. None for a sheet.
    fn single(&self, generation: &Arc<Generation>) -> Result<Option<(Subject, UVec2)>> {
        Ok(Some(match self {
            Self { screen: Some(name), .. } => (Subject::Screen(Box::new(sample_screen(generation, name)?)), WIDE),
            Self { block: Some(name), .. } => (Subject::block(generation.find_typed_state(name)?), SQUARE),
            Self { item: Some(name), .. } => (Subject::Item(generation.items.find_typed(name, "item")?), SQUARE),
            Self { test: Some(name), .. } => {
                (Subject::Cells(placed_by(find_test(generation, name)?, generation)), WIDE)
            }
            _ => return Ok(None),
        }))
    }

    fn tiles(&self, generation: &Arc<Generation>, studio: &Studio) -> Vec<sheet::Tile> {
        let blocks = self.blocks.iter().flat_map(|pattern| sheet::blocks(pattern, generation));
        let states = self.states.iter().flat_map(|pattern| sheet::states(pattern, generation, studio.baked()));
        blocks.chain(states).chain(self.items.iter().flat_map(|pattern| sheet::items(pattern, generation))).collect()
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
            _ => Value::Number(200.0),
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
