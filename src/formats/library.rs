//! The built-in patterns.

use std::fmt;
use std::sync::LazyLock;

use crate::geom::CellPos;
use crate::life::Pattern;

pub static LIBRARY: LazyLock<Vec<LibraryPattern>> = LazyLock::new(|| {
    let entries = include_str!("../../assets/library.txt").split("\n= ").skip(1);
    entries.map(|entry| LibraryPattern::parse(entry).expect("the built-in library is well formed")).collect()
});

pub struct LibraryPattern {
    /// What it is called on the command line.
    pub name: &'static str,
    pub group: &'static str,
    pub behaviour: Behaviour,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Still,
    Oscillates { period: u64 },
    Flies { period: u64, shift: CellPos },
    Fires { period: u64 },
    Puffs { period: u64, shift: CellPos },
    Settles { generation: u64, population: u64 },
    Replicates { generation: u64, copies: u64 },
    Begets { generation: u64 },
    Reaches { generation: u64, population: u64 },
    Grows { from: u64, period: u64, cells: u64 },
}

impl LibraryPattern {
    fn parse(entry: &'static str) -> Option<Self> {
        let (heading, rle) = entry.split_once('\n')?;
        let [name, group, behaviour] = heading.trim_end().split(" | ").collect::<Vec<_>>()[..] else {
            return None;
        };
        let mut words = behaviour.split(' ');
        let kind = words.next()?;
        let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let behaviour = match (kind, &numbers[..]) {
            ("still", []) => Behaviour::Still,
            ("period", &[period]) => Behaviour::Oscillates { period: period as u64 },
            ("ship", &[period, x, y]) => {
                Behaviour::Flies { period: period as u64, shift: CellPos::new(x, y) }
            }
            ("gun", &[period]) => Behaviour::Fires { period: period as u64 },
            ("puffer", &[period, x, y]) => {
                Behaviour::Puffs { period: period as u64, shift: CellPos::new(x, y) }
            }
            ("settles", &[at, cells]) => {
                Behaviour::Settles { generation: at as u64, population: cells as u64 }
            }
            ("copies", &[at, copies]) => {
                Behaviour::Replicates { generation: at as u64, copies: copies as u64 }
            }
            ("begets", &[at]) => Behaviour::Begets { generation: at as u64 },
            ("reaches", &[at, cells]) => {
                Behaviour::Reaches { generation: at as u64, population: cells as u64 }
            }
            ("grows", &[from, period, cells]) => {
                Behaviour::Grows { from: from as u64, period: period as u64, cells: cells as u64 }
            }
            _ => return None,
        };
        Some(Self { name, group, behaviour, pattern: super::read(rle.into(), None).ok()?.pattern })
    }

    /// Finds a pattern by its name or its title, whatever the case and punctuation.
    pub fn find(name: &str) -> Option<&'static Self> {
        LIBRARY.iter().find(|classic| [classic.name, classic.title()].map(bare).contains(&bare(name)))
    }

    /// The pattern that a mistyped name most likely means.
    pub fn nearest(name: &str) -> Option<&'static Self> {
        let typed = bare(name);
        let likeness = |classic: &Self| {
            let part = if typed.len() >= 3 && bare(classic.title()).contains(&typed) { 0.9 } else { 0.0 };
            strsim::normalized_damerau_levenshtein(&typed, &bare(classic.name)).max(part)
        };
        let likely = LIBRARY.iter().rev().filter(|classic| likeness(classic) > 0.55);
        likely.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }

    pub fn title(&self) -> &str {
        self.pattern.credits.name.as_deref().unwrap_or(self.name)
    }

    pub fn description(&self) -> String {
        self.pattern.credits.comments.join(" ")
    }
}

fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric() || "./".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// A speed as Life players write it, such as `2c/7` or `c/4 diagonal`.
fn speed(period: u64, shift: CellPos) -> String {
    let cells = shift.x.unsigned_abs().max(shift.y.unsigned_abs());
    let common =
        (1..=cells).rev().find(|&factor| cells.is_multiple_of(factor) && period.is_multiple_of(factor));
    let (cells, period) = (cells / common.unwrap_or(1), period / common.unwrap_or(1));
    let unless_one = |number: u64, text: String| if number == 1 { String::new() } else { text };
    let direction = if shift.x != 0 && shift.y != 0 { " diagonal" } else { "" };
    format!(
        "{}c{}{direction}",
        unless_one(cells, cells.to_string()),
        unless_one(period, format!("/{period}"))
    )
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Still => "never changes".into(),
            Self::Oscillates { period } => format!("period {period}"),
            Self::Flies { period, shift } | Self::Puffs { period, shift } => {
                format!("speed {}, period {period}", speed(period, shift))
            }
            Self::Fires { period } => format!("a glider every {period} generations"),
            Self::Settles { generation, population: 0 } => format!("dies out at generation {generation}"),
            Self::Settles { generation, .. } => format!("settles at generation {generation}"),
            Self::Replicates { generation, copies } => format!("{copies} copies at generation {generation}"),
            Self::Begets { generation } => format!("a copy at generation {generation}"),
            Self::Reaches { generation, population } => {
                format!("{population} cells at generation {generation}")
            }
            Self::Grows { period, cells, .. } => format!("in the end, {cells} more cells every {period}"),
        })
    }
}
