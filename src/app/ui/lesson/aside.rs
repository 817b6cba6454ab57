//! What the panel shows of a machine: its truth table, or the sum that it has worked out.

use crate::app::model::LiveCircuit;
use crate::formats::challenge::Row;
use crate::geom::{VgaPos, VgaRect};
use crate::judge::{Signal, Verdict};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, shortened};
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, colour};

pub const WIDTH: i32 = NAME_WIDTH + 4 * COLUMN_WIDTH;
const HEIGHT: i32 = 3 * LINE_HEIGHT;
const NAME_WIDTH: i32 = 22;
const COLUMN_WIDTH: i32 = 10;
/// There is room for the table of a gate with two inputs.
const MOST_LINES: usize = 3;
const UNKNOWN: &str = "?";

pub enum Aside {
    /// The table lies on its side: each input and output has a line, and each row is a column.
    TruthTable {
        lines: Vec<TableLine>,
        present_row: Row,
    },
    Sum(String),
}

pub struct TableLine {
    name: String,
    /// Each symbol with its colour.
    entries: Vec<(&'static str, u8)>,
}

impl Aside {
    /// A verdict has run every row. Until there is one, only the rows that the user has watched are filled in.
    pub fn truth_table(live: &LiveCircuit, verdict: Option<&Verdict>) -> Option<Self> {
        let circuit = &live.circuit;
        if circuit.inputs.len() + circuit.outputs.len() > MOST_LINES {
            return None;
        }
        let mut lines = Vec::new();
        for (index, input) in circuit.inputs.iter().enumerate() {
            let entries =
                circuit.rows().map(|row| (Signal::of(circuit.is_on(row, index)).symbol(), colour::WHITE));
            lines.push(TableLine { name: input.name.clone(), entries: entries.collect() });
        }
        for (index, output) in circuit.outputs.iter().enumerate() {
            let mut entries = Vec::new();
            for row in circuit.rows() {
                let judged = verdict.and_then(|verdict| verdict.signals.get(row.0)).map(Vec::as_slice);
                let wanted = Signal::of(circuit.wanted_outputs(row)[index]);
                entries.push(match judged.or(live.signals_in(row)) {
                    None => (UNKNOWN, colour::GREY),
                    Some(signals) if signals[index] == wanted => (wanted.symbol(), colour::YELLOW),
                    Some(signals) => (signals[index].symbol(), colour::LIGHT_RED),
                });
            }
            lines.push(TableLine { name: output.name.clone(), entries });
        }
        Some(Self::TruthTable { lines, present_row: live.row })
    }

    /// Takes the first half of the inputs for one binary number, the second half for another, and the outputs for their sum.
    pub fn sum(live: &LiveCircuit) -> Self {
        let second_limit = 1 << (live.circuit.inputs.len() / 2);
        let mut total = UNKNOWN.to_string();
        if let Some(signals) = live.present_signals().filter(|signals| !signals.contains(&Signal::Blocked)) {
            total = signals
                .iter()
                .fold(0, |number, &signal| 2 * number + u32::from(signal == Signal::On))
                .to_string();
        }
        Self::Sum(format!("{}+{}={total}", live.row.0 / second_limit, live.row.0 % second_limit))
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn in_words(&self) -> String {
        let lines = match self {
            Self::Sum(sum) => return sum.clone(),
            Self::TruthTable { lines, .. } => lines,
        };
        let mut rows = Vec::new();
        for row in 0..lines[0].entries.len() {
            let entries: Vec<_> =
                lines.iter().map(|line| format!("{}={}", line.name, line.entries[row].0)).collect();
            rows.push(entries.join(" "));
        }
        // A phone that is held sideways has room for two lines.
        rows.chunks(2).map(|pair| pair.join(", ")).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn paint(&self, screen: &mut Framebuffer, corner: VgaPos) {
        let area = VgaRect::new(corner.x, corner.y, WIDTH, HEIGHT);
        chrome::sunken_box(screen, area, colour::BLUE);
        let (lines, present_row) = match self {
            Self::TruthTable { lines, present_row } => (lines, present_row),
            Self::Sum(sum) => {
                let middle = area.centre();
                screen.text_in(
                    &WIDE,
                    VgaPos::new(middle.x - WIDE.width_of(sum) / 2, middle.y - 3),
                    sum,
                    colour::YELLOW,
                );
                return;
            }
        };
        let column_x = |row: usize| area.x + NAME_WIDTH + row as i32 * COLUMN_WIDTH;
        screen.fill(VgaRect { x: column_x(present_row.0), width: COLUMN_WIDTH, ..area }, colour::BLACK);
        let mut y = area.y + (HEIGHT - lines.len() as i32 * LINE_HEIGHT) / 2;
        for line in lines {
            screen.text(
                VgaPos::new(area.x + 2, y),
                &shortened(&line.name, NAME_WIDTH - 2),
                colour::LIGHT_CYAN,
            );
            for (row, &(symbol, ink)) in line.entries.iter().enumerate() {
                screen.text(VgaPos::new(column_x(row) + 3, y), symbol, ink);
            }
            y += LINE_HEIGHT;
        }
    }
}
