//! A real `packwright serve`, and guests for it.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use packwright_client::Replica;
use packwright_net::{Guest, Identity, JoinOptions, Link};

use crate::packwright;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The command, as run by one whose home is `home`.
pub(crate) fn packwright_at(home: &Path) -> Command {
    let mut command = packwright();
    command.env("HOME", home).env("XDG_DATA_HOME", home.join("data")).env("XDG_CACHE_HOME", home.join("cache"));
    command
}

pub(crate) fn signal(process: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", process.id())]).status().unwrap().success());
}

pub(crate) struct Served {
    pub process: Child,
    pub log: Receiver<String>,
    pub address: String,
    pub folder: PathBuf,
}

impl Served {
    /// Serves the pack `p` and the world `world` of `folder`.
    pub(crate) fn in_folder(folder: &Path, options: &[&str]) -> Self {
        Self::through(packwright_at(&folder.join("operator")), folder, options)
    }

    pub(crate) fn through(mut command: Command, folder: &Path, options: &[&str]) -> Self {
        command.args(["serve", "p", "--world", "world"]).args(options).current_dir(folder);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (out, (lines, log)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| lines.send(line)));
        let mut served = Self { process, log, address: String::new(), folder: folder.into() };
        served.address = served.logged("listening on ").replace("0.0.0.0", "127.0.0.1");
        served
    }

    /// What follows `text` on the next line that has it.
    #[track_caller]
    pub(crate) fn logged(&self, text: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.log.recv_timeout(PATIENCE).ok());
        lines.find_map(|line| Some(line.split_once(text)?.1.to_owned())).unwrap_or_else(|| panic!("no {text:?}"))
    }

    #[track_caller]
    pub(crate) fn console(&mut self, line: &str, reply: &str) -> String {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.logged(reply)
    }

    pub(crate) fn identity(&self, name: &str) -> Identity {
        Identity::load_or_create(&self.folder.join(name).join("key")).unwrap()
    }

    pub(crate) fn join(&self, name: &str) -> Result<(Replica, Link), String> {
        let home = self.folder.join(name);
        let options = JoinOptions::new(home.join("known.toml"), home.join("pieces"));
        let Guest { end, shelf, link } =
            Guest::join(&self.address, &self.identity(name), name, &options).map_err(|error| error.to_string())?;
        Ok((Replica::new(end, shelf).unwrap(), link))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}
