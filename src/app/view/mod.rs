//! How things look: the camera, the colours, the census panel and the case. It paints from the model
//! and the interface, and changes neither.

mod camera;
mod case;
mod census;
mod paint;

use std::time::Duration;

use camera::Camera;
use case::Case;
use census::CensusPanel;

use super::action::ViewAction;
use super::model::{Arrival, Model, News};
use super::ui::{Mode, Ui, ViewCommand};
use crate::geom::VgaRect;
use crate::panel::{Look, Style};
use crate::scene::{Canvas, Scheme, Viewport, identify};
use crate::vga::SCREEN;

/// The pixels that an arrow key pans.
const PAN_STEP: i32 = 16;
/// The time between the frames of a fade.
const ANIMATION_TICK: Duration = Duration::from_millis(25);

pub struct View {
    camera: Camera,
    canvas: Canvas,
    census: CensusPanel,
    case: Case,
    style: Style,
    shows_status: bool,
}

impl View {
    pub fn new(viewport: Viewport, scheme: Scheme, style: Style) -> Self {
        let (camera, canvas) = (Camera { viewport }, Canvas::new(viewport, scheme));
        Self {
            camera,
            canvas,
            census: CensusPanel::default(),
            case: Case::default(),
            style,
            shows_status: false,
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.camera.viewport
    }

    pub fn census_panel(&self, model: &Model) -> Option<VgaRect> {
        model.census().map(|_| identify::PANEL)
    }

    /// Whether the picture can be seen well enough for the world to go on.
    pub fn is_warm(&self) -> bool {
        self.case.is_warm()
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.case.pass(elapsed);
    }

    pub fn next_wake(&self, model: &Model) -> Option<Duration> {
        (self.case.is_changing() || model.brightness() < 1.0).then_some(ANIMATION_TICK)
    }

    pub fn follow_power(&mut self, ui: &Ui) {
        self.case.set_power(!matches!(ui.mode(), Mode::Off { .. }));
    }

    /// Takes in all that has changed, so that painting need change nothing.
    pub fn follow(&mut self, model: &Model) {
        match model.census() {
            Some(census) => self.census.scroll(census, 0),
            None => self.census = CensusPanel::default(),
        }
        self.canvas.observe(model.world(), model.timeline().revision(), self.camera.viewport);
    }

    pub fn hear(&mut self, news: &News, model: &Model) {
        match news {
            News::Arrived(Arrival::EmptyBoard) => self.canvas.forget(),
            News::Arrived(_) | News::Setting { is_resized: true } => {
                self.camera.frame_new_world(model);
                self.canvas.forget();
            }
            _ => {}
        }
    }

    /// Returns anything that is worth saying of it.
    pub fn obey(&mut self, command: ViewCommand, model: &Model, ui: &Ui) -> Option<String> {
        match (command, model.census()) {
            (ViewCommand::Act(action), _) => return self.act(action, model, ui),
            (ViewCommand::Pan { right, down }, _) => self.camera.pan(model.world(), right, down),
            (ViewCommand::TurnKnob(by), _) => self.case.turn_knob(by),
            (ViewCommand::ClickKnob, _) => self.case.click_knob(),
            (ViewCommand::ScrollCensus(rows), census) => self.census.scroll(census?, rows),
            (ViewCommand::ClickCensus(pixel), census) => {
                self.camera.viewport = self.census.example_at(census?, pixel, model.world())?
            }
        }
        None
    }

    fn act(&mut self, action: ViewAction, model: &Model, ui: &Ui) -> Option<String> {
        let world = model.world();
        match action {
            ViewAction::Zoom { closer } => self.camera.zoom(world, ui.mouse().focus(), closer),
            ViewAction::Pan { right, down } => self.camera.pan(world, right * PAN_STEP, down * PAN_STEP),
            ViewAction::Fit => {
                self.camera.fit(world, model.census().map_or(SCREEN, |_| identify::BESIDE_PANEL))
            }
            ViewAction::ToggleStatus => self.shows_status = !self.shows_status,
            ViewAction::NextScheme => {
                self.canvas.scheme = self.canvas.scheme.next();
                return Some(format!("Colours: {}", self.canvas.scheme.name()));
            }
            ViewAction::NextLook => {
                self.style.bezel ^= self.style.look == Look::Sharp;
                self.style.look = if self.style.look == Look::Crt { Look::Sharp } else { Look::Crt };
                let look = if self.style.look == Look::Crt { "Tube" } else { "Sharp pixels" };
                return Some(format!("{look}{}", if self.style.bezel { "" } else { ", no case" }));
            }
        }
        None
    }
}
