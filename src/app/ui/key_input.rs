//! Hands each key to whatever the mode says has the input.

use super::Ui;
use super::context::UiContext;
use super::menu::OpenMenu;
use super::mode::Mode;
use crate::app::action::{Action, UiAction, WorldAction, item_for_key};
use crate::app::input::Key;
use crate::app::model::Command;

/// A held Backspace doubles the generations that it rewinds each time it has repeated this often.
const REPEATS_PER_DOUBLING: u32 = 15;
/// The first few doublings are left out, so that rewinding starts gently.
const DOUBLINGS_SKIPPED: u32 = 3;
/// No world gets further than 2^60 generations.
const MOST_DOUBLINGS: u32 = 59;

impl Ui {
    /// `repeats` is 0 for a fresh press, and counts up while the key is held.
    pub fn on_key(&mut self, key: Key, repeats: u32, context: &mut UiContext) {
        let is_repeat = repeats > 0;
        let action = match item_for_key(key, &context.summary) {
            Some(item) if item.repeats || !is_repeat => Some(item.action),
            _ => None,
        };
        if let Some(action) = action
            && action.is_about_window()
            && !self.is_typing(key)
        {
            self.run(action, context);
            return;
        }
        match self.mode {
            // The key that switched the tube off may still be held.
            Mode::Off { .. } if is_repeat => {}
            Mode::Off { .. } => self.mode.toggle_power(),
            Mode::Dialog { ref mut dialog, .. } => {
                let change = dialog.on_key(key, is_repeat, context);
                self.apply(change, context);
            }
            Mode::Menu(menu) => self.on_key_in_menu(menu, key, action, is_repeat, context),
            Mode::Board | Mode::Seeking => match action {
                Some(Action::World(WorldAction::StepBack)) if is_repeat => rewind_faster(repeats, context),
                Some(action) => self.choose(action, context),
                None => {}
            },
        }
    }

    /// Whether a key is a character for a dialog's text, as Q then is.
    fn is_typing(&self, key: Key) -> bool {
        let dialog = self.mode.ignoring_power().active_dialog();
        matches!(key, Key::Char(_)) && dialog.is_some_and(|dialog| dialog.form.takes_text())
    }

    /// `shortcut` is the action that the key has outside the menus.
    fn on_key_in_menu(
        &mut self,
        menu: OpenMenu,
        key: Key,
        shortcut: Option<Action>,
        is_repeat: bool,
        context: &mut UiContext,
    ) {
        if let Some(Action::Ui(UiAction::Dismiss | UiAction::MenuBar)) = shortcut {
            self.mode.close_menu();
            return;
        }
        if let Some(moved) = menu.after_key(key) {
            self.mode = Mode::Menu(moved);
            return;
        }
        if is_repeat {
            return;
        }
        let action = match key {
            Key::Enter | Key::Char(' ') => menu.lit_action(),
            _ => menu.action_of_letter(key).or(shortcut),
        };
        if let Some(action) = action {
            self.choose(action, context);
        }
    }
}

fn rewind_faster(repeats: u32, context: &mut UiContext) {
    let doublings = (repeats / REPEATS_PER_DOUBLING).saturating_sub(DOUBLINGS_SKIPPED).min(MOST_DOUBLINGS);
    let generations = context.model.pace().rate().speed.saturating_mul(1 << doublings);
    context.command(Command::Rewind(generations));
}
