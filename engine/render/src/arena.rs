//! GPU memory for sections, in pages, since one binding can only be so large. Lengths are in records.

use std::{collections::BTreeMap, ops::Range};

use packwright_mesh::Record;
use packwright_world::SectionLight;

use crate::Gpu;

/// Before a section's records come its position, the full cubes around it, and then its light.
pub(crate) const HEADER: u32 = LIGHT_IN_HEADER + SectionLight::BYTES.div_ceil(size_of::<Record>()) as u32;
pub(crate) const LIGHT_IN_HEADER: u32 = (4 + 18 * 18) / 2;
/// 16 MiB. A section that needs more has a page of its own size.
const PAGE: u32 = 1 << 21;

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
    /// By number.
    pages: BTreeMap<usize, Page>,
}

impl Arena {
    pub(crate) fn page(&self, number: usize) -> &Page {
        &self.pages[&number]
    }

    /// In bytes.
    pub(crate) fn size(&self) -> u64 {
        self.pages.values().map(|page| page.buffer.size()).sum()
    }

    /// A page's number, and a range in it.
    pub(crate) fn allocate(&mut self, length: u32, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> (usize, Range<u32>) {
        let first_fit =
            |page: &Page| page.free.iter().map(|(start, end)| *start..*end).find(|free| free.len() >= length as usize);
        let found = self.pages.iter().find_map(|(number, page)| Some((*number, first_fit(page)?)));
        let unused = self.pages.last_key_value().map_or(0, |(last, _)| last + 1);
        let (number, free) = found.unwrap_or((unused, 0..length.max(PAGE)));
        let page = self.pages.entry(number).or_insert_with(|| {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC;
            let buffer = gpu.blank_buffer(bytes(free.end), usage);
            Page { binding: gpu.bind(layout, [buffer.as_entire_binding()]), buffer, free: BTreeMap::new() }
        });
        let end = free.start + length;
        page.free.remove(&free.start);
        page.free.extend((end < free.end).then_some((end, free.end)));
        (number, free.start..end)
    }

    pub(crate) fn drop_empty_pages(&mut self) {
        self.pages.retain(|_, page| page.free.get(&0).map(|end| bytes(*end)) != Some(page.buffer.size()));
    }

    pub(crate) fn release(&mut self, page: usize, range: Range<u32>) {
        let free = &mut self.pages.get_mut(&page).expect("a page stays while any of it is in use").free;
        let end = free.remove(&range.end).unwrap_or(range.end);
        let before = free.range(..range.start).next_back().filter(|(_, end)| **end == range.start);
        free.insert(before.map_or(range.start, |(start, _)| *start), end);
    }
}
