//! `packwright mod`: from a mod's source to the two files that its pack ships.

mod cargo;

use std::{
    collections::BTreeSet,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, anyhow, ensure};
use packwright::{mod_declarations, registrations_of};
use packwright_base::is_namespace;
use packwright_content::{Digest, Module};
use packwright_loader::{Role, limits};
use packwright_mod_api::wire;
use packwright_mod_host::Sandbox;
use packwright_validator::write_if_changed;
use packwright_wasm::Wasm;

/// Works on a pack's mods
#[derive(clap::Subcommand)]
pub(crate) enum Mod {
    /// Compiles each mods/NAME/lib.rs to mods/NAME.wasm, and writes what each module registers to mods/NAME.toml
    Build {
        /// The pack's folder
        #[arg(value_name = "DIR", default_value = ".")]
        pack: PathBuf,
        /// Builds nothing, and fails if a mod's files were not built from its present source
        #[arg(long)]
        check: bool,
    },
}

impl Mod {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Build { pack, check } = self;
        let mut is_sound = true;
        for name in names_in(&pack.join("mods"))? {
            match build(&pack, &name, check)? {
                Ok(news) => writeln!(std::io::stdout(), "mods/{name}: {news}")?,
                Err(reason) => {
                    eprintln!("error: the mod {name:?} {reason}");
                    is_sound = false;
                }
            }
        }
        Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Those with a source, and those that are only a module, which some other tool has built.
fn names_in(folder: &Path) -> anyhow::Result<BTreeSet<String>> {
    let absent =
        || format!("{} holds no NAME/lib.rs or NAME.wasm; `packwright new --mod` starts one", folder.display());
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder).with_context(absent)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let name = if entry.path().join("lib.rs").is_file() { Some(&*name) } else { name.strip_suffix(".wasm") };
        names.extend(name.filter(|name| !Role::is_hidden(name)).map(String::from));
    }
    ensure!(!names.is_empty(), absent());
    Ok(names)
}

/// The inner error is the mod's own fault, in words that follow its name. Nothing has then been written.
fn build(pack: &Path, name: &str, only_check: bool) -> anyhow::Result<Result<String, String>> {
    if !is_namespace(name) {
        return Ok(Err("has a name that is not valid: use only a-z 0-9 _ . -".into()));
    }
    let path = |ending: &str| pack.join("mods").join([name, ending].concat());
    let read = |path: PathBuf| fs::read(&path).with_context(|| format!("cannot read {}", path.display()));
    let source = path("/lib.rs").is_file().then(|| source_hash(&path(""))).transpose()?;
    let stale = || Ok(Err("is not built from its present source; run `packwright mod build`".into()));
    let bytes = match source {
        Some(_) if only_check && !path(".wasm").exists() => return stale(),
        Some(_) if !only_check => match cargo::compile(pack, name)? {
            Some(built) => read(built)?,
            None => return Ok(Err("does not compile".into())),
        },
        _ => read(path(".wasm"))?,
    };
    let module = Module { digest: Digest(blake3::hash(&bytes).into()), bytes: bytes.into() };
    let fits = wire::check_size(module.bytes.len(), limits::MODULE_BYTES as usize);
    let registrations = match fits.and_then(|()| registrations_of(&*Wasm::new(None).compile(&module)?)) {
        Ok(registrations) => registrations,
        Err(reason) => return Ok(Err(format!("is refused: {reason}"))),
    };
    let declarations = mod_declarations(&registrations, Some(&module.bytes), source);
    if only_check {
        let is_current = fs::read_to_string(path(".toml")).is_ok_and(|text| text.lines().eq(declarations.lines()));
        return if is_current { Ok(Ok("up to date".into())) } else { stale() };
    }
    write_if_changed(&path(".wasm"), &module.bytes)?;
    write_if_changed(&path(".toml"), declarations.as_bytes())?;
    let keys = Vec::from_iter(registrations.iter().map(|it| it.key.as_str())).join(", ");
    Ok(Ok(format!("{} KiB, registers {keys}", module.bytes.len().div_ceil(1024))))
}

/// Of the folder's Rust files, whatever their line ends.
fn source_hash(folder: &Path) -> anyhow::Result<String> {
    let mut hasher = blake3::Hasher::new();
    let is_shown = |entry: &walkdir::DirEntry| !Role::is_hidden(&entry.file_name().to_string_lossy());
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
            text.lines().for_each(|line| _ = hasher.update(line.as_bytes()).update(b"\n"));
        }
    }
    Ok(hasher.finalize().to_string())
}
