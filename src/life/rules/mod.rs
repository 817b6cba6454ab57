//! Rules: what becomes of a cell, given those round it.

mod family;
mod hensel;
mod hexagonal;
mod listed;
mod named;
mod notation;

use crate::geom::CellPos;
use family::Interned;
pub use family::{Family, LongRangeRule, Patch, Phase, Range1Rule, RuleFile, Stepper, WALL};
pub use named::{NAMED_RULES, NamedRule, bare_name};

/// A 3x3 block of cells. Bit `3 * row + column` is set where a cell is alive.
pub type Block3x3 = u16;

const CENTRE: Block3x3 = 1 << 4;
const BLOCK_COUNT: Block3x3 = 512;

/// Which of the eight surrounding cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Neighbourhood {
    Moore,
    /// All but north-east and south-west.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    fn mask(self) -> Block3x3 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The letters for `count` neighbours in alphabetical order, each with all the arrangements that it names.
    fn letters(self, count: u32) -> Vec<(char, Vec<Block3x3>)> {
        match self {
            Self::Moore => hensel::letters(count)
                .map(|(letter, block)| (letter, hensel::images(block).collect()))
                .collect(),
            Self::Hexagonal => hexagonal::letters(count),
            Self::VonNeumann => Vec::new(),
        }
    }
}

/// Why some text is not a rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{text}\": {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

impl RuleError {
    pub(crate) fn new(text: &str, reason: impl Into<String>) -> Self {
        Self { text: text.chars().filter(|c| !c.is_control()).take(60).collect(), reason: reason.into() }
    }

    pub(crate) fn and(self, further_reason: &str) -> Self {
        Self { reason: format!("{}; {further_reason}", self.reason), ..self }
    }
}

/// A cellular automaton rule: Life-like, Generations, isotropic non-totalistic, hexagonal, von Neumann, MAP, Wolfram,
/// History, Super, Larger than Life or a rule table.
///
/// Parse one from any usual spelling, such as `B3/S23`, `23/3`, `345/2/4`, `B2-a/S12` or `highlife`.
/// It displays as Golly writes it, or in letters if it is hexagonal and non-totalistic. The default is Conway's Life.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// One bit for each 3x3 block: whether its centre is alive next.
    table: [u64; 8],
    neighbourhood: Neighbourhood,
    states: u16,
    /// If there is one, it stands in for the table.
    family: Option<Interned>,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub(crate) const LIFE: Self = {
        let mut table = [0; 8];
        let mut block: Block3x3 = 0;
        while block < BLOCK_COUNT {
            let lives = block.count_ones() == 3 || (block.count_ones() == 4 && block & CENTRE != 0);
            table[block as usize / 64] |= (lives as u64) << (block % 64);
            block += 1;
        }
        Self { table, neighbourhood: Neighbourhood::Moore, states: 2, family: None }
    };

    fn from_fn(neighbourhood: Neighbourhood, states: u16, lives: impl Fn(bool, Block3x3) -> bool) -> Self {
        let mut table = [0; 8];
        for block in (0..BLOCK_COUNT).filter(|block| lives(block & CENTRE != 0, block & neighbourhood.mask()))
        {
            table[usize::from(block) / 64] |= 1 << (block % 64);
        }
        Self { table, neighbourhood, states, family: None }
    }

    pub(crate) fn of(family: impl Family + 'static) -> Self {
        let neighbourhood =
            if family.is_hexagonal() { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
        Self { table: [0; 8], neighbourhood, states: family.states(), family: Some(Interned::new(family)) }
    }

    pub(crate) fn family(&self) -> Option<&'static dyn Family> {
        self.family.map(|family| family.0)
    }

    /// Whether a cell sees beyond its 3x3 block, which HashLife and the seams of a board cannot allow for.
    pub(crate) fn is_long_range(&self) -> bool {
        self.family().is_some_and(|family| matches!(family.stepper(), Stepper::LongRange(_)))
    }

    /// The shortest side that a board may have. For a rule that sees far it is twice the range, as in Golly.
    pub(crate) fn least_side(&self) -> u32 {
        match self.family().map(|family| family.stepper()) {
            Some(Stepper::LongRange(rule)) => 2 * rule.range() as u32,
            _ => 1,
        }
    }

    /// The text of the `.rule` file that defines it, if one does.
    pub(crate) fn rule_file(&self) -> Option<&'static str> {
        self.family()?.rule_file()
    }

    /// If this is a History or Super rule, the two-state rule that its odd states follow.
    pub(crate) fn base_rule(&self) -> Option<Self> {
        self.family()?.base_rule()
    }

    /// The number of cell states, the dead one included: 2 to 256.
    pub(crate) fn states(&self) -> u16 {
        self.states
    }

    pub(crate) fn highest_state(&self) -> u8 {
        (self.states - 1) as u8
    }

    /// Whether a cell in this state counts as population: it is neither dead nor only a marking.
    pub(crate) fn is_live(&self, state: u8) -> bool {
        state % 2 == 1 || (state > 0 && self.base_rule().is_none())
    }

    /// The colours and names of its states, if it has its own.
    pub(crate) fn looks(&self) -> Option<&'static [family::StateLook]> {
        self.family()?.looks()
    }

    pub(crate) fn state_name(&self, state: u8) -> Option<&'static str> {
        let name = self.looks().map_or(["empty", "alive", "dying"][usize::from(state.min(2))], |looks| {
            &looks[usize::from(state)].name
        });
        Some(name).filter(|name| !name.is_empty())
    }

    /// Whether the centre of a block is alive next, dying states aside.
    pub(crate) fn lives(&self, block: Block3x3) -> bool {
        self.table[usize::from(block) / 64] >> (block % 64) & 1 == 1
    }

    /// The next state of a cell whose live neighbours, and itself if alive, are in `block`.
    pub(crate) fn next_state(&self, state: u8, block: Block3x3) -> u8 {
        match state {
            0 | 1 if self.lives(block) => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// How many live cells of a block count as neighbours.
    pub(crate) fn neighbours_in(&self, block: Block3x3) -> u32 {
        (block & self.neighbourhood.mask()).count_ones()
    }

    /// Whether empty space comes alive (B0).
    pub(crate) fn fills_empty_space(&self) -> bool {
        self.family().map_or(self.lives(0), |family| family.stepper().fills_empty_space())
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.family().is_some_and(|family| family.is_triangular())
    }

    /// As much of a move as leaves a pattern behaving as it did. An odd one would turn triangles over.
    pub(crate) fn lattice_aligned_offset(&self, by: CellPos) -> CellPos {
        match by {
            _ if !self.is_triangular() || (by.x + by.y) % 2 == 0 => by,
            CellPos { x: 0, y } => CellPos::new(0, y - y.signum()),
            CellPos { x, y } => CellPos::new(x - x.signum(), y),
        }
    }

    /// If only the number of live cells in a block matters, the outcome for each number, for a dead
    /// and for a live centre.
    pub(crate) fn by_count(&self) -> Option<[[bool; 2]; 10]> {
        let mut outcomes = [[None; 2]; 10];
        for block in 0..BLOCK_COUNT {
            let outcome = &mut outcomes[block.count_ones() as usize][usize::from(block & CENTRE != 0)];
            if *outcome.get_or_insert(self.lives(block)) != self.lives(block) {
                return None;
            }
        }
        Some(outcomes.map(|pair| pair.map(|outcome| outcome == Some(true))))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Rule({self})")
    }
}
