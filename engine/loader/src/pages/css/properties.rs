//! What `properties.txt` says of each property.

use std::{collections::BTreeMap, sync::LazyLock};

use super::is_among;

#[derive(Clone, Copy)]
pub(super) enum Property {
    /// With the words that its value may have at its top level. Empty if those are not checked.
    Drawn(&'static str),
    /// With what to do instead.
    Undrawn(&'static str),
}

pub(super) static PROPERTIES: LazyLock<BTreeMap<&str, Property>> = LazyLock::new(|| {
    let mut all = BTreeMap::new();
    let entries = include_str!("properties.txt").split("\n\n").filter(|entry| !entry.starts_with('#'));
    for (names, rest) in entries.map(|entry| entry.split_once(':').expect("each entry has a colon")) {
        let property = rest.trim().strip_prefix("! ").map_or(Property::Drawn(rest.trim()), Property::Undrawn);
        all.extend(names.split_ascii_whitespace().map(|name| (name.trim_start_matches('?'), property)));
    }
    all
});

const FOR_ANY_PROPERTY: &str = "inherit initial revert revert-layer revert-rule unset";
const SYSTEM_COLORS: &str = "accentcolor accentcolortext activeborder activecaption activetext appworkspace background \
    buttonborder buttonface buttonhighlight buttonshadow buttontext canvas canvastext captiontext field fieldtext \
    graytext highlight highlighttext inactiveborder inactivecaption inactivecaptiontext infobackground infotext linktext \
    mark marktext menu menutext scrollbar selecteditem selecteditemtext threeddarkshadow threedface threedhighlight \
    threedlightshadow threedshadow visitedtext window windowframe windowtext";

/// The words to suggest for a value.
pub(super) fn words(grammar: &'static str) -> impl Iterator<Item = &'static str> {
    let colors = cssparser::color::all_named_colors().map(|(name, _)| name).chain(["currentcolor", "transparent"]);
    let colors = is_among("<color>", grammar).then_some(colors);
    grammar.split_ascii_whitespace().filter(|word| !word.starts_with('<')).chain(colors.into_iter().flatten())
}

pub(super) fn allows(grammar: &'static str, word: &str) -> bool {
    word.starts_with('-')
        || words(grammar).any(|it| it == word)
        || is_among(word, FOR_ANY_PROPERTY)
        || is_among("<color>", grammar) && is_among(word, SYSTEM_COLORS)
}
