use wgpu::util::DeviceExt;

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("found no graphics adapter; without a GPU, install a software one, such as Debian's mesa-vulkan-drivers")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    #[error("cannot use the graphics adapter")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    #[error("the graphics adapter did not finish its work")]
    Stalled(#[from] wgpu::PollError),
    #[error("cannot read back from the graphics adapter")]
    Unreadable(#[from] wgpu::MapRangeError),
}

#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    /// For drawing with no window.
    pub fn off_screen() -> Result<Self, GpuError> {
        Self::new(&Self::instance(), None)
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        }))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::INDIRECT_FIRST_INSTANCE,
            required_limits: wgpu::Limits::default().using_resolution(adapter.limits()),
            ..Default::default()
        }))?;
        Ok(Self { adapter, device, queue })
    }

    /// Whether the "GPU" is the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn buffer_of<T: bytemuck::Pod>(&self, contents: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(contents),
            usage,
        })
    }

    pub(crate) fn blank_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub(crate) fn texture(
        &self,
        size: glam::UVec3,
        levels: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Fills one mip level of a texture that has four bytes to a texel.
    pub(crate) fn fill(&self, texture: &wgpu::Texture, mip_level: u32, texels: &[u8]) {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        self.fill_box(wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() }, size, texels);
    }

    pub(crate) fn fill_box(&self, corner: wgpu::TexelCopyTextureInfo<'_>, size: wgpu::Extent3d, texels: &[u8]) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.width * 4),
            rows_per_image: Some(size.height),
        };
        self.queue.write_texture(corner, texels, layout, size);
    }

    /// Binds `resources` at 0, 1, 2 and so on.
    pub(crate) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Has `copy` fill a buffer of `size` bytes, and waits for them.
    pub(crate) fn read(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, GpuError> {
        let buffer = self.blank_buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.wait()?;
        Ok(buffer.get_mapped_range(..)?.to_vec())
    }

    /// Waits until all that has been submitted is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}
