// The block that the player points at: its outline, and its cracks.

// Twelve lines: for each axis, the four edges along it.
@vertex
fn outline_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let far = (vec3u(vertex) >> ((vec3u(0u, 1u, 2u) + vertex / 8u) % 3u)) & vec3u(1u);
    return frame.to_clip * vec4f(mix(frame.outline[0].xyz, frame.outline[1].xyz, vec3f(far)), 1.0);
}

@fragment
fn outline_fragment() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 0.75);
}

struct Cracked {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) uv: vec2f,
    // From the middle of the cell's side, in sixteenths.
    @location(1) across: vec2f,
    @location(2) @interpolate(flat) layer_and_opacity: vec2u,
}

// The block's section is drawn again with only that cell's quads, so that cracks follow any model.
@vertex
fn crack_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) header: u32) -> Cracked {
    let corner = corner_in_section(vertex, header * 2u);
    let clip = select(NOWHERE, frame.to_clip * vec4f(corner.from_eye * 0.999, 1.0), corner.cell == frame.cracked_cell);
    let surface = surface_of(corner.quad, vertex % 4u, clip, vec3f());
    let normal = normal_of(quads[corner.quad].flags);
    let offset = (corner.point - corner.cell_centre) * 16.0;
    return Cracked(clip, surface.uv, vec2f(dot(offset, normal.yzx), dot(offset, normal.zxy)), surface.layer_and_opacity);
}

// The shard that `pixel` is in: the nearest of some scattered seeds, with a wobble to make its edges ragged.
fn shard_at(pixel: vec2f) -> i32 {
    let point = pixel + sin(pixel.yx * 0.9 + vec2f(0.0, 2.0)) * 0.9;
    var nearest = 1000.0;
    var shard = 0;
    for (var nth = 0; nth < 9; nth++) {
        let jitter = vec2f(chance_at(vec3i(nth, 1, 7)), chance_at(vec3i(nth, 2, 7)));
        let gap = distance(point, (vec2f(vec2i(nth % 3, nth / 3)) + jitter * 0.8 - 1.0) * 5.6 - 1.0);
        if gap < nearest { nearest = gap; shard = nth; }
    }
    return shard;
}

// Cracks are the borders between shards, and spread outward from the middle.
@fragment
fn crack_fragment(cracked: Cracked) -> @location(0) vec4f {
    let alpha = textureSample(atlas, atlas_sampler, cracked.uv, cracked.layer_and_opacity.x).a;
    if cracked.layer_and_opacity.y == CUTOUT && alpha < 0.5 { discard; }
    let pixel = floor(cracked.across) + 0.5;
    let shard = shard_at(pixel);
    let is_border = shard != shard_at(pixel + vec2f(1.0, 0.0)) || shard != shard_at(pixel + vec2f(0.0, 1.0));
    let is_reached = length(pixel) + 2.0 * chance_at(vec3i(vec2i(pixel), 3)) < 3.0 + 9.0 * frame.cracks;
    return vec4f(0.0, 0.0, 0.0, select(0.15 * frame.cracks, 0.68, is_border && is_reached));
}
