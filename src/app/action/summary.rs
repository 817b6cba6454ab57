//! The facts about the app's state that menus and the layout of the screen depend on.

use super::{DragTool, TourKind};
use crate::app::Platform;
use crate::life::{PasteMode, Symmetry};
use crate::monitor_state::MonitorStyle;
use crate::scene::Scheme;
use crate::vga::Resolution;

/// A copy of those facts, gathered from the model, the view and the interface.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateSummary {
    pub platform: Platform,
    /// Whether there is a page for links to lead to.
    pub has_site: bool,
    pub has_selection: bool,
    /// Whether a piece is floating.
    pub is_placing: bool,
    /// Whether a row of the census has been clicked.
    pub has_census_code: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether there is a generation to step back to.
    pub has_past: bool,
    pub has_several_states: bool,
    /// Whether the user's own work is in the world.
    pub is_drawn: bool,
    pub is_running: bool,
    pub is_auto: bool,
    pub is_following: bool,
    pub is_full_screen: bool,
    pub is_recording: bool,
    pub tour: Option<TourKind>,
    pub is_in_challenge: bool,
    /// The lines of text in the panel of a tour or a challenge, if there is one.
    pub lesson_lines: Option<usize>,
    pub shows_gallery: bool,
    pub is_searching: bool,
    /// Whether the soup of one of the gallery's finds has been opened.
    pub has_chosen_find: bool,
    pub shows_census: bool,
    pub shows_status: bool,
    pub drag_tool: DragTool,
    pub paste_mode: PasteMode,
    /// The symmetry of new soups.
    pub symmetry: Symmetry,
    pub scheme: Scheme,
    pub style: MonitorStyle,
    pub resolution: Resolution,
}

impl StateSummary {
    /// Whether a tour or a challenge is open.
    pub fn is_in_lesson(&self) -> bool {
        self.lesson_lines.is_some()
    }
}
