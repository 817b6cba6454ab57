//! Reads the neighbourhood of a Larger than Life rule, which is what follows the N in its text.
//!
//! | Text | Meaning |
//! |---|---|
//! | One character, such as `M` or `+` | A shape that has a name |
//! | `@` and hexadecimal digits | A bit for each cell but the middle one |
//! | `W` and hexadecimal digits | A weight for each cell, and after a comma perhaps one for each state |
//!
//! After the last digit, an `H` or an `L` chooses the hexagonal or the triangular lattice.

use super::neighbourhood::{NeighbourhoodShape, WideNeighbourhood};
use crate::life::cells::lattice::Lattice;

/// `range` and `states` are the numbers after the rule's R and C. The text must be in capitals.
pub fn parse(text: &str, range: i64, states: u16) -> Result<WideNeighbourhood, String> {
    let greatest_range = match text.chars().next() {
        Some('G') => 50,
        Some('L') => 250,
        _ => 500,
    };
    if !(1..=greatest_range).contains(&range) {
        return Err(format!("R, the range, goes from 1 to {greatest_range} in this neighbourhood"));
    }
    let range = range as usize;
    let area = (2 * range + 1).pow(2);

    if let Some(rest) = text.strip_prefix('W') {
        let (rest, lattice) = split_lattice(rest);
        let (cell_digits, state_weights) = match rest.split_once(',') {
            Some((cell_digits, state_digits)) => {
                (cell_digits, Some(parse_state_weights(state_digits, states)?))
            }
            None => (rest, None),
        };
        let shape = parse_weighted_shape(cell_digits, area)?;
        return Ok(WideNeighbourhood { shape, range, lattice, state_weights });
    }
    if text.contains(',') {
        return Err("only the weights of states may follow a neighbourhood, and only NW".into());
    }
    let (shape, lattice) = if let Some(rest) = text.strip_prefix('@') {
        let (digits, lattice) = split_lattice(rest);
        (parse_custom_shape(digits, area)?, lattice)
    } else {
        parse_named_shape(text)?
    };
    Ok(WideNeighbourhood { shape, range, lattice, state_weights: None })
}

fn parse_named_shape(text: &str) -> Result<(NeighbourhoodShape, Lattice), String> {
    Ok(match text {
        "M" => (NeighbourhoodShape::Moore, Lattice::Square),
        "N" => (NeighbourhoodShape::VonNeumann, Lattice::Square),
        "C" => (NeighbourhoodShape::Circular, Lattice::Square),
        "2" => (NeighbourhoodShape::Euclidean, Lattice::Square),
        "B" => (NeighbourhoodShape::Checkerboard, Lattice::Square),
        "D" => (NeighbourhoodShape::AlignedCheckerboard, Lattice::Square),
        "+" => (NeighbourhoodShape::Cross, Lattice::Square),
        "X" => (NeighbourhoodShape::Saltire, Lattice::Square),
        "*" => (NeighbourhoodShape::Star, Lattice::Square),
        "#" => (NeighbourhoodShape::Hash, Lattice::Square),
        "G" => (NeighbourhoodShape::Gaussian, Lattice::Square),
        "H" => (NeighbourhoodShape::Hexagonal, Lattice::Hexagonal),
        "A" => (NeighbourhoodShape::Asterisk, Lattice::Hexagonal),
        "3" => (NeighbourhoodShape::Tripod, Lattice::Hexagonal),
        "L" => (NeighbourhoodShape::Triangular, Lattice::Triangular),
        _ => return Err("the neighbourhood after N is one of M N C 2 B D + X * # H A 3 L G W @".into()),
    })
}

fn split_lattice(text: &str) -> (&str, Lattice) {
    if let Some(digits) = text.strip_suffix('H') {
        return (digits, Lattice::Hexagonal);
    }
    if let Some(digits) = text.strip_suffix('L') {
        return (digits, Lattice::Triangular);
    }
    (text, Lattice::Square)
}

fn parse_hex_digits(text: &str) -> Result<Vec<u8>, String> {
    let mut digits = Vec::new();
    for character in text.chars() {
        let Some(digit) = character.to_digit(16) else {
            return Err(format!("{character:?} is not a hexadecimal digit"));
        };
        digits.push(digit as u8);
    }
    Ok(digits)
}

fn parse_state_weights(text: &str, states: u16) -> Result<Vec<u8>, String> {
    let weights = parse_hex_digits(text)?;
    if weights.len() != usize::from(states) {
        return Err(format!("each of the {states} states needs one digit for its weight"));
    }
    Ok(weights)
}

/// Either every weight is one digit or every weight is two. The top bit of a weight is its sign.
fn parse_weighted_shape(text: &str, area: usize) -> Result<NeighbourhoodShape, String> {
    const SIGN_BIT: u8 = 0b1000;
    let digits = parse_hex_digits(text)?;
    if digits.len() != area && digits.len() != 2 * area {
        return Err(format!("at this range NW needs {area} or {} digits, not {}", 2 * area, digits.len()));
    }
    let mut weights = Vec::new();
    for weight_digits in digits.chunks(digits.len() / area) {
        let mut magnitude = (weight_digits[0] & !SIGN_BIT) as i8;
        if let Some(&second_digit) = weight_digits.get(1) {
            magnitude = 16 * magnitude + second_digit as i8;
        }
        let is_negative = weight_digits[0] & SIGN_BIT != 0;
        weights.push(if is_negative { -magnitude } else { magnitude });
    }
    Ok(NeighbourhoodShape::Weighted(weights))
}

fn parse_custom_shape(text: &str, area: usize) -> Result<NeighbourhoodShape, String> {
    let digits = parse_hex_digits(text)?;
    let digits_needed = (area - 1) / 4;
    if digits.len() != digits_needed {
        return Err(format!("at this range N@ needs {digits_needed} digits, not {}", digits.len()));
    }
    let mut cells = Vec::new();
    for digit in digits {
        cells.extend([8, 4, 2, 1].map(|bit| digit & bit != 0));
    }
    let middle = area / 2;
    cells.insert(middle, true);
    Ok(NeighbourhoodShape::Custom(cells))
}
