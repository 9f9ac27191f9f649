//! The structure preview: one way to build it, layer by layer, and what that takes.

use std::sync::{Arc, Weak};

use glam::IVec3;
use packwright_content::*;

use crate::{
    Button, Screen,
    aids::{Behaviour, Moment, Wish},
    screen::Exhibit,
};

pub(crate) const SCREEN: &str = "packwright:structure";
const SECONDS_PER_LAYER: f64 = 0.8;

pub(crate) struct Preview {
    structure: Id,
    blocks: Vec<(IVec3, BlockId)>,
    /// Each block that it has, in order of first use, with how many.
    materials: Vec<(BlockId, u64)>,
    source: Weak<Generation>,
    /// The top one of those shown, from 0. Any past the last shows all.
    layer: usize,
    /// Whether those below it are left out.
    is_alone: bool,
    seconds: f64,
    /// When playback shows the next one.
    playing: Option<f64>,
    /// What the exhibit was made for.
    exhibited: Option<(usize, bool)>,
}

fn exhibit(blocks: &[(IVec3, BlockId)], is_shown: impl Fn(i32) -> bool, generation: &Generation) -> Exhibit {
    let cells = || blocks.iter().map(|(cell, _)| *cell);
    let bounds = [cells().reduce(IVec3::min), cells().reduce(IVec3::max)].map(Option::unwrap_or_default);
    let shown = blocks.iter().filter(|(cell, _)| is_shown(cell.y - bounds[0].y)).map(|(cell, block)| {
        let block = &generation.blocks[*block];
        (*cell, block.with_value(block.default_state, "facing", "north").unwrap_or(block.default_state))
    });
    Exhibit { blocks: shown.collect(), bounds }
}

/// What a `<scene>` shows on the page of a machine that has a structure.
pub(crate) fn exhibit_of_menu(menu: MenuId, generation: &Generation) -> Option<Exhibit> {
    let structure = generation.machines[generation.menus[menu].machine?].structure?;
    Some(exhibit(&generation.example_of(structure), |_| true, generation))
}

impl Preview {
    pub(crate) fn new(structure: Id) -> Self {
        let (blocks, materials, source, is_alone, seconds, playing, exhibited) = Default::default();
        Self { structure, blocks, materials, source, layer: usize::MAX, is_alone, seconds, playing, exhibited }
    }

    /// False if no pack has the structure any more.
    fn plan(&mut self, generation: &Arc<Generation>) -> bool {
        let Some(structure) = generation.structures.find(self.structure.as_str()) else { return false };
        if self.source.as_ptr() != Arc::as_ptr(generation) {
            (self.blocks, self.source) = (generation.example_of(structure), Arc::downgrade(generation));
            (self.materials, self.exhibited) = Default::default();
            for (_, block) in &self.blocks {
                match self.materials.iter_mut().find(|(known, _)| known == block) {
                    Some((_, count)) => *count += 1,
                    None => self.materials.push((*block, 1)),
                }
            }
        }
        true
    }

    fn layers(&self) -> usize {
        self.blocks.first().zip(self.blocks.last()).map_or(1, |(bottom, top)| (top.0.y - bottom.0.y + 1) as usize)
    }

    fn go_to(&mut self, layer: usize) {
        (self.layer, self.playing) = (layer.min(self.layers() - 1), None);
    }

    fn play_or_pause(&mut self) {
        if self.playing.take().is_none() {
            self.go_to(if self.layer + 1 >= self.layers() { 0 } else { self.layer });
            self.playing = Some(self.seconds + SECONDS_PER_LAYER);
        }
    }

    fn show_materials(&self, screen: &mut Screen, Moment { pages, .. }: Moment<'_>) {
        let height = self.blocks.first().map_or(0, |(bottom, _)| bottom.y) + self.layer as i32;
        let in_layer = &self.blocks[self.blocks.partition_point(|(it, _)| it.y < height)
            ..self.blocks.partition_point(|(it, _)| it.y <= height)];
        screen.page.repeat("materials", self.materials.len());
        for (row, (block, count)) in self.materials.iter().enumerate().take(MOST_ROWS) {
            let here = in_layer.iter().filter(|(_, it)| it == block).count();
            screen
                .page
                .set_text(&format!("name[{row}]"), pages.generation.title(Named::Block(*block), &pages.language));
            screen.page.set_text(&format!("total[{row}]"), count.to_string());
            screen.page.set_text(&format!("here[{row}]"), here.to_string());
            screen.page.set_class(&format!("material[{row}]"), "unused", here == 0);
            let item = pages.generation.blocks[*block].item;
            screen.draw(format!("icon[{row}]"), item.map_or(Stack::EMPTY, |it| Stack::new(Resource::of_item(it), 1)));
        }
    }
}

impl Behaviour for Preview {
    fn id(&self) -> &'static str {
        SCREEN
    }

    fn show(&mut self, screen: &mut Screen, moment: Moment<'_>) -> bool {
        if !self.plan(&moment.pages.generation) {
            return false;
        }
        let layers = self.layers();
        self.seconds = moment.seconds;
        if let Some(share) = screen.held_share("timeline") {
            self.go_to((share.x * layers as f32) as usize);
        }
        if let Some(due) = self.playing.filter(|due| *due <= moment.seconds) {
            (self.layer, self.playing) = (self.layer + 1, Some(due + SECONDS_PER_LAYER));
        }
        self.layer = self.layer.min(layers - 1);
        self.playing.take_if(|_| self.layer + 1 == layers);

        let (top, is_alone) = (self.layer as i32, self.is_alone);
        if self.exhibited.replace((self.layer, is_alone)) != Some((self.layer, is_alone)) {
            screen.exhibit =
                Some(exhibit(&self.blocks, |it| it == top || it < top && !is_alone, &moment.pages.generation));
        }
        let page = &mut screen.page;
        page.set_text("title", moment.pages.text(&self.structure.title()));
        page.set_text("layer", format!("{} / {layers}", self.layer + 1));
        page.set_class("play", "playing", self.playing.is_some());
        page.set_class("alone", "chosen", is_alone);
        ["first", "previous"].into_iter().for_each(|id| page.set_enabled(id, self.layer > 0));
        ["next", "last"].into_iter().for_each(|id| page.set_enabled(id, self.layer + 1 < layers));
        page.repeat("steps", layers);
        for step in 0..layers {
            page.set_class(&format!("step[{step}]"), "built", step < self.layer && !is_alone);
            page.set_class(&format!("step[{step}]"), "chosen", step == self.layer);
        }
        self.show_materials(screen, moment);
        true
    }

    fn click(
        &mut self,
        element: (&str, Option<usize>),
        button: Button,
        screen: &mut Screen,
        moment: Moment<'_>,
    ) -> Option<Wish> {
        match element {
            ("first", _) => self.go_to(0),
            ("previous", _) => self.scroll(1),
            ("play", _) => self.play_or_pause(),
            ("next", _) => self.scroll(-1),
            ("last", _) => self.go_to(usize::MAX),
            ("alone", _) => self.is_alone = !self.is_alone,
            ("material", Some(row)) => {
                return Some(Wish::about(screen.stack_in(&format!("icon[{row}]"))?.resource, button, moment.wording));
            }
            _ => {}
        }
        None
    }

    fn scroll(&mut self, notches: i32) {
        self.go_to(self.layer.saturating_add_signed(-(notches as isize)));
    }

    fn key(&mut self, name: &str) {
        match name {
            "ArrowLeft" | "ArrowDown" => self.scroll(1),
            "ArrowRight" | "ArrowUp" => self.scroll(-1),
            "Home" => self.go_to(0),
            "End" => self.go_to(usize::MAX),
            "Space" => self.play_or_pause(),
            _ => {}
        }
    }
}
