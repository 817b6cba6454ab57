//! The control strip: the band of the case below the glass, and everything on it.
//!
//! ```text
//! ----------------------------------- seam -----------------------------------
//!  ||||||||   [GEN 1103  POP 116]   life13h   * (knob)  [full]  lamp  [power]
//!   vents           readout                              screen
//! ```
//!
//! Points here are in case units, measured from the left end of the strip's centre line. [`height`] gives the shape
//! of the plastic, and [`decorate`] paints over it once it is lit.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use super::light::{BLACK, Light, add_scaled, blend, smoothstep};
use super::readout;
use super::shape::{Point, coverage, text_coverage};
use crate::monitor_state::{CaseControl, Lamp, MonitorState};

pub const HALF_HEIGHT: f32 = 32.0;
/// Nothing of the strip reaches above this, not even the slope of its seam.
const TOP: f32 = -HALF_HEIGHT - 4.0;

const VENTS_X: Range<f32> = 52.0..232.0;
const VENT_PITCH: f32 = 10.0;
const NAME_X: f32 = 790.0;
const SUN_X: f32 = 951.0;
const LAMP_X: f32 = 1120.0;
/// How far to each side the lamp's glow reaches.
const LAMP_REACH: f32 = 32.0;

const CONTROLS: [PlacedControl; 3] = [
    PlacedControl { control: CaseControl::Knob, x: 985.0, half_width: 18.0 },
    PlacedControl { control: CaseControl::FullScreen, x: 1056.0, half_width: 20.0 },
    PlacedControl { control: CaseControl::Power, x: 1194.0, half_width: 34.0 },
];
/// A click this far outside a control still presses it.
const CLICK_MARGIN: f32 = 5.0;
/// A control is shaded this far to each side.
const SHADING_MARGIN: f32 = 9.0;
/// Pressing or turning a control changes nothing further than this to each side.
const REPAINT_MARGIN: f32 = 6.0;
const CONTROL_HEIGHT: f32 = 5.5;
const PRESSED_BUTTON_HEIGHT: f32 = 1.2;
const KNOB_TRAVEL_DEGREES: f32 = 270.0;
const KNOB_RIDGES: f32 = 20.0;

const PRINT: Light = [0.115, 0.11, 0.10];
const SEAM_SHADOW: Light = [0.05, 0.04, 0.03];
const HOLE_SHADOW: Light = [0.012, 0.011, 0.009];
const CONTROL_SHADOW: Light = [0.03, 0.025, 0.02];
const LAMP_SOCKET: Light = [0.03, 0.03, 0.02];

/// The control that a click at `point` presses.
pub fn control_at(point: Point) -> Option<CaseControl> {
    for placed in &CONTROLS {
        let distance = point.relative_to(placed.x, 0.0).distance_to_box(placed.half_width, 18.0, 0.0);
        if distance < CLICK_MARGIN {
            return Some(placed.control);
        }
    }
    None
}

/// The parts of the strip, as ranges of x, that look different in two states. The readout is left out.
pub fn changed_parts(old: &MonitorState, new: &MonitorState) -> Vec<Range<f32>> {
    let mut parts = Vec::new();
    if old.lamp != new.lamp {
        parts.push(LAMP_X - LAMP_REACH..LAMP_X + LAMP_REACH);
    }
    if old.brightness != new.brightness || old.pressed != new.pressed {
        for placed in &CONTROLS {
            let reach = placed.half_width + REPAINT_MARGIN;
            parts.push(placed.x - reach..placed.x + reach);
        }
    }
    parts
}

/// How far a point stands out from the face of the case.
pub fn height(point: Point, state: &MonitorState) -> f32 {
    if point.y < TOP {
        return 0.0;
    }
    let seam = -1.3 * smoothstep(2.0, 0.0, distance_to_seam(point));
    let holes = -2.2 * smoothstep(1.2, -1.2, distance_to_holes(point));
    match PlacedControl::near(point) {
        Some(placed) => seam + holes + placed.height(point, state),
        None => seam + holes,
    }
}

/// Paints shadows, print and lights over the lit plastic. `pixel_size` is that of a window pixel.
pub fn decorate(point: Point, state: &MonitorState, pixel_size: f32, plastic: Light) -> Light {
    if point.y < TOP {
        return plastic;
    }
    let mut light = plastic;
    light = blend(light, SEAM_SHADOW, 0.6 * coverage(distance_to_seam(point) - 0.7, pixel_size));
    light = blend(light, HOLE_SHADOW, 0.95 * coverage(distance_to_holes(point) + 0.4, pixel_size));

    let name = text_coverage(point.relative_to(NAME_X, -15.0), "life13h", 2.0, pixel_size);
    let subtitle = text_coverage(point.relative_to(NAME_X, 7.0), "COLOR  DISPLAY", 1.0, pixel_size);
    light = blend(light, PRINT, name.max(0.8 * subtitle));
    let sun = coverage(distance_to_sun_symbol(point.relative_to(SUN_X, 0.0)), pixel_size);
    light = blend(light, PRINT, 0.85 * sun);

    if let Some(placed) = PlacedControl::near(point) {
        light = placed.decorate(point, state, pixel_size, light);
    }
    let readout_coverage = coverage(readout::distance_to_pane(point) + 1.0, pixel_size);
    if readout_coverage > 0.0 {
        light = blend(light, readout::shade(point, state, pixel_size), readout_coverage);
    }
    paint_lamp(point.relative_to(LAMP_X, 0.0), state.lamp, pixel_size, light)
}

fn distance_to_seam(point: Point) -> f32 {
    (point.y + HALF_HEIGHT).abs()
}

/// The holes in the plastic are the vents and the pane of the readout.
fn distance_to_holes(point: Point) -> f32 {
    if !VENTS_X.contains(&point.x) {
        return readout::distance_to_pane(point);
    }
    let from_vent_middle = (point.x - VENTS_X.start) % VENT_PITCH - VENT_PITCH / 2.0;
    Point { x: from_vent_middle, y: point.y }.distance_to_box(2.0, 15.0, 2.0)
}

/// A control and its place on the strip.
struct PlacedControl {
    control: CaseControl,
    x: f32,
    half_width: f32,
}

impl PlacedControl {
    /// The control that has a part in the shading of a point.
    fn near(point: Point) -> Option<&'static Self> {
        CONTROLS.iter().find(|placed| (point.x - placed.x).abs() < placed.half_width + SHADING_MARGIN)
    }

    /// The signed distance to its outline, from a point that is measured from its centre.
    fn distance(&self, local: Point) -> f32 {
        match self.control {
            CaseControl::Knob => local.length() - self.half_width,
            CaseControl::FullScreen | CaseControl::Power => local.distance_to_box(self.half_width, 16.0, 4.0),
        }
    }

    fn height(&self, point: Point, state: &MonitorState) -> f32 {
        let local = point.relative_to(self.x, 0.0);
        let distance = self.distance(local);
        let rounded_side = smoothstep(-0.5, -4.5, distance);
        if self.control != CaseControl::Knob {
            let is_pressed = state.pressed == Some(self.control);
            let top = if is_pressed { PRESSED_BUTTON_HEIGHT } else { CONTROL_HEIGHT };
            return top * rounded_side;
        }

        // The ridges round the knob's edge turn with it.
        let angle = local.y.atan2(local.x) - knob_angle(state);
        let wave = 0.4 * (angle * KNOB_RIDGES).cos();
        let ridges = wave * smoothstep(-7.0, -4.0, distance) * smoothstep(-0.5, -2.0, distance);
        CONTROL_HEIGHT * rounded_side + ridges
    }

    /// Paints the control's shadow, the gap round it, and its symbol.
    fn decorate(&self, point: Point, state: &MonitorState, pixel_size: f32, plastic: Light) -> Light {
        let local = point.relative_to(self.x, 0.0);
        let distance = self.distance(local);

        // The shadow is longest below and to the right.
        let shadow_shift = 0.12 * (local.y + 0.5 * local.x).clamp(-18.0, 18.0);
        let shadow = smoothstep(5.0, 0.0, distance - shadow_shift) * coverage(-distance, pixel_size);
        let gap = coverage((distance - 0.3).abs() - 0.9, pixel_size);
        let shadowed = blend(plastic, CONTROL_SHADOW, (0.35 * shadow).max(0.85 * gap));

        let distance_to_symbol = match self.control {
            CaseControl::Knob => distance_to_knob_pointer(local, knob_angle(state)),
            CaseControl::FullScreen => distance_to_full_screen_symbol(local),
            CaseControl::Power => distance_to_power_symbol(local),
        };
        blend(shadowed, PRINT, coverage(distance_to_symbol, pixel_size))
    }
}

/// How far the knob is turned, in radians clockwise from straight up.
fn knob_angle(state: &MonitorState) -> f32 {
    (state.brightness - 0.5) * KNOB_TRAVEL_DEGREES.to_radians()
}

fn distance_to_knob_pointer(point: Point, angle: f32) -> f32 {
    let (sin, cos) = angle.sin_cos();
    let turned_back = Point { x: point.x * cos + point.y * sin, y: point.y * cos - point.x * sin };
    turned_back.relative_to(0.0, -8.0).distance_to_box(1.1, 4.5, 1.0)
}

/// The symbol is the four corners of a frame.
fn distance_to_full_screen_symbol(point: Point) -> f32 {
    let frame = point.distance_to_box(9.0, 7.0, 0.5).abs() - 0.9;
    let upright_band = point.x.abs() - 4.0;
    let level_band = point.y.abs() - 2.5;
    frame.max(-upright_band).max(-level_band)
}

/// The symbol is a ring with a bar through a gap at its top.
fn distance_to_power_symbol(point: Point) -> f32 {
    let ring = (point.relative_to(0.0, 1.0).length() - 6.8).abs() - 1.0;
    let gap = point.relative_to(0.0, -6.0).distance_to_box(3.4, 4.0, 0.0);
    let bar = point.relative_to(0.0, -4.0).distance_to_box(1.0, 4.6, 1.0);
    ring.max(-gap).min(bar)
}

/// The symbol for brightness is a ring with eight rays.
fn distance_to_sun_symbol(point: Point) -> f32 {
    let longer = point.x.abs().max(point.y.abs());
    let to_nearest_axis = point.x.abs().min(point.y.abs());
    let to_nearest_diagonal = (longer - to_nearest_axis) * FRAC_1_SQRT_2;
    let endless_rays = to_nearest_axis.min(to_nearest_diagonal) - 0.65;
    let band_of_rays = (point.length() - 6.6).abs() - 1.4;
    let ring = (point.length() - 2.8).abs() - 0.7;
    ring.min(endless_rays.max(band_of_rays))
}

struct LampColours {
    edge: Light,
    middle: Light,
    /// The light that falls on the plastic round the lamp.
    glow: Light,
}

impl LampColours {
    fn of(lamp: Lamp) -> Self {
        match lamp {
            Lamp::Running => {
                Self { edge: [0.02, 0.50, 0.04], middle: [0.40, 1.0, 0.32], glow: [0.0, 0.16, 0.0] }
            }
            Lamp::Paused => {
                Self { edge: [0.65, 0.20, 0.0], middle: [1.0, 0.62, 0.08], glow: [0.17, 0.05, 0.0] }
            }
            Lamp::Recording => {
                Self { edge: [0.7, 0.01, 0.0], middle: [1.0, 0.14, 0.08], glow: [0.3, 0.0, 0.0] }
            }
            Lamp::Off => Self { edge: [0.008, 0.02, 0.008], middle: [0.02, 0.05, 0.02], glow: BLACK },
        }
    }
}

/// `point` is measured from the lamp's centre.
fn paint_lamp(point: Point, lamp: Lamp, pixel_size: f32, plastic: Light) -> Light {
    let colours = LampColours::of(lamp);
    let distance = point.distance_to_box(9.0, 4.0, 2.0);
    let lens = blend(colours.edge, colours.middle, smoothstep(0.0, -3.6, distance));

    let mut light = blend(plastic, LAMP_SOCKET, 0.8 * smoothstep(2.2, 0.8, distance));
    light = blend(light, lens, coverage(distance, pixel_size));
    add_scaled(light, colours.glow, smoothstep(18.0, -4.0, distance).powi(2))
}
