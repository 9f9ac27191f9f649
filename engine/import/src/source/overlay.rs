//! The folders that `pack.mcmeta` lays over a source for some versions of the game.

use std::ops::RangeInclusive;

use serde_json::Value;

/// Those for the newest format that the source is written for. A later one wins.
pub(super) fn newest(mcmeta: &[u8]) -> Result<Vec<String>, String> {
    let mcmeta: Value = serde_json::from_slice(mcmeta).map_err(|error| format!("it is not valid JSON: {error}"))?;
    let entries = mcmeta["overlays"]["entries"].as_array().into_iter().flatten();
    let overlays = entries.map(|entry| Some((entry["directory"].as_str()?, formats(entry, "formats")?)));
    let overlays: Vec<_> =
        overlays.collect::<Option<_>>().ok_or("an overlay lacks its `directory` or its range of formats")?;
    let pack = &mcmeta["pack"];
    // The newest format at which the set of overlays changes.
    let starts = overlays.iter().map(|(_, formats)| *formats.start());
    let past_ends = overlays.iter().map(|(_, formats)| formats.end().saturating_add(1));
    let supported = formats(pack, "supported_formats");
    let past_ends = past_ends.filter(|format| supported.as_ref().is_some_and(|all| all.contains(format)));
    let newest = starts.chain(past_ends).chain(pack["pack_format"].as_u64()).max().unwrap_or(0);
    Ok(overlays.iter().filter(|(_, formats)| formats.contains(&newest)).map(|&(folder, _)| folder.into()).collect())
}

fn formats(owner: &Value, older_key: &str) -> Option<RangeInclusive<u64>> {
    let major = |format: &Value| format.as_u64().or(format[0].as_u64());
    let older = &owner[older_key];
    let bounds = [
        (&owner["min_format"], &owner["max_format"]),
        (&older["min_inclusive"], &older["max_inclusive"]),
        (&older[0], &older[1]),
        (older, older),
    ];
    bounds.into_iter().find_map(|(min, max)| Some(major(min)?..=major(max)?))
}
