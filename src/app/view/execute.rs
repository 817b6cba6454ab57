//! Carries out each [`ViewCommand`] and each [`ViewAction`]. A function here that returns text returns a message for
//! the user.

use super::View;
use crate::analysis::CensusEntry;
use crate::app::Platform;
use crate::app::action::{StateSummary, ViewAction};
use crate::app::model::Model;
use crate::app::ui::Ui;
use crate::app::view_command::ViewCommand;
use crate::geom::CellRect;
use crate::life::{CellTransitions, World, name_of};
use crate::monitor_state::{MonitorLook, VideoMode};
use crate::scene::text::shortened_apgcode;
use crate::scene::{DRAWING_ZOOM, Scheme, ZoomSteps};

/// The interface pixels that an arrow key pans.
const PAN_PER_KEY: i32 = 16;
const BRIGHTNESS_STEP: f32 = 0.125;

/// The cells that are shown round an area that the camera is sent to.
const SHOWN_AREA_MARGIN: i64 = 2;

impl View {
    pub fn execute(
        &mut self,
        command: ViewCommand,
        model: &Model,
        ui: &Ui,
        summary: &StateSummary,
    ) -> Option<String> {
        // The camera that is saved must not have made room for the tour's panel yet.
        if !matches!(command, ViewCommand::SaveCamera) {
            self.sync_camera(model, summary);
        }
        match command {
            ViewCommand::Act(action) => return self.run_action(action, model, ui),
            ViewCommand::Pan { right, down } => self.camera.pan(model.world(), right, down),
            ViewCommand::CentreAt(zoom) => self.camera.centre_at(model.world(), zoom),
            ViewCommand::CentreOn(cell) => {
                let room = self.room(model, summary);
                let viewport = room.centred(CellRect::at(cell), self.viewport().zoom());
                self.camera.go_to(viewport.with_area(room.resolution.area()));
            }
            ViewCommand::ShowArea(area) => {
                let room = self.room(model, summary);
                let viewport = room.fitting(area.grown(SHOWN_AREA_MARGIN), DRAWING_ZOOM, ZoomSteps::Notches);
                self.camera.go_to(viewport.with_area(room.resolution.area()));
            }
            ViewCommand::SaveCamera => self.saved_camera = Some(self.camera.split_off()),
            ViewCommand::RestoreCamera => self.camera = self.saved_camera.take()?,
            ViewCommand::ShowWhy(true) => self.set_scheme(Scheme::Why),
            ViewCommand::ShowWhy(false) => self.set_scheme(self.ordinary_scheme),
            ViewCommand::TurnKnob(amount) => self.turn_knob(amount),
            ViewCommand::ClickKnob => self.click_knob(),
            ViewCommand::ScrollCensus(rows) => self.census_panel.scroll(model.census()?, rows),
            ViewCommand::ClickCensus(pixel) => {
                let table = self.census_panel.table(model.census()?);
                match table.scroll_at(pixel) {
                    Some(rows) => self.census_panel.scroll(model.census()?, rows),
                    None => return self.show_example(table.entry_at(pixel)?, model, summary),
                }
            }
            ViewCommand::ChooseCensusRow(row) => {
                let entry = model.census()?.latest().ok()?.entries.get(row)?;
                return self.show_example(entry, model, summary);
            }
        }
        None
    }

    fn run_action(&mut self, action: ViewAction, model: &Model, ui: &Ui) -> Option<String> {
        let world = model.world();
        match action {
            ViewAction::Zoom { closer } => self.camera.zoom(world, ui.mouse().over_cells(), closer),
            ViewAction::Pan { right, down } => {
                let pixels = PAN_PER_KEY * self.resolution().scale();
                self.camera.pan(world, right * pixels, down * pixels);
            }
            ViewAction::Fit => self.camera.fill_screen(model),
            ViewAction::ToggleFollow => {
                self.camera.toggle_follow();
                return Some(if self.is_following() { "Following" } else { "Not following" }.into());
            }
            ViewAction::ToggleWhy => return self.toggle_why(world, ui.platform()),
            ViewAction::ToggleStatus => self.appearance.shows_status = !self.appearance.shows_status,
            ViewAction::SetScheme(scheme) => self.set_scheme(scheme),
            ViewAction::NextScheme => {
                self.set_scheme(self.ordinary_scheme.next());
                return Some(format!("Colours: {}", self.ordinary_scheme.name()));
            }
            ViewAction::SetMode(mode) => self.set_mode(mode),
            ViewAction::NextMode => {
                self.set_mode(self.appearance.style.mode.next());
                return Some(format!("Screen mode: {}", self.appearance.style.mode.name()));
            }
            ViewAction::ToggleTube | ViewAction::ToggleCase | ViewAction::NextMonitor
                if self.appearance.style.mode == VideoMode::Window =>
            {
                return Some(
                    "This screen mode has no tube and no case\nThe Look menu has other modes".into(),
                );
            }
            ViewAction::ToggleTube => self.toggle_tube(),
            ViewAction::ToggleCase => self.toggle_case(),
            ViewAction::NextMonitor => return Some(self.next_monitor()),
            ViewAction::Brightness { up } => {
                self.turn_knob(if up { BRIGHTNESS_STEP } else { -BRIGHTNESS_STEP })
            }
        }
        None
    }

    /// Shows an example of the object in a row of the census.
    fn show_example(&mut self, entry: &CensusEntry, model: &Model, summary: &StateSummary) -> Option<String> {
        let world = model.world();
        let viewport =
            self.census_panel.on_click(model.census()?, entry, world, self.room(model, summary))?;
        self.camera.go_to(viewport);
        // While there is a selection, Ctrl+C copies that.
        if summary.has_selection {
            return None;
        }
        let code = self.census_panel.clicked_code.as_ref()?;
        let name = name_of(code, world.rule()).unwrap_or("This object");
        let code = shortened_apgcode(code);
        if summary.platform == Platform::TouchScreen {
            return Some(format!("{name}\nIts code is {code}"));
        }
        Some(format!("{name}\nCtrl+C copies its code, {code}"))
    }

    fn toggle_why(&mut self, world: &World, platform: Platform) -> Option<String> {
        if self.appearance.scheme == Scheme::Why {
            self.set_scheme(self.ordinary_scheme);
            return None;
        }
        self.set_scheme(Scheme::Why);
        if self.viewport().zoom() >= DRAWING_ZOOM {
            return None;
        }
        let has_counts = CellTransitions::has_neighbour_counts(world);
        let hint = if has_counts { "Zoom in to see each count its neighbours" } else { "" };
        if platform == Platform::TouchScreen {
            return has_counts.then(|| hint.into());
        }
        Some(format!("Point at a cell to ask it why\n{hint}"))
    }

    pub(super) fn set_scheme(&mut self, scheme: Scheme) {
        self.appearance.scheme = scheme;
        if scheme != Scheme::Why {
            self.ordinary_scheme = scheme;
        }
    }

    fn toggle_tube(&mut self) {
        let look = &mut self.appearance.style.look;
        *look = if *look == MonitorLook::Crt { MonitorLook::Sharp } else { MonitorLook::Crt };
    }

    fn toggle_case(&mut self) {
        self.appearance.style.has_case = !self.appearance.style.has_case;
    }

    /// Goes round the four monitors: a tube and sharp pixels in a case, and then both without one.
    fn next_monitor(&mut self) -> String {
        self.toggle_tube();
        let is_tube = self.appearance.style.look == MonitorLook::Crt;
        if is_tube {
            self.toggle_case();
        }
        let look = if is_tube { "Tube" } else { "Sharp pixels" };
        if self.appearance.style.has_case { look.into() } else { format!("{look}, no case") }
    }

    fn turn_knob(&mut self, amount: f32) {
        self.appearance.knob = (self.appearance.knob + amount).clamp(0.0, 1.0);
    }

    /// A click turns the knob a step, and from its end back to the start.
    fn click_knob(&mut self) {
        if self.appearance.knob >= 1.0 {
            self.appearance.knob = 0.0;
        } else {
            self.turn_knob(BRIGHTNESS_STEP);
        }
    }
}
