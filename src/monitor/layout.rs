//! Where the case and the picture sit in the window, and how the tube bends the picture.
//!
//! There are four kinds of coordinates:
//!
//! | Kind | Unit | Origin |
//! |---|---|---|
//! | Window | A window pixel | The window's top-left corner |
//! | Case | A 1280th of the case's width | The case's top-left corner |
//! | Picture, called (u, v) | Half of the unbent picture's width or height | The picture's centre |
//! | VGA | A pixel of the framebuffer | The framebuffer's top-left corner |
//!
//! The bend is worked out backwards, from a window pixel to the place in the framebuffer that is seen there. The
//! mouse goes through the same bend as the picture, or clicks near the corners would miss their cell.

use std::ops::Range;

use super::control_strip;
use super::shape::Point;
use crate::geom::{Size, VgaPos, WindowPos};
use crate::monitor_state::{Aspect, CaseControl, MonitorLook, MonitorStyle, VideoMode};
use crate::vga::Resolution;

// These lengths are in case units.
pub const CASE_WIDTH: f32 = 1280.0;
const PICTURE_WIDTH: f32 = 3200.0 / 3.0;
const ABOVE_PICTURE: f32 = 52.0;
const BELOW_PICTURE: f32 = 108.0;
/// The dark glass between the picture and the case.
const OVERSCAN: Extent = Extent { width: 25.0, height: 22.0 };
/// The plastic that slopes from the face of the case in to the glass.
const BEVEL: Extent = Extent { width: 30.0, height: 12.0 };
/// This is more than the widest shadow on the glass and the bulge of its sides together.
const DEEP_IN_GLASS: f32 = 70.0;
const GLASS_CORNER_RADIUS: f32 = 26.0;
const RIM_CORNER_RADIUS: f32 = 18.0;
const CASE_CORNER_RADIUS: f32 = 24.0;

const CRT_CURVATURE: Curvature = Curvature { across: 0.014, down: 0.020 };
const FLAT: Curvature = Curvature { across: 0.0, down: 0.0 };
/// How many times more the sides of the glass bulge than those of the picture.
const GLASS_BULGE: f32 = 1.3;

/// The least share of the glass's width that a sharp picture may fill. One that leaves more of the glass dark looks
/// like a fault of the monitor.
const LEAST_GLASS_FILLED: f32 = 0.7;
/// By what share the height of a sharp pixel may be changed to make it a whole number.
const MOST_ASPECT_ERROR: f32 = 0.12;

#[derive(Clone, Copy)]
pub struct Extent {
    pub width: f32,
    pub height: f32,
}

/// By what share the corners of the picture are pulled in.
#[derive(Clone, Copy)]
struct Curvature {
    across: f32,
    down: f32,
}

pub struct MonitorLayout {
    pub size: Size,
    pub style: MonitorStyle,
    pub resolution: Resolution,
    /// Window pixels to one case unit.
    pub case_scale: f32,
    /// The height is in case units.
    pub case_height: f32,
    /// This corner, and the centre and size of the picture, are in window pixels.
    case_corner: Point,
    picture_centre: Point,
    pub picture_size: Extent,
    curvature: Curvature,
}

impl MonitorLayout {
    pub(super) fn new(size: Size, style: MonitorStyle) -> Self {
        let window = extent_of(size);
        let resolution = Resolution::new(style.mode, size);
        let height_per_width = picture_height_per_width(resolution, style);

        // The case is as large as fits, and is centred.
        let case_height = ABOVE_PICTURE + PICTURE_WIDTH * height_per_width + BELOW_PICTURE;
        let case_scale = (window.width / CASE_WIDTH).min(window.height / case_height);
        let case_corner = Point {
            x: (window.width - CASE_WIDTH * case_scale) / 2.0,
            y: (window.height - case_height * case_scale) / 2.0,
        };

        let mut room = window;
        let mut room_centre = Point { x: window.width / 2.0, y: window.height / 2.0 };
        if style.shows_case() {
            room.width = PICTURE_WIDTH * case_scale;
            room.height = PICTURE_WIDTH * height_per_width * case_scale;
            room_centre.y = case_corner.y + ABOVE_PICTURE * case_scale + room.height / 2.0;
        }
        let picture_size = choose_picture_size(room, resolution, style);

        // The picture starts on a pixel boundary, so that a whole scale has no soft edges.
        let aligned = |centre: f32, side: f32| (centre - side / 2.0).round() + side / 2.0;
        let picture_centre = Point {
            x: aligned(room_centre.x, picture_size.width),
            y: aligned(room_centre.y, picture_size.height),
        };

        let is_curved = style.look == MonitorLook::Crt && style.mode != VideoMode::Window;
        let curvature = if is_curved { CRT_CURVATURE } else { FLAT };
        Self {
            size,
            style,
            resolution,
            case_scale,
            case_height,
            case_corner,
            picture_centre,
            picture_size,
            curvature,
        }
    }

    /// The width and the height of the framebuffer.
    pub(super) fn vga_extent(&self) -> Extent {
        extent_of(self.resolution.size())
    }

    /// The picture coordinate u of the middle of a window column.
    pub(super) fn u_of_column(&self, x: i32) -> f32 {
        (x as f32 + 0.5 - self.picture_centre.x) * 2.0 / self.picture_size.width
    }

    /// The picture coordinate v of the middle of a window row.
    pub(super) fn v_of_row(&self, y: i32) -> f32 {
        (y as f32 + 0.5 - self.picture_centre.y) * 2.0 / self.picture_size.height
    }

    /// The VGA y that is seen at (u, v).
    pub(super) fn vga_y(&self, u: f32, v: f32) -> f32 {
        let bent_v = v * (1.0 + self.curvature.down * u * u);
        (bent_v + 1.0) * self.vga_extent().height / 2.0
    }

    /// The VGA x that is seen at u, on the VGA row at `vga_y`. The answer depends on the VGA row and not on the
    /// window row, which is what lets the tube stretch each VGA row only once.
    pub(super) fn vga_x(&self, u: f32, vga_y: f32) -> f32 {
        let v = vga_y * 2.0 / self.vga_extent().height - 1.0;
        // The bend stops growing a little way outside the picture.
        let bent_u = u * (1.0 + self.curvature.across * (v * v).min(1.5));
        (bent_u + 1.0) * self.vga_extent().width / 2.0
    }

    /// The VGA pixel that is seen at a window pixel. Outside the picture, the result is off the screen.
    pub(super) fn vga_at(&self, pixel: WindowPos) -> VgaPos {
        // A drag may take the pointer any distance from the window.
        let u = self.u_of_column(pixel.x).clamp(-4.0, 4.0);
        let v = self.v_of_row(pixel.y).clamp(-4.0, 4.0);
        let row = self.vga_y(u, v).floor();
        let column = self.vga_x(u, row + 0.5).floor();
        VgaPos::new(column as i32, row as i32)
    }

    pub(super) fn control_at(&self, pixel: WindowPos) -> Option<CaseControl> {
        if !self.style.shows_case() || pixel.x < 0 || pixel.y < 0 {
            return None;
        }
        let point = self.case_point(pixel.x as u32, pixel.y as u32);
        control_strip::control_at(self.strip_point(point))
    }

    /// The middle of a window pixel in case coordinates.
    pub(super) fn case_point(&self, x: u32, y: u32) -> Point {
        Point {
            x: (x as f32 + 0.5 - self.case_corner.x) / self.case_scale,
            y: (y as f32 + 0.5 - self.case_corner.y) / self.case_scale,
        }
    }

    /// A point of the case, measured from the left end of the control strip's centre line.
    pub(super) fn strip_point(&self, point: Point) -> Point {
        point.relative_to(0.0, self.case_height - control_strip::HALF_HEIGHT)
    }

    /// The x and y of each window pixel in a part of the control strip, in reading order. `part` is in case units.
    pub(super) fn strip_pixels(&self, part: Range<f32>) -> impl Iterator<Item = (u32, u32)> + use<> {
        let column_of = |x: f32| (self.case_corner.x + x * self.case_scale).round() as u32;
        let row_of = |y: f32| (self.case_corner.y + y * self.case_scale).round() as u32;
        let columns = column_of(part.start)..column_of(part.end).min(self.size.width);
        let top = row_of(self.case_height - 2.0 * control_strip::HALF_HEIGHT);
        let bottom = row_of(self.case_height).min(self.size.height);
        (top..bottom).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// The signed distance to the outline of the whole case.
    pub(super) fn distance_to_case(&self, point: Point) -> f32 {
        let half_width = CASE_WIDTH / 2.0;
        let half_height = self.case_height / 2.0;
        let from_centre = point.relative_to(half_width, half_height);
        from_centre.distance_to_box(half_width - 0.5, half_height - 0.5, CASE_CORNER_RADIUS)
    }

    /// The signed distance to the glass.
    #[inline(always)]
    pub(super) fn distance_to_glass(&self, point: Point) -> f32 {
        let Point { x, y } = self.relative_to_glass_centre(point);
        let half = self.half_of_glass();
        let bulge_x = GLASS_BULGE * CRT_CURVATURE.across * (y / half.height).powi(2);
        let bulge_y = GLASS_BULGE * CRT_CURVATURE.down * (x / half.width).powi(2);
        let bent = Point { x: x * (1.0 + bulge_x), y: y * (1.0 + bulge_y) };
        bent.distance_to_box(half.width, half.height, GLASS_CORNER_RADIUS)
    }

    /// The columns of a window row that are so far inside the glass that its edge casts no shadow on them. Most pixels
    /// are, and need no distance worked out.
    pub(super) fn columns_deep_in_glass(&self, y: u32) -> Range<u32> {
        let half = self.half_of_glass();
        if self.relative_to_glass_centre(self.case_point(0, y)).y.abs() > half.height - DEEP_IN_GLASS {
            return 0..0;
        }
        let column_of = |from_centre: f32| {
            (self.case_corner.x + (CASE_WIDTH / 2.0 + from_centre) * self.case_scale) as u32
        };
        column_of(DEEP_IN_GLASS - half.width)..column_of(half.width - DEEP_IN_GLASS)
    }

    /// The signed distance to the rim, where the face of the case meets the bevel.
    pub(super) fn distance_to_rim(&self, point: Point) -> f32 {
        let half = self.half_of_glass();
        let from_centre = self.relative_to_glass_centre(point);
        from_centre.distance_to_box(half.width + BEVEL.width, half.height + BEVEL.height, RIM_CORNER_RADIUS)
    }

    #[inline(always)]
    fn relative_to_glass_centre(&self, point: Point) -> Point {
        point.relative_to(CASE_WIDTH / 2.0, ABOVE_PICTURE + self.half_of_picture().height)
    }

    /// Half of the width and of the height that the case leaves for the picture, in case units.
    #[inline(always)]
    fn half_of_picture(&self) -> Extent {
        let height = self.case_height - ABOVE_PICTURE - BELOW_PICTURE;
        Extent { width: PICTURE_WIDTH / 2.0, height: height / 2.0 }
    }

    /// Half of the width and of the height of the glass, in case units.
    #[inline(always)]
    fn half_of_glass(&self) -> Extent {
        let half = self.half_of_picture();
        Extent { width: half.width + OVERSCAN.width, height: half.height + OVERSCAN.height }
    }
}

fn extent_of(size: Size) -> Extent {
    Extent { width: size.width as f32, height: size.height as f32 }
}

fn pixel_height_per_width(style: MonitorStyle) -> f32 {
    if style.mode == VideoMode::Vga && style.aspect == Aspect::FourByThree { 1.2 } else { 1.0 }
}

fn picture_height_per_width(resolution: Resolution, style: MonitorStyle) -> f32 {
    let vga = extent_of(resolution.size());
    vga.height * pixel_height_per_width(style) / vga.width
}

/// The picture fills its room, unless it is sharp and a whole scale will do.
fn choose_picture_size(room: Extent, resolution: Resolution, style: MonitorStyle) -> Extent {
    if style.mode == VideoMode::Window {
        return room;
    }
    let height_per_width = picture_height_per_width(resolution, style);
    let width = room.width.min(room.height / height_per_width);
    if style.look == MonitorLook::Sharp
        && let Some(whole) = largest_at_whole_scale(room, extent_of(resolution.size()), style)
        && ((!style.has_case && style.mode == VideoMode::Vga) || whole.width > LEAST_GLASS_FILLED * width)
    {
        return whole;
    }
    Extent { width, height: width * height_per_width }
}

/// The largest picture in `room` whose pixels are a whole number wide. They are a whole number tall too, unless that
/// would spoil their shape or would not fit.
fn largest_at_whole_scale(room: Extent, vga: Extent, style: MonitorStyle) -> Option<Extent> {
    const TOLERANCE: f32 = 0.01;
    let fits = |picture: Extent| {
        picture.width <= room.width + TOLERANCE && picture.height <= room.height + TOLERANCE
    };
    let widest_pixel = room.width as u32 / vga.width as u32;
    for pixel_width in (1..=widest_pixel).rev() {
        let width = pixel_width as f32 * vga.width;
        let pixel_height = pixel_width as f32 * pixel_height_per_width(style);

        let rounded = Extent { width, height: pixel_height.round() * vga.height };
        let aspect_error = (pixel_height.round() / pixel_height - 1.0).abs();
        if aspect_error < MOST_ASPECT_ERROR && fits(rounded) {
            return Some(rounded);
        }
        let exact = Extent { width, height: pixel_height * vga.height };
        if fits(exact) {
            return Some(exact);
        }
    }
    None
}
