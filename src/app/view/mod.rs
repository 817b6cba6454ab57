//! How things look: the camera, the colours, the census panel and the case. The view paints from the model and the
//! interface, and changes neither.
//!
//! This file holds the view's state and keeps it up to date. `execute` carries out commands, and `paint` makes a frame.

mod camera;
mod census;
mod execute;
mod intro;
mod lesson_marks;
mod paint;
mod power;
mod status;

use std::sync::Arc;
use std::time::Duration;

use camera::Camera;
use census::CensusPanel;
use intro::Intro;
use power::TubePower;

use super::action::StateSummary;
use super::model::{Arrival, Model, News};
use super::preferences::Preferences;
use super::ui::{Mode, Ui, free_area, free_room};
use crate::formats::challenge::Challenge;
use crate::geom::{Size, VgaRect};
use crate::monitor::DEFAULT_SIZE;
use crate::monitor_state::{MonitorState, MonitorStyle, VideoMode};
use crate::scene::{Canvas, Framing, OffScreenArrow, Scheme, ViewRoom, Viewport};
use crate::vga::Resolution;

/// The time between the frames of a fade or of a move of the camera.
const ANIMATION_FRAME_TIME: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub struct Appearance {
    pub scheme: Scheme,
    pub style: MonitorStyle,
    /// The brightness, from 0 to 1.
    pub knob: f32,
    pub shows_status: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            scheme: Scheme::White,
            style: MonitorStyle::default(),
            knob: MonitorState::NORMAL_BRIGHTNESS,
            shows_status: false,
        }
    }
}

impl Appearance {
    /// `window` is None until the front end has said how large that is.
    pub fn resolution(self, window: Option<Size>) -> Resolution {
        Resolution::new(self.style.mode, window.unwrap_or(DEFAULT_SIZE))
    }
}

struct ChallengeView {
    /// The challenge that the camera has framed.
    challenge: Arc<Challenge>,
    /// The camera of the user's own world.
    own_camera: Camera,
}

pub struct View {
    appearance: Appearance,
    /// The last scheme other than "why", which comes back when that is turned off.
    ordinary_scheme: Scheme,
    camera: Camera,
    /// The camera of the world that the tour has replaced.
    saved_camera: Option<Camera>,
    /// Set while a challenge is open.
    challenge_view: Option<ChallengeView>,
    canvas: Canvas,
    /// The arrow that points to the cells when none is in view.
    arrow: Option<OffScreenArrow>,
    /// The part of the screen within which the arrow was placed.
    arrow_bounds: VgaRect,
    census_panel: CensusPanel,
    power: TubePower,
    intro: Option<Intro>,
    /// None until the front end has said.
    window_size: Option<Size>,
}

impl View {
    pub fn new(model: &Model, viewport: Viewport, framing: Framing, appearance: Appearance) -> Self {
        let room =
            ViewRoom { projection: viewport.projection(), ..ViewRoom::whole(appearance.resolution(None)) };
        Self {
            appearance,
            ordinary_scheme: if appearance.scheme == Scheme::Why { Scheme::White } else { appearance.scheme },
            camera: Camera::new(model, room, viewport, framing),
            saved_camera: None,
            challenge_view: None,
            canvas: Canvas::new(viewport, appearance.scheme),
            arrow: None,
            arrow_bounds: viewport.area,
            census_panel: CensusPanel::default(),
            power: TubePower::already_warm(),
            intro: None,
            window_size: None,
        }
    }

    pub fn appearance(&self) -> Appearance {
        self.appearance
    }

    pub fn resolution(&self) -> Resolution {
        self.appearance.resolution(self.window_size)
    }

    pub fn preferences(&self, ui: &Ui) -> Preferences {
        let Appearance { style, knob, shows_status, .. } = self.appearance;
        // A page has no window of its own, and no folders.
        let is_web = ui.platform().is_web();
        Preferences {
            scheme: Some(self.ordinary_scheme),
            mode: Some(style.mode),
            look: Some(style.look),
            case: Some(style.has_case),
            brightness: Some(knob),
            status_line: Some(shows_status),
            window: if is_web || ui.is_full_screen() { None } else { self.window_size },
            folder: if is_web { None } else { ui.last_used_folder().and_then(|folder| folder.key_as_text()) },
            site: None,
            hints: ui.hint_counts(),
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.camera.viewport()
    }

    pub fn is_following(&self) -> bool {
        self.camera.is_following()
    }

    pub fn census_area(&self, model: &Model) -> Option<VgaRect> {
        model.census().map(|census| self.census_panel.table(census).area())
    }

    pub fn census_close_box(&self, model: &Model) -> Option<VgaRect> {
        model.census().map(|census| self.census_panel.table(census).close_box())
    }

    /// The apgcode of the census row that was last clicked.
    pub fn census_code(&self) -> Option<Arc<str>> {
        self.census_panel.clicked_code.clone()
    }

    pub fn arrow_area(&self) -> Option<VgaRect> {
        self.arrow.as_ref().map(OffScreenArrow::area)
    }

    /// Whether the picture can be seen well enough for the world to go on.
    pub fn is_ready(&self) -> bool {
        self.power.is_warm() && !self.is_playing_intro()
    }

    pub fn is_playing_intro(&self) -> bool {
        self.intro.is_some()
    }

    pub fn start_intro(&mut self) {
        self.intro = Some(Intro::default());
    }

    pub fn skip_intro(&mut self) {
        self.intro = None;
    }

    pub fn window_size(&self) -> Option<Size> {
        self.window_size
    }

    pub fn set_window_size(&mut self, size: Size) {
        self.window_size = Some(size);
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.power.tick(elapsed);
        self.intro = self.intro.take().and_then(|intro| intro.after(elapsed));
        self.camera.tick(elapsed);
    }

    pub fn next_wake(&self, model: &Model) -> Option<Duration> {
        if let Some(intro) = &self.intro {
            return Some(ANIMATION_FRAME_TIME.min(intro.time_left()));
        }
        let is_fading = model.brightness() < 1.0;
        let is_animating = is_fading || self.power.is_changing() || self.camera.is_moving();
        is_animating.then_some(ANIMATION_FRAME_TIME)
    }

    pub fn sync_power(&mut self, ui: &Ui) {
        self.power.set_on(!matches!(ui.mode(), Mode::Off { .. }));
    }

    /// Takes in all that has changed, so that painting need change nothing.
    pub fn sync(&mut self, model: &Model, summary: &StateSummary) {
        let world = model.world();
        let free_area = free_area(summary);
        self.census_panel.sync(model.census(), summary.resolution);
        self.sync_camera(model, summary);
        self.canvas.shows_grid = model.script().shows_grid;
        self.canvas.scheme = self.appearance.scheme;
        self.canvas.is_why_on_paper = self.ordinary_scheme == Scheme::Paper;
        self.canvas.dot_spacing = self.camera.dot_spacing();
        let has_changed = self.canvas.sync(world, model.timeline().revision(), self.viewport());
        if !has_changed && free_area == self.arrow_bounds {
            return;
        }
        self.arrow_bounds = free_area;
        // What flies out of a challenge is of no interest, and its board is still where it was.
        let has_left_challenge_board = model.challenge().is_some() && model.timeline().entry().has_run();
        let needs_arrow =
            !model.timeline().is_blank() && !self.canvas.shows_any_cell() && !has_left_challenge_board;
        self.arrow = if needs_arrow {
            OffScreenArrow::towards_nearest_cells(world, &self.viewport(), summary.resolution, free_area)
        } else {
            None
        };
    }

    fn sync_camera(&mut self, model: &Model, summary: &StateSummary) {
        self.swap_cameras_for_challenge(model, summary);
        self.camera.sync(model, self.room(model, summary));
    }

    /// Frames a challenge that has begun, or puts the user's camera back once it is left.
    fn swap_cameras_for_challenge(&mut self, model: &Model, summary: &StateSummary) {
        let present = model.challenge().map(|open| open.challenge());
        if present.map(Arc::as_ptr) == self.challenge_view.as_ref().map(|view| Arc::as_ptr(&view.challenge)) {
            return;
        }
        if let Some(view) = self.challenge_view.take() {
            self.camera = view.own_camera;
        }
        if let Some(challenge) = present {
            let own_camera = self.camera.split_off();
            self.challenge_view = Some(ChallengeView { challenge: challenge.clone(), own_camera });
            self.camera.frame_new_world(model, self.room(model, summary));
        }
        self.canvas.clear_pixel_ages();
    }

    /// The room that the camera has, with the world's cells on their own lattice.
    fn room(&self, model: &Model, summary: &StateSummary) -> ViewRoom {
        free_room(summary).for_world(model.world(), self.appearance.style)
    }

    fn set_mode(&mut self, mode: VideoMode) {
        if mode != self.appearance.style.mode {
            self.appearance.style.mode = mode;
            self.power.blink();
        }
    }

    pub fn on_news(&mut self, news: &News, model: &Model, mut summary: StateSummary) {
        self.swap_cameras_for_challenge(model, &summary);
        // A link's zoom is for its own mode, so that has to be set first.
        if let Some(mode) = news.linked_view().and_then(|linked| linked.mode) {
            self.set_mode(mode);
            summary.resolution = self.resolution();
        }
        if matches!(news, News::Arrived { .. } | News::Setting { is_resized: true, .. }) {
            self.camera.frame_new_world(model, self.room(model, &summary));
            self.canvas.clear_pixel_ages();
        }
        if let News::Arrived { arrival: Arrival::Pattern { framing, view, .. }, .. } = news
            && (view.is_some() || framing.chooses_view())
        {
            self.camera.apply_framing(*framing, model.world());
        }
        if let Some(linked) = news.linked_view() {
            self.set_scheme(linked.scheme.unwrap_or(self.appearance.scheme));
        }
    }
}
