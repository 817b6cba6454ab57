//! A second definition of every neighbourhood, and a count of each cell's neighbours one by one.

use rustc_hash::FxHashMap;

use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Topology};

/// Which neighbourhood a test is to use. Where the text has digits, they are made up from random bytes.
#[derive(Clone, Copy)]
pub enum TestShape {
    Named(char),
    /// `lattice` is the letter that ends the text, if there is one.
    Custom {
        lattice: &'static str,
    },
    Weighted {
        digits_per_cell: usize,
        weighs_states: bool,
        lattice: &'static str,
    },
}

pub struct NaiveNeighbourhood {
    /// What follows the N in the rule's text.
    pub text: String,
    /// The offset and the weight of each neighbour of a cell that points up.
    weights: Vec<(CellPos, i64)>,
    state_weights: Vec<i64>,
}

pub struct CountedCell {
    pub cell: CellPos,
    pub state: u8,
    pub count: i64,
}

impl NaiveNeighbourhood {
    pub fn new(shape: TestShape, range: i64, states: usize, noise: &[u8]) -> Self {
        let square: Vec<CellPos> = CellRect::at(CellPos::default()).grown(range).cells().collect();
        let mut noise = noise.iter().copied().cycle();
        let mut text = String::new();
        let mut weights = Vec::new();
        let mut state_weights: Vec<i64> = (0..states).map(|state| i64::from(state == 1)).collect();
        match shape {
            TestShape::Named('G') => {
                text.push('G');
                for offset in square {
                    weights.push((offset, (range + 1 - offset.x.abs()) * (range + 1 - offset.y.abs())));
                }
            }
            TestShape::Named(letter) => {
                text.push(letter);
                weights.extend(neighbours(letter, range).into_iter().map(|offset| (offset, 1)));
            }
            TestShape::Custom { lattice } => {
                text.push('@');
                let offsets: Vec<_> =
                    square.into_iter().filter(|&offset| offset != CellPos::default()).collect();
                for (four_offsets, byte) in offsets.chunks(4).zip(noise) {
                    text += &format!("{:x}", byte % 16);
                    for (&offset, bit) in four_offsets.iter().zip([3, 2, 1, 0]) {
                        weights.push((offset, i64::from(byte >> bit & 1)));
                    }
                }
                text += lattice;
            }
            TestShape::Weighted { digits_per_cell, weighs_states, lattice } => {
                text.push('W');
                let sign_bit: u8 = 1 << (4 * digits_per_cell - 1);
                for (offset, byte) in square.into_iter().zip(noise.by_ref()) {
                    let magnitude = byte % sign_bit;
                    if byte % 5 == 0 {
                        text += &format!("{:0digits_per_cell$x}", sign_bit | magnitude);
                        weights.push((offset, -i64::from(magnitude)));
                    } else {
                        text += &format!("{magnitude:0digits_per_cell$x}");
                        weights.push((offset, i64::from(magnitude)));
                    }
                }
                if weighs_states {
                    for (weight, byte) in state_weights[1..].iter_mut().zip(noise) {
                        *weight = i64::from(byte % 15 + 1);
                    }
                    text.push(',');
                    text.extend(state_weights.iter().map(|weight| format!("{weight:x}")));
                }
                text += lattice;
            }
        }
        Self { text, weights, state_weights }
    }

    /// Counts the neighbours of every cell of the board, or on the open plane of every cell near the pattern.
    pub fn count(&self, cells: &CellSet, topology: Topology) -> Vec<CountedCell> {
        let states: FxHashMap<CellPos, u8> = cells.iter().collect();
        let state_at = |cell| topology.resolve(cell).and_then(|cell| states.get(&cell).copied()).unwrap_or(0);
        let reach = self.weights.iter().map(|(offset, _)| offset.x.abs().max(offset.y.abs())).max().unwrap();
        let Some(area) = topology.board().or(cells.bounds().map(|bounds| bounds.grown(reach))) else {
            return Vec::new();
        };
        let origin = topology.board().map_or(CellPos::default(), |board| board.min);

        let mut counted_cells = Vec::new();
        for cell in area.cells() {
            let from_origin = cell - origin;
            let is_upside_down = self.text.ends_with('L') && (from_origin.x + from_origin.y) % 2 != 0;
            let mut count = 0;
            for &(mut offset, weight) in &self.weights {
                if is_upside_down {
                    offset.y = -offset.y;
                }
                count += weight * self.state_weights[usize::from(state_at(cell + offset))];
            }
            counted_cells.push(CountedCell { cell, state: state_at(cell), count });
        }
        counted_cells
    }
}

/// The offsets of the neighbours in a named shape. They are built from arms and rows, as Golly's diagrams show them,
/// so that they share no formula with the code under test.
fn neighbours(letter: char, range: i64) -> Vec<CellPos> {
    const AXES: [(i64, i64); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    const DIAGONALS: [(i64, i64); 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];
    let arms = |directions: &[(i64, i64)]| {
        let mut offsets = Vec::new();
        for &(x, y) in directions {
            offsets.extend((1..=range).map(|step| CellPos::new(x * step, y * step)));
        }
        offsets
    };
    let rows = |xs_in_row: &dyn Fn(i64) -> Vec<i64>| {
        let mut offsets = Vec::new();
        for y in -range..=range {
            offsets.extend(xs_in_row(y).into_iter().map(|x| CellPos::new(x, y)));
        }
        offsets.retain(|&offset| offset != CellPos::default());
        offsets
    };
    let centred_rows =
        |half_width: &dyn Fn(i64) -> i64| rows(&|y| (-half_width(y)..=half_width(y)).collect());
    let checkerboard =
        |indent: i64| rows(&|y| (-range + (y + range + indent) % 2..=range).step_by(2).collect());
    match letter {
        'M' => centred_rows(&|_| range),
        'N' => centred_rows(&|y| range - y.abs()),
        'C' => centred_rows(&|y| (range * (range + 1) - y * y).isqrt()),
        '2' => centred_rows(&|y| (range * range - y * y).isqrt()),
        'L' => centred_rows(&|y| if y < 0 { 2 * range + 1 + y } else { 2 * range - y }),
        'B' => checkerboard(1),
        'D' => checkerboard(0),
        '+' => arms(&AXES),
        'X' => arms(&DIAGONALS),
        '*' => arms(&[AXES, DIAGONALS].concat()),
        'A' => arms(&[&AXES[..], &DIAGONALS[..2]].concat()),
        '3' => arms(&[(0, -1), (-1, 0), (1, 1)]),
        '#' => rows(&|y| if y.abs() == 1 { (-range..=range).collect() } else { vec![-1, 1] }),
        'H' => rows(&|y| (-range + y.max(0)..=range + y.min(0)).collect()),
        _ => panic!("no shape is named {letter}"),
    }
}
