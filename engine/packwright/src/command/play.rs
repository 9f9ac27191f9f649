use std::{io, path::PathBuf, process::ExitCode, sync::atomic::Ordering};

use packwright::{Connection, Generation, LocalServer, PlayOptions, User};
use packwright_content::DEFAULT_LANGUAGE;
use packwright_net::printable;
use tracing_subscriber::{fmt, prelude::*};

use super::{Meshing, NewWorld, Packs, our_log};

/// Opens the game, and reloads the packs whenever one of their files is saved
#[derive(clap::Args)]
pub(crate) struct Play {
    #[command(flatten)]
    packs: Packs,
    /// The world's folder. The default is one in your data folder
    #[arg(long, value_name = "DIR")]
    world: Option<PathBuf>,
    /// Play on the server at HOST or HOST:PORT, with the packs that it sends
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["paths", "world", "seed", "creative", "dev"])]
    join: Option<String>,
    /// What others see you as: 1 to 16 letters, digits, `_` and `-`. It is remembered
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    new_world: NewWorld,
    /// How far to see, in sections of 16 blocks. The default is the one in your settings, or else 12, or 4 without a GPU
    #[arg(long, value_name = "SECTIONS", value_parser = clap::value_parser!(u8).range(1..=32))]
    view_distance: Option<u8>,
    /// Which of the packs' lang/ files to name things by
    #[arg(long, value_name = "CODE", default_value = DEFAULT_LANGUAGE)]
    language: String,
    /// A folder whose PACK/FILE wins over that page of a pack. The default is `pages` in your settings folder
    #[arg(long, value_name = "DIR")]
    overrides: Option<PathBuf>,
    #[command(flatten)]
    meshing: Meshing,
    /// With no display, the game runs ten seconds off-screen and saves its last frame here
    #[arg(long, value_name = "PNG", default_value_os_t = PlayOptions::default().last_frame)]
    out: PathBuf,
}

impl Play {
    pub(super) fn run(mut self) -> anyhow::Result<ExitCode> {
        let plain = fmt::layer().without_time().with_level(false).with_target(false).with_writer(io::stderr);
        tracing_subscriber::registry().with(plain).with(our_log(tracing::Level::INFO)).try_init()?;
        self.language = language_code(&self.language);
        let user = User::load(self.name.as_deref())?;
        if let Some(address) = &self.join {
            let (connection, _link) = user.join(address)?;
            // The error may be the server's own words.
            self.play(connection, &user).map_err(|error| anyhow::anyhow!(printable(&format!("{error:#}"))))?;
        } else {
            let options = self.new_world.options(self.world.clone().unwrap_or_else(|| user.default_world()));
            let server = LocalServer::start(self.packs.read()?, options)?;
            check_language(&self.language, &*server.generation()?)?;
            let played = self.play(server.connect(user.profile())?, &user);
            // If the server failed, that is why the game ended.
            server.stop().and(played)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn play(self, connection: Connection, user: &User) -> anyhow::Result<()> {
        let options = PlayOptions {
            mesher: self.meshing.choice(),
            view_distance: self.view_distance,
            language: self.language,
            last_frame: self.out,
            settings: Some(user.settings_file()),
            hud_layout: Some(user.hud_file()),
            overrides: Some(self.overrides.unwrap_or_else(|| user.override_folder())),
            ..PlayOptions::default()
        };
        let quit = options.quit.clone();
        ctrlc::set_handler(move || quit.store(true, Ordering::Relaxed))?;
        packwright::play(connection, options)
    }
}

pub(super) fn language_code(typed: &str) -> String {
    typed.to_lowercase().replace('-', "_")
}

pub(super) fn check_language(language: &str, generation: &Generation) -> anyhow::Result<()> {
    if language != DEFAULT_LANGUAGE && !generation.languages.contains_key(language) {
        let known = generation.languages.keys().map(String::as_str).filter(|code| *code != DEFAULT_LANGUAGE);
        let help = packwright_base::did_you_mean(language, known.chain([DEFAULT_LANGUAGE]));
        anyhow::bail!("no pack has the language {language:?}{}", help.map(|it| format!(": {it}")).unwrap_or_default());
    }
    Ok(())
}
