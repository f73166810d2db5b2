// Draws one layer: a quad per instance, shaped in the fragment stage. Colours are premultiplied,
// so one blend state gives both additive glow and an opaque dark rim.
//
// Values that are the same at all four corners are interpolated like any other. For a flat one, a
// browser on Windows, macOS or iOS would rewrite the whole draw call, which is slow.

struct Frame {
    clip_from_world: mat4x4<f32>,
    palette: array<vec4<f32>, 12>,
    // The corners of the density image, in the world.
    density_rect: vec4<f32>,
    units_per_pixel: f32,
    // 0 or 1. With 0, a newborn bullet does not flash.
    flashes: f32,
    // How much of each quad is halo. Less is cheaper to fill.
    glow: f32,
    z: f32,
    // The part of the last tick's move that this frame has not reached yet.
    rewind: f32,
    opacity: f32,
    // 0 or 1. With 1, a highlight is a dark centre and not a ring.
    hollows: f32,
    // World units in one unit of a packed position, and of a packed velocity.
    position_scale: f32,
    velocity_scale: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// A corner of the quad, and a row as src/render/pack.rs packs it: in 12 or 20 bytes, or else in 8.
struct Packed {
    @location(0) corner: vec2<f32>,
    @location(1) position: vec2<f32>,
    @location(2) velocity: vec2<f32>,
    @location(3) look: u32,
}

struct PackedSpeck {
    @location(0) corner: vec2<f32>,
    @location(1) position: vec2<f32>,
    @location(2) rest: u32,
}

struct Row {
    corner: vec2<f32>,
    position: vec2<f32>,
    velocity: vec2<f32>,
    // A sprite's cell, or else the shape in the low half and the dimming in the high.
    cell: u32,
    tint: vec3<f32>,
    // 1 if a shape is highlighted, or if a sprite is not tinted.
    flag: f32,
    // For a sprite it is 0 in the tick of its birth, and otherwise 1.
    ticks_left: f32,
    radius: f32,
    // For a sprite it is the frame of its animation.
    age: u32,
}

fn field(word: u32, first: u32, bits: u32) -> u32 {
    return (word >> first) & ((1u << bits) - 1u);
}

fn unpack(in: Packed) -> Row {
    return Row(
        in.corner,
        in.position * frame.position_scale,
        in.velocity * frame.velocity_scale,
        field(in.look, 0u, 8u),
        frame.palette[min(field(in.look, 8u, 4u), 11u)].rgb,
        f32(field(in.look, 12u, 1u)),
        f32(field(in.look, 13u, 3u)),
        f32(field(in.look, 16u, 8u)) / 4.0,
        field(in.look, 24u, 8u),
    );
}

fn unpack_speck(in: PackedSpeck) -> Row {
    let velocity = vec2<f32>(bitcast<vec2<i32>>(vec2(in.rest << 6u, in.rest)) >> vec2(26u));
    let look = (field(in.rest, 0u, 8u) << 4u) | (field(in.rest, 17u, 3u) << 13u)
        | (field(in.rest, 8u, 6u) << 16u) | (field(in.rest, 14u, 3u) << 24u);
    return unpack(Packed(in.corner, in.position, velocity, look));
}

// A row that is too small to draw is a speck: drawn at this radius, so that it does not shimmer,
// and fainter to match. The density image has the same three numbers, so that it looks the same.
const SPECK_PIXELS: f32 = 0.75;
const SPECK_OPACITY: f32 = 0.35;
const LEAST_COVERAGE: f32 = 0.0078125;

// The share of a speck that a row of this radius would fill. It is 1 for any larger row.
fn fill_of(radius: f32) -> f32 {
    let share = radius / (SPECK_PIXELS * frame.units_per_pixel);
    return clamp(share * share, LEAST_COVERAGE / (3.1416 * SPECK_PIXELS * SPECK_PIXELS), 1.0);
}

// The previous position is this one less the velocity, so it needs no column. A newborn has none.
fn position_of(row: Row, is_newborn: bool) -> vec2<f32> {
    return row.position - row.velocity * select(frame.rewind, 0.0, is_newborn);
}

// Every shape is one formula with different numbers, so the fragment stage never branches.
struct Outline {
    // Half the length and half the width, in radii.
    size: vec2<f32>,
    // Weights of the round, longer-axis and shorter-axis distances, then the depth of a cross's notch.
    gauge: vec4<f32>,
    // Sweep of the wings, taper of the tail, hollowness, and radians turned per tick.
    warp: vec4<f32>,
}

// A shape that spins makes whole quarter turns in 157 ticks, since its packed age then starts again.
const SPIN: f32 = 1.5707964 / 157.0;

// In the order of `Shape`.
fn outline(shape: u32) -> Outline {
    let round = vec4(1.0, 0.0, 0.0, 0.0);
    let pointed = vec4(0.0, 1.0, 1.0, 0.0);
    switch shape {
        case 1u: { return Outline(vec2(1.1, 1.1), round, vec4(0.0, 0.0, 1.0, 0.0)); }
        case 2u: { return Outline(vec2(1.45, 0.68), round, vec4(0.0)); }
        case 3u: { return Outline(vec2(1.6, 0.95), pointed, vec4(0.0)); }
        case 4u: { return Outline(vec2(1.6, 1.6), vec4(0.0, 1.0, 1.9, 0.0), vec4(0.0, 0.0, 0.0, 5.0 * SPIN)); }
        case 5u: { return Outline(vec2(1.15, 1.15), pointed, vec4(1.25, 0.0, 0.0, 0.0)); }
        case 6u: { return Outline(vec2(1.45, 0.8), round, vec4(0.0, 0.75, 0.0, 0.0)); }
        case 7u: { return Outline(vec2(0.9, 0.9), vec4(0.15, 0.85, 0.0, 0.0), vec4(0.0)); }
        case 8u: { return Outline(vec2(2.3, 0.42), vec4(0.5, 0.5, 0.5, 0.0), vec4(0.0)); }
        case 9u: { return Outline(vec2(1.2, 1.2), vec4(0.0, 1.0, 0.0, 2.5), vec4(0.0, 0.0, 0.0, -4.0 * SPIN)); }
        default: { return Outline(vec2(1.0, 1.0), round, vec4(0.0)); }
    }
}

struct BulletPoint {
    @builtin(position) clip: vec4<f32>,
    // The outline is at distance 1.
    @location(0) local: vec2<f32>,
    @location(1) color: vec4<f32>,
    @location(2) gauge: vec4<f32>,
    // As `Outline.warp`, but the last is how much detail the bullet's size on screen can show.
    @location(3) warp: vec4<f32>,
    // The share of what it covers that it hides, its brightness, and 1 if it is highlighted.
    @location(4) finish: vec3<f32>,
}

fn to_clip(world: vec2<f32>) -> vec4<f32> {
    let clip = frame.clip_from_world * vec4(world, frame.z, 1.0);
    // A layer past the camera's near or far plane is still drawn.
    return vec4(clip.xy, saturate(clip.z), 1.0);
}

fn direction(vector: vec2<f32>, otherwise: vec2<f32>) -> vec2<f32> {
    let span = length(vector);
    return select(otherwise, vector / span, span > 1e-6);
}

@vertex
fn bullet_vertex(in: Packed) -> BulletPoint {
    return bullet_point(unpack(in));
}

@vertex
fn speck_vertex(in: PackedSpeck) -> BulletPoint {
    return bullet_point(unpack_speck(in));
}

fn bullet_point(in: Row) -> BulletPoint {
    let shape = outline(in.cell & 0xfu);
    let highlight = in.flag;
    let brightness = 1.0 - f32(in.cell >> 4u) / 16.0;
    let age = f32(in.age);

    let flash = max(0.0, 1.0 - age / 7.0) * frame.flashes;
    let fade = min(1.0, 0.35 + in.ticks_left / 10.0);
    let radius = in.radius * (1.0 + 0.3 * flash) * fade;
    let drawn = max(radius, SPECK_PIXELS * frame.units_per_pixel);
    let detail = smoothstep(1.0, 3.5, drawn / frame.units_per_pixel);

    var ahead = direction(in.velocity, vec2(0.0, -1.0));
    let turn = shape.warp.w * age;
    ahead = ahead * cos(turn) + vec2(-ahead.y, ahead.x) * sin(turn);
    var local = in.corner * (1.35 + 0.55 * max(frame.glow, highlight - frame.hollows) * detail);
    var offset = local * mix(vec2(1.0), shape.size, detail) * drawn;
    // A bar is the same all along, and just meets the next: see `PITCH` in src/bullets/laser.rs.
    if (in.cell & 0xfu) == 10u {
        local.x = 0.0;
        offset.x = in.corner.x * 0.602 * in.radius;
    }

    var out: BulletPoint;
    out.clip = to_clip(position_of(in, in.age == 0u) + ahead * offset.x + vec2(-ahead.y, ahead.x) * offset.y);
    out.local = local;
    out.color = vec4(mix(in.tint, vec3(1.0), 0.2 * flash), frame.opacity * fade * fill_of(radius));
    out.finish = vec3(mix(SPECK_OPACITY, 1.0, fill_of(radius)), brightness * brightness, highlight * detail);
    out.gauge = mix(vec4(1.0, 0.0, 0.0, 0.0), shape.gauge, detail);
    out.warp = vec4(shape.warp.xyz * detail, detail);
    return out;
}

@fragment
fn bullet_fragment(in: BulletPoint) -> @location(0) vec4<f32> {
    var point = in.local;
    point.x += in.warp.x * (abs(point.y) - 0.1);
    point.y *= 1.0 + in.warp.y * max(0.0, 0.3 - point.x);
    let longer = max(abs(point.x), abs(point.y));
    let shorter = min(abs(point.x), abs(point.y));
    let solid = max(dot(in.gauge.xyz, vec3(length(point), longer, shorter)), in.gauge.w * shorter);
    let depth = mix(solid, abs(solid - 0.7) * 3.3, in.warp.z);

    let sharpness = 1.0 / max(fwidth(depth), 0.02);
    let body = saturate((1.0 - depth) * sharpness + 0.5);
    let rim = saturate((1.27 - depth) * sharpness + 0.5) * in.warp.w;
    let core = saturate((0.55 - depth) * min(sharpness, 3.5) + 0.5) * in.warp.w;
    let falloff = saturate(1.0 - length(in.local) / (1.35 + 0.55 * frame.glow));
    let halo = falloff * falloff * (1.0 - 0.85 * rim) * (0.4 + 0.9 * frame.glow) * in.warp.w;

    let hollow = in.finish.z * frame.hollows;
    // A hollow's rim is paler, so that the bullet is as easy to see as it was with a white core.
    let hole = saturate((0.42 - depth) * sharpness + 0.5) * hollow;
    let inside = mix(in.color.rgb, vec3(1.0), max(core * core, 0.4 * hollow)) * (1.0 - hole);
    let light = mix(in.color.rgb * halo, inside, body);
    let ring = saturate(1.4 - abs(length(in.local) - 1.62) * 7.0) * (in.finish.z - hollow) * (1.0 - body);
    let ringed = mix(light * in.finish.y, frame.palette[2].rgb, ring);
    return vec4(ringed, max(max(body, 0.8 * rim), ring) * in.finish.x) * in.color.a;
}

struct Sheet {
    // Left, top, right and bottom, in pixels.
    cells: array<vec4<u32>, 256>,
    last_cell: u32,
    turns: u32,
}

@group(1) @binding(0) var<uniform> sheet: Sheet;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct SpritePoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
    // The centres of the cell's edge pixels. Past them, filtering would bring in its neighbours.
    @location(2) inside: vec4<f32>,
}

@vertex
fn sprite_vertex(packed: Packed) -> SpritePoint {
    let in = unpack(packed);
    let shown = in.cell + in.age;
    let pixels = textureDimensions(image).xyxy;
    let cell = vec4<f32>(min(sheet.cells[min(shown, sheet.last_cell)], pixels));
    let size = cell.zw - cell.xy;
    let radius = max(in.radius, SPECK_PIXELS * frame.units_per_pixel);
    let offset = in.corner * size / max(max(size.x, size.y), 1.0) * radius;
    let ahead = direction(in.velocity * f32(sheet.turns), vec2(1.0, 0.0));

    var out: SpritePoint;
    out.clip = to_clip(position_of(in, in.ticks_left == 0.0) + ahead * offset.x + vec2(-ahead.y, ahead.x) * offset.y);
    out.uv = mix(cell.xy, cell.zw, in.corner * vec2(0.5, -0.5) + 0.5) / vec2<f32>(pixels.xy);
    out.color = vec4(mix(in.tint, vec3(1.0), in.flag), frame.opacity * fill_of(in.radius));
    out.inside = (cell + vec4(0.5, 0.5, -0.5, -0.5)) / vec4<f32>(pixels);
    return out;
}

@fragment
fn sprite_fragment(in: SpritePoint) -> @location(0) vec4<f32> {
    let color = textureSample(image, image_sampler, clamp(in.uv, in.inside.xy, in.inside.zw)) * in.color;
    return vec4(color.rgb * color.a, color.a);
}

struct DensityPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn density_vertex(@location(0) corner: vec2<f32>) -> DensityPoint {
    let uv = corner * 0.5 + 0.5;
    return DensityPoint(to_clip(mix(frame.density_rect.xy, frame.density_rect.zw, uv)), uv);
}

@fragment
fn density_fragment(in: DensityPoint) -> @location(0) vec4<f32> {
    let color = textureSample(image, image_sampler, in.uv);
    // Much of the image is dark, and blending that would change nothing.
    if all(color == vec4(0.0)) {
        discard;
    }
    return color * frame.opacity;
}

// Mirrors `Stroke` in src/render/pen.rs.
struct Stroke {
    @location(0) corner: vec2<f32>,
    @location(1) start: vec2<f32>,
    @location(2) end: vec2<f32>,
    @location(3) color: vec4<f32>,
    @location(4) width: f32,
}

struct StrokePoint {
    @builtin(position) clip: vec4<f32>,
    // From the stroke's middle, in half widths.
    @location(0) local: vec2<f32>,
    @location(1) color: vec4<f32>,
    // Half the length in half widths, pixels per half width, and the halo's reach.
    @location(2) size: vec3<f32>,
}

@vertex
fn stroke_vertex(in: Stroke) -> StrokePoint {
    let wanted = abs(in.width) / 2.0;
    let half_width = max(wanted, 0.6 * frame.units_per_pixel);
    let pixels = half_width / frame.units_per_pixel;
    // A negative width asks for flat paint, with no halo.
    let reach = select(2.0 + 2.5 * frame.glow, 0.0, (bitcast<u32>(in.width) >> 31u) == 1u);
    let margin = max(reach, 1.0 + 1.0 / pixels);
    let half_length = distance(in.start, in.end) / 2.0 / half_width;
    let ahead = direction(in.end - in.start, vec2(1.0, 0.0));
    let local = in.corner * vec2(half_length + margin, margin);
    let offset = (ahead * local.x + vec2(-ahead.y, ahead.x) * local.y) * half_width;

    var out: StrokePoint;
    out.clip = to_clip((in.start + in.end) / 2.0 + offset);
    out.local = local;
    out.color = vec4(pow(in.color.rgb, vec3(2.2)), in.color.a * max(0.5, wanted / half_width));
    out.size = vec3(half_length, pixels, reach);
    return out;
}

@fragment
fn stroke_fragment(in: StrokePoint) -> @location(0) vec4<f32> {
    let depth = length(vec2(max(abs(in.local.x) - in.size.x, 0.0), in.local.y));
    let body = saturate((1.0 - depth) * in.size.y + 0.5);
    let falloff = saturate(1.0 - depth / max(in.size.z, 1e-3));
    let halo = 0.3 * falloff * falloff * (1.0 - body);
    return vec4(in.color.rgb * (body + halo), body) * in.color.a;
}
