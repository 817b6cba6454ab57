//! Where the mouse is, and what it has hold of.

use std::time::Duration;

use super::intent::{Context, ViewCommand};
use crate::app::action::ViewAction;
use crate::app::event::{Button, Gesture, Pointer};
use crate::app::model::{Aim, Command};
use crate::geom::VgaPos;
use crate::panel::Control;
use crate::vga::SCREEN;

/// While the world runs, the pointer's mark goes away after the mouse has been still for this long.
const MARK_TIME: Duration = Duration::from_secs(3);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// Window pixels of dragging for the knob's whole travel.
const KNOB_TRAVEL: f32 = 200.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Grip {
    #[default]
    Nothing,
    Control {
        control: Control,
        has_moved: bool,
    },
    Cells,
    View,
    ScrollBar,
}

#[derive(Default)]
pub struct Mouse {
    pointer: Option<Pointer>,
    still_for: Duration,
    pub(super) grip: Grip,
    /// Where and how long ago a click made a dialog act.
    decisive_click: Option<(VgaPos, Duration)>,
}

impl Mouse {
    pub fn on_screen(&self) -> Option<VgaPos> {
        self.pointer.map(|pointer| pointer.vga).filter(|&pixel| SCREEN.contains(pixel))
    }

    /// Where it is, or with no pointer the middle of the screen.
    pub fn focus(&self) -> VgaPos {
        self.on_screen().unwrap_or(SCREEN.centre())
    }

    pub fn moved_lately(&self) -> bool {
        self.still_for < MARK_TIME
    }

    pub fn pressed_control(&self) -> Option<Control> {
        if let Grip::Control { control, .. } = self.grip { Some(control) } else { None }
    }

    pub(super) fn pass(&mut self, elapsed: Duration) {
        self.still_for += elapsed;
        self.decisive_click =
            self.decisive_click.map(|(at, age)| (at, age + elapsed)).filter(|&(_, age)| age < DOUBLE_CLICK);
    }

    pub(super) fn note_decisive_click(&mut self, pixel: VgaPos) {
        self.decisive_click = Some((pixel, Duration::ZERO));
    }

    /// Whether a press is the rest of a double click, and would land on whatever the first half uncovered.
    pub(super) fn takes_as_echo(&mut self, pixel: VgaPos) -> bool {
        let first = self.decisive_click.take();
        first.is_some_and(|(at, _)| at.x.abs_diff(pixel.x).max(at.y.abs_diff(pixel.y)) <= 2)
    }

    /// Drags whatever it holds along.
    pub(super) fn move_to(&mut self, to: Pointer, context: &mut Context) {
        let from = self.pointer.replace(to).unwrap_or(to);
        self.still_for = Duration::ZERO;
        match &mut self.grip {
            Grip::Control { control: Control::Knob, has_moved } if from.window != to.window => {
                *has_moved = true;
                let pixels = (to.window.x - from.window.x) - (to.window.y - from.window.y);
                context.show(ViewCommand::TurnKnob(pixels as f32 / KNOB_TRAVEL));
            }
            Grip::View => {
                context.show(ViewCommand::Pan { right: from.vga.x - to.vga.x, down: from.vga.y - to.vga.y })
            }
            Grip::Cells => context.command(Command::Drag(aim(to.vga, context))),
            _ => {}
        }
    }

    /// Lets go of whatever it holds.
    pub(super) fn release(&mut self, context: &mut Context) {
        match std::mem::take(&mut self.grip) {
            Grip::Cells => context.command(Command::Release),
            Grip::Control { control: Control::Knob, has_moved: false } => {
                context.show(ViewCommand::ClickKnob)
            }
            _ => {}
        }
    }

    pub(super) fn leave(&mut self, context: &mut Context) {
        self.release(context);
        self.pointer = None;
    }

    /// A press or a turn of the wheel over the cells.
    pub(super) fn touch_cells(&mut self, gesture: Gesture, pointer: Pointer, context: &mut Context) {
        match gesture {
            Gesture::Wheel { up } => context.show(ViewCommand::Act(ViewAction::Zoom { closer: up })),
            Gesture::Press(Button::Middle) => {
                self.release(context);
                self.grip = Grip::View;
            }
            _ => {
                self.grip = Grip::Cells;
                context.command(Command::Press { aim: aim(pointer.vga, context), selects: pointer.shift });
            }
        }
    }
}

fn aim(pixel: VgaPos, context: &Context) -> Aim {
    Aim { cell: context.viewport.cell_at(pixel), visible: context.viewport.visible() }
}
