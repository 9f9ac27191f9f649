//! Packwright's own pages, theme and font, embedded. Pages reach them as `/packwright/FILE`.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

/// The font of every page.
pub const FONT: &[u8] = include_bytes!("fonts/ui.ttf");
/// Its ascent and descent together, in ems.
pub const FONT_HEIGHT: f32 = 1.185;
/// How far a glyph can reach from its origin, left, up, right and down, in ems: the font's `head` box, and a margin for hinting.
pub const GLYPH_REACH: [f64; 4] = [0.3, 1.2, 1.75, 0.6];

/// Each page, style sheet and template, by name.
pub static FILES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR");
    let texts = FOLDER.files().filter_map(|file| file.path().to_str().zip(file.contents_utf8()));
    texts.filter(|(name, _)| [".html", ".css", ".tera"].iter().any(|ending| name.ends_with(ending))).collect()
});
