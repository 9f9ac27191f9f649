// The select kernel: one workgroup turns one plan into records. It must agree byte for byte with the one in Rust.

struct Span { start: u32, len: u32 }
struct Geometry { spans: array<Span, 7>, occludes: u32, run_flags: u32 }
struct Job { first_record: u32, keys: array<u32, 4096>, shown: array<array<u32, 128>, 7> }

@group(0) @binding(0) var<storage> geometries: array<Geometry>;
@group(0) @binding(1) var<storage> jobs: array<Job>;
@group(0) @binding(2) var<storage, read_write> records: array<vec2u>;

var<workgroup> sums: array<u32, 256>;

// Each invocation has one row of 16 cells.
@compute @workgroup_size(256)
fn select_quads(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) row: u32) {
    let job = &jobs[group.x];
    var run_start = job.first_record;
    for (var run = 0u; run < 7u; run++) {
        let shown = extractBits(job.shown[run][row / 2u], row % 2u * 16u, 16u);
        var count = 0u;
        for (var left = shown; left != 0u; left &= left - 1u) {
            count += geometries[job.keys[row * 16u + firstTrailingBit(left)]].spans[run].len;
        }

        var sum = count;
        for (var stride = 1u; stride < 256u; stride *= 2u) {
            sums[row] = sum;
            workgroupBarrier();
            if row >= stride { sum += sums[row - stride]; }
            workgroupBarrier();
        }
        sums[row] = sum;
        workgroupBarrier();
        var next = run_start + sum - count;
        run_start += sums[255];
        workgroupBarrier();

        for (var left = shown; left != 0u; left &= left - 1u) {
            let cell = row * 16u + firstTrailingBit(left);
            let span = geometries[job.keys[cell]].spans[run];
            for (var nth = 0u; nth < span.len; nth++) {
                records[next + nth] = vec2u(cell, span.start + nth);
            }
            next += span.len;
        }
    }
}
