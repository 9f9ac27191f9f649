//! Packwright's own pages, theme and font, embedded. Pages reach them as `/packwright/FILE`.

/// The font of every page.
pub const FONT: &[u8] = include_bytes!("fonts/ui.ttf");

/// The Tera template of the page of a machine that declares none.
pub const MACHINE_TEMPLATE: &str = include_str!("machine.html.tera");

/// Each page and style sheet, by name.
pub const FILES: [(&str, &str); 7] = [
    ("hud.css", include_str!("hud.css")),
    ("hud.html", include_str!("hud.html")),
    ("inventory.html", include_str!("inventory.html")),
    ("machine.css", include_str!("machine.css")),
    ("overlay.html", include_str!("overlay.html")),
    ("pause.html", include_str!("pause.html")),
    ("theme.css", include_str!("theme.css")),
];
