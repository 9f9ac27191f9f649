//! Packwright's own pages, theme and font, embedded. Pages reach them as `/packwright/FILE`.

/// The font of every page.
pub const FONT: &[u8] = include_bytes!("fonts/ui.ttf");

/// Each page and style sheet, by name.
pub const FILES: [(&str, &str); 5] = [
    ("hud.css", include_str!("hud.css")),
    ("hud.html", include_str!("hud.html")),
    ("inventory.html", include_str!("inventory.html")),
    ("overlay.html", include_str!("overlay.html")),
    ("theme.css", include_str!("theme.css")),
];
