//! The usual notation, which lists the numbers of neighbours at which a cell is born and at which it survives.
//!
//! Each of the two lists is called a *half*. In a half, a digit alone stands for every arrangement of that many
//! neighbours. Letters after the digit (see `hensel` and `hexagonal`) keep only the arrangements that they name, and
//! letters after a minus sign keep all the others.
//!
//! | Spelling | Meaning |
//! |---|---|
//! | `B3/S23`, `b3s23`, `S23/B3`, `B3_S23` | Labelled halves, in either order |
//! | `23/3` | Without labels, survival comes first |
//! | `B2-a/S12` | Birth on two neighbours, unless they are arranged as `2a` |
//! | `345/2/4`, `B2/S345/C4`, `g4b2s345` | A Generations rule of four states |
//! | `B2/S34H`, `B13/S012V` | The hexagonal and the von Neumann neighbourhood |

use super::neighbourhood::Neighbourhood;
use super::rule::BlockRule;
use crate::life::rules::block3x3::{BLOCK_COUNT, Block3x3, CENTRE};

/// This notation is the last to be tried, so its complaint is about rules in general.
const NOT_A_RULE: &str = "expected a rule such as B3/S23, 345/2/4 or highlife, or the name of a rule file";

/// For each block with a dead centre, whether a half lists that arrangement of neighbours.
type ListedArrangements = [bool; BLOCK_COUNT as usize];

pub fn parse(text: &str) -> Result<BlockRule, String> {
    let mut text = normalise(text);
    let neighbourhood = take_neighbourhood(&mut text);
    let parts = RuleParts::find(&text).ok_or(NOT_A_RULE)?;
    let states = match parts.states.map(str::parse) {
        None => 2,
        Some(Ok(states @ 2..=256)) => states,
        Some(_) => return Err("a Generations rule has 2 to 256 states".into()),
    };
    let birth = parse_half(parts.birth, neighbourhood)?;
    let survival = parse_half(parts.survival, neighbourhood)?;
    let lives = |block: Block3x3| {
        let half = if block & CENTRE == 0 { &birth } else { &survival };
        half[usize::from(block & !CENTRE)]
    };
    Ok(BlockRule::from_fn(neighbourhood, states, &lives))
}

/// The text in lower case, with a slash for each kind of separator.
fn normalise(text: &str) -> String {
    let mut text = text.to_string();
    // Case matters in one place. In `B2S345C4` the capital starts the number of states, but in `b3s2c3` the small
    // letter is Hensel's. A rule that has slashes would have put one before its states.
    if !text.contains('/')
        && let Some((halves, states)) = text.rsplit_once('C')
        && states.parse::<u16>().is_ok()
    {
        text = format!("{halves}/{states}");
    }
    text.to_ascii_lowercase().replace(['_', '\\'], "/")
}

/// Removes the `h` or `v` that ends the rule, or that stands just before a slash.
fn take_neighbourhood(text: &mut String) -> Neighbourhood {
    let Some(index) = text.find(['h', 'v']) else {
        return Neighbourhood::Moore;
    };
    let rest = &text[index + 1..];
    if !rest.is_empty() && !rest.starts_with('/') {
        return Neighbourhood::Moore;
    }
    if text.remove(index) == 'h' { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann }
}

/// The parts of a rule's text, without their labels.
struct RuleParts<'a> {
    birth: &'a str,
    survival: &'a str,
    states: Option<&'a str>,
}

impl<'a> RuleParts<'a> {
    fn find(text: &'a str) -> Option<Self> {
        let mut birth = None;
        let mut survival = None;
        let mut states = None;
        let mut unlabelled = Vec::new();
        for part in split_into_parts(text) {
            let labelled = match part.bytes().next() {
                Some(b'b') => &mut birth,
                Some(b's') => &mut survival,
                Some(b'c' | b'g') => &mut states,
                None | Some(b'0'..=b'9') => {
                    unlabelled.push(part);
                    continue;
                }
                Some(_) => return None,
            };
            if labelled.is_some() {
                return None;
            }
            *labelled = Some(&part[1..]);
        }
        // A lone number is not a rule.
        if birth.is_none() && survival.is_none() && unlabelled.len() < 2 {
            return None;
        }

        // The parts without labels fill what is missing, in this order.
        let mut unlabelled = unlabelled.into_iter();
        let survival = survival.or_else(|| unlabelled.next()).unwrap_or("");
        let birth = birth.or_else(|| unlabelled.next()).unwrap_or("");
        let states = states.or_else(|| unlabelled.next());
        if unlabelled.next().is_some() {
            return None;
        }
        Some(Self { birth, survival, states })
    }
}

/// Cuts the text at each slash, and before each label. A `c` cuts nothing, since it is also one of Hensel's letters.
fn split_into_parts(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for between_slashes in text.split('/') {
        let mut start = 0;
        for (index, _) in between_slashes.match_indices(['b', 's', 'g']) {
            if index > 0 {
                parts.push(&between_slashes[start..index]);
                start = index;
            }
        }
        parts.push(&between_slashes[start..]);
    }
    parts
}

/// Reads one half of a rule, such as `23` or `2-a3ce`.
fn parse_half(mut text: &str, neighbourhood: Neighbourhood) -> Result<ListedArrangements, String> {
    let mut listed = [false; BLOCK_COUNT as usize];
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(NOT_A_RULE)?;
        if count > neighbourhood.neighbour_count() {
            return Err(format!("a cell has only {} neighbours", neighbourhood.neighbour_count()));
        }
        let after_digit = &text[1..];
        let suffix_length = after_digit.find(|c: char| c.is_ascii_digit()).unwrap_or(after_digit.len());
        let (suffix, rest) = after_digit.split_at(suffix_length);
        for block in parse_suffix(suffix, count, neighbourhood)? {
            listed[usize::from(block)] = true;
        }
        text = rest;
    }
    Ok(listed)
}

/// The arrangements of `count` neighbours that are chosen by what follows the digit: nothing, `ce` or `-a`.
fn parse_suffix(suffix: &str, count: u32, neighbourhood: Neighbourhood) -> Result<Vec<Block3x3>, String> {
    if suffix.is_empty() {
        return Ok(neighbourhood.arrangements(count).collect());
    }
    let letters = suffix.strip_prefix('-').unwrap_or(suffix);
    if letters.is_empty() {
        return Err(format!("a letter must follow \"{count}-\""));
    }
    let known_letters = neighbourhood.letters(count);
    let mut named = Vec::new();
    for letter in letters.chars() {
        let Some(arrangements) = known_letters.get(&letter) else {
            return Err(format!("{count} neighbours have no arrangement {letter:?}"));
        };
        named.extend_from_slice(arrangements);
    }
    if suffix.starts_with('-') {
        return Ok(neighbourhood.arrangements(count).filter(|block| !named.contains(block)).collect());
    }
    Ok(named)
}

/// The rule as Golly writes it, if this notation can express it.
pub fn name_of(rule: &BlockRule) -> Option<String> {
    let birth = spell_half(rule.neighbourhood(), &|neighbours| rule.lives(neighbours));
    let survival = spell_half(rule.neighbourhood(), &|neighbours| rule.lives(neighbours | CENTRE));
    let suffix = match rule.neighbourhood() {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    };
    let name = match rule.states() {
        2 => format!("B{birth}/S{survival}{suffix}"),
        states => format!("{survival}/{birth}/{states}{suffix}"),
    };
    // The halves were spelt as if the rule were isotropic. Reading them back shows whether it is.
    if parse(&name).as_ref() == Ok(rule) { Some(name) } else { None }
}

/// The shortest spelling of a half.
fn spell_half(neighbourhood: Neighbourhood, is_listed: &dyn Fn(Block3x3) -> bool) -> String {
    let mut half = String::new();
    for count in 0..=neighbourhood.neighbour_count() {
        if !neighbourhood.arrangements(count).any(is_listed) {
            continue;
        }
        half += &count.to_string();

        let mut listed_letters = String::new();
        let mut other_letters = String::new();
        for (letter, arrangements) in neighbourhood.letters(count) {
            if is_listed(arrangements[0]) {
                listed_letters.push(letter);
            } else {
                other_letters.push(letter);
            }
        }
        if other_letters.is_empty() {
            continue;
        }
        let by_exclusion = format!("-{other_letters}");
        half += if by_exclusion.len() < listed_letters.len() { &by_exclusion } else { &listed_letters };
    }
    half
}
