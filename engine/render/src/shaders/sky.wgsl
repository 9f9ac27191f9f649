// The sky: the sun, the moon, stars and clouds, all made of squares.

// The clouds' pattern repeats after this many of its coarsest cells, so that their drift can wrap.
const CLOUD_PERIOD = 64;

struct Sky { @builtin(position) clip: vec4f, @location(0) direction: vec3f }

@vertex
fn sky_vertex(@builtin(vertex_index) vertex: u32) -> Sky {
    let clip = vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 1.0, 1.0);
    return Sky(clip, (frame.from_clip * clip).xyz);
}

// `heavens` is a direction in the frame that turns with the day, in which the sun is at +x and the moon at -x.
fn with_sun_and_moon(sky: vec3f, heavens: vec3f) -> vec3f {
    let across = heavens.yz / abs(heavens.x) * 110.0;
    let pixel = floor(across) + 0.5;
    let halo = pow(max(1.0 - length(across) / 32.0, 0.0), 3.0);
    if heavens.x > 0.0 {
        let disc = mix(vec3f(1.0, 1.0, 0.92), vec3f(1.0, 0.93, 0.62), step(5.2, length(pixel)));
        return select(sky + vec3f(0.7, 0.55, 0.25) * halo, disc, length(pixel) < 6.9);
    }
    let crater = step(0.66, chance_at(vec3i(vec2i(floor(across / 2.0 + vec2f(0.5, 0.0))), 5)));
    let disc = mix(vec3f(0.9, 0.92, 0.98), vec3f(0.7, 0.74, 0.85), crater);
    return select(sky + vec3f(0.16, 0.2, 0.3) * halo, disc, length(pixel) < 5.9);
}

fn starlight(heavens: vec3f) -> f32 {
    let on_cube = heavens / max(abs(heavens.x), max(abs(heavens.y), abs(heavens.z))) * 80.5;
    let luck = max(chance_at(vec3i(floor(on_cube))) - 0.978, 0.0) / 0.022;
    let is_inside = all(abs(fract(on_cube) - 0.5) < vec3f(0.1 + 0.12 * luck * luck));
    return select(0.0, luck, is_inside);
}

fn smooth_chance(point: vec2f) -> f32 {
    let least = vec2i(floor(point)) & vec2i(CLOUD_PERIOD - 1);
    let most = (least + 1) & vec2i(CLOUD_PERIOD - 1);
    let along = fract(point);
    let near = mix(chance_at(vec3i(least, 0)), chance_at(vec3i(most.x, least.y, 0)), along.x);
    return mix(near, mix(chance_at(vec3i(least.x, most.y, 0)), chance_at(vec3i(most, 0)), along.x), along.y);
}

// Their colour, and their opacity.
fn clouds(direction: vec3f) -> vec4f {
    let overhead = direction.xz / (direction.y + 0.12) * 2.0 + vec2f(frame.air.cloud_drift * f32(CLOUD_PERIOD), 0.0);
    let square = floor(overhead * 10.0) / 10.0;
    let depth = smooth_chance(square) * 0.7 + smooth_chance(square * 3.0) * 0.3 - 1.0 + frame.air.cloud_cover;
    let tone = ceil(depth * 12.0);
    let opacity = clamp(tone * 0.42, 0.0, 0.92) * smoothstep(0.06, 0.3, direction.y);
    return vec4f(frame.air.cloud * (1.03 - 0.03 * tone), opacity);
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    let direction = normalize(sky.direction);
    var colour = colour_of_air(direction);
    if direction.y > 0.0 {
        let pole = frame.air.pole;
        let heavens = direction * mat3x3f(frame.air.sun, cross(pole, frame.air.sun), pole);
        var clear = colour;
        if frame.air.stars > 0.0 { clear += starlight(heavens) * frame.air.stars * smoothstep(0.05, 0.3, direction.y); }
        if abs(heavens.x) > 0.95 { clear = with_sun_and_moon(clear, heavens); }
        colour = mix(colour, clear, frame.air.clarity * smoothstep(0.0, 0.05, direction.y));
        let cloud = clouds(direction);
        colour = mix(colour, cloud.rgb, cloud.a);
    }
    return vec4f(colour, 1.0);
}
