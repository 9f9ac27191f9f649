//! The `packwright` command. Exit code 1 is a fault in the content or a failed test, and 2 a wrong call or an I/O failure.

mod dump;
mod import;
mod key;
mod mods;
mod new;
mod play;
mod player;
mod render;
mod schema;
mod serve;
mod test;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use packwright::{Generation, InvalidPacks, Loader, Mode, Outcome, ServerOptions, Sources};
use packwright_sources::SourceError;
use packwright_validator::print_human;
use tracing_subscriber::filter::Targets;

/// An engine for voxel crafting and factory games in which content is data
#[derive(clap::Parser)]
#[command(name = "packwright", version)]
pub(crate) enum Command {
    Play(play::Play),
    Serve(serve::Serve),
    Key(key::Key),
    Validate(packwright_validator::Validate),
    Test(test::Test),
    Render(render::Render),
    Dump(dump::Dump),
    Import(import::Import),
    New(new::New),
    #[command(subcommand)]
    Mod(mods::Mod),
    #[command(subcommand)]
    Player(player::Player),
    Schema(schema::Schema),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let result = match self {
            Self::Play(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Key(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Dump(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Mod(command) => command.run(),
            Self::Player(command) => command.run(),
            Self::Schema(command) => command.run(),
        };
        result.or_else(|error| {
            eprintln!("{}", error.downcast::<InvalidPacks>()?);
            Ok(ExitCode::FAILURE)
        })
    }
}

/// Leaves out what libraries log.
fn our_log(level: tracing::Level) -> Targets {
    Targets::new().with_target("packwright", level)
}

#[derive(clap::Args)]
struct Packs {
    /// Packs, zipped packs, or folders of them. The default is the built-in packs
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Packs {
    fn read(&self) -> anyhow::Result<Sources> {
        let read = Sources::read(&self.paths);
        if let Err(SourceError::Refused(errors)) = &read {
            InvalidPacks::check(&Outcome { generation: None, diagnostics: errors.clone() })?;
        }
        let sources = read?;
        print_human(sources.warnings())?;
        Ok(sources)
    }

    fn load(&self) -> anyhow::Result<Arc<Generation>> {
        InvalidPacks::check(&Loader::default().load(self.read()?.packs()))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mesher {
    Cpu,
    Gpu,
}

#[derive(clap::Args)]
struct Meshing {
    /// Which kernel selects quads. The default is the GPU for bulk work on a real one, and otherwise the CPU
    #[arg(long)]
    mesher: Option<Mesher>,
}

impl Meshing {
    fn choice(&self) -> packwright::Mesher {
        match self.mesher {
            None => packwright::Mesher::Auto,
            Some(Mesher::Cpu) => packwright::Mesher::Cpu,
            Some(Mesher::Gpu) => packwright::Mesher::Gpu,
        }
    }
}

#[derive(clap::Args)]
struct NewWorld {
    /// Shapes a new world's land, and seeds every chance
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Players of a new world begin in creative mode
    #[arg(long)]
    creative: bool,
    /// Let a player `/trade` with themselves, to try the screen out
    #[arg(long)]
    dev: bool,
}

impl NewWorld {
    fn options(&self, folder: PathBuf) -> ServerOptions {
        let mode = if self.creative { Mode::Creative } else { Mode::Survival };
        ServerOptions { seed: self.seed, mode, is_dev: self.dev, world: Some(folder), ..ServerOptions::default() }
    }
}
