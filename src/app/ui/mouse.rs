//! Where the mouse is, and what it has hold of.

use std::time::Duration;

use super::context::{UiContext, ViewCommand};
use super::menu::BAR;
use crate::app::action::ViewAction;
use crate::app::event::{Gesture, Pointer};
use crate::app::model::{Command, PointedCell};
use crate::geom::VgaPos;
use crate::panel::Control;
use crate::vga::SCREEN;

/// While the world runs, the pointer's mark goes away after the mouse has been still for this long.
const MARK_TIME: Duration = Duration::from_secs(3);
const BAR_TIME: Duration = Duration::from_secs(2);
/// A touchpad sends a stream of notches. After a burst of them the zoom keeps to this pace, and drops the rest.
const ZOOM_PACE: Duration = Duration::from_millis(140);
const ZOOM_BURST: u32 = 4;
/// The pixels that one notch of sideways scrolling pans.
const SCROLL_STEP: i32 = 6;
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// Window pixels of dragging for the knob's whole travel.
const KNOB_TRAVEL: f32 = 200.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum DragTarget {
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
    /// How much longer the menu bar stays.
    bar_for: Duration,
    zoom_debt: Duration,
    pub(super) grip: DragTarget,
    /// Where and how long ago a click made a dialog act.
    decisive_click: Option<(VgaPos, Duration)>,
}

impl Mouse {
    pub fn on_screen(&self) -> Option<VgaPos> {
        self.pointer.map(|pointer| pointer.vga).filter(|&pixel| SCREEN.contains(pixel))
    }

    /// Where it is, unless it is on the menu bar, or has only just been used on a menu or a dialog.
    pub fn among_cells(&self) -> Option<VgaPos> {
        self.on_screen().filter(|_| !self.is_on_bar() && self.decisive_click.is_none())
    }

    pub fn wants_bar(&self) -> bool {
        !self.bar_for.is_zero()
    }

    fn is_on_bar(&self) -> bool {
        self.wants_bar() && self.on_screen().is_some_and(|pixel| BAR.contains(pixel))
    }

    /// When something of its own next goes from the screen.
    pub(super) fn next_wake(&self) -> Option<Duration> {
        let echo = self.decisive_click.map(|(_, age)| DOUBLE_CLICK - age);
        echo.or(Some(self.bar_for).filter(|_| self.wants_bar() && !self.is_on_bar()))
    }

    pub fn moved_lately(&self) -> bool {
        self.still_for < MARK_TIME
    }

    pub fn pressed_control(&self) -> Option<Control> {
        if let DragTarget::Control { control, .. } = self.grip { Some(control) } else { None }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.still_for += elapsed;
        self.zoom_debt = self.zoom_debt.saturating_sub(elapsed);
        // The bar does not vanish from under the pointer, or the next click on it would draw.
        if !self.is_on_bar() {
            self.bar_for = self.bar_for.saturating_sub(elapsed);
        }
        self.decisive_click =
            self.decisive_click.map(|(at, age)| (at, age + elapsed)).filter(|&(_, age)| age < DOUBLE_CLICK);
    }

    pub(super) fn note_decisive_click(&mut self, pixel: VgaPos) {
        self.decisive_click = Some((pixel, Duration::ZERO));
    }

    /// Whether a press is the rest of a double click, and would land on whatever the first half uncovered.
    pub(super) fn takes_as_echo(&mut self) -> bool {
        self.decisive_click.take().is_some()
    }

    /// Drags whatever it holds along.
    pub(super) fn move_to(&mut self, gesture: Gesture, to: Pointer, context: &mut UiContext) {
        let old = self.pointer.replace(to);
        let from = old.unwrap_or(to);
        if gesture == Gesture::Move && old != Some(to) && self.grip == DragTarget::Nothing {
            self.bar_for = BAR_TIME;
        }
        self.decisive_click.take_if(|(at, _)| at.x.abs_diff(to.vga.x).max(at.y.abs_diff(to.vga.y)) > 2);
        self.still_for = Duration::ZERO;
        match &mut self.grip {
            DragTarget::Control { control: Control::Knob, has_moved } if from.window != to.window => {
                *has_moved = true;
                let pixels = (to.window.x - from.window.x) - (to.window.y - from.window.y);
                context.show(ViewCommand::TurnKnob(pixels as f32 / KNOB_TRAVEL));
            }
            DragTarget::View => {
                context.show(ViewCommand::Pan { right: from.vga.x - to.vga.x, down: from.vga.y - to.vga.y })
            }
            DragTarget::Cells => context.command(Command::Drag(aim(to.vga, context))),
            _ => {}
        }
    }

    /// Lets go of whatever it holds.
    pub(super) fn release(&mut self, context: &mut UiContext) {
        match std::mem::take(&mut self.grip) {
            DragTarget::Cells => context.command(Command::Release),
            DragTarget::Control { control: Control::Knob, has_moved: false } => {
                context.show(ViewCommand::ClickKnob)
            }
            _ => {}
        }
    }

    pub(super) fn leave(&mut self, context: &mut UiContext) {
        self.release(context);
        self.pointer = None;
    }

    /// Zooms or pans by the wheel, or takes hold of the view.
    pub(super) fn move_view(&mut self, gesture: Gesture, context: &mut UiContext) {
        match gesture {
            Gesture::Wheel { .. } if self.zoom_debt > ZOOM_PACE * (ZOOM_BURST - 1) => {}
            Gesture::Wheel { up } => {
                self.zoom_debt += ZOOM_PACE;
                context.show(ViewCommand::Act(ViewAction::Zoom { closer: up }));
            }
            Gesture::Sideways { right } => context
                .show(ViewCommand::Pan { right: if right { SCROLL_STEP } else { -SCROLL_STEP }, down: 0 }),
            _ => {
                self.release(context);
                self.grip = DragTarget::View;
            }
        }
    }

    pub(super) fn press_cells(&mut self, pointer: Pointer, context: &mut UiContext) {
        (self.grip, self.bar_for) = (DragTarget::Cells, Duration::ZERO);
        context.command(Command::Press { aim: aim(pointer.vga, context), with_shift: pointer.shift });
    }
}

fn aim(pixel: VgaPos, context: &UiContext) -> PointedCell {
    PointedCell { cell: context.viewport.cell_at(pixel), visible: context.viewport.visible() }
}
