use std::{
    fs,
    io::{Cursor, Write},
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

    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The diagnostics of `path`, which must be refused at once: with two threads, 1 GiB and two seconds' work.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub(crate) fn quick_refusal(&self, path: &str) -> Vec<Value> {
        let capped = "ulimit -v 1048576 && ulimit -t 2 && RAYON_NUM_THREADS=2 exec \"$0\" --format json \"$1\"";
        let output = self.run("sh", &["-c", capped, BINARY, path]);
        assert_eq!(output.status.code(), Some(1), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
        json_lines(&output)
    }

    /// Runs `program` beside the pack's folder.
    pub(crate) fn run(&self, program: &str, arguments: &[&str]) -> Output {
        Command::new(program).args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").output().unwrap()
    }
}

pub(crate) fn json_lines(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn zip(files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
