use std::sync::atomic::{AtomicU64, Ordering};

use glam::UVec2;

const TILE: u32 = 32;

/// A painted page, as large as the window.
#[derive(Debug, Default)]
pub struct Picture {
    /// Differs from that of any other painting.
    pub stamp: u64,
    pub size: UVec2,
    /// Premultiplied sRGB, row by row.
    pub pixels: Vec<u8>,
    /// The least and greatest corners of rectangles that together cover all that is not clear.
    pub painted: Vec<[UVec2; 2]>,
}

impl Picture {
    pub(crate) fn finish_painting(&mut self) {
        static PAINTINGS: AtomicU64 = AtomicU64::new(1);
        self.stamp = PAINTINGS.fetch_add(1, Ordering::Relaxed);
        self.painted.clear();
        let row_bytes = self.size.x as usize * 4;
        for (band, top) in self.pixels.chunks(row_bytes * TILE as usize).zip((0..).step_by(TILE as usize)) {
            for left in (0..self.size.x).step_by(TILE as usize) {
                let [min, max] = [UVec2::new(left, top), (UVec2::new(left, top) + TILE).min(self.size)];
                let has_paint = |row: &[u8]| {
                    row[min.x as usize * 4..max.x as usize * 4].iter().fold(0, |all, byte| all | byte) != 0
                };
                match self.painted.last_mut() {
                    _ if !band.chunks(row_bytes).any(has_paint) => {}
                    Some([start, end]) if start.y == top && end.x == left => *end = max,
                    _ => self.painted.push([min, max]),
                }
            }
        }
    }
}
