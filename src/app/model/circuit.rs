//! A machine on the board: its inputs are switched by a click, and its truth table fills in as it runs.

use std::sync::Arc;
use std::time::Duration;

use super::Model;
use super::news::News;
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::analysis::Runner;
use crate::formats::LibraryPattern;
use crate::formats::challenge::{Circuit, Row};
use crate::geom::CellPos;
use crate::judge::{Signal, read_outputs};
use crate::life::{Pattern, World, WorldError};

/// The outputs are read between two frames, so a board that takes longer than this is not read.
const READING_TIME: Duration = Duration::from_millis(50);

pub struct LiveCircuit {
    pub circuit: Arc<Circuit>,
    pub row: Row,
    /// What the outputs did when each row last ran.
    table: Vec<Option<Vec<Signal>>>,
    /// The undo entry that the row is of.
    entry: UndoEntryId,
    /// Whether the outputs have been read since the signals last had time to reach them.
    is_read: bool,
}

impl LiveCircuit {
    fn new(circuit: Arc<Circuit>, timeline: &Timeline) -> Self {
        let entry = timeline.entry();
        Self {
            row: circuit.row_of(&entry.start.cells()),
            table: circuit.rows().map(|_| None).collect(),
            circuit,
            entry: entry.id,
            is_read: false,
        }
    }

    pub fn signals_in(&self, row: Row) -> Option<&[Signal]> {
        self.table[row.0].as_deref()
    }

    /// None while the signals are on their way.
    pub fn present_signals(&self) -> Option<&[Signal]> {
        self.signals_in(self.row).filter(|_| self.is_read)
    }

    pub(super) fn sync(&mut self, timeline: &Timeline) {
        let entry = timeline.entry();
        // An edit makes another machine of it, of which nothing is known yet.
        if entry.id != self.entry {
            let row = if entry.start.generation() == 0 && !entry.start.is_tree() {
                self.circuit.row_of(&entry.start.cells())
            } else {
                self.row
            };
            self.table.fill(None);
            self.start_row(row, timeline);
        }
        let has_had_time = entry.world().generation() >= entry.start.generation() + self.circuit.delay;
        if has_had_time && !self.is_read {
            let mut keep_going = |_| true;
            let mut runner = Runner::new(&mut keep_going);
            runner.set_work_limit(Some(READING_TIME));
            self.table[self.row.0] = read_outputs(&self.circuit, entry.world(), &mut runner).ok();
        }
        self.is_read = has_had_time;
    }

    fn start_row(&mut self, row: Row, timeline: &Timeline) {
        self.row = row;
        self.entry = timeline.entry().id;
        self.is_read = false;
    }
}

/// The circuit of the library's machine that a world is, with its inputs set in any way.
fn machine_in(world: &World, title: &str) -> Option<Arc<Circuit>> {
    let entry = LibraryPattern::find(title)?;
    let circuit = Circuit::of_machine(entry.name)?;
    if world.occupied_count() > 2 * entry.pattern.cells.population()
        || world.rule() != entry.pattern.rule.unwrap_or_default()
    {
        return None;
    }
    let cells = world.cells();
    (cells == circuit.cells_for(circuit.row_of(&cells))).then_some(circuit)
}

impl Model {
    pub fn circuit(&self) -> Option<&LiveCircuit> {
        self.circuit.as_ref()
    }

    /// Looks for a circuit in the present world.
    pub(super) fn find_circuit(&mut self) {
        let circuit = match (&self.challenge, &self.origin().credits.name) {
            (Some(open), _) => open.challenge().circuit().cloned(),
            // Every machine has labels, so no other pattern has to wait for the library to be read.
            (None, Some(title)) if self.script().has_labels_or_arrows() => {
                machine_in(&self.timeline.entry().start, title)
            }
            (None, _) => None,
        };
        self.circuit = circuit.map(|circuit| LiveCircuit::new(circuit, &self.timeline));
    }

    /// The input that a click on a cell would switch.
    pub(super) fn input_at(&self, cell: CellPos) -> Option<usize> {
        if self.editor.floating().is_some() {
            return None;
        }
        self.circuit.as_ref()?.circuit.inputs.iter().position(|input| input.area.contains(cell))
    }

    /// The machine starts again, because an eater that was put into a running stream might be hit.
    pub(super) fn switch_input(&mut self, input: usize) -> Result<News, WorldError> {
        let Some(live) = &self.circuit else { return Ok(News::Edited) };
        let row = live.circuit.switched(live.row, input);
        let mut news = News::Edited;
        if let Some(open) = &self.challenge {
            self.restart_attempt(&open.additions.cells.clone(), row)?;
        } else {
            if self.origin().is_drawn {
                news = News::MachineMended;
            }
            let board = Pattern {
                cells: live.circuit.cells_for(row).into(),
                generation: 0,
                ..Pattern::blank_like(self.world())
            };
            self.timeline.restart(board.to_world(self.world().memory_limit())?);
            self.pace.run();
        }
        if let Some(live) = &mut self.circuit {
            live.start_row(row, &self.timeline);
        }
        Ok(news)
    }
}
