// What all drawing shares: the frame, the quad table, and how light and air colour a surface.

struct Air {
    haze: vec3f,
    fog_start: f32,
    zenith: vec3f,
    fog_end: f32,
    glow: vec3f,
    stars: f32,
    daylight: vec3f,
    cloud_drift: f32,
    tint: vec3f,
    cloud_cover: f32,
    cloud: vec3f,
    clarity: f32,
    sun: vec3f,
    pole: vec3f,
}

struct Frame {
    to_clip: mat4x4f,
    from_clip: mat4x4f,
    eye_cell: vec3i,
    eye_offset: vec4f,
    outline: array<vec4f, 2>,
    // The outlined cell's number in its section, and how far it has been broken.
    cracked_cell: u32,
    cracks: f32,
    window: vec2f,
    air: Air,
}

struct Quad { corners: array<f32, 12>, uvs: array<vec2f, 4>, layer: u32, tint: u32, flags: u32, emission: u32 }

const SHADE = 32u;
const AMBIENT_OCCLUSION = 64u;
const CUTOUT = 1u;
const TRANSLUCENT = 2u;
// A point outside the frame, to which a quad collapses to go undrawn.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);
// What is left to see by where no light reaches.
const GLOOM = vec3f(0.085, 0.085, 0.11);

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> quads: array<Quad>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var atlas_sampler: sampler;

struct Surface {
    @builtin(position) clip: vec4f,
    // Sampled inside the triangle, so that an edge never reads a neighbour in the atlas.
    @location(0) @interpolate(perspective, centroid) uv: vec2f,
    // A texel is multiplied by the one, and then the other is added.
    @location(1) light: vec3f,
    @location(2) fog: vec3f,
    @location(3) @interpolate(flat) layer_and_opacity: vec2u,
    // The least and the greatest `uv` of the quad.
    @location(4) @interpolate(flat) uv_bounds: vec4f,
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

fn shade_of(flags: u32, normal: vec3f) -> f32 {
    return select(1.0, dot(normal * normal, vec3f(0.68, 0.76, 0.84)) + normal.y * 0.24, (flags & SHADE) != 0u);
}

// `levels` are the sky's and blocks', from 0 to 15. Block light turns from yellow to orange as it fades.
fn colour_of_light(levels: vec2f) -> vec3f {
    let share = levels / 15.0;
    let strength = share / (vec2f(2.0, 1.05) - vec2f(1.0, 0.05) * share);
    let lamplight = strength.y * mix(vec3f(1.1, 0.55, 0.12), vec3f(1.0, 0.87, 0.58), strength.y);
    return 1.0 - (1.0 - GLOOM) * (1.0 - strength.x * frame.air.daylight) * (1.0 - lamplight);
}

// The sky with nothing in it. What is far away fades into this, and so leaves no outline.
fn colour_of_air(direction: vec3f) -> vec3f {
    let height = smoothstep(0.08, 0.7, direction.y);
    let sunward = max(dot(direction, frame.air.sun) * 0.6 + 0.4, 0.0);
    let glow = sunward * sunward * sunward * (1.0 - height) * (1.0 - height);
    return mix(mix(frame.air.haze, frame.air.zenith, height), frame.air.glow, glow);
}

fn surface_of(quad: u32, corner: u32, clip: vec4f, light: vec3f) -> Surface {
    let lit = unpack4x8unorm(quads[quad].tint).rgb * max(light, vec3f(f32(quads[quad].emission) / 15.0));
    let layer_and_opacity = vec2u(quads[quad].layer, extractBits(quads[quad].flags, 3u, 2u));
    let bounds = vec4f(min(quads[quad].uvs[0], quads[quad].uvs[2]), max(quads[quad].uvs[0], quads[quad].uvs[2]));
    return Surface(clip, quads[quad].uvs[corner], lit, vec3f(0.0), layer_and_opacity, bounds);
}

fn surface_in_world(quad: u32, corner: u32, from_eye: vec3f, light: vec3f) -> Surface {
    var surface = surface_of(quad, corner, frame.to_clip * vec4f(from_eye, 1.0), light);
    let range = max(length(from_eye), 0.001);
    let fade = smoothstep(frame.air.fog_start, frame.air.fog_end, range);
    surface.light *= frame.air.tint * (1.0 - fade);
    surface.fog = colour_of_air(from_eye / range) * fade;
    return surface;
}

@fragment
fn surface_fragment(surface: Surface) -> @location(0) vec4f {
    // Corners snap to fractions of a pixel, which far away is enough to carry `uv` into the next texture.
    // The correction is kept as small as that, so as not to change which mip level is read.
    let slack = fwidth(surface.uv) / 32.0;
    let overshoot = surface.uv - clamp(surface.uv, surface.uv_bounds.xy, surface.uv_bounds.zw);
    let texel = textureSample(atlas, atlas_sampler, surface.uv - clamp(overshoot, -slack, slack), surface.layer_and_opacity.x);
    let opacity = surface.layer_and_opacity.y;
    if opacity == CUTOUT && texel.a < 0.5 { discard; }
    return vec4f(texel.rgb * surface.light + surface.fog, 1.0) * select(1.0, texel.a, opacity == TRANSLUCENT);
}

// From 0 to 1. It depends on `cell` alone.
fn chance_at(cell: vec3i) -> f32 {
    var bits = dot(bitcast<vec3u>(cell), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du));
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}
