// Pages, and the items and rectangles on them.

@group(1) @binding(0) var page: texture_2d<f32>;

fn from_pixels(point: vec2f) -> vec2f {
    return (point / frame.window * 2.0 - 1.0) * vec2f(1.0, -1.0);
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
    return surface_of(quad, vertex % 4u, clip, vec3f(light));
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
