//! The sections that are on the GPU: selecting their records, and choosing which to draw.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::{IVec3, Vec3};
use packwright_client::{Meshing, SectionWork};
use packwright_mesh::{Panes, Passages, Plan, Record, select};
use packwright_world::{EDGE, section_of};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use wgpu::util::DrawIndexedIndirectArgs;

use crate::{
    Gpu, GpuError,
    arena::{Arena, HEADER, LIGHT_IN_HEADER, bytes},
    camera::View,
    compute::SelectKernel,
    lights::Lights,
    resident::Resident,
    sight::Sight,
    tables::Tables,
    uploads::Uploads,
};

/// Fewer plans than this may be one edit, and are not worth a dispatch.
const BULK: usize = 9;
/// How many plans the CPU selects before it uploads them, which bounds the memory that their records take.
const SELECTED_AT_ONCE: usize = 512;

/// Which kernel turns plans into records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mesher {
    /// The GPU for bulk work on a real one, and otherwise the CPU.
    #[default]
    Auto,
    Cpu,
    Gpu,
}

/// What a renderer holds and has done, in sections unless it says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub held: usize,
    /// The GPU memory that is set aside for them.
    pub held_bytes: u64,
    /// In the last frame.
    pub drawn: usize,
    /// These three are since the renderer was made.
    pub meshed_on_cpu: usize,
    pub meshed_on_gpu: usize,
    pub sorted: usize,
}

/// Draws that read one bake and one page of the arena.
pub(crate) struct Batch<'a> {
    pub tables: &'a Tables,
    pub page: usize,
    pub draws: Vec<DrawIndexedIndirectArgs>,
}

#[derive(Default)]
pub(crate) struct Sections {
    pub arena: Arena,
    pub lights: Lights,
    resident: FxHashMap<IVec3, Resident>,
    sight: Sight,
    /// Those that the view can see, from near to far.
    seen: Vec<IVec3>,
    uploads: Uploads,
    kernel: OnceLock<SelectKernel>,
    counts: Counts,
}

impl Sections {
    pub(crate) fn counts(&self) -> Counts {
        Counts { held: self.resident.len(), held_bytes: self.arena.size(), drawn: self.seen.len(), ..self.counts }
    }

    /// Replaces sections' meshes and light. A plan of another bake, or older than the mesh that is held, is dropped.
    pub(crate) fn publish(
        &mut self,
        work: &SectionWork,
        mesher: Mesher,
        gpu: &Gpu,
        tables: &Arc<Tables>,
        layout: &wgpu::BindGroupLayout,
    ) {
        let is_fresh = |plan: &&Plan| {
            let held = self.resident.get(&plan.position()).filter(|held| Arc::ptr_eq(&held.tables, tables));
            plan.look_hash() == tables.baked.look_hash() && held.is_none_or(|held| held.revision <= plan.revision())
        };
        let mut plans: Vec<&Plan> = work.plans.iter().filter(is_fresh).collect();
        work.emptied.iter().for_each(|position| self.vacate(*position, Passages::OPEN));
        plans.iter().for_each(|plan| self.vacate(plan.position(), Passages::of(plan)));
        for (position, light) in &work.relit {
            self.lights.set(*position, light.clone());
            self.write_light(*position, gpu);
        }

        let prefers_gpu = mesher == Mesher::Gpu || mesher == Mesher::Auto && plans.len() >= BULK && !gpu.is_software();
        plans.retain(|plan| plan.quad_count() > 0);
        for plans in plans.chunks(SELECTED_AT_ONCE) {
            self.mesh(plans, prefers_gpu, gpu, tables, layout);
        }
        self.arena.drop_empty_pages();
        self.uploads.submit(gpu);
    }

    fn vacate(&mut self, position: IVec3, passages: Passages) {
        self.resident.remove(&position).into_iter().for_each(|old| self.arena.release(old.page, old.range));
        self.sight.set(position, passages);
    }

    fn mesh(
        &mut self,
        plans: &[&Plan],
        prefers_gpu: bool,
        gpu: &Gpu,
        tables: &Arc<Tables>,
        layout: &wgpu::BindGroupLayout,
    ) {
        let is_for_gpu = |plan: &Plan| prefers_gpu && plan.suits_gpu();
        // Translucent quads are sorted on the CPU, so it lists them whichever kernel fills the arena.
        let on_cpu = |plan: &&Plan| {
            let is_needed = !is_for_gpu(plan) || plan.has_translucent();
            let records = if is_needed { select(plan, &tables.baked).records } else { Vec::new() };
            (plan.has_translucent().then(|| Panes::of(&records, &tables.baked)), records)
        };
        // A frame's share is never split, so it stays on this thread and cannot queue behind a reload.
        let selected: Vec<_> = plans.par_iter().with_min_len(Meshing::SECTIONS_PER_FRAME).map(on_cpu).collect();
        let mut jobs_by_page = BTreeMap::<usize, Vec<_>>::new();
        for (&plan, (panes, records)) in plans.iter().zip(selected) {
            let length = HEADER + plan.quad_count() + panes.as_ref().map_or(0, Panes::count);
            let section = Resident::new(plan, tables.clone(), self.arena.allocate(length, gpu, layout), panes);
            let (buffer, first) = (&self.arena.page(section.page).buffer, section.records().start);
            let header = [&(plan.position() * EDGE).extend(0).as_uvec4().to_array()[..], plan.full_cubes()].concat();
            self.uploads.write(gpu, buffer, bytes(section.range.start), bytemuck::cast_slice(&header));
            if is_for_gpu(plan) {
                jobs_by_page.entry(section.page).or_default().push((plan, first));
                self.counts.meshed_on_gpu += 1;
            } else {
                self.uploads.write(gpu, buffer, bytes(first), bytemuck::cast_slice(&records));
                self.counts.meshed_on_cpu += 1;
            }
            self.resident.insert(plan.position(), section);
            self.write_light(plan.position(), gpu);
        }
        for (page, jobs) in jobs_by_page {
            let kernel = self.kernel.get_or_init(|| SelectKernel::new(gpu));
            kernel.run(gpu, &tables.geometries, &jobs, &self.arena.page(page).buffer);
        }
    }

    /// Does nothing for a section that has no mesh.
    fn write_light(&mut self, position: IVec3, gpu: &Gpu) {
        let Some(Resident { page, range, .. }) = self.resident.get(&position) else { return };
        let (buffer, light) = (&self.arena.page(*page).buffer, self.lights.of(position));
        self.uploads.write(gpu, buffer, bytes(range.start + LIGHT_IN_HEADER), &light.bytes());
    }

    pub(crate) fn read_back(&self, position: IVec3, gpu: &Gpu) -> Result<Vec<Record>, GpuError> {
        let Some(section) = self.resident.get(&position) else { return Ok(Vec::new()) };
        let (start, size) = (bytes(section.records().start), bytes(section.records().len() as u32));
        let records = gpu.read(size, |encoder, to| {
            encoder.copy_buffer_to_buffer(&self.arena.page(section.page).buffer, start, to, 0, size)
        })?;
        Ok(bytemuck::pod_collect_to_vec(&records))
    }

    /// Finds the sections that the view can see, and puts their translucent quads in order.
    pub(crate) fn look(&mut self, view: &View, gpu: &Gpu) {
        let eye = view.camera.eye.floor().as_ivec3();
        self.sight.look_from(section_of(eye));
        let is_seen = |at: &IVec3| self.sight.reaches(*at) && view.sees(view.corner_of(*at));
        self.seen = self.resident.keys().copied().filter(is_seen).collect();
        self.seen.sort_unstable_by_key(|at| (at.manhattan_distance(section_of(eye)), at.to_array()));
        for position in &self.seen {
            if let Some(section) = self.resident.get_mut(position)
                && let Some(records) =
                    section.panes.as_mut().and_then(|panes| panes.sorted_afresh(eye - position * EDGE))
            {
                let buffer = &self.arena.page(section.page).buffer;
                self.uploads.write(gpu, buffer, bytes(section.records().end), bytemuck::cast_slice(&records));
                self.counts.sorted += 1;
            }
        }
        self.uploads.submit(gpu);
    }

    /// The section that holds `cell`, if it has a mesh.
    pub(crate) fn batches_around(&self, cell: IVec3, view: &View) -> Vec<Batch<'_>> {
        batches(&Vec::from_iter(self.placed(section_of(cell), view)), Resident::draws)
    }

    /// What [`look`](Self::look) found: everything from near to far, then the translucent quads from far to near.
    pub(crate) fn batches(&self, view: &View) -> [Vec<Batch<'_>>; 2] {
        let mut seen: Vec<_> = self.seen.iter().filter_map(|at| self.placed(*at, view)).collect();
        let translucent: Vec<_> = seen.iter().rev().filter(|(section, _)| section.panes.is_some()).copied().collect();
        seen.sort_by_key(|(section, _)| bindings_of(section));
        [batches(&seen, Resident::draws), batches(&translucent, |section, _| section.translucent_draws())]
    }

    /// With its least corner, from the eye.
    fn placed(&self, position: IVec3, view: &View) -> Option<(&Resident, Vec3)> {
        Some((self.resident.get(&position)?, view.corner_of(position)))
    }
}

fn bindings_of(section: &Resident) -> (*const Tables, usize) {
    (Arc::as_ptr(&section.tables), section.page)
}

fn batches<'a>(
    sections: &[(&'a Resident, Vec3)],
    draws: impl Fn(&Resident, Vec3) -> Vec<DrawIndexedIndirectArgs>,
) -> Vec<Batch<'a>> {
    let batch = |alike: &[(&'a Resident, Vec3)]| Batch {
        tables: &alike[0].0.tables,
        page: alike[0].0.page,
        draws: alike.iter().flat_map(|&(section, corner)| draws(section, corner)).collect(),
    };
    sections.chunk_by(|a, b| bindings_of(a.0) == bindings_of(b.0)).map(batch).collect()
}
