//! Bit-parallel rule logic, shared by the bounded grid and the open plane.
//!
//! One bit is one cell, and a vector holds up to 512 cells that are *not* next to each other. The
//! engines arrange for the eight neighbours of all those cells to be eight other vectors, so a rule
//! is a small Boolean circuit over nine vectors. Each circuit is written once, over any vector type,
//! and compiled for every instruction set; the choice among those is made at run time.

mod decay;
mod diagram;
mod gates;
mod logic;
pub mod square;

use std::sync::{Arc, LazyLock};

use fearless_simd::{Level, Simd, SimdBase, u64x8};

pub use decay::Decay;
pub use diagram::{Diagram, DiagramLogic};
pub use gates::{Bits, is_wide};
pub use logic::{Life, Logic, Totalistic};

use crate::life::Rule;

/// The number of words in a [`BitBlock`].
pub const LANES: usize = 8;

/// The unit of storage: 512 cells, one cache line, one AVX-512 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct BitBlock(pub [u64; LANES]);

impl BitBlock {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: u64x8<S>) {
        vector.store_array(&mut self.0);
    }

    /// Loads as many lanes as the vector has, from `first` on.
    #[inline(always)]
    pub fn load_lanes<S: Simd, V: Bits<S>>(&self, simd: S, first: usize) -> V {
        V::from_slice(simd, &self.0[first..][..V::LEN])
    }

    #[inline(always)]
    pub fn store_lanes<S: Simd, V: Bits<S>>(&mut self, first: usize, vector: V) {
        vector.store_slice(&mut self.0[first..][..V::LEN]);
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self);
    }

    #[inline(always)]
    pub fn or(self, other: &Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// Asks for some memory to be brought into the cache, where the processor has a way to. Any address will do.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        fetch(sse2, _address.cast());
    }
}

/// The cheapest circuit that computes a rule.
#[derive(Clone)]
pub enum Program {
    Life,
    Totalistic([[bool; 2]; 10]),
    Circuit(Arc<Diagram>),
}

/// A rule made ready to run on one instruction set.
#[derive(Clone)]
pub struct Kernel {
    pub program: Program,
    pub decay: Decay,
    pub level: Level,
}

impl Kernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let program = if *rule == Rule::LIFE {
            Program::Life
        } else {
            rule.by_count().map_or_else(|| Program::Circuit(Diagram::new(rule).into()), Program::Totalistic)
        };
        Self { program, decay: Decay::new(rule.states()), level }
    }

    /// Roughly how many nanoseconds a 64x64 square takes for one generation.
    pub fn square_cost(&self) -> u64 {
        LANES as u64 * self.block_cost()
    }

    /// Roughly how many nanoseconds one block takes for one generation.
    pub fn block_cost(&self) -> u64 {
        let logic = match &self.program {
            Program::Life => 2,
            Program::Totalistic(_) => 5,
            Program::Circuit(diagram) => 5 + diagram.node_count() as u64,
        };
        logic + 3 * self.decay.planes() as u64
    }
}

/// Runs `$body` with `$logic` bound to the kernel's circuit, compiled for the kernel's instruction set.
/// Whatever the body calls with them must be `#[inline(always)]`, or it is compiled for the baseline.
macro_rules! with_logic {
    ($kernel:expr, $simd:ident, $logic:ident => $body:expr) => {{
        use $crate::life::engines::kernel::{DiagramLogic, Life, Program, Totalistic};
        match &$kernel.program {
            Program::Life => fearless_simd::dispatch!($kernel.level, $simd => {
                let $logic = &mut Life;
                $body
            }),
            Program::Totalistic(outcomes) => fearless_simd::dispatch!($kernel.level, $simd => {
                let $logic = &mut Totalistic::new(outcomes);
                $body
            }),
            Program::Circuit(diagram) => fearless_simd::dispatch!($kernel.level, $simd => {
                let $logic = &mut DiagramLogic::new(diagram);
                $body
            }),
        }
    }};
}
pub(crate) use with_logic;

/// The instruction sets that this processor has, best first, by their names in `LIFE13H_SIMD`.
pub fn available_levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let mut levels = vec![("best", best)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(best.as_avx2().map(|avx2| ("avx2", avx2.level())));
    levels.push(("baseline", Level::baseline()));
    levels
}

/// The best instruction set, unless `LIFE13H_SIMD` names a lesser one.
pub fn chosen_level() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var("LIFE13H_SIMD").unwrap_or_default();
        available_levels()
            .into_iter()
            .find(|(name, _)| *name == wanted)
            .map_or_else(Level::new, |(_, level)| level)
    });
    *CHOSEN
}
