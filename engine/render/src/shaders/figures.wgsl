// What is in the world besides blocks: figures, and rain.

// `x`, `y` and `z` are the rows of the figure's pose, from the eye. `levels` begins with the sky's and blocks'.
@vertex
fn figure_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) levels: vec4f,
) -> Surface {
    let quad = vertex / 4u;
    let pose = mat3x4f(x, y, z);
    let flags = quads[quad].flags;
    let light = colour_of_light(levels.xy) * shade_of(flags, normalize(vec4f(normal_of(flags), 0.0) * pose));
    return surface_in_world(quad, vertex % 4u, vec4f(corner_of(quad, vertex % 4u), 1.0) * pose, light);
}

struct Streak { @builtin(position) clip: vec4f, @location(0) colour: vec4f }

// `drop` is where its lower end is, from the eye, and then its opacity. It turns to face the eye.
@vertex
fn rain_vertex(@builtin(vertex_index) vertex: u32, @location(0) drop: vec4f) -> Streak {
    let sideways = normalize(vec3f(drop.z, 0.0, -drop.x)) * (f32(vertex & 1u) - 0.5) * 0.022;
    let rise = f32(vertex >> 1u);
    let colour = vec3f(0.82, 0.88, 1.0) * (0.2 + 0.9 * frame.air.daylight);
    let clip = frame.to_clip * vec4f(drop.xyz + sideways + vec3f(0.0, rise * 0.8, 0.0), 1.0);
    return Streak(clip, vec4f(colour, 1.0) * drop.w * (1.0 - 0.9 * rise));
}

@fragment
fn rain_fragment(streak: Streak) -> @location(0) vec4f {
    return streak.colour;
}
