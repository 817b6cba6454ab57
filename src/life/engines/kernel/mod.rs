//! Computes a rule for hundreds of cells at once. The grid, the bit tiles and HashLife all use this.
//!
//! # The idea
//!
//! A cell is a bit, so an AND, OR or XOR of two vectors works on up to 512 cells. An engine supplies nine vectors in
//! which the same bit position holds a cell and its eight neighbours:
//!
//! ```text
//!                 bit:  0 1 2 3 ...
//!   north-west          0 1 0 0
//!   north               1 1 0 0         Each column is one cell's whole neighbourhood.
//!   north-east          0 1 0 1         The columns have nothing to do with each other.
//!   west                1 0 0 0
//!   the cell itself     0 1 1 1
//!   east                0 1 0 0
//!   south-west          0 0 0 0
//!   south               1 0 0 1
//!   south-east          0 0 0 0
//!                       -------
//!   next, under Life    1 0 0 1
//! ```
//!
//! The rule is then a small Boolean circuit with those nine inputs, and one pass through it steps every column. There
//! are three such circuits, each a [`Logic`], and a [`Kernel`] picks the cheapest that fits its rule.
//!
//! | Rule | Circuit | Gates |
//! |---|---|---|
//! | Life | [`LifeLogic`] | 9 with three inputs, or 17 with two |
//! | Any other that only counts all eight neighbours | [`TotalisticLogic`] | About 25 with three inputs |
//! | Any other at all | [`DiagramLogic`] | Up to 141 with three inputs |
//!
//! In the engines a *block* is a [`BitBlock`] of 512 cells. The 3x3 block of a [`BlockRule`] is called a
//! *neighbourhood* here.
//!
//! A circuit knows only dead and alive. [`Decay`] adds the dying states of a Generations rule afterwards.
//!
//! # Instruction sets
//!
//! The code is generic over a token `S: Simd`, which stands for an instruction set, and often over a vector type
//! `V`. [`with_logic`] compiles a loop once for every pair of circuit and instruction set, and picks among the copies
//! at run time. That is why nearly everything here is `#[inline(always)]`: a function that is not inlined into such
//! a copy is compiled for the oldest processors only.

mod block;
mod decay;
mod diagram;
mod gates;
mod life;
mod logic;
mod processor;
pub mod square;
mod totalistic;

use std::sync::Arc;

use fearless_simd::Level;

pub use block::{BitBlock, Bits, LANES, is_avx2, is_avx512};
pub use decay::Decay;
pub use diagram::{Diagram, DiagramLogic};
pub use life::LifeLogic;
pub use logic::{Logic, RowSummary};
#[cfg(test)]
pub use processor::available_levels;
pub use processor::{chosen_level, prefetch, uses_avx512};
pub use totalistic::TotalisticLogic;

use crate::life::rules::BlockRule;

// Roughly the nanoseconds that one block takes for one generation.
const LIFE_COST: u64 = 2;
const TOTALISTIC_COST: u64 = 5;
const DIAGRAM_BASE_COST: u64 = 5;
const DIAGRAM_NODE_COST: u64 = 1;
const AGE_BIT_COST: u64 = 3;
/// WebAssembly has only narrow vectors, so there those costs are this many times as high.
const SLOWDOWN: u64 = if cfg!(target_family = "wasm") { 4 } else { 1 };

/// Which circuit computes a rule, with what is needed to build it.
#[derive(Clone)]
pub enum Circuit {
    Life,
    /// For each sum of a 3x3 neighbourhood, this says whether a dead cell and a live cell are alive next.
    Totalistic([[bool; 2]; 10]),
    Diagram(Arc<Diagram>),
}

/// A rule made ready to run on one instruction set.
#[derive(Clone)]
pub struct Kernel {
    pub circuit: Circuit,
    pub decay: Decay,
    pub level: Level,
}

impl Kernel {
    pub fn new(rule: &BlockRule, level: Level) -> Self {
        let circuit = if *rule == BlockRule::LIFE {
            Circuit::Life
        } else if let Some(outcomes) = rule.by_count() {
            Circuit::Totalistic(outcomes)
        } else {
            Circuit::Diagram(Arc::new(Diagram::new(rule)))
        };
        Self { circuit, decay: Decay::new(rule.states()), level }
    }

    /// Roughly the nanoseconds that a 64x64 square takes for one generation.
    pub fn square_cost(&self) -> u64 {
        LANES as u64 * self.block_cost()
    }

    /// Roughly the nanoseconds that one block takes for one generation.
    pub fn block_cost(&self) -> u64 {
        let circuit_cost = match &self.circuit {
            Circuit::Life => LIFE_COST,
            Circuit::Totalistic(_) => TOTALISTIC_COST,
            Circuit::Diagram(diagram) => DIAGRAM_BASE_COST + DIAGRAM_NODE_COST * diagram.node_count() as u64,
        };
        SLOWDOWN * (circuit_cost + AGE_BIT_COST * self.decay.age_bits() as u64)
    }
}

/// Runs `$body` with `$simd` bound to the kernel's instruction set and `$logic` to its circuit.
///
/// The body is compiled about a dozen times, so it should hold only the hot loop. Whatever it calls with `$simd` or
/// `$logic` must be `#[inline(always)]`.
macro_rules! with_logic {
    ($kernel:expr, $simd:ident, $logic:ident => $body:expr) => {{
        use $crate::life::engines::kernel::{Circuit, DiagramLogic, LifeLogic, TotalisticLogic};
        match &$kernel.circuit {
            Circuit::Life => fearless_simd::dispatch!($kernel.level, $simd => {
                let $logic = &mut LifeLogic;
                $body
            }),
            Circuit::Totalistic(outcomes) => fearless_simd::dispatch!($kernel.level, $simd => {
                let $logic = &mut TotalisticLogic::new(outcomes);
                $body
            }),
            Circuit::Diagram(diagram) => fearless_simd::dispatch!($kernel.level, $simd => {
                let $logic = &mut DiagramLogic::new(diagram);
                $body
            }),
        }
    }};
}
pub(crate) use with_logic;
