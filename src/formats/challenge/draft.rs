//! Writes a challenge file from a board and from what a user has typed about it.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

use super::Challenge;
use super::read::{MOST_CHALLENGE_CELLS, built_in_pattern};
use crate::formats::{Format, excerpt};
use crate::geom::CellRect;
use crate::life::Pattern;

/// The answers to a form, as they were typed.
#[derive(Clone)]
pub struct Draft {
    pub title: String,
    /// If this is empty, a text is made from the allowance and the goal.
    pub text: String,
    pub hint: String,
    /// Such as `3 cells` or `2 gliders, 1 block`.
    pub allowance: String,
    pub goal: DraftGoal,
    /// The number or the objects that the goal speaks of.
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DraftGoal {
    Dies,
    Leaves,
    Lasts,
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            title: "My challenge".into(),
            text: String::new(),
            hint: String::new(),
            allowance: "1 cell".into(),
            goal: DraftGoal::Dies,
            detail: DraftGoal::Dies.usual_detail().into(),
        }
    }
}

impl DraftGoal {
    pub fn usual_detail(self) -> &'static str {
        match self {
            Self::Dies | Self::Lasts => "200",
            Self::Leaves => "1 block",
            Self::StillLife | Self::Oscillator | Self::Spaceship | Self::Gun => "",
        }
    }
}

impl Draft {
    /// The file is read back, so a draft is held to all that any other challenge is.
    pub fn to_challenge(&self, given: &Pattern, area: CellRect) -> Result<Challenge, String> {
        if given.cells.population() > MOST_CHALLENGE_CELLS.into() {
            return Err(format!(
                "the board is over the limit of {MOST_CHALLENGE_CELLS} cells for a challenge"
            ));
        }
        let (goal, goal_in_words) = self.goal_table()?;
        let mut document = DocumentMut::new();
        document["title"] = value(&self.title);
        document["text"] = match self.text.as_str() {
            "" => value(format!("Add at most {}, so that {goal_in_words}.", self.allowance)),
            text => value(text),
        };
        if !self.hint.is_empty() {
            document["hints"] = value(Array::from_iter([&self.hint]));
        }
        document["pattern"] = value(Format::lossless_text(given));
        document["allow"] = Item::Table(self.allow_table(area)?);
        document["goal"] = Item::Table(goal);
        if self.goal == DraftGoal::Lasts {
            document["score"] = Item::Table(Table::from_iter([("by", "lasts")]));
        }
        Challenge::parse(&document.to_string()).map_err(|error| error.without_line())
    }

    fn allow_table(&self, area: CellRect) -> Result<Table, String> {
        let mut allow = Table::new();
        let mut pieces = parse_counts(&self.allowance)?;
        if let Some(cells) = pieces.remove("cell") {
            allow["cells"] = value(cells);
        }
        if !pieces.is_empty() {
            allow["pieces"] = value(pieces);
        }
        allow["area"] = value(Array::from_iter([area.min.x, area.min.y, area.width(), area.height()]));
        Ok(allow)
    }

    /// Returns the table, and the same in words.
    fn goal_table(&self) -> Result<(Table, String), String> {
        let detail = &self.detail;
        let number =
            || detail.parse::<i64>().map_err(|_| format!("{} is not a whole number", excerpt(detail)));
        let mut goal = Table::new();
        let (kind, noun) = match self.goal {
            DraftGoal::Dies => {
                goal["kind"] = value("dies");
                goal["within"] = value(number()?);
                return Ok((goal, format!("nothing is left after {detail} generations")));
            }
            DraftGoal::Leaves => {
                goal["leaves"] = value(parse_counts(detail)?);
                return Ok((goal, format!("the board comes to exactly {detail}")));
            }
            DraftGoal::Lasts => {
                goal["lasts"] = value(number()?);
                return Ok((goal, format!("the board takes at least {detail} generations to settle")));
            }
            DraftGoal::StillLife => ("still-life", "a still life"),
            DraftGoal::Oscillator => ("oscillator", "an oscillator"),
            DraftGoal::Spaceship => ("spaceship", "a spaceship"),
            DraftGoal::Gun => ("gun", "a gun"),
        };
        goal["kind"] = value(kind);
        if detail.is_empty() || self.goal == DraftGoal::StillLife {
            return Ok((goal, format!("the board is {noun}")));
        }
        goal["period"] = value(number()?);
        Ok((goal, format!("the board is {noun} of period {detail}")))
    }
}

/// Reads a list such as `2 gliders, 1 block`. A number alone counts cells.
fn parse_counts(text: &str) -> Result<InlineTable, String> {
    let mut counts = InlineTable::new();
    for part in text.split(',').map(str::trim) {
        let (count, name) = part.split_once(' ').unwrap_or((part, "cell"));
        let Ok(count) = count.parse::<i64>() else {
            return Err(format!("{} is not a number and a name, such as 2 gliders", excerpt(part)));
        };
        let name = name.trim().to_lowercase();
        // Some names end in an s of their own, as lwss does.
        let singular = if built_in_pattern(&name).is_some() { &name } else { name.trim_end_matches('s') };
        if counts.insert(singular, count.into()).is_some() {
            return Err(format!("{} is there twice", excerpt(singular)));
        }
    }
    Ok(counts)
}
