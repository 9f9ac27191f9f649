//! Key files, and the keys that a client remembers.

use std::fs;

use packwright_net::Identity;

use crate::site::Site;

#[test]
fn a_key_is_made_once_and_kept_private() {
    let folder = tempfile::tempdir().unwrap();
    let key = |name: &str| Identity::load_or_create(&folder.path().join(name)).unwrap().key();
    assert_eq!(key("new/a"), key("new/a"));
    assert_ne!(key("new/a"), key("new/b"));
    assert_eq!(key("new/a").to_string().parse(), Ok(key("new/a")));
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 2);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(folder.path().join("new/a")).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_damaged_key_is_an_error_and_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("player.key");
    for damaged in [&b""[..], b"-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n", b"\xff\xfe"] {
        fs::write(&file, damaged).unwrap();
        assert!(Identity::load_or_create(&file).err().unwrap().to_string().contains("player.key"));
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
}

#[test]
fn a_changed_server_key_is_refused_until_its_line_is_deleted() {
    let site = Site::open();
    drop(site.join("ada"));
    site.tick_until(|| site.online().is_empty().then_some(()));
    let (file, [real, other]) =
        (site.options("ada").known_servers, ["server", "other"].map(|it| site.identity(it).key()));
    let remembered = fs::read_to_string(&file).unwrap();
    assert!(remembered.contains(&format!("\"{}\" = \"{real}\"", site.address())), "{remembered}");

    let changed = remembered.replace(&real.to_string(), &other.to_string());
    fs::write(&file, &changed).unwrap();
    let refusal = site.refusal("ada", "ada");
    for part in [real.to_string(), other.to_string(), format!("delete its line from {}", file.display())] {
        assert!(refusal.contains(&part), "{refusal}");
    }
    assert_eq!((site.online().len(), fs::read_to_string(&file).unwrap()), (0, changed));

    fs::write(&file, "").unwrap();
    site.join("ada").assert_is_playing(&site);
}
