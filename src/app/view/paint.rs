//! Composes a frame.

use super::{Intro, View};
use crate::app::action::StateSummary;
use crate::app::demo::Demo;
use crate::app::event::Frame;
use crate::app::model::Model;
use crate::app::ui::{Mode, Ui, free_area, paint_bar, why_caption};
use crate::panel::{Lamp, Panel};
use crate::scene::text::shortened;
use crate::scene::{marks, overlay, palette, why};
use crate::vga::Framebuffer;

impl View {
    pub fn frame(&self, model: &Model, ui: &Ui, demo: Option<&Demo>, summary: &StateSummary) -> Frame {
        let (mut screen, mut scheme) = (Framebuffer::default(), self.appearance.scheme);
        match (self.intro.as_ref().map(Intro::prompt), demo) {
            (Some(Some(prompt)), _) => screen = prompt,
            (Some(None), None) => self.paint_cells(&mut screen, model),
            (_, Some(demo)) => {
                scheme = demo.paint(&mut screen);
                paint_message(&mut screen, ui, summary);
            }
            (None, None) => {
                self.paint_cells(&mut screen, model);
                self.paint_interface(&mut screen, model, ui, summary);
            }
        }
        scheme.tint(&mut screen.dac);
        let panel = Panel { is_monochrome: scheme.phosphor().is_some(), ..self.panel(model, ui, demo) };
        let caption = demo.map_or_else(|| model.origin().caption(), |_| "Demo".into());
        let title = format!(
            "life13h - {caption}{}",
            if summary.is_recording { " (recording: F9 stops)" } else { "" }
        );
        Frame { screen, panel, style: self.appearance.style, title, hides_pointer: demo.is_some() }
    }

    fn paint_cells(&self, screen: &mut Framebuffer, model: &Model) {
        self.canvas.paint(screen, model.world());
        self.canvas.load_palette(screen);
        palette::fade_cells(&mut screen.dac, model.brightness());
    }

    fn paint_interface(&self, screen: &mut Framebuffer, model: &Model, ui: &Ui, summary: &StateSummary) {
        let mode = ui.mode().pictured();
        match mode {
            // Only the top one: all are equally wide, so any below would show as scraps.
            Mode::Dialog { dialog, .. } => dialog.form.paint(screen),
            _ => self.paint_workbench(screen, model, ui, summary),
        }
        paint_message(screen, ui, summary);
        match (mode, model.timeline().seek_progress()) {
            (Mode::Seeking, Some(journey)) => {
                overlay::progress(screen, journey.from..journey.target, journey.reached)
            }
            (Mode::Menu(open), _) => paint_bar(screen, summary, Some(*open), ui.mouse().on_screen()),
            (Mode::Board, _) if ui.mouse().wants_bar() => {
                paint_bar(screen, summary, None, ui.mouse().on_screen())
            }
            _ => {}
        }
    }

    fn panel(&self, model: &Model, ui: &Ui, demo: Option<&Demo>) -> Panel {
        let lamp = match ui.mode() {
            Mode::Off { .. } => Lamp::Off,
            _ if ui.is_recording() => Lamp::Recording,
            _ if model.pace().is_running() || demo.is_some() => Lamp::Running,
            _ => Lamp::Paused,
        };
        let (beam, knob, pressed) = (
            self.intro.as_ref().map_or(self.case.beam(), Intro::beam),
            self.appearance.knob,
            ui.mouse().pressed_control(),
        );
        let (generation, population) = match demo {
            Some(demo) => demo.world().map_or((0, 0), |world| (world.generation(), world.live_population())),
            None => (model.world().generation(), model.timeline().population()),
        };
        Panel { beam, knob, lamp, pressed, ..Panel::showing(generation, population) }
    }

    fn paint_workbench(&self, screen: &mut Framebuffer, model: &Model, ui: &Ui, summary: &StateSummary) {
        let (viewport, world, mouse, editor) = (&self.viewport(), model.world(), ui.mouse(), model.editor());
        let pointer = mouse.among_cells().filter(|_| !matches!(ui.mode(), Mode::Menu(_)));
        let pointer = pointer.filter(|pixel| pixel.y < free_area(summary).bottom());
        let is_on_panel = |pixel| self.census_area(model).is_some_and(|panel| panel.contains(pixel));
        let cell = pointer.filter(|&pixel| !is_on_panel(pixel)).map(|pixel| viewport.cell_at(pixel));
        if let Some(selection) = editor.selection() {
            marks::selection(screen, viewport, selection);
        }
        if let Some(cells) = editor.floating() {
            marks::floating(
                screen,
                viewport,
                self.canvas.state_colours(),
                world,
                cells,
                world
                    .rule()
                    .lattice_aligned_offset(cell.unwrap_or(viewport.cell_at(free_area(summary).centre()))),
            );
        } else if let Some(cell) = cell.filter(|&cell| world.topology().extent().contains(cell))
            && (mouse.moved_lately() || !summary.is_running)
        {
            marks::pointer(screen, viewport, cell);
        }
        if let Some(arrow) = &self.arrow {
            arrow.paint(screen);
        }
        if let Some(strip) = why_caption(summary) {
            why::caption(screen, strip, viewport, world, cell);
        }
        self.census.paint(screen, viewport, model, pointer);
        match ui.tour() {
            Some(tour) => tour.paint(screen),
            None if summary.shows_status => {
                let pen = summary.has_several_states.then(|| self.canvas.state_colours().entry(model.pen()));
                overlay::status(screen, self.status(model, ui), pen)
            }
            None => {}
        }
    }

    fn status(&self, model: &Model, ui: &Ui) -> [[String; 2]; 2] {
        let (world, viewport) = (model.world(), self.viewport());
        let scale = viewport.zoom();
        let pace = if model.pace().is_running() { model.pace().rate().to_string() } else { "paused".into() };
        let cell = ui.mouse().on_screen().map(|pixel| viewport.cell_at(pixel));
        let floating = model
            .editor()
            .floating()
            .and_then(|cells| Some(cells.bounds()?.moved(world.rule().lattice_aligned_offset(cell?))));
        let held = floating.or(model.editor().selection());
        let auto = if model.is_auto() { "auto " } else { "" };
        let pen = if world.rule().states() > 2 { format!(" Pen {}", model.pen()) } else { String::new() };
        [
            [
                format!("Gen {} Pop {}{pen}", world.generation(), model.timeline().population()),
                format!("{auto}{pace}"),
            ],
            [
                format!("{scale} {} {} edges", world.rule(), world.topology().edges()),
                match (held, cell) {
                    (Some(at), _) => format!("{}x{} at {},{}", at.width(), at.height(), at.min.x, at.min.y),
                    (None, Some(cell)) => format!("{},{}", cell.x, cell.y),
                    (None, None) => shortened(&model.origin().caption(), 120),
                },
            ],
        ]
    }
}

fn paint_message(screen: &mut Framebuffer, ui: &Ui, summary: &StateSummary) {
    if let (Some(message), Some(laid_out)) = (ui.message(), ui.message_box(summary)) {
        laid_out.paint(screen, message.solidity());
    }
}
