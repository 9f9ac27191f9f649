use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, ensure};
use packwright::{PlayerKey, Profile};
use packwright_net::printable;
use packwright_save::{PlayerFile, Store};

/// Moves players between worlds, as NBT files. The worlds must not be in use
#[derive(clap::Subcommand)]
pub(crate) enum Player {
    /// Prints the key and the name of each player of a world
    List {
        #[arg(long, value_name = "DIR")]
        world: PathBuf,
    },
    /// Writes a player to a file
    Export {
        /// A name or a key
        player: String,
        #[arg(long, value_name = "DIR")]
        world: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Adds the player in a file to a world
    Import {
        file: PathBuf,
        #[arg(long, value_name = "DIR")]
        world: PathBuf,
        #[command(flatten)]
        arrival: Arrival,
    },
    /// Adds a player of one world to another
    Copy {
        /// A name or a key
        player: String,
        #[arg(long, value_name = "DIR")]
        from: PathBuf,
        #[arg(long, value_name = "DIR")]
        to: PathBuf,
        #[command(flatten)]
        arrival: Arrival,
    },
}

#[derive(clap::Args)]
pub(crate) struct Arrival {
    /// Give them to the holder of this key
    #[arg(long)]
    key: Option<PlayerKey>,
    /// Give them this name
    #[arg(long)]
    name: Option<String>,
    /// Replace the player who has that key, and all that they carry
    #[arg(long)]
    replace: bool,
}

impl Player {
    pub(super) fn run(self) -> Result<ExitCode> {
        match self {
            Self::List { world } => {
                let players = open(&world)?.players()?;
                players.iter().try_for_each(|it| writeln!(io::stdout(), "{} {}", it.key(), printable(it.name())))?;
            }
            Self::Export { player, world, out } => {
                let bytes = find(&player, &world)?.to_bytes().map_err(anyhow::Error::from_boxed)?;
                std::fs::write(&out, bytes).with_context(|| format!("cannot write {}", out.display()))?;
            }
            Self::Import { file, world, arrival } => arrival.add(read(&file)?, &world)?,
            Self::Copy { player, from, to, arrival } => arrival.add(find(&player, &from)?, &to)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn open(world: &Path) -> Result<Store> {
    ensure!(
        world.join(Store::FILE).is_file(),
        "{} is not a world's folder: it has no {}",
        world.display(),
        Store::FILE
    );
    Ok(Store::open(world)?)
}

fn find(player: &str, world: &Path) -> Result<PlayerFile> {
    let all = open(world)?.players()?;
    let found = all.iter().find(|it| it.name().eq_ignore_ascii_case(player) || player.parse() == Ok(it.key()));
    let help = || packwright_base::did_you_mean(player, all.iter().map(PlayerFile::name)).map(|it| format!(": {it}"));
    found.cloned().ok_or_else(|| anyhow!("{} has no player {player:?}{}", world.display(), help().unwrap_or_default()))
}

fn read(path: &Path) -> Result<PlayerFile> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(PlayerFile::LARGEST + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let (player, unused) =
        PlayerFile::from_bytes(&bytes).map_err(|cause| anyhow!("{} is not a player: {cause}", path.display()))?;
    if !unused.is_empty() {
        eprintln!("warning: these keys of {} mean nothing here: {}", path.display(), printable(&unused.join(", ")));
    }
    player.warnings.iter().for_each(|it| eprintln!("warning: in {}, {}", path.display(), printable(it)));
    Ok(player)
}

impl Arrival {
    fn add(self, mut player: PlayerFile, world: &Path) -> Result<()> {
        let (key, name) = (self.key.unwrap_or(player.key()), self.name.unwrap_or_else(|| player.name().into()));
        ensure!(
            key != PlayerKey::default() && !name.is_empty(),
            "the file does not say who it is: give --key and --name"
        );
        Profile::check_name(&name).map_err(anyhow::Error::msg)?;
        player.set_identity(key, &name);
        let mut store = open(world)?;
        for other in store.players()? {
            let (is_same, has_the_name) = (other.key() == key, other.name().eq_ignore_ascii_case(&name));
            ensure!(is_same || !has_the_name, "the name {name:?} belongs to another player there: give --name");
            ensure!(
                !is_same || self.replace,
                "{:?} has that key there already: --replace puts this player in their place",
                other.name()
            );
        }
        store.put_player(player)?;
        Ok(writeln!(io::stdout(), "{name} is now in {}", world.display())?)
    }
}
