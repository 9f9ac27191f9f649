//! Finds the programs to time: ours, and the peers.

use std::{
    cell::Cell,
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::Options;

pub(crate) struct Programs {
    /// Cargo's folder for this program's profile, such as `target/release`.
    own_folder: PathBuf,
    packwright: PathBuf,
    may_be_stale: Cell<bool>,
}

impl Programs {
    pub(crate) fn new(chosen: Option<PathBuf>) -> Result<Self> {
        let own_folder = env::current_exe()?.parent().context("this program is in no folder")?.to_owned();
        let may_be_stale = Cell::new(chosen.is_none());
        let packwright = chosen.map_or_else(|| Ok(own_folder.join("packwright")), std::path::absolute)?;
        Ok(Self { own_folder, packwright, may_be_stale })
    }

    pub(crate) fn packwright(&self) -> Result<&Path> {
        if self.may_be_stale.get() {
            self.build_if_run_by_cargo()?;
            self.may_be_stale.set(false);
        }
        let path = &self.packwright;
        ensure!(path.is_file(), "{} is missing: use `./x bench`, or name another with --packwright", path.display());
        Ok(path)
    }

    /// The small validator, if it is beside the command.
    pub(crate) fn packwright_validate(&self) -> Result<Option<PathBuf>> {
        Ok(Some(self.packwright()?.with_file_name("packwright-validate")).filter(|path| path.is_file()))
    }

    /// Looks where `./x bench` installs, and then on the PATH. Only a tiny run may do without the peer.
    pub(crate) fn peer(&self, program: &str, how_to_install: &str, options: &Options) -> Result<Option<PathBuf>> {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [self.own_folder.with_file_name("peers").join("bin")].into_iter().chain(env::split_paths(&path));
        let found = folders.map(|folder| folder.join(program)).find(|file| file.is_file());
        if found.is_none() {
            ensure!(options.tiny, "{program} is not installed: use `./x bench`, or `{how_to_install}`");
            eprintln!("skipped {program}, which is not installed");
        }
        Ok(found.map(std::path::absolute).transpose()?)
    }

    fn build_if_run_by_cargo(&self) -> Result<()> {
        let (Some(cargo), Some(manifest)) = (env::var_os("CARGO"), env::var_os("CARGO_MANIFEST_PATH")) else {
            return Ok(());
        };
        let profile = self.own_folder.file_name().filter(|name| *name != "debug").unwrap_or("dev".as_ref());
        let mut build = Command::new(cargo);
        // The whole workspace has the features that this program was built with, so no dependency is built twice.
        build.args(["build", "--workspace", "--bin", "packwright", "--bin", "packwright-validate", "--profile"]);
        build.arg(profile).arg("--manifest-path").arg(manifest);
        // Some build scripts run again when these change.
        for (name, _) in env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
                build.env_remove(name);
            }
        }
        ensure!(build.status()?.success(), "cargo could not build the packwright command");
        Ok(())
    }
}
