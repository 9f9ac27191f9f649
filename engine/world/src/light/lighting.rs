use std::collections::BTreeMap;

use glam::{IVec2, IVec3, Vec3Swizzles};
use packwright_content::Generation;
use rustc_hash::FxHashMap;

use super::{
    SectionLight,
    optics::OpticsCache,
    spread::{Levels, Volume},
    survey::{CellSet, Exposure, Survey, WHOLE_SHEET},
};
use crate::{EDGE, World, cell_offset, neighbourhood};

/// The loaded sections of a column, by height.
type Column = BTreeMap<i32, Box<Surveyed>>;

#[derive(Debug)]
struct Surveyed {
    survey: Survey,
    exposure: Exposure,
}

/// Follows a world's changes, and works out the light of any section. It serves generations with one `look_hash`.
#[derive(Debug, Default)]
pub struct Lighting {
    optics: OpticsCache,
    columns: FxHashMap<IVec2, Column>,
}

impl Lighting {
    /// Takes in the sections that have come, gone or been edited. Returns those whose light may now differ, sorted.
    pub fn update(&mut self, world: &World, generation: &Generation, mut touched: Vec<IVec3>) -> Vec<IVec3> {
        touched.sort_unstable_by_key(|position| [position.x, position.z, position.y]);
        touched.dedup();
        let mut changed = Vec::new();
        for positions in touched.chunk_by(|a, b| a.xz() == b.xz()) {
            let place = positions[0].xz();
            let mut column = self.columns.remove(&place).unwrap_or_default();
            let mut heights = Vec::new();
            for position in positions {
                let survey = world.section(*position).map(|section| {
                    let palette: Vec<_> = section.palette().iter().map(|it| self.optics.of(generation, *it)).collect();
                    Survey::of(section, &palette)
                });
                if survey.as_ref() != column.get(&position.y).map(|old| &old.survey) {
                    heights.push(position.y);
                    match survey {
                        Some(survey) => {
                            column.insert(position.y, Box::new(Surveyed { survey, exposure: <_>::default() }))
                        }
                        None => column.remove(&position.y),
                    };
                }
            }
            heights.extend(expose(&mut column));
            // A section also shades the gap below it.
            let gap_below = |y: i32| column.range(..y).next_back().map_or(i32::MIN, |(below, _)| *below);
            changed.extend(heights.into_iter().map(|y| (place, gap_below(y), y)));
            if !column.is_empty() {
                self.columns.insert(place, column);
            }
        }

        let mut stale = Vec::new();
        for (place, below, y) in changed {
            stale.push(IVec3::new(place.x, y, place.y));
            for near in neighbourhood().take(9).map(|offset| place + offset.xz()) {
                let loaded = self.columns.get(&near).into_iter().flat_map(|column| column.range(below..=y + 1));
                stale.extend(loaded.map(|(y, _)| IVec3::new(near.x, *y, near.y)));
            }
        }
        stale.sort_unstable_by_key(IVec3::to_array);
        stale.dedup();
        stale
    }

    /// None if the section is not loaded.
    pub fn light_of(&self, position: IVec3) -> Option<SectionLight> {
        let rained_on = self.columns.get(&position.xz())?.get(&position.y)?.exposure.to_rain;
        let (mut clear, mut sunlit, mut lamps) = (Volume::EMPTY, Volume::EMPTY, Vec::new());
        for offset in neighbourhood() {
            let near = position + offset;
            let at_or_above = self.columns.get(&near.xz()).and_then(|column| column.range(near.y..).next());
            match at_or_above {
                Some((y, section)) if *y == near.y => {
                    clear.add_section(offset, &section.survey.clear);
                    sunlit.add_section(offset, &section.exposure.to_light);
                    let placed = |&(cell, level): &(u16, u8)| (offset * EDGE + cell_offset(cell.into()), level);
                    lamps.extend(section.survey.lamps.iter().map(placed));
                }
                above => {
                    let falling: CellSet = [above.map_or(WHOLE_SHEET, |(_, it)| it.exposure.to_light[0]); 16];
                    clear.add_section(offset, &[WHOLE_SHEET; 16]);
                    sunlit.add_section(offset, &falling);
                }
            }
        }
        let (sky, block) = (Levels::spread(sunlit, Vec::new(), &clear), Levels::spread(Volume::EMPTY, lamps, &clear));
        Some(SectionLight::new(&sky, &block, rained_on))
    }
}

/// Lets the sky down a column. Returns the heights at which that changed anything.
fn expose(column: &mut Column) -> Vec<i32> {
    let (mut above, mut changed) = (None, Vec::new());
    for (y, section) in column.iter_mut().rev() {
        let exposure = section.survey.exposure(above.as_ref());
        if std::mem::replace(&mut section.exposure, exposure) != exposure {
            changed.push(*y);
        }
        above = Some(exposure);
    }
    changed
}
