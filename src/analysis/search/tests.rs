use super::*;
use crate::analysis::DEFAULT_CAP;
use crate::analysis::runner::Runner;
use crate::formats::LibraryPattern;
use crate::geom::Size;
use crate::life::{DEFAULT_MEMORY_MIB, Edges, HashSymmetry, Rule, Soup};

const BLOCK: &str = "xs4_33";
const BOAT: &str = "xs5_253";

fn rule(text: &str) -> Rule {
    Rule::parse(text).unwrap()
}

fn seeded(side: u32, edges: Edges, rule: Rule) -> SoupSource {
    SoupSource::Seeded(Soup::plain(Size::new(side, side), edges, rule, (side * side / 2).into(), 0))
}

fn hashed(root: &str, symmetry: &str, rule: Rule) -> SoupSource {
    SoupSource::Hashed(SoupSeries { root: root.into(), symmetry: symmetry.parse().unwrap(), rule })
}

fn search_of(source: SoupSource, cap: u64) -> Search {
    Search { source, memory_mib: DEFAULT_MEMORY_MIB, cap, top: 5, wanted: Some(BOAT.into()) }
}

fn findings_of(search: &Search, seeds: RangeInclusive<u64>) -> Findings {
    Searcher::new(search).run(seeds, &mut |_| true).unwrap()
}

fn findings_of_general_path(search: &Search, seeds: RangeInclusive<u64>) -> Findings {
    Searcher { fast_path: None, ..Searcher::new(search) }.run(seeds, &mut |_| true).unwrap()
}

#[test]
fn the_fast_path_finds_the_same_lifespans_and_objects_as_the_general_one() {
    // These use each of the kernel's circuits. Under a cap of 300, many soups are cut short.
    for (rule_name, cap, soups) in [
        ("B3/S23", DEFAULT_CAP, 300),
        ("B3/S23", 300, 60),
        ("B36/S23", 3000, 100),
        ("B3678/S34678", 3000, 60),
        ("B3/S2-i34q", 3000, 60),
        ("B2/S34H", 3000, 60),
    ] {
        let search = search_of(seeded(16, Edges::Open, rule(rule_name)), cap);
        assert!(Searcher::new(&search).is_fast(), "{rule_name}");
        let findings = findings_of(&search, 1..=soups);
        assert!(findings.generations > 0, "{rule_name}");
        assert_eq!(findings, findings_of_general_path(&search, 1..=soups), "{rule_name}, cap {cap}");
    }
}

#[test]
fn the_two_paths_agree_in_every_symmetry() {
    for symmetry in HashSymmetry::all() {
        let search = search_of(hashed("k_paths", symmetry.name(), Rule::LIFE), DEFAULT_CAP);
        assert_eq!(findings_of(&search, 0..=11), findings_of_general_path(&search, 0..=11), "{symmetry}");
    }
}

#[test]
fn searches_of_adjoining_seeds_add_up() {
    let boards = [Edges::Dead, Edges::Wrap, Edges::Open].map(|edges| seeded(20, edges, Rule::LIFE));
    for source in boards.into_iter().chain([hashed("k_ranges", "C1", Rule::LIFE)]) {
        let search = search_of(source, 1500);
        let whole = findings_of(&search, 1..=60);
        let mut sum = findings_of(&search, 1..=25);
        sum.add(findings_of(&search, 26..=60), search.top);
        assert_eq!(sum, whole);
        assert!(whole.totals_by_code[BLOCK].count > 0);
        assert_eq!(whole.wanted_seeds[0], whole.totals_by_code[BOAT].first_seed);
    }
}

#[test]
fn published_soups_leave_the_objects_that_they_are_known_for() {
    // These are the twin bees shuttle and the Coe ship.
    for (root, seed, prefix) in
        [("n_GcpqZ62YqD33", 10_086_454, "xp46_"), ("n_CvtBYspKyzAx", 19_112_245, "xq16_")]
    {
        let findings = findings_of(&search_of(hashed(root, "C1", Rule::LIFE), DEFAULT_CAP), seed..=seed);
        assert!(findings.totals_by_code.keys().any(|code| code.starts_with(prefix)), "{findings:?}");
    }
}

#[test]
fn linear_growth_gets_the_code_that_catagolue_gives_it() {
    let mut gun = LibraryPattern::find("gosper-gun").unwrap().pattern.to_world(DEFAULT_MEMORY_MIB).unwrap();
    gun.advance(120).unwrap();
    let code = growth::linear_code(gun, &mut Runner::new(&mut |_| true)).unwrap();
    assert_eq!(code.as_deref(), Some("yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"));
}

#[test]
fn a_soup_that_never_settles_is_listed_with_what_it_holds() {
    let highlife = rule("B36/S23");
    for (source, seed, cap, code) in [
        (seeded(16, Edges::Open, highlife), 864, 6000, "zz_LINEAR"),
        (hashed("k_abc", "C1", highlife), 512, DEFAULT_CAP, "zz_REPLICATOR"),
        (
            hashed("k_abc", "C1", Rule::LIFE),
            64_337,
            DEFAULT_CAP,
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        ),
    ] {
        let findings = findings_of(&search_of(source, cap), seed..=seed);
        let [soup] = &findings.unsettled[..] else { panic!("{code}: {findings:?}") };
        let codes: Vec<&str> = soup.growth.iter().map(|growth| growth.code.as_str()).collect();
        assert_eq!((soup.seed, codes), (seed, vec![code]));
        assert!(findings.totals_by_code.is_empty());
    }
}

#[test]
fn an_object_keeps_its_name_under_another_rule_only_if_it_behaves_as_in_life() {
    let name_under = |code, rule_name| ObjectFacts::of(code, rule(rule_name)).unwrap().name;
    assert_eq!(name_under("xq4_153", "B36/S23"), Some("glider"));
    // The cell inside a ship has six neighbours, so HighLife fills it.
    assert_eq!(name_under("xs6_356", "B3/S23"), Some("ship"));
    assert_eq!(name_under("xs6_356", "B36/S23"), None);
}

#[test]
fn what_stands_only_against_a_dead_edge_is_marked() {
    let findings = findings_of(&search_of(seeded(12, Edges::Dead, Rule::LIFE), 1000), 1..=200);
    let needs_edge = |code: &str| ObjectFacts::of(code, Rule::LIFE).unwrap().needs_edge;
    assert!(findings.totals_by_code.keys().any(|code| needs_edge(code)));
    assert!(!needs_edge(BLOCK));
}

#[test]
fn an_object_is_whole_at_its_birthplace_and_not_a_generation_before() {
    let soup = hashed("k_abc", "C1", Rule::LIFE).world(1, DEFAULT_MEMORY_MIB).unwrap();
    let Birthplace { generation, area } = Birthplace::of(BLOCK, &soup, &mut |_| true).unwrap();
    let holds_lone_block = |generation| {
        let world = crate::life::after(&soup, generation);
        world.cells_in(area).population() == 4 && world.cells_in(area.grown(1)).population() == 4
    };
    assert_eq!((area.width(), area.height()), (2, 2));
    assert!(holds_lone_block(generation) && holds_lone_block(generation + 500));
    assert!(!holds_lone_block(generation - 1));
}
