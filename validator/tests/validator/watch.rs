//! `--watch`, driven by what editors and git do. Each change must give the generation of a cold load, with no failed
//! pass on the way.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use serde_json::Value;

use crate::pack::{BINARY, MANIFEST, Pack, zip};

const PATIENCE: Duration = Duration::from_secs(60);
/// Between two halves of a change: well over the time that a plain save takes to settle.
const PAUSE: Duration = Duration::from_millis(150);

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.arg("--watch").args(arguments).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, (sender, lines)) = (command.spawn().unwrap(), channel());
        let out = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Past its first pass, which must succeed.
    fn json(pack: &Pack, path: &str) -> Self {
        let watch = Self::start(&pack.beside(""), &["--format", "json", path]);
        watch.expect_generation(pack, path);
        watch
    }

    fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("no pass came")
    }

    /// The diagnostics' codes, and the generation.
    fn pass(&self) -> (Vec<String>, Option<String>) {
        let mut codes = Vec::new();
        loop {
            let line: Value = serde_json::from_str(&self.line()).unwrap();
            let Some(generation) = line.get("generation") else {
                codes.push(line["code"].as_str().unwrap().into());
                continue;
            };
            assert!(line["milliseconds"].is_number() && (generation.is_null() || generation.is_string()), "{line}");
            return (codes, generation.as_str().map(Into::into));
        }
    }

    #[track_caller]
    fn expect_generation(&self, pack: &Pack, path: &str) {
        let (cold, (codes, generation)) = (String::from_utf8(pack.run(BINARY, &[path]).stdout).unwrap(), self.pass());
        assert!(generation.is_some_and(|hash| cold.contains(&format!("(generation {hash})"))), "{codes:?}, {cold}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn each_save_is_a_pass_and_errors_have_no_generation() {
    let pack = Pack::new("[item.pot]");
    let watch = Watch::json(&pack, "p");
    let pack = pack.with("content/main.toml", "[item.pot]\nmax_stak = 1");
    assert_eq!(watch.pass(), (vec!["unknown-key".into()], None));
    let pack = pack.with("notes.txt", "not a change").with("content/main.toml.tmp", "[item.cup]");
    fs::rename(pack.path("content/main.toml.tmp"), pack.path("content/main.toml")).unwrap();
    watch.expect_generation(&pack, "p");
}

#[test]
fn every_format_ends_a_pass_with_the_generation_and_the_time() {
    let pack = Pack::new("[item.pot]").with("content/a.yaml", "");
    for (format, lines) in [("human", 1), ("json", 2), ("github", 2), ("sarif", 2)] {
        for deny in [&[][..], &["--deny-warnings"]] {
            let watch = Watch::start(&pack.beside(""), &[&["--format", format, "p"], deny].concat());
            let last = (0..lines).map(|_| watch.line()).collect::<Vec<_>>().pop().unwrap();
            assert!(last.contains("generation") && last.contains("milliseconds"), "{last}");
            assert_eq!(last.contains("null"), !deny.is_empty(), "{last}");
        }
    }
    assert_eq!(pack.run(BINARY, &["--watch", "absent"]).status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_not_read_until_it_is_closed() {
    let pack = Pack::new("[item.pot]");
    let watch = Watch::json(&pack, "p");
    let mut file = fs::File::create(pack.path("content/main.toml")).unwrap();
    for part in ["[item.", "cup]\nmax_st", "ack = 1"] {
        thread::sleep(PAUSE);
        file.write_all(part.as_bytes()).unwrap();
    }
    drop(file);
    watch.expect_generation(&pack, "p");
}

#[test]
fn a_folder_may_be_replaced_even_if_it_is_the_working_folder() {
    let mut pack = Pack::new("[item.pot]");
    let watch = Watch::start(&pack.path(""), &["--format", "json", "."]);
    watch.expect_generation(&pack, "p");
    for (folder, item) in [("p/content", "[item.cup]"), ("p", "[item.jug]"), ("p", "[item.mug]")] {
        fs::remove_dir_all(pack.beside(folder)).unwrap();
        thread::sleep(PAUSE);
        pack = pack.with("content/main.toml", item).with("pack.toml", MANIFEST);
        watch.expect_generation(&pack, "p");
    }
}

#[test]
fn a_folder_that_stays_away_is_an_error_until_it_is_back() {
    let pack = Pack::new("[item.pot]");
    let watch = Watch::json(&pack, "p");
    fs::rename(pack.beside("p"), pack.beside("away")).unwrap();
    assert_eq!(watch.pass(), (vec!["unreadable-file".into()], None));
    fs::rename(pack.beside("away"), pack.beside("p")).unwrap();
    watch.expect_generation(&pack, "p");
}

#[test]
fn a_zip_is_watched_even_if_it_starts_damaged() {
    let pack = Pack::new("");
    fs::write(pack.beside("a.zip"), "PK").unwrap();
    let watch = Watch::start(&pack.beside(""), &["--format", "json", "a.zip"]);
    assert_eq!(watch.pass(), (vec!["unreadable-file".into()], None));
    for item in ["[item.pot]", "[item.cup]"] {
        fs::write(pack.beside("a.zip"), zip([("pack.toml", MANIFEST), ("content/a.toml", item)])).unwrap();
        watch.expect_generation(&pack, "a.zip");
    }
}

#[test]
fn a_checkout_of_another_branch_is_one_pass() {
    let mut pack = Pack::new("");
    let git = |pack: &Pack, arguments: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments.split(' '));
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(pack.beside(""));
        let output = git.output().expect("this test needs git");
        assert!(output.status.success(), "{output:?}");
    };
    git(&pack, "init");
    for branch in ["one", "two"] {
        git(&pack, &format!("checkout -b {branch}"));
        fs::remove_dir_all(pack.path("content")).unwrap();
        // A ring, so that any part of it is an error.
        for n in 0..300 {
            let item = format!("[item.{branch}_{n}]\nremainder = '{branch}_{}'", (n + 1) % 300);
            pack = pack.with(&format!("content/{branch}/{}/{n}.toml", n % 20), item);
        }
        git(&pack, "add .");
        git(&pack, "commit -m content");
    }
    let watch = Watch::json(&pack, "p");
    for branch in ["one", "two", "one"] {
        git(&pack, &format!("checkout {branch}"));
        watch.expect_generation(&pack, "p");
    }

    // A slow checkout, as git leaves it half-way.
    fs::write(pack.beside(".git/index.lock"), "").unwrap();
    let pack = pack.with("content/a.toml", "[item.a]\nremainder = 'b'");
    thread::sleep(PAUSE * 3);
    let pack = pack.with("content/b.toml", "[item.b]");
    fs::remove_file(pack.beside(".git/index.lock")).unwrap();
    watch.expect_generation(&pack, "p");
}
