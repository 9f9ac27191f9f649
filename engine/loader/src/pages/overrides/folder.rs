//! Reads the files of a player's override folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use packwright_base::Code;
use packwright_content::Generation;

use crate::{
    Role,
    built_in::ENGINE,
    limits,
    pages::{Flaw, Position, Source},
    parse::text,
};

/// The files that are for a loaded pack, and why some of them cannot be read.
pub(super) fn read(
    generation: &Generation,
    files: &[(String, Vec<u8>)],
    warnings: &mut BTreeSet<String>,
) -> (BTreeMap<String, Source>, BTreeMap<String, Flaw>) {
    let (mut sources, mut unreadable) = (BTreeMap::new(), BTreeMap::new());
    for (name, bytes) in BTreeMap::from_iter(files.iter().map(|(name, bytes)| (name, bytes))) {
        let path = format!("/{}", name.to_ascii_lowercase().replace('\\', "/"));
        let is_loaded = |(pack, _): &(&str, &str)| *pack == ENGINE || generation.packs.iter().any(|it| it == pack);
        let file = path[1..].split_once('/').filter(is_loaded).map(|(_, file)| format!("pages/{file}"));
        let Some(role) = file.and_then(|file| Role::of(&file)) else { continue };
        if role == Role::Misplaced || sources.contains_key(&path) {
            let reason = if role == Role::Misplaced {
                "pages use .html, .css, .png and .svg"
            } else {
                "another has its name, but for letter case"
            };
            warnings.insert(format!("{name} is not used: {reason}"));
            continue;
        }
        let contents = contents(role, bytes).map_err(|(code, message)| {
            unreadable.insert(path.clone(), Position::new(&path.as_str().into(), 0..0).flaw(code, message))
        });
        sources.insert(path.clone(), Source::new(&path, contents.ok()));
    }
    (sources, unreadable)
}

fn contents(role: Role, bytes: &[u8]) -> Result<Arc<[u8]>, (Code, String)> {
    if bytes.len() as u64 > limits::TEXT_BYTES {
        return Err((Code::Limit, format!("this file is over the limit of {} MiB", limits::TEXT_BYTES >> 20)));
    }
    if role == Role::PageAsset {
        return Ok(bytes.into());
    }
    // Nobody validates a player's files, so an old editor's "ANSI" is read too.
    let as_western = || text::decode(encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.as_bytes());
    match Some(text::decode(bytes)).filter(|(_, fault)| fault.is_none()).unwrap_or_else(as_western) {
        (text, None) => Ok(text.into()),
        (_, Some(fault)) => Err((fault.code, fault.message)),
    }
}
