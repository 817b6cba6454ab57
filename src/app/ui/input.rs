//! Hands each key and gesture to whoever the mode says has the input.

use super::form::Signal;
use super::menu::{self, OnBar, OpenMenu};
use super::mouse::DragTarget;
use super::tour::TourButton;
use super::{Mode, Ui, UiContext, ViewCommand, screen_layout};
use crate::app::action::{Action, MenuItem, UiAction, ViewAction, WorldAction};
use crate::app::event::{Button, Gesture, Key, Pointer};
use crate::app::model::Command;
use crate::geom::{VgaPos, VgaRect};
use crate::panel::Control;
use crate::vga::SCREEN;

/// A held Backspace doubles its stride each time it has repeated this often, after a gentle start.
const REPEATS_PER_DOUBLING: u32 = 15;
const KNOB_NOTCH: f32 = 0.0625;
const CLICK: Gesture = Gesture::Press(Button::Left);

impl Ui {
    pub fn on_key(&mut self, key: Key, repeats: u32, context: &mut UiContext) {
        use UiAction::{Dismiss, FullScreen, MenuBar, Quit, Record, Screenshot};
        let item = MenuItem::for_key(key, &context.summary).filter(|item| repeats == 0 || item.repeats);
        let is_typed = matches!(key, Key::Char(_))
            && matches!(self.mode.pictured(), Mode::Dialog { dialog, .. } if dialog.form.takes_text());
        match (&mut self.mode, item.map(|item| item.action)) {
            (_, Some(Action::Ui(action @ (FullScreen | Screenshot | Record | Quit)))) if !is_typed => {
                self.act(action, context)
            }
            (Mode::Off { .. }, _) => self.mode.press_power(),
            (Mode::Dialog { dialog, .. }, _) => {
                let response = dialog.on_key(key, repeats > 0, context);
                self.respond(response, context);
            }
            (Mode::Menu(_), Some(Action::Ui(Dismiss | MenuBar))) => self.close_menu(),
            (Mode::Menu(open), _) => match open.moved_by(key) {
                Some(moved) => *open = moved,
                None if repeats > 0 => {}
                None => {
                    let chosen = if matches!(key, Key::Enter | Key::Char(' ')) { open.item() } else { item };
                    chosen.into_iter().for_each(|item| self.choose(item, context));
                }
            },
            (_, Some(Action::World(WorldAction::StepBack))) if repeats > 0 => {
                let doublings = (repeats / REPEATS_PER_DOUBLING).saturating_sub(3).min(59);
                context.command(Command::Rewind(
                    context.model.pace().rate().speed.saturating_mul(1 << doublings),
                ));
            }
            (Mode::Board | Mode::Seeking, _) => item.into_iter().for_each(|item| self.choose(item, context)),
        }
    }

    pub fn on_mouse(&mut self, gesture: Gesture, pointer: Pointer, context: &mut UiContext) {
        self.mouse.move_to(gesture, pointer, context);
        match (&mut self.mode, self.mouse.grip) {
            (Mode::Dialog { dialog, .. }, DragTarget::ScrollBar) => dialog.form.drag_thumb_to(pointer.vga.y),
            (Mode::Menu(open), _) => *open = open.pointed_at(pointer.vga),
            _ => {}
        }
        match (gesture, pointer.control) {
            (Gesture::Move | Gesture::Release(Button::Right), _) => {}
            (Gesture::Release(_), _) => self.release(pointer.vga, context),
            (Gesture::Wheel { up }, Some(Control::Knob)) => {
                context.show(ViewCommand::TurnKnob(if up { KNOB_NOTCH } else { -KNOB_NOTCH }))
            }
            (CLICK, Some(control)) => self.press_control(control, context),
            (CLICK, _) if self.mouse.takes_as_echo() => {}
            _ => match self.mode {
                Mode::Off { .. } if gesture == CLICK && SCREEN.contains(pointer.vga) => {
                    self.mode.press_power()
                }
                Mode::Off { .. } => {}
                Mode::Dialog { .. } => self.point_in_dialog(gesture, pointer.vga, context),
                Mode::Menu(open) if gesture == CLICK => self.click_in_menus(open, pointer.vga, context),
                Mode::Menu(_) => {}
                Mode::Seeking if gesture == CLICK => context.command(Command::CancelSeek),
                Mode::Board | Mode::Seeking => self.point_at_board(gesture, pointer, context),
            },
        }
    }

    pub fn on_mouse_gone(&mut self, context: &mut UiContext) {
        self.mouse.leave(context);
    }

    /// An item is taken when the button comes up, so that one can slide to it from the menu's title.
    fn release(&mut self, pixel: VgaPos, context: &mut UiContext) {
        self.mouse.release(context);
        if let Mode::Menu(open) = self.mode
            && let Some(item) = open.item()
        {
            self.mouse.note_decisive_click(pixel);
            self.choose(item, context);
        }
    }

    fn press_control(&mut self, control: Control, context: &mut UiContext) {
        self.mouse.release(context);
        match control {
            Control::Power => self.act(UiAction::Power, context),
            Control::FullScreen => self.act(UiAction::FullScreen, context),
            Control::Knob => {}
        }
        self.mouse.grip = DragTarget::Control { control, has_moved: false };
    }

    fn point_in_dialog(&mut self, gesture: Gesture, pixel: VgaPos, context: &mut UiContext) {
        let Mode::Dialog { dialog, .. } = &mut self.mode else { return };
        let signal = match gesture {
            Gesture::Wheel { up } => dialog.form.on_wheel(up),
            CLICK if dialog.form.grab_thumb(pixel) => return self.mouse.grip = DragTarget::ScrollBar,
            CLICK => dialog.form.on_click(pixel),
            _ => None,
        };
        if matches!(signal, Some(Signal::Pressed(button)) if !button.bears_repeating()) {
            self.mouse.note_decisive_click(pixel);
        }
        let response = signal.and_then(|signal| dialog.react(signal, context));
        self.respond(response, context);
    }

    /// A click beside the menu only closes it.
    fn click_in_menus(&mut self, open: OpenMenu, pixel: VgaPos, context: &mut UiContext) {
        match menu::on_bar(pixel) {
            Some(OnBar::Shortcut(item)) => self.choose(item, context),
            // Pointing at another title has already opened its menu, and the click that follows must not undo that.
            Some(OnBar::Title(menu)) if self.clicked_title.replace(menu) != Some(menu) => {}
            _ if open.area().contains(pixel) => {}
            _ => self.close_menu(),
        }
    }

    /// Whatever lies over the cells takes the click, and it never reaches them.
    fn point_at_board(&mut self, gesture: Gesture, pointer: Pointer, context: &mut UiContext) {
        let pixel = pointer.vga;
        let is_on = |area: Option<VgaRect>| area.is_some_and(|area| area.contains(pixel));
        let is_on_footer = pixel.y >= screen_layout::free_area(&context.summary).bottom();
        match gesture {
            Gesture::Press(Button::Right) => context.command(Command::Act(WorldAction::Step)),
            _ if !SCREEN.contains(pixel) => {}
            Gesture::Wheel { up } if is_on(context.census_panel) => {
                context.show(ViewCommand::ScrollCensus(if up { -1 } else { 1 }))
            }
            Gesture::Press(Button::Middle) | Gesture::Wheel { .. } | Gesture::Sideways { .. } => {
                self.mouse.move_view(gesture, context)
            }
            _ if self.mouse.wants_bar() && menu::BAR.contains(pixel) => match menu::on_bar(pixel) {
                Some(OnBar::Title(menu)) => self.open_menu(OpenMenu { menu, row: None }),
                Some(OnBar::Shortcut(item)) => self.choose(item, context),
                None => {}
            },
            _ if is_on(self.message_box(&context.summary).map(|message| message.area)) => {
                self.mouse.note_decisive_click(pixel);
                self.message = None;
            }
            _ if is_on(context.census_panel) => context.show(ViewCommand::ClickCensus(pixel)),
            _ if is_on_footer => match self.tour.as_ref().and_then(|tour| tour.button_at(pixel)) {
                Some(TourButton::End) => {
                    self.mouse.note_decisive_click(pixel);
                    self.end_tour(context);
                }
                Some(button) => self.act(UiAction::TurnPage { forward: button == TourButton::Next }, context),
                None => {}
            },
            _ if is_on(context.arrow) => {
                self.mouse.note_decisive_click(pixel);
                context.show(ViewCommand::Act(ViewAction::Fit));
            }
            _ if pointer.ctrl => self.mouse.move_view(gesture, context),
            _ if context.model.is_screensaver() && !pointer.shift => self
                .say("Auto is on, so clicks do not draw\nTo take over, click Pause at the top, or press A"),
            _ => self.mouse.press_cells(pointer, context),
        }
    }
}
