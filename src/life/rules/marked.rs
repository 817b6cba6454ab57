//! History and Super: any two-state block rule, with markings.
//!
//! The odd states are alive and the even ones dead, and which cells live is decided by the *base rule* alone. The
//! choice among the live states, and among the dead ones, only records what has happened or labels it. The one
//! exception is the wall, which never lives and kills the live cells beside it.
//!
//! | States | Meaning |
//! |---|---|
//! | 1, 2 | A live cell, and the trail that it leaves when it dies |
//! | 3, 4 | A marked cell, alive and dead. The mark stays where it is. |
//! | 5 | A cell that has been alive from the start. It leaves a mark when it dies. |
//! | 6 | The wall |
//! | 7, 8 | A fence, alive and dead, which stays where it is and which the other trails do not cross |
//! | 9 to 12 | Two more kinds of live cell, each with a trail of its own |
//! | odd, from 13 | Live cells that leave no trail |
//! | even, from 14 | Labels, which vanish or change when certain states come near |
//!
//! History has the first seven states, and Super has all 26. The states and their transitions are Golly's.

use super::block::BlockRule;
use super::block3x3::{centre_state, odd_cells};
use super::family::{Family, StateStyle};
use super::step::{ByteRule, Phase, Range1Rule};

const EMPTY: u8 = 0;
const ALIVE: u8 = 1;
const MARKED_ALIVE: u8 = 3;
const MARKED_DEAD: u8 = 4;
const ALIVE_FROM_START: u8 = 5;
pub const WALL: u8 = 6;
const FENCE_ALIVE: u8 = 7;
const FENCE_DEAD: u8 = 8;
const SECOND_TRAIL_ALIVE: u8 = 9;
const THIRD_TRAIL_ALIVE: u8 = 11;
const FIRST_WITHOUT_TRAIL: u8 = 13;
const VANISHING_LABEL: u8 = 14;
const ERASABLE_LABEL: u8 = 16;
const CYCLING_LABEL_1: u8 = 18;
const CYCLING_LABEL_2: u8 = 20;
const CYCLING_LABEL_3: u8 = 22;
const HIDDEN_LABEL: u8 = 24;

/// A set of states, in which bit `n` stands for state `n`.
type StateBits = u32;
/// Every odd state.
const LIVE: StateBits = 0x2AA_AAAA;
const LIVE_WITHOUT_TRAIL: StateBits = LIVE & !((1 << FIRST_WITHOUT_TRAIL) - 1);
const LIVE_WITH_OWN_TRAIL: StateBits = 1 << SECOND_TRAIL_ALIVE | 1 << THIRD_TRAIL_ALIVE;

/// The colour, as 0xRRGGBB, and the name of each state.
const STYLES: [(u32, &str); 26] = [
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

/// The most bytes before a suffix. Each suffix is a level of recursion in the parser, so a text such as
/// `SuperSuperSuper...` could otherwise overflow the stack.
const LONGEST_BASE_TEXT: usize = 200;

#[derive(Clone, Copy)]
pub enum Markings {
    History,
    Super,
}

impl Markings {
    /// Splits a text such as `B36/S23History` into that of the base rule and the markings.
    pub fn split_suffix(text: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super].into_iter().find_map(|markings| {
            let base_length = text.len().checked_sub(markings.suffix().len())?;
            let (base_text, suffix) = text.split_at_checked(base_length)?;
            if !suffix.eq_ignore_ascii_case(markings.suffix()) || base_length > LONGEST_BASE_TEXT {
                return None;
            }
            Some((base_text, markings))
        })
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    fn styles(self) -> Vec<StateStyle> {
        let styles = match self {
            Self::History => &STYLES[..=usize::from(WALL)],
            Self::Super => &STYLES[..],
        };
        let to_style = |&(colour, name): &(u32, &str)| {
            let [_, red, green, blue] = colour.to_be_bytes();
            StateStyle { colour: [red, green, blue], name: Some(name.to_string()) }
        };
        styles.iter().map(to_style).collect()
    }
}

pub struct MarkedRule {
    name: String,
    base_rule: BlockRule,
    styles: Vec<StateStyle>,
}

impl MarkedRule {
    /// `base_rule` is `None` if the text before the suffix is a rule, but not a block rule.
    pub fn new(base_rule: Option<BlockRule>, markings: Markings) -> Result<Self, String> {
        let suffix = markings.suffix();
        let Some(mut base_rule) = base_rule.filter(|base_rule| base_rule.states() == 2) else {
            return Err(format!("{suffix} needs a two-state rule in which a cell sees only its 3x3 block"));
        };
        let base_name =
            if base_rule == BlockRule::LIFE { "Life".to_string() } else { base_rule.name_for_golly() };
        if base_rule.fills_empty_space() && base_rule.keeps_full_space() {
            // The background stays alive, so the cells that are marked are the holes in it.
            base_rule = base_rule.negative();
        }
        Ok(Self { name: base_name + suffix, base_rule, styles: markings.styles() })
    }

    /// The states that occur among the neighbours of a block's centre.
    #[inline(always)]
    fn neighbour_states(&self, block: [u8; 9]) -> StateBits {
        let mask = self.base_rule.neighbourhood().mask();
        (0..9).fold(0, |states, place| {
            let is_neighbour = StateBits::from(mask >> place & 1);
            // Every state is below 32, so the remainder changes nothing but rules out an overflow.
            states | is_neighbour << (block[place] % 32)
        })
    }
}

impl Family for MarkedRule {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        self.styles.len() as u16
    }

    fn byte_rule(&'static self) -> ByteRule {
        ByteRule::Range1(self)
    }

    fn state_styles(&self) -> Option<&[StateStyle]> {
        Some(&self.styles)
    }

    fn base_rule(&self) -> Option<BlockRule> {
        Some(self.base_rule)
    }

    fn wall_state(&self) -> Option<u8> {
        Some(WALL)
    }

    fn is_hexagonal(&self) -> bool {
        self.base_rule.is_hexagonal()
    }
}

impl Range1Rule for MarkedRule {
    #[inline(always)]
    fn next(&self, block: [u8; 9], _: Phase) -> u8 {
        let state = centre_state(block);
        let neighbours = self.neighbour_states(block);
        let lives = self.base_rule.lives(odd_cells(block));
        let is_beside_wall = neighbours & 1 << WALL != 0;

        // A wall erases fences, labels and the cells that leave no trail.
        if matches!(state, FENCE_ALIVE | FENCE_DEAD | FIRST_WITHOUT_TRAIL..) && is_beside_wall {
            return EMPTY;
        }
        if state % 2 == 1 {
            return if lives && !is_beside_wall { state } else { state_after_death(state) };
        }
        if state == WALL {
            return WALL;
        }
        if lives { state_after_birth(state, neighbours & LIVE) } else { state_while_dead(state, neighbours) }
    }
}

/// Most live states are followed in the numbering by the trail, mark or fence that they leave.
#[inline(always)]
fn state_after_death(state: u8) -> u8 {
    match state {
        ALIVE_FROM_START => MARKED_DEAD,
        FIRST_WITHOUT_TRAIL.. => EMPTY,
        _ => state + 1,
    }
}

/// A mark or a fence turns into its live form, which is the state before it. Any other cell takes the state of its
/// parents, if they agree on one.
#[inline(always)]
fn state_after_birth(state: u8, parents: StateBits) -> u8 {
    if matches!(state, MARKED_DEAD | FENCE_DEAD) {
        return state - 1;
    }
    // A marked parent does not spoil an agreement on a state without a trail. Nor does a parent on a fence spoil one
    // on the second or third trail.
    if let Some(agreed) = sole_state(parents & !(1 << MARKED_ALIVE), LIVE_WITHOUT_TRAIL) {
        return agreed;
    }
    if let Some(agreed) = sole_state(parents & !(1 << FENCE_ALIVE), LIVE_WITH_OWN_TRAIL) {
        return agreed;
    }
    let parents_with_trail = parents & !(LIVE_WITHOUT_TRAIL | 1 << FENCE_ALIVE);
    if parents != 0 && parents_with_trail == 0 { FIRST_WITHOUT_TRAIL } else { ALIVE }
}

/// The state in `states`, if there is exactly one and it is among `allowed`.
#[inline(always)]
fn sole_state(states: StateBits, allowed: StateBits) -> Option<u8> {
    if states.is_power_of_two() && states & allowed != 0 { Some(states.ilog2() as u8) } else { None }
}

/// What becomes of a cell that stays dead. Only labels change, when a neighbour is in a state that triggers them.
#[inline(always)]
fn state_while_dead(state: u8, neighbours: StateBits) -> u8 {
    let (triggers, next_state) = match state {
        VANISHING_LABEL => return EMPTY,
        ERASABLE_LABEL => (LIVE | 1 << VANISHING_LABEL, VANISHING_LABEL),
        HIDDEN_LABEL => (LIVE | 1 << VANISHING_LABEL | 1 << CYCLING_LABEL_1, CYCLING_LABEL_1),
        CYCLING_LABEL_1 => (1 << CYCLING_LABEL_3, CYCLING_LABEL_3),
        CYCLING_LABEL_2 => (1 << CYCLING_LABEL_1, CYCLING_LABEL_1),
        CYCLING_LABEL_3 => (1 << CYCLING_LABEL_2, CYCLING_LABEL_2),
        _ => return state,
    };
    if neighbours & triggers != 0 { next_state } else { state }
}
