//! Hands each key and gesture to whoever the mode says has the input.

use super::form::Signal;
use super::mouse::Grip;
use super::{Context, Mode, Ui, ViewCommand, dialog};
use crate::app::action::{Action, Item, UiAction, WorldAction};
use crate::app::event::{Button, Effect, Gesture, Key, Pointer};
use crate::app::model::Command;
use crate::geom::VgaPos;
use crate::panel::Control;
use crate::vga::SCREEN;

/// A held Backspace doubles its stride each time it has repeated this often, after a gentle start.
const REPEATS_PER_DOUBLING: u32 = 15;
const KNOB_NOTCH: f32 = 0.0625;

impl Ui {
    pub fn on_key(&mut self, key: Key, repeats: u32, context: &mut Context) {
        use UiAction::{Dismiss, FullScreen, Quit, Screenshot};
        let item = Item::for_key(key).filter(|item| repeats == 0 || item.repeats);
        let is_typed = matches!(key, Key::Char(_))
            && matches!(self.mode.pictured(), Mode::Dialog { dialog, .. } if dialog.form.takes_text());
        match (&mut self.mode, item.map(|item| item.action)) {
            (_, Some(Action::Ui(action @ (FullScreen | Screenshot | Quit)))) if !is_typed => {
                self.act(action, context)
            }
            (Mode::Off { beneath }, Some(Action::Ui(Dismiss))) if matches!(**beneath, Mode::Board) => {
                self.act(Quit, context)
            }
            (Mode::Off { .. }, _) => self.mode.press_power(),
            (Mode::Dialog { dialog, .. }, _) => {
                let signal = dialog.form.on_key(key, repeats > 0);
                self.signal(signal, context);
            }
            (_, Some(Action::World(WorldAction::StepBack))) if repeats > 0 => {
                let doublings = (repeats / REPEATS_PER_DOUBLING).saturating_sub(3).min(30);
                context.command(Command::Rewind(context.model.pace().rate().speed << doublings));
            }
            (Mode::Board | Mode::Seeking, _) => item.into_iter().for_each(|item| self.choose(item, context)),
        }
    }

    pub fn on_mouse(&mut self, gesture: Gesture, pointer: Pointer, context: &mut Context) {
        self.mouse.move_to(pointer, context);
        if let (Grip::ScrollBar, Mode::Dialog { dialog, .. }) = (self.mouse.grip, &mut self.mode) {
            dialog.form.drag_thumb_to(pointer.vga.y);
        }
        match (gesture, pointer.control) {
            (Gesture::Move | Gesture::Release(Button::Right), _) => {}
            (Gesture::Release(_), _) => self.mouse.release(context),
            (Gesture::Wheel { up }, Some(Control::Knob)) => {
                context.show(ViewCommand::TurnKnob(if up { KNOB_NOTCH } else { -KNOB_NOTCH }))
            }
            (Gesture::Press(Button::Left), Some(control)) => self.press_control(control, context),
            (Gesture::Press(Button::Left), _) if self.mouse.takes_as_echo(pointer.vga) => {}
            _ => match self.mode {
                Mode::Off { .. } => {}
                Mode::Dialog { .. } => self.point_in_dialog(gesture, pointer.vga, context),
                Mode::Seeking if gesture == Gesture::Press(Button::Left) => {
                    context.command(Command::CancelJourney)
                }
                Mode::Board | Mode::Seeking => self.point_at_board(gesture, pointer, context),
            },
        }
    }

    pub fn on_mouse_gone(&mut self, context: &mut Context) {
        self.mouse.leave(context);
    }

    fn press_control(&mut self, control: Control, context: &mut Context) {
        self.mouse.release(context);
        match control {
            Control::Power => self.mode.press_power(),
            Control::FullScreen => self.act(UiAction::FullScreen, context),
            Control::Knob => {}
        }
        self.mouse.grip = Grip::Control { control, has_moved: false };
    }

    fn point_in_dialog(&mut self, gesture: Gesture, pixel: VgaPos, context: &mut Context) {
        let Mode::Dialog { dialog, .. } = &mut self.mode else { return };
        let signal = match gesture {
            Gesture::Wheel { up } => dialog.form.on_wheel(up),
            Gesture::Press(Button::Left) if dialog.form.grab_thumb(pixel) => {
                return self.mouse.grip = Grip::ScrollBar;
            }
            Gesture::Press(Button::Left) => dialog.form.on_click(pixel),
            _ => None,
        };
        if matches!(signal, Some(Signal::Pressed(button)) if button != super::form::Button::More) {
            self.mouse.note_decisive_click(pixel);
        }
        self.signal(signal, context);
    }

    fn point_at_board(&mut self, gesture: Gesture, pointer: Pointer, context: &mut Context) {
        let is_on_census = context.census_panel.is_some_and(|panel| panel.contains(pointer.vga));
        match gesture {
            Gesture::Press(Button::Right) => context.command(Command::Act(WorldAction::Step)),
            Gesture::Wheel { up } if is_on_census => {
                context.show(ViewCommand::ScrollCensus(if up { -1 } else { 1 }))
            }
            _ if is_on_census => context.show(ViewCommand::ClickCensus(pointer.vga)),
            _ if SCREEN.contains(pointer.vga) => self.mouse.touch_cells(gesture, pointer, context),
            _ => {}
        }
    }

    /// Does what an item of the table stands for, or says why not.
    fn choose(&mut self, item: &Item, context: &mut Context) {
        self.mouse.release(context);
        if let Some(obstacle) = item.obstacle(&context.facts) {
            return self.say(obstacle);
        }
        match item.action {
            Action::World(action) => context.command(Command::Act(action)),
            Action::View(action) => context.show(ViewCommand::Act(action)),
            Action::Ui(action) => self.act(action, context),
        }
    }

    pub fn act(&mut self, action: UiAction, context: &mut Context) {
        let dialog = match action {
            UiAction::Library => dialog::library(context),
            UiAction::Open => dialog::open(&self.folder, context),
            UiAction::Save => dialog::save(&self.folder, context),
            UiAction::AskGeneration => dialog::go_to(context),
            UiAction::AskRule => dialog::rule(context),
            UiAction::AskEdges => dialog::edges(context),
            UiAction::Help => dialog::help(),
            UiAction::FullScreen => return context.outbox.push(Effect::FullScreen(!self.is_full_screen)),
            UiAction::Screenshot => return context.outbox.push(Effect::Screenshot),
            UiAction::Dismiss => return self.dismiss(context),
            UiAction::Quit => return self.quit(context),
        };
        // An old message would lie over the new dialog.
        self.message = None;
        self.mode.open(dialog);
    }

    /// Closes whatever is on top.
    fn dismiss(&mut self, context: &mut Context) {
        let model = context.model;
        if model.timeline().journey().is_some() {
            context.command(Command::CancelJourney);
        } else if model.editor().is_in_use() {
            context.command(Command::CancelEditing);
        } else if model.census().is_some() {
            context.command(Command::Act(WorldAction::ToggleCensus));
        } else {
            self.quit(context);
        }
    }

    fn quit(&mut self, context: &mut Context) {
        // No dialog is left to ask about a save that is under way.
        self.close_forms();
        context.command(Command::Halt);
        context.outbox.push(Effect::Quit);
    }
}
