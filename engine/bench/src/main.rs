//! Packwright's benchmarks. Each times us and a peer in the same run, on the same input, and checks our result.

mod book;
mod crowd;
mod desk;
mod factory;
mod frame;
mod hooks;
mod mesh;
mod packs;
mod page;
mod picker;
mod process;
mod programs;
mod reload;
mod row;
mod save;
mod search;
mod sleep;
mod ticks;
mod validate;
mod world;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::{programs::Programs, row::Row};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs Packwright's benchmarks, each beside its peer.
///
/// With PACKWRIGHT_CORPORA set to a folder that holds vanilla-26.2.zip, `validate`, `reload` and `mesh-models` use it as
/// their input.
#[derive(Parser)]
#[command(name = "packwright-bench")]
struct Arguments {
    /// The benchmark to run. The default is all of them
    name: Option<Benchmark>,
    #[command(flatten)]
    options: Options,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// The `packwright` command to time. The default is the one beside this program
    #[arg(long, value_name = "FILE")]
    packwright: Option<PathBuf>,
    /// Run one program and print what it used
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    measure: Vec<OsString>,
}

#[derive(clap::Args)]
struct Options {
    /// Chooses the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Only check that each benchmark works: once, at a tiny size, skipping absent peers
    #[arg(long)]
    tiny: bool,
}

/// Those that run in this process come first, smallest first, because its peak memory only ever grows.
#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    /// Meshing sections, beside binary-greedy-meshing and block-mesh
    Mesh,
    /// Working machines beside many resting ones, and alone
    Sleep,
    /// A call of a mod's hook, natively and in wasm
    Hooks,
    /// One bound value's change on a page, beside opening that page
    Page,
    /// Scrolling the item picker through 50,000 items, and through 500
    Picker,
    /// Meshing a dense build of models, beside our naive mesher
    MeshModels,
    /// Reloading one recipe, beside a cold load
    Reload,
    /// Chains that push and pull, beside stepping every machine on every tick
    Factory,
    /// Typing a letter in a recipe book of 50,000 recipes, and in one of 500
    Book,
    /// Finding a recipe among 100,000, and among 100
    Search,
    /// The demo world's frames, beside the same with no screens, HUD or mods
    Frame,
    /// Fifty remote players walking in a world of working machines
    Crowd,
    /// The worst tick of a million machines while they are saved, and while they are not
    Save,
    /// Selecting the quads of 4,096 sections on the GPU, beside one core of binary-greedy-meshing
    MeshGpu,
    /// The `validate` command, beside taplo and tombi
    Validate,
    /// A million machines, beside Luanti's furnaces
    Ticks,
}

impl Benchmark {
    fn run(self, options: &Options, programs: &Programs) -> Result<Vec<Row>> {
        match self {
            Self::Mesh => mesh::run(options),
            Self::MeshModels => mesh::models::run(options),
            Self::MeshGpu => mesh::gpu::run(options),
            Self::Page => page::run(options),
            Self::Picker => picker::run(options),
            Self::Sleep => sleep::run(options),
            Self::Hooks => hooks::run(options),
            Self::Factory => factory::run(options),
            Self::Frame => frame::run(options),
            Self::Save => save::run(options),
            Self::Book => book::run(options),
            Self::Search => search::run(options),
            Self::Crowd => crowd::run(options),
            Self::Reload => reload::run(options),
            Self::Validate => validate::run(options, programs),
            Self::Ticks => ticks::run(options, programs),
        }
    }
}

fn main() -> Result<ExitCode> {
    let Arguments { name, options, json, packwright, measure } = Arguments::parse();
    if let [program, arguments @ ..] = &measure[..] {
        return process::measure_and_print(program, arguments).map(|()| ExitCode::SUCCESS);
    }
    if cfg!(debug_assertions) && !options.tiny {
        eprintln!("warning: this is a debug build, so its times mean little; use --release");
    }
    let programs = Programs::new(packwright)?;
    let mut code = ExitCode::SUCCESS;
    for benchmark in name.as_ref().map_or(Benchmark::value_variants(), std::slice::from_ref) {
        match benchmark.run(&options, &programs) {
            Ok(rows) => rows.iter().try_for_each(|row| row.print(json, !options.tiny))?,
            Err(error) => {
                eprintln!("error: {error:#}");
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}
