//! The findings of `life13h search`, in words or as JSON.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::analysis::{Findings, Search};
use crate::formats::RuleField;
use crate::host::paths;
use crate::life::{Rule, Soup, Symmetry, name_of};

/// How many soups the report in words lists for `--find`. The JSON has them all.
const MAX_FOUND_SHOWN: usize = 100;

pub struct SearchReport<'a> {
    pub search: &'a Search,
    pub findings: &'a Findings,
    /// The folders that `--rules` gave, which a command needs to make the same soup.
    pub rule_folders: &'a [PathBuf],
}

impl SearchReport<'_> {
    /// One JSON object, on one line.
    pub fn to_json(&self) -> String {
        let findings = self.findings;
        let mut longest = Vec::new();
        for soup in findings.longest_lived() {
            longest.push(json!({"seed": soup.seed, "generation": soup.lifespan}));
        }
        let mut census = Vec::new();
        for (code, total) in findings.ranked_totals() {
            let name = self.name_of(code);
            census.push(json!({"code": code, "name": name, "count": total.count, "seed": total.first_seed}));
        }
        let mut report: Value = json!({
            "soups": findings.soups,
            "first_seed": self.search.first.seed,
            "generations": findings.generations,
            "unsettled": findings.unsettled,
            "longest": longest,
            "census": census,
        });
        if self.search.wanted.is_some() {
            report["found"] = json!(findings.wanted_seeds);
        }
        format!("{report}\n")
    }

    pub fn to_text(&self) -> String {
        let Findings { soups, generations, unsettled, .. } = self.findings;
        let first_seed = self.search.first.seed;
        let mut text = format!(
            "{soups} soups from seed {first_seed}: {generations} generations, {unsettled} unsettled\n"
        );
        self.add_longest_lived(&mut text);
        self.add_census(&mut text);
        self.add_soups_with_wanted_object(&mut text);
        text
    }

    fn add_longest_lived(&self, text: &mut String) {
        let soups = self.findings.longest_lived();
        if soups.is_empty() {
            return;
        }
        *text += "\n  lifespan  to watch it\n";
        for soup in soups {
            *text += &format!("{:10}  {}\n", soup.lifespan, self.command_to_watch(soup.seed));
        }
    }

    fn add_census(&self, text: &mut String) {
        let totals = self.findings.ranked_totals();
        let Some((rarest_code, rarest_total)) = totals.last() else { return };
        *text += &format!("\n     count  {:>10}  {:24}code\n", "first seed", "name");
        for (code, total) in &totals {
            let name = self.name_of(code).unwrap_or("");
            *text += &format!("{:10}  {:10}  {name:24}{code}\n", total.count, total.first_seed);
        }
        // The soups of a wanted object are listed below in any case.
        if self.search.wanted.as_deref() != Some(*rarest_code) {
            let name = self.name_of(rarest_code).unwrap_or(rarest_code);
            *text += &format!(
                "\nTo watch the {name} form:\n  {}\n",
                self.command_to_watch(rarest_total.first_seed)
            );
        }
    }

    fn add_soups_with_wanted_object(&self, text: &mut String) {
        let Some(code) = &self.search.wanted else { return };
        let seeds = &self.findings.wanted_seeds;
        *text += &format!("\nSoups with a {}: {}\n", self.name_of(code).unwrap_or(code), seeds.len());
        for &seed in seeds.iter().take(MAX_FOUND_SHOWN) {
            *text += &format!("  {}\n", self.command_to_watch(seed));
        }
        if seeds.len() > MAX_FOUND_SHOWN {
            *text += "  (--json lists them all)\n";
        }
    }

    fn name_of(&self, code: &str) -> Option<&'static str> {
        name_of(code, self.search.first.rule)
    }

    /// The command that opens one soup of the search in the window.
    fn command_to_watch(&self, seed: u64) -> String {
        let Soup { size, cell_count: cells, edges, rule, unusual_board, symmetry, .. } = self.search.first;
        let mut command = format!("life13h --seed {seed} --size {size} --cells {cells}");
        if let Some(board) = unusual_board {
            command += &format!(" --rule \"{}\"", RuleField::format(rule, board));
        } else {
            command += &format!(" --edges {edges}");
            if rule != Rule::LIFE {
                command += &format!(" --rule {rule}");
            }
        }
        if symmetry != Symmetry::C1 {
            command += &format!(" --symmetry {}", symmetry.name());
        }
        for folder in self.rule_folders {
            command += &format!(" --rules \"{}\"", paths::shown(folder));
        }
        command
    }
}
