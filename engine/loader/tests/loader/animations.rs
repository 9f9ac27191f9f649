//! How `NAME.png.mcmeta` cuts a picture into frames.

use std::{io::Cursor, sync::Arc};

use packwright_content::{Opacity, Texture};
use packwright_loader::Loader;

use crate::fixture::{self, Files};

/// `p:a` is 4×6. A pixel's red is ten times its row plus its column, and the last is half clear.
fn files(text: &str) -> Files {
    let pixel = |x, y| image::Rgba([(10 * y + x) as u8, 0, 0, if (x, y) == (3, 5) { 128 } else { 255 }]);
    let (mut files, mut png) = (fixture::files(text), Cursor::new(Vec::new()));
    image::RgbaImage::from_fn(4, 6, pixel).write_to(&mut png, image::ImageFormat::Png).unwrap();
    files.insert("p/textures/a.png".into(), png.into_inner());
    files
}

fn texture_in(text: &str) -> Arc<Texture> {
    let outcome = Loader::default().load(&fixture::sources(&files(text)));
    let textures = &outcome.generation.unwrap_or_else(|| panic!("{:?}", outcome.diagnostics)).textures;
    textures[textures.find("p:a").unwrap()].clone()
}

fn settings(animation: &str) -> String {
    format!("--- p/textures/a.png.mcmeta\n{{ \"texture\": {{ \"blur\": true }},\n\"animation\": {animation} }}\n")
}

/// The red of each step's first pixel, and its ticks.
fn steps(texture: &Texture) -> Vec<(u8, u32)> {
    let animation = texture.animation.as_ref().unwrap();
    animation.steps.iter().map(|step| (animation.frames[step.frame][0][0], step.ticks)).collect()
}

#[test]
fn frames_are_numbered_row_by_row_and_keep_their_own_times() {
    let all = texture_in(&settings(r#"{ "width": 2, "height": 3 }"#));
    assert_eq!(steps(&all), [(0, 1), (2, 1), (30, 1), (32, 1)]);
    assert_eq!(all.opacity(), Opacity::Translucent);
    let some = texture_in(&settings(r#"{ "height": 2, "frametime": 5, "frames": [1, { "index": 0, "time": 2 }, 1] }"#));
    assert_eq!(steps(&some), [(20, 5), (0, 2), (20, 5)]);
    assert_eq!((some.width, some.height, some.opacity()), (4, 2, Opacity::Opaque));
    assert_eq!(Vec::from_iter(some.pixels.iter().map(|pixel| pixel[0])), [20, 21, 22, 23, 30, 31, 32, 33]);
}

#[test]
fn an_override_that_does_not_fit_its_originals_animation_is_still() {
    let still = texture_in(&(settings(r#"{ "height": 3 }"#) + "--- q needs p\n--- q/overrides/p/textures/a.png\nPNG"));
    assert!((still.width, still.height) == (2, 2) && still.animation.is_none());
}

#[test]
fn a_mistake_is_reported_where_it_is() {
    let mistakes = [
        ("{}", "2:2: the 4×6 picture does not divide into frames of 4×4"),
        (r#"{ "height": 2, "frames": [0, 3] }"#, "2:43: there is no frame 3: the picture has frames 0 to 2"),
        (r#"{ "frametime": 0 }"#, "expected a nonzero"),
        (r#"{ "frametme": 2 }"#, "unknown field `frametme`"),
        (r#"{ "frames": [-1] }"#, "expected a frame's number"),
        (r#"{ "frames": [{ "time": 1 }] }"#, "missing field `index`"),
    ];
    for (animation, expected) in mistakes {
        let outcome = Loader::default().load(&fixture::sources(&files(&settings(animation))));
        let said = Vec::from_iter(outcome.diagnostics.iter().map(ToString::to_string));
        assert!(outcome.generation.is_none() && said.len() == 1, "{said:?}");
        assert!(said[0].contains("a.png.mcmeta:2:") && said[0].contains(expected), "{said:?}");
    }
    let orphan = Loader::default().load(&fixture::sources(&fixture::files(&settings("{}"))));
    assert!(orphan.generation.is_some() && orphan.diagnostics[0].message.contains("no picture"));
}
