//! Who has the input.

use super::dialog::Dialog;
use super::menu::OpenMenu;

#[derive(Default)]
pub enum Mode {
    /// Keys are actions, and the mouse is among the cells.
    #[default]
    Board,
    /// A long journey to another generation shows its progress. Keys still act, and a click calls it off.
    Seeking,
    /// A menu hangs open. The world goes on beneath it.
    Menu(OpenMenu),
    /// It returns to the mode beneath when it closes.
    Dialog { dialog: Box<Dialog>, beneath: Box<Mode> },
    /// The tube is dark, and any key or click lights it.
    Off { beneath: Box<Mode> },
}

impl Mode {
    /// Whether the world waits for the user to come back to it.
    pub fn holds_the_world(&self) -> bool {
        matches!(self, Self::Dialog { .. } | Self::Off { .. })
    }

    /// The mode whose picture is on the tube, be that lit or not.
    pub fn pictured(&self) -> &Self {
        if let Self::Off { beneath } = self { beneath } else { self }
    }

    pub(super) fn press_power(&mut self) {
        *self = match std::mem::take(self) {
            Self::Off { beneath } => *beneath,
            lit => Self::Off { beneath: Box::new(lit) },
        };
    }

    /// Puts a dialog on top. A failure that keeps happening is shown once.
    pub(super) fn open(&mut self, new: Dialog) {
        match self {
            Self::Off { beneath } => beneath.open(new),
            Self::Dialog { dialog, .. } if new.tidings.is_some() && dialog.tidings == new.tidings => {}
            Self::Menu(_) => *self = Self::Dialog { dialog: Box::new(new), beneath: Box::default() },
            _ => *self = Self::Dialog { dialog: Box::new(new), beneath: Box::new(std::mem::take(self)) },
        }
    }

    pub(super) fn close_top(&mut self) {
        if let Self::Dialog { beneath, .. } = self {
            *self = std::mem::take(beneath);
        }
    }

    /// Closes some dialogs, however deep they lie.
    pub(super) fn close_where(&mut self, is_done: &impl Fn(&Dialog) -> bool) {
        if let Self::Dialog { beneath, .. } | Self::Off { beneath } = self {
            beneath.close_where(is_done);
        }
        if matches!(self, Self::Dialog { dialog, .. } if is_done(dialog)) {
            self.close_top();
        }
    }

    /// From the top down.
    pub(super) fn dialogs(&mut self) -> Vec<&mut Dialog> {
        match self {
            Self::Dialog { dialog, beneath } => {
                [&mut **dialog].into_iter().chain(beneath.dialogs()).collect()
            }
            Self::Off { beneath } => beneath.dialogs(),
            _ => Vec::new(),
        }
    }
}
