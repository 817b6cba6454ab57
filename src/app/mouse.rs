//! What the mouse does: on the case, in a dialog, on the census panel, and among the cells.

use std::time::Duration;

use super::dialog::Request;
use super::editor::Tool;
use super::keys::Action;
use super::{App, Button, Effect, Gesture, Pointer};
use crate::geom::{CellPos, VgaPos};
use crate::panel::Control;
use crate::scene::identify::PANEL;
use crate::vga::SCREEN;

/// While the world runs, the pointer's mark goes away after the mouse has been still for this long.
const MARK_TIME: Duration = Duration::from_secs(3);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// Window pixels of dragging for the knob's whole travel.
const KNOB_TRAVEL: f32 = 200.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Grip {
    #[default]
    Nothing,
    Control {
        control: Control,
        has_moved: bool,
    },
    View,
    ScrollBar,
}

#[derive(Default)]
pub struct Mouse {
    pointer: Option<Pointer>,
    still_for: Duration,
    grip: Grip,
    /// Where and how long ago a click made a dialog act.
    decisive_click: Option<(VgaPos, Duration)>,
}

impl Mouse {
    pub fn pass(&mut self, elapsed: Duration) {
        self.still_for += elapsed;
        self.decisive_click =
            self.decisive_click.map(|(at, age)| (at, age + elapsed)).filter(|&(_, age)| age < DOUBLE_CLICK);
    }

    /// Whether a press is the rest of a double click, and would land on whatever the first half uncovered.
    fn takes_as_echo(&mut self, pixel: VgaPos) -> bool {
        self.decisive_click
            .take()
            .is_some_and(|(at, _)| at.x.abs_diff(pixel.x).max(at.y.abs_diff(pixel.y)) <= 2)
    }

    pub fn on_screen(&self) -> Option<VgaPos> {
        self.pointer.map(|pointer| pointer.vga).filter(|&pixel| SCREEN.contains(pixel))
    }

    pub fn moved_lately(&self) -> bool {
        self.still_for < MARK_TIME
    }

    pub fn pressed_control(&self) -> Option<Control> {
        if let Grip::Control { control, .. } = self.grip { Some(control) } else { None }
    }
}

impl App {
    pub(super) fn on_mouse(&mut self, gesture: Gesture, pointer: Pointer) {
        let before = self.mouse.pointer.replace(pointer).unwrap_or(pointer);
        self.mouse.still_for = Duration::ZERO;
        self.drag(before, pointer);
        match (gesture, pointer.control) {
            (Gesture::Move, _) | (Gesture::Release(Button::Right), _) => {}
            (Gesture::Release(_), _) => {
                if self.mouse.grip == (Grip::Control { control: Control::Knob, has_moved: false }) {
                    self.hardware.click_knob();
                }
                self.end_drag();
            }
            (Gesture::Wheel { up }, Some(Control::Knob)) => {
                self.hardware.turn_knob(if up { 0.0625 } else { -0.0625 })
            }
            (Gesture::Press(Button::Left), Some(control)) => {
                match control {
                    Control::Power => self.hardware.press_power(),
                    Control::FullScreen => self.act(Action::FullScreen),
                    Control::Knob => {}
                }
                self.end_drag();
                self.mouse.grip = Grip::Control { control, has_moved: false };
            }
            _ if !self.hardware.is_on() => {}
            (Gesture::Press(Button::Left), _) if self.mouse.takes_as_echo(pointer.vga) => {}
            _ if self.dialogs.is_open() => self.on_dialog(gesture, pointer.vga),
            (Gesture::Press(Button::Left), _) if self.shows_progress() => self.timeline.cancel_seek(),
            (Gesture::Press(Button::Right), _) => self.act(Action::Step),
            _ if SCREEN.contains(pointer.vga) => self.on_picture(gesture, pointer),
            _ => {}
        }
    }

    fn on_dialog(&mut self, gesture: Gesture, pixel: VgaPos) {
        let is_click = gesture == Gesture::Press(Button::Left);
        if is_click && self.dialogs.has_scroll_bar_at(pixel) {
            self.mouse.grip = Grip::ScrollBar;
            return self.dialogs.drag_thumb_to(pixel.y);
        }
        let request = self.dialogs.on_mouse(gesture, pixel);
        let acts = !matches!(request, None | Some(Request::Host(Effect::Preview(_))));
        if is_click && (acts || !self.dialogs.is_open()) {
            self.mouse.decisive_click = Some((pixel, Duration::ZERO));
        }
        self.carry_out(request);
    }

    fn on_picture(&mut self, gesture: Gesture, pointer: Pointer) {
        if let Some(identify) = self.identify.as_mut().filter(|_| PANEL.contains(pointer.vga)) {
            if let Gesture::Wheel { up } = gesture {
                identify.scroll(if up { -1 } else { 1 });
            } else if let Some(view) =
                identify.example_at(pointer.vga, self.timeline.world(), &self.canvas.viewport)
            {
                self.canvas.viewport = view;
            }
            return;
        }
        if let Gesture::Wheel { up } = gesture {
            return self.zoom(up);
        }
        self.end_drag();
        let cell = self.pointed_cell();
        let result = match &self.editor.tool {
            _ if gesture == Gesture::Press(Button::Middle) => {
                self.mouse.grip = Grip::View;
                Ok(())
            }
            Tool::Placing(_) => self.editor.place(&mut self.timeline, cell),
            _ if pointer.shift => {
                self.editor.tool = Tool::Selecting { anchor: cell };
                self.editor.drag_to(&mut self.timeline, cell, self.canvas.viewport.visible())
            }
            _ => {
                self.editor.selection = None;
                self.editor.begin_stroke(&mut self.timeline, cell)
            }
        };
        match result {
            Ok(()) => self.message = None,
            Err(error) => self.say(error),
        }
    }

    fn drag(&mut self, from: Pointer, to: Pointer) {
        match &mut self.mouse.grip {
            Grip::Control { control: Control::Knob, has_moved } if from.window != to.window => {
                *has_moved = true;
                let pixels = (to.window.x - from.window.x) - (to.window.y - from.window.y);
                self.hardware.turn_knob(pixels as f32 / KNOB_TRAVEL);
            }
            Grip::ScrollBar => self.dialogs.drag_thumb_to(to.vga.y),
            Grip::View => self.pan(from.vga.x - to.vga.x, from.vga.y - to.vga.y),
            _ => {}
        }
        let (viewport, revision) = (self.canvas.viewport, self.timeline.revision());
        if let Err(error) =
            self.editor.drag_to(&mut self.timeline, viewport.cell_at(to.vga), viewport.visible())
        {
            self.say(error);
        }
        if self.timeline.revision() != revision {
            self.unsaved_stroke.get_or_insert_default();
        }
    }

    /// The cell under the pointer, or with no pointer the one in the middle of the screen.
    pub(super) fn pointed_cell(&self) -> CellPos {
        self.canvas.viewport.cell_at(self.mouse.on_screen().unwrap_or(SCREEN.centre()))
    }

    /// Lets go of whatever the mouse holds. A finished stroke is saved before anything can replace it.
    pub(super) fn end_drag(&mut self) {
        self.mouse.grip = Grip::Nothing;
        self.editor.release(&mut self.timeline);
        self.autosave();
    }

    pub(super) fn on_mouse_gone(&mut self) {
        self.end_drag();
        self.mouse.pointer = None;
    }
}
