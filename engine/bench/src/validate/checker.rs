//! How each program is told to check the `packs/` of the folder that it runs in.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{Options, Programs, process::Run};

const SCHEMA: &str = "content.json";
const CONTENT: &str = "packs/*/content/**/*.toml";

pub(super) struct Checker {
    pub name: &'static str,
    program: PathBuf,
    arguments: &'static [&'static str],
}

impl Checker {
    /// The game's command comes first.
    pub(super) fn ours(programs: &Programs) -> Result<Vec<Self>> {
        let game =
            Self { name: "packwright", program: programs.packwright()?.into(), arguments: &["validate", "packs"] };
        let small = |program| Self { name: "packwright-validate", program, arguments: &["packs"] };
        Ok([game].into_iter().chain(programs.packwright_validate()?.map(small)).collect())
    }

    pub(super) fn peers(programs: &Programs, options: &Options) -> Result<Vec<Self>> {
        let calls: [(_, &[_]); 2] = [
            ("taplo", &["lint", "--config", "taplo.toml"]),
            ("tombi", &["lint", "--offline", "--no-cache", "--quiet"]),
        ];
        let mut peers = Vec::new();
        for (name, arguments) in calls {
            let program = programs.peer(name, &format!("pipx install {name}"), options)?;
            peers.extend(program.map(|program| Self { name, program, arguments }));
        }
        Ok(peers)
    }

    pub(super) fn run(&self, folder: &Path) -> Result<Run> {
        Run::of(&self.program, self.arguments, folder)
    }
}

/// Gives the peers our schema, and no catalogue of others to fetch.
pub(super) fn configure_peers(folder: &Path) -> Result<()> {
    let schemas = packwright_format::schema::files();
    let (_, schema) = schemas.iter().find(|(name, _)| *name == SCHEMA).context("there is no schema for content")?;
    fs::write(folder.join(SCHEMA), format!("{schema:#}"))?;
    let taplo = toml::toml! {
        include = [CONTENT]
        schema.path = SCHEMA
    };
    let tombi = toml::toml! {
        files.include = [CONTENT]
        schema.catalog.paths = []
        schemas = [{ path = SCHEMA, include = [CONTENT] }]
    };
    fs::write(folder.join("taplo.toml"), taplo.to_string())?;
    Ok(fs::write(folder.join("tombi.toml"), tombi.to_string())?)
}
