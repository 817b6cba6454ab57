//! Runs a batch of soups for the gallery, and names what they leave.

use crate::analysis::{
    Birthplace, DEFAULT_CAP, Findings, Growth, ObjectFacts, Search, Searcher, SoupSeries, SoupSource,
    UnsettledSoup, name_of_growth,
};
use crate::app::{Find, FindKind, Outcome, SearchBatch};
use crate::life::Pattern;
use crate::scene::text::capitalised;

/// A browser has to spare this much for its worker.
const MEMORY_MIB: u64 = 128;

/// The code of a soup that has not settled, and in which nothing was seen to grow in a regular way.
const UNSETTLED: &str = "unsettled";

/// Two finds may have one code. None if the search was called off.
pub fn run(batch: SearchBatch, keep_going: &mut dyn FnMut(u64) -> bool) -> Option<Outcome<Vec<Find>>> {
    let SearchBatch { series, seeds } = batch;
    let source = SoupSource::Hashed(series.clone());
    let search = Search { source, memory_mib: MEMORY_MIB, cap: DEFAULT_CAP, top: 0, wanted: None };
    let soups_wanted = seeds.end() - seeds.start() + 1;
    match Searcher::new(&search).run(seeds, keep_going) {
        Ok(findings) if findings.soups < soups_wanted => None,
        Ok(findings) => Some(Ok(finds_in(findings, &series))),
        Err(error) => Some(Err(error.to_string())),
    }
}

pub fn find_birthplace(
    code: &str,
    soup: &Pattern,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Option<Birthplace> {
    Birthplace::of(code, &soup.to_world(MEMORY_MIB).ok()?, keep_going)
}

fn finds_in(findings: Findings, series: &SoupSeries) -> Vec<Find> {
    let mut finds = Vec::new();
    for (code, total) in &findings.totals_by_code {
        let Some(facts) = ObjectFacts::of(code, series.rule) else { continue };
        let (kind, description) = match facts.velocity {
            Some(velocity) => (FindKind::Spaceship, format!("{velocity} spaceship")),
            None if facts.period > 1 => (FindKind::Oscillator, format!("Period {} oscillator", facts.period)),
            None => (FindKind::StillLife, format!("{}-cell still life", facts.cells.population())),
        };
        finds.push(Find {
            code: code.to_string(),
            name: facts.name.map_or(description, capitalised),
            kind,
            count: total.count,
            first_seed: total.first_seed,
            cells: facts.cells,
        });
    }

    for UnsettledSoup { seed, mut growth } in findings.unsettled {
        if growth.is_empty() {
            growth.push(Growth { code: UNSETTLED.into(), cells: series.cells(seed), generation: 0 });
        }
        for Growth { code, cells, generation } in growth {
            let name = if code == UNSETTLED { "does not settle" } else { name_of_growth(&code, series.rule) };
            let kind = FindKind::Unsettled { generation };
            finds.push(Find { code, name: capitalised(name), kind, count: 1, first_seed: seed, cells });
        }
    }
    finds
}
