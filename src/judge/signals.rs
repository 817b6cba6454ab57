//! Reads the outputs of a circuit from what passes through them, and compares every row with its truth table.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Additions, Verdict};
use crate::analysis::{AnalysisError, Runner};
use crate::formats::challenge::{Challenge, Circuit, Row};
use crate::life::{DEFAULT_MEMORY_MIB, World};

/// An output is watched for this many generations, which is four gliders of a Gosper gun.
const WATCH: u64 = 120;
/// Between two gliders or electrons an output is empty for at least this long. Beside a blinker it never is.
const SHORTEST_GAP: usize = 4;
/// The estimated stepping for one row, after which an answer that has exploded is given up.
const WORK_LIMIT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Off,
    On,
    /// There are cells at the output, but they do not come and go as a stream does.
    Blocked,
}

impl Signal {
    pub fn of(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Off => "0",
            Self::On => "1",
            Self::Blocked => "X",
        }
    }

    /// `occupied` says for each generation whether there was a live cell at the output.
    fn from_watching(occupied: &[bool]) -> Self {
        if !occupied.contains(&true) {
            return Self::Off;
        }
        let gap = [false; SHORTEST_GAP];
        let comes_and_goes =
            |part: &[bool]| part.contains(&true) && part.windows(SHORTEST_GAP).any(|run| run == gap);
        // One stray glider is in only one half of the watch.
        let (first_half, second_half) = occupied.split_at(occupied.len() / 2);
        if comes_and_goes(first_half) && comes_and_goes(second_half) { Self::On } else { Self::Blocked }
    }
}

/// Runs a copy of a world on from its present generation, and watches each output.
pub fn read_outputs(
    circuit: &Circuit,
    world: &World,
    runner: &mut Runner,
) -> Result<Vec<Signal>, AnalysisError> {
    let mut world = world.clone();
    let mut occupied = vec![Vec::new(); circuit.outputs.len()];
    for _ in 0..WATCH {
        for (output, history) in circuit.outputs.iter().zip(&mut occupied) {
            // State 1 is a live cell in Life, and the head of an electron in WireWorld.
            let mut has_live_cell = false;
            world.scan(output.area, |_, state| has_live_cell |= state == 1);
            history.push(has_live_cell);
        }
        runner.advance(&mut world, 1)?;
    }
    Ok(occupied.iter().map(|history| Signal::from_watching(history)).collect())
}

pub fn verdict_on_table(
    challenge: &Challenge,
    circuit: &Circuit,
    additions: &Additions,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Verdict, AnalysisError> {
    let mut signals = Vec::new();
    for row in circuit.rows() {
        let mut world = challenge.board(&additions.cells, row).to_world(DEFAULT_MEMORY_MIB)?;
        let mut runner = Runner::new(keep_going);
        runner.set_work_limit(Some(WORK_LIMIT));
        runner.advance(&mut world, circuit.delay)?;
        signals.push(read_outputs(circuit, &world, &mut runner)?);
    }
    // The row that the player is watching comes first, so that a fault in it can be seen at once.
    let mut rows = std::iter::once(additions.row).chain(circuit.rows());
    let fault = rows.find_map(|row| fault_in_row(circuit, row, &signals[row.0]));
    Ok(Verdict {
        has_passed: fault.is_none(),
        reason: fault.unwrap_or("every row of the truth table is right".into()),
        score: None,
        ends_at: None,
        evident_at: circuit.delay,
        signals,
    })
}

fn fault_in_row(circuit: &Circuit, row: Row, signals: &[Signal]) -> Option<String> {
    let mut settings = Vec::new();
    for (index, input) in circuit.inputs.iter().enumerate() {
        settings.push(format!("{}={}", input.name, Signal::of(circuit.is_on(row, index)).symbol()));
    }
    for (index, output) in circuit.outputs.iter().enumerate() {
        let wanted = Signal::of(circuit.wanted_outputs(row)[index]);
        let what_happens = match signals[index] {
            signal if signal == wanted => continue,
            Signal::Off => "nothing reaches",
            Signal::On => "a stream reaches",
            Signal::Blocked => "there are stray cells at",
        };
        let settings = settings.join(" and ");
        return Some(format!(
            "with {settings}, {what_happens} {}, but it should be {}",
            output.name,
            wanted.symbol()
        ));
    }
    None
}
