//! The HUD's layout file, and the HUD in the real window.

use std::fs;

use glam::{IVec2, UVec2};
use image::RgbImage;
use packwright::LayoutFile;
use packwright_hud::{Anchor, Entry, Layout, Placement};

use crate::{
    desktop::{Desktop, is_grass},
    workspace, write,
};

fn with(mut layout: Layout, key: &str, x: i32) -> Layout {
    let placement = Placement { anchor: Anchor::LeftTop, offset: IVec2::new(x, 0) };
    layout.0.insert(key.into(), Entry { placement, is_visible: true });
    layout
}

#[test]
fn changes_go_both_ways_between_the_game_and_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/hud.json");
    let (mut file, mut layout) = (LayoutFile::new(path.clone()), Layout::default());
    assert_eq!((file.keep_up(&mut layout), path.exists()), (None, false));

    write(&path, with(Layout::default(), "gone:a", 1).write());
    assert_eq!((file.keep_up(&mut layout), layout.0.len()), (None, 1));
    layout = with(layout, "b", 2);
    assert_eq!(file.keep_up(&mut layout), None);
    assert_eq!(Layout::read(&fs::read(&path).unwrap()), Ok(with(with(Layout::default(), "gone:a", 1), "b", 2)));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);

    fs::remove_file(&path).unwrap();
    assert_eq!((file.keep_up(&mut layout), layout), (None, Layout::default()));
}

#[test]
fn an_unreadable_file_is_set_aside_and_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, aside) =
        (folder.path().join("hud.json"), |nth| folder.path().join(format!("hud.unreadable-{nth}.json")));
    let (mut file, mut layout) = (LayoutFile::new(path.clone()), Layout::default());
    write(&path, r#"{ "version": 2 }"#);
    assert!(file.keep_up(&mut layout).unwrap().contains("its version is 2"));
    assert_eq!((fs::read_to_string(aside(1)).unwrap(), path.exists()), (r#"{ "version": 2 }"#.into(), false));

    layout = with(layout, "a", 1);
    file.keep_up(&mut layout);
    write(&path, "{ half");
    assert!(file.keep_up(&mut layout).unwrap().contains("line 1"));
    assert_eq!((file.keep_up(&mut layout), layout.0.len(), aside(2).exists()), (None, 1, false), "it is being edited");
    layout = with(layout, "a", 2);
    assert!(file.keep_up(&mut layout).unwrap().contains("hud.unreadable-2.json"));
    assert_eq!(fs::read_to_string(aside(2)).unwrap(), "{ half");
    assert_eq!(Layout::read(&fs::read(&path).unwrap()), Ok(layout));
}

#[test]
fn a_layout_that_cannot_be_written_is_kept_until_it_can() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("blocked"), "");
    let (path, mut layout) = (folder.path().join("blocked/hud.json"), with(Layout::default(), "a", 1));
    let mut file = LayoutFile::new(path.clone());
    assert!(file.keep_up(&mut layout).unwrap().contains("cannot write"));
    assert_eq!((file.keep_up(&mut layout), layout.0.len()), (None, 1));
    fs::remove_file(folder.path().join("blocked")).unwrap();
    assert_eq!((file.keep_up(&mut layout), path.exists()), (None, true));
}

/// The least and the greatest pixel that has just this colour.
fn extent(screen: &RgbImage, colour: [u8; 3]) -> Option<[UVec2; 2]> {
    let found = screen.enumerate_pixels().filter(|(.., it)| it.0 == colour).map(|(x, y, _)| [UVec2::new(x, y); 2]);
    found.reduce(|[min, max], [at, _]| [min.min(at), max.max(at)])
}

#[test]
fn a_bar_dragged_to_an_anchor_is_there_after_a_kill_and_at_another_size() {
    const BAR: [u8; 3] = [255, 0, 255];
    // The corner of an anchor's square.
    let is_editing = |it: &RgbImage| it[(1, 1)].0 == [0xf3, 0xec, 0xdc];
    let pack = tempfile::tempdir().unwrap();
    write(pack.path().join("pack.toml"), "format = 1\nid = 'bars'\nversion = '1.0.0'\ndependencies.core = '1'");
    write(pack.path().join("content/bars.toml"), "resource.ink.color = '#ff00ff'");
    let mut desktop = Desktop::play(pack.path(), &[]);
    let [min, max] = extent(&desktop.until("the bar is drawn", |it| extent(it, BAR).is_some()), BAR).unwrap();

    desktop.xdotool("key Shift_R");
    desktop.until("the editor opened", is_editing);
    desktop.xdotool(&format!(
        "mousemove {} {} mousedown 1 mousemove 900 300 mousemove 1270 8 mouseup 1",
        min.x + 60,
        max.y - 9
    ));
    desktop.xdotool("key Escape key Escape");
    // The colour is that of the bar's eighth row of pixels, inside a border of one.
    let is_in_corner = |width: u32, scale: u32| {
        move |it: &RgbImage| {
            extent(it, BAR)
                .is_some_and(|[min, _]| min.chebyshev_distance(UVec2::new(width - 79 * scale, 7 * scale)) < scale)
        }
    };
    desktop.until("the bar is in the corner", |it| is_in_corner(1278, 3)(it) && !is_editing(it));

    desktop.kill_and_restart();
    desktop.xdotool("search --name Packwright windowsize 1000 600");
    desktop.until("the bar is in the smaller window's corner", is_in_corner(1000, 2));
}

#[test]
fn the_air_row_is_above_a_mounts_hearts_and_comes_down_on_foot() {
    const BUBBLE: [u8; 3] = [0x4f, 0x9f, 0xdc];
    const MOUNTS_HEART: [u8; 3] = [0xf0, 0x8a, 0x3c];
    let mut desktop = Desktop::play(&workspace().join("packs/mounts"), &[]);
    let has_row = |colour, y: u32| {
        move |it: &RgbImage| extent(it, colour).is_some_and(|[min, _]| (y..y + 9).contains(&(min.y / 3)))
    };
    // The furnace ahead would take the click, and the mouse does nothing until the window has grabbed it.
    desktop.until_doing(
        "the player looks down",
        |it| is_grass(it[(300, 100)]),
        |it| it.xdotool("mousemove_relative 0 600"),
    );
    // An elk may wander off before it is clicked.
    desktop.until_doing("the elk's two rows show", has_row(MOUNTS_HEART, 191), |desktop| {
        desktop.type_line("/summon elk");
        desktop.xdotool("click 3");
    });
    desktop.type_line("/setblock ~ ~2 ~ water");
    desktop.until("the air is above them", has_row(BUBBLE, 181));
    desktop.xdotool("key Shift_L");
    desktop.type_line("/setblock ~ ~1 ~ water");
    desktop.until("the air is above the food", |it| has_row(BUBBLE, 191)(it) && extent(it, MOUNTS_HEART).is_none());
}
