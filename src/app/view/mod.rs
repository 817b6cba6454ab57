//! How things look: the camera, the colours, the census panel and the case. It paints from the model
//! and the interface, and changes neither.

mod camera;
mod census;
mod intro;
mod paint;
mod power;

use std::sync::Arc;
use std::time::Duration;

use camera::Camera;
use census::CensusPanel;
use intro::Intro;
use power::Case;

use super::action::{StateSummary, ViewAction};
use super::model::{Model, News};
use super::preferences::Preferences;
use super::ui::{Mode, Ui, ViewCommand, free_area};
use crate::geom::{Size, VgaRect};
use crate::life::{CellTransitions, name_of};
use crate::panel::{Look, Panel, Style};
use crate::scene::text::shortened;
use crate::scene::{Arrow, Canvas, DRAWING_ZOOM, Framing, Scheme, Viewport};

/// The pixels that an arrow key pans.
const PAN_STEP: i32 = 16;
const BRIGHTNESS_STEP: f32 = 0.125;
/// The time between the frames of a fade or a glide.
const ANIMATION_TICK: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub struct Appearance {
    pub scheme: Scheme,
    pub style: Style,
    /// From 0 to 1.
    pub knob: f32,
    pub shows_status: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { scheme: Scheme::White, style: Style::default(), knob: Panel::NORMAL_KNOB, shows_status: false }
    }
}

pub struct View {
    appearance: Appearance,
    /// The scheme that `why` gives way to.
    colours: Scheme,
    camera: Camera,
    canvas: Canvas,
    arrow: Option<Arrow>,
    census: CensusPanel,
    case: Case,
    intro: Option<Intro>,
    window: Option<Size>,
}

impl View {
    pub fn new(model: &Model, viewport: Viewport, framing: Framing, appearance: Appearance) -> Self {
        Self {
            appearance,
            colours: if appearance.scheme == Scheme::Why { Scheme::White } else { appearance.scheme },
            camera: Camera::new(model, viewport, framing),
            canvas: Canvas::new(viewport, appearance.scheme),
            arrow: None,
            census: CensusPanel::default(),
            case: Case::default(),
            intro: None,
            window: None,
        }
    }

    pub fn appearance(&self) -> Appearance {
        self.appearance
    }

    pub fn preferences(&self, ui: &Ui) -> Preferences {
        let Appearance { style, knob, shows_status, .. } = self.appearance;
        Preferences {
            scheme: Some(self.colours),
            look: Some(style.look),
            case: Some(style.bezel),
            brightness: Some(knob),
            status_line: Some(shows_status),
            window: self.window.filter(|_| !ui.is_full_screen()),
            folder: ui.used_folder().and_then(|folder| folder.key_as_text()),
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.camera.viewport()
    }

    pub fn is_following(&self) -> bool {
        self.camera.is_following()
    }

    pub fn census_area(&self, model: &Model) -> Option<VgaRect> {
        model.census().map(|census| self.census.of(census).area())
    }

    pub fn census_code(&self) -> Option<Arc<str>> {
        self.census.code.clone()
    }

    pub fn arrow_area(&self) -> Option<VgaRect> {
        self.arrow.as_ref().map(Arrow::area)
    }

    /// Whether the picture can be seen well enough for the world to go on.
    pub fn is_warm(&self) -> bool {
        self.case.is_warm() && !self.is_opening()
    }

    pub fn is_opening(&self) -> bool {
        self.intro.is_some()
    }

    /// Starts the opening, or skips it.
    pub fn set_opening(&mut self, plays: bool) {
        self.intro = plays.then(Intro::default);
    }

    pub fn window(&self) -> Option<Size> {
        self.window
    }

    pub fn note_window(&mut self, size: Size) {
        self.window = Some(size);
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.case.tick(elapsed);
        self.intro = self.intro.take().and_then(|intro| intro.after(elapsed));
        self.camera.tick(elapsed);
    }

    pub fn next_wake(&self, model: &Model) -> Option<Duration> {
        if let Some(intro) = &self.intro {
            return Some(ANIMATION_TICK.min(intro.left()));
        }
        (self.case.is_changing() || self.camera.is_gliding() || model.brightness() < 1.0)
            .then_some(ANIMATION_TICK)
    }

    pub fn follow_power(&mut self, ui: &Ui) {
        self.case.set_power(!matches!(ui.mode(), Mode::Off { .. }));
    }

    /// Takes in all that has changed, so that painting need change nothing.
    pub fn sync(&mut self, model: &Model, summary: &StateSummary) {
        match model.census() {
            Some(census) => self.census.scroll(census, 0),
            None => self.census = CensusPanel::default(),
        }
        let (world, free) = (model.world(), free_area(summary));
        self.camera.sync(model, free);
        self.canvas.scheme = self.appearance.scheme;
        if self.canvas.observe(world, model.timeline().revision(), self.viewport()) {
            let is_lost = !model.timeline().is_blank() && !self.canvas.shows_life();
            self.arrow = is_lost.then(|| Arrow::towards_life(world, &self.viewport(), free)).flatten();
        }
    }

    pub fn hear(&mut self, news: &News, model: &Model, summary: &StateSummary) {
        if matches!(news, News::Arrived { .. } | News::Setting { is_resized: true, .. }) {
            self.camera.frame_new_world(model, free_area(summary));
            self.canvas.forget();
        }
    }

    /// Returns anything that is worth saying of it.
    pub fn execute(
        &mut self,
        command: ViewCommand,
        model: &Model,
        ui: &Ui,
        summary: &StateSummary,
    ) -> Option<String> {
        let world = model.world();
        self.camera.sync(model, free_area(summary));
        match (command, model.census()) {
            (ViewCommand::Act(action), _) => return self.act(action, model, ui),
            (ViewCommand::Pan { right, down }, _) => self.camera.pan(world, right, down),
            (ViewCommand::Magnify(zoom), _) => self.camera.magnify(world, zoom),
            (ViewCommand::ShowWhy(shows), _) => {
                self.set_scheme(if shows { Scheme::Why } else { self.colours })
            }
            (ViewCommand::TurnKnob(by), _) => self.turn_knob(by),
            // A click turns the knob a step, and from its end back to the start.
            (ViewCommand::ClickKnob, _) => {
                self.turn_knob(if self.appearance.knob >= 1.0 { -1.0 } else { BRIGHTNESS_STEP })
            }
            (ViewCommand::ScrollCensus(rows), census) => self.census.scroll(census?, rows),
            (ViewCommand::ClickCensus(pixel), census) => {
                self.camera.show(self.census.example_at(census?, pixel, world, free_area(summary))?);
                let code = self.census.code.as_ref().filter(|_| !summary.has_selection)?;
                let name = name_of(code, world.rule()).unwrap_or("This object");
                return Some(format!("{name}\nCtrl+C copies its code, {}", shortened(code, 150)));
            }
        }
        None
    }

    fn act(&mut self, action: ViewAction, model: &Model, ui: &Ui) -> Option<String> {
        let (world, style) = (model.world(), &mut self.appearance.style);
        let other_look = if style.look == Look::Crt { Look::Sharp } else { Look::Crt };
        match action {
            ViewAction::Zoom { closer } => self.camera.zoom(world, ui.mouse().among_cells(), closer),
            ViewAction::Pan { right, down } => self.camera.pan(world, right * PAN_STEP, down * PAN_STEP),
            ViewAction::Fit => self.camera.fill(world),
            ViewAction::ToggleFollow => {
                self.camera.toggle_follow();
                return Some(if self.is_following() { "Following" } else { "Not following" }.into());
            }
            ViewAction::ToggleWhy if self.appearance.scheme == Scheme::Why => self.set_scheme(self.colours),
            ViewAction::ToggleWhy => {
                self.set_scheme(Scheme::Why);
                let is_far = self.viewport().zoom() < DRAWING_ZOOM;
                let counts = CellTransitions::count_neighbours(world);
                let hint = if counts { "Zoom in to see each count its neighbours" } else { "" };
                return is_far.then(|| format!("Point at a cell to ask it why\n{hint}"));
            }
            ViewAction::ToggleStatus => self.appearance.shows_status ^= true,
            ViewAction::SetScheme(scheme) => self.set_scheme(scheme),
            ViewAction::NextScheme => {
                self.set_scheme(self.colours.next());
                return Some(format!("Colours: {}", self.colours.name()));
            }
            ViewAction::ToggleTube => style.look = other_look,
            ViewAction::ToggleCase => style.bezel ^= true,
            ViewAction::NextLook => {
                (style.look, style.bezel) = (other_look, style.bezel ^ (other_look == Look::Crt));
                let look = if style.look == Look::Crt { "Tube" } else { "Sharp pixels" };
                return Some(format!("{look}{}", if style.bezel { "" } else { ", no case" }));
            }
            ViewAction::Brightness { up } => {
                self.turn_knob(if up { BRIGHTNESS_STEP } else { -BRIGHTNESS_STEP })
            }
        }
        None
    }

    fn set_scheme(&mut self, scheme: Scheme) {
        self.appearance.scheme = scheme;
        if scheme != Scheme::Why {
            self.colours = scheme;
        }
    }

    fn turn_knob(&mut self, by: f32) {
        self.appearance.knob = (self.appearance.knob + by).clamp(0.0, 1.0);
    }
}
