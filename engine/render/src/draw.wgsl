// Everything that is drawn: the sky, sections, the outline of a block, items and pages.

struct Frame {
    to_clip: mat4x4f,
    from_clip: mat4x4f,
    eye_cell: vec3i,
    horizon: f32,
    eye_offset: vec4f,
    outline: array<vec4f, 2>,
    window: vec4f,
}

struct Quad { corners: array<f32, 12>, uvs: array<vec2f, 4>, layer: u32, tint: u32, flags: u32, emission: u32 }

const SHADE = 32u;
const AMBIENT_OCCLUSION = 64u;
const CUTOUT = 1u;
const TRANSLUCENT = 2u;
const HAZE = vec3f(0.78, 0.87, 0.95);
const ZENITH = vec3f(0.36, 0.58, 0.90);

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> quads: array<Quad>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var atlas_sampler: sampler;
// A section's header, at its instance index, and then its records.
@group(1) @binding(0) var<storage> arena: array<vec2u>;
@group(1) @binding(0) var page: texture_2d<f32>;

struct Surface {
    @builtin(position) clip: vec4f,
    // Sampled inside the triangle, so that an edge never reads a neighbour in the atlas.
    @location(0) @interpolate(perspective, centroid) uv: vec2f,
    // The light, and then how far it has faded into the sky.
    @location(1) light: vec4f,
    @location(2) @interpolate(flat) layer_and_opacity: vec2u,
}

fn corner_of(quad: u32, corner: u32) -> vec3f {
    let at = corner * 3u;
    return vec3f(quads[quad].corners[at], quads[quad].corners[at + 1u], quads[quad].corners[at + 2u]);
}

// Sides are numbered down, up, north, south, west, east.
fn normal_of(flags: u32) -> vec3f {
    let axis = (flags & 7u) / 2u;
    return vec3f(vec3u(axis) == vec3u(2u, 0u, 1u)) * (f32(flags & 1u) * 2.0 - 1.0);
}

fn surface_of(quad: u32, corner: u32, clip: vec4f, light: f32, fade: f32) -> Surface {
    let lit = unpack4x8unorm(quads[quad].tint).rgb * max(light, f32(quads[quad].emission) / 15.0);
    return Surface(clip, quads[quad].uvs[corner], vec4f(lit, fade), vec2u(quads[quad].layer, extractBits(quads[quad].flags, 3u, 2u)));
}

fn is_full_cube(header: u32, cell: vec3f) -> f32 {
    let at = vec3u(clamp(cell + 1.0, vec3f(0.0), vec3f(17.0)));
    let word = 4u + at.z + 18u * at.y;
    return f32(extractBits(arena[header + word / 2u][word % 2u], at.x, 1u));
}

// How much of the square of one block's width around `point`, just off the face, lies in full cubes.
fn occlusion(header: u32, point: vec3f, normal: vec3f) -> f32 {
    let u = abs(normal.yzx);
    let v = abs(normal.zxy);
    let least = point + normal * 0.01 - (u + v) * 0.5;
    let cell = floor(least);
    let along = dot(least - cell, u);
    let near = mix(is_full_cube(header, cell), is_full_cube(header, cell + u), along);
    let far = mix(is_full_cube(header, cell + v), is_full_cube(header, cell + u + v), along);
    return mix(near, far, dot(least - cell, v));
}

fn section_vertex(vertex: u32, header: u32, translucent_pass: bool) -> Surface {
    let record = arena[vertex / 4u];
    let flags = quads[record.y].flags;
    let point = vec3f(vec3u(record.x & 15u, record.x >> 8u, (record.x >> 4u) & 15u)) + corner_of(record.y, vertex % 4u);
    let origin = bitcast<vec3i>(vec3u(arena[header], arena[header + 1u].x));
    let from_eye = vec3f(origin - frame.eye_cell) + point - frame.eye_offset.xyz;

    let normal = normal_of(flags);
    var light = select(1.0, dot(abs(normal), vec3f(0.68, 0.76, 0.84)) + normal.y * 0.24, (flags & SHADE) != 0u);
    if (flags & AMBIENT_OCCLUSION) != 0u { light *= 1.0 - 0.66 * occlusion(header, point, normal); }
    // A quad that belongs to the other pass collapses to a point outside the frame.
    let belongs = (extractBits(flags, 3u, 2u) == TRANSLUCENT) == translucent_pass;
    let clip = select(vec4f(2.0, 2.0, 2.0, 1.0), frame.to_clip * vec4f(from_eye, 1.0), belongs);
    return surface_of(record.y, vertex % 4u, clip, light, smoothstep(0.55, 0.97, length(from_eye) / frame.horizon));
}

@vertex
fn solid_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) header: u32) -> Surface {
    return section_vertex(vertex, header, false);
}

@vertex
fn translucent_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) header: u32) -> Surface {
    return section_vertex(vertex, header, true);
}

// `x`, `y` and `z` are the rows of the item's pose, and `place` is its centre, its size and whether it is side-lit.
@vertex
fn item_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) place: vec4f,
) -> Surface {
    let quad = vertex / 4u;
    let pose = mat3x4f(x, y, z);
    let point = vec4f(corner_of(quad, vertex % 4u), 1.0) * pose;
    let normal = normalize(vec4f(normal_of(quads[quad].flags), 0.0) * pose);
    let light = mix(1.0, min(0.78 + dot(normal, vec3f(-0.14, 0.27, 0.0)), 1.0), place.w);
    let clip = vec4f(from_pixels(place.xy + point.xy * vec2f(1.0, -1.0) * place.z), 0.5 - point.z / 8.0, 1.0);
    return surface_of(quad, vertex % 4u, clip, light, 0.0);
}

@fragment
fn surface_fragment(surface: Surface) -> @location(0) vec4f {
    let texel = textureSample(atlas, atlas_sampler, surface.uv, surface.layer_and_opacity.x);
    let opacity = surface.layer_and_opacity.y;
    if opacity == CUTOUT && texel.a < 0.5 { discard; }
    let colour = mix(texel.rgb * surface.light.rgb, HAZE, surface.light.a);
    return vec4f(colour, 1.0) * select(1.0, texel.a, opacity == TRANSLUCENT);
}

struct Sky { @builtin(position) clip: vec4f, @location(0) direction: vec3f }

@vertex
fn sky_vertex(@builtin(vertex_index) vertex: u32) -> Sky {
    let clip = vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 1.0, 1.0);
    return Sky(clip, (frame.from_clip * clip).xyz);
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    return vec4f(mix(HAZE, ZENITH, smoothstep(0.08, 0.7, normalize(sky.direction).y)), 1.0);
}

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

fn from_pixels(point: vec2f) -> vec2f {
    return (point / frame.window.xy * 2.0 - 1.0) * vec2f(1.0, -1.0);
}

struct Rectangle { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) colour: vec4f }

@vertex
fn rectangle_vertex(@builtin(vertex_index) vertex: u32, @location(0) corners: vec4f, @location(1) colour: vec4f) -> Rectangle {
    return Rectangle(vec4f(from_pixels(mix(corners.xy, corners.zw, vec2f(vec2u(vertex & 1u, vertex >> 1u)))), 0.0, 1.0), colour);
}

@fragment
fn rectangle_fragment(rectangle: Rectangle) -> @location(0) vec4f {
    return rectangle.colour;
}

@fragment
fn page_fragment(rectangle: Rectangle) -> @location(0) vec4f {
    return textureLoad(page, vec2u(rectangle.clip.xy), 0);
}
