//! All that the tube can work out before it has a picture: which texels each window pixel blends, with what weights,
//! and how much of the room the glass reflects there. `tube.rs` explains how the tables are used.

use std::f32::consts::TAU;
use std::ops::Range;

use super::layout::MonitorLayout;
use super::light::{noise, smoothstep};
use super::shape::Point;
use super::texel::{MARGIN, TexelGrid};
use crate::monitor_state::{MonitorLook, VideoMode};

/// The lanes of the widest vector.
pub const MOST_LANES: usize = 16;

/// By what share a scan line is brighter, and the gap between two is darker, than the mean.
pub const SCAN_LINE_DEPTH: f32 = 0.30;
/// By what share the corners of the picture are darker than its middle.
const VIGNETTE: f32 = 0.12;
/// The soft edge of a VGA pixel, as a share of its width and of its height.
const SOFTNESS_ACROSS: f32 = 0.55;
const SOFTNESS_DOWN: f32 = 0.40;
/// No light reaches beyond these picture coordinates.
const FURTHEST_U: f32 = 1.15;
const FURTHEST_V: f32 = 1.25;

// The shading of a window pixel is three fixed-point numbers in one word, because a frame has to read all of them:
//
//     | reflection: 10 bits | weight of the lower row: 11 bits | weight of the upper row: 11 bits |
pub const WEIGHT_BITS: u32 = 11;
pub const WEIGHT_MASK: u32 = (1 << WEIGHT_BITS) - 1;
pub const WEIGHT_ONE: f32 = 1024.0;
pub const REFLECTION_SHIFT: u32 = 2 * WEIGHT_BITS;
pub const REFLECTION_ONE: f32 = 32768.0;
const MOST_REFLECTION: u32 = u32::MAX >> REFLECTION_SHIFT;

/// How the 400 scan lines are drawn. VGA scans each of its 200 rows twice.
#[derive(Clone, Copy, PartialEq)]
pub enum ScanLines {
    /// With fewer than two window rows each, the lines would be uneven.
    None,
    /// Window rows are bright and dark by turns. At this size, lines that followed the curve would make moire.
    OnWindowRows,
    /// The lines follow the curve, and are part of each pixel's weights.
    Curved,
}

impl ScanLines {
    fn for_layout(layout: &MonitorLayout) -> Self {
        // Super VGA scans each row once, and so finely that lines would only make moire.
        if layout.style.look == MonitorLook::Sharp || layout.style.mode != VideoMode::Vga {
            return Self::None;
        }
        match layout.picture_size.height.round() as u32 {
            0..800 => Self::None,
            800..1000 => Self::OnWindowRows,
            1000.. => Self::Curved,
        }
    }
}

/// Adjacent pixels of one window row that all blend the same two rows of texels.
pub struct Span {
    pub y: usize,
    pub columns: Range<usize>,
    pub upper_row: usize,
}

/// A place between two adjacent texels of a row or of a column.
#[derive(Clone, Copy)]
pub struct Tap {
    pub first_texel: u16,
    pub second_share: f32,
}

impl Tap {
    /// `position` is a VGA coordinate along a line of `texel_count` texels. With a `steepness` of 1 the two texels
    /// are blended linearly. A greater one keeps each pure for longer, which is what makes the pixels look square.
    fn at(position: f32, texel_count: usize, steepness: f32) -> Self {
        let from_first_middle = (position + MARGIN as f32 - 0.5).clamp(0.0, texel_count as f32 - 2.0);
        let first_texel = from_first_middle as u16;
        let linear_share = from_first_middle - f32::from(first_texel);
        let second_share = ((linear_share - 0.5) * steepness + 0.5).clamp(0.0, 1.0);
        Self { first_texel, second_share }
    }
}

pub struct TubeTables {
    pub scan_lines: ScanLines,
    /// All the glass, in reading order.
    pub spans: Vec<Span>,
    /// A packed word for each pixel of each span, and then a vector's worth of padding.
    pub shading: Vec<u32>,
    /// The window columns that have any glass.
    pub columns: Range<usize>,
    /// For each row of texels, a tap for each of `columns`.
    taps: Vec<Tap>,
}

impl TubeTables {
    pub fn new(layout: &MonitorLayout) -> Self {
        let scan_lines = ScanLines::for_layout(layout);
        let (spans, shading) = spans_and_shading(layout, scan_lines);
        let left = spans.iter().map(|span| span.columns.start).min().unwrap_or(0);
        let right = spans.iter().map(|span| span.columns.end).max().unwrap_or(0);
        let taps = taps_along_rows(layout, left..right);
        Self { scan_lines, spans, shading, columns: left..right, taps }
    }

    #[inline(always)]
    pub fn taps_of_row(&self, row: usize) -> &[Tap] {
        &self.taps[row * self.columns.len()..][..self.columns.len()]
    }
}

fn taps_along_rows(layout: &MonitorLayout, columns: Range<usize>) -> Vec<Tap> {
    let steepness = steepness(layout, layout.picture_size.width / layout.vga_extent().width, SOFTNESS_ACROSS);
    let grid = TexelGrid::around(layout.resolution.size());
    let mut taps = Vec::with_capacity(grid.rows * columns.len());
    for row in 0..grid.rows {
        let vga_y = row as f32 - MARGIN as f32 + 0.5;
        for x in columns.clone() {
            let vga_x = layout.vga_x(layout.u_of_column(x as i32), vga_y);
            let mut tap = Tap::at(vga_x, grid.columns, steepness);
            // Rounding keeps a trace of the next pixel from tinting a black one.
            tap.second_share = (tap.second_share * 256.0).round() / 256.0;
            taps.push(tap);
        }
    }
    taps
}

fn spans_and_shading(layout: &MonitorLayout, scan_lines: ScanLines) -> (Vec<Span>, Vec<u32>) {
    let mut spans = Vec::new();
    let mut shading = Vec::with_capacity(layout.size.area() as usize + MOST_LANES);
    for y in 0..layout.size.height {
        add_row(layout, scan_lines, y, &mut spans, &mut shading);
    }
    shading.extend([0; MOST_LANES]);
    (spans, shading)
}

/// This is not inlined, because a browser changes to its faster code for a function only between two calls.
#[inline(never)]
fn add_row(
    layout: &MonitorLayout,
    scan_lines: ScanLines,
    y: u32,
    spans: &mut Vec<Span>,
    shading: &mut Vec<u32>,
) {
    let steepness = steepness(layout, layout.picture_size.height / layout.vga_extent().height, SOFTNESS_DOWN);
    let is_crt = layout.style.look == MonitorLook::Crt;
    let has_case = layout.style.has_case;
    let grid = TexelGrid::around(layout.resolution.size());
    let v = layout.v_of_row(y as i32);
    let deep_in_glass = layout.columns_deep_in_glass(y);
    for x in 0..layout.size.width {
        let u = layout.u_of_column(x as i32);
        // The inset is how far the pixel is inside the edge of the glass, in case units.
        let is_near_edge = has_case && !deep_in_glass.contains(&x);
        let inset = if is_near_edge { -layout.distance_to_glass(layout.case_point(x, y)) } else { f32::MAX };
        let is_far_from_picture = u.abs() > FURTHEST_U || v.abs() > FURTHEST_V;
        if inset <= 0.0 || (is_far_from_picture && !has_case) {
            continue;
        }

        let vga_y = layout.vga_y(u, v);
        let mut gain = if is_crt { vignette(u, v, inset) } else { 1.0 };
        if scan_lines == ScanLines::Curved {
            // The wave has two crests in each VGA row, because each is scanned twice.
            gain *= 1.0 - SCAN_LINE_DEPTH * (2.0 * TAU * vga_y).cos();
        }
        let mut reflection = 0.0;
        if is_crt && has_case {
            reflection = reflected_light(u, v, inset) * (1.0 + 0.04 * noise(x, y));
        }

        let tap = Tap::at(vga_y, grid.rows, steepness);
        let upper_weight = gain * (1.0 - tap.second_share);
        let lower_weight = gain * tap.second_share;
        shading.push(pack_shading(upper_weight, lower_weight, reflection));
        add_to_spans(spans, x as usize, y as usize, tap.first_texel.into());
    }
}

fn add_to_spans(spans: &mut Vec<Span>, x: usize, y: usize, upper_row: usize) {
    if let Some(span) = spans.last_mut()
        && span.y == y
        && span.columns.end == x
        && span.upper_row == upper_row
    {
        span.columns.end += 1;
    } else {
        spans.push(Span { y, columns: x..x + 1, upper_row });
    }
}

fn pack_shading(upper_weight: f32, lower_weight: f32, reflection: f32) -> u32 {
    let upper = (upper_weight * WEIGHT_ONE + 0.5) as u32;
    let lower = (lower_weight * WEIGHT_ONE + 0.5) as u32;
    let reflection = ((reflection * REFLECTION_ONE) as u32).min(MOST_REFLECTION);
    upper | lower << WEIGHT_BITS | reflection << REFLECTION_SHIFT
}

/// The share of the phosphor's light that gets out. Less does towards the corners, and none at the glass's edge.
fn vignette(u: f32, v: f32, inset: f32) -> f32 {
    (1.0 - VIGNETTE * (u * u + v * v) / 2.0) * smoothstep(0.0, 3.0, inset)
}

/// The room as the unlit glass shows it: a dull grey, a window at the upper left, and the shadow of the case.
fn reflected_light(u: f32, v: f32, inset: f32) -> f32 {
    let bent = Point { x: u * (1.0 + 0.1 * v * v), y: v * (1.0 + 0.2 * u * u) };
    let from_window = bent.relative_to(-0.55, -0.62);
    let window = smoothstep(0.3, -0.15, from_window.distance_to_box(0.28, 0.18, 0.1));
    let haze = 1.0 / (1.0 + 1.5 * (from_window.x * from_window.x + from_window.y * from_window.y));
    // The room is lit from above, so the shadow is widest at the top.
    let shadow_width = 22.0 - 11.0 * v;
    let unshadowed = 0.1 + 0.9 * smoothstep(0.0, shadow_width, inset);
    (0.0045 + 0.009 * window + 0.006 * haze) * unshadowed
}

/// How many times narrower than a VGA pixel its soft edge is, where `scale` is the pixel's size in window pixels.
/// The edge is a whole number of window pixels wide, which gives a lone pixel the same total light wherever it falls.
fn steepness(layout: &MonitorLayout, scale: f32, softness: f32) -> f32 {
    let edge_width = match layout.style.look {
        MonitorLook::Crt => (scale * softness).floor().max(1.0),
        MonitorLook::Sharp => 1.0,
    };
    (scale / edge_width).max(1.0)
}
