use std::{io::Write, path::PathBuf, process::ExitCode};

use packwright_validator::editors::{self, Step};

/// Writes the JSON Schemas of pack files, and the set-up that makes taplo, tombi and editors use them
#[derive(clap::Args)]
pub(crate) struct Schema {
    /// A pack, or a folder of packs. It gets schemas/, .taplo.toml and tombi.toml
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Replaces your own taplo or tombi set-up, which is otherwise kept
    #[arg(long)]
    force: bool,
}

impl Schema {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut out = std::io::stdout().lock();
        for step in editors::set_up(&self.out, self.force)? {
            match step {
                Step::Wrote(path) => writeln!(out, "wrote {}", path.display())?,
                Step::Unchanged(path) => writeln!(out, "{} is up to date", path.display())?,
                Step::Kept(path, ours) => {
                    writeln!(out, "kept your {}. Add what it lacks of this, or pass --force:\n", path.display())?;
                    ours.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
                    writeln!(out)?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
