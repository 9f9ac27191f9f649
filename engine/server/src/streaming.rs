//! Makes the columns around each player and sends them, nearest first.

use glam::IVec2;
use packwright_content::StateId;
use packwright_protocol::{NamedSection, Update};
use packwright_world::{Generator, HEIGHT_IN_SECTIONS, Section, column_of, sections_of};
use rayon::prelude::*;

use crate::{Land, Server};

/// For one player, and for all together. Few enough that making and sending them leaves most of a tick free.
const COLUMNS_PER_PLAYER: usize = 16;
const COLUMNS_SENT_PER_TICK: usize = 64;
const COLUMNS_MADE_PER_TICK: usize = 16;
/// How much further than the view distance a column is kept, so that pacing to and fro sends nothing twice.
const SLACK: i32 = 2;

fn is_within(offset: IVec2, distance: i32) -> bool {
    offset.as_i64vec2().length_squared() <= (distance * (distance + 1)).into()
}

impl Server {
    /// Each tick, another player comes first.
    pub(crate) fn stream_columns(&mut self) {
        let (mut may_send, mut may_make, count) = (COLUMNS_SENT_PER_TICK, COLUMNS_MADE_PER_TICK, self.players.len());
        for turn in 0..count {
            let number = (self.machines.now() as usize % count + turn) % count;
            let player = &mut self.players[number];
            let (centre, distance) = (column_of(player.character.stance.body.cell()), player.view_distance);
            if player.streamed_around == Some(centre) || may_send == 0 || player.is_congested() {
                continue;
            }
            let square = (-distance..=distance).flat_map(|z| (-distance..=distance).map(move |x| IVec2::new(x, z)));
            let in_view = square.filter(|offset| is_within(*offset, distance)).map(|offset| centre + offset);
            let mut wanted: Vec<IVec2> = in_view.filter(|column| !player.columns.contains(column)).collect();
            wanted.sort_by_key(|column| column.distance_squared(centre));
            let (wanted_count, mut new) = (wanted.len(), Vec::new());
            wanted.truncate(COLUMNS_PER_PLAYER.min(may_send));
            wanted.retain(|column| {
                let is_new = sections_of(*column).any(|position| self.world.section(position).is_none());
                new.extend((is_new && new.len() < may_make).then_some(*column));
                !is_new || new.last() == Some(column)
            });
            (may_send, may_make) = (may_send - wanted.len().max(1), may_make - new.len());
            player.streamed_around = (wanted.len() == wanted_count).then_some(centre);
            let left: Vec<IVec2> = player.columns.extract_if(|it| !is_within(it - centre, distance + SLACK)).collect();

            self.generate(&new);
            wanted.into_iter().for_each(|column| self.send_column(number, column));
            left.iter().for_each(|column| self.players[number].send(&Update::ForgetColumn(*column)));
            self.release_columns(left);
        }
    }

    /// Fills in the sections that are missing. Without terrain they are air.
    fn generate(&mut self, columns: &[IVec2]) {
        let generation = self.generation().clone();
        let generator = Generator::new(&generation, self.settings.seed).filter(|_| self.settings.land == Land::Terrain);
        let air = || vec![Section::filled(StateId::AIR); HEIGHT_IN_SECTIONS as usize];
        let made: Vec<_> =
            columns.par_iter().map(|&at| generator.as_ref().map_or_else(air, |it| it.column(at))).collect();
        for (&column, sections) in columns.iter().zip(made) {
            for (position, section) in sections_of(column).zip(sections) {
                if self.world.section(position).is_none() {
                    self.world.insert(position, section);
                    self.unsaved.sections.extend(self.kept_columns.contains(&column).then_some(position));
                    self.wire_up_section(position);
                }
            }
            if let Some(generator) = &generator {
                self.furnish(column);
                self.people(column, generator);
            }
        }
    }

    fn send_column(&mut self, number: usize, column: IVec2) {
        let sections = sections_of(column).map_while(|position| self.world.section(position));
        let update =
            Update::Column(column, sections.map(|section| NamedSection::new(section, &self.catalog)).collect());
        self.players[number].send(&update);
        self.players[number].columns.insert(column);
        self.send_gauges(number, column);
    }

    /// Unloads those that nobody sees, and that the terrain would bring back.
    pub(crate) fn release_columns(&mut self, columns: Vec<IVec2>) {
        let is_needed =
            |it: &IVec2| self.kept_columns.contains(it) || self.players.iter().any(|other| other.columns.contains(it));
        columns
            .into_iter()
            .filter(|it| !is_needed(it))
            .flat_map(sections_of)
            .for_each(|position| self.world.remove(position));
    }
}
