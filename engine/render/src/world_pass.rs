//! Draws what a camera sees.

use glam::IVec3;
use packwright_client::{Hand, Scene};
use wgpu::BufferUsages;

use crate::{
    Gpu,
    camera::View,
    figures::{Instance, draw_instances},
    pipelines::{Pipelines, draw_directly},
    rain,
    sections::{Batch, Sections},
    tables::Tables,
};

pub(crate) struct WorldPass<'a, 'b> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub tables: &'a Tables,
    pub sections: &'a Sections,
    pub scene: &'a Scene<'a>,
    pub view: &'a View,
    pub pass: &'a mut wgpu::RenderPass<'b>,
}

impl WorldPass<'_, '_> {
    /// The sky comes after what is solid, so that it costs nothing where it is hidden.
    pub(crate) fn draw(&mut self) {
        let [solid, translucent] = self.sections.batches(self.view);
        self.batches(&self.pipelines.solid, &solid);
        self.pass.set_pipeline(&self.pipelines.sky);
        self.pass.draw(0..3, 0..1);
        self.figures();
        self.batches(&self.pipelines.translucent, &translucent);
        if let Some((cell, _)) = self.scene.outline {
            self.target(cell);
        }
        self.rain();
    }

    pub(crate) fn draw_hand(&mut self, hand: Hand) {
        let instance = Instance::of_hand(hand, self.view, self.scene.baked, &self.sections.lights);
        self.pass.set_pipeline(&self.pipelines.figure);
        draw_instances(self.gpu, self.pass, vec![instance]);
    }

    fn batches(&mut self, pipeline: &wgpu::RenderPipeline, batches: &[Batch<'_>]) {
        self.pass.set_pipeline(pipeline);
        let is_indirect = self.gpu.device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        for Batch { tables, page, draws } in batches.iter().filter(|batch| !batch.draws.is_empty()) {
            self.pass.set_bind_group(0, &tables.binding, &[]);
            self.pass.set_bind_group(1, &self.sections.arena.page(*page).binding, &[]);
            if is_indirect {
                let buffer = self.gpu.buffer_of(draws, BufferUsages::INDIRECT);
                self.pass.multi_draw_indexed_indirect(&buffer, 0, draws.len() as u32);
            } else {
                draws.iter().for_each(|draw| draw_directly(self.pass, draw));
            }
        }
        self.pass.set_bind_group(0, &self.tables.binding, &[]);
    }

    fn figures(&mut self) {
        let instance = |figure| Instance::of_figure(figure, self.view, self.scene.baked, &self.sections.lights);
        let instances = self.scene.figures.iter().filter_map(instance).collect();
        self.pass.set_pipeline(&self.pipelines.figure);
        draw_instances(self.gpu, self.pass, instances);
    }

    fn target(&mut self, cell: IVec3) {
        if self.scene.cracks > 0.0 {
            self.batches(&self.pipelines.cracks, &self.sections.batches_around(cell, self.view));
        }
        self.pass.set_pipeline(&self.pipelines.outline);
        self.pass.draw(0..24, 0..1);
    }

    fn rain(&mut self) {
        let drops = rain::drops(self.scene.atmosphere, self.view.camera.eye, &self.sections.lights);
        if !drops.is_empty() {
            self.pass.set_pipeline(&self.pipelines.rain);
            self.pass.set_vertex_buffer(0, self.gpu.buffer_of(&drops, BufferUsages::VERTEX).slice(..));
            self.pass.draw(0..4, 0..drops.len() as u32);
        }
    }
}
