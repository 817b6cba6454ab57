//! Finds the rule that a name stands for, which may take a `.rule` file.

mod embedded;
mod source;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use embedded::{MACROCELL_TAG, NamedRuleFile, split};

pub use source::{FetchedFile, RuleFilesInMemory, RuleSource};

use super::limits::Limits;
use super::{printable, text};
use crate::life::{NamedRule, Rule, RuleError, RuleFile};

pub const MOST_RULE_BYTES: u64 = 32 << 20;
/// How many one pattern may carry, and how many it may have looked for.
const MOST_RULES: usize = 16;
const LONGEST_NAME: usize = 180;

/// Somewhere that rule files may be, such as a folder.
pub trait Place {
    /// For the message that lists the places tried.
    fn name(&self) -> String;

    /// The true name and the bytes of the file that has this name, or has it but for its case. There is no
    /// need to read more than one byte past [`MOST_RULE_BYTES`].
    fn fetch(&self, file_name: &str) -> Option<(String, Result<Vec<u8>, String>)>;
}

/// Where to look for rule files, and any rule that is to replace a pattern's own. The default has neither.
#[derive(Clone, Default)]
pub struct RuleSearch<'a> {
    pub imposed: Option<&'a str>,
    /// The user's own, nearest first. They outrank the names that are built in.
    places: Vec<Rc<dyn RuleSource + 'a>>,
    /// Those of other programs, which are outranked by them.
    last_places: Vec<Rc<dyn RuleSource + 'a>>,
    carried: Vec<NamedRuleFile>,
    /// A file may name its rule on any number of lines.
    outcomes: RefCell<BTreeMap<String, Result<Rule, RuleError>>>,
}

/// Whether a rule file could have this name. No such name can lead out of a folder.
pub fn is_rule_file_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "-_+.'()&".contains(c))
}

/// Whether it takes a search to know what a name means. `Life`, `W110` and their like never change.
pub fn may_name_rule_file(name: &str) -> bool {
    is_rule_file_name(name)
        && Rule::parse(name)
            .ok()
            .is_none_or(|rule| rule.base_rule().is_none() && NamedRule::is_nickname(name))
}

impl<'a> RuleSearch<'a> {
    pub fn new(
        imposed: Option<&'a str>,
        places: Vec<Rc<dyn RuleSource>>,
        last_places: Vec<Rc<dyn RuleSource>>,
    ) -> Self {
        Self { imposed, places, last_places, ..Self::default() }
    }

    /// The name of a rule that the pattern carries, if `rule` is none of those.
    pub(super) fn unused_carried(&self, rule: Rule) -> Option<&str> {
        let is_used = |carried: &NamedRuleFile| carried.name.eq_ignore_ascii_case(&rule.to_string());
        self.carried.first().filter(|_| !self.carried.iter().any(is_used)).map(|carried| &*carried.name)
    }

    pub(super) fn carrying(&self, carried: Vec<NamedRuleFile>) -> Self {
        Self { carried, outcomes: RefCell::default(), ..self.clone() }
    }

    /// The same search, with `place` tried before the others.
    pub fn starting_at<'b>(&self, place: impl RuleSource + 'b) -> RuleSearch<'b>
    where
        'a: 'b,
    {
        let mut search: RuleSearch<'b> = self.clone();
        search.places.insert(0, Rc::new(place));
        search
    }

    pub fn find(&self, name: &str) -> Result<Rule, RuleError> {
        let carried = self.carried.iter().find(|carried| carried.name.eq_ignore_ascii_case(name));
        if !carried.is_some_and(|carried| carried.file.has_steps()) && !may_name_rule_file(name) {
            return Rule::parse(name);
        }
        let mut outcomes = self.outcomes.borrow_mut();
        if outcomes.len() == MOST_RULES && !outcomes.contains_key(name) {
            return Err(RuleError::new(name, format!("the file is over the limit of {MOST_RULES} rules")));
        }
        outcomes.entry(name.into()).or_insert_with(|| self.search(name, carried)).clone()
    }

    fn search(&self, name: &str, carried: Option<&NamedRuleFile>) -> Result<Rule, RuleError> {
        let known = Rule::parse(name);
        let mut found = carried.cloned().unwrap_or_else(|| NamedRuleFile::empty(name));
        if !found.file.has_steps() {
            gather(&mut found, &self.places)?;
        }
        if !found.file.has_steps() {
            match known.as_ref().map(|rule| (rule, rule.rule_file())) {
                Ok((rule, Some(text))) => {
                    (found.name, found.file) = (rule.to_string(), found.file.or(RuleFile::parse(text, 1)))
                }
                Ok((_, None)) => return known,
                Err(_) => gather(&mut found, &self.last_places)?,
            }
        }
        if let (Err(error), false) = (known, found.file.has_steps()) {
            return Err(error.and(&self.places_tried(&found)));
        }
        // What a pattern carries is whole, and must open alike everywhere.
        if carried.is_none() {
            found.file = found.file.or(self.shared_looks(&found.name));
        }
        found
            .file
            .compile(&found.name)
            .map_err(|fault| RuleError::new(name, format!("{}{fault}", found.source)))
    }

    /// Rules such as `Worm-1` and `Worm-2` may keep their colours and names in `Worm-shared.rule`.
    fn shared_looks(&self, name: &str) -> RuleFile {
        let Some((prefix, _)) = name.rsplit_once('-') else { return RuleFile::default() };
        let mut places = self.places.iter().chain(&self.last_places);
        let shared = places.find_map(|place| fetch(&**place, &format!("{prefix}-shared")).ok()?);
        shared.map(|shared| shared.file.only_looks()).unwrap_or_default()
    }

    fn places_tried(&self, found: &NamedRuleFile) -> String {
        if !found.source.is_empty() {
            return format!("{}the rule has no @TABLE or @TREE", found.source);
        }
        let places: Vec<_> = self.places.iter().chain(&self.last_places).map(|place| place.name()).collect();
        match places[..] {
            [] => format!("no @RULE {} follows the pattern", found.name),
            _ => format!("{}.rule is in none of {}", found.name, places.join(", ")),
        }
    }
}

/// Goes on until a file has a table or a tree. As in Golly, nearer ones with neither give it their colours.
fn gather(found: &mut NamedRuleFile, places: &[Rc<dyn RuleSource + '_>]) -> Result<(), RuleError> {
    for place in places {
        if let Some(next) = fetch(&**place, &found.name)? {
            *found = NamedRuleFile { file: std::mem::take(&mut found.file).or(next.file), ..next };
            if found.file.has_steps() {
                break;
            }
        }
    }
    Ok(())
}

fn fetch(place: &dyn RuleSource, name: &str) -> Result<Option<NamedRuleFile>, RuleError> {
    let Some(FetchedFile { file_name, bytes }) = place.fetch(&format!("{name}.rule")) else {
        return Ok(None);
    };
    let source = format!("{} in {}: ", printable(&file_name), place.name());
    let file =
        bytes.and_then(|bytes| read(&bytes)).map_err(|why| RuleError::new(name, source.clone() + &why))?;
    // As in Golly, it is the file's name that counts, and not the one after its @RULE.
    Ok(Some(NamedRuleFile {
        name: file_name.get(..name.len()).unwrap_or(name).into(),
        file,
        source,
        line: 1,
    }))
}

fn read(bytes: &[u8]) -> Result<RuleFile, String> {
    embedded::check_size(bytes.len())?;
    let text = text::plain_text(bytes, &Limits::for_file(0)).map_err(|error| error.to_string())?;
    // Golly does not insist on the first line.
    let start = embedded::find_start(&text, 0).unwrap_or_default();
    Ok(embedded::take(&text, start)?.0.file)
}

impl<T: Place> RuleSource for T {
    fn name(&self) -> String {
        Place::name(self)
    }

    fn fetch(&self, file_name: &str) -> Option<FetchedFile> {
        let (file_name, bytes) = Place::fetch(self, file_name)?;
        Some(FetchedFile { file_name, bytes })
    }
}
