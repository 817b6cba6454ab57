//! The notations that simply list a rule's outcomes: MAP, for any rule over the 3x3 block, and Wolfram's numbers.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::{BLOCK_COUNT, Block3x3, BlockRule, CENTRE, Neighbourhood};

const BASE_64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
/// With the characters that their outcomes take. The digits include a slash, so only this tells where they end.
const MAP_LENGTHS: [(Neighbourhood, usize); 3] =
    [(Neighbourhood::Moore, 86), (Neighbourhood::Hexagonal, 22), (Neighbourhood::VonNeumann, 6)];

/// Where a block's outcome is in a map: its cells that count, in reading order, as a binary number.
fn place_in_map(block: Block3x3, neighbourhood: Neighbourhood) -> usize {
    let counted = (0..9).filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1);
    counted.fold(0, |place, bit| place << 1 | usize::from(block >> bit & 1))
}

/// Reads what follows `MAP`: the outcomes in base 64, and for a Generations rule a slash and its states.
pub fn parse_map(text: &str) -> Result<BlockRule, String> {
    let read = |(neighbourhood, length): (Neighbourhood, usize)| {
        let (digits, rest) = text.split_at_checked(length)?;
        let states = match rest.trim_start_matches('=') {
            "" => 2,
            rest => rest.strip_prefix('/')?.parse().ok().filter(|states| (2..=256).contains(states))?,
        };
        let outcomes = BASE_64.decode(digits).ok()?;
        Some(BlockRule::from_fn(neighbourhood, states, &|block| {
            let place = place_in_map(block, neighbourhood);
            outcomes[place / 8] << (place % 8) >= 0x80
        }))
    };
    let rule = MAP_LENGTHS.into_iter().find_map(read);
    rule.ok_or_else(|| {
        "a MAP rule has 86, 22 or 6 characters of base 64, and then perhaps /2 to /256 states".into()
    })
}

/// Each row is the next step of the one above it, and what has been born stays.
pub fn wolfram(number: u32) -> Result<BlockRule, String> {
    if number > 254 || number % 2 == 1 {
        return Err("a Wolfram rule is an even number from W0 to W254".into());
    }
    Ok(BlockRule::from_fn(Neighbourhood::Moore, 2, &|block| {
        block & CENTRE != 0 || number >> row_above(block) & 1 == 1
    }))
}

/// From left to right, as a binary number.
fn row_above(block: Block3x3) -> Block3x3 {
    block.reverse_bits() >> (Block3x3::BITS - 3)
}

impl BlockRule {
    pub fn wolfram_number(&self) -> Option<u32> {
        let number = (0..8).map(|block| u32::from(self.lives(block)) << row_above(block)).sum();
        (wolfram(number) == Ok(*self)).then_some(number)
    }

    pub fn as_map(&self) -> String {
        let mut outcomes = vec![0; 1 << (self.neighbourhood().mask().count_ones() - 2)];
        for block in (0..BLOCK_COUNT).filter(|&block| self.lives(block)) {
            let place = place_in_map(block, self.neighbourhood());
            outcomes[place / 8] |= 0x80 >> (place % 8);
        }
        let states = if self.states() > 2 { format!("/{}", self.states()) } else { String::new() };
        format!("MAP{}{states}", BASE_64.encode(outcomes))
    }
}
