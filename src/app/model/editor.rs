//! Drawing, selecting and placing.

use std::sync::Arc;

use super::chapter::Edit;
use super::news::News;
use super::timeline::Timeline;
use crate::geom::{CellPos, CellRect};
use crate::life::{
    CellSet, CellSetBuilder, Content, Pattern, Rule, Strip, Topology, Turn, World, WorldError,
};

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
    /// The cells are centred on the origin, and follow the pointer.
    Placing(Arc<Content>),
}

/// Where the pointer is among the cells. A drag reaches only those that are `visible`.
#[derive(Clone, Copy)]
pub struct Aim {
    pub cell: CellPos,
    pub visible: CellRect,
}

#[derive(Default)]
pub struct Editor {
    tool: Tool,
    selection: Option<CellRect>,
    /// The state to draw with, and the rule that it was chosen under.
    pen: Option<(u8, Rule)>,
    /// What was last picked up, and how it was turned, so that a second try starts out the same way.
    last_picked: Arc<Content>,
    last_turned: Arc<Content>,
}

impl Editor {
    pub fn is_drawing(&self) -> bool {
        matches!(self.tool, Tool::Stroke { .. })
    }

    pub fn is_in_use(&self) -> bool {
        self.selection.is_some() || !matches!(self.tool, Tool::Idle)
    }

    pub fn selection(&self) -> Option<CellRect> {
        self.selection
    }

    pub fn select(&mut self, selection: Option<CellRect>) {
        self.selection = selection;
    }

    /// The chosen state, as long as it means the same under this rule, and otherwise 1.
    pub fn pen(&self, rule: Rule) -> u8 {
        let holds = |&(state, old): &(u8, Rule)| {
            old == rule || (old.unmarked().and(rule.unmarked()).is_some() && state <= rule.highest_state())
        };
        self.pen.filter(holds).map_or(1, |(state, _)| state)
    }

    pub fn set_pen(&mut self, rule: Rule, state: u8) {
        self.pen = Some((state, rule));
    }

    pub fn floating(&self) -> Option<&Content> {
        if let Tool::Placing(cells) = &self.tool { Some(cells) } else { None }
    }

    /// Drops the floating piece, or else the selection.
    pub fn cancel(&mut self) {
        if !matches!(std::mem::take(&mut self.tool), Tool::Placing(_)) {
            self.selection = None;
        }
    }

    /// Places the floating piece, or begins a selection or a stroke.
    pub fn press(&mut self, timeline: &mut Timeline, aim: Aim, selects: bool) -> Result<(), WorldError> {
        match &self.tool {
            Tool::Placing(cells) => {
                let mut world = World::clone(timeline.world());
                world.stamp(&wrapped(cells.moved(aim.cell), world.topology()))?;
                timeline.edit(world, Edit::Drawing);
                self.tool = Tool::Idle;
                Ok(())
            }
            _ if selects => {
                self.tool = Tool::Selecting { anchor: aim.cell };
                self.drag(timeline, aim)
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

    pub fn drag(&mut self, timeline: &mut Timeline, Aim { cell, visible }: Aim) -> Result<(), WorldError> {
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
                self.selection = CellRect::spanning(*anchor, visible.clamp(cell)).intersection(extent);
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends a stroke or a selection.
    pub fn release(&mut self) {
        if self.floating().is_none() {
            self.tool = Tool::Idle;
        }
    }

    /// None if the selection is empty.
    pub fn selected_pattern(&self, world: &World) -> Option<Pattern> {
        let cells = Some(world.content_of(self.selection?)).filter(|cells| !cells.is_empty())?;
        Some(Pattern { cells, rule: Some(world.rule()), ..Pattern::default() })
    }

    pub fn clear_selection(&mut self, timeline: &mut Timeline) {
        let Some(selection) = self.selection else { return };
        let mut world = World::clone(timeline.world());
        world.clear(selection);
        if world.exact_population() != timeline.world().exact_population() {
            timeline.edit(world, Edit::Clearing);
        }
    }

    pub fn pick_up(&mut self, pattern: &Pattern, world: &World, warnings: Vec<String>) -> News {
        let cells = pattern.cells.carried_over(pattern.rule.unwrap_or_default(), world.rule()).centred();
        if cells.is_empty() {
            return News::Refused(match pattern.rule.filter(|rule| rule.rule_file().is_some()) {
                Some(rule) => format!("that is the rule {rule} with no cells; open it as a file to use it"),
                None => "that pattern has no live cells".into(),
            });
        }
        if *self.last_picked != cells {
            self.last_picked = Arc::new(cells);
            self.last_turned = self.last_picked.clone();
        }
        (self.tool, self.selection) = (Tool::Placing(self.last_turned.clone()), None);
        News::PickedUp { made_for: pattern.rule.unwrap_or_default(), warnings }
    }

    pub fn turn(&mut self, turn: Turn, memory_mib: u64) -> Result<(), WorldError> {
        let Tool::Placing(cells) = &mut self.tool else { return Ok(()) };
        *cells = Arc::new(cells.turned(turn, memory_mib)?);
        self.last_turned = cells.clone();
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
fn wrapped(cells: Content, topology: Topology) -> Content {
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
