//! Where the case and the picture sit in the window, and how the tube bends the picture.

use super::control_strip;
use super::shape::Point;
use crate::geom::{Size, VgaPos, WindowPos};
use crate::panel::{Aspect, Control, Look, Style};
use crate::vga::{HEIGHT, WIDTH};

pub const CASE_WIDTH: f32 = 1280.0;
const PICTURE_WIDTH: f32 = 3200.0 / 3.0;
const ABOVE_PICTURE: f32 = 52.0;
const BELOW_PICTURE: f32 = 108.0;
/// The overscan between the picture and the edge of the glass.
const BORDER: [f32; 2] = [25.0, 22.0];
/// How much the corners are pulled in, across and down.
const CURVE: [f32; 2] = [0.014, 0.020];

#[derive(Clone)]
pub struct Layout {
    pub size: Size,
    pub style: Style,
    /// Window pixels to one unit of the case.
    pub scale: f32,
    pub case_height: f32,
    /// The case's top-left corner, in window pixels.
    corner: [f32; 2],
    /// The picture's centre and size, in window pixels.
    centre: [f32; 2],
    pub picture: [f32; 2],
    curve: [f32; 2],
}

impl Layout {
    pub fn new(size: Size, style: Style) -> Self {
        let window = [size.width as f32, size.height as f32];
        let tallness = match style.aspect {
            Aspect::FourByThree => 1.2,
            Aspect::SquarePixels => 1.0,
        };
        let shape = HEIGHT as f32 * tallness / WIDTH as f32;
        let case_height = ABOVE_PICTURE + PICTURE_WIDTH * shape + BELOW_PICTURE;
        let scale = (window[0] / CASE_WIDTH).min(window[1] / case_height);
        let corner = [(window[0] - CASE_WIDTH * scale) / 2.0, (window[1] - case_height * scale) / 2.0];
        let (room, centre) = if style.bezel {
            let room = [PICTURE_WIDTH * scale, PICTURE_WIDTH * shape * scale];
            (room, [window[0] / 2.0, corner[1] + ABOVE_PICTURE * scale + room[1] / 2.0])
        } else {
            (window, window.map(|side| side / 2.0))
        };
        let width = room[0].min(room[1] / shape);
        let (picture, curve) = match style.look {
            Look::Crt => ([width, width * shape], CURVE),
            Look::Sharp => {
                // A picture that leaves most of the glass dark looks like a fault of the monitor.
                let whole =
                    whole_scale(room, tallness).filter(|whole| !style.bezel || whole[0] > 0.7 * width);
                (whole.unwrap_or([width, width * shape]), [0.0; 2])
            }
        };
        // The picture starts on a pixel boundary, so a whole scale has no soft edges.
        let centre = [0, 1].map(|axis| (centre[axis] - picture[axis] / 2.0).round() + picture[axis] / 2.0);
        Self { size, style, scale, case_height, corner, centre, picture, curve }
    }

    /// The middle of a window pixel, from −1 to 1 across the unbent picture.
    pub(super) fn across_picture(&self, x: u32, y: u32) -> [f32; 2] {
        self.normalised([x as f32 + 0.5, y as f32 + 0.5])
    }

    fn normalised(&self, pixel: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.centre[axis]) * 2.0 / self.picture[axis])
    }

    /// How far down the framebuffer, in its pixels, the tube looks at (u, v).
    pub(super) fn source_y(&self, u: f32, v: f32) -> f32 {
        (v * (1.0 + self.curve[1] * u * u) + 1.0) * HEIGHT as f32 / 2.0
    }

    /// How far along the framebuffer it looks, given how far down. Bending a whole row at a time is
    /// what lets the tube be drawn in two simple passes.
    pub(super) fn source_x(&self, u: f32, source_y: f32) -> f32 {
        let v = source_y * 2.0 / HEIGHT as f32 - 1.0;
        (u * (1.0 + self.curve[0] * (v * v).min(1.5)) + 1.0) * WIDTH as f32 / 2.0
    }

    /// The VGA pixel seen at a window pixel. It is off the screen if that is outside the picture.
    pub fn vga_at(&self, pixel: WindowPos) -> VgaPos {
        let [u, v] =
            self.normalised([pixel.x as f32 + 0.5, pixel.y as f32 + 0.5]).map(|at| at.clamp(-4.0, 4.0));
        let row = self.source_y(u, v).floor();
        VgaPos::new(self.source_x(u, row + 0.5).floor() as i32, row as i32)
    }

    pub fn control_at(&self, pixel: WindowPos) -> Option<Control> {
        let on_case = self.on_case(pixel.x.try_into().ok()?, pixel.y.try_into().ok()?);
        control_strip::control_at(self.on_chin(on_case)).filter(|_| self.style.bezel)
    }

    pub(super) fn on_case(&self, x: u32, y: u32) -> Point {
        Point {
            x: (x as f32 + 0.5 - self.corner[0]) / self.scale,
            y: (y as f32 + 0.5 - self.corner[1]) / self.scale,
        }
    }

    /// A point of the case, measured from the left end of the chin's centre line.
    pub(super) fn on_chin(&self, point: Point) -> Point {
        point.from(0.0, self.case_height - control_strip::HALF_HEIGHT)
    }

    /// The window pixels of the chin between two distances from its left end.
    pub(super) fn chin_pixels(&self, (left, right): (f32, f32)) -> impl Iterator<Item = (u32, u32)> + use<> {
        let pixel = |axis: usize, at: f32| (self.corner[axis] + at * self.scale).round() as u32;
        let columns = pixel(0, left)..pixel(0, right).min(self.size.width);
        let rows = pixel(1, self.case_height - 2.0 * control_strip::HALF_HEIGHT)
            ..pixel(1, self.case_height).min(self.size.height);
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// A point of the case measured from the middle of the glass, and half the size of the glass.
    fn on_glass(&self, point: Point) -> (Point, [f32; 2]) {
        let half_height = (self.case_height - ABOVE_PICTURE - BELOW_PICTURE) / 2.0;
        let half = [PICTURE_WIDTH / 2.0 + BORDER[0], half_height + BORDER[1]];
        (point.from(CASE_WIDTH / 2.0, ABOVE_PICTURE + half_height), half)
    }

    /// The distance outside the glass, whose sides bulge a little more than the picture's.
    pub(super) fn outside_glass(&self, point: Point) -> f32 {
        let (Point { x, y }, half) = self.on_glass(point);
        let bulge = [1.3 * CURVE[0] * (y / half[1]).powi(2), 1.3 * CURVE[1] * (x / half[0]).powi(2)];
        Point { x: x * (1.0 + bulge[0]), y: y * (1.0 + bulge[1]) }.outside_box(half[0], half[1], 26.0)
    }

    /// The distance outside the rim, where the face of the case starts to slope in to the glass.
    pub(super) fn outside_rim(&self, point: Point) -> f32 {
        let (point, half) = self.on_glass(point);
        point.outside_box(half[0] + 30.0, half[1] + 12.0, 18.0)
    }
}

/// The largest picture in `room` whose pixels are a whole number wide, and a whole number tall
/// too unless that would spoil their shape.
fn whole_scale(room: [f32; 2], tallness: f32) -> Option<[f32; 2]> {
    let picture = |across: u32| {
        let (across, down) = (across as f32, across as f32 * tallness);
        let whole = if (down.round() / down - 1.0).abs() < 0.12 { down.round() } else { down };
        [whole, down].map(|down| [across * WIDTH as f32, down * HEIGHT as f32])
    };
    let fits = |picture: &[f32; 2]| picture[0] <= room[0] + 0.01 && picture[1] <= room[1] + 0.01;
    (1..=room[0] as u32 / WIDTH as u32).rev().flat_map(picture).find(fits)
}
