//! Packs on their way to guests.

use std::fs;

use packwright_net::JoinOptions;

use crate::site::{Site, load};

fn cached(options: &JoinOptions) -> Vec<fs::DirEntry> {
    fs::read_dir(&options.cache).into_iter().flatten().map(Result::unwrap).collect()
}

#[test]
fn each_reload_reaches_everyone_and_costs_only_what_changed() {
    let site = Site::open();
    let mut players = ["ada", "bo", "cy"].map(|who| site.join(who));
    let whole = players[0].guest.link.downloaded();
    // They come faster than they are fetched, and one goes back to what was there before.
    for content in [
        "[item.cup]",
        "[item.pot]",
        "[item.cup]",
        "list.sizes.values = [{ name = 'big' }]\nitem.'{{ it.name }}_jug'.each.it = 'sizes'",
    ] {
        site.reload(content);
    }
    for player in &mut players {
        player.wait_for_item(&site, "p:cup");
        player.wait_for_item(&site, "p:big_jug");
        player.assert_is_playing(&site);
        assert!((1..whole / 10).contains(&(player.guest.link.downloaded() - whole)));
    }
    site.join("di").wait_for_item(&site, "p:big_jug");
}

#[test]
fn a_player_may_join_between_a_load_and_its_swap() {
    let (site, (generation, content)) = (Site::open(), load("[item.cup]"));
    site.library.publish(&generation, content);
    let mut ada = site.join("ada");
    ada.wait_for_item(&site, "p:pot");
    site.server().reload(generation);
    ada.wait_for_item(&site, "p:cup");
}

#[test]
fn a_second_join_downloads_only_what_the_cache_has_lost() {
    let site = Site::open();
    let downloaded = || site.join("ada").guest.link.downloaded();
    let (first, files) = (downloaded(), cached(&site.options("ada")));
    assert_eq!(first, files.iter().map(|it| it.metadata().unwrap().len()).sum::<u64>());
    assert_eq!(downloaded(), 0);

    let size = files[0].metadata().unwrap().len();
    fs::write(files[0].path(), vec![b'?'; size as usize]).unwrap();
    assert_eq!([downloaded(), downloaded()], [size, 0]);
}

#[test]
fn the_cache_keeps_to_its_limit_and_need_not_work() {
    let site = Site::open();
    let options = JoinOptions { cache_bytes: 200_000, ..site.options("ada") };
    fs::create_dir_all(&options.cache).unwrap();
    fs::write(options.cache.join("old"), vec![0; 190_000]).unwrap();
    site.try_join("ada", "ada", &options).unwrap();
    assert!(!options.cache.join("old").exists() && !cached(&options).is_empty());

    let tiny = JoinOptions { cache_bytes: 1000, ..site.options("bo") };
    site.try_join("bo", "bo", &tiny).unwrap().wait_for_item(&site, "p:pot");
    assert!(cached(&tiny).is_empty());
    let unusable = JoinOptions { cache: site.path("players.toml"), ..site.options("cy") };
    site.try_join("cy", "cy", &unusable).unwrap().wait_for_item(&site, "p:pot");
}

#[test]
fn content_over_the_limit_is_refused_before_it_is_downloaded() {
    let site = Site::open();
    let options = JoinOptions { content_bytes: 1000, ..site.options("ada") };
    assert!(site.try_join("ada", "ada", &options).err().unwrap().contains("over the limit of 1000"));
    assert!(cached(&options).is_empty() && site.online().is_empty());
}

#[test]
fn a_guest_leaves_a_server_that_sends_it_a_patch() {
    let site = Site::open();
    let mut ada = site.join("ada");
    let (generation, mut content) = load("[item.cup]");
    content.packs[0].1.push(("content/patch.toml".into(), b"[[patch]]"[..].into()));
    site.library.publish(&generation, content);
    site.server().reload(generation);
    assert!(ada.goodbye(&site).contains("the server's content does not load"));
    assert!(site.refusal("bo", "bo").contains("not a file that a guest reads"));
}
