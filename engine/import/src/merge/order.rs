//! The order in which packs load. Each may refer only to those before it, so they never depend on each other.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::{Kind, reference::DEFAULT_NAMESPACE, source::Source};

/// The sources' pack ids: `minecraft`, and then always the one that refers least to those still waiting.
pub(super) fn load_order(sources: &[Source]) -> Vec<String> {
    let mut waiting: Vec<(&str, BTreeMap<&[u8], usize>)> = Vec::new();
    for (source, counts) in sources.iter().zip(sources.par_iter().map(references).collect::<Vec<_>>()) {
        match waiting.iter_mut().find(|(id, _)| *id == source.pack_id) {
            Some((_, all)) => counts.into_iter().for_each(|(other, count)| *all.entry(other).or_default() += count),
            None => waiting.push((&source.pack_id, counts)),
        }
    }
    let weight = |from: usize, to: usize| waiting[from].1.get(waiting[to].0.as_bytes()).filter(|_| from != to).copied();
    let all = 0..waiting.len();
    let mut costs: BTreeMap<_, usize> =
        all.clone().map(|from| (from, all.clone().filter_map(|to| weight(from, to)).sum())).collect();
    let mut order = Vec::new();
    while let Some((&next, _)) = costs.iter().min_by_key(|&(&nth, &cost)| (waiting[nth].0 != DEFAULT_NAMESPACE, cost)) {
        costs.remove(&next);
        costs.iter_mut().for_each(|(&from, cost)| *cost -= weight(from, next).unwrap_or(0));
        order.push(waiting[next].0.into());
    }
    order
}

/// How often its definitions name each namespace. A look weighs more than a recipe, which can move to another pack.
fn references(source: &Source) -> BTreeMap<&[u8], usize> {
    let mut counts = BTreeMap::new();
    for file in &source.files {
        let weight = match file.role.kind() {
            Kind::Recipe => 1,
            Kind::Model | Kind::Block | Kind::Item => 1000,
            _ => continue,
        };
        for text in file.bytes.split(|&byte| byte == b'"').skip(1).step_by(2) {
            if let Some(colon) = text.iter().position(|&byte| byte == b':') {
                *counts.entry(&text[..colon]).or_default() += weight;
            }
        }
    }
    counts
}
