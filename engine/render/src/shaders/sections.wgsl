// Sections: vertices pulled from their records, and lit from their headers.

// A section's header, at its instance index, and then its records.
@group(1) @binding(0) var<storage> arena: array<u32>;

// Where the parts of a header start, in words.
const FULL_CUBES = 4u;
const LIGHT = FULL_CUBES + 18u * 18u;

struct Corner {
    cell: u32,
    quad: u32,
    // From the section's least corner.
    point: vec3f,
    cell_centre: vec3f,
    from_eye: vec3f,
}

fn corner_in_section(vertex: u32, header: u32) -> Corner {
    let cell = arena[vertex / 4u * 2u];
    let quad = arena[vertex / 4u * 2u + 1u];
    let offset = vec3f(vec3u(cell & 15u, cell >> 8u, (cell >> 4u) & 15u));
    let point = offset + corner_of(quad, vertex % 4u);
    let origin = bitcast<vec3i>(vec3u(arena[header], arena[header + 1u], arena[header + 2u]));
    return Corner(cell, quad, point, offset + 0.5, vec3f(origin - frame.eye_cell) + point - frame.eye_offset.xyz);
}

// A cell's sky level and block level, and whether it is a full cube.
fn cell_at(header: u32, cell: vec3f) -> vec3f {
    let at = vec3u(clamp(cell + 1.0, vec3f(0.0), vec3f(17.0)));
    let row = at.z + 18u * at.y;
    let byte = at.x + 18u * row;
    let levels = arena[header + LIGHT + byte / 4u] >> (byte % 4u * 8u);
    return vec3f(vec3u(levels >> 4u, levels, arena[header + FULL_CUBES + row] >> at.x) & vec3u(15u, 15u, 1u));
}

// Blends the cells under a square of one block's width around the corner, just off its face.
// Returns the two levels, and how much of the square lies in full cubes.
fn surroundings(header: u32, corner: Corner, normal: vec3f) -> vec3f {
    let home = floor(mix(corner.point, corner.cell_centre, 0.001) + normal * 0.01);
    let lean = corner.point - home - 0.5;
    let u = abs(normal.yzx) * sign(lean);
    let v = abs(normal.zxy) * sign(lean);
    let along = vec2f(dot(lean, u), dot(lean, v));
    let weights = vec4f(1.0 - along.x, along.x, 1.0 - along.x, along.x) * vec2f(1.0 - along.y, along.y).xxyy;
    var cells = transpose(mat4x3f(
        cell_at(header, home), cell_at(header, home + u), cell_at(header, home + v), cell_at(header, home + u + v),
    ));
    // Light does not squeeze between two cubes that meet at an edge.
    cells[2].w = max(cells[2].w, cells[2].y * cells[2].z);
    // Cells that stop light are left out, or every wall would darken the floor twice.
    let lit = weights * (1.0 - cells[2]) * min(cells[0] + cells[1], vec4f(1.0));
    let total = dot(lit, vec4f(1.0));
    var levels = vec2f(dot(lit, cells[0]), dot(lit, cells[1])) / max(total, 0.0001);
    // A face inside a block that stops light takes that of the cell which it looks out on.
    if total < 0.0001 { levels = cell_at(header, home + normal).xy; }
    return vec3f(levels, dot(weights, cells[2]));
}

fn section_vertex(vertex: u32, header: u32, translucent_pass: bool) -> Surface {
    let corner = corner_in_section(vertex, header);
    let flags = quads[corner.quad].flags;
    if (extractBits(flags, 3u, 2u) == TRANSLUCENT) != translucent_pass {
        return Surface(NOWHERE, vec2f(), vec3f(), vec3f(), vec2u(), vec4f());
    }
    let normal = normal_of(flags);
    let around = surroundings(header, corner, normal);
    let occlusion = select(0.0, 0.66 * around.z, (flags & AMBIENT_OCCLUSION) != 0u);
    let light = colour_of_light(around.xy) * shade_of(flags, normal) * (1.0 - occlusion);
    return surface_in_world(corner.quad, vertex % 4u, corner.from_eye, light);
}

@vertex
fn solid_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) header: u32) -> Surface {
    return section_vertex(vertex, header * 2u, false);
}

@vertex
fn translucent_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) header: u32) -> Surface {
    return section_vertex(vertex, header * 2u, true);
}
