//! The tools that put labels and arrows on the board. Both write commands into the pattern's script.

use super::context::UiContext;
use super::{Ui, dialog};
use crate::app::action::DragTool;
use crate::app::input::Pointer;
use crate::app::model::Command;
use crate::formats::script::{add_arrow, remove_command};
use crate::geom::CellPos;
use crate::life::Credits;
use crate::scene::labels;

/// LifeViewer zooms no closer than this on most forums.
const CLOSEST_SCRIPT_ZOOM: i64 = 32;

impl Ui {
    /// Asks for the text of a new label, or of the one that was clicked.
    pub(super) fn click_with_label_tool(&mut self, pointer: Pointer, context: &mut UiContext) {
        self.drag_tool = DragTool::Draw;
        let model = context.model;
        let pixel = context.interface_pixel(pointer);
        let generation = model.world().generation();
        let clicked = labels::label_at(
            &context.viewport,
            context.summary.resolution,
            model.script(),
            generation,
            pixel,
        );
        let cell = context.viewport.cell_at(pointer.vga);
        self.open_dialog(dialog::label(clicked, cell, script_zoom(context)));
    }

    /// A drag adds an arrow, and a click on either end of one removes it.
    pub(super) fn finish_arrow(&mut self, tail: CellPos, pointer: Pointer, context: &mut UiContext) {
        let mut credits = Credits::clone(&context.model.origin().credits);
        let pixel = context.interface_pixel(pointer);
        let is_at_pointer =
            |cell| labels::is_near(&context.viewport, context.summary.resolution, cell, pixel);
        if is_at_pointer(tail) {
            let arrows = &context.model.script().arrows;
            let Some(arrow) =
                arrows.iter().find(|arrow| is_at_pointer(arrow.tail) || is_at_pointer(arrow.point))
            else {
                self.show_message(super::words::drag_tool(DragTool::Arrow));
                return;
            };
            remove_command(&mut credits.comments, &arrow.places);
        } else {
            add_arrow(
                &mut credits.comments,
                tail,
                context.viewport.cell_at(pointer.vga),
                script_zoom(context),
            );
        }
        self.drag_tool = DragTool::Draw;
        context.command(Command::SetCredits(credits));
    }
}

/// LifeViewer shows a label only near the zoom that is written with it. Its picture has about twice mode 13h's pixels.
fn script_zoom(context: &UiContext) -> i64 {
    let pixels_per_cell = context.viewport.zoom().pixels_per_cell();
    (2 * pixels_per_cell / i64::from(context.summary.resolution.times_vga())).clamp(1, CLOSEST_SCRIPT_ZOOM)
}
