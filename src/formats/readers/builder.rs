//! The pattern that a reader is filling in.

use crate::formats::limits::Limits;
use crate::formats::text::lines::{Line, excerpt, printable};
use crate::formats::{Loaded, ReadError, RuleField, RuleSearch, rule_field};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSetBuilder, Pattern, PatternCells, Rule, RuleError, Strip, Tree};

const MAX_COMMENTS: usize = 100_000;

pub struct PatternBuilder<'a> {
    pub pattern: Pattern,
    /// Added to every cell when the pattern is finished, for formats that are centred by their extent.
    pub offset: CellPos,
    pub limits: Limits,
    cells: CellSetBuilder,
    population: u64,
    rules: RuleSearch<'a>,
    /// The file's own rule, whatever rule is imposed.
    own_rule: Option<Rule>,
    has_skipped_words: bool,
    warnings: Vec<String>,
}

impl<'a> PatternBuilder<'a> {
    pub fn new(rules: RuleSearch<'a>, limits: Limits) -> Result<Self, ReadError> {
        let rule = rules.imposed.map(|name| rules.find(name)).transpose();
        let rule = rule.map_err(|error| ReadError { is_of_imposed_rule: true, ..ReadError::whole(error) })?;
        Ok(Self {
            pattern: Pattern { rule, ..Pattern::default() },
            offset: CellPos::default(),
            limits,
            cells: CellSetBuilder::default(),
            population: 0,
            rules,
            own_rule: None,
            has_skipped_words: false,
            warnings: Vec::new(),
        })
    }

    pub fn warn(&mut self, warning: impl ToString) {
        let warning = warning.to_string();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warn_of_more_patterns(&mut self) {
        self.warn("there is more than one pattern; only the first was read");
    }

    /// Notes a line of words where only the look of the other lines says that they are cells.
    pub fn skip_words(&mut self) {
        self.has_skipped_words = true;
        self.warn("some lines of words round the pattern were skipped");
    }

    pub fn rule_is_imposed(&self) -> bool {
        self.rules.imposed.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.population == 0
    }

    /// Whether states above 1 mean anything.
    pub fn is_multistate(&self) -> bool {
        [self.own_rule, self.pattern.rule].into_iter().flatten().any(|rule| rule.states() > 2)
    }

    pub fn set_rule(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        let text = rule_field::without_aside(text);
        let field = RuleField::parse_with(text, |name| self.rules.find(name)).or_else(|error| {
            let field = RuleField::parse(&rule_field::without_idle_dashes(text)).map_err(|_| error)?;
            self.warn(format!(
                "a dash in the rule is not a range: it was read as {}, as in Golly",
                field.rule
            ));
            Ok::<_, RuleError>(field)
        });
        match field {
            Ok(field) => {
                self.own_rule = Some(field.rule);
                self.pattern.rule = self.pattern.rule.filter(|_| self.rule_is_imposed()).or(Some(field.rule));
                self.pattern.topology = field.topology;
            }
            Err(error) if !self.rule_is_imposed() => return Err(ReadError::at(line, error)),
            Err(_) => {
                self.pattern.topology =
                    rule_field::topology(text).map_err(|error| ReadError::at(line, error))?
            }
        }
        Ok(())
    }

    /// Takes the `text` after a comment's `Rule:` or `#R`. If it is a sentence, `comment` is kept instead.
    pub fn set_rule_from_comment(&mut self, line: usize, text: &str, comment: &str) -> Result<(), ReadError> {
        if !rule_field::is_prose(text) {
            return self.set_rule(line, text);
        }
        self.warn("a comment that is marked as the rule names none, and was kept as a comment");
        self.add_comment(comment);
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str) {
        if self.pattern.credits.comments.len() < MAX_COMMENTS {
            self.pattern.credits.comments.push(printable(text));
        } else {
            self.warn("there are too many comment lines to keep them all");
        }
    }

    /// Takes a line that starts with `#`, for the tags that mean the same in every format.
    pub fn add_tagged(&mut self, line: &str) {
        let (tag, text) = line.split_at_checked(2).unwrap_or((line, ""));
        let credits = &mut self.pattern.credits;
        let stands_alone = text.is_empty() || text.starts_with(char::is_whitespace);
        match tag {
            "#N" | "#O" if text.trim().is_empty() => {}
            "#N" if stands_alone && credits.name.is_none() => credits.name = Some(printable(text)),
            "#O" if stands_alone && credits.author.is_none() => credits.author = Some(printable(text)),
            "#C" | "#c" | "#D" | "#N" | "#O" if stands_alone => self.add_comment(text),
            _ if line.starts_with("#Life 1.") => {}
            _ => self.add_comment(&line[1..]),
        }
    }

    /// Takes a comment line of Life 1.05, Life 1.06 or macrocell.
    pub fn add_life_comment(&mut self, line: &Line) -> Result<(), ReadError> {
        match marked_rule(line.text()) {
            Some(rule) => self.set_rule_from_comment(line.number, rule, rule)?,
            None if line.text() == "#N" => self.set_rule(line.number, "Life")?,
            _ => self.add_tagged(line.text()),
        }
        Ok(())
    }

    /// The state that a number in the file stands for.
    pub fn state(&mut self, line: usize, number: u32) -> Result<u8, ReadError> {
        let rule = self.pattern.rule.unwrap_or_default();
        let drops_markings =
            self.own_rule.is_some_and(|own| own.base_rule().is_some() && number < own.states().into())
                && (rule.base_rule().is_none() || number >= rule.states().into());
        match number {
            _ if drops_markings => Ok((number % 2) as u8),
            _ if number < rule.states().into() => Ok(number as u8),
            _ => Err(ReadError::at(line, format!("a cell is in state {number}, which {rule} does not have"))),
        }
    }

    #[inline]
    pub fn add_run(&mut self, line: usize, start: CellPos, length: i64, state: u8) -> Result<(), ReadError> {
        self.make_room(
            line,
            CellRect { min: start, max: start + CellPos::new(length - 1, 0) },
            length as u64,
        )?;
        self.cells.add_run(start, length, state);
        Ok(())
    }

    pub fn add_strip(&mut self, line: usize, strip: Strip, state: u8) -> Result<(), ReadError> {
        if let Some(bounds) = strip.bounds() {
            self.make_room(line, bounds, strip.bits.count_ones().into())?;
            self.cells.add_strip(strip, state);
        }
        Ok(())
    }

    /// In place of any strips. Its reader has limits of its own, on the number of nodes.
    pub fn set_tree(&mut self, tree: Tree) {
        self.population = tree.population().try_into().unwrap_or(u64::MAX);
        self.pattern.cells = PatternCells::Tree(tree);
    }

    #[inline]
    fn make_room(&mut self, line: usize, bounds: CellRect, cells: u64) -> Result<(), ReadError> {
        self.population += cells;
        if !CellRect::ALLOWED.encloses(bounds) {
            return Err(too_far(line));
        }
        self.limits.check_cells(line, self.population, self.cells.strip_count() as u64 + cells / 64)
    }

    /// A rule file by itself opens as an empty board under its rule.
    pub fn finish_as_rule_file(mut self, line: usize, name: &str) -> Result<Loaded, ReadError> {
        self.set_rule(line, name)?;
        self.warn(format!("it holds the rule {name} and no pattern, so there are no cells"));
        Ok(Loaded { pattern: self.pattern, warnings: self.warnings })
    }

    pub fn finish(mut self) -> Result<Loaded, ReadError> {
        // A letter that ends in a kiss or a row of dots is not a pattern.
        if self.has_skipped_words && self.population < 3 {
            return Err(ReadError::no_pattern());
        }
        let rule = self.pattern.rule.unwrap_or_default();
        if let Some(name) = self.rules.unused_carried(rule).filter(|_| !self.rule_is_imposed()) {
            self.warn(format!("it carries the rule {name}, but its own rule is {rule}"));
        }
        if has_paste_command(&self.pattern.credits.comments) {
            self.warn("its LifeViewer script has a PASTE, which is not carried out: some cells are missing");
        }
        if let PatternCells::Tree(_) = self.pattern.cells {
            return Ok(Loaded { pattern: self.pattern, warnings: self.warnings });
        }
        if self.is_empty() {
            self.warn("it has no live cells");
        }
        self.pattern.cells = self.cells.finish().into();
        if self.pattern.topology.board().is_none() {
            self.offset = rule.lattice_aligned_offset(self.offset);
        }
        if self.offset != CellPos::default() {
            self.pattern.cells = self.pattern.cells.moved(self.offset);
        }
        Ok(Loaded { pattern: self.pattern, warnings: self.warnings })
    }
}

/// What a comment marks as the rule: anything after `#R` and a space, or what is plainly a rule in the likes
/// of `#rB36/S23` and `#Rule: HighLife`.
pub fn marked_rule(comment: &str) -> Option<&str> {
    let rest = comment.strip_prefix("#R").or(comment.strip_prefix("#r"))?;
    if rest.starts_with([' ', '\t']) {
        return Some(rest.trim());
    }
    let after_word = ["ules", "ule", "ULE"].iter().find_map(|word| rest.strip_prefix(word));
    let rule = after_word.unwrap_or(rest).trim_start_matches([' ', '\t', ':', '=']);
    let is_notation =
        rule.contains('/') && rule.contains(|c: char| c.is_ascii_digit()) && !rule.contains(' ');
    let is_rule = !rule.is_empty() && RuleField::parse(rule_field::without_aside(rule)).is_ok();
    (is_notation || is_rule).then_some(rule)
}

/// LifeViewer's commands stand between `[[` and `]]`, which may be lines apart, and outside quotes.
fn has_paste_command(comments: &[String]) -> bool {
    let text = comments.join(" ");
    let scripts = text.split("[[").skip(1).filter_map(|rest| rest.split("]]").next());
    scripts
        .flat_map(|script| script.split('"').step_by(2))
        .flat_map(str::split_whitespace)
        .any(|word| word == "PASTE")
}

#[cold]
pub fn too_far(line: usize) -> ReadError {
    ReadError::at(line, "a cell is over the limit of 10^15 from the origin")
}

/// A whole number from a file, if it is small enough to be a coordinate.
pub fn coordinate(line: usize, text: &str) -> Result<i64, ReadError> {
    let number =
        text.trim().parse().ok().filter(|number| (-CellPos::LIMIT..=CellPos::LIMIT).contains(number));
    number.ok_or_else(|| ReadError::at(line, format!("{} is not a coordinate within 10^15", excerpt(text))))
}

pub fn generation(line: usize, text: &str) -> Result<u64, ReadError> {
    let number = text.trim().parse().ok().filter(|&number| number <= crate::life::World::LAST_GENERATION);
    number
        .ok_or_else(|| ReadError::at(line, format!("{} is not a generation from 0 to 10^18", excerpt(text))))
}
