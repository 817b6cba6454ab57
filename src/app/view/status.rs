//! The words of the status line.

use crate::app::model::Model;
use crate::geom::{CellPos, CellRect};
use crate::scene::Zoom;
use crate::scene::text::shortened;

/// The pixels that the world's name may take.
const CAPTION_WIDTH: i32 = 120;

/// Two rows, each with a left part and a right part.
pub fn status_rows(model: &Model, zoom: Zoom, pointed_cell: Option<CellPos>) -> [[String; 2]; 2] {
    let world = model.world();
    let setting = format!("{zoom} {} {} edges", world.rule(), world.topology().edges());
    [[describe_counts(model), describe_pace(model)], [setting, describe_position(model, pointed_cell)]]
}

fn describe_counts(model: &Model) -> String {
    let mut text = format!("Gen {} Pop {}", model.world().generation(), model.timeline().population());
    if model.world().rule().states() > 2 {
        text += &format!(" Pen {}", model.pen());
    }
    text
}

fn describe_pace(model: &Model) -> String {
    let pace = if model.pace().is_running() { model.pace().rate().to_string() } else { "paused".into() };
    if model.is_auto() { format!("auto {pace}") } else { pace }
}

/// Says where the floating piece, the selection or the pointer is. With none of them, names the world.
fn describe_position(model: &Model, pointed_cell: Option<CellPos>) -> String {
    if let Some(area) = floating_area(model, pointed_cell).or(model.editor().selection()) {
        return format!("{}x{} at {},{}", area.width(), area.height(), area.min.x, area.min.y);
    }
    match pointed_cell {
        Some(cell) => format!("{},{}", cell.x, cell.y),
        None => shortened(&model.origin().caption(), CAPTION_WIDTH),
    }
}

fn floating_area(model: &Model, pointed_cell: Option<CellPos>) -> Option<CellRect> {
    let bounds = model.editor().floating()?.bounds()?;
    let offset = model.world().rule().align(pointed_cell?);
    Some(bounds.moved(offset.get()))
}
