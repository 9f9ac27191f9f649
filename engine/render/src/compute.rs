//! Runs the select kernel on the GPU. Its records never leave the device.

use packwright_mesh::Plan;

use crate::Gpu;

/// 20 MiB of plans.
const JOBS_PER_DISPATCH: usize = 1024;

pub(crate) struct SelectKernel(wgpu::ComputePipeline);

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

    /// Each job is a plan, and where in `records` its first record goes.
    pub(crate) fn run(&self, gpu: &Gpu, geometries: &wgpu::Buffer, jobs: &[(&Plan, u32)], records: &wgpu::Buffer) {
        for batch in jobs.chunks(JOBS_PER_DISPATCH) {
            let mut words = Vec::with_capacity(batch.len() * (1 + Plan::WORDS));
            for (plan, first_record) in batch {
                words.push(*first_record);
                words.extend_from_slice(&*plan.words());
            }
            let jobs = gpu.buffer_of(&words, wgpu::BufferUsages::STORAGE);
            let binding = gpu.bind(
                &self.0.get_bind_group_layout(0),
                [geometries, &jobs, records].map(wgpu::Buffer::as_entire_binding),
            );
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.0);
            pass.set_bind_group(0, &binding, &[]);
            pass.dispatch_workgroups(batch.len() as u32, 1, 1);
            drop(pass);
            gpu.queue.submit([encoder.finish()]);
        }
    }
}
