//! Reading and writing rule strings.

use std::fmt;
use std::str::FromStr;

use super::{BLOCK_COUNT, Block3x3, CENTRE, Neighbourhood, Rule, RuleError, hensel, named};

const UNKNOWN: &str = "expected a rule such as B3/S23, 345/2/4 or highlife; rule tables are not supported";

/// For each arrangement of neighbours, whether one half of a rule lists it.
type Arrangements = [bool; BLOCK_COUNT as usize];

impl Rule {
    pub(crate) fn parse(text: &str) -> Result<Self, RuleError> {
        let notation = named::notation_of(text).unwrap_or(text);
        let compact: String = notation.chars().filter(|c| !c.is_whitespace()).collect();
        parse(&compact).map_err(|reason| RuleError::new(text, reason))
    }
}

impl FromStr for Rule {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).map_err(crate::Error::new)
    }
}

fn parse(text: &str) -> Result<Rule, String> {
    // Case matters only in telling the C of a number of states from a Hensel letter.
    let mut text = mark_state_count(text).to_ascii_lowercase().replace(['_', '\\'], "/");
    if text.starts_with("map") {
        return Err("MAP rules are not supported".into());
    }
    if text.contains(',') && text.starts_with(|c: char| c == 'r' || c.is_ascii_digit()) {
        return Err("Larger than Life rules are not supported".into());
    }
    let neighbourhood = take_neighbourhood(&mut text);
    let (birth, survival, states) = split(&text).ok_or(UNKNOWN)?;
    let states = match states.map(str::parse) {
        None => 2,
        Some(Ok(states @ 2..=256)) => states,
        Some(_) => return Err("a Generations rule has 2 to 256 states".into()),
    };
    let (birth, survival) = (arrangements(birth, neighbourhood)?, arrangements(survival, neighbourhood)?);
    Ok(Rule::from_fn(neighbourhood, states, |alive, neighbours| {
        (if alive { &survival } else { &birth })[usize::from(neighbours)]
    }))
}

/// Rewrites the `C4` of `B2S345C4` as `/4`, unless the whole rule is in capitals and has slashes.
fn mark_state_count(text: &str) -> String {
    match text.rsplit_once('C') {
        Some((rest, count)) if !text.contains('/') && count.parse::<u16>().is_ok() => {
            format!("{rest}/{count}")
        }
        _ => text.into(),
    }
}

/// Removes the `h` or `v` that ends the rule, or that stands just before its number of states.
fn take_neighbourhood(text: &mut String) -> Neighbourhood {
    let Some(at) =
        text.find(['h', 'v']).filter(|&at| matches!(text.as_bytes().get(at + 1), None | Some(b'/')))
    else {
        return Neighbourhood::Moore;
    };
    if text.remove(at) == 'h' { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann }
}

/// Finds the birth half, the survival half and the number of states.
fn split(text: &str) -> Option<(&str, &str, Option<&str>)> {
    let mut parts = Vec::new();
    for mut part in text.split('/') {
        while let Some(at) = part.get(1..).and_then(|rest| rest.find(['b', 's', 'g'])) {
            parts.push(&part[..=at]);
            part = &part[at + 1..];
        }
        parts.push(part);
    }
    let (mut birth, mut survival, mut states) = (None, None, None);
    let mut bare = Vec::new();
    for part in parts {
        let slot = match part.bytes().next() {
            Some(b'b') => &mut birth,
            Some(b's') => &mut survival,
            Some(b'c' | b'g') => &mut states,
            None | Some(b'0'..=b'9') => {
                bare.push(part);
                continue;
            }
            _ => return None,
        };
        if slot.replace(&part[1..]).is_some() {
            return None;
        }
    }
    if birth.is_none() && survival.is_none() && bare.len() < 2 {
        return None;
    }
    // Bare digits fill what is missing in the old order: survival, birth, states.
    let mut bare = bare.into_iter();
    let survival = survival.or_else(|| bare.next()).unwrap_or("");
    let birth = birth.or_else(|| bare.next()).unwrap_or("");
    let states = states.or_else(|| bare.next());
    bare.next().is_none().then_some((birth, survival, states))
}

/// Reads one half of a rule, such as `23` or `2-a3ce`.
fn arrangements(mut half: &str, neighbourhood: Neighbourhood) -> Result<Arrangements, String> {
    let most = neighbourhood.mask().count_ones();
    let mut listed = [false; BLOCK_COUNT as usize];
    while let Some(digit) = half.chars().next() {
        let count = digit.to_digit(10).ok_or(UNKNOWN)?;
        if count > most {
            return Err(format!("a cell has only {most} neighbours"));
        }
        let end = half[1..].find(|c: char| c.is_ascii_digit()).map_or(half.len(), |at| at + 1);
        let suffix = &half[1..end];
        half = &half[end..];
        if !suffix.is_empty() && neighbourhood != Neighbourhood::Moore {
            return Err("non-totalistic hexagonal and von Neumann rules are not supported".into());
        }
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        if suffix == "-" {
            return Err(format!("a letter must follow \"{count}-\""));
        }
        let mut named = Vec::new();
        for letter in letters.chars() {
            let known = hensel::letters(count).find(|&(known, _)| known == letter);
            let (_, block) =
                known.ok_or_else(|| format!("{count} neighbours have no arrangement {letter:?}"))?;
            named.extend(hensel::images(block));
        }
        let only_named = !suffix.is_empty() && letters == suffix;
        for block in (0..BLOCK_COUNT).filter(|block| block.count_ones() == count) {
            listed[usize::from(block)] |= named.contains(&block) == only_named;
        }
    }
    Ok(listed)
}

impl Rule {
    /// One half of the rule in its shortest spelling.
    fn half(&self, centre: Block3x3) -> String {
        let mask = self.neighbourhood.mask();
        let mut half = String::new();
        for count in 0..=mask.count_ones() {
            let mut blocks =
                (0..BLOCK_COUNT).filter(|block| block & !mask == 0 && block.count_ones() == count);
            if !blocks.any(|block| self.lives(block | centre)) {
                continue;
            }
            half.extend(char::from_digit(count, 10));
            let letters = |wanted: bool| -> String {
                let chosen = hensel::letters(count).filter(|(_, block)| self.lives(block | centre) == wanted);
                chosen.map(|(letter, _)| letter).collect()
            };
            let (with, without) = (letters(true), letters(false));
            if self.neighbourhood == Neighbourhood::Moore && !without.is_empty() {
                half += &if with.len() > without.len() + 1 { format!("-{without}") } else { with };
            }
        }
        half
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (birth, survival) = (self.half(0), self.half(CENTRE));
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        f.pad(&match self.states {
            2 => format!("B{birth}/S{survival}{suffix}"),
            states => format!("{survival}/{birth}/{states}{suffix}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::NAMED_RULES;

    #[test]
    fn every_spelling_gives_the_canonical_one() {
        let cases: &[(&str, &[&str])] = &[
            (
                "B3/S23",
                &[
                    "b3s23",
                    "S23/B3",
                    "B3/23",
                    "23/3",
                    "Life",
                    "Conway's Life",
                    " b3 / s32 ",
                    "B3_S23",
                    "23/3/2",
                ],
            ),
            ("B2/S", &["/2", "B2", "b2s", "SEEDS"]),
            ("B/S23", &["S23", "23/"]),
            ("345/2/4", &["B2/S345/4", "B2/S345/C4", "g4b2s345", "B2S345C4", "b2/s345/g4", "Star Wars"]),
            ("/2/3", &["Brian's Brain", "B2/S/3"]),
            ("B2-a/S12", &["b2cekins12", "12/2-a"]),
            ("B3/S2-i34q", &["tlife", "B3/S2-I34Q"]),
            ("B3/S2c3", &["b3s2c3"]),
            ("B2/S34H", &["34/2h", "b2s34h"]),
            ("B13/S012V", &["012/13v"]),
            ("34/2/5H", &["B2/S34H/C5", "g5b2s34h"]),
            ("B3678/S34678", &["Day & Night", "day-and-night"]),
        ];
        for (canonical, spellings) in cases {
            for spelling in spellings.iter().chain([canonical]) {
                assert_eq!(Rule::parse(spelling).unwrap().to_string(), *canonical, "{spelling}");
            }
        }
        assert_eq!(Rule::parse("B3/S23"), Ok(Rule::LIFE));
        for rule in NAMED_RULES {
            assert_eq!(Rule::parse(rule.name).unwrap().to_string(), rule.notation);
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, cause) in [
            ("B9/S23", "only 8 neighbours"),
            ("B7/S2H", "only 6 neighbours"),
            ("B2z/S", "no arrangement 'z'"),
            ("B2-/S", "must follow"),
            ("23/3/257", "2 to 256"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B2o/S2m34H", "non-totalistic hexagonal"),
            ("WireWorld", "rule tables"),
            ("", "such as"),
            ("3", "such as"),
            ("B3/B4", "such as"),
            ("bé/s3", "such as"),
        ] {
            let message = Rule::parse(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }

    #[test]
    fn hensel_letters_cover_each_arrangement_once() {
        for block in (0..BLOCK_COUNT).filter(|block| block & CENTRE == 0 && block.count_ones() % 8 != 0) {
            let owners = hensel::letters(block.count_ones());
            assert_eq!(owners.filter(|&(_, own)| hensel::images(own).any(|image| image == block)).count(), 1);
        }
    }
}
