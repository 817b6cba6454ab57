//! Paints what a challenge, a machine or a page of the tour marks among the cells.

use crate::app::model::{LiveCircuit, Model, OpenChallenge};
use crate::app::ui::Ui;
use crate::geom::CellRect;
use crate::judge::Signal;
use crate::scene::{Scheme, Viewport, labels, marks};
use crate::vga::{Framebuffer, colour};

/// The colour of where the user may draw, and of what the user has added.
const USERS_OWN: u8 = colour::LIGHT_GREEN;

pub fn paint(screen: &mut Framebuffer, viewport: &Viewport, model: &Model, ui: &Ui, scheme: Scheme) {
    if let Some(live) = model.circuit() {
        paint_inputs_and_outputs(screen, viewport, live);
    }
    if model.timeline().entry().has_run() {
        return;
    }
    if let Some(open) = model.challenge() {
        paint_attempt(screen, viewport, open, scheme);
    }
    for &cell in ui.cells_to_draw() {
        marks::paint_frame(screen, viewport, CellRect::at(cell), USERS_OWN);
    }
}

fn paint_attempt(screen: &mut Framebuffer, viewport: &Viewport, open: &OpenChallenge, scheme: Scheme) {
    if let Some(area) = open.challenge().allowance.area {
        marks::paint_frame(screen, viewport, area, USERS_OWN);
    }
    // Where the colour of a cell means something, it is left as it is.
    if scheme != Scheme::Why && open.challenge().rule().states() == 2 {
        for (cell, _) in open.additions.cells.iter() {
            marks::paint_cell(screen, viewport, cell, USERS_OWN);
        }
    }
}

fn paint_inputs_and_outputs(screen: &mut Framebuffer, viewport: &Viewport, live: &LiveCircuit) {
    let mut paint_one = |name: &str, area, signal: Option<Signal>| {
        let ink = match signal {
            Some(Signal::On) => colour::LIGHT_CYAN,
            Some(Signal::Blocked) => colour::LIGHT_RED,
            Some(Signal::Off) | None => colour::GREY,
        };
        let tag = format!("{name}={}", signal.map_or("?", Signal::symbol));
        labels::paint_tagged_area(screen, viewport, area, &tag, ink);
    };
    for (index, input) in live.circuit.inputs.iter().enumerate() {
        paint_one(&input.name, input.area, Some(Signal::of(live.circuit.is_on(live.row, index))));
    }
    for (index, output) in live.circuit.outputs.iter().enumerate() {
        paint_one(&output.name, output.area, live.present_signals().map(|signals| signals[index]));
    }
}
