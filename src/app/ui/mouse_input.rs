//! Hands each gesture of the mouse to whatever is under the pointer, or has the input.

use super::context::UiContext;
use super::form::FormEvent;
use super::gallery::{GalleryInput, gallery_area};
use super::menu::OpenMenu;
use super::menu_bar::{self, BarTarget};
use super::mode::Mode;
use super::mouse::DragTarget;
use super::screen_layout::free_area;
use super::{Ui, aiming, words};
use crate::app::action::{Action, DragTool, UiAction, ViewAction, WorldAction};
use crate::app::input::{Gesture, MouseButton, Pointer};
use crate::app::model::Command;
use crate::app::view_command::ViewCommand;
use crate::geom::{VgaPos, VgaRect};
use crate::monitor_state::CaseControl;

/// The share of the knob's travel that one notch of the wheel turns it by.
const KNOB_NOTCH: f32 = 0.0625;
const CLICK: Gesture = Gesture::Press(MouseButton::Left);

impl Ui {
    pub fn on_mouse(&mut self, gesture: Gesture, pointer: Pointer, context: &mut UiContext) {
        self.follow_pointer(gesture, pointer, context);
        match (gesture, pointer.control) {
            (Gesture::Move | Gesture::Release(MouseButton::Right), _) => {}
            (Gesture::Release(_), _) => self.on_release(pointer, context),
            (Gesture::Wheel { up }, Some(CaseControl::Knob)) => {
                context.view_command(ViewCommand::TurnKnob(if up { KNOB_NOTCH } else { -KNOB_NOTCH }));
            }
            (CLICK, Some(control)) => self.press_control(control, context),
            _ => self.on_gesture_on_glass(gesture, pointer, context),
        }
    }

    pub fn on_mouse_gone(&mut self, context: &mut UiContext) {
        self.mouse.leave_window(context);
    }

    /// Every gesture says where the pointer is, so every gesture may drag something or light a menu item.
    fn follow_pointer(&mut self, gesture: Gesture, pointer: Pointer, context: &mut UiContext) {
        self.note_resting_cell(context);
        self.mouse.move_to(gesture, pointer, context);
        let pixel = context.interface_pixel(pointer);
        match &mut self.mode {
            Mode::Dialog { dialog, .. } if self.mouse.drag_target == Some(DragTarget::ScrollBar) => {
                dialog.form.drag_thumb_to(pixel.y);
            }
            Mode::Menu(menu) => *menu = menu.with_pointer_at(context.screen(), pixel),
            _ => {}
        }
    }

    /// A menu item is chosen when the button comes up, so that the user can slide to it from the menu's title.
    fn on_release(&mut self, pointer: Pointer, context: &mut UiContext) {
        if let Some(tail) = self.mouse.tail_of_new_arrow() {
            self.finish_arrow(tail, pointer, context);
        }
        self.mouse.release(context);
        if let Mode::Menu(menu) = self.mode
            && let Some(action) = menu.lit_action()
        {
            self.mouse.ignore_double_click_at(context.interface_pixel(pointer));
            self.choose(action, context);
        }
    }

    fn press_control(&mut self, control: CaseControl, context: &mut UiContext) {
        self.mouse.release(context);
        match control {
            CaseControl::Power => self.run(Action::Ui(UiAction::Power), context),
            CaseControl::FullScreen => self.run(Action::Ui(UiAction::FullScreen), context),
            CaseControl::Knob => {}
        }
        self.mouse.drag_target = Some(DragTarget::Control { control, has_moved: false });
    }

    /// Takes a press or a notch that is not for a control of the case.
    fn on_gesture_on_glass(&mut self, gesture: Gesture, pointer: Pointer, context: &mut UiContext) {
        let is_click = gesture == CLICK;
        if is_click && self.mouse.take_ignored_click() {
            return;
        }
        let pixel = context.interface_pixel(pointer);
        match self.mode {
            Mode::Off { .. } if is_click && context.screen().contains(pixel) => self.mode.toggle_power(),
            Mode::Menu(menu) if is_click => self.click_with_menu_open(menu, pixel, context),
            Mode::Off { .. } | Mode::Menu(_) => {}
            Mode::Dialog { .. } => self.on_gesture_in_dialog(gesture, pixel, context),
            Mode::Seeking if is_click => context.command(Command::CancelSeek),
            Mode::Board | Mode::Seeking => self.on_gesture_on_board(gesture, pointer, context),
        }
    }

    fn on_gesture_in_dialog(&mut self, gesture: Gesture, pixel: VgaPos, context: &mut UiContext) {
        let Some(dialog) = self.mode.active_dialog_mut() else { return };
        if gesture == CLICK && dialog.form.grab_thumb(pixel) {
            self.mouse.drag_target = Some(DragTarget::ScrollBar);
            return;
        }
        let form_event = match gesture {
            Gesture::Wheel { up } => dialog.form.on_wheel(up),
            CLICK => dialog.form.on_click(pixel),
            _ => None,
        };
        let Some(form_event) = form_event else { return };
        if let FormEvent::Pressed(button) = form_event
            && !button.is_repeatable()
        {
            self.mouse.ignore_double_click_at(pixel);
        }
        let change = dialog.on_form_event(form_event, context);
        self.apply(change, context);
    }

    fn click_with_menu_open(&mut self, menu: OpenMenu, pixel: VgaPos, context: &mut UiContext) {
        match menu_bar::bar_target_at(context.screen(), pixel) {
            Some(BarTarget::Button(action)) => self.choose(action, context),
            // Pointing at another title has already opened its menu, and the click that follows must not undo that.
            Some(BarTarget::Title(index)) if self.clicked_menu != Some(index) => {
                self.clicked_menu = Some(index)
            }
            _ => {
                if !menu.area().contains(pixel) {
                    self.mode.close_menu();
                }
            }
        }
    }

    fn on_gesture_on_board(&mut self, gesture: Gesture, pointer: Pointer, context: &mut UiContext) {
        if gesture == Gesture::Press(MouseButton::Right) {
            context.command(Command::Act(WorldAction::Step));
            return;
        }
        let pixel = context.interface_pixel(pointer);
        if !context.screen().contains(pixel) {
            return;
        }
        let is_over_gallery =
            context.summary.shows_gallery && gallery_area(context.summary.resolution).contains(pixel);
        match gesture {
            Gesture::Wheel { up } if is_over_gallery => {
                self.on_gallery_input(GalleryInput::Scroll(if up { -1 } else { 1 }), context);
            }
            Gesture::Wheel { up } if is_over(context.census_area, pixel) => {
                context.view_command(ViewCommand::ScrollCensus(if up { -1 } else { 1 }));
            }
            Gesture::Wheel { up } => self.mouse.zoom_by_wheel(up, context),
            Gesture::Sideways { right } => self.mouse.pan_by_wheel(right, context),
            CLICK => self.click_on_board(pointer, context),
            _ => self.mouse.grab_view(context),
        }
    }

    /// Whatever lies over the cells takes the click, which then never reaches them.
    fn click_on_board(&mut self, pointer: Pointer, context: &mut UiContext) {
        let pixel = context.interface_pixel(pointer);
        let message_area = self.message.as_ref().map(|message| self.lay_out(message, &context.summary).area);
        if self.mouse.is_under_menu_bar(pointer.vga) {
            self.click_on_menu_bar(pixel, context);
        } else if is_over(message_area, pixel) {
            self.mouse.ignore_double_click_at(pixel);
            self.message = None;
        } else if let Some(action) = aiming::bar::action_at(&context.summary, pixel) {
            self.choose(action, context);
        } else if is_over(context.census_close_box, pixel) {
            self.mouse.ignore_double_click_at(pixel);
            context.command(Command::Act(WorldAction::ToggleCensus));
        } else if is_over(context.census_area, pixel) {
            context.view_command(ViewCommand::ClickCensus(pixel));
        } else if pixel.y >= free_area(&context.summary).bottom() {
            self.click_on_footer(pixel, context);
        } else if is_over(context.arrow_area, pixel) {
            self.mouse.ignore_double_click_at(pixel);
            context.view_command(ViewCommand::Act(ViewAction::Fit));
        } else {
            self.click_on_cells(pointer, context);
        }
    }

    fn click_on_cells(&mut self, pointer: Pointer, context: &mut UiContext) {
        // A floating piece is put down whatever the tool.
        let tool = if context.summary.is_placing { DragTool::Draw } else { self.drag_tool };
        if pointer.ctrl || (tool == DragTool::Pan && !pointer.shift) {
            self.mouse.grab_view(context);
        } else if tool == DragTool::Select {
            self.drag_tool = DragTool::Draw;
            self.message = None;
            self.mouse.press_on_cells(pointer, tool, context);
        } else if tool == DragTool::Label {
            self.click_with_label_tool(pointer, context);
        } else if tool == DragTool::Arrow {
            self.message = None;
            self.mouse.drag_target = Some(DragTarget::Arrow { tail: context.viewport.cell_at(pointer.vga) });
        } else if context.model.is_screensaver() && !pointer.shift {
            self.show_message(words::auto_keeps_clicks(self.platform));
        } else {
            self.mouse.press_on_cells(pointer, tool, context);
        }
    }

    fn click_on_menu_bar(&mut self, pixel: VgaPos, context: &mut UiContext) {
        match menu_bar::bar_target_at(context.screen(), pixel) {
            Some(BarTarget::Title(index)) => self.open_menu(index, None),
            Some(BarTarget::Button(action)) => self.choose(action, context),
            None => {}
        }
    }

    fn click_on_footer(&mut self, pixel: VgaPos, context: &mut UiContext) {
        if let Some(input) = self.gallery().and_then(|gallery| gallery.input_at(&context.summary, pixel)) {
            if let GalleryInput::Act(Action::Ui(UiAction::CloseGallery)) = input {
                self.mouse.ignore_double_click_at(pixel);
            }
            self.on_gallery_input(input, context);
            return;
        }
        let lesson = self.lesson(context.model, &context.summary);
        let Some(action) = lesson.and_then(|lesson| lesson.action_at(&context.summary, pixel)) else {
            return;
        };
        if matches!(
            action,
            Action::Ui(UiAction::EndLesson | UiAction::ChallengeAfterTour | UiAction::Challenges)
        ) {
            self.mouse.ignore_double_click_at(pixel);
        }
        self.choose(action, context);
    }
}

fn is_over(area: Option<VgaRect>, pixel: VgaPos) -> bool {
    area.is_some_and(|area| area.contains(pixel))
}
