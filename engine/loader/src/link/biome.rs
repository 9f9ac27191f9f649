use packwright_content::{Biome, Block};
use packwright_format as format;

use super::{Linker, machine::optional, terrain::natural};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>, blocks: &[Option<Block>]) -> Vec<Option<Biome>> {
    linker.link_each(Kind::Biome, |at, written: &format::Biome| {
        let surface = optional(&written.surface, |name| natural(&at.key("surface"), name, blocks))?;
        Some(Biome { surface, vegetation: written.vegetation.get() })
    })
}
