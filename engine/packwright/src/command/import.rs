use std::{io::Write, path::PathBuf, process::ExitCode};

/// Turns Minecraft data and resource packs into packs, and lists all that it left out or guessed
#[derive(clap::Args)]
pub(crate) struct Import {
    /// Folders or zip archives
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// The folder to write the packs into. No file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Import {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        writeln!(std::io::stdout(), "{:#}", packwright_import::import(&self.sources, &self.out)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
