//! What the interface may read of the rest of the app, and what it asks of it.

use std::sync::Arc;

use crate::app::action::{Action, StateSummary};
use crate::app::event::Outbox;
use crate::app::input::Pointer;
use crate::app::job::PictureSettings;
use crate::app::model::{Command, Model};
use crate::app::view_command::ViewCommand;
use crate::geom::{Size, VgaPos, VgaRect};
use crate::scene::Viewport;

/// A command with its address. The interface only borrows the model, so its commands wait in a queue until it returns.
pub enum Intent {
    Command(Command),
    /// A command from a dialog, which closes unless the command fails.
    Submit(Command),
    ViewCommand(ViewCommand),
    /// Does an action once the intents before it have been carried out.
    Then(Action),
    /// Shows a message in place of any that the intents before it have caused.
    Say(String),
    StartDemo,
    StartSearch,
}

/// The rest of the app, as it was when the interface was called.
pub struct UiContext<'a> {
    pub model: &'a Model,
    pub summary: StateSummary,
    pub viewport: Viewport,
    pub window_size: Option<Size>,
    /// This, the close box and the arrow are in interface pixels.
    pub census_area: Option<VgaRect>,
    pub census_close_box: Option<VgaRect>,
    /// The apgcode of the census row that was last clicked.
    pub census_code: Option<Arc<str>>,
    /// Where the arrow that points to cells off the screen is.
    pub arrow_area: Option<VgaRect>,
    pub outbox: &'a mut Outbox,
    pub intents: Vec<Intent>,
}

impl UiContext<'_> {
    /// The whole screen, in interface pixels.
    pub(super) fn screen(&self) -> VgaRect {
        self.summary.resolution.interface_area()
    }

    pub(super) fn interface_pixel(&self, pointer: Pointer) -> VgaPos {
        self.summary.resolution.to_interface(pointer.vga)
    }

    pub(super) fn command(&mut self, command: Command) {
        self.intents.push(Intent::Command(command));
    }

    pub(super) fn submit(&mut self, command: Command) {
        self.intents.push(Intent::Submit(command));
    }

    pub(super) fn view_command(&mut self, command: ViewCommand) {
        self.intents.push(Intent::ViewCommand(command));
    }

    pub(super) fn picture_settings(&self) -> PictureSettings {
        PictureSettings {
            viewport: self.viewport,
            scheme: self.summary.scheme,
            style: self.summary.style,
            window: self.window_size,
            rate: self.model.pace().rate(),
        }
    }
}
