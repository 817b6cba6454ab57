//! Cuts a rule file into its sections, and makes a rule of them.

use super::error::RuleFileError;
use super::matcher::TableMatcher;
use super::rule::CompiledRuleFile;
use super::section::RuleSection;
use super::{compiler, read_table, read_tree, styles};
use crate::life::rules::interned::Interned;
use crate::life::rules::rule::Rule;
use crate::life::rules::step::Range1Rule;

/// The sections of a rule file. As in Golly, only the first of each kind counts, and unknown kinds are ignored.
#[derive(Clone, Default)]
pub struct RuleFile {
    /// This is the `@RULE` section, which is prose.
    description: Option<RuleSection>,
    pub(super) table_or_tree: Option<RuleSection>,
    names: Option<RuleSection>,
    colours: Option<RuleSection>,
    /// Icons are not drawn here, but a saved pattern keeps them for Golly.
    icons: Option<RuleSection>,
}

impl RuleFile {
    /// The headings of the sections that hold data, and not prose.
    pub const DATA_HEADINGS: [&str; 5] = ["@TABLE", "@TREE", "@NAMES", "@COLORS", "@ICONS"];

    /// The text must be printable. Errors will give its first line the number `first_line`.
    pub fn parse(text: &str, first_line: usize) -> Self {
        let mut file = Self::default();
        let mut current_section = None;
        for (line_number, line) in (first_line..).zip(text.lines()) {
            if let Some(heading) = Self::heading_of(line) {
                current_section = file.start_section(heading, line_number);
            } else if let Some(section) = &mut current_section {
                section.body.push_str(line);
                section.body.push('\n');
            }
        }
        file
    }

    /// The `@TABLE` or the like that a line starts with.
    pub fn heading_of(line: &str) -> Option<&str> {
        let after_at_sign = line.trim_start().strip_prefix('@')?;
        if !after_at_sign.starts_with(|c: char| c.is_ascii_uppercase()) {
            return None;
        }
        line.split([' ', '#']).find(|word| !word.is_empty())
    }

    /// Returns `None` for a section that is to be ignored.
    fn start_section(&mut self, heading: &str, heading_line: usize) -> Option<&mut RuleSection> {
        let section = match heading {
            "@RULE" => &mut self.description,
            "@TABLE" | "@TREE" => &mut self.table_or_tree,
            "@NAMES" => &mut self.names,
            "@COLORS" => &mut self.colours,
            "@ICONS" => &mut self.icons,
            _ => return None,
        };
        if section.is_some() {
            return None;
        }
        Some(section.insert(RuleSection { heading: heading.into(), heading_line, body: String::new() }))
    }

    /// Whether the file says how cells step. One that does not may still give its colours to another.
    pub fn has_table_or_tree(&self) -> bool {
        self.table_or_tree.is_some()
    }

    /// This file, with the sections that it lacks taken from `other`.
    pub fn with_missing_sections_from(self, other: Self) -> Self {
        Self {
            description: self.description.or(other.description),
            table_or_tree: self.table_or_tree.or(other.table_or_tree),
            names: self.names.or(other.names),
            colours: self.colours.or(other.colours),
            icons: self.icons.or(other.icons),
        }
    }

    /// Only the names, colours and icons of this file.
    pub fn only_styles(self) -> Self {
        Self { description: None, table_or_tree: None, ..self }
    }

    /// Makes the rule, which can take a fraction of a second the first time that a file is seen.
    pub fn compile(&self, name: &str) -> Result<Rule, RuleFileError> {
        let Some(section) = &self.table_or_tree else {
            let line = self.description.as_ref().map_or(1, |description| description.heading_line);
            return Err(RuleFileError::new(line, "the rule has no @TABLE or @TREE"));
        };
        let text = self.to_text(name);
        if let Some(interned) = Interned::find(name, Some(&text)) {
            return Ok(Rule::from_interned(interned));
        }

        let make_rule = |states: usize, is_hexagonal: bool, range1_rule: Box<dyn Range1Rule>| {
            let styles = styles::read(states, self.colours.as_ref(), self.names.as_ref());
            Rule::from_family(Box::new(CompiledRuleFile {
                name: name.into(),
                text,
                styles,
                is_hexagonal,
                range1_rule,
            }))
        };
        if section.heading == "@TREE" {
            let tree = read_tree::read(section)?;
            return Ok(make_rule(tree.states, false, Box::new(tree)));
        }
        let table = read_table::read(section)?;
        let states = table.states;
        let is_hexagonal = table.neighbourhood.is_hexagonal();
        let range1_rule: Box<dyn Range1Rule> = match compiler::compile(&table) {
            Ok(tree) => Box::new(tree),
            Err(compiler::TreeTooLarge) => Box::new(TableMatcher::new(table)),
        };
        Ok(make_rule(states, is_hexagonal, range1_rule))
    }

    /// The sections that count, in a fixed order. Parsing this text and writing it again gives the same text.
    fn to_text(&self, name: &str) -> String {
        let mut text = format!("@RULE {name}\n");
        if let Some(description) = &self.description {
            text += &description.body;
        }
        for section in [&self.table_or_tree, &self.names, &self.colours, &self.icons].into_iter().flatten() {
            text += &section.heading;
            text += "\n";
            text += &section.body;
        }
        format!("{}\n", text.trim_end())
    }
}
