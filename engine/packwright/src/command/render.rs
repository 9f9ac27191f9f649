mod samples;
mod sheet;
mod studio;

use std::{io, path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::{Context, Result, anyhow};
use glam::{IVec3, UVec2};
use packwright_client::sample_screen;
use packwright_content::{DEFAULT_LANGUAGE, Generation, StateId, Test};
use packwright_ui::{Pages, Viewport};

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
    /// The picture's size, which for a screen is the window's: 1920x1080
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size, conflicts_with_all = ["blocks", "states", "items"])]
    size: Option<UVec2>,
    /// Which of the packs' lang/ files a screen is shown in
    #[arg(long, value_name = "CODE", default_value = DEFAULT_LANGUAGE)]
    language: String,
    /// The file to write
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Choice {
    /// A screen, with sample contents. The game's own are picker, recipes, structure and pause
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
        let language = super::play::language_code(&self.language);
        super::play::check_language(&language, &generation)?;
        let single = self.choice.single(&Pages { language: language.into(), ..Pages::new(&generation) }, self.size)?;
        let mut studio = Studio::new(&generation, self.meshing.choice(), Samples::new(&self.data, &generation)?)?;
        let picture = match single {
            Some((subject, size)) => studio.picture(&subject, self.size.unwrap_or(size))?,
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
    fn single(&self, pages: &Pages, size: Option<UVec2>) -> Result<Option<(Subject, UVec2)>> {
        let generation = &pages.generation;
        Ok(Some(match self {
            Self { screen: Some(name), .. } => {
                let (screen, size) = (generation.screens.find_typed(name, "screen")?, size.unwrap_or(WIDE));
                (Subject::Screen(Box::new(sample_screen(screen, pages, Viewport::new(size)))), size)
            }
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

fn parse_size(text: &str) -> Result<UVec2> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(across, down)| Some(UVec2::new(across.parse().ok()?, down.parse().ok()?)));
    size.filter(|it| it.min_element() >= 16 && it.max_element() <= 8192)
        .context("expected WIDTHxHEIGHT, each from 16 to 8192")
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
