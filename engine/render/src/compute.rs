//! Runs the select kernel on the GPU. Its records stay on the device.

use packwright_mesh::{Baked, Mesh, Plan, Record};
use wgpu::BufferUsages;

use crate::{Gpu, GpuError, arena::bytes};

/// 20 MiB of plans.
const JOBS_PER_DISPATCH: usize = 1024;

/// A plan, and where in the buffer of records its first one goes.
type Job<'a> = (&'a Plan, u32);

pub(crate) struct SelectKernel(wgpu::ComputePipeline);

/// Jobs that are on the GPU.
struct Dispatch {
    binding: wgpu::BindGroup,
    jobs: u32,
}

impl SelectKernel {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("select"),
            layout: None,
            module: &gpu.device.create_shader_module(wgpu::include_wgsl!("shaders/select.wgsl")),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        }))
    }

    pub(crate) fn run(&self, gpu: &Gpu, geometries: &wgpu::Buffer, jobs: &[Job], records: &wgpu::Buffer) {
        for batch in jobs.chunks(JOBS_PER_DISPATCH) {
            self.submit(gpu, &[self.upload(gpu, geometries, batch, records)]);
        }
    }

    fn upload(&self, gpu: &Gpu, geometries: &wgpu::Buffer, jobs: &[Job], records: &wgpu::Buffer) -> Dispatch {
        let mut words = Vec::with_capacity(jobs.len() * (1 + Plan::WORDS));
        for (plan, first_record) in jobs {
            words.push(*first_record);
            words.extend_from_slice(&*plan.words());
        }
        let buffers = [geometries, &gpu.buffer_of(&words, BufferUsages::STORAGE), records];
        let binding = gpu.bind(&self.0.get_bind_group_layout(0), buffers.map(wgpu::Buffer::as_entire_binding));
        Dispatch { binding, jobs: jobs.len() as u32 }
    }

    fn submit(&self, gpu: &Gpu, dispatches: &[Dispatch]) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.0);
        for Dispatch { binding, jobs } in dispatches {
            pass.set_bind_group(0, binding, &[]);
            pass.dispatch_workgroups(*jobs, 1, 1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// Plans that stay on the GPU with room for their records, so that the kernel can be run and timed apart from uploads.
pub struct ResidentPlans {
    gpu: Gpu,
    kernel: SelectKernel,
    dispatches: Vec<Dispatch>,
    /// For each dispatch, its buffer of records and how many it writes.
    pages: Vec<(wgpu::Buffer, u32)>,
}

impl ResidentPlans {
    /// # Panics
    ///
    /// If a plan is from another bake, or does not [suit a GPU](Plan::suits_gpu).
    pub fn new(gpu: &Gpu, baked: &Baked, plans: &[Plan]) -> Self {
        assert!(plans.iter().all(|plan| plan.suits_gpu() && plan.look_hash() == baked.look_hash()));
        let (kernel, geometries) = (SelectKernel::new(gpu), gpu.buffer_of(baked.geometries(), BufferUsages::STORAGE));
        let (mut dispatches, mut pages) = (Vec::new(), Vec::new());
        let mut plans = plans.iter().peekable();
        while plans.peek().is_some() {
            let (mut jobs, mut len) = (Vec::new(), 0);
            while jobs.len() < JOBS_PER_DISPATCH
                && let Some(plan) = plans.next_if(|plan| (len + plan.quad_count()) as usize <= Mesh::MAX_RECORDS)
            {
                jobs.push((plan, len));
                len += plan.quad_count();
            }
            let page = gpu.blank_buffer(bytes(len.max(1)), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
            dispatches.push(kernel.upload(gpu, &geometries, &jobs, &page));
            pages.push((page, len));
        }
        Self { gpu: gpu.clone(), kernel, dispatches, pages }
    }

    /// Selects from every plan, and waits until that is done.
    pub fn select(&self) -> Result<(), GpuError> {
        self.kernel.submit(&self.gpu, &self.dispatches);
        self.gpu.wait()
    }

    /// Reads back what [`select`](Self::select) wrote: each plan's records, one plan after another.
    pub fn records(&self) -> Result<Vec<Record>, GpuError> {
        let mut records = Vec::new();
        for (page, len) in &self.pages {
            let size = page.size();
            let read = self.gpu.read(size, |encoder, to| encoder.copy_buffer_to_buffer(page, 0, to, 0, size))?;
            records.extend(
                read.chunks(size_of::<Record>()).take(*len as usize).map(bytemuck::pod_read_unaligned::<Record>),
            );
        }
        Ok(records)
    }
}
