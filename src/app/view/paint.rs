//! Composes a frame.

use super::View;
use crate::app::event::Frame;
use crate::app::model::Model;
use crate::app::ui::{Mode, Ui};
use crate::panel::{Lamp, Panel};
use crate::scene::text::shortened;
use crate::scene::{marks, overlay, palette};
use crate::vga::Framebuffer;

impl View {
    pub fn frame(&self, model: &Model, ui: &Ui) -> Frame {
        let mut screen = Framebuffer::default();
        self.canvas.paint(&mut screen, model.world());
        self.canvas.load_palette(&mut screen);
        palette::fade_cells(&mut screen.dac, model.brightness());
        match ui.mode().pictured() {
            // Only the top one: all are equally wide, so any below would show as scraps.
            Mode::Dialog { dialog, .. } => dialog.form.paint(&mut screen),
            mode => {
                self.paint_workbench(&mut screen, model, ui);
                if let (Mode::Seeking, Some(journey)) = (mode, model.timeline().journey()) {
                    overlay::progress(&mut screen, journey.from..journey.target, journey.reached);
                }
            }
        }
        if let Some(message) = ui.message() {
            let placing_at = ui.mouse().on_screen().filter(|_| model.editor().floating().is_some());
            overlay::message(&mut screen, &message.text, message.level(), placing_at);
        }
        let title = format!("life13h - {}", model.origin().caption());
        Frame { screen, panel: self.panel(model, ui), style: self.style, title }
    }

    fn panel(&self, model: &Model, ui: &Ui) -> Panel {
        let lamp = match ui.mode() {
            Mode::Off { .. } => Lamp::Off,
            _ if model.pace().is_running() => Lamp::Running,
            _ => Lamp::Paused,
        };
        let (beam, knob, pressed) = (self.case.beam(), self.case.knob, ui.mouse().pressed_control());
        let (generation, population) = (model.world().generation(), model.timeline().population());
        Panel { beam, knob, lamp, pressed, generation, population }
    }

    fn paint_workbench(&self, screen: &mut Framebuffer, model: &Model, ui: &Ui) {
        let (viewport, mouse, editor) = (&self.camera.viewport, ui.mouse(), model.editor());
        let cell = viewport.cell_at(mouse.focus());
        if let Some(selection) = editor.selection() {
            marks::selection(screen, viewport, selection);
        }
        let on_panel = |pixel| self.census_panel(model).is_some_and(|panel| panel.contains(pixel));
        let is_pointing = mouse.on_screen().is_some_and(|pixel| !on_panel(pixel))
            && (mouse.moved_lately() || !model.pace().is_running());
        if let Some(cells) = editor.floating() {
            marks::floating(screen, viewport, cells, cell);
        } else if is_pointing && model.world().topology().extent().contains(cell) {
            marks::pointer(screen, viewport, cell);
        }
        self.census.paint(screen, viewport, model, mouse.on_screen());
        if self.shows_status {
            overlay::status(screen, self.status(model, ui));
        }
    }

    fn status(&self, model: &Model, ui: &Ui) -> [[String; 2]; 2] {
        let (world, viewport) = (model.world(), &self.camera.viewport);
        let scale = match viewport.zoom() {
            zoom @ 0.. => format!("{}:1", 1 << zoom),
            zoom @ -13..0 => format!("1:{}", 1 << -zoom),
            zoom => format!("1:2^{}", -zoom),
        };
        let pace = if model.pace().is_running() { model.pace().rate().to_string() } else { "paused".into() };
        let cell = ui.mouse().on_screen().map(|pixel| viewport.cell_at(pixel));
        let auto = if model.is_auto() { "auto " } else { "" };
        [
            [
                format!("Gen {} Pop {}", world.generation(), model.timeline().population()),
                format!("{auto}{pace}"),
            ],
            [
                format!("{scale} {} {} edges", world.rule(), world.topology().edges()),
                cell.map_or(shortened(&model.origin().caption(), 16), |cell| {
                    format!("{},{}", cell.x, cell.y)
                }),
            ],
        ]
    }
}
