//! The findings of `life13h search`, in words or as JSON.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::analysis::{
    Findings, ObjectFacts, ObjectTotal, Search, SoupSource, UnsettledSoup, known_name_of_growth,
    name_of_growth,
};
use crate::formats::{RuleField, printable};
use crate::host::paths;
use crate::life::{Rule, Soup, Symmetry, name_of};

/// How many soups the report in words has in any one list. The JSON has them all.
const MOST_SOUPS_LISTED: usize = 100;
/// This stands in for the name of an object that would not last on the open plane.
const HELD_BY_EDGE: &str = "(held by an edge)";

pub struct SearchReport<'a> {
    search: &'a Search,
    first_seed: u64,
    findings: &'a Findings,
    /// The commonest object comes first.
    census: Vec<CensusRow<'a>>,
    /// The folders that `--rules` gave, which a command needs to make the same soup.
    rule_folders: &'a [PathBuf],
}

struct CensusRow<'a> {
    code: &'a str,
    total: ObjectTotal,
    facts: Option<ObjectFacts>,
}

impl CensusRow<'_> {
    fn name(&self) -> Option<&'static str> {
        self.facts.as_ref()?.name
    }

    fn needs_edge(&self) -> bool {
        self.facts.as_ref().is_some_and(|facts| facts.needs_edge)
    }

    /// A spaceship's speed, or an oscillator's period.
    fn motion(&self) -> String {
        match self.facts {
            Some(ObjectFacts { velocity: Some(velocity), .. }) => velocity.to_string(),
            Some(ObjectFacts { period: period @ 2.., .. }) => format!("period {period}"),
            _ => String::new(),
        }
    }
}

impl<'a> SearchReport<'a> {
    pub fn new(
        search: &'a Search,
        first_seed: u64,
        findings: &'a Findings,
        rule_folders: &'a [PathBuf],
    ) -> Self {
        let mut census = Vec::new();
        for (code, total) in findings.ranked_totals() {
            census.push(CensusRow { code, total, facts: ObjectFacts::of(code, search.source.rule()) });
        }
        Self { search, first_seed, findings, census, rule_folders }
    }

    /// One JSON object, on one line.
    pub fn to_json(&self) -> String {
        let findings = self.findings;
        let mut longest = Vec::new();
        for soup in findings.longest_lived.soups() {
            longest.push(self.with_id(soup.seed, json!({"seed": soup.seed, "generation": soup.lifespan})));
        }
        let unsettled_seeds: Vec<u64> = findings.unsettled.iter().map(|soup| soup.seed).collect();
        let mut report = json!({
            "soups": findings.soups,
            "first_seed": self.first_seed,
            "generations": self.search.finds_every_lifespan().then_some(findings.generations),
            "unsettled": findings.unsettled.len(),
            "longest": longest,
            "census": self.census.iter().map(|row| self.census_row_json(row)).collect::<Value>(),
            "unsettled_seeds": unsettled_seeds,
            "growing": self.growing_json(),
        });
        if self.search.wanted.is_some() {
            report["found"] = json!(findings.wanted_seeds);
        }
        if let Some(first_id) = self.search.source.id_of(self.first_seed) {
            let ids_of = |seeds: &[u64]| seeds.iter().map(|&seed| self.search.source.id_of(seed)).collect();
            report["first_id"] = json!(first_id);
            report["unsettled_ids"] = ids_of(&unsettled_seeds);
            if self.search.wanted.is_some() {
                report["found_ids"] = ids_of(&findings.wanted_seeds);
            }
        }
        format!("{report}\n")
    }

    fn census_row_json(&self, row: &CensusRow) -> Value {
        let fields = json!({
            "code": row.code,
            "name": row.name(),
            "count": row.total.count,
            "seed": row.total.first_seed,
            "period": row.facts.as_ref().map(|facts| facts.period),
            "speed": row.facts.as_ref().and_then(|facts| facts.velocity).map(|velocity| velocity.to_string()),
            "needs_edge": row.needs_edge(),
        });
        self.with_id(row.total.first_seed, fields)
    }

    fn growing_json(&self) -> Value {
        let mut rows = Vec::new();
        for UnsettledSoup { seed, growth } in &self.findings.unsettled {
            for growth in growth {
                let name = name_of_growth(&growth.code, self.search.source.rule());
                rows.push(self.with_id(*seed, json!({"code": growth.code, "name": name, "seed": seed})));
            }
        }
        rows.into()
    }

    fn with_id(&self, seed: u64, mut fields: Value) -> Value {
        if let Some(id) = self.search.source.id_of(seed) {
            fields["id"] = json!(id);
        }
        fields
    }

    /// The rarest things come first.
    pub fn to_text(&self) -> String {
        let Findings { soups, generations, unsettled, .. } = self.findings;
        let mut text = match self.search.source.id_of(self.first_seed) {
            Some(id) => format!("{soups} soups from {}: ", printable(&id)),
            None => format!("{soups} soups from seed {}: {generations} generations, ", self.first_seed),
        };
        text += &format!("{} unsettled\n", unsettled.len());
        self.add_unsettled(&mut text);
        self.add_census(&mut text);
        self.add_longest_lived(&mut text);
        self.add_soups_with_wanted_object(&mut text);
        text
    }

    fn add_unsettled(&self, text: &mut String) {
        let unsettled = &self.findings.unsettled;
        if unsettled.is_empty() {
            return;
        }
        *text += &format!("\nNot settled by generation {}, or grown too large:\n", self.search.cap);
        let growing = unsettled.iter().filter(|soup| !soup.growth.is_empty());
        let others = unsettled.iter().filter(|soup| soup.growth.is_empty());
        for soup in growing.chain(others).take(MOST_SOUPS_LISTED) {
            *text += &format!("  {}\n", self.command_to_watch(soup.seed));
            for alike in soup.growth.chunk_by(|one, next| one.code == next.code) {
                let code = &alike[0].code;
                let name = name_of_growth(code, self.search.source.rule());
                *text += &format!("    holds {} x {name}, {code}\n", alike.len());
            }
        }
        add_note_if_cut(unsettled.len(), text);
    }

    fn add_census(&self, text: &mut String) {
        let Some(rarest) = self.census.last() else { return };
        let names = self.census.iter().filter_map(CensusRow::name);
        let width = names.chain([HELD_BY_EDGE]).map(str::len).max().unwrap_or_default();
        *text += &format!("\n     count  {:>10}  {:width$}  {:14}  code\n", "first seed", "name", "motion");
        for row in self.census.iter().rev() {
            let ObjectTotal { count, first_seed } = row.total;
            let name = row.name().unwrap_or(if row.needs_edge() { HELD_BY_EDGE } else { "" });
            *text +=
                &format!("{count:10}  {first_seed:10}  {name:width$}  {:14}  {}\n", row.motion(), row.code);
        }
        if self.census.iter().any(CensusRow::needs_edge) {
            *text += "\nWarning: some of these stand only because a dead edge holds them. --edges open has none.\n";
        }
        // The soups of a wanted object are listed below in any case.
        let rarest = self.census.iter().rfind(|row| !row.needs_edge()).unwrap_or(rarest);
        if self.search.wanted.as_deref() != Some(rarest.code) {
            let name = rarest.name().unwrap_or(rarest.code);
            *text += &format!(
                "\nTo watch the {name} form:\n  {}\n",
                self.command_to_watch(rarest.total.first_seed)
            );
        }
    }

    fn add_longest_lived(&self, text: &mut String) {
        let soups = self.findings.longest_lived.soups();
        if soups.is_empty() {
            return;
        }
        *text += "\n  lifespan  to watch it\n";
        for soup in soups {
            *text += &format!("{:10}  {}\n", soup.lifespan, self.command_to_watch(soup.seed));
        }
    }

    fn add_soups_with_wanted_object(&self, text: &mut String) {
        let Some(code) = &self.search.wanted else { return };
        let seeds = &self.findings.wanted_seeds;
        let row = self.census.iter().find(|row| row.code == code);
        let rule = self.search.source.rule();
        let name = row.map_or(name_of(code, rule), CensusRow::name).or(known_name_of_growth(code, rule));
        *text += &format!("\nSoups with a {}: {}\n", name.unwrap_or(code), seeds.len());
        for &seed in seeds.iter().take(MOST_SOUPS_LISTED) {
            *text += &format!("  {}\n", self.command_to_watch(seed));
        }
        add_note_if_cut(seeds.len(), text);
    }

    /// The command that opens one soup of the search in the window.
    fn command_to_watch(&self, seed: u64) -> String {
        let mut command = match &self.search.source {
            SoupSource::Seeded(recipe) => format!("life13h {}", flags_for(Soup { seed, ..*recipe })),
            SoupSource::Hashed(series) => {
                format!("life13h {}{}", series.name_of(seed), rule_flag(series.rule))
            }
        };
        for folder in self.rule_folders {
            command += &format!(" --rules \"{}\"", paths::shown(folder));
        }
        command
    }
}

fn flags_for(soup: Soup) -> String {
    let Soup { seed, size, cell_count, edges, rule, unusual_board, symmetry } = soup;
    let mut flags = format!("--seed {seed} --size {size} --cells {cell_count}");
    flags += &match unusual_board {
        Some(board) => format!(" --rule \"{}\"", RuleField::format(rule, board)),
        None => format!(" --edges {edges}{}", rule_flag(rule)),
    };
    if symmetry != Symmetry::C1 {
        flags += &format!(" --symmetry {}", symmetry.name());
    }
    flags
}

fn rule_flag(rule: Rule) -> String {
    if rule == Rule::LIFE { String::new() } else { format!(" --rule {rule}") }
}

fn add_note_if_cut(soups: usize, text: &mut String) {
    if soups > MOST_SOUPS_LISTED {
        *text += "  (--json lists them all)\n";
    }
}
