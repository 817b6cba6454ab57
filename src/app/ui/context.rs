//! What the interface may read of the rest of the app, and what it asks of it.

use std::sync::Arc;

use crate::app::action::{StateSummary, ViewAction};
use crate::app::event::Outbox;
use crate::app::job::PictureSettings;
use crate::app::model::{Command, Model};
use crate::geom::{Size, VgaPos, VgaRect};
use crate::scene::{Viewport, Zoom};

pub enum Intent {
    World(Command),
    /// A command from a dialog, which closes if it is obeyed.
    Submit(Command),
    View(ViewCommand),
    Demo,
}

#[derive(Clone, Copy)]
pub enum ViewCommand {
    Act(ViewAction),
    /// By so many pixels.
    Pan {
        right: i32,
        down: i32,
    },
    /// Shows what lives at this zoom.
    Magnify(Zoom),
    ShowWhy(bool),
    TurnKnob(f32),
    ClickKnob,
    ScrollCensus(isize),
    ClickCensus(VgaPos),
}

pub struct UiContext<'a> {
    pub model: &'a Model,
    pub summary: StateSummary,
    pub viewport: Viewport,
    pub window: Option<Size>,
    pub census_panel: Option<VgaRect>,
    /// The apgcode of the census row that was last clicked.
    pub census_code: Option<Arc<str>>,
    /// Where the arrow that points to life is.
    pub arrow: Option<VgaRect>,
    pub outbox: &'a mut Outbox,
    pub intents: Vec<Intent>,
}

impl UiContext<'_> {
    pub(super) fn picture_settings(&self) -> PictureSettings {
        let StateSummary { scheme, style, .. } = self.summary;
        PictureSettings {
            viewport: self.viewport,
            scheme,
            style,
            window: self.window,
            rate: self.model.pace().rate(),
        }
    }

    pub(super) fn command(&mut self, command: Command) {
        self.intents.push(Intent::World(command));
    }

    pub(super) fn show(&mut self, command: ViewCommand) {
        self.intents.push(Intent::View(command));
    }
}
