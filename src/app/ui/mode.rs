//! Who has the input. Modes form a stack: a dialog or a dark tube lies over the mode that it will return to.

use super::dialog::Dialog;
use super::menu::OpenMenu;
use crate::app::job::RequestId;

#[derive(Default)]
pub enum Mode {
    /// Keys are actions, and the mouse is among the cells.
    #[default]
    Board,
    /// A long seek shows its progress. Keys still act, and a click calls the seek off.
    Seeking,
    /// A menu hangs open. The world goes on beneath it.
    Menu(OpenMenu),
    Dialog {
        dialog: Box<Dialog>,
        beneath: Box<Mode>,
    },
    /// The tube is dark, and any key or click lights it.
    Off {
        beneath: Box<Mode>,
    },
}

impl Mode {
    /// Whether the user cannot watch the world, which therefore waits.
    pub fn hides_world(&self) -> bool {
        matches!(self, Self::Dialog { .. } | Self::Off { .. })
    }

    /// The mode that is painted. Its picture is still needed while the tube dies away.
    pub fn ignoring_power(&self) -> &Self {
        match self {
            Self::Off { beneath } => beneath,
            _ => self,
        }
    }

    pub(super) fn toggle_power(&mut self) {
        *self = match std::mem::take(self) {
            Self::Off { beneath } => *beneath,
            lit => Self::Off { beneath: Box::new(lit) },
        };
    }

    pub(super) fn close_menu(&mut self) {
        if let Self::Menu(_) = self {
            *self = Self::Board;
        }
    }

    /// The dialog that has the input.
    pub(super) fn active_dialog(&self) -> Option<&Dialog> {
        match self {
            Self::Dialog { dialog, .. } => Some(dialog),
            _ => None,
        }
    }

    pub(super) fn active_dialog_mut(&mut self) -> Option<&mut Dialog> {
        match self {
            Self::Dialog { dialog, .. } => Some(dialog),
            _ => None,
        }
    }

    /// Every open dialog, from the bottom up.
    pub(super) fn dialogs(&self) -> Vec<&Dialog> {
        let mut dialogs = match self {
            Self::Dialog { beneath, .. } | Self::Off { beneath } => beneath.dialogs(),
            _ => Vec::new(),
        };
        dialogs.extend(self.active_dialog());
        dialogs
    }

    pub(super) fn dialog_awaiting(&mut self, request: RequestId) -> Option<&mut Dialog> {
        match self {
            Self::Dialog { dialog, beneath } => {
                if dialog.awaits(request) {
                    Some(dialog)
                } else {
                    beneath.dialog_awaiting(request)
                }
            }
            Self::Off { beneath } => beneath.dialog_awaiting(request),
            _ => None,
        }
    }

    /// Puts a dialog on top of any others, and in place of a menu.
    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
        if let Self::Off { beneath } = self {
            beneath.open_dialog(dialog);
            return;
        }
        // A failure that keeps happening is shown once.
        if dialog.report.is_some() && self.active_dialog().is_some_and(|top| top.report == dialog.report) {
            return;
        }
        self.close_menu();
        *self = Self::Dialog { dialog: Box::new(dialog), beneath: Box::new(std::mem::take(self)) };
    }

    pub(super) fn close_top_dialog(&mut self) {
        if let Self::Dialog { beneath, .. } = self {
            *self = std::mem::take(beneath);
        }
    }

    /// Closes some dialogs, however deep they lie.
    pub(super) fn close_dialogs_where(&mut self, should_close: &dyn Fn(&Dialog) -> bool) {
        if let Self::Dialog { beneath, .. } | Self::Off { beneath } = self {
            beneath.close_dialogs_where(should_close);
        }
        if self.active_dialog().is_some_and(should_close) {
            self.close_top_dialog();
        }
    }
}
