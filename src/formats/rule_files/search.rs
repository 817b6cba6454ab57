//! Looks for the rule that a name stands for.
//!
//! The places are tried in this order, until one gives a notation, a table or a tree:
//!
//! 1. the rule files embedded in the pattern;
//! 2. the notations, such as `B3/S23`;
//! 3. the user's sources, nearest first;
//! 4. the names that are built in;
//! 5. the sources of other programs.
//!
//! As in Golly, a file that has neither a table nor a tree gives its colours and names to the one found later.

use std::rc::Rc;

use super::embedded::{self, EmbeddedRule};
use super::names::may_name_rule_file;
use super::source::RuleSource;
use crate::formats::error::ReadError;
use crate::formats::limits::Limits;
use crate::formats::text::display::printable;
use crate::formats::text::{self, markup};
use crate::life::{Rule, RuleError, RuleFile};

/// The extension of each kind of rule file. The older kinds hold only this one section, without its heading.
const FILE_KINDS: [(&str, Option<&str>); 3] =
    [("rule", None), ("table", Some("@TABLE")), ("tree", Some("@TREE"))];

/// Where to look for rule files, and any rule that is to replace a pattern's own. The default has neither.
#[derive(Clone, Default)]
pub struct RuleSearch<'a> {
    pub imposed: Option<&'a str>,
    user_sources: Vec<Rc<dyn RuleSource + 'a>>,
    other_sources: Vec<Rc<dyn RuleSource + 'a>>,
}

impl<'a> RuleSearch<'a> {
    pub fn new(
        imposed: Option<&'a str>,
        user_sources: Vec<Rc<dyn RuleSource>>,
        other_sources: Vec<Rc<dyn RuleSource>>,
    ) -> Self {
        Self { imposed, user_sources, other_sources }
    }

    /// The same search, with `source` tried before the other sources.
    pub fn starting_at<'b>(&self, source: impl RuleSource + 'b) -> RuleSearch<'b>
    where
        'a: 'b,
    {
        let mut search: RuleSearch<'b> = self.clone();
        search.user_sources.insert(0, Rc::new(source));
        search
    }

    /// Finds the rule for a name that was typed, and so comes with no pattern.
    pub fn find(&self, name: &str) -> Result<Rule, ReadError> {
        self.find_with_embedded(name, &[])
    }

    pub(in crate::formats) fn find_with_embedded(
        &self,
        name: &str,
        embedded_rules: &[EmbeddedRule],
    ) -> Result<Rule, ReadError> {
        let embedded_rule = embedded_rules.iter().find(|rule| rule.name.eq_ignore_ascii_case(name));
        let mut candidate = Candidate::new(name, embedded_rule);
        if !candidate.file.has_table_or_tree() {
            if !may_name_rule_file(name) {
                return Ok(Rule::parse(name)?);
            }
            candidate.complete_from(&self.user_sources)?;
        }
        if !candidate.file.has_table_or_tree() {
            match Rule::parse(name) {
                Ok(built_in) => {
                    let Some(text) = built_in.rule_file_text() else { return Ok(built_in) };
                    candidate.name = built_in.to_string();
                    candidate.file = candidate.file.with_missing_sections_from(RuleFile::parse(text, 1));
                }
                Err(unknown_name) => {
                    candidate.complete_from(&self.other_sources)?;
                    if !candidate.file.has_table_or_tree() {
                        return Err(self.not_found(unknown_name, &candidate));
                    }
                }
            }
        }
        // An embedded rule takes nothing from a shared file, so that its pattern opens alike everywhere.
        if embedded_rule.is_none()
            && let Some(shared) = self.find_shared_file(&candidate.name)
        {
            candidate.file = candidate.file.with_missing_sections_from(shared.only_styles());
        }
        let compiled = candidate.file.compile(&candidate.name);
        compiled.map_err(|fault| RuleError::new(name, candidate.locate(&fault.to_string())).into())
    }

    /// Rules such as `Worm-1` and `Worm-2` may keep their colours and names in `Worm-shared.rule`.
    fn find_shared_file(&self, name: &str) -> Option<RuleFile> {
        let (prefix, _) = name.rsplit_once('-')?;
        for source in self.all_sources() {
            if let Ok(Some(shared)) = Candidate::fetch(source, &format!("{prefix}-shared")) {
                return Some(shared.file);
            }
        }
        None
    }

    fn not_found(&self, unknown_name: RuleError, candidate: &Candidate) -> ReadError {
        if candidate.origin.is_some() {
            return unknown_name
                .with_further_reason(&candidate.locate("the rule has no @TABLE or @TREE"))
                .into();
        }
        let name = &candidate.name;
        let source_names: Vec<_> = self.all_sources().map(RuleSource::name).collect();
        let places_tried = if source_names.is_empty() {
            format!("no @RULE {name} follows the pattern")
        } else {
            format!("{name}.rule is in none of {}", source_names.join(", "))
        };
        unknown_name.with_further_reason(&places_tried).into()
    }

    fn all_sources(&self) -> impl Iterator<Item = &(dyn RuleSource + 'a)> {
        self.user_sources.iter().chain(&self.other_sources).map(Rc::as_ref)
    }
}

/// The sections of a rule that the search has gathered so far.
struct Candidate {
    /// The name as the last file found spells it.
    name: String,
    file: RuleFile,
    /// Says where the last file was fetched from, such as "Worm.rule in the zip".
    origin: Option<String>,
}

impl Candidate {
    fn new(name: &str, embedded_rule: Option<&EmbeddedRule>) -> Self {
        match embedded_rule {
            Some(rule) => Self { name: rule.name.clone(), file: rule.file.clone(), origin: None },
            None => Self { name: name.into(), file: RuleFile::default(), origin: None },
        }
    }

    fn fetch(source: &dyn RuleSource, name: &str) -> Result<Option<Self>, RuleError> {
        let fetch_kind =
            |(extension, section)| Some((source.fetch(&format!("{name}.{extension}"))?, section));
        let Some((fetched, section)) = FILE_KINDS.into_iter().find_map(fetch_kind) else { return Ok(None) };
        let origin = format!("{} in {}", printable(&fetched.file_name), source.name());
        let parsed = fetched.bytes.and_then(|bytes| parse_rule_file(&bytes, section));
        let file = parsed.map_err(|reason| RuleError::new(name, format!("{origin}: {reason}")))?;
        // As in Golly, the name of the file counts, and not the one after its `@RULE`.
        let name = fetched.file_name.get(..name.len()).unwrap_or(name).into();
        Ok(Some(Self { name, file, origin: Some(origin) }))
    }

    /// Adds the sections of each source's file, until there is a table or a tree.
    fn complete_from(&mut self, sources: &[Rc<dyn RuleSource + '_>]) -> Result<(), RuleError> {
        for source in sources {
            let Some(next) = Self::fetch(source.as_ref(), &self.name)? else { continue };
            let nearer_sections = std::mem::take(&mut self.file);
            *self = Self { file: nearer_sections.with_missing_sections_from(next.file), ..next };
            if self.file.has_table_or_tree() {
                break;
            }
        }
        Ok(())
    }

    /// Puts the origin before a fault, if the fault is not in the pattern's own text.
    fn locate(&self, fault: &str) -> String {
        match &self.origin {
            Some(origin) => format!("{origin}: {fault}"),
            None => fault.into(),
        }
    }
}

fn parse_rule_file(bytes: &[u8], only_section: Option<&str>) -> Result<RuleFile, String> {
    embedded::check_size(bytes.len())?;
    let limits = Limits::for_file(bytes.len() as u64);
    let text = text::decode(bytes, &limits).map_err(|error| error.to_string())?;
    if let Some(heading) = only_section {
        // The heading is line 0, so that a fault is reported at its line in the file.
        let lines = Vec::from_iter(text.content.lines().map(embedded::with_plain_spaces));
        return Ok(RuleFile::parse(&format!("{heading}\n{}", lines.join("\n")), 0));
    }
    if !markup::is_document(&text.content) {
        let as_it_stands = embedded::parse_first(&text.content)?;
        if as_it_stands.has_table_or_tree() {
            return Ok(as_it_stands);
        }
    }
    let plain_text = markup::remove(&text.content).unwrap_or(text);
    embedded::parse_first(&plain_text.content)
}
