//! The `validate` command, apart from the game so that a pack's CI needs no window, GPU or page engine.

mod disk;
pub mod editors;
mod report;
mod watch;

use std::{io::Write, path::PathBuf, process::ExitCode};

pub use disk::write_if_changed;
use packwright_loader::{Loader, Outcome};
use packwright_sources::{Change, SourceError, Sources};
pub use report::{Format, print_human, summary};

/// Checks packs, and reports every mistake with its file, line and column.
#[derive(Debug, clap::Args)]
pub struct Validate {
    /// Packs, zipped packs, or folders of them. The default is the built-in packs
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print diagnostics
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Fails on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Checks again whenever a file changes, until it is interrupted
    #[arg(long)]
    pub watch: bool,
}

impl Validate {
    /// Succeeds unless the packs have an error, or a warning that is denied.
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        if self.watch {
            match self.watch()? {}
        }
        let (mut sources, mut loader) = (Sources::unread(&self.paths), Loader::default());
        let outcome = self.check(sources.refresh(&Change::Anything), &sources, &mut loader)?;
        self.format.print(&outcome, None)?;
        let code = if outcome.generation.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        // The process ends next, and freeing thousands of files one by one would be a tenth of its time.
        std::mem::forget((sources, loader, outcome));
        Ok(code)
    }

    /// Has a generation only if the packs pass. `read` is how refreshing the sources went.
    fn check(
        &self,
        read: Result<bool, SourceError>,
        sources: &Sources,
        loader: &mut Loader,
    ) -> Result<Outcome, SourceError> {
        let mut outcome = match read {
            Ok(_) => loader.load(sources.packs()),
            Err(SourceError::Refused(diagnostics)) => Outcome { generation: None, diagnostics },
            Err(error) => return Err(error),
        };
        if !sources.warnings().is_empty() {
            outcome.diagnostics.extend_from_slice(sources.warnings());
            outcome.diagnostics.sort_by(|a, b| a.place.path().cmp(b.place.path()));
        }
        outcome.generation.take_if(|_| self.deny_warnings && !outcome.diagnostics.is_empty());
        Ok(outcome)
    }
}

/// Turns a command's result into its exit code: an error is a wrong call or an I/O failure, which is 2.
pub fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        let reader_left =
            error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == std::io::ErrorKind::BrokenPipe);
        if !reader_left {
            // `eprintln!` would panic if this went to a file on the very disk that is full.
            drop(writeln!(std::io::stderr(), "error: {error:#}"));
        }
        ExitCode::from(2)
    })
}
