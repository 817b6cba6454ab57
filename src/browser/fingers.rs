//! Turns what fingers do into what a mouse would do.
//!
//! | Fingers | Mouse |
//! |---|---|
//! | A tap, or a drag | The same with the left button |
//! | A long press, and then a drag | The same with Shift, which selects |
//! | Two fingers | A drag with the middle button, and the wheel as they part or close |
//! | A drag while a piece floats | A move, and a click where the finger lifts |
//!
//! A finger that comes down may turn out to be any of these, so nothing is passed on until that is clear.

use std::f32::consts::SQRT_2;
use std::time::Duration;

use serde::Deserialize;

use crate::app::{Gesture, MouseButton};
use crate::geom::WindowPos;

const LONG_PRESS: Duration = Duration::from_millis(500);
/// The two fingers of a pinch never land together, so one finger draws only after this long alone.
const WAIT_FOR_SECOND_FINGER: Duration = Duration::from_millis(120);
/// Two fingers zoom one step each time that their distance changes by this factor.
const PINCH_STEP: f32 = SQRT_2;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finger {
    pub id: i64,
    pub phase: FingerPhase,
    pub x: i32,
    pub y: i32,
    /// How far this finger may slide and still count as resting. That depends on how dense the screen is.
    pub tolerance: f32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FingerPhase {
    Down,
    Move,
    Up,
    /// The system has taken the touch for itself.
    Cancel,
}

/// What a mouse would have done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseStep {
    Gesture {
        gesture: Gesture,
        at: WindowPos,
        shift: bool,
    },
    /// The pointer leaves, and that ends any drag.
    Gone,
}

#[derive(Default)]
enum State {
    /// Either no finger is down, or those that are down have had their turn.
    #[default]
    Idle,
    /// One finger is down, and `path` is where it has been.
    Undecided {
        since: Duration,
        path: Vec<WindowPos>,
        has_moved: bool,
    },
    Dragging,
    CarryingPiece,
    Pinching {
        distance_at_last_step: f32,
    },
}

#[derive(Default)]
pub struct Fingers {
    /// The ids and the positions of the fingers that are down, in the order of their landing.
    down: Vec<(i64, WindowPos)>,
    state: State,
    steps: Vec<MouseStep>,
}

impl Fingers {
    pub fn on_finger(&mut self, finger: Finger, now: Duration, is_placing: bool) {
        let at = WindowPos { x: finger.x, y: finger.y };
        if finger.phase == FingerPhase::Down {
            self.down.push((finger.id, at));
            self.on_landing(at, now, is_placing);
            return;
        }
        let Some(index) = self.down.iter().position(|&(id, _)| id == finger.id) else { return };
        if finger.phase == FingerPhase::Move {
            self.down[index].1 = at;
            self.on_move(at, finger.tolerance);
            return;
        }
        self.down.remove(index);
        if finger.phase == FingerPhase::Up {
            self.on_lift(at);
        }
        self.state = State::Idle;
        self.steps.push(MouseStep::Gone);
    }

    /// When a resting finger is next to be looked at.
    pub fn next_decision(&self) -> Option<Duration> {
        let State::Undecided { since, has_moved, .. } = self.state else { return None };
        Some(since + if has_moved { WAIT_FOR_SECOND_FINGER } else { LONG_PRESS })
    }

    /// Returns what the mouse has done since the last call.
    pub fn take_steps(&mut self, now: Duration) -> Vec<MouseStep> {
        if self.next_decision().is_some_and(|time| time <= now) {
            let is_long_press = matches!(self.state, State::Undecided { has_moved: false, .. });
            self.start_dragging(is_long_press);
        }
        std::mem::take(&mut self.steps)
    }

    fn on_landing(&mut self, at: WindowPos, now: Duration, is_placing: bool) {
        match self.down[..] {
            [_] if is_placing => {
                self.state = State::CarryingPiece;
                self.push(Gesture::Move, at);
            }
            [_] => self.state = State::Undecided { since: now, path: vec![at], has_moved: false },
            [(_, first), (_, second)] => {
                self.state = State::Pinching { distance_at_last_step: distance(first, second) };
                self.steps.push(MouseStep::Gone);
                self.push(Gesture::Press(MouseButton::Middle), midpoint(first, second));
            }
            _ => {}
        }
    }

    fn on_move(&mut self, at: WindowPos, tolerance: f32) {
        match &mut self.state {
            State::Idle => {}
            State::Undecided { path, has_moved, .. } => {
                *has_moved |= distance(path[0], at) > tolerance;
                if *has_moved {
                    path.push(at);
                }
            }
            State::Dragging | State::CarryingPiece => self.push(Gesture::Move, at),
            &mut State::Pinching { distance_at_last_step } => self.pinch(distance_at_last_step),
        }
    }

    fn pinch(&mut self, distance_at_last_step: f32) {
        let [(_, first), (_, second), ..] = self.down[..] else { return };
        let centre = midpoint(first, second);
        self.push(Gesture::Move, centre);

        let present_distance = distance(first, second);
        let have_parted = present_distance > distance_at_last_step * PINCH_STEP;
        let have_closed = present_distance < distance_at_last_step / PINCH_STEP;
        if have_parted || have_closed {
            self.push(Gesture::Wheel { up: have_parted }, centre);
            self.state = State::Pinching { distance_at_last_step: present_distance };
        }
    }

    fn on_lift(&mut self, at: WindowPos) {
        let release_at = match &self.state {
            State::Idle | State::Pinching { .. } => return,
            // A tap acts where the finger landed, however it rolled as it lifted.
            State::Undecided { path, .. } => {
                let last_of_path = path[path.len() - 1];
                self.start_dragging(false);
                last_of_path
            }
            State::CarryingPiece => {
                self.push(Gesture::Press(MouseButton::Left), at);
                at
            }
            State::Dragging => at,
        };
        self.push(Gesture::Release(MouseButton::Left), release_at);
    }

    /// Presses where the undecided finger landed, and catches up with it.
    fn start_dragging(&mut self, shift: bool) {
        let State::Undecided { path, .. } = std::mem::replace(&mut self.state, State::Dragging) else {
            return;
        };
        self.steps.push(MouseStep::Gesture {
            gesture: Gesture::Press(MouseButton::Left),
            at: path[0],
            shift,
        });
        for &at in &path[1..] {
            self.push(Gesture::Move, at);
        }
    }

    fn push(&mut self, gesture: Gesture, at: WindowPos) {
        self.steps.push(MouseStep::Gesture { gesture, at, shift: false });
    }
}

fn distance(from: WindowPos, to: WindowPos) -> f32 {
    ((to.x - from.x) as f32).hypot((to.y - from.y) as f32)
}

fn midpoint(first: WindowPos, second: WindowPos) -> WindowPos {
    WindowPos { x: first.x.midpoint(second.x), y: first.y.midpoint(second.y) }
}
