use std::{io::Write, path::PathBuf, process::ExitCode, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};
use packwright_import::{ImportError, Options, import_with};

/// Turns Minecraft data packs, resource packs and mods into packs, and lists all that it left out or guessed
#[derive(clap::Args)]
pub(crate) struct Import {
    /// Folders, zip archives or jars. Where two change the same thing, the later one wins
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// The folder to write the packs into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A file that describes a mod's own recipe types, load conditions and tools. May be given more than once
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Replace the content, models, textures and names of packs that are already in DIR
    #[arg(long)]
    force: bool,
}

impl Import {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        // It draws on standard error, and only if that is a terminal.
        let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{spinner} {bar:30} {wide_msg}")?);
        bar.enable_steady_tick(Duration::from_millis(100));
        let options = Options { maps: self.maps, force: self.force };
        let outcome = import_with(&self.sources, &self.out, &options, |progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            bar.set_message(progress.step.to_owned());
        });
        bar.finish_and_clear();
        if let Err(mistake @ ImportError::Map { .. }) = &outcome {
            writeln!(std::io::stderr(), "error: {mistake}")?;
            return Ok(ExitCode::FAILURE);
        }
        writeln!(std::io::stdout(), "{:#}", outcome?)?;
        Ok(ExitCode::SUCCESS)
    }
}
