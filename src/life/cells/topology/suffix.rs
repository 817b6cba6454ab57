//! Golly's notation for a board, such as `T30+5,20`, which follows a rule after a colon.
//!
//! A letter gives the shape: P for a plane with dead edges, T for a torus, K for a Klein bottle, C for a cross-surface
//! and S for a sphere. Then come the width and, unless it is the same, the height. Either may be 0 for no end, and may
//! be followed by `*` for a twist and by `+n` or `-n` for a shift.

use super::Topology;
use super::seam::{Seam, Side};
use crate::geom::Size;
use crate::life::limits::MAX_SIDE;

const EXPECTED: &str = "expected a board such as P320,200, T320,200, T30+5,20, T0,20, K30*,20, C30,20 or S30";

/// One side as it is written.
#[derive(Clone, Copy)]
struct WrittenSide {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

impl WrittenSide {
    fn parse(text: &str) -> Result<Self, String> {
        let (length_text, shift_text) = match text.find(['+', '-']) {
            Some(sign) => text.split_at(sign),
            None => (text, "0"),
        };
        let is_twisted = length_text.ends_with('*');
        let length: i64 =
            length_text.strip_suffix('*').unwrap_or(length_text).parse().map_err(|_| EXPECTED)?;
        let shift: i64 = shift_text.parse().map_err(|_| EXPECTED)?;
        if length > MAX_SIDE.into() {
            return Err(format!("each side of a board must be 1 to {MAX_SIDE}, or 0 for no end"));
        }
        // A shift on an endless side is kept only so that it can be refused.
        let shift = if length == 0 { shift.signum() } else { shift % length };
        Ok(Self { length: length as u32, is_twisted, shift: shift as i32 })
    }
}

/// All that follows the letter.
struct WrittenBoard {
    width: WrittenSide,
    height: WrittenSide,
}

impl WrittenBoard {
    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_end_matches(',');
        if let Some((width, height)) = text.split_once(',') {
            return Ok(Self { width: WrittenSide::parse(width)?, height: WrittenSide::parse(height)? });
        }
        let width = WrittenSide::parse(text)?;
        Ok(Self { width, height: WrittenSide { length: width.length, is_twisted: false, shift: 0 } })
    }

    fn size(&self) -> Size {
        Size::new(self.width.length, self.height.length)
    }

    fn has_endless_side(&self) -> bool {
        self.width.length == 0 || self.height.length == 0
    }

    /// The pair of edges that is shifted, if one is, and by how much.
    fn shift(&self) -> Result<Option<(Side, i32)>, &'static str> {
        if self.width.shift == 0 && self.height.shift == 0 {
            return Ok(None);
        }
        if self.has_endless_side() {
            return Err("a board with an infinite side cannot be shifted");
        }
        match (self.width.shift, self.height.shift) {
            (shift, 0) => Ok(Some((Side::Width, shift))),
            (0, shift) => Ok(Some((Side::Height, shift))),
            _ => Err("only one pair of edges can be shifted"),
        }
    }

    fn check_untwisted(&self) -> Result<(), &'static str> {
        if self.width.is_twisted || self.height.is_twisted {
            return Err("only a Klein bottle, K, has a * for its twist");
        }
        Ok(())
    }

    fn check_finite(&self) -> Result<(), &'static str> {
        if self.has_endless_side() {
            return Err("only P and T boards can have an infinite side");
        }
        Ok(())
    }

    fn check_unshifted(&self) -> Result<(), &'static str> {
        if self.shift()?.is_some() {
            return Err("only T and K boards can be shifted");
        }
        Ok(())
    }

    fn to_topology(&self, letter: &str) -> Result<Topology, &'static str> {
        let size = self.size();
        let shift = self.shift()?;
        match letter {
            "P" => {
                self.check_untwisted()?;
                self.check_unshifted()?;
                Ok(plane_or_torus(size, false))
            }
            "T" => {
                self.check_untwisted()?;
                match shift {
                    Some((side, shift)) => Ok(Topology::Seamed(size, Seam::Shifted(side, shift))),
                    None => Ok(plane_or_torus(size, true)),
                }
            }
            "K" => self.to_klein_bottle(),
            "C" => self.to_board_without_options(Seam::Cross),
            "S" => {
                let sphere = self.to_board_without_options(Seam::Sphere)?;
                if size.width != size.height {
                    return Err("a sphere must be square");
                }
                Ok(sphere)
            }
            _ => Err(EXPECTED),
        }
    }

    /// A board whose suffix may have neither a `*` nor a shift.
    fn to_board_without_options(&self, seam: Seam) -> Result<Topology, &'static str> {
        self.check_untwisted()?;
        self.check_finite()?;
        self.check_unshifted()?;
        Ok(Topology::Seamed(self.size(), seam))
    }

    fn to_klein_bottle(&self) -> Result<Topology, &'static str> {
        if self.width.is_twisted && self.height.is_twisted {
            return Err("a Klein bottle has one twist; with two it is a cross-surface, C");
        }
        self.check_finite()?;
        let twisted = if self.width.is_twisted { Side::Width } else { Side::Height };
        let twisted_length = if self.width.is_twisted { self.width.length } else { self.height.length };
        let shift = self.shift()?;
        if shift.is_some_and(|(side, _)| side != twisted) {
            return Err("a Klein bottle is shifted only on its twisted edges");
        }
        // On an odd side a shift would only move the axis of the twist.
        let is_shifted = shift.is_some() && twisted_length.is_multiple_of(2);
        Ok(Topology::Seamed(self.size(), Seam::Klein { twisted, is_shifted }))
    }
}

fn plane_or_torus(size: Size, wraps: bool) -> Topology {
    match (size.width, size.height, wraps) {
        (0, 0, _) => Topology::Open,
        (length, 0, _) => Topology::Band { finite: Side::Width, length, wraps },
        (0, length, _) => Topology::Band { finite: Side::Height, length, wraps },
        (_, _, true) => Topology::Wrap(size),
        (_, _, false) => Topology::Dead(size),
    }
}

impl Topology {
    pub fn from_suffix(suffix: &str) -> Result<Self, String> {
        let suffix: String = suffix.to_ascii_uppercase().split_whitespace().collect();
        if suffix.is_empty() {
            return Ok(Self::Open);
        }
        let (letter, sides) = suffix.split_at_checked(1).ok_or(EXPECTED)?;
        Ok(WrittenBoard::parse(sides)?.to_topology(letter)?)
    }

    /// The open plane has no suffix.
    pub fn suffix(self) -> Option<String> {
        let suffix = match self {
            Self::Open => return None,
            Self::Dead(size) => format!("P{},{}", size.width, size.height),
            Self::Wrap(size) => format!("T{},{}", size.width, size.height),
            Self::Band { finite, length, wraps } => {
                let letter = if wraps { 'T' } else { 'P' };
                match finite {
                    Side::Width => format!("{letter}{length},0"),
                    Side::Height => format!("{letter}0,{length}"),
                }
            }
            Self::Seamed(size, Seam::Shifted(side, shift)) => {
                with_mark('T', size, side, &format!("{shift:+}"))
            }
            Self::Seamed(size, Seam::Klein { twisted, is_shifted }) => {
                with_mark('K', size, twisted, if is_shifted { "*+1" } else { "*" })
            }
            Self::Seamed(size, Seam::Cross) => format!("C{},{}", size.width, size.height),
            Self::Seamed(size, Seam::Sphere) => format!("S{}", size.width),
        };
        Some(suffix)
    }
}

/// A suffix in which one side is followed by the mark of a twist or a shift.
fn with_mark(letter: char, Size { width, height }: Size, marked: Side, mark: &str) -> String {
    match marked {
        Side::Width => format!("{letter}{width}{mark},{height}"),
        Side::Height => format!("{letter}{width},{height}{mark}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_gollys_own_or_a_cause() {
        for (typed, expected) in [
            ("t64", "T64,64"),
            ("T 50, 50,", "T50,50"),
            ("P30,0", "P30,0"),
            ("T0,20", "T0,20"),
            ("T30+35,20", "T30+5,20"),
            ("T30,20-2", "T30,20-2"),
            ("T30+30,20", "T30,20"),
            ("K10,20", "K10,20*"),
            ("K30*-7,20", "K30*+1,20"),
            ("K31*+1,20", "K31*,20"),
            ("s9,9", "S9"),
            ("S9,8", "a sphere must be square"),
            ("K0,9", "only P and T boards can have an infinite side"),
            ("T0+1,9", "a board with an infinite side cannot be shifted"),
            ("T9+1,9+1", "only one pair of edges can be shifted"),
            ("K9+1,8*", "a Klein bottle is shifted only on its twisted edges"),
            ("é9", EXPECTED),
            ("Q9", EXPECTED),
            ("T9,9,9", EXPECTED),
        ] {
            assert_eq!(
                Topology::from_suffix(typed).map_or_else(|cause| cause, |board| board.suffix().unwrap()),
                expected
            );
        }
    }
}
