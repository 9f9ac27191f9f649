//! The time and memory that a program takes.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::Path,
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use nix::sys::{
    resource::{Usage, UsageWho, getrusage},
    time::TimeValLike,
};
use serde::{Deserialize, Serialize};

/// One finished run of a program.
#[derive(Deserialize, Serialize)]
pub(crate) struct Run {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
    pub seconds: f64,
    /// User and system, over all its threads.
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

impl Run {
    /// The system gives one peak for all of a process's children, so each run gets a parent of its own.
    pub(crate) fn of(program: &Path, arguments: &[&str], folder: &Path) -> Result<Self> {
        let mut parent = Command::new(env::current_exe()?);
        // Logging would only slow a peer down.
        parent.arg("--measure").arg(program).args(arguments).current_dir(folder).env("RUST_LOG", "warn");
        let output = parent.output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    pub(crate) fn or_error(self, name: &str) -> Result<Self> {
        ensure!(self.succeeded, "{name} failed:\n{:.2000}{:.2000}", self.stdout, self.stderr);
        Ok(self)
    }
}

pub(crate) fn highest_peak<'a>(runs: impl IntoIterator<Item = &'a Run>) -> u64 {
    runs.into_iter().map(|run| run.peak_bytes).max().unwrap_or_default()
}

/// The parent's side of [`Run::of`].
pub(crate) fn measure_and_print(program: &OsStr, arguments: &[OsString]) -> Result<()> {
    let start = Instant::now();
    let output = Command::new(program).args(arguments).output();
    let seconds = start.elapsed().as_secs_f64();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let run = Run {
        succeeded: output.status.success(),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
        seconds,
        cpu_seconds: (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6,
        peak_bytes: peak_bytes(&usage),
    };
    println!("{}", serde_json::to_string(&run)?);
    Ok(())
}

pub(crate) fn own_peak_bytes() -> Result<u64> {
    Ok(peak_bytes(&getrusage(UsageWho::RUSAGE_SELF)?))
}

fn peak_bytes(usage: &Usage) -> u64 {
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    usage.max_rss() as u64 * unit
}
