use std::sync::LazyLock;

use crate::PackSource;

/// The namespace of the engine's own models and pages.
pub(crate) const ENGINE: &str = "packwright";

/// The pack that loads before all others. Every pack may refer to it.
pub(crate) static ENGINE_PACK: LazyLock<PackSource> = LazyLock::new(|| {
    let own = [
        ("pack.toml".to_owned(), "format = 1\nid = \"packwright\"\nversion = \"1.0.0\"\n"),
        ("content/parents.toml".to_owned(), include_str!("parents.toml")),
        ("content/screens.toml".to_owned(), include_str!("screens.toml")),
    ];
    let pages = packwright_pages::FILES.iter().map(|(name, text)| (format!("pages/{name}"), *text));
    PackSource::from_files("<built in>/packwright", own.into_iter().chain(pages))
});
