//! Makes the columns around each player and sends them, nearest first.

use glam::{IVec2, IVec3, Vec3Swizzles};
use packwright_protocol::{NamedSection, Update};
use packwright_world::{Generator, HEIGHT_IN_SECTIONS, section_of};
use rayon::prelude::*;

use crate::{Land, Server};

/// For each player: few enough that making them leaves most of a tick free.
const COLUMNS_PER_TICK: usize = 16;
/// How much further than the view distance a column is kept, so that pacing to and fro sends nothing twice.
const SLACK: i32 = 2;

pub(crate) fn column_of(cell: IVec3) -> IVec2 {
    section_of(cell).xz()
}

fn sections_of(column: IVec2) -> impl Iterator<Item = IVec3> {
    (0..HEIGHT_IN_SECTIONS).map(move |y| IVec3::new(column.x, y, column.y))
}

fn is_within(offset: IVec2, distance: i32) -> bool {
    offset.length_squared() <= distance * (distance + 1)
}

impl Server {
    pub(crate) fn stream_columns(&mut self) {
        for number in 0..self.players.len() {
            let player = &mut self.players[number];
            let (centre, distance) = (column_of(player.body.cell()), player.view_distance);
            if player.streamed_around == Some(centre) {
                continue;
            }
            let square = (-distance..=distance).flat_map(|z| (-distance..=distance).map(move |x| IVec2::new(x, z)));
            let in_view = square.filter(|offset| is_within(*offset, distance)).map(|offset| centre + offset);
            let mut wanted: Vec<IVec2> = in_view.filter(|column| !player.columns.contains(column)).collect();
            wanted.sort_by_key(|column| column.distance_squared(centre));
            player.streamed_around = (wanted.len() <= COLUMNS_PER_TICK).then_some(centre);
            wanted.truncate(COLUMNS_PER_TICK);
            let mut left: Vec<IVec2> =
                player.columns.extract_if(|it| !is_within(it - centre, distance + SLACK)).collect();
            left.sort_unstable_by_key(IVec2::to_array);

            self.generate(&wanted);
            wanted.into_iter().for_each(|column| self.send_column(number, column));
            left.into_iter().for_each(|column| self.forget_column(number, column));
        }
    }

    fn generate(&mut self, columns: &[IVec2]) {
        let generator = Generator::new(self.catalog.generation(), self.settings.seed);
        let Some(generator) = generator.filter(|_| self.settings.land == Land::Terrain) else { return };
        let is_new = |column: &&IVec2| sections_of(**column).all(|position| self.world.section(position).is_none());
        let made: Vec<_> =
            columns.par_iter().filter(is_new).map(|&column| (column, generator.column(column))).collect();
        for (column, sections) in made {
            for (position, section) in sections_of(column).zip(sections) {
                self.world.insert(position, section);
                self.wire_up_section(position);
            }
            self.furnish(column);
        }
    }

    fn send_column(&mut self, number: usize, column: IVec2) {
        let sections = sections_of(column).map_while(|position| self.world.section(position));
        let update =
            Update::Column(column, sections.map(|section| NamedSection::new(section, &self.catalog)).collect());
        self.players[number].send(&update);
        self.players[number].columns.insert(column);
    }

    fn forget_column(&mut self, number: usize, column: IVec2) {
        self.players[number].send(&Update::ForgetColumn(column));
        if !self.edited_columns.contains(&column) && self.players.iter().all(|player| !player.columns.contains(&column))
        {
            sections_of(column).for_each(|position| self.world.remove(position));
        }
    }
}
