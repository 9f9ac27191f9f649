//! GPU memory for sections, in pages, since one binding can only be so large. Lengths are in records.

use std::{collections::BTreeMap, ops::Range};

use packwright_mesh::{Mesh, Record};
use packwright_world::SectionLight;

use crate::Gpu;

/// Before a section's records come its position, the full cubes around it, and then its light.
pub(crate) const HEADER: u32 = LIGHT_IN_HEADER + SectionLight::BYTES.div_ceil(size_of::<Record>()) as u32;
pub(crate) const LIGHT_IN_HEADER: u32 = (4 + 18 * 18) / 2;
const PAGE: u32 = Mesh::MAX_RECORDS as u32 + HEADER;

pub(crate) fn bytes(records: u32) -> u64 {
    u64::from(records) * size_of::<Record>() as u64
}

pub(crate) struct Page {
    pub buffer: wgpu::Buffer,
    pub binding: wgpu::BindGroup,
    /// The end of each free range, by its start. No two touch.
    free: BTreeMap<u32, u32>,
}

#[derive(Default)]
pub(crate) struct Arena {
    pub pages: Vec<Page>,
}

impl Arena {
    /// A page's number, and a range in it.
    pub(crate) fn allocate(&mut self, length: u32, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> (usize, Range<u32>) {
        let first_fit =
            |page: &Page| page.free.iter().map(|(start, end)| *start..*end).find(|free| free.len() >= length as usize);
        let (number, free) =
            self.pages.iter().enumerate().find_map(|(n, page)| Some((n, first_fit(page)?))).unwrap_or_else(|| {
                let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC;
                let buffer = gpu.blank_buffer(bytes(PAGE), usage);
                self.pages.push(Page {
                    binding: gpu.bind(layout, [buffer.as_entire_binding()]),
                    buffer,
                    free: BTreeMap::new(),
                });
                (self.pages.len() - 1, 0..PAGE)
            });
        let end = free.start + length;
        self.pages[number].free.remove(&free.start);
        self.pages[number].free.extend((end < free.end).then_some((end, free.end)));
        (number, free.start..end)
    }

    pub(crate) fn release(&mut self, page: usize, range: Range<u32>) {
        let free = &mut self.pages[page].free;
        let end = free.remove(&range.end).unwrap_or(range.end);
        let before = free.range(..range.start).next_back().filter(|(_, end)| **end == range.start);
        free.insert(before.map_or(range.start, |(start, _)| *start), end);
    }
}
