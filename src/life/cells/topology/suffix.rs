//! Golly's notation for a board, such as `T30+5,20`, which follows a rule after a colon.

use super::{MAX_SIDE, Seam, Side, Topology};
use crate::geom::Size;

const EXPECTED: &str = "expected a board such as P320,200, T320,200, T30+5,20, T0,20, K30*,20, C30,20 or S30";

/// One side as it is written. A length of 0 is infinite.
#[derive(Clone, Copy, Default)]
struct Measure {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

impl Measure {
    fn parse(text: &str) -> Result<Self, String> {
        let (head, shift) = text.find(['+', '-']).map_or((text, "0"), |sign| text.split_at(sign));
        let length: u64 = head.strip_suffix('*').unwrap_or(head).parse().map_err(|_| EXPECTED)?;
        let shift: i64 = shift.parse().map_err(|_| EXPECTED)?;
        if length > MAX_SIDE.into() {
            return Err(format!("each side of a board must be 1 to {MAX_SIDE}, or 0 for no end"));
        }
        let shift = shift.checked_rem(length as i64).unwrap_or(shift.signum()) as i32;
        Ok(Self { length: length as u32, is_twisted: head.ends_with('*'), shift })
    }
}

impl Topology {
    pub fn from_suffix(suffix: &str) -> Result<Self, String> {
        let suffix: String = suffix.to_ascii_uppercase().split_whitespace().collect();
        if suffix.is_empty() {
            return Ok(Self::Open);
        }
        let (letter, sides) = suffix.split_at_checked(1).ok_or(EXPECTED)?;
        let mut sides = sides.trim_end_matches(',').splitn(2, ',').map(Measure::parse);
        let width = sides.next().ok_or(EXPECTED)??;
        let height = sides.next().unwrap_or(Ok(Measure { length: width.length, ..Measure::default() }))?;
        let (size, is_finite) =
            (Size::new(width.length, height.length), width.length > 0 && height.length > 0);
        let shift = match (width.shift, height.shift) {
            (0, 0) => None,
            _ if !is_finite => return Err("a board with an infinite side cannot be shifted".into()),
            (by, 0) => Some((Side::Width, by)),
            (0, by) => Some((Side::Height, by)),
            _ => return Err("only one pair of edges can be shifted".into()),
        };
        let twisted = if width.is_twisted { Side::Width } else { Side::Height };
        let refusal = match (letter, shift) {
            ("K", _) if width.is_twisted && height.is_twisted => {
                "a Klein bottle has one twist; with two it is a cross-surface, C"
            }
            ("P" | "T" | "C" | "S", _) if width.is_twisted || height.is_twisted => {
                "only a Klein bottle, K, has a * for its twist"
            }
            ("K" | "C" | "S", _) if !is_finite => "only P and T boards can have an infinite side",
            ("P" | "C" | "S", Some(_)) => "only T and K boards can be shifted",
            ("K", Some((side, _))) if side != twisted => {
                "a Klein bottle is shifted only on its twisted edges"
            }
            ("S", _) if size.width != size.height => "a sphere must be square",
            ("P" | "T", None) => return Ok(plain(size, letter == "T")),
            ("T", Some((side, by))) => return Ok(Self::Sewn(size, Seam::Shifted(side, by))),
            ("K", _) => {
                // On an odd side a shift would only move the axis of the twist.
                let is_shifted =
                    shift.is_some() && (if width.is_twisted { size.width } else { size.height }) % 2 == 0;
                return Ok(Self::Sewn(size, Seam::Klein { twisted, is_shifted }));
            }
            ("C", _) => return Ok(Self::Sewn(size, Seam::Cross)),
            ("S", _) => return Ok(Self::Sewn(size, Seam::Sphere)),
            _ => EXPECTED,
        };
        Err(refusal.into())
    }

    /// None for the open plane.
    pub fn suffix(self) -> Option<String> {
        let spelt = |letter: char, size: Size, side: Side, mark: &str| match side {
            Side::Width => format!("{letter}{}{mark},{}", size.width, size.height),
            Side::Height => format!("{letter}{},{}{mark}", size.width, size.height),
        };
        Some(match self {
            Self::Open => return None,
            Self::Dead(size) => spelt('P', size, Side::Width, ""),
            Self::Wrap(size) => spelt('T', size, Side::Width, ""),
            Self::Band { finite, length, wraps } => {
                let size = if finite == Side::Width { Size::new(length, 0) } else { Size::new(0, length) };
                spelt(if wraps { 'T' } else { 'P' }, size, finite, "")
            }
            Self::Sewn(size, Seam::Shifted(side, by)) => spelt('T', size, side, &format!("{by:+}")),
            Self::Sewn(size, Seam::Klein { twisted, is_shifted }) => {
                spelt('K', size, twisted, if is_shifted { "*+1" } else { "*" })
            }
            Self::Sewn(size, Seam::Cross) => spelt('C', size, Side::Width, ""),
            Self::Sewn(size, Seam::Sphere) => format!("S{}", size.width),
        })
    }
}

fn plain(size: Size, wraps: bool) -> Topology {
    match (size.width, size.height) {
        (0, 0) => Topology::Open,
        (length, 0) => Topology::Band { finite: Side::Width, length, wraps },
        (0, length) => Topology::Band { finite: Side::Height, length, wraps },
        _ if wraps => Topology::Wrap(size),
        _ => Topology::Dead(size),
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
