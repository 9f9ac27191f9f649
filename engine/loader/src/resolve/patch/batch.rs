//! A definition is rebuilt after each patch, so a family of additions to one list is applied as a single patch.

use packwright_format as format;

use crate::link::Declared;

/// Whether both do nothing but append to the same lists of the same definitions.
pub(super) fn can_join<'a>(a: &Declared<'a>, b: &Declared<'a>) -> bool {
    let target = |declared: &Declared<'a>| {
        let format::Patch { kind, id, filter, optional, drop, set, append, replace, scale, remove } =
            declared.definition.value()?;
        let only_appends = drop.is_empty() && set.is_empty() && replace.is_none() && scale.is_empty() && !remove;
        let to_lists = !append.is_empty() && append.values().all(|it| it.is_array());
        let homes = declared.definition.member().map(|it| &it.homes);
        let place = (declared.file, &declared.definition.key, homes);
        (declared.definition.sound && filter.is_none() && only_appends && to_lists)
            .then(|| (place, kind, id.as_deref(), optional, Vec::from_iter(append.keys())))
    };
    target(a).is_some_and(|own| Some(own) == target(b))
}
