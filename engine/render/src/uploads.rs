//! Bounds the section data that has been handed to the GPU and not yet taken in.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use crate::Gpu;

const MOST_IN_FLIGHT: u64 = 128 << 20;

#[derive(Default)]
pub(crate) struct Uploads {
    /// The GPU's callbacks count it down.
    submitted: Arc<AtomicU64>,
    unsubmitted: u64,
}

impl Uploads {
    /// Waits if the GPU is too far behind, which a frame's share of work is too small to cause.
    pub(crate) fn write(&mut self, gpu: &Gpu, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        if self.submitted.load(Ordering::Relaxed) + self.unsubmitted + bytes.len() as u64 > MOST_IN_FLIGHT {
            self.submit(gpu);
            // A device that is lost is reported by whatever next draws or reads.
            _ = gpu.wait();
        }
        self.unsubmitted += bytes.len() as u64;
        gpu.queue.write_buffer(buffer, offset, bytes);
    }

    /// Writes pile up until something is submitted, and a hidden window draws nothing.
    pub(crate) fn submit(&mut self, gpu: &Gpu) {
        let (size, submitted) = (std::mem::take(&mut self.unsubmitted), self.submitted.clone());
        if size > 0 {
            submitted.fetch_add(size, Ordering::Relaxed);
            gpu.queue.submit([]);
            gpu.queue.on_submitted_work_done(move || _ = submitted.fetch_sub(size, Ordering::Relaxed));
        }
    }
}
