//! Where the mouse is, what it is dragging, and the timers that depend on it.

use std::time::Duration;

use super::context::UiContext;
use super::menu_bar;
use crate::app::action::{DragTool, ViewAction};
use crate::app::input::{Gesture, Pointer};
use crate::app::model::{Command, PointedCell};
use crate::app::view_command::ViewCommand;
use crate::geom::{CellPos, VgaPos};
use crate::monitor_state::CaseControl;
use crate::vga::Resolution;

/// While the world runs, the mark on the cell under the pointer goes after the mouse has been still for this long.
const POINTER_MARK_TIME: Duration = Duration::from_secs(3);
/// A pointer that has been still for this long was not just passing through.
const REST_TIME: Duration = Duration::from_millis(300);
const MENU_BAR_TIME: Duration = Duration::from_secs(2);
/// A touchpad sends a stream of notches. After a burst of them, one in each interval zooms and the rest are dropped.
const ZOOM_INTERVAL: Duration = Duration::from_millis(140);
const ZOOM_BURST: u32 = 4;
/// The pixels that one notch of sideways scrolling pans.
const PAN_PER_NOTCH: i32 = 6;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
/// The interface pixels that the pointer may move between the halves of a double click.
const DOUBLE_CLICK_DISTANCE: u32 = 2;
/// The window pixels of dragging for the knob's whole travel.
const KNOB_TRAVEL: f32 = 200.0;

/// What a held button is dragging.
#[derive(Clone, Copy, PartialEq)]
pub enum DragTarget {
    Control {
        control: CaseControl,
        has_moved: bool,
    },
    Cells,
    View,
    ScrollBar,
    /// The point of a new arrow, whose tail is at this cell.
    Arrow {
        tail: CellPos,
    },
}

/// A click that closed something. The second half of a double click would land on whatever that uncovered.
struct ClosingClick {
    pixel: VgaPos,
    time_left: Duration,
}

#[derive(Default)]
pub struct Mouse {
    /// None while the mouse is outside the window.
    pointer: Option<Pointer>,
    pub(super) resolution: Resolution,
    pub(super) drag_target: Option<DragTarget>,
    time_still: Duration,
    menu_bar_time_left: Duration,
    /// Each zoom adds an interval to this, and time takes it away again.
    zoom_backlog: Duration,
    closing_click: Option<ClosingClick>,
}

impl Mouse {
    /// The pixel of the picture that the pointer is on.
    pub fn on_screen(&self) -> Option<VgaPos> {
        self.pointer.map(|pointer| pointer.vga).filter(|&pixel| self.resolution.area().contains(pixel))
    }

    /// The same in interface pixels.
    pub fn on_interface(&self) -> Option<VgaPos> {
        self.on_screen().map(|pixel| self.resolution.to_interface(pixel))
    }

    /// Where the pointer is, unless it is on the menu bar or has only just been used on a menu or a dialog.
    pub fn over_cells(&self) -> Option<VgaPos> {
        if self.is_on_menu_bar() || self.closing_click.is_some() {
            return None;
        }
        self.on_screen()
    }

    pub fn shows_menu_bar(&self) -> bool {
        !self.menu_bar_time_left.is_zero()
    }

    fn is_on_menu_bar(&self) -> bool {
        self.on_screen().is_some_and(|pixel| self.is_under_menu_bar(pixel))
    }

    /// Whether the menu bar is shown over a pixel of the picture.
    pub(super) fn is_under_menu_bar(&self, pixel: VgaPos) -> bool {
        let bar = menu_bar::bar_area(self.resolution.interface_area());
        self.shows_menu_bar() && bar.contains(self.resolution.to_interface(pixel))
    }

    pub fn has_moved_lately(&self) -> bool {
        self.time_still < POINTER_MARK_TIME
    }

    pub(super) fn has_rested(&self) -> bool {
        self.time_still >= REST_TIME
    }

    pub fn tail_of_new_arrow(&self) -> Option<CellPos> {
        match self.drag_target {
            Some(DragTarget::Arrow { tail }) => Some(tail),
            _ => None,
        }
    }

    pub fn pressed_control(&self) -> Option<CaseControl> {
        match self.drag_target {
            Some(DragTarget::Control { control, .. }) => Some(control),
            _ => None,
        }
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        self.time_still += elapsed;
        self.zoom_backlog = self.zoom_backlog.saturating_sub(elapsed);
        // The bar does not vanish from under the pointer, or the next click on it would draw.
        if !self.is_on_menu_bar() {
            self.menu_bar_time_left = self.menu_bar_time_left.saturating_sub(elapsed);
        }
        if let Some(click) = &mut self.closing_click {
            click.time_left = click.time_left.saturating_sub(elapsed);
            if click.time_left.is_zero() {
                self.closing_click = None;
            }
        }
    }

    /// How soon one of the timers changes what is on the screen.
    pub(super) fn next_wake(&self) -> Option<Duration> {
        if let Some(click) = &self.closing_click {
            return Some(click.time_left);
        }
        if self.shows_menu_bar() && !self.is_on_menu_bar() {
            return Some(self.menu_bar_time_left);
        }
        None
    }

    pub(super) fn ignore_double_click_at(&mut self, pixel: VgaPos) {
        self.closing_click = Some(ClosingClick { pixel, time_left: DOUBLE_CLICK_TIME });
    }

    /// Returns true, once, if a click now is the second half of a double click that is to be ignored.
    pub(super) fn take_ignored_click(&mut self) -> bool {
        self.closing_click.take().is_some()
    }

    /// Moves the pointer, and with it whatever is being dragged.
    pub(super) fn move_to(&mut self, gesture: Gesture, to: Pointer, context: &mut UiContext) {
        let previous = self.pointer.replace(to);
        self.time_still = Duration::ZERO;
        if gesture == Gesture::Move && previous != Some(to) && self.drag_target.is_none() && !to.is_finger {
            self.menu_bar_time_left = MENU_BAR_TIME;
        }
        if let Some(click) = &self.closing_click {
            let pixel = self.resolution.to_interface(to.vga);
            let distance = click.pixel.x.abs_diff(pixel.x).max(click.pixel.y.abs_diff(pixel.y));
            if distance > DOUBLE_CLICK_DISTANCE {
                self.closing_click = None;
            }
        }
        self.drag(previous.unwrap_or(to), to, context);
    }

    fn drag(&mut self, from: Pointer, to: Pointer, context: &mut UiContext) {
        match &mut self.drag_target {
            Some(DragTarget::Control { control: CaseControl::Knob, has_moved })
                if from.window != to.window =>
            {
                *has_moved = true;
                let right = to.window.x - from.window.x;
                let up = from.window.y - to.window.y;
                context.view_command(ViewCommand::TurnKnob((right + up) as f32 / KNOB_TRAVEL));
            }
            Some(DragTarget::View) => {
                let right = from.vga.x - to.vga.x;
                let down = from.vga.y - to.vga.y;
                context.view_command(ViewCommand::Pan { right, down });
            }
            Some(DragTarget::Cells) => context.command(Command::Drag(pointed_cell(to.vga, context))),
            _ => {}
        }
    }

    /// Ends any drag.
    pub(super) fn release(&mut self, context: &mut UiContext) {
        match self.drag_target.take() {
            Some(DragTarget::Cells) => context.command(Command::Release),
            Some(DragTarget::Control { control: CaseControl::Knob, has_moved: false }) => {
                context.view_command(ViewCommand::ClickKnob);
            }
            _ => {}
        }
    }

    pub(super) fn leave_window(&mut self, context: &mut UiContext) {
        self.release(context);
        self.pointer = None;
    }

    pub(super) fn zoom_by_wheel(&mut self, closer: bool, context: &mut UiContext) {
        if self.zoom_backlog > ZOOM_INTERVAL * (ZOOM_BURST - 1) {
            return;
        }
        self.zoom_backlog += ZOOM_INTERVAL;
        context.view_command(ViewCommand::Act(ViewAction::Zoom { closer }));
    }

    pub(super) fn pan_by_wheel(&self, is_rightwards: bool, context: &mut UiContext) {
        let right = if is_rightwards { PAN_PER_NOTCH } else { -PAN_PER_NOTCH };
        context.view_command(ViewCommand::Pan { right: right * self.resolution.scale(), down: 0 });
    }

    /// Starts to pan by dragging.
    pub(super) fn grab_view(&mut self, context: &mut UiContext) {
        self.release(context);
        self.drag_target = Some(DragTarget::View);
    }

    /// Starts to draw, select or place.
    pub(super) fn press_on_cells(&mut self, pointer: Pointer, tool: DragTool, context: &mut UiContext) {
        self.drag_target = Some(DragTarget::Cells);
        self.menu_bar_time_left = Duration::ZERO;
        let pointed = pointed_cell(pointer.vga, context);
        context.command(match tool {
            DragTool::Shape(shape) if !pointer.shift => Command::BeginShape(shape, pointed),
            _ => Command::Press { pointed, with_shift: pointer.shift || tool == DragTool::Select },
        });
    }
}

fn pointed_cell(pixel: VgaPos, context: &UiContext) -> PointedCell {
    PointedCell { cell: context.viewport.cell_at(pixel), visible: context.viewport.visible() }
}
