//! The interface: who has the input, the mouse, messages, menus and dialogs. The interface reads the model, and
//! changes the rest of the app only through [`Intent`]s.
//!
//! | File | Job |
//! |---|---|
//! | `context` | What the interface may read, and the intents that it leaves |
//! | `key_input`, `mouse_input`, `news`, `replies` | Each takes one kind of thing that comes in |
//! | `actions`, `challenges`, `labelling`, `linking`, `quitting` | What a key or a menu item does |
//! | `mode`, `mouse`, `message`, `browsing`, `tour` | The state |
//! | `menu_bar`, `menu`, `hot_letters`, `dialog`, `form`, `lesson`, `screen_layout`, `words` | What is shown |
//! | `aiming` | The lanes and the prediction for a piece that is being placed |
//! | `gallery` | The search of soups, and its panel |
//! | `outline` | The same in words, for a web page to show with its own controls |

mod actions;
mod aiming;
mod browsing;
mod challenges;
mod context;
mod dialog;
mod form;
mod gallery;
mod hot_letters;
mod key_input;
mod labelling;
mod lesson;
mod linking;
mod menu;
mod menu_bar;
mod message;
mod mode;
mod mouse;
mod mouse_input;
mod news;
#[cfg(any(test, target_family = "wasm"))]
mod outline;
mod quitting;
mod replies;
mod screen_layout;
mod tour;
mod words;

use std::time::Duration;

use aiming::Aim;
use browsing::Browsing;
pub use context::{Intent, UiContext};
use dialog::{Dialog, DialogChange};
use form::FormEvent;
use gallery::Gallery;
pub use menu::paint_menu_bar;
use message::{Message, MessageKind};
pub use mode::Mode;
use mouse::Mouse;
pub use screen_layout::{free_area, free_room, why_caption_area};
use tour::Tour;

use super::Platform;
use super::action::{DragTool, StateSummary, TourKind};
use super::hints::HintCounts;
use super::job::Location;
use super::model::Model;
use crate::geom::CellPos;
use crate::scene::overlay::MessageBox;
use crate::scene::text::capitalised;
use crate::vga::{Framebuffer, Resolution};

/// A seek that is over sooner than this shows no progress bar.
const PROGRESS_BAR_DELAY: Duration = Duration::from_millis(250);

pub struct Ui {
    platform: Platform,
    /// The address of the page that links are to lead to.
    site: Option<String>,
    mode: Mode,
    mouse: Mouse,
    drag_tool: DragTool,
    /// Set while a piece floats, or a selection has just been moved.
    aim: Option<Aim>,
    /// Where a floating piece last stayed for a moment.
    resting_cell: Option<CellPos>,
    message: Option<Message>,
    hint_counts: HintCounts,
    browsing: Browsing,
    tour: Option<Tour>,
    /// This is never open during a tour or a challenge.
    gallery: Option<Gallery>,
    /// The hint that the panel of a challenge shows in place of its task.
    hint_index: Option<usize>,
    /// The lines that the texts of the open challenge need.
    challenge_lines: usize,
    /// Whether the open challenge is one that the user has just made.
    is_trying_draft: bool,
    /// The menu whose title was last clicked, which another click closes.
    clicked_menu: Option<usize>,
    is_full_screen: bool,
    /// None unless a recording is being made.
    recording_time_left: Option<Duration>,
    /// The user is told only once that the preferences cannot be written.
    has_reported_preferences_failure: bool,
}

impl Ui {
    pub fn new(
        model: &Model,
        platform: Platform,
        site: Option<String>,
        folder: Location,
        hint_counts: HintCounts,
    ) -> Self {
        let mut browsing = Browsing::new(folder);
        browsing.go_to_folder_of(model.origin());
        Self {
            platform,
            site,
            mode: Mode::Board,
            mouse: Mouse::default(),
            drag_tool: DragTool::Draw,
            aim: None,
            resting_cell: None,
            message: None,
            hint_counts,
            browsing,
            tour: None,
            gallery: None,
            hint_index: None,
            challenge_lines: 0,
            is_trying_draft: false,
            clicked_menu: None,
            is_full_screen: false,
            recording_time_left: None,
            has_reported_preferences_failure: false,
        }
    }

    /// Shows the first message of all.
    pub fn welcome(&mut self, model: &Model, is_following: bool, warnings: &[String]) {
        self.message = Some(if model.is_screensaver() && warnings.is_empty() {
            Message::new(words::screensaver_welcome(model), MessageKind::Quiet)
        } else {
            let text = words::welcome(model, self.platform, is_following, warnings);
            Message::new(text, MessageKind::Ordinary).longer_if(words::description(model).is_some())
        });
    }

    pub fn hint_counts(&self) -> HintCounts {
        self.hint_counts
    }

    pub fn drag_tool(&self) -> DragTool {
        self.drag_tool
    }

    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// How to call off a long seek.
    pub fn cancel_hint(&self) -> &'static str {
        if self.platform == Platform::TouchScreen { "A tap cancels" } else { "Esc cancels" }
    }

    pub fn has_site(&self) -> bool {
        self.site.is_some()
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    pub fn tour_kind(&self) -> Option<TourKind> {
        self.tour.as_ref().map(|tour| tour.kind)
    }

    /// The cells that a page of the tour asks the user to draw.
    pub fn cells_to_draw(&self) -> &'static [CellPos] {
        self.tour.as_ref().map_or(&[], Tour::cells_to_draw)
    }

    /// The last folder that a file was opened from or saved in.
    pub fn last_used_folder(&self) -> Option<&Location> {
        self.browsing.last_used_folder.as_ref()
    }

    pub fn is_full_screen(&self) -> bool {
        self.is_full_screen
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.is_full_screen = is_full_screen;
    }

    pub fn is_recording(&self) -> bool {
        self.recording_time_left.is_some()
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.message = self.message.take().and_then(|message| message.after(elapsed));
        self.mouse.tick(elapsed);
        if let Some(time_left) = &mut self.recording_time_left {
            *time_left = time_left.saturating_sub(elapsed);
        }
        if let Some(dialog) = self.mode.active_dialog_mut() {
            dialog.form.tick(elapsed);
        }
        if let Some(gallery) = &mut self.gallery {
            gallery.tick(elapsed);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            self.mode.active_dialog().and_then(|dialog| dialog.form.next_wake()),
            self.message.as_ref().map(Message::next_wake),
            self.gallery.as_ref().and_then(Gallery::next_wake),
            self.mouse.next_wake(),
            self.recording_time_left,
        ];
        wakes.into_iter().flatten().min()
    }

    /// Keeps up with the size of the screen, and shows or hides the progress bar of a seek.
    pub fn sync(&mut self, model: &Model, resolution: Resolution) {
        self.mouse.resolution = resolution;
        if let Some(dialog) = self.mode.active_dialog_mut() {
            dialog.form.fit_to(resolution.interface_area());
        }
        if let Some(gallery) = &mut self.gallery {
            gallery.sync_tiles(resolution);
        }
        if matches!(self.mode, Mode::Board | Mode::Seeking) {
            let progress = model.timeline().seek_progress();
            let is_long = progress.is_some_and(|progress| progress.waited > PROGRESS_BAR_DELAY);
            self.mode = if is_long { Mode::Seeking } else { Mode::Board };
        }
    }

    /// Shows a few words that go away by themselves.
    pub fn show_message(&mut self, text: impl ToString) {
        self.message = Some(Message::new(capitalised(text), MessageKind::Ordinary));
    }

    pub fn paint_message(&self, screen: &mut Framebuffer, summary: &StateSummary) {
        if let Some(message) = &self.message {
            self.lay_out(message, summary).paint(screen, message.opacity());
        }
    }

    /// Places a message clear of the panels, and of a floating piece.
    fn lay_out(&self, message: &Message, summary: &StateSummary) -> MessageBox {
        if message.kind == MessageKind::Quiet {
            return MessageBox::quiet(&message.text, free_area(summary));
        }
        let piece_position = if summary.is_placing { self.mouse.on_interface() } else { None };
        let screen = summary.resolution.interface_area();
        let mut room = free_area(summary);
        if self.aim.is_some() {
            room.height -= aiming::bar::BAR_HEIGHT;
        }
        MessageBox::new(&message.text, screen, room, piece_position)
    }

    /// Shows a failure, and waits for the user to have read it.
    pub fn show_alert(&mut self, cause: impl ToString) {
        self.mode.open_dialog(dialog::alert(cause));
    }

    /// Closes every dialog but those with a report that the user has yet to read.
    pub fn close_dialogs_except_unread(&mut self) {
        self.mode.close_dialogs_where(&|dialog| dialog.report.is_none());
    }

    /// Why each save failed whose failure the user has not acknowledged, the oldest first.
    pub fn unread_save_failures(&self) -> Vec<String> {
        let mut causes = Vec::new();
        for dialog in self.mode.dialogs() {
            if let Some(report) = &dialog.report
                && report.is_save_failure
            {
                causes.push(report.text.clone());
            }
        }
        causes
    }

    /// Opens a dialog that the user has asked for.
    fn open_dialog(&mut self, dialog: Dialog) {
        // An old message would lie over the dialog, and a file that opened late would change the world under it.
        self.message = None;
        self.browsing.cancel_opening();
        self.mode.open_dialog(dialog);
    }

    /// Does what a dialog asks for, after it has taken some input or a reply.
    fn apply(&mut self, change: DialogChange, context: &mut UiContext) {
        if let Some(bookmark) = self.mode.active_dialog().and_then(Dialog::bookmark) {
            self.browsing.keep(bookmark);
        }
        match change {
            DialogChange::None => {}
            DialogChange::Open(dialog) => self.mode.open_dialog(*dialog),
            DialogChange::Close => self.mode.close_top_dialog(),
            DialogChange::CloseAndRun(action) => {
                self.mode.close_top_dialog();
                self.choose(action, context);
            }
            DialogChange::CloseAndPress(button) => {
                self.mode.close_top_dialog();
                if let Some(dialog) = self.mode.active_dialog_mut() {
                    let change = dialog.on_form_event(FormEvent::Pressed(button), context);
                    self.apply(change, context);
                }
            }
        }
    }
}
