//! Composes a frame.

use std::time::Duration;

use super::editor::Tool;
use super::{App, Frame};
use crate::panel::{Lamp, Panel};
use crate::scene::{identify, marks, overlay, palette, shortened};
use crate::vga::Framebuffer;

/// A seek that is over sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

impl App {
    pub fn frame(&mut self) -> Frame {
        let population = self.population();
        let mut screen = Framebuffer::default();
        self.canvas.paint(&mut screen, self.timeline.world(), self.timeline.revision());
        self.canvas.load_palette(&mut screen);
        palette::fade_cells(&mut screen.dac, self.watcher.level());
        self.paint_editor(&mut screen);
        if let Some(identify) = self.identify.as_ref().filter(|_| !self.dialogs.is_open()) {
            identify.paint(&mut screen, &self.canvas.viewport, &self.timeline, self.mouse.on_screen());
        }
        if self.shows_status && !self.dialogs.is_open() {
            overlay::status(&mut screen, self.status(population));
        }
        if let Some(journey) = self.timeline.seeking().filter(|_| self.shows_progress()) {
            overlay::progress(&mut screen, journey);
        }
        self.dialogs.paint(&mut screen);
        if let Some(message) = &self.message {
            let placing_at = self.mouse.on_screen().filter(|_| matches!(self.editor.tool, Tool::Placing(_)));
            overlay::message(&mut screen, &message.text, message.level(), placing_at);
        }

        let lamp = match (self.hardware.is_on(), self.is_running) {
            (false, _) => Lamp::Off,
            (true, true) => Lamp::Running,
            (true, false) => Lamp::Paused,
        };
        let (beam, knob, pressed) = (self.hardware.beam(), self.hardware.knob, self.mouse.pressed_control());
        let panel = Panel { beam, knob, lamp, pressed, generation: self.world().generation(), population };
        Frame { screen, panel, style: self.style, title: format!("life13h - {}", self.caption()) }
    }

    pub(super) fn shows_progress(&self) -> bool {
        self.timeline.seeking().is_some() && self.seek_time > PROGRESS_DELAY
    }

    /// Counted once for each change, since that reads the whole of a bounded board.
    fn population(&mut self) -> u64 {
        let revision = self.timeline.revision();
        let known = self.counted.filter(|&(_, at)| at == revision);
        let population = known.map_or_else(|| self.world().population(), |(population, _)| population);
        self.counted = Some((population, revision));
        population
    }

    /// A few words for what is on the screen.
    pub(super) fn caption(&self) -> String {
        let origin = self.origin();
        match (origin.credits.name.as_ref().or(origin.file_name.as_ref()), origin.seed) {
            (Some(name), _) => shortened(name, 100),
            (None, Some(seed)) => format!("Seed {seed}"),
            (None, None) => "Drawing".into(),
        }
    }

    fn paint_editor(&self, screen: &mut Framebuffer) {
        let (viewport, cell) = (&self.canvas.viewport, self.pointed_cell());
        if let Some(selection) = self.editor.selection {
            marks::selection(screen, viewport, selection);
        }
        let on_panel = |pixel| self.identify.is_some() && identify::PANEL.contains(pixel);
        let is_pointing =
            self.mouse.on_screen().is_some_and(|pixel| !on_panel(pixel)) && !self.dialogs.is_open();
        if let Tool::Placing(cells) = &self.editor.tool {
            marks::floating(screen, viewport, cells, cell);
        } else if is_pointing
            && (self.mouse.moved_lately() || !self.is_running)
            && self.world().topology().extent().contains(cell)
        {
            marks::pointer(screen, viewport, cell);
        }
    }

    fn status(&self, population: u64) -> [[String; 2]; 2] {
        let (world, zoom) = (self.world(), self.canvas.viewport.zoom());
        let scale = match zoom {
            0.. => format!("{}:1", 1 << zoom),
            -13..0 => format!("1:{}", 1 << -zoom),
            _ => format!("1:2^{}", -zoom),
        };
        let pace = if self.is_running { self.pace.to_string() } else { "paused".into() };
        let place =
            self.mouse.on_screen().map(|_| self.pointed_cell()).map(|cell| format!("{},{}", cell.x, cell.y));
        let auto = if self.is_auto { "auto " } else { "" };
        [
            [format!("Gen {} Pop {population}", world.generation()), format!("{auto}{pace}")],
            [
                format!("{scale} {} {} edges", world.rule(), world.topology().edges()),
                place.unwrap_or_else(|| shortened(&self.caption(), 16)),
            ],
        ]
    }
}
