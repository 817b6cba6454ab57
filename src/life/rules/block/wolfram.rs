//! Stephen Wolfram's numbers for one-dimensional rules, such as `W110`.
//!
//! The three cells above a cell, read from left to right, make a binary number from 0 to 7. That bit of the rule's
//! number says whether the cell is born. No cell ever dies, so each row is the next step of the row above it, and
//! the pattern is the whole history of the first row.

use super::neighbourhood::Neighbourhood;
use super::rule::BlockRule;
use crate::life::rules::block3x3::{Block3x3, CENTRE};

pub fn rule_of(number: u32) -> Result<BlockRule, String> {
    // Under an odd number, all of empty space would be born at once.
    if number > 254 || number % 2 == 1 {
        return Err("a Wolfram rule is an even number from W0 to W254".into());
    }
    let lives = |block: Block3x3| block & CENTRE != 0 || number >> top_row(block) & 1 == 1;
    Ok(BlockRule::from_fn(Neighbourhood::Moore, 2, &lives))
}

pub fn number_of(rule: &BlockRule) -> Option<u32> {
    // The first eight blocks are those with live cells only in the top row.
    let number = (0..8).map(|block| u32::from(rule.lives(block)) << top_row(block)).sum();
    if rule_of(number).as_ref() == Ok(rule) { Some(number) } else { None }
}

/// The top row of a block as a binary number, with its left cell as the highest bit.
fn top_row(block: Block3x3) -> Block3x3 {
    block.reverse_bits() >> (Block3x3::BITS - 3)
}
