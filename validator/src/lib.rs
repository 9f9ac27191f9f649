//! The `validate` command, apart from the game so that a pack's CI needs no window, GPU or page engine.

mod report;

use std::{path::PathBuf, process::ExitCode};

use packwright_loader::Loader;
use packwright_sources::Sources;
pub use report::{print_human, summary};

/// Checks packs, and reports every mistake with its file, line and column.
#[derive(Debug, clap::Args)]
pub struct Validate {
    /// Packs, or folders of packs. The default is the built-in packs
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print diagnostics
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    /// With the source quoted, on standard error
    #[default]
    Human,
    /// One object a line, on standard output
    Json,
}

impl Validate {
    /// Succeeds unless the packs have an error.
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        let sources = Sources::read(&self.paths)?;
        let mut loader = Loader::default();
        let outcome = loader.load(sources.packs());
        match self.format {
            Format::Human => {
                print_human(&outcome.diagnostics)?;
                report::print_summary(&outcome)?;
            }
            Format::Json => report::print_json(&outcome.diagnostics)?,
        }
        let code = if outcome.generation.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        // The process ends next, and freeing thousands of files one by one would be a tenth of its time.
        std::mem::forget((sources, loader, outcome));
        Ok(code)
    }
}

/// Turns a command's result into its exit code: an error is a wrong call or an I/O failure, which is 2.
pub fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        let reader_left =
            error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == std::io::ErrorKind::BrokenPipe);
        if !reader_left {
            eprintln!("error: {error:#}");
        }
        ExitCode::from(2)
    })
}
