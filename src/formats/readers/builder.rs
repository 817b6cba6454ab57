//! Collects what a reader finds, within the limits, and makes a pattern of it.

use super::numbers::{centring_offset, too_far};
use super::rule_choice::RuleChoice;
use crate::formats::error::ReadError;
use crate::formats::limits::{Limits, MAX_KEPT_COMMENT_BYTES, MAX_KEPT_COMMENTS};
use crate::formats::rule_files::embedded::EmbeddedRule;
use crate::formats::script::Script;
use crate::formats::text::display::single_line;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSetBuilder, Credits, Pattern, PatternCells, Strip, Tree};

/// Among skipped words, fewer cells than this are chance: a letter may end in kisses.
const MIN_CELLS_AMONG_WORDS: u64 = 3;
const CELLS_PER_STRIP: u64 = 64;

/// What a reader has made of a text or a picture.
pub struct ParsedPattern {
    pub pattern: Pattern,
    pub warnings: Vec<String>,
    pub script_origin: CellPos,
    pub drawn_area: Option<CellRect>,
}

pub struct PatternBuilder<'a> {
    pub rule: RuleChoice<'a>,
    pub generation: u64,
    /// This is added to every cell at the end, for formats that are centred once their size is known.
    pub offset: CellPos,
    /// The top-left cell before `offset` is added, if the file gives no position and the reader has chosen one.
    pub chosen_corner: CellPos,
    /// The whole grid, dead cells and all, before `offset` is added.
    pub drawn_area: Option<CellRect>,
    limits: Limits,
    cells: CellSetBuilder,
    population: u64,
    /// If there is a tree, it takes the place of `cells`.
    tree: Option<Tree>,
    credits: Credits,
    comment_bytes: u64,
    has_skipped_words: bool,
    warnings: Vec<String>,
}

impl<'a> PatternBuilder<'a> {
    pub fn new(rule: RuleChoice<'a>, limits: Limits) -> Self {
        Self {
            rule,
            generation: 0,
            offset: CellPos::default(),
            chosen_corner: CellPos::default(),
            drawn_area: None,
            limits,
            cells: CellSetBuilder::default(),
            population: 0,
            tree: None,
            credits: Credits::default(),
            comment_bytes: 0,
            has_skipped_words: false,
            warnings: Vec::new(),
        }
    }

    /// Notes that the cells are a grid of this size with its corner at the origin, and centres it.
    pub fn centre_grid(&mut self, width: i64, height: i64) {
        self.offset = centring_offset(width, height);
        self.drawn_area =
            Some(CellRect { min: CellPos::default(), max: CellPos::new(width - 1, height - 1) });
    }

    /// Each warning is given once, however often it is earned.
    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.into());
        }
    }

    pub fn warn_of_more_patterns(&mut self) {
        self.warn("there is more than one pattern; only the first was read");
    }

    /// Notes that a line was skipped as words, where only their look tells words from cells.
    pub fn skip_words(&mut self) {
        self.has_skipped_words = true;
        self.warn("some lines of words round the pattern were skipped");
    }

    pub fn has_skipped_words(&self) -> bool {
        self.has_skipped_words
    }

    pub fn credits(&self) -> &Credits {
        &self.credits
    }

    pub fn set_name(&mut self, name: &str) {
        self.credits.name = Some(single_line(name).trim_start().into());
    }

    pub fn set_author(&mut self, author: &str) {
        self.credits.author = Some(single_line(author).trim_start().into());
    }

    pub fn add_comment(&mut self, comment: &str) {
        self.comment_bytes += comment.len() as u64;
        if self.credits.comments.len() == MAX_KEPT_COMMENTS || self.comment_bytes > MAX_KEPT_COMMENT_BYTES {
            self.warn("there are too many comment lines to keep them all");
            return;
        }
        self.credits.comments.push(single_line(comment));
    }

    pub fn has_cells(&self) -> bool {
        self.population > 0
    }

    /// Adds `length` cells from `start` to the right.
    #[inline]
    pub fn add_run(&mut self, line: usize, start: CellPos, length: i64, state: u8) -> Result<(), ReadError> {
        let bounds = CellRect { min: start, max: start + CellPos::new(length - 1, 0) };
        self.count_cells(line, bounds, length as u64)?;
        self.cells.add_run(start, length, state);
        Ok(())
    }

    #[inline]
    pub fn add_live_cell(&mut self, line: usize, cell: CellPos) -> Result<(), ReadError> {
        self.add_run(line, cell, 1, 1)
    }

    pub fn add_strip(&mut self, line: usize, strip: Strip, state: u8) -> Result<(), ReadError> {
        if let Some(bounds) = strip.bounds() {
            self.count_cells(line, bounds, strip.bits.count_ones().into())?;
            self.cells.add_strip(strip, state);
        }
        Ok(())
    }

    /// Gives all the cells at once. The limits here are not for trees, so the reader must have its own.
    pub fn set_tree(&mut self, tree: Tree) {
        self.population = u64::try_from(tree.population()).unwrap_or(u64::MAX);
        self.tree = Some(tree);
    }

    /// Counts cells against the limits before they take any memory.
    #[inline]
    fn count_cells(&mut self, line: usize, bounds: CellRect, cells: u64) -> Result<(), ReadError> {
        if !CellRect::ALLOWED.encloses(bounds) {
            return Err(too_far(line));
        }
        self.population += cells;
        let strips = self.cells.strip_count() as u64 + cells / CELLS_PER_STRIP;
        if !self.limits.allow(self.population, strips) {
            return Err(self.limits.exceeded(line, self.population));
        }
        Ok(())
    }

    /// A rule file by itself opens as an empty board under its rule.
    pub fn finish_as_rule_file(mut self, embedded_rule: &EmbeddedRule) -> Result<ParsedPattern, ReadError> {
        let name = &embedded_rule.name;
        self.rule.note(embedded_rule.first_line, name);
        let pattern = Pattern { rule: self.rule.build()?.named_rule, ..Pattern::default() };
        let warning = format!("it holds the rule {name} and no pattern, so there are no cells");
        Ok(ParsedPattern {
            pattern,
            warnings: vec![warning],
            script_origin: CellPos::default(),
            drawn_area: None,
        })
    }

    pub fn finish(mut self) -> Result<ParsedPattern, ReadError> {
        let chosen = self.rule.build()?;
        if self.has_skipped_words && self.population < MIN_CELLS_AMONG_WORDS {
            return Err(ReadError::no_pattern());
        }
        self.warnings.extend(self.rule.warnings());
        if Script::in_comments(&self.credits.comments).other_commands.iter().any(|name| name == "PASTE") {
            self.warn("its LifeViewer script has a PASTE, which is not carried out: some cells are missing");
        }
        if !self.has_cells() {
            self.warn("it has no live cells");
        }

        // On a board, Golly centres the cells even if that turns triangles over.
        let is_on_board = chosen.topology.board().is_some();
        let offset = if is_on_board { self.offset } else { chosen.rule().align(self.offset).get() };
        let cells = match self.tree {
            Some(tree) => PatternCells::Tree(tree),
            None if offset == CellPos::default() => self.cells.finish().into(),
            None => self.cells.finish().moved(offset).into(),
        };
        let pattern = Pattern {
            cells,
            rule: chosen.named_rule,
            topology: chosen.topology,
            generation: self.generation,
            credits: self.credits,
        };
        // On a board, LifeViewer counts from the middle, as we do.
        let script_origin = if is_on_board { CellPos::default() } else { self.chosen_corner + offset };
        let drawn_area = self.drawn_area.map(|area| area.moved(offset));
        Ok(ParsedPattern { pattern, warnings: self.warnings, script_origin, drawn_area })
    }
}
