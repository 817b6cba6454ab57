//! Says why a saved file would not continue as its pattern does, here or in Golly.

use super::format::Format;
use crate::formats::limits::{Limits, MAX_FILE_BYTES};
use crate::life::{FULL_BLOCK, ParsedRule, Pattern, PatternCells, Rule, Topology};

pub struct SavedFile<'a> {
    pub pattern: &'a Pattern,
    pub format: Format,
    /// The length of the text, before any gzip.
    pub text_bytes: u64,
    pub is_gzipped: bool,
}

impl SavedFile<'_> {
    /// Gives the gravest warning that applies.
    pub fn warning(&self) -> Option<String> {
        let losses = self.losses();
        if !losses.is_empty() {
            return Some(format!("this format does not keep {}; .rle does", losses.join(" or ")));
        }
        if self.is_too_large_to_open() {
            return Some("the pattern is too large for life13h to open again".into());
        }
        self.why_golly_cannot_continue()
    }

    fn rule(&self) -> Rule {
        self.pattern.rule.unwrap_or_default()
    }

    fn losses(&self) -> Vec<&'static str> {
        let mut losses = Vec::new();
        if self.format.is_lossless() {
            return losses;
        }
        if self.rule() != Rule::LIFE {
            losses.push("the rule");
        }
        if self.pattern.topology != Topology::Open {
            losses.push("the edges");
        }
        if self.pattern.cells.highest_state() > 1 {
            losses.push(name_of_higher_states(self.rule()));
        }
        losses
    }

    fn is_too_large_to_open(&self) -> bool {
        if self.text_bytes > MAX_FILE_BYTES {
            return true;
        }
        // Macrocell opens as a tree, to which the limits on listed cells do not apply.
        if self.format == Format::Macrocell {
            return false;
        }
        let strips = match &self.pattern.cells {
            PatternCells::Listed(cells) => cells.strips().len() as u64,
            // A strip of a tree is half as wide as one of a list.
            PatternCells::Tree(tree) => tree.strip_count() / 2,
        };
        let cells = u64::try_from(self.pattern.cells.population()).unwrap_or(u64::MAX);
        !Limits::for_file(self.text_bytes).allow(cells, strips)
    }

    fn why_golly_cannot_continue(&self) -> Option<String> {
        let rule = self.rule();
        if is_marked_wolfram_rule(rule) {
            return Some("Golly cannot run History or Super over a Wolfram rule".into());
        }
        if self.format == Format::Macrocell && !golly_has_hashlife_for(rule) {
            return Some("Golly cannot open macrocell under this rule; it can open .rle".into());
        }
        if matches!(self.format, Format::Rle | Format::Life106) && !self.has_32_bit_coordinates() {
            return Some(
                "Golly misplaces cells over 2^31 from the origin in this format, but not in .mc".into(),
            );
        }
        if rule.fills_empty_space() && self.pattern.topology.size().is_some() {
            return Some("Golly only emulates B0 rules, and will continue this differently".into());
        }
        let golly_reads_embedded_rule = self.format == Format::Rle && !self.is_gzipped;
        if needs_own_rule_file(rule) && !golly_reads_embedded_rule {
            return Some(format!(
                "Golly needs {rule}.rule in its own folders to open this; it reads a carried rule only from a plain .rle"
            ));
        }
        None
    }

    fn has_32_bit_coordinates(&self) -> bool {
        let Some(bounds) = self.pattern.cells.bounds() else { return true };
        let coordinates = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        coordinates.into_iter().all(|coordinate| i32::try_from(coordinate).is_ok())
    }
}

fn name_of_higher_states(rule: Rule) -> &'static str {
    if rule.has_markings() {
        "the markings"
    } else if rule.has_dying_states() {
        "dying cells"
    } else {
        "states above 1"
    }
}

fn is_marked_wolfram_rule(rule: Rule) -> bool {
    rule.has_markings() && rule.name_for_golly().starts_with('W')
}

/// Golly opens macrocell only with HashLife, which allows neither a long range nor a flashing background.
fn golly_has_hashlife_for(rule: Rule) -> bool {
    let background_flashes =
        rule.block_rule().is_some_and(|table| table.fills_empty_space() && !table.lives(FULL_BLOCK));
    !rule.is_long_range() && !background_flashes
}

/// The tables that are built in here come with Golly too.
fn needs_own_rule_file(rule: Rule) -> bool {
    rule.rule_file_text().is_some() && ParsedRule::parse(&rule.to_string()).is_err()
}
