/// Comparing two words costs the product of their lengths.
const LONGEST_WORD: usize = 200;
/// More candidates than this are not compared, so that many mistakes among many names stay cheap.
const MOST_COMPARED: usize = 256;
const MOST_LISTED: usize = 24;

/// The candidate that `typed` is most likely a misspelling of. Ties go to the first in alphabetical order.
pub fn closest<T: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = (typed.len() <= LONGEST_WORD).then(|| typed.to_lowercase())?;
    let allowed = (typed.len() / 3).clamp(1, 3);
    let near = candidates.into_iter().filter(|candidate| candidate.as_ref().len().abs_diff(typed.len()) <= allowed);
    near.map(|candidate| (strsim::osa_distance(&typed, candidate.as_ref()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}

/// Help for a word that is not one of a few `candidates`: the closest, or else all of them.
pub fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let candidates: Vec<&str> = candidates.into_iter().take(MOST_COMPARED + 1).collect();
    if candidates.len() > MOST_COMPARED {
        return None;
    }
    let can_list =
        (1..=MOST_LISTED).contains(&candidates.len()) && candidates.iter().all(|it| it.len() <= LONGEST_WORD);
    match closest(typed, &candidates) {
        Some(candidate) => Some(format!("did you mean \"{candidate}\"?")),
        None => can_list.then(|| format!("expected one of: {}", candidates.join(", "))),
    }
}
