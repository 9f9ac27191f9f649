//! A shaped recipe's grid.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    entry::{Entry, EntryReader},
    fields::Fields,
};

/// The rows and the symbols of a shaped recipe. Its inputs are in the order of the symbols.
#[derive(PartialEq)]
pub(super) struct Pattern {
    pub rows: Vec<String>,
    pub symbols: Vec<char>,
}

pub(super) fn read(
    fields: &mut Fields,
    longest_side: usize,
    reader: &mut EntryReader,
) -> Result<(Pattern, Vec<Entry>), String> {
    let (pattern, key) = (fields.take("pattern")?, fields.take("key")?);
    let cells_of = |row: &Value| Some(row.as_str()?.chars().collect::<Vec<_>>());
    let rows: Option<Vec<_>> = pattern.as_array().and_then(|rows| rows.iter().map(cells_of).collect());
    let rows = rows.ok_or("its `pattern` is not a list of strings")?;
    let width = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != width) {
        return Err("the rows of its `pattern` differ in length".into());
    }
    if rows.len().max(width) > longest_side {
        return Err(format!("its `pattern` is larger than {longest_side} by {longest_side}"));
    }

    // Minecraft trims blank edges, so that a padded pattern fits anywhere in the grid.
    let filled_rows = filled(rows.len(), |y| rows[y].iter().any(|&cell| cell != ' '));
    let filled_columns = filled(width, |x| rows.iter().any(|row| row[x] != ' '));
    let (ys, xs) = filled_rows.zip(filled_columns).ok_or("its `pattern` is blank")?;
    let trimmed = rows[ys].iter().map(|row| row[xs.clone()].iter().collect()).collect();

    let key = key.as_object().ok_or("its `key` is not an object")?;
    let symbols: BTreeSet<char> = rows.into_iter().flatten().filter(|&cell| cell != ' ').collect();
    let entries = symbols.iter().map(|symbol| {
        let json = key.get(&symbol.to_string()).ok_or_else(|| format!("its `key` lacks {symbol:?}"))?;
        reader.plain_input(json, None)
    });
    let entries = entries.collect::<Result<Vec<_>, String>>()?;
    if entries.len() < key.len() {
        return Err("its `key` has a symbol that its `pattern` does not use".into());
    }
    Ok((Pattern { rows: trimmed, symbols: symbols.into_iter().collect() }, entries))
}

/// From the first to the last of `0..count` that is filled.
fn filled(count: usize, is_filled: impl Fn(usize) -> bool) -> Option<std::ops::RangeInclusive<usize>> {
    Some((0..count).find(|&nth| is_filled(nth))?..=(0..count).rfind(|&nth| is_filled(nth))?)
}
