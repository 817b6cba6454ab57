//! A rule file, cut into its sections.

use super::decision_tree::DecisionTree;
use super::matcher::Matcher;
use super::transitions::Table;
use super::{Fault, FileRule, compiler, styles};
use crate::life::Rule;

/// The lines under a heading such as `@TABLE`.
#[derive(Clone, Default)]
pub struct Section {
    heading: String,
    /// The number of the heading's line.
    pub line: usize,
    body: String,
}

impl Section {
    /// Each line that says something, with its number and without its comment.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.whole_lines()
            .map(|(number, line)| (number, line.split_once('#').map_or(line, |(said, _)| said).trim()))
            .filter(|(_, line)| !line.is_empty())
    }

    pub fn whole_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.line + 1..).zip(self.body.lines())
    }
}

/// As in Golly, only the first section of each kind counts, and those of unknown kinds are ignored.
#[derive(Clone, Default)]
pub struct RuleFile {
    description: Option<Section>,
    /// `@TABLE` or `@TREE`.
    pub(super) steps: Option<Section>,
    names: Option<Section>,
    colours: Option<Section>,
    /// Not drawn here, but kept for Golly.
    icons: Option<Section>,
}

impl RuleFile {
    /// The headings of the sections that hold data, and not prose.
    pub const DATA_HEADINGS: [&str; 5] = ["@TABLE", "@TREE", "@NAMES", "@COLORS", "@ICONS"];

    /// Takes printable text, whose first line has the number `first_line`.
    pub fn parse(text: &str, first_line: usize) -> Self {
        let (mut file, mut open) = (Self::default(), None);
        for (number, line) in (first_line..).zip(text.lines()) {
            if let Some(heading) = Self::heading_of(line) {
                let section = Section { heading: heading.into(), line: number, body: String::new() };
                open = file.slot(heading).filter(|slot| slot.is_none()).map(|slot| slot.insert(section));
            } else if let Some(section) = &mut open {
                section.body.extend([line, "\n"]);
            }
        }
        file
    }

    /// The `@TABLE` or the like that a line starts with.
    pub fn heading_of(line: &str) -> Option<&str> {
        let word = line.split([' ', '#']).find(|word| !word.is_empty())?;
        (line.trim_start().strip_prefix('@')?.starts_with(|c: char| c.is_ascii_uppercase())).then_some(word)
    }

    fn slot(&mut self, heading: &str) -> Option<&mut Option<Section>> {
        match heading {
            "@RULE" => Some(&mut self.description),
            "@TABLE" | "@TREE" => Some(&mut self.steps),
            "@NAMES" => Some(&mut self.names),
            "@COLORS" => Some(&mut self.colours),
            "@ICONS" => Some(&mut self.icons),
            _ => None,
        }
    }

    /// Whether it says how cells step. One that does not may give colours to another.
    pub fn has_steps(&self) -> bool {
        self.steps.is_some()
    }

    /// With the sections that it lacks taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            description: self.description.or(other.description),
            steps: self.steps.or(other.steps),
            names: self.names.or(other.names),
            colours: self.colours.or(other.colours),
            icons: self.icons.or(other.icons),
        }
    }

    pub fn only_looks(self) -> Self {
        Self { description: None, steps: None, ..self }
    }

    pub fn compile(&self, name: &str) -> Result<Rule, Fault> {
        let Some(steps) = &self.steps else {
            let line = self.description.as_ref().map_or(1, |section| section.line);
            return Err(Fault::at(line, "the rule has no @TABLE or @TREE"));
        };
        let (states, is_hexagonal, stepper): (_, _, Box<_>) = if steps.heading == "@TREE" {
            let tree = DecisionTree::parse(steps)?;
            (tree.states, false, Box::new(tree) as _)
        } else {
            let table = Table::parse(steps)?;
            let stepper = match compiler::tree_of(&table) {
                Some(tree) => Box::new(tree) as _,
                None => Box::new(Matcher::new(&table)) as _,
            };
            (table.states, table.shape.is_hexagonal(), stepper)
        };
        let looks = styles::parse(states, self.colours.as_ref(), self.names.as_ref());
        Ok(Rule::from_family(FileRule {
            name: name.into(),
            text: self.text(name),
            looks,
            is_hexagonal,
            stepper,
        }))
    }

    /// Parsing this gives the same text again.
    fn text(&self, name: &str) -> String {
        let description = self.description.as_ref().map_or("", |section| &section.body);
        let mut text = format!("@RULE {name}\n{description}");
        for section in [&self.steps, &self.names, &self.colours, &self.icons].into_iter().flatten() {
            text.extend([&section.heading, "\n", &section.body]);
        }
        text.trim_end().to_string() + "\n"
    }
}

/// The number that a word starts with. Golly ignores the rest, and tables that were tested in it rely on that.
pub fn leading_number(word: &str) -> Option<usize> {
    word.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

pub fn state_count(line: usize, word: &str) -> Result<usize, Fault> {
    leading_number(word)
        .filter(|count| (2..=256).contains(count))
        .ok_or_else(|| Fault::at(line, format!("a rule has 2 to 256 states, not \"{word:.24}\"")))
}
