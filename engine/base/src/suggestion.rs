/// The candidate that `typed` is most likely a misspelling of. Ties go to the first in alphabetical order.
pub fn closest<T: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = typed.to_lowercase();
    let allowed = (typed.len() / 3).clamp(1, 3);
    let near = candidates.into_iter().filter(|candidate| candidate.as_ref().len().abs_diff(typed.len()) <= allowed);
    near.map(|candidate| (strsim::osa_distance(&typed, candidate.as_ref()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}

/// Help for a word that is not one of a few `candidates`: the closest, or else all of them.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match closest(typed, &candidates) {
        Some(candidate) => Some(format!("did you mean \"{candidate}\"?")),
        None if candidates.is_empty() => None,
        None => Some(format!("expected one of: {}", candidates.join(", "))),
    }
}
