use std::{path::PathBuf, process::ExitCode};

use packwright::{LocalServer, PlayOptions};
use packwright_content::DEFAULT_LANGUAGE;

use super::{Meshing, Packs};

/// Opens the game, and reloads the packs whenever one of their files is saved
#[derive(clap::Args)]
pub(crate) struct Play {
    #[command(flatten)]
    packs: Packs,
    /// Shapes the land, and seeds every chance
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How far to see, in sections of 16 blocks. The default is 12, or 4 without a GPU
    #[arg(long, value_name = "SECTIONS", value_parser = clap::value_parser!(u8).range(1..=32))]
    view_distance: Option<u8>,
    /// Which of the packs' lang/ files to name things by
    #[arg(long, value_name = "CODE", default_value = DEFAULT_LANGUAGE)]
    language: String,
    #[command(flatten)]
    meshing: Meshing,
    /// With no display, the game runs ten seconds off-screen and saves its last frame here
    #[arg(long, value_name = "PNG", default_value_os_t = PlayOptions::default().last_frame)]
    out: PathBuf,
}

impl Play {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let server = LocalServer::start(self.packs.read()?, self.seed)?;
        let (language, generation) = (self.language.to_lowercase().replace('-', "_"), server.generation());
        if language != DEFAULT_LANGUAGE && !generation.languages.contains_key(&language) {
            let known = generation.languages.keys().map(String::as_str).filter(|code| *code != DEFAULT_LANGUAGE);
            let help = packwright_base::did_you_mean(&language, known.chain([DEFAULT_LANGUAGE]));
            anyhow::bail!(
                "no pack has the language {language:?}{}",
                help.map(|it| format!(": {it}")).unwrap_or_default()
            );
        }
        let options = PlayOptions {
            mesher: self.meshing.choice(),
            view_distance: self.view_distance,
            language,
            last_frame: self.out,
        };
        packwright::play(&server, options)?;
        Ok(ExitCode::SUCCESS)
    }
}
