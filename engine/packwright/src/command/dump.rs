use std::{
    io::{BufWriter, Write},
    process::ExitCode,
};

use packwright::{InvalidPacks, Loader};

use super::Packs;

/// Prints every definition as JSON, with full ids and defaults filled in
#[derive(clap::Args)]
pub(crate) struct Dump {
    #[command(flatten)]
    packs: Packs,
}

impl Dump {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (outcome, definitions) = Loader::dump(self.packs.read()?.packs());
        InvalidPacks::check(&outcome)?;
        let mut out = BufWriter::new(std::io::stdout().lock());
        writeln!(out, "{:#}", definitions.unwrap_or_default())?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
