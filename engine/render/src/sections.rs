//! The sections that are on the GPU: selecting their records, and choosing which to draw.

use std::{ops::Range, sync::OnceLock};

use glam::IVec3;
use packwright_client::SectionWork;
use packwright_content::Side;
use packwright_mesh::{Plan, RUNS, Record, select};
use packwright_world::section_of;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use wgpu::util::DrawIndexedIndirectArgs;

use crate::{
    Gpu, GpuError,
    arena::{Arena, HEADER, LIGHT_IN_HEADER, bytes},
    camera::View,
    compute::SelectKernel,
    lights::Lights,
    pipelines::quad_draws,
    tables::Tables,
};

/// Fewer plans than this are an edit, and not worth a dispatch.
const BULK: usize = 32;

/// Which kernel turns plans into records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mesher {
    /// The GPU for bulk work on a real one, and otherwise the CPU.
    #[default]
    Auto,
    Cpu,
    Gpu,
}

struct Resident {
    page: usize,
    range: Range<u32>,
    run_lengths: [u32; RUNS],
    /// By side: whether that run can be skipped from behind.
    faces_its_side: [bool; 6],
    has_translucent: bool,
}

/// Draws that read one page of the arena.
pub(crate) struct Batch {
    pub page: usize,
    pub draws: Vec<DrawIndexedIndirectArgs>,
}

#[derive(Default)]
pub(crate) struct Sections {
    pub arena: Arena,
    pub lights: Lights,
    resident: FxHashMap<IVec3, Resident>,
    kernel: OnceLock<SelectKernel>,
}

impl Sections {
    /// Replaces sections' meshes and light. A plan made from another bake is stale, and is dropped.
    pub(crate) fn publish(
        &mut self,
        work: &SectionWork,
        mesher: Mesher,
        gpu: &Gpu,
        tables: &Tables,
        layout: &wgpu::BindGroupLayout,
    ) {
        let plans: Vec<&Plan> = work.plans.iter().filter(|plan| plan.look_hash() == tables.baked.look_hash()).collect();
        for position in work.emptied.iter().copied().chain(plans.iter().map(|plan| plan.position())) {
            self.resident.remove(&position).into_iter().for_each(|old| self.arena.release(old.page, old.range));
        }
        for (position, light) in &work.relit {
            self.lights.set(*position, light.clone());
            self.write_light(*position, gpu);
        }
        let prefers_gpu = mesher == Mesher::Gpu || mesher == Mesher::Auto && plans.len() >= BULK && !gpu.is_software();
        let placed = plans.into_iter().map(|plan| (plan, self.admit(plan, gpu, layout)));
        let (on_gpu, on_cpu): (Vec<_>, Vec<_>) = placed.partition(|(plan, _)| prefers_gpu && plan.suits_gpu());

        let meshes: Vec<_> = on_cpu.par_iter().with_min_len(8).map(|(plan, _)| select(plan, &tables.baked)).collect();
        for (mesh, (_, (page, first))) in meshes.iter().zip(on_cpu) {
            gpu.queue.write_buffer(&self.arena.pages[page].buffer, bytes(first), bytemuck::cast_slice(&mesh.records));
        }
        for (number, page) in self.arena.pages.iter().enumerate().filter(|_| !on_gpu.is_empty()) {
            let jobs: Vec<_> = on_gpu
                .iter()
                .filter(|(_, (page, _))| *page == number)
                .map(|(plan, (_, first))| (*plan, *first))
                .collect();
            self.kernel.get_or_init(|| SelectKernel::new(gpu)).run(gpu, &tables.geometries, &jobs, &page.buffer);
        }
    }

    /// Makes room for a plan and writes its header. Returns the page, and where in it the records go.
    fn admit(&mut self, plan: &Plan, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> (usize, u32) {
        let (page, range) = self.arena.allocate(HEADER + plan.quad_count(), gpu, layout);
        let header = [&(plan.position() * 16).extend(0).as_uvec4().to_array()[..], plan.full_cubes()].concat();
        gpu.queue.write_buffer(&self.arena.pages[page].buffer, bytes(range.start), bytemuck::cast_slice(&header));
        let first_record = range.start + HEADER;
        let (run_lengths, has_translucent) = (plan.run_lengths(), plan.has_translucent());
        let faces_its_side = Side::ALL.map(|side| plan.run_faces(side));
        self.resident.insert(plan.position(), Resident { page, range, run_lengths, faces_its_side, has_translucent });
        self.write_light(plan.position(), gpu);
        (page, first_record)
    }

    /// Does nothing for a section that has no mesh.
    fn write_light(&self, position: IVec3, gpu: &Gpu) {
        let Some(Resident { page, range, .. }) = self.resident.get(&position) else { return };
        let (buffer, light) = (&self.arena.pages[*page].buffer, self.lights.of(position));
        gpu.queue.write_buffer(buffer, bytes(range.start + LIGHT_IN_HEADER), &light.bytes());
    }

    pub(crate) fn read_back(&self, position: IVec3, gpu: &Gpu) -> Result<Vec<Record>, GpuError> {
        let Some(Resident { page, range, .. }) = self.resident.get(&position) else { return Ok(Vec::new()) };
        let size = bytes(range.end - range.start);
        let all = gpu.read(size, |encoder, to| {
            encoder.copy_buffer_to_buffer(&self.arena.pages[*page].buffer, bytes(range.start), to, 0, size)
        })?;
        Ok(bytemuck::pod_collect_to_vec(&all[bytes(HEADER) as usize..]))
    }

    /// The section that holds `cell`, if it has a mesh.
    pub(crate) fn batch_around(&self, cell: IVec3, view: &View) -> Option<Batch> {
        let section = self.resident.get(&section_of(cell))?;
        Some(Batch { page: section.page, draws: section.draws(view.corner_of(section_of(cell))).collect() })
    }

    /// What the view can see: everything from near to far, then the sections with translucent quads from far to near.
    pub(crate) fn batches(&self, view: &View) -> [Vec<Batch>; 2] {
        let mut seen: Vec<_> =
            self.resident.iter().map(|(at, it)| (view.corner_of(*at), it)).filter(|(at, _)| view.sees(*at)).collect();
        seen.sort_by(|(a, _), (b, _)| (*a + 8.0).length_squared().total_cmp(&(*b + 8.0).length_squared()));
        let translucent: Vec<_> = seen.iter().rev().filter(|(_, section)| section.has_translucent).copied().collect();
        seen.sort_by_key(|(_, section)| section.page);
        [seen, translucent].map(|sections| {
            let batch = |same_page: &[(glam::Vec3, &Resident)]| Batch {
                page: same_page[0].1.page,
                draws: same_page.iter().flat_map(|(corner, section)| section.draws(*corner)).collect(),
            };
            sections.chunk_by(|a, b| a.1.page == b.1.page).map(batch).collect()
        })
    }
}

impl Resident {
    /// `corner` is the section's least corner, from the eye. Runs that all face away are left out.
    fn draws(&self, corner: glam::Vec3) -> impl Iterator<Item = DrawIndexedIndirectArgs> {
        let faces_away = |side: Side| {
            let outward = IVec3::from(side.offset()).as_vec3();
            self.faces_its_side[side as usize] && (corner + 8.0).dot(outward) > 8.0
        };
        let mut ranges = Vec::<Range<u32>>::new();
        let mut start = self.range.start + HEADER;
        for (run, length) in self.run_lengths.into_iter().enumerate() {
            match ranges.last_mut() {
                _ if Side::ALL.get(run).copied().is_some_and(faces_away) => {}
                Some(last) if last.end == start => last.end += length,
                _ => ranges.push(start..start + length),
            }
            start += length;
        }
        ranges.into_iter().flat_map(|records| quad_draws(records, self.range.start..self.range.start + 1))
    }
}
