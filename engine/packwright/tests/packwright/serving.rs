//! `serve`, `key` and `play --join`, as an operator and their players use them.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use packwright_client::Replica;
use tempfile::TempDir;

use crate::{
    run,
    served::{Served, eventually, packwright_at, signal},
    write,
};

const LOOPBACK: &[&str] = &["--listen", "127.0.0.1:0"];

/// It has a pack of its own, `p`, beside the built-in ones.
fn serve(options: &[&str]) -> (TempDir, Served) {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("p/pack.toml"), "format = 1\nid = 'p'\nversion = '1.0.0'");
    write(folder.path().join("p/content/a.toml"), "[item.pot]");
    let served = Served::in_folder(folder.path(), options);
    (folder, served)
}

#[track_caller]
fn dismissal(replica: &mut Replica) -> String {
    eventually(|| replica.receive().err()).to_string()
}

#[test]
fn a_saved_file_reaches_every_guest_and_a_signal_says_goodbye() {
    for name in ["TERM", "INT"] {
        let (_folder, mut served) = serve(LOOPBACK);
        drop(served.process.stdin.take());
        let mut players = ["ada", "bo"].map(|name| served.join(name).unwrap());
        write(served.folder.join("p/content/a.toml"), "[item.cup]");
        for (replica, _) in &mut players {
            assert!(replica.generation().items.find("core:coal").is_some());
            eventually(|| replica.receive().map(|()| replica.generation().items.find("p:cup")).unwrap());
        }
        signal(&served.process, name);
        assert!(players.iter_mut().all(|(replica, _)| dismissal(replica).contains("the server is stopping")));
        assert_eq!(served.process.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn the_console_runs_the_roster_and_stops_the_server() {
    let (_folder, mut served) = serve(LOOPBACK);
    let ((mut ada, _link), key) = (served.join("ada").unwrap(), served.identity("ada").key());
    served.console("help", "deop PLAYER");
    assert_eq!(served.console("list", &key.to_string()), " ada");
    served.console("op ada", "ada is now an operator");
    assert_eq!(served.console("list", &key.to_string()), " ada (operator)");
    let roster = fs::read_to_string(served.folder.join("world/players.toml")).unwrap();
    assert!(roster.contains(&format!("[player.{key}]\nname = \"ada\"\naccess = \"operator\"")), "{roster}");
    served.console("deop ada", "ada is now allowed");
    served.console("kick ada take a break", "kicked ada");
    assert!(dismissal(&mut ada).contains("take a break"));

    let (mut ada, _link) = served.join("ada").unwrap();
    served.console("deny ada", "ada is now denied");
    assert!(dismissal(&mut ada).contains("denied"));
    served.console("deop ada", "ada is not an operator");
    assert!(served.join("ada").err().unwrap().contains("denied"));
    assert!(served.logged("turned away ada").contains(&key.to_string()));
    served.console(&format!("allow {key}"), "ada is now allowed");
    served.join("ada").unwrap();

    served.console("op nobody", "nobody online or listed is called \"nobody\"");
    served.console("deny", "usage: deny PLAYER");
    served.console("reload", "reloaded in");
    served.console("stop", "stopped");
    assert_eq!(served.process.wait().unwrap().code(), Some(0));
}

#[test]
fn beyond_loopback_only_the_allow_list_gets_in_unless_the_server_is_open() {
    let (_folder, mut served) = serve(&["--listen", "0.0.0.0:0"]);
    let key = served.identity("ada").key().to_string();
    assert!(served.join("ada").err().unwrap().contains(&key));
    assert!(served.logged("turned away ada").contains(&key));
    served.console(&format!("allow {key} ada"), "ada is now allowed");
    served.join("ada").unwrap();
    serve(&["--listen", "0.0.0.0:0", "--open"]).1.join("bo").unwrap();
}

#[test]
fn play_joins_under_the_key_that_key_prints_and_stops_on_a_signal() {
    let ((_folder, mut served), home) = (serve(LOOPBACK), tempfile::tempdir().unwrap());
    let key = String::from_utf8(packwright_at(home.path()).arg("key").output().unwrap().stdout).unwrap();
    let mut play = packwright_at(home.path());
    play.args(["play", "--join", &served.address, "--name", "Ada", "--view-distance", "1"]).current_dir(&home);
    let mut game = play.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(game.stderr.take().unwrap()).lines();
    assert!(errors.any(|line| line.unwrap().contains("running off-screen")));
    assert_eq!(served.console("list", key.trim()), " Ada");
    signal(&game, "TERM");
    assert_eq!(game.wait().unwrap().code(), Some(0));
    assert!(home.path().join("packwright.png").exists());

    served.console(&format!("deny {key}"), "is now denied");
    let refused = packwright_at(home.path()).args(["play", "--join", &served.address]).output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("an operator has denied you"), "{refused:?}");
    served.logged("turned away Ada");
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let ((_folder, served), world) = (serve(LOOPBACK), tempfile::tempdir().unwrap());
    let serve = |address: &str| run(2, &[&"serve", &"--world", &world.path(), &"--listen", &address]).1;
    assert!(serve(&served.address).contains(&format!("cannot listen on {}", served.address)));
    assert!(serve("127.0.0.1:port").contains("127.0.0.1:port"));
    write(world.path().join("players.toml"), "[player");
    assert!(serve("127.0.0.1:0").contains("players.toml"));
    assert_eq!(fs::read_to_string(world.path().join("players.toml")).unwrap(), "[player");
    assert!(run(2, &[&"play", &"--name", &"no good"]).1.contains("is not a name"));
}
