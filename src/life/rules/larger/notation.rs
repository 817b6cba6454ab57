//! Golly's three spellings: `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans's `5,34,45,34,58`, and HROT's
//! `R2,C0,S5,7-9,B7-8,NN`.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Split;

use super::neighbourhood::{Grid, Kind, Shape};

/// Golly reads no longer one.
const MAX_LENGTH: usize = 1999;

const EXPECTED: &str =
    "a Larger than Life rule is written as R5,C0,M1,S34..58,B34..45,NM, 5,34,45,34,58 or R2,C0,S5,7-9,B7-8";

/// A rule as it is written, checked.
pub struct Spec {
    /// As Golly writes it.
    pub name: String,
    pub states: u16,
    pub shape: Shape,
    pub state_weights: Option<Vec<u8>>,
    pub counts_middle: bool,
    /// The greatest count, without what `counts_middle` adds.
    pub most: usize,
    /// Whether each count is listed, up to one more than `most`.
    pub survival: Vec<bool>,
    pub birth: Vec<bool>,
}

pub fn is_meant(text: &str) -> bool {
    text.contains(',') && text.trim_start_matches(['R', 'r']).starts_with(|c: char| c.is_ascii_digit())
}

pub fn parse(text: &str) -> Result<Spec, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("a Larger than Life rule has at most {MAX_LENGTH} characters"));
    }
    let text = text.trim_end_matches(',').to_ascii_uppercase();
    if !text.starts_with('R') {
        let numbers: Vec<_> = text.split(',').map(number).collect::<Result<_, _>>()?;
        let [range, b_min, b_max, s_min, s_max] = numbers[..] else { return Err(EXPECTED.into()) };
        return parse(&format!("R{range},C0,M1,S{s_min}..{s_max},B{b_min}..{b_max},NM"));
    }
    let (text, neighbourhood) = text.split_once(",N").unwrap_or((&text, "M"));
    let mut fields = Fields(text.split(',').peekable());
    let range = number(fields.take('R')?)?;
    let states = match number(fields.take('C')?)? {
        states @ ..=256 => states.max(2) as u16,
        _ => return Err("C, the number of states, is at most 256".into()),
    };
    // Only the first notation has an M.
    let middle = fields.take('M').ok().map(number).transpose()?;
    if middle > Some(1) {
        return Err("M is 1 if the middle cell counts, and otherwise 0".into());
    }
    let mut spans = |letter| if middle.is_some() { fields.one_span(letter) } else { fields.list(letter) };
    let (survival, birth) = (spans('S')?, spans('B')?);
    if fields.0.next().is_some() {
        return Err(EXPECTED.into());
    }

    let (cells, state_weights) = neighbourhood.split_once(',').unzip();
    let (shape, state_weights) = shape(range, cells.unwrap_or(neighbourhood), state_weights, states)?;
    let heaviest = state_weights.iter().flatten().copied().max().unwrap_or(1);
    let most = (shape.totals().1 as usize - usize::from(!shape.weighs_middle())) * usize::from(heaviest);
    let own = middle.unwrap_or(0);
    let survives = listed('S', &survival, own..=most + own, most)?;
    let is_born = listed('B', &birth, 0..=most + own, most)?;
    if is_born[0] && states > 2 {
        return Err("Larger than Life has B0 only with two states".into());
    }

    let start = format!("R{range},C{}", if states > 2 { states } else { 0 });
    let dotted = |span: &RangeInclusive<usize>| format!("{}..{}", span.start(), span.end());
    let name = match middle {
        Some(own) => {
            format!("{start},M{own},S{},B{},N{neighbourhood}", dotted(&survival[0]), dotted(&birth[0]))
        }
        None if shape.kind == Kind::Moore => format!("{start},S{},B{}", spelt(&survives), spelt(&is_born)),
        None => format!("{start},S{},B{},N{neighbourhood}", spelt(&survives), spelt(&is_born)),
    };
    let counts_middle = own == 1;
    Ok(Spec { name, states, shape, state_weights, counts_middle, most, survival: survives, birth: is_born })
}

/// One that is too large to hold is larger than any limit.
fn number(text: &str) -> Result<usize, String> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { Ok(text.parse().unwrap_or(usize::MAX)) } else { Err(EXPECTED.into()) }
}

struct Fields<'a>(Peekable<Split<'a, char>>);

impl<'a> Fields<'a> {
    /// The rest of the next field, if it starts with `letter`.
    fn take(&mut self, letter: char) -> Result<&'a str, String> {
        let field = self.0.next_if(|field| field.starts_with(letter));
        field
            .map(|field| &field[1..])
            .ok_or_else(|| format!("its {letter} is missing or out of place; {EXPECTED}"))
    }

    /// Reads `S34..58`.
    fn one_span(&mut self, letter: char) -> Result<Vec<RangeInclusive<usize>>, String> {
        let span = self.take(letter)?.split_once("..");
        let (low, high) =
            span.ok_or_else(|| format!("after an M, {letter} is one span such as {letter}2..3"))?;
        Ok(vec![number(low)?..=number(high)?])
    }

    /// Reads `S5,7-9`, or `S` alone.
    fn list(&mut self, letter: char) -> Result<Vec<RangeInclusive<usize>>, String> {
        let first = self.take(letter)?;
        if first.is_empty() {
            return Ok(Vec::new());
        }
        if first.contains("..") {
            return Err("a rule with spans such as 2..3 needs M0 or M1 after its C".into());
        }
        let rest =
            std::iter::from_fn(|| self.0.next_if(|field| field.starts_with(|c: char| c.is_ascii_digit())));
        let ends =
            std::iter::once(first).chain(rest).map(|span| span.split_once('-').unwrap_or((span, span)));
        ends.map(|(low, high)| Ok(number(low)?..=number(high)?)).collect()
    }
}

fn listed(
    letter: char,
    spans: &[RangeInclusive<usize>],
    allowed: RangeInclusive<usize>,
    most: usize,
) -> Result<Vec<bool>, String> {
    let mut listed = vec![false; most + 2];
    for span in spans {
        if !allowed.contains(span.start()) || !allowed.contains(span.end()) {
            let (least, greatest) = allowed.into_inner();
            return Err(format!(
                "in this neighbourhood the counts of {letter} go from {least} to {greatest}"
            ));
        }
        if span.is_empty() {
            return Err(format!(
                "in {letter}, the span from {} to {} runs backwards",
                span.start(),
                span.end()
            ));
        }
        listed[span.clone()].fill(true);
    }
    Ok(listed)
}

/// The unbroken runs of counts that are listed.
pub fn spans(listed: &[bool]) -> impl Iterator<Item = RangeInclusive<usize>> {
    let mut end = 0;
    listed.chunk_by(bool::eq).filter_map(move |run| {
        end += run.len();
        run[0].then(|| end - run.len()..=end - 1)
    })
}

fn spelt(listed: &[bool]) -> String {
    let ends = spans(listed).map(RangeInclusive::into_inner);
    let words = ends.map(|(low, high)| if low == high { low.to_string() } else { format!("{low}-{high}") });
    words.collect::<Vec<_>>().join(",")
}

/// Reads what follows the N, and the weights of the states after that.
fn shape(
    range: usize,
    text: &str,
    state_weights: Option<&str>,
    states: u16,
) -> Result<(Shape, Option<Vec<u8>>), String> {
    let (letter, digits) = text.split_at_checked(1).unwrap_or_default();
    let greatest = match letter {
        "G" => 50,
        "L" => 250,
        _ => 500,
    };
    if !(1..=greatest).contains(&range) {
        return Err(format!("R, the range, goes from 1 to {greatest} in this neighbourhood"));
    }
    let area = (2 * range + 1).pow(2);
    let (kind, grid, state_weights) = match (letter, state_weights) {
        ("W", Some(state_weights)) => {
            let (state_weights, grid) = split_grid(state_weights);
            let state_weights = hex_digits(state_weights)?;
            if state_weights.len() != usize::from(states) {
                return Err(format!("each of the {states} states needs one digit for its weight"));
            }
            (weighted(digits, area)?, grid, Some(state_weights))
        }
        (_, Some(_)) => {
            return Err("only the weights of states may follow a neighbourhood, and only NW".into());
        }
        ("W" | "@", None) => {
            let (digits, grid) = split_grid(digits);
            (if letter == "W" { weighted(digits, area)? } else { custom(digits, area)? }, grid, None)
        }
        (_, None) => {
            let (kind, grid) = named(text)?;
            (kind, grid, None)
        }
    };
    Ok((Shape { kind, range, grid }, state_weights))
}

fn named(letter: &str) -> Result<(Kind, Grid), String> {
    Ok(match letter {
        "M" => (Kind::Moore, Grid::Square),
        "N" => (Kind::VonNeumann, Grid::Square),
        "C" => (Kind::Circular, Grid::Square),
        "2" => (Kind::Euclidean, Grid::Square),
        "B" => (Kind::Checkerboard, Grid::Square),
        "D" => (Kind::AlignedCheckerboard, Grid::Square),
        "+" => (Kind::Cross, Grid::Square),
        "X" => (Kind::Saltire, Grid::Square),
        "*" => (Kind::Star, Grid::Square),
        "#" => (Kind::Hash, Grid::Square),
        "G" => (Kind::Gaussian, Grid::Square),
        "H" => (Kind::Hexagonal, Grid::Hexagonal),
        "A" => (Kind::Asterisk, Grid::Hexagonal),
        "3" => (Kind::Tripod, Grid::Hexagonal),
        "L" => (Kind::Triangular, Grid::Triangular),
        _ => return Err("the neighbourhood after N is one of M N C 2 B D + X * # H A 3 L G W @".into()),
    })
}

fn split_grid(text: &str) -> (&str, Grid) {
    let ending = |letter, grid| Some((text.strip_suffix(letter)?, grid));
    ending('H', Grid::Hexagonal).or(ending('L', Grid::Triangular)).unwrap_or((text, Grid::Square))
}

fn hex_digits(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| c.to_digit(16).ok_or_else(|| format!("{c:?} is not a hexadecimal digit"));
    text.chars().map(|c| Ok(digit(c)? as u8)).collect()
}

/// Each weight is one digit or two, and its top bit is its sign.
fn weighted(text: &str, area: usize) -> Result<Kind, String> {
    let digits = hex_digits(text)?;
    if digits.len() != area && digits.len() != 2 * area {
        return Err(format!("at this range NW needs {area} or {} digits, not {}", 2 * area, digits.len()));
    }
    let weights = digits.chunks(digits.len() / area).map(|digits| {
        let size = digits[1..].iter().fold(digits[0] & 7, |high, low| high << 4 | low) as i8;
        if digits[0] < 8 { size } else { -size }
    });
    Ok(Kind::Weighted(weights.collect()))
}

/// Each cell but the middle one is a bit.
fn custom(text: &str, area: usize) -> Result<Kind, String> {
    let digits = hex_digits(text)?;
    if digits.len() != area / 4 {
        return Err(format!("at this range N@ needs {} digits, not {}", area / 4, digits.len()));
    }
    let mut cells: Vec<_> =
        digits.iter().flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0)).collect();
    cells.insert(area / 2, true);
    Ok(Kind::Custom(cells))
}
