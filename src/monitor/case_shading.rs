//! The colour of any one pixel of the beige case, or of the wall behind it.
//!
//! The case is a *height field*: a function says how far each point stands out towards the viewer. A cut from the
//! left edge to the glass looks like this:
//!
//! ```text
//!            face
//!        .----------. rim
//!  edge /            \ bevel
//! _____|              \_______
//!  wall                 glass
//! ```
//!
//! The slope at a pixel says which way the plastic faces there, and so how brightly it is lit by the room's light,
//! which is at the upper left. Print, lights and dark seams are then painted over the lit plastic.

use super::control_strip;
use super::layout::{CASE_WIDTH, MonitorLayout};
use super::light::{BLACK, Light, add_scaled, blend, noise, smoothstep};
use super::shape::Point;
use crate::monitor_state::MonitorState;

const BEIGE: Light = [0.70, 0.625, 0.485];
const WALL: Light = [0.013, 0.014, 0.017];
const OUTLINE: Light = [0.07, 0.058, 0.04];
/// The black seal between the bevel and the glass.
const GASKET: Light = [0.001; 3];

/// A direction of length 1: right, down, and towards the viewer.
type Direction = [f32; 3];
const TOWARDS_ROOM_LIGHT: Direction = [-0.36, -0.61, 0.706];
/// Plastic that faces half way between the room's light and the viewer shows a highlight.
const HIGHLIGHT_DIRECTION: Direction = [-0.195, -0.33, 0.924];

/// How far the glass lies behind the face, in case units.
const GLASS_DEPTH: f32 = 24.0;
/// The width of the rounded edge of the case.
const EDGE_WIDTH: f32 = 11.0;

/// The light of a window pixel that is not glass, without the picture's glow.
pub fn shade_pixel(layout: &MonitorLayout, state: &MonitorState, x: u32, y: u32) -> Light {
    let point = layout.case_point(x, y);
    let pixel_size = 1.0 / layout.case_scale;
    let distance_to_case = layout.distance_to_case(point);
    let wall = shade_wall(layout, x, y, distance_to_case);
    if distance_to_case > pixel_size {
        return wall;
    }

    let mut light = shade_plastic(layout, state, point, pixel_size, noise(x, y));
    light = control_strip::decorate(layout.strip_point(point), state, pixel_size, light);
    light = blend(light, OUTLINE, smoothstep(-2.8, -0.8, distance_to_case));
    light = blend(GASKET, light, smoothstep(1.0, 3.0 + pixel_size, layout.distance_to_glass(point)));
    blend(light, wall, smoothstep(-pixel_size, pixel_size, distance_to_case))
}

/// How far down the bevel a point is, from 0 on the face of the case to 1 at the glass.
pub fn bevel_depth(layout: &MonitorLayout, point: Point) -> f32 {
    let inside_rim = -layout.distance_to_rim(point);
    if inside_rim < -2.0 {
        return 0.0;
    }
    // A parabola rounds off the crease, within two units of the rim.
    let from_rim = if inside_rim < 2.0 { (inside_rim + 2.0).powi(2) / 8.0 } else { inside_rim };
    let to_glass = layout.distance_to_glass(point).max(0.0);
    from_rim / (from_rim + to_glass + 0.01)
}

/// The wall is darker towards the floor, and in the shadow of the case.
fn shade_wall(layout: &MonitorLayout, x: u32, y: u32, distance_to_case: f32) -> Light {
    let way_down = y as f32 / layout.size.height as f32;
    let unshadowed = 0.3 + 0.7 * smoothstep(0.0, 90.0, distance_to_case);
    let brightness = (1.0 - 0.6 * way_down) * unshadowed * (1.0 + 0.04 * noise(x, y));
    add_scaled(BLACK, WALL, brightness)
}

fn shade_plastic(
    layout: &MonitorLayout,
    state: &MonitorState,
    point: Point,
    pixel_size: f32,
    noise: f32,
) -> Light {
    // Slopes are taken across a whole pixel, which smooths fine detail in a small window.
    let step = pixel_size.max(0.8) / 2.0;
    let height_at = |dx: f32, dy: f32| height(layout, state, Point { x: point.x + dx, y: point.y + dy });
    let normal_x = (height_at(-step, 0.0) - height_at(step, 0.0)) / (2.0 * step);
    let normal_y = (height_at(0.0, -step) - height_at(0.0, step)) / (2.0 * step);
    let normal_length = (normal_x * normal_x + normal_y * normal_y + 1.0).sqrt();
    // This is the cosine of the angle between a direction and the way that the plastic faces.
    let facing = |[x, y, z]: Direction| ((normal_x * x + normal_y * y + z) / normal_length).max(0.0);

    let nearness_to_room_light = 1.14 - 0.22 * point.x / CASE_WIDTH - 0.2 * point.y / layout.case_height;
    let unshadowed = 1.0 - 0.6 * bevel_depth(layout, point);
    let diffuse = (0.14 + 1.02 * facing(TOWARDS_ROOM_LIGHT)) * nearness_to_room_light * unshadowed;
    let highlight = 0.09 * facing(HIGHLIGHT_DIRECTION).powi(32);
    add_scaled([highlight; 3], BEIGE, diffuse * (1.0 + 0.022 * noise))
}

/// How far a point stands out from the face of the case.
fn height(layout: &MonitorLayout, state: &MonitorState, point: Point) -> f32 {
    let into_edge = (layout.distance_to_case(point) + EDGE_WIDTH).max(0.0);
    let edge_drop = into_edge.powi(2) * 0.065;
    let bevel_drop = GLASS_DEPTH * bevel_depth(layout, point);
    control_strip::height(layout.strip_point(point), state) - bevel_drop - edge_drop
}
