//! Strokes and shapes, drawn with the pen.

use super::{Editor, PointedCell, Tool};
use crate::app::action::ShapeTool;
use crate::app::model::shapes;
use crate::app::model::timeline::Timeline;
use crate::app::model::undo_entry::EditKind;
use crate::geom::CellPos;
use crate::life::{CellSet, World, WorldError};

impl Editor {
    /// Begins a line or a rectangle, or fills an area. Like a stroke, each erases if it begins on the pen's state.
    pub fn begin_shape(
        &mut self,
        timeline: &mut Timeline,
        tool: ShapeTool,
        at: PointedCell,
    ) -> Result<(), String> {
        let beneath = timeline.world().clone();
        let mut region = None;
        if tool == ShapeTool::Fill
            && let Some(area) = at.visible.intersection(beneath.topology().extent())
        {
            region = Some(shapes::region(at.cell, area, &beneath)?);
        }
        self.begin_stroke(timeline, at.cell).map_err(|error| error.to_string())?;
        let Tool::Stroke { state, .. } = self.tool else { return Ok(()) };
        self.tool = Tool::Shape { tool, state, anchor: at.cell, beneath };
        let Some(region) = region else { return Ok(()) };
        timeline.amend(|world| paint(world, region.into_iter(), state)).map_err(|error| error.to_string())
    }

    /// A stroke draws with the pen, unless it begins on a cell that is in the pen's state. Then it erases.
    pub(super) fn begin_stroke(&mut self, timeline: &mut Timeline, cell: CellPos) -> Result<(), WorldError> {
        self.selection = None;
        if !timeline.world().topology().extent().contains(cell) {
            return Ok(());
        }
        let mut world = World::clone(timeline.world());
        let pen = self.pen(world.rule());
        let state = if world.state(cell) == pen { 0 } else { pen };
        paint(&mut world, [cell].into_iter(), state)?;
        timeline.edit(world, EditKind::Drawing);
        self.tool = Tool::Stroke { state, last_cell: cell };
        Ok(())
    }
}

/// Replaces a shape that is being dragged with these cells. `beneath` is the world without it.
pub fn redraw_shape(
    timeline: &mut Timeline,
    beneath: &World,
    cells: Vec<CellPos>,
    state: u8,
) -> Result<(), WorldError> {
    let mut world = beneath.clone();
    let extent = world.topology().extent();
    paint(&mut world, cells.into_iter().filter(|&cell| extent.contains(cell)), state)?;
    timeline.amend(|old| *old = world);
    Ok(())
}

/// Adds one straight part to a stroke.
pub fn draw_line(
    timeline: &mut Timeline,
    from: CellPos,
    to: PointedCell,
    state: u8,
) -> Result<(), WorldError> {
    if from == to.cell {
        return Ok(());
    }
    let extent = timeline.world().topology().extent();
    let whole_line = shapes::line(from, to.cell, timeline.world());
    let line = whole_line.into_iter().filter(|&cell| extent.contains(cell) && to.visible.contains(cell));
    timeline.amend(|world| paint(world, line, state))
}

fn paint(world: &mut World, cells: impl Iterator<Item = CellPos>, state: u8) -> Result<(), WorldError> {
    if state == 0 {
        // A set holds only cells that are not dead, so the ones to erase are listed as alive.
        let to_erase: CellSet = cells.map(|cell| (cell, 1)).collect();
        world.erase(to_erase.strips().iter().map(|&(strip, _)| strip));
        return Ok(());
    }
    let to_draw: CellSet = cells.map(|cell| (cell, state)).collect();
    world.stamp(&to_draw.into())
}
