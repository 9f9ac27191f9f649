use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use packwright::{DedicatedServer, User};

/// Prints the key that servers know you by, for an operator to allow. It is no secret
#[derive(clap::Args)]
pub(crate) struct Key {
    /// Print the key of this world's server instead
    #[arg(long, value_name = "DIR")]
    world: Option<PathBuf>,
}

impl Key {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let key = match self.world {
            Some(world) if !world.is_dir() => anyhow::bail!("{} is not a world's folder", world.display()),
            Some(world) => DedicatedServer::identity(&world)?.key(),
            None => User::load(None)?.profile().key,
        };
        writeln!(io::stdout(), "{key}")?;
        Ok(ExitCode::SUCCESS)
    }
}
