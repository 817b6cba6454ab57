//! Drawing, selecting and placing.

use std::sync::Arc;

use super::news::News;
use super::selection::{Selection, stepped_alone};
use super::timeline::Timeline;
use super::undo_entry::Edit;
use crate::app::action::Change;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, CellSetBuilder, Pattern, PatternCells, Rule, Strip, Topology, World, WorldError};

/// Zoomed far out, a drag could span billions of cells.
const LONGEST_LINE: i64 = 100_000;

#[derive(Default)]
enum Tool {
    #[default]
    Idle,
    Stroke {
        state: u8,
        last: CellPos,
    },
    Selecting {
        anchor: CellPos,
    },
    /// The selection follows the pointer, which holds it at this cell.
    Moving {
        held: CellPos,
        /// Whether there is an edit to go on with. A drag is one undo.
        has_edited: bool,
        /// Whether the selection goes when it is let go: it was only clicked on, or is a piece just placed.
        is_passing: bool,
    },
    /// The cells are near the origin, and follow the pointer.
    Placing(Arc<PatternCells>),
}

/// Where the pointer is among the cells. A drag reaches only those that are `visible`.
#[derive(Clone, Copy)]
pub struct PointedCell {
    pub cell: CellPos,
    pub visible: CellRect,
}

#[derive(Default)]
pub struct Editor {
    tool: Tool,
    selection: Option<Selection>,
    /// The state to draw with, and the rule that it was chosen under.
    pen: Option<(u8, Rule)>,
    /// What was last picked up, and how it was turned, so that a second try starts out the same way.
    last_picked: Arc<PatternCells>,
    last_turned: Arc<PatternCells>,
}

impl Editor {
    pub fn is_drawing(&self) -> bool {
        matches!(self.tool, Tool::Stroke { .. } | Tool::Moving { .. })
    }

    pub fn is_in_use(&self) -> bool {
        self.selection.is_some() || !matches!(self.tool, Tool::Idle)
    }

    pub fn selection(&self) -> Option<CellRect> {
        self.selection.as_ref().map(Selection::area)
    }

    pub(super) fn selection_mut(&mut self) -> Option<&mut Selection> {
        self.selection.as_mut()
    }

    pub fn selected_cells(&self, timeline: &Timeline) -> Option<PatternCells> {
        self.selection.as_ref().map(|selection| selection.cells(timeline))
    }

    pub fn select(&mut self, selection: Option<CellRect>) {
        self.selection = selection.map(Selection::new);
    }

    /// The chosen state, as long as it means the same under this rule, and otherwise 1.
    pub fn pen(&self, rule: Rule) -> u8 {
        let holds = |&(state, old): &(u8, Rule)| {
            old == rule || (old.base_rule().and(rule.base_rule()).is_some() && state <= rule.highest_state())
        };
        self.pen.filter(holds).map_or(1, |(state, _)| state)
    }

    pub fn set_pen(&mut self, rule: Rule, state: u8) {
        self.pen = Some((state, rule));
    }

    pub fn floating(&self) -> Option<&PatternCells> {
        if let Tool::Placing(cells) = &self.tool { Some(cells) } else { None }
    }

    /// Drops the floating piece, or else the selection.
    pub fn cancel(&mut self) {
        if !matches!(std::mem::take(&mut self.tool), Tool::Placing(_)) {
            self.selection = None;
        }
    }

    /// Places the floating piece, or begins a selection, a move or a stroke. With Shift, the piece stays in hand.
    pub fn press(
        &mut self,
        timeline: &mut Timeline,
        aim: PointedCell,
        with_shift: bool,
    ) -> Result<(), WorldError> {
        match &self.tool {
            Tool::Placing(cells) => {
                let (beneath, mut world) = (timeline.world().clone(), World::clone(timeline.world()));
                let placed =
                    wrapped(cells.moved(world.rule().lattice_aligned_offset(aim.cell)), world.topology());
                world.stamp(&placed)?;
                timeline.edit(world, Edit::Drawing);
                if !with_shift {
                    self.selection = Selection::of_placed(placed, beneath, timeline);
                    self.tool = Tool::Moving { held: aim.cell, has_edited: true, is_passing: true };
                }
                Ok(())
            }
            _ if with_shift => {
                self.tool = Tool::Selecting { anchor: aim.cell };
                self.drag(timeline, aim)
            }
            _ if self.selection().is_some_and(|area| area.contains(aim.cell)) => {
                self.tool = Tool::Moving { held: aim.cell, has_edited: false, is_passing: true };
                Ok(())
            }
            _ => self.begin_stroke(timeline, aim.cell),
        }
    }

    /// A stroke draws with the pen, unless it begins on a cell that is in the pen's state. Then it erases.
    fn begin_stroke(&mut self, timeline: &mut Timeline, cell: CellPos) -> Result<(), WorldError> {
        self.selection = None;
        if !timeline.world().topology().extent().contains(cell) {
            return Ok(());
        }
        let mut world = World::clone(timeline.world());
        let pen = self.pen(world.rule());
        let state = if world.state(cell) == pen { 0 } else { pen };
        paint(&mut world, [cell].into_iter(), state)?;
        timeline.edit(world, Edit::Drawing);
        self.tool = Tool::Stroke { state, last: cell };
        Ok(())
    }

    pub fn drag(
        &mut self,
        timeline: &mut Timeline,
        PointedCell { cell, visible }: PointedCell,
    ) -> Result<(), WorldError> {
        let extent = timeline.world().topology().extent();
        match &mut self.tool {
            Tool::Stroke { state, last } if *last != cell => {
                let from = std::mem::replace(last, cell);
                let span = CellRect::spanning(from, cell);
                if span.width().max(span.height()) <= LONGEST_LINE {
                    let line =
                        from.line_to(cell).filter(|&cell| extent.contains(cell) && visible.contains(cell));
                    timeline.amend(|world| paint(world, line, *state))?;
                }
            }
            Tool::Selecting { anchor } => {
                self.selection =
                    CellRect::spanning(*anchor, visible.clamp(cell)).intersection(extent).map(Selection::new);
            }
            Tool::Moving { held, has_edited, is_passing } if *held != visible.clamp(cell) => {
                let (revision, Some(selection)) = (timeline.revision(), &mut self.selection) else {
                    return Ok(());
                };
                *held = *held + selection.shift(timeline, visible.clamp(cell) - *held, *has_edited)?;
                *is_passing &= *has_edited;
                *has_edited |= timeline.revision() != revision;
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends a stroke, a selection or a move.
    pub fn release(&mut self) {
        if let Tool::Moving { is_passing: true, .. } = self.tool {
            self.selection = None;
        }
        if self.floating().is_none() {
            self.tool = Tool::Idle;
        }
    }

    pub fn pick_up(
        &mut self,
        pattern: &Pattern,
        world: &World,
        sets_rule: bool,
        warnings: Vec<String>,
    ) -> News {
        let (made_for, rule) = (pattern.rule.unwrap_or_default(), world.rule());
        let cells = pattern.cells.carried_over(made_for, rule).centred_under(rule);
        if cells.is_empty() {
            return News::Refused(match pattern.rule.filter(|rule| rule.rule_file().is_some()) {
                _ if !pattern.cells.is_empty() => {
                    format!("all of its cells are in states that {rule} does not have")
                }
                Some(rule) => format!("that is the rule {rule} with no cells; open it as a file to use it"),
                None => "that pattern has no live cells".into(),
            });
        }
        if *self.last_picked != cells {
            self.last_picked = Arc::new(cells);
            self.last_turned = self.last_picked.clone();
        }
        (self.tool, self.selection) = (Tool::Placing(self.last_turned.clone()), None);
        News::PickedUp { made_for, sets_rule, warnings }
    }

    /// Changes the floating piece, or else the selected cells.
    pub fn change(&mut self, timeline: &mut Timeline, change: Change) -> Result<(), WorldError> {
        let stride = if timeline.world().rule().is_triangular() { 2 } else { 1 };
        let Tool::Placing(cells) = &mut self.tool else {
            let Some(selection) = &mut self.selection else { return Ok(()) };
            return match change {
                Change::Nudge(by) => selection.shift(timeline, by.times(stride), false).map(drop),
                Change::Turn(turn) => selection.turn(timeline, turn),
                Change::Step => selection.step(timeline),
            };
        };
        let changed = match change {
            Change::Nudge(by) => cells.moved(by.times(stride)),
            Change::Turn(turn) => cells.turned(turn, timeline.world().memory_limit())?,
            Change::Step => stepped_alone(cells, timeline.world(), CellRect::ALLOWED)?,
        };
        // A piece that died would leave nothing in hand.
        if !changed.is_empty() {
            *cells = Arc::new(changed);
            self.last_turned = cells.clone();
        }
        Ok(())
    }
}

fn paint(world: &mut World, cells: impl Iterator<Item = CellPos>, state: u8) -> Result<(), WorldError> {
    let cells: CellSet = cells.map(|cell| (cell, state.max(1))).collect();
    if state == 0 {
        world.erase(cells.strips().iter().map(|&(strip, _)| strip));
        return Ok(());
    }
    world.stamp(&cells.into())
}

/// On a torus, what hangs over an edge comes in at the opposite one, if it cannot meet itself.
fn wrapped(cells: PatternCells, topology: Topology) -> PatternCells {
    let (Topology::Wrap(_), Some(board), Some(bounds)) = (topology, topology.board(), cells.bounds()) else {
        return cells;
    };
    if bounds.width() > board.width() || bounds.height() > board.height() {
        return cells;
    }
    let Ok(listed) = cells.listed() else { return cells };
    let onto_board = topology.resolve(bounds.min).unwrap_or(bounds.min) - bounds.min;
    let mut pieces = CellSetBuilder::default();
    for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let offset = onto_board - CellPos::new(across * board.width(), down * board.height());
        for &(strip, state) in listed.strips() {
            if let Some(piece) = (Strip { start: strip.start + offset, ..strip }).clipped(board) {
                pieces.add_strip(piece, state);
            }
        }
    }
    pieces.finish().into()
}
