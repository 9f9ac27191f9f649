//! How every built-in screen looks, with sample contents.

mod chromium;

use std::{collections::BTreeSet, sync::LazyLock};

use glam::UVec2;
use image::RgbaImage;
use packwright::{Loader, Sources};
use packwright_client::{Meshing, Scene, Screen, sample_screen};
use packwright_render::{Gpu, Mesher, Renderer};
use packwright_ui::{Pages, Viewport};

use crate::{run, workspace};

const SMALLEST: UVec2 = UVec2::new(400, 240);

static PAGES: LazyLock<Pages> =
    LazyLock::new(|| Pages::new(&Loader::default().load(Sources::read(&[""; 0]).unwrap().packs()).generation.unwrap()));

/// The first screen with each page, by a name that suits a file.
fn screens(size: UVec2) -> impl Iterator<Item = (String, Screen)> {
    let (screens, mut pages) = (&PAGES.generation.screens, BTreeSet::new());
    let distinct = screens.iter().filter(move |(_, screen)| pages.insert(&screen.page));
    distinct.map(move |(key, _)| {
        (screens.id(key).as_str().replace([':', '/'], "-"), sample_screen(key, &PAGES, Viewport::new(size)))
    })
}

fn differing_pixels(a: &RgbaImage, b: &RgbaImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24)).count()
}

/// `PACKWRIGHT_BLESS=1` writes the pictures anew, to be looked at before they are committed.
#[test]
fn each_looks_as_its_picture_does() {
    let (meshing, folder) =
        (Meshing::new(&PAGES.generation), workspace().join("engine/packwright/tests/packwright/screens"));
    let mut renderer = Renderer::new(&Gpu::off_screen().unwrap(), Renderer::OFF_SCREEN, Mesher::Auto);
    let mut wrong = Vec::new();
    for (name, screen) in screens(SMALLEST) {
        let scene = Scene {
            layers: vec![screen.layer(meshing.wardrobe())],
            ..Scene::of_blocks(meshing.baked(), <_>::default(), None)
        };
        let (picture, file) = (renderer.picture(&scene, SMALLEST).unwrap(), folder.join(format!("{name}.png")));
        if std::env::var_os("PACKWRIGHT_BLESS").is_some() {
            picture.save(&file).unwrap();
        }
        // Adapters differ at the edges of items, and one wrong word is more than this.
        let allowed = 20 + 12 * scene.layers[0].icons.len() + 600 * scene.layers[0].miniatures.len();
        if image::open(&file).map_or(true, |it| differing_pixels(&it.into_rgba8(), &picture) > allowed) {
            wrong.push(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")));
            picture.save(&wrong[wrong.len() - 1]).unwrap();
        }
    }
    assert!(wrong.is_empty(), "these differ from their pictures in {}: {wrong:#?}", folder.display());
}

#[test]
fn each_fits_any_window_and_no_slot_lies_on_another() {
    for size in [SMALLEST, UVec2::new(1280, 720), UVec2::new(1920, 1080)] {
        for (name, screen) in screens(size) {
            let (page, window) = (&screen.page, size.as_vec2());
            assert!(page.fault().is_none() && !page.picture().painted.is_empty(), "{name} is blank");
            assert!(
                page.area_of("panel").is_none_or(|it| it.min.min_element() >= 0.0 && it.max.cmple(window).all()),
                "{name} at {size}"
            );
            for slot in page.slots() {
                let centre = slot.area.seen().map(|[min, max]| min.midpoint(max)).unwrap();
                assert_eq!(page.slots().iter().filter(|it| it.area.contains(centre)).count(), 1, "{name}: {slot:?}");
            }
        }
    }
}

#[test]
fn the_command_draws_a_screen_at_any_size_and_in_any_language() {
    let folder = tempfile::tempdir().unwrap();
    let [english, german] = ["en_us", "de-DE"].map(|language| {
        let file = folder.path().join(format!("{language}.png"));
        run(0, &[&"render", &"--screen", &"picker", &"--size", &"640x480", &"--language", &language, &"--out", &file]);
        image::open(file).unwrap().into_rgba8()
    });
    assert_eq!(english.dimensions(), (640, 480));
    assert!((100..5000).contains(&differing_pixels(&english, &german)), "only the words differ");
    assert!(
        run(2, &[&"render", &"--screen", &"picker", &"--size", &"640", &"--out", &"x.png"]).1.contains("WIDTHxHEIGHT")
    );
}
