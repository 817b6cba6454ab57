//! History and Super: any two-state rule, with markings.
//!
//! The odd states are alive, and follow the base rule. The rest only record what has happened, or label it, but
//! for the wall, which never lives and kills the live cells beside it. History is the first seven states of Super.

use super::step::odd_cells;
use super::{Family, Phase, Range1Rule, StateLook, Stepper};
use crate::life::rules::{BlockRule, Rule};

const ALIVE: u8 = 1;
const MARKED_ALIVE: u8 = 3;
const MARK: u8 = 4;
const START: u8 = 5;
pub const WALL: u8 = 6;
const FENCE_ALIVE: u8 = 7;
const FENCE: u8 = 8;
/// The first of the live states that leave no trail.
const TRAILLESS: u8 = 13;
const VANISHING: u8 = 14;
const ERASABLE: u8 = 16;
/// Each of the three cycling labels takes on the one before it.
const CYCLE: [u8; 3] = [18, 20, 22];
const HIDDEN: u8 = 24;

/// In characters. It keeps a name of nothing but suffixes from being taken apart for ever.
const LONGEST_BASE: usize = 200;

/// Sets of states, with a bit for each.
type States = u32;
const LIVE: States = 0x2AA_AAAA;
const LIVE_WITHOUT_TRAIL: States = LIVE & !((1 << TRAILLESS) - 1);
const LIVE_WITH_OWN_TRAIL: States = 1 << 9 | 1 << 11;

const LOOKS: [(u32, &str); 26] = [
    (0x000000, "empty"),
    (0x00FF00, "alive"),
    (0x0000A0, "was alive"),
    (0xFFE0FF, "marked, alive"),
    (0xFF0000, "marked"),
    (0xFFFF00, "alive from the start"),
    (0x606060, "wall"),
    (0xFF69B4, "trail fence, alive"),
    (0x800080, "trail fence"),
    (0x00BFFF, "alive, second trail"),
    (0x004080, "second trail"),
    (0x40E0D0, "alive, third trail"),
    (0x008040, "third trail"),
    (0xFFFFFF, "alive, no trail 1"),
    (0xFF6347, "vanishing label"),
    (0xFA8072, "alive, no trail 2"),
    (0xDB7093, "erasable label"),
    (0xFFA500, "alive, no trail 3"),
    (0xF5DEB3, "cycling label 1"),
    (0x00FFFF, "alive, no trail 4"),
    (0xC0C0C0, "cycling label 2"),
    (0xC0FF80, "alive, no trail 5"),
    (0xFFB6C1, "cycling label 3"),
    (0x00FF7F, "alive, no trail 6"),
    (0x101010, "hidden label"),
    (0xFF007F, "alive, no trail 7"),
];

pub fn parse(text: &str) -> Option<Result<Rule, String>> {
    [("History", 7), ("Super", LOOKS.len())].into_iter().find_map(|(suffix, states)| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        // Any other name that ends so may be that of a rule file.
        let is_candidate = end.eq_ignore_ascii_case(suffix) && base.len() <= LONGEST_BASE;
        let base = Rule::parse(Some(base).filter(|_| is_candidate)?).ok()?;
        Some(marked(base, suffix, states))
    })
}

fn marked(base: Rule, suffix: &str, states: usize) -> Result<Rule, String> {
    if base.states() > 2 || base.family().is_some() {
        return Err(format!("{suffix} needs a two-state rule in which a cell sees only its 3x3 block"));
    }
    let name = if base == Rule::LIFE { "Life".into() } else { base.for_golly() } + suffix;
    let steady =
        base.against_its_background().filter(|rule| base.fills_empty_space() && rule.family().is_none());
    let look = |&(colour, name): &(u32, &str)| {
        let [_, colour @ ..] = colour.to_be_bytes();
        StateLook { colour, name: Some(name.into()) }
    };
    Ok(Rule::from_family(Marked {
        name,
        base: steady.unwrap_or(base).block_rule().expect("it is of no family"),
        looks: LOOKS[..states].iter().map(look).collect(),
    }))
}

struct Marked {
    name: String,
    base: BlockRule,
    looks: Vec<StateLook>,
}

impl Family for Marked {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        self.looks.len() as u16
    }

    fn stepper(&self) -> Stepper<'_> {
        Stepper::Range1(self)
    }

    fn looks(&self) -> Option<&[StateLook]> {
        Some(&self.looks)
    }

    fn wall_state(&self) -> Option<u8> {
        Some(WALL)
    }

    fn base_rule(&self) -> Option<BlockRule> {
        Some(self.base)
    }

    fn is_hexagonal(&self) -> bool {
        self.base.is_hexagonal()
    }
}

impl Range1Rule for Marked {
    #[inline(always)]
    fn next(&self, block: [u8; 9], _: Phase) -> u8 {
        let (state, counted) = (block[4], self.base.neighbourhood().mask());
        let near = (0..9).fold(0, |near, at| near | States::from(counted >> at & 1) << (block[at] % 32));
        let (lives, is_walled) = (self.base.lives(odd_cells(block)), near & 1 << WALL != 0);
        match state {
            FENCE_ALIVE | FENCE | TRAILLESS.. if is_walled => 0,
            _ if state % 2 == 1 && lives && !is_walled => state,
            START => MARK,
            ..TRAILLESS if state % 2 == 1 => state + 1,
            _ if state % 2 == 1 => 0,
            WALL => WALL,
            MARK | FENCE if lives => state - 1,
            _ if lives => newborn(near & LIVE),
            _ => label_after(state, near),
        }
    }
}

/// A cell takes after its parents where they agree. Those on a mark or a fence go along with the others.
#[inline(always)]
fn newborn(parents: States) -> u8 {
    let sole = |states: States, among: States| {
        (states.is_power_of_two() && states & among != 0).then(|| states.ilog2() as u8)
    };
    let all_trailless = parents != 0 && parents & !(LIVE_WITHOUT_TRAIL | 1 << FENCE_ALIVE) == 0;
    sole(parents & !(1 << MARKED_ALIVE), LIVE_WITHOUT_TRAIL)
        .or(sole(parents & !(1 << FENCE_ALIVE), LIVE_WITH_OWN_TRAIL))
        .unwrap_or(if all_trailless { TRAILLESS } else { ALIVE })
}

/// What becomes of a cell that stays dead.
#[inline(always)]
fn label_after(state: u8, near: States) -> u8 {
    let [first, second, third] = CYCLE;
    let (setting_off, next) = match state {
        VANISHING => return 0,
        ERASABLE => (LIVE | 1 << VANISHING, VANISHING),
        HIDDEN => (LIVE | 1 << VANISHING | 1 << first, first),
        _ if state == first => (1 << third, third),
        _ if state == second => (1 << first, first),
        _ if state == third => (1 << second, second),
        _ => return state,
    };
    if near & setting_off != 0 { next } else { state }
}
