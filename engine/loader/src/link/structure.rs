use glam::IVec3;
use packwright_base::Code;
use packwright_content::*;
use packwright_format as format;

use super::{
    Linker,
    at::{At, every},
    block::Blocks,
};
use crate::{definition::Kind, fault::quoted, limits};

const CORE: char = '@';
const AIR: char = ' ';
const ANYTHING: char = '.';

pub(super) fn link(linker: &Linker<'_>, blocks: &Blocks) -> Vec<Option<Structure>> {
    linker.link_each(Kind::Structure, |at, written: &format::Structure| {
        let at_keys = at.key("key");
        at_keys.within_limit(written.key.len() as u64, limits::STRUCTURE_KEYS, "keys")?;
        let characters = characters(&at.key("layers"), written);
        let link_key = |(symbol, it): (&String, &format::OrString<format::StructureKey>)| {
            let count = |symbol| Some(characters.as_ref()?.iter().filter(|(_, it)| *it == symbol).count() as u64);
            let at = at_keys.key(symbol);
            match symbol.parse::<char>() {
                Ok(CORE | AIR | ANYTHING) | Err(_) => {
                    at.report(at.key_fault(Code::InvalidValue, "a key is one character, and not a space, `@` or `.`"))
                }
                Ok(symbol) if count(symbol) == Some(0) => {
                    at.report(at.key_fault(Code::InvalidValue, "the layers do not use this key"))
                }
                Ok(symbol) => key(&at, symbol, it, count(symbol), blocks),
            }
        };
        let (keys, characters) = (every(written.key.iter().map(link_key))?, characters?);

        let core = characters.iter().find(|(_, symbol)| *symbol == CORE)?.0;
        let cells = characters.iter().filter(|(_, symbol)| ![CORE, ANYTHING].contains(symbol));
        let number = |symbol| keys.iter().position(|key| key.symbol == symbol).map(|number| number as u8);
        let cells: Vec<_> = cells.map(|(cell, symbol)| (cell - core, number(*symbol))).collect();
        let reach = cells.iter().map(|(offset, _)| offset.abs().max_element()).max().unwrap_or(0);
        Some(Structure { cells, keys, reach })
    })
}

/// Each character with its position, for a structure that faces north. Someone standing before it has west on the right.
fn characters(at: &At<'_>, written: &format::Structure) -> Option<Vec<(IVec3, char)>> {
    let first = written.layers.first().map_or(&[][..], |rows| rows);
    let width = first.first().map_or(0, |row| row.chars().count());
    at.within_limit(
        written.layers.len().max(first.len()).max(width) as u64,
        limits::STRUCTURE_EDGE,
        "blocks along an edge",
    )?;
    at.all(&written.layers, |at, rows| {
        at.require(rows.len() == first.len(), "every layer must have as many rows as the first")?;
        at.all(rows, |at, row| {
            at.require(row.chars().count() == width, "every row must be as long as the first")?;
            let is_known = |it: &char| [CORE, AIR, ANYTHING].contains(it) || written.key.contains_key(&it.to_string());
            let unknown = row.chars().find(|symbol| !is_known(symbol));
            unknown.map_or(Some(()), |it| at.invalid(format!("{} is not in `key`", quoted(&it.to_string()))))
        })
    })?;
    let mut all = Vec::new();
    for (y, rows) in (0..).zip(&written.layers) {
        for (back, row) in (0..).zip(rows) {
            all.extend((0..).zip(row.chars()).map(|(left, symbol): (i32, _)| (-IVec3::new(left, -y, back), symbol)));
        }
    }
    at.require(
        all.iter().filter(|(_, symbol)| *symbol == CORE).count() == 1,
        "a structure has exactly one `@`, for its machine",
    )?;
    Some(all)
}

fn key(
    at: &At<'_>,
    symbol: char,
    written: &format::StructureKey,
    cells: Option<u64>,
    blocks: &Blocks,
) -> Option<StructureKey> {
    let allowed = at.key("block").all(&written.block, |at, name| blocks.named(at, name)).map(|all| all.concat());
    let at_limits = at.key("limits");
    let limit = |(name, bounds): (&String, &format::Bounds)| {
        let (at, range) = (at_limits.key(name), bounds.range());
        let counted = blocks.named(&at.unnoted(), name)?;
        let is_allowed = counted.is_empty() || allowed.as_ref()?.iter().any(|block| counted.contains(block));
        at.require(is_allowed || at.linker().may_hide(Kind::BlockTag), "`block` allows none of these")?;
        at.require(!range.is_empty(), "`min` is above `max`, so this never holds")?;
        at.require(*range.start() <= cells?, "`min` is more than this key has cells")?;
        Some((counted, range))
    };
    let (limits, allowed) = (every(written.limits.iter().map(limit)), allowed?);
    if let Some(name) = &written.sets {
        let lacks_it =
            |block: &&BlockId| blocks.all[block.index()].as_ref().is_some_and(|it| !it.values.contains_key(name));
        if let Some(block) = allowed.iter().find(lacks_it) {
            let id = &at.linker().names(Kind::Block).ids()[block.index()];
            return at.key("sets").invalid(format!("the block \"{id}\" has no {} among its `values`", quoted(name)));
        }
    }
    Some(StructureKey {
        symbol,
        blocks: allowed,
        limits: limits?,
        same: written.same,
        sets: written.sets.as_deref().map(Into::into),
    })
}
