//! The MAP notation, which simply lists a rule's table in base 64.
//!
//! The list has one bit for each way of filling the centre and its neighbours: 512, 128 or 32 bits, so its length
//! tells the neighbourhood. A Generations rule adds a slash and its number of states.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::neighbourhood::Neighbourhood;
use super::rule::BlockRule;
use crate::life::rules::block3x3::{BLOCK_COUNT, Block3x3, CENTRE};

pub const PREFIX: &str = "MAP";

const BASE_64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Reads what follows the [`PREFIX`].
pub fn parse(text: &str) -> Result<BlockRule, String> {
    // A slash is also a digit of base 64, so the only way to find the end of the digits is to try each length.
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann] {
        if let Some(rule) = parse_for(text, neighbourhood) {
            return Ok(rule);
        }
    }
    Err("a MAP rule has 86, 22 or 6 characters of base 64, and then perhaps /2 to /256 states".into())
}

fn parse_for(text: &str, neighbourhood: Neighbourhood) -> Option<BlockRule> {
    let digit_count = bit_count(neighbourhood).div_ceil(6);
    let (digits, rest) = text.split_at_checked(digit_count)?;
    let states = match rest.trim_start_matches('=') {
        "" => 2,
        suffix => suffix.strip_prefix('/')?.parse().ok()?,
    };
    if !(2..=256).contains(&states) {
        return None;
    }
    let bytes = BASE_64.decode(digits).ok()?;
    let lives = |block| {
        let index = bit_index(block, neighbourhood);
        bytes[index / 8] & bit_in_byte(index) != 0
    };
    Some(BlockRule::from_fn(neighbourhood, states, &lives))
}

pub fn name_of(rule: &BlockRule) -> String {
    let mut bytes = vec![0; bit_count(rule.neighbourhood()) / 8];
    for block in 0..BLOCK_COUNT {
        if rule.lives(block) {
            let index = bit_index(block, rule.neighbourhood());
            bytes[index / 8] |= bit_in_byte(index);
        }
    }
    let digits = BASE_64.encode(bytes);
    match rule.states() {
        2 => format!("{PREFIX}{digits}"),
        states => format!("{PREFIX}{digits}/{states}"),
    }
}

fn bit_count(neighbourhood: Neighbourhood) -> usize {
    1 << (neighbourhood.neighbour_count() + 1)
}

/// Where a block's bit is in the list: the centre and its neighbours, in reading order, read as a binary number.
fn bit_index(block: Block3x3, neighbourhood: Neighbourhood) -> usize {
    let counted_cells = neighbourhood.mask() | CENTRE;
    let mut index = 0;
    for place in 0..9 {
        if counted_cells >> place & 1 == 1 {
            index = index << 1 | usize::from(block >> place & 1);
        }
    }
    index
}

/// The list fills each byte from its highest bit down.
fn bit_in_byte(index: usize) -> u8 {
    0x80 >> (index % 8)
}
