use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{bail, ensure};
use packwright::{Loader, Sources};
use packwright_base::is_namespace;
use packwright_validator::{editors, write_if_changed};

/// Each file's path in the new pack, and its text.
const TEMPLATE: [(&str, &str); 6] = [
    ("pack.toml", include_str!("../../template/pack.toml")),
    ("README.md", include_str!("../../template/README.md")),
    ("content/plates.toml", include_str!("../../template/content/plates.toml")),
    ("content/press.toml", include_str!("../../template/content/press.toml")),
    ("tests/press_makes_a_plate.toml", include_str!("../../template/tests/press_makes_a_plate.toml")),
    (".github/workflows/check.yml", include_str!("../../template/check.yml")),
];
const MOD_TEMPLATE: [(&str, &str); 2] = [
    ("mods/thrift/lib.rs", include_str!("../../template/mods/thrift/lib.rs")),
    ("tests/thrift_gives_a_bonus.toml", include_str!("../../template/tests/thrift_gives_a_bonus.toml")),
];
/// What a mod adds to the ends of the other files.
const MOD_ENDINGS: [(&str, &str); 2] = [
    ("README.md", include_str!("../../template/mods/README.md")),
    (".github/workflows/check.yml", "      - run: packwright mod build --check\n"),
];
const TEMPLATE_ID: &str = "new_pack";

/// Starts a small working pack, with a test, set-up for editors and a CI workflow
#[derive(clap::Args)]
pub(crate) struct New {
    /// The pack's folder, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The pack's id, of a-z 0-9 _ . -. The default is the folder's name, in lower case and with _ for spaces
    #[arg(long)]
    id: Option<String>,
    /// Adds the Rust source of a small mod, and a test of it
    #[arg(long = "mod")]
    with_mod: bool,
}

impl New {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let shown = self.folder.display();
        match fs::read_dir(&self.folder).map(|mut entries| entries.next()) {
            Ok(Some(_)) => bail!("{shown} is not empty: give a folder that is new or empty"),
            Err(error) if error.kind() != ErrorKind::NotFound => bail!("cannot make a pack in {shown}: {error}"),
            _ => {}
        }
        let id = self.id.clone().map_or_else(|| id_from_name(&self.folder), Ok)?;
        ensure!(is_namespace(&id), "{id:?} is not a pack id: choose one of a-z 0-9 _ . - with --id");
        ensure!(!is_taken(&id)?, "{id:?} is the id of a built-in pack: choose another with --id");

        for (name, text) in TEMPLATE.iter().chain(MOD_TEMPLATE.iter().filter(|_| self.with_mod)) {
            let ending =
                MOD_ENDINGS.iter().find(|(of, _)| self.with_mod && of == name).map_or("", |(_, ending)| ending);
            let text = [text, ending]
                .concat()
                .replace(TEMPLATE_ID, &id)
                .replace("MINIMUM_RUST", env!("CARGO_PKG_RUST_VERSION"));
            write_if_changed(&self.folder.join(name), text.as_bytes())?;
        }
        editors::set_up(&self.folder, false)?;
        let build = if self.with_mod { "    packwright mod build\n" } else { "" };
        writeln!(
            std::io::stdout(),
            "made the pack \"{id}\" in {shown}. In that folder, try:\n\n{build}    packwright test .\n    packwright play .\n\n\
             Its README.md says how to turn on its CI."
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

fn id_from_name(folder: &Path) -> anyhow::Result<String> {
    // `.` has no name of its own.
    let named = if folder.file_name().is_some() { folder.into() } else { folder.canonicalize()? };
    let name = named.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok(name.split_whitespace().collect::<Vec<_>>().join("_"))
}

fn is_taken(id: &str) -> anyhow::Result<bool> {
    let built_in = Loader::default().load(Sources::read(&[] as &[&str])?.packs()).generation;
    Ok(id == "packwright" || built_in.is_some_and(|generation| generation.packs.iter().any(|pack| pack == id)))
}
