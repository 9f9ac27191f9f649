use packwright_content::Reserve;
use packwright_format as format;

use super::{Linker, creature::TICKS_A_SECOND};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>) -> Vec<Option<Reserve>> {
    linker.link_each(Kind::Reserve, |at, written: &format::Reserve| {
        let max = written.max.u32();
        let start = written.start.map_or(max, format::Int::u32);
        at.key("start").require(start <= max || !at.is_sound(), &format!("this is more than the `max` of {max}"))?;
        at.key("start").note(|| start.into());
        let regeneration = written.regeneration.get() / TICKS_A_SECOND;
        Some(Reserve { max, start, regeneration, color: written.color.0, column: written.column })
    })
}
