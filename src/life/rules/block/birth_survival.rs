//! Reading and writing rule strings.

use std::str::FromStr;

use super::{
    BLOCK_COUNT, Block3x3, BlockRule, CENTRE, Neighbourhood, Rule, RuleError, family, listed, named,
};

const UNKNOWN: &str = "expected a rule such as B3/S23, 345/2/4 or highlife, or the name of a rule file";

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

/// Why a rule of a kind that is known cannot be run.
fn refusal(text: &str) -> Option<&'static str> {
    let name = text.to_ascii_lowercase();
    let is_triangular = ["l", "le", "lv", "li", "lo"].iter().any(|end| {
        name.strip_suffix(end)
            .is_some_and(|rest| rest.starts_with('b') && rest.contains("/s") && !rest.contains('l'))
    });
    match name.as_str() {
        "jvn29" | "nobili32" | "hutton32" => {
            Some("von Neumann's 29-state rule and its relatives (JvN) are not supported")
        }
        _ if name.ends_with("investigator") => Some("Investigator rules are not supported"),
        _ if is_triangular => Some("triangular rules are not supported"),
        _ => None,
    }
}

fn parse(text: &str) -> Result<Rule, String> {
    if let Some(rule) = family::parse(text) {
        return rule;
    }
    if let Some(digits) = text.get(3..).filter(|_| text[..3].eq_ignore_ascii_case("map")) {
        return map::parse_map(digits).map(Rule::from_block_rule);
    }
    if let Some(Ok(number)) = text.strip_prefix(['W', 'w']).map(str::parse) {
        return map::wolfram(number).map(Rule::from_block_rule);
    }
    if let Some(reason) = refusal(text) {
        return Err(reason.into());
    }
    // Case matters only in telling the C of a number of states from a Hensel letter.
    let mut text = mark_state_count(text).to_ascii_lowercase().replace(['_', '\\'], "/");
    let neighbourhood = take_neighbourhood(&mut text);
    let (birth, survival, states) = split(&text).ok_or(UNKNOWN)?;
    let states = match states.map(str::parse) {
        None => 2,
        Some(Ok(states @ 2..=256)) => states,
        Some(_) => return Err("a Generations rule has 2 to 256 states".into()),
    };
    let (birth, survival) = (arrangements(birth, neighbourhood)?, arrangements(survival, neighbourhood)?);
    Ok(Rule::from_block_rule(BlockRule::from_fn(neighbourhood, states, &|block| {
        (if block & CENTRE != 0 { &survival } else { &birth })[usize::from(block & !CENTRE)]
    })))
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
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        if suffix == "-" {
            return Err(format!("a letter must follow \"{count}-\""));
        }
        let mut named = Vec::new();
        for letter in letters.chars() {
            let known = neighbourhood.letters(count).into_iter().find(|&(known, _)| known == letter);
            named
                .extend(known.ok_or_else(|| format!("{count} neighbours have no arrangement {letter:?}"))?.1);
        }
        let only_named = !suffix.is_empty() && letters == suffix;
        for block in (0..BLOCK_COUNT).filter(|block| block.count_ones() == count) {
            listed[usize::from(block)] |= named.contains(&block) == only_named;
        }
    }
    Ok(listed)
}

impl BlockRule {
    /// One half of the rule in its shortest spelling.
    fn half(&self, centre: Block3x3) -> String {
        let mask = self.neighbourhood().mask();
        let mut half = String::new();
        for count in 0..=mask.count_ones() {
            let mut blocks =
                (0..BLOCK_COUNT).filter(|block| block & !mask == 0 && block.count_ones() == count);
            if !blocks.any(|block| self.lives(block | centre)) {
                continue;
            }
            half.extend(char::from_digit(count, 10));
            let letters = |wanted: bool| -> String {
                let all = self.neighbourhood().letters(count).into_iter();
                all.filter(|(_, blocks)| self.lives(blocks[0] | centre) == wanted)
                    .map(|(letter, _)| letter)
                    .collect()
            };
            let (with, without) = (letters(true), letters(false));
            if !without.is_empty() {
                half += &if with.len() > without.len() + 1 { format!("-{without}") } else { with };
            }
        }
        half
    }

    /// By its births and survivals, if those say all that there is to it.
    fn in_halves(&self) -> Option<String> {
        let (birth, survival) = (self.half(0), self.half(CENTRE));
        let suffix = match self.neighbourhood() {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        let text = match self.states() {
            2 => format!("B{birth}/S{survival}{suffix}"),
            states => format!("{survival}/{birth}/{states}{suffix}"),
        };
        (parse(&text) == Ok(Rule::from_block_rule(*self))).then_some(text)
    }

    /// Whether a pattern behaves alike however it is turned or flipped.
    pub fn is_isotropic(&self) -> bool {
        self.in_halves().is_some()
    }

    pub fn name_for_golly(&self) -> String {
        let text = self.name();
        let has_letters = self.is_hexagonal() && text.contains(['m', 'o', 'p']);
        if has_letters { self.as_map() } else { text }
    }

    pub fn name(&self) -> String {
        let wolfram = || self.wolfram_number().map(|number| format!("W{number}"));
        self.in_halves().or_else(wolfram).unwrap_or_else(|| self.as_map())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::NAMED_RULES;
    use crate::life::rules::hensel;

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
                    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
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
            ("B2o/S2m34H", &["b2-mps2m34h", "2m3omp4/2oH"]),
            ("W110", &["w110", "rule 110"]),
            ("MAPEjRWeA/5", &["MAPEjRWeA==/5"]),
            ("B2n3/S23-q", &["LeapLife"]),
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
            ("B2a/S34H", "no arrangement 'a'"),
            ("B45/S34L", "triangular"),
            ("Nobili32", "JvN"),
            ("W111", "even number"),
            ("MAPAAAA", "86, 22 or 6"),
            ("Evoloop", "rule file"),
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
    fn hexagonal_letters_cover_each_arrangement_once() {
        let six = Neighbourhood::Hexagonal;
        for block in
            (0..BLOCK_COUNT).filter(|block| block & !six.mask() == 0 && (2..=4).contains(&block.count_ones()))
        {
            assert_eq!(
                six.letters(block.count_ones()).iter().filter(|(_, blocks)| blocks.contains(&block)).count(),
                1
            );
        }
        let in_line = |rule: &str| Rule::parse(rule).unwrap().lives(0b100_000_001);
        assert!(in_line("B2p/SH") && !in_line("B2om/SH"));
    }

    #[test]
    fn hensel_letters_cover_each_arrangement_once() {
        for block in (0..BLOCK_COUNT).filter(|block| block & CENTRE == 0 && block.count_ones() % 8 != 0) {
            let owners = hensel::letters(block.count_ones());
            assert_eq!(owners.filter(|&(_, own)| hensel::images(own).any(|image| image == block)).count(), 1);
        }
    }
}
