//! Decides which rule a pattern is read under.
//!
//! A file may state its rule on any number of lines, and only the last counts. Building a rule can take seconds,
//! so a statement is merely noted until a reader needs the rule. A rule that the user imposes outranks them all.

use std::collections::VecDeque;

use crate::formats::error::ReadError;
use crate::formats::rule_field::{self, RuleField};
use crate::formats::rule_files::RuleSearch;
use crate::formats::rule_files::embedded::EmbeddedRule;
use crate::life::{Rule, StateMapping, Topology};

/// Earlier suggestions than these are forgotten, since trying one may take a search for its file.
const MAX_SUGGESTIONS: usize = 16;

pub struct RuleChoice<'a> {
    search: &'a RuleSearch<'a>,
    embedded_rules: &'a [EmbeddedRule],
    imposed_rule: Option<Rule>,
    /// The file's own rule, once it has been built.
    own_rule: Option<Rule>,
    topology: Topology,
    has_ignored_dash: bool,
    /// The last statement, if it has not been built yet.
    stated: Option<Statement>,
    /// Words after that statement which may or may not be rules, the latest first.
    suggestions: VecDeque<Statement>,
}

struct Statement {
    line: usize,
    field: String,
}

impl<'a> RuleChoice<'a> {
    pub fn new(search: &'a RuleSearch<'a>, embedded_rules: &'a [EmbeddedRule]) -> Result<Self, ReadError> {
        let imposed_rule = match search.imposed.map(|name| search.find_with_embedded(name, embedded_rules)) {
            None => None,
            Some(Ok(rule)) => Some(rule),
            Some(Err(mut error)) => {
                error.is_in_imposed_rule = true;
                return Err(error);
            }
        };
        Ok(Self {
            search,
            embedded_rules,
            imposed_rule,
            own_rule: None,
            topology: Topology::Open,
            has_ignored_dash: false,
            stated: None,
            suggestions: VecDeque::new(),
        })
    }

    pub fn is_imposed(&self) -> bool {
        self.imposed_rule.is_some()
    }

    /// Notes that a line gives the rule, perhaps with a board.
    pub fn note(&mut self, line: usize, field: &str) {
        self.stated = Some(Statement { line, field: field.into() });
        self.suggestions.clear();
    }

    /// Notes words that give the rule if they are one, and are otherwise no fault.
    pub fn suggest(&mut self, line: usize, field: &str) {
        self.suggestions.push_front(Statement { line, field: field.into() });
        self.suggestions.truncate(MAX_SUGGESTIONS);
    }

    /// Builds the rule that counts so far. A reader calls this before the cells that depend on it.
    pub fn build(&mut self) -> Result<ChosenRule, ReadError> {
        let stated = self.stated.take();
        let suggestions = std::mem::take(&mut self.suggestions);
        let has_taken_suggestion =
            suggestions.iter().any(|suggestion| self.build_own_rule(suggestion).is_ok());
        if !has_taken_suggestion && let Some(stated) = stated {
            self.build_own_rule(&stated)?;
        }
        Ok(ChosenRule::new(self.imposed_rule, self.own_rule, self.topology))
    }

    fn build_own_rule(&mut self, statement: &Statement) -> Result<(), ReadError> {
        let text = rule_field::without_remark(&statement.field);
        let mut outcome = self.parse_field(text);
        self.has_ignored_dash = false;
        if outcome.is_err()
            && let Ok(field) = RuleField::parse(&rule_field::without_dashes_between_digits(text))
        {
            self.has_ignored_dash = true;
            outcome = Ok(field);
        }
        match outcome {
            Ok(field) => {
                self.own_rule = Some(field.rule);
                self.topology = field.topology;
            }
            // An imposed rule replaces even one that cannot be run, but the board stays the file's.
            Err(_) if self.is_imposed() => {
                let topology = rule_field::parse_topology(text);
                self.topology = topology.map_err(|error| ReadError::from(error).at_line(statement.line))?;
            }
            Err(error) => return Err(error.at_line(statement.line)),
        }
        Ok(())
    }

    fn parse_field(&self, text: &str) -> Result<RuleField, ReadError> {
        let name = rule_field::rule_name(text);
        let rule = match self.imposed_rule {
            Some(rule) if self.search.imposed == Some(name) => rule,
            _ => self.search.find_with_embedded(name, self.embedded_rules)?,
        };
        Ok(RuleField::with_rule(rule, text)?)
    }

    /// What the user should know about the rule that was last built.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let own_rule = self.own_rule.unwrap_or_default();
        if self.has_ignored_dash {
            warnings
                .push(format!("a dash in the rule is not a range: it was read as {own_rule}, as in Golly"));
        }
        let is_used = |embedded: &EmbeddedRule| embedded.name.eq_ignore_ascii_case(&own_rule.to_string());
        if let Some(first) = self.embedded_rules.first()
            && !self.is_imposed()
            && !self.embedded_rules.iter().any(is_used)
        {
            warnings.push(format!("it carries the rule {}, but its own rule is {own_rule}", first.name));
        }
        warnings
    }
}

/// The rule and board that cells are read under, and what the file's numbers for states mean there.
#[derive(Clone, Copy)]
pub struct ChosenRule {
    /// This is None if nothing named a rule.
    pub named_rule: Option<Rule>,
    pub topology: Topology,
    /// Whether the file may use states above 1.
    pub is_multistate: bool,
    state_count: u32,
    markings: Option<Markings>,
}

/// The states of a History or Super file, which an imposed rule may lack.
#[derive(Clone, Copy)]
struct Markings {
    state_count: u32,
    mapping: StateMapping,
}

impl ChosenRule {
    fn new(imposed_rule: Option<Rule>, own_rule: Option<Rule>, topology: Topology) -> Self {
        let named_rule = imposed_rule.or(own_rule);
        let rule = named_rule.unwrap_or_default();
        let own_rule = own_rule.unwrap_or_default();
        let mut markings = None;
        if own_rule.has_markings() {
            let mapping = own_rule.state_mapping_to(rule);
            markings = Some(Markings { state_count: own_rule.states().into(), mapping });
        }
        let is_multistate = rule.states() > 2 || own_rule.states() > 2;
        Self { named_rule, topology, is_multistate, state_count: rule.states().into(), markings }
    }

    pub fn rule(&self) -> Rule {
        self.named_rule.unwrap_or_default()
    }

    /// The state that a number in the file stands for.
    #[inline]
    pub fn state(&self, line: usize, number: u32) -> Result<u8, ReadError> {
        if let Some(markings) = self.markings
            && number < markings.state_count
        {
            return Ok(markings.mapping.apply(number as u8));
        }
        if number >= self.state_count {
            return Err(self.no_such_state(line, number));
        }
        Ok(number as u8)
    }

    #[cold]
    fn no_such_state(&self, line: usize, number: u32) -> ReadError {
        ReadError::at(line, format!("a cell is in state {number}, which {} does not have", self.rule()))
    }
}
