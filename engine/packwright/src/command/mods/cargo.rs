//! Compiles a mod's source with cargo, against the API that this program carries.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use packwright_mod_api::sources::FILES;
use packwright_validator::write_if_changed;
use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";
const API_MANIFEST: &str = r#"[package]
name = "packwright-mod-api"
version = "0.0.0-textMARK"
edition = "2024"

[dependencies]
postcard = { version = "1", default-features = false, features = ["use-std"] }
serde = { version = "1", features = ["derive"] }
"#;
const MOD_MANIFEST: &str = r#"# `packwright mod build` writes this folder. Point rust-analyzer's `linkedProjects` at this file.
[package]
name = "mod-CRATE"
version = "0.0.0"
edition = "2024"

[lib]
path = "../../mods/NAME/lib.rs"
crate-type = ["cdylib"]

[dependencies]
packwright-mod-api.path = "api"

[profile.release]
codegen-units = 1
lto = true
strip = true

[workspace]
"#;

/// The path of the module. None if the source has errors, which cargo has printed.
pub(super) fn compile(pack: &Path, name: &str) -> anyhow::Result<Option<PathBuf>> {
    let project = pack.join(".packwright").join(name);
    // Cargo tells the projects that share a target folder apart only by their names and versions.
    let mark = |bytes: &[u8]| blake3::hash(bytes).to_hex()[..16].to_owned();
    let crate_name = mark(pack.canonicalize()?.join(name).as_os_str().as_encoded_bytes());
    let manifest = MOD_MANIFEST.replace("CRATE", &crate_name).replace("NAME", name);
    let api_manifest = API_MANIFEST.replace("MARK", &mark(String::from_iter(FILES.iter().map(|it| it.1)).as_bytes()));
    let manifests = [("../.gitignore", "*\n"), ("Cargo.toml", &manifest), ("api/Cargo.toml", &api_manifest)];
    for (path, text) in FILES {
        write_if_changed(&project.join("api/src").join(path), text.as_bytes())?;
    }
    for (path, text) in manifests {
        write_if_changed(&project.join(path), text.as_bytes())?;
    }

    let libraries = output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]), &project)?;
    ensure!(Path::new(libraries.trim()).is_dir(), "Rust cannot build wasm here yet: run `rustup target add {TARGET}`");
    // Outside the pack, and shared, so that the libraries are compiled once.
    let cache = directories_next::ProjectDirs::from("", "", "packwright").map(|it| it.cache_dir().join("mods"));
    let target = std::path::absolute(cache.unwrap_or_else(|| project.join("target")))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--release", "--target", TARGET, "--target-dir"]).arg(&target);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags_that_hide_paths(&project)?).current_dir(&project);
    let module = target.join(TARGET).join("release").join(format!("mod_{crate_name}.wasm"));
    Ok(cargo.status()?.success().then_some(module))
}

/// A module's panic messages name source files, and should say nothing of its author's machine.
fn flags_that_hide_paths(project: &Path) -> anyhow::Result<String> {
    let metadata = output_of(Command::new("cargo").args(["metadata", "--quiet", "--format-version=1"]), project)?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let downloaded = metadata["packages"].as_array().into_iter().flatten().filter(|it| !it["source"].is_null());
    let registries = downloaded.filter_map(|it| Path::new(it["manifest_path"].as_str()?).ancestors().nth(2));
    let sysroot = output_of(Command::new("rustc").args(["--print", "sysroot"]), project)?;
    let folders: std::collections::BTreeSet<_> = registries.chain([Path::new(sysroot.trim())]).collect();
    Ok(Vec::from_iter(folders.iter().map(|it| format!("--remap-path-prefix={}=", it.display()))).join("\x1f"))
}

fn output_of(command: &mut Command, folder: &Path) -> anyhow::Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.current_dir(folder).stderr(Stdio::inherit()).output();
    let output =
        output.with_context(|| format!("cannot run {program}: building a mod needs Rust, from https://rustup.rs"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}
