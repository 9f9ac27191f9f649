use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_packwright-validate");
pub(crate) const MANIFEST: &str = "format = 1\nid = \"p\"\nversion = \"1.0.0\"\n";

/// The pack `p`, in a temporary folder.
pub(crate) struct Pack(tempfile::TempDir);

impl Pack {
    pub(crate) fn new(content: &str) -> Self {
        Self(tempfile::tempdir().unwrap()).with("pack.toml", MANIFEST).with("content/main.toml", content)
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("p").join(name)
    }

    /// Runs `program` beside the pack's folder.
    pub(crate) fn run(&self, program: &str, arguments: &[&str]) -> Output {
        Command::new(program).args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").output().unwrap()
    }
}

pub(crate) fn json_lines(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
