//! Contact sheets: many blocks or items in one picture, with a legend.

use std::{collections::BTreeSet, io::Write, sync::Arc};

use anyhow::{Result, ensure};
use glam::{IVec3, UVec2};
use image::{RgbaImage, imageops};
use packwright_content::{Catalog, Generation, Id};
use packwright_mesh::Baked;
use wildmatch::WildMatch;

use super::studio::{Studio, Subject};

const TILE: UVec2 = UVec2::splat(80);
const COLUMNS: u32 = 20;
/// As many as make a picture of 500 MiB.
const MOST_TILES: usize = 20_000;

pub(super) type Tile = (String, Subject);

/// A pattern with no pack in it is tried on the names of every pack.
fn matcher(pattern: &str) -> impl Fn(&Id) -> bool {
    let (has_pack, pattern) = (pattern.contains(':'), WildMatch::new(pattern));
    move |id| pattern.matches(if has_pack { id.as_str() } else { id.name() })
}

pub(super) fn items(pattern: &str, generation: &Generation) -> Vec<Tile> {
    let (matches, items) = (matcher(pattern), &generation.items);
    let chosen = items.iter().filter(|(item, _)| matches(items.id(*item)));
    chosen.map(|(item, _)| (items.id(item).to_string(), Subject::Item(item))).collect()
}

/// Each in its default state.
pub(super) fn blocks(pattern: &str, generation: &Generation) -> Vec<Tile> {
    let (matches, blocks) = (matcher(pattern), &generation.blocks);
    let chosen = blocks.iter().filter(|(key, _)| matches(blocks.id(*key)));
    chosen.map(|(key, block)| (blocks.id(key).to_string(), Subject::block(block.default_state))).collect()
}

/// Of a block's states that look the same, only the first.
pub(super) fn states(pattern: &str, generation: &Arc<Generation>, baked: &Baked) -> Vec<Tile> {
    let (matches, blocks, catalog) = (matcher(pattern), &generation.blocks, Catalog::new(generation.clone()));
    let distinct = blocks.iter().filter(|(key, _)| matches(blocks.id(*key))).flat_map(|(_, block)| {
        let mut looks = BTreeSet::new();
        block.states().filter(move |state| looks.insert(baked.key(*state, IVec3::ZERO)))
    });
    distinct.map(|state| (catalog.state_name(state), Subject::block(state))).collect()
}

/// The legend has a line for each tile: its row, its column and its name.
pub(super) fn draw(tiles: &[Tile], studio: &mut Studio, legend: &mut impl Write) -> Result<RgbaImage> {
    ensure!(!tiles.is_empty(), "nothing matches that pattern: try one such as 'core:*' or '*_stairs'");
    ensure!(
        tiles.len() <= MOST_TILES,
        "{} tiles are more than a sheet's {MOST_TILES}: narrow the pattern",
        tiles.len()
    );
    let count = tiles.len() as u32;
    let mut sheet = RgbaImage::new(count.min(COLUMNS) * TILE.x, count.div_ceil(COLUMNS) * TILE.y);
    let backdrop = studio.picture(&tiles[0].1.backdrop(), TILE)?;
    for (nth, (name, subject)) in (0..).zip(tiles) {
        let (picture, place) = (studio.picture(subject, TILE)?, UVec2::new(nth % COLUMNS, nth / COLUMNS));
        imageops::replace(&mut sheet, &picture, (place.x * TILE.x).into(), (place.y * TILE.y).into());
        let remark = if picture == backdrop { " (shows nothing from here)" } else { "" };
        writeln!(legend, "{},{} {name}{remark}", place.y + 1, place.x + 1)?;
    }
    Ok(sheet)
}
