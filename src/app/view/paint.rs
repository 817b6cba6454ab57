//! Makes a frame: the cells, then whatever lies over them, and the state of the case.

use super::status::status_rows;
use super::{View, lesson_marks};
use crate::app::action::StateSummary;
use crate::app::demo::Demo;
use crate::app::event::Frame;
use crate::app::model::Model;
use crate::app::ui::{Mode, Ui, paint_menu_bar, why_caption_area};
use crate::geom::CellPos;
use crate::monitor_state::{Lamp, MonitorState};
use crate::scene::{labels, lanes, marks, overlay, palette, why};
use crate::vga::{Framebuffer, colour};

impl View {
    pub fn frame(&self, model: &Model, ui: &Ui, demo: Option<&Demo>, summary: &StateSummary) -> Frame {
        let mut screen = Framebuffer::new(summary.resolution);
        let mut scheme = self.appearance.scheme;
        if let Some(intro) = &self.intro
            && !intro.shows_cells()
        {
            screen.paint_interface(|screen| intro.paint_prompt(screen));
        } else if let Some(demo) = demo {
            scheme = demo.paint(&mut screen);
            screen.paint_interface(|screen| ui.paint_message(screen, summary));
        } else {
            self.paint_cells(&mut screen, model);
            if !self.is_playing_intro() {
                self.paint_over_cells(&mut screen, model, ui, summary);
            }
        }
        scheme.tint(&mut screen.dac);

        let monitor_state = MonitorState {
            is_monochrome: scheme.phosphor_colour().is_some(),
            ..self.monitor_state(model, ui, demo)
        };
        let caption = match model.challenge() {
            _ if demo.is_some() => "Demo".into(),
            Some(open) => open.challenge().title.clone(),
            None => model.origin().caption(),
        };
        let mut title = format!("life13h - {caption}");
        if summary.is_recording {
            title += " (recording: F9 stops)";
        }
        Frame { screen, monitor_state, style: self.appearance.style, title, hides_pointer: demo.is_some() }
    }

    fn monitor_state(&self, model: &Model, ui: &Ui, demo: Option<&Demo>) -> MonitorState {
        let readout = match demo.map(Demo::world) {
            None => MonitorState::showing(model.world().generation(), model.timeline().population()),
            Some(Some(world)) => MonitorState::showing(world.generation(), world.live().population()),
            // The demo has no world until its first part has been planned.
            Some(None) => MonitorState::showing(0, 0),
        };
        let lamp = if let Mode::Off { .. } = ui.mode() {
            Lamp::Off
        } else if ui.is_recording() {
            Lamp::Recording
        } else if model.pace().is_running() || demo.is_some() {
            Lamp::Running
        } else {
            Lamp::Paused
        };
        let beam = match &self.intro {
            Some(intro) => intro.beam(),
            None => self.power.beam(),
        };
        MonitorState {
            beam,
            lamp,
            brightness: self.appearance.knob,
            pressed: ui.mouse().pressed_control(),
            ..readout
        }
    }

    fn paint_cells(&self, screen: &mut Framebuffer, model: &Model) {
        self.canvas.paint(screen, model.world());
        self.canvas.load_palette(screen);
        palette::fade_cells(&mut screen.dac, model.brightness());
    }

    fn paint_over_cells(&self, screen: &mut Framebuffer, model: &Model, ui: &Ui, summary: &StateSummary) {
        match ui.mode().ignoring_power() {
            // Only the top dialog is painted. All are equally wide, so any below it would show as scraps.
            Mode::Dialog { dialog, .. } => screen.paint_interface(|screen| dialog.form.paint(screen)),
            _ => self.paint_marks_and_panels(screen, model, ui, summary),
        }
        screen.paint_interface(|screen| Self::paint_message_and_menus(screen, model, ui, summary));
    }

    fn paint_message_and_menus(screen: &mut Framebuffer, model: &Model, ui: &Ui, summary: &StateSummary) {
        ui.paint_message(screen, summary);
        let pointer = ui.mouse().on_interface();
        match ui.mode().ignoring_power() {
            Mode::Seeking => {
                if let Some(progress) = model.timeline().seek_progress() {
                    overlay::paint_progress(
                        screen,
                        progress.from..progress.target,
                        progress.reached,
                        ui.cancel_hint(),
                    );
                }
            }
            Mode::Menu(menu) => paint_menu_bar(screen, summary, Some(*menu), pointer),
            Mode::Board if ui.mouse().shows_menu_bar() => paint_menu_bar(screen, summary, None, pointer),
            _ => {}
        }
    }

    fn paint_marks_and_panels(
        &self,
        screen: &mut Framebuffer,
        model: &Model,
        ui: &Ui,
        summary: &StateSummary,
    ) {
        let viewport = self.viewport();
        let pointed_cell =
            ui.pointer_on_board(summary, self.census_area(model)).map(|pixel| viewport.cell_at(pixel));
        if let Some(aim) = ui.aim() {
            lanes::paint(screen, &viewport, aim.lanes_beneath(), colour::CYAN);
            lanes::paint(screen, &viewport, &aim.lanes_of_piece(), colour::YELLOW);
        }
        lesson_marks::paint(screen, &viewport, model, ui, summary.scheme);
        labels::paint_script(screen, &viewport, model.script(), model.world().generation());
        if let (Some(tail), Some(point)) = (ui.mouse().tail_of_new_arrow(), pointed_cell) {
            labels::paint_arrow(screen, &viewport, tail, point);
        }
        self.paint_editing_marks(screen, model, ui, summary, pointed_cell);
        self.census_panel.paint(screen, &viewport, model, ui.pointer_on_board(summary, None));
        screen.paint_interface(|screen| {
            if let Some(arrow) = &self.arrow {
                arrow.paint(screen);
            }
            if let Some(aim) = ui.aim() {
                aim.paint_bar(screen, summary);
            }
            if let Some(area) = why_caption_area(summary) {
                why::paint_caption(screen, area, &viewport, model.world(), pointed_cell);
            }
            if let Some(lesson) = ui.lesson(model, summary) {
                lesson.paint(screen, summary);
            } else if let Some(gallery) = ui.gallery() {
                gallery.paint(screen, summary);
            } else if summary.shows_status {
                self.paint_status_line(screen, model, summary, pointed_cell);
            }
        });
    }

    /// Paints the selection, and the floating piece or else the mark on the cell under the pointer.
    fn paint_editing_marks(
        &self,
        screen: &mut Framebuffer,
        model: &Model,
        ui: &Ui,
        summary: &StateSummary,
        pointed_cell: Option<CellPos>,
    ) {
        let viewport = self.viewport();
        let world = model.world();
        if let Some(selection) = model.editor().selection() {
            marks::paint_selection(screen, &viewport, selection, world.rule());
        }
        if let Some(cells) = model.editor().floating() {
            let position = ui.cell_of_piece(summary, &viewport, self.census_area(model));
            let offset = world.rule().align(model.landing_cell(position)).get();
            marks::paint_floating(screen, &viewport, self.canvas.state_colours(), world, cells, offset);
        } else if let Some(cell) = pointed_cell
            && world.topology().extent().contains(cell)
            && (ui.mouse().has_moved_lately() || !summary.is_running)
        {
            marks::paint_pointer(screen, &viewport, cell);
        }
    }

    fn paint_status_line(
        &self,
        screen: &mut Framebuffer,
        model: &Model,
        summary: &StateSummary,
        pointed_cell: Option<CellPos>,
    ) {
        let viewport = self.viewport();
        let pen_entry = summary.has_several_states.then(|| self.canvas.state_colours().entry(model.pen()));
        overlay::paint_status(screen, status_rows(model, viewport.zoom(), pointed_cell), pen_entry);
    }
}
