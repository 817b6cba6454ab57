//! A specialist's figures, against LifeWiki's, lifelib's and the naive stepper's.

use std::collections::BTreeMap;

use super::tests::identity_of;
use crate::analysis::testing::{library_world, read_world};
use crate::formats::{Behaviour, LIBRARY};
use crate::geom::CellPos;
use crate::life::{CellSet, Rule, Topology, naive};

fn naive_phases(mut cells: CellSet, rule: Rule, count: u64) -> Vec<CellSet> {
    let mut phases = Vec::new();
    for _ in 0..count {
        let next = naive::step(&cells, rule, Topology::Open);
        phases.push(std::mem::replace(&mut cells, next));
    }
    phases
}

#[test]
fn the_figures_are_those_that_lifewiki_gives() {
    for (name, modulus, volatility, strict) in [
        ("blinker", 1, 0.80, 0.80),
        ("toad", 2, 0.80, 0.80),
        ("beacon", 2, 0.25, 0.25),
        ("clock", 1, 0.80, 0.80),
        ("pulsar", 3, 0.73, 0.73),
        ("figure-eight", 8, 1.00, 1.00),
        ("pentadecathlon", 15, 1.00, 1.00),
    ] {
        let identity = identity_of(&library_world(name));
        let cycle = identity.cycle().unwrap();
        let periods = cycle.cell_periods.as_ref().unwrap();
        assert_eq!(cycle.modulus, Some(modulus), "{name}");
        assert!((periods.volatility() - volatility).abs() < 0.005, "{name}");
        assert!((periods.strict_volatility() - strict).abs() < 0.005, "{name}");
    }
    for (name, modulus, direction) in [("glider", 2, "SE"), ("lwss", 2, "W"), ("copperhead", 10, "N")] {
        let identity = identity_of(&library_world(name));
        assert_eq!(
            (identity.cycle().unwrap().modulus, identity.direction()),
            (Some(modulus), Some(direction))
        );
    }
    for (name, symmetry) in [
        ("glider", "C1"),
        ("toad", "C2"),
        ("galaxy", "C4"),
        ("boat", "D2"),
        ("beehive", "D4"),
        ("pulsar", "D8"),
    ] {
        assert_eq!(identity_of(&library_world(name)).symmetry.unwrap(), symmetry, "{name}");
    }
}

#[test]
fn each_cell_has_the_period_that_the_naive_stepper_gives_it() {
    for entry in LIBRARY.iter().filter(|entry| entry.pattern.rule.is_none()) {
        let Behaviour::Oscillator { period } = entry.behaviour else { continue };
        let world = library_world(entry.name);
        let mut histories = BTreeMap::<CellPos, Vec<bool>>::new();
        for (generation, phase) in naive_phases(world.cells(), Rule::LIFE, period).iter().enumerate() {
            for (cell, _) in phase.iter() {
                histories.entry(cell).or_insert(vec![false; period as usize])[generation] = true;
            }
        }
        let mut expected = BTreeMap::new();
        for (cell, history) in histories {
            let repeats_after =
                |lag: &usize| (0..history.len()).all(|at| history[at] == history[(at + lag) % history.len()]);
            expected.insert(cell, (1..).find(repeats_after).unwrap() as u64);
        }

        let mut found = BTreeMap::new();
        for (period, cells) in
            identity_of(&world).cycle().unwrap().cell_periods.clone().unwrap().cells_by_period
        {
            found.extend(cells.iter().map(|(cell, _)| (cell, period)));
        }
        assert_eq!(found, expected, "{}", entry.name);
    }
}

#[test]
fn a_pattern_runs_the_same_at_both_ends_of_its_range_of_rules() {
    for name in ["block", "blinker", "glider", "pulsar", "lwss", "brain-ship"] {
        let world = library_world(name);
        let range = identity_of(&world).cycle().unwrap().rule_range.clone().unwrap();
        for rule in [&range.min, &range.max] {
            assert_eq!(
                naive_phases(world.cells(), rule.parse().unwrap(), 6),
                naive_phases(world.cells(), world.rule(), 6),
                "{name} {rule}"
            );
        }
        match name {
            "block" => assert_eq!(range.min, "B/S3a"),
            "glider" => {
                assert_eq!([range.min, range.max], ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"])
            }
            _ => {}
        }
    }
}

/// These codes are lifelib's.
#[test]
fn generations_objects_have_the_usual_apgcodes_which_open_again() {
    for (rule, cells, code) in [
        ("/2/3", "2A$2B!", "xq1_03_3"),
        ("/2/3", ".B$2A$.B.B$2.A!", "xq4_20a_144"),
        ("345/2/4", "2.C$2.B$2CA$2B$2A!", "xq1_114_66o_228"),
        ("345/2/4", "2.CBA$C.A.CBA$2.CBA.CBA$6.CBA!", "xq2_1h4g_66oz0343_228z0141"),
        ("3457/34/5", "2.C$.DBD$CA.AC$B3AB$.3A!", "xp10_04av4_4al_0a_40h"),
        ("3457/34/5", "2A$2A!", "xs4_33"),
        ("345/34/8", ".EF$D2AG$C2A$.BA!", "xp8_0662_699_281_6_011"),
    ] {
        let address = format!("https://catagolue.hatsya.com/object/{code}/{rule}");
        for text in [format!("x = 0, y = 0, rule = {rule}\n{cells}"), address] {
            assert_eq!(identity_of(&read_world(&text)).cycle().unwrap().code.as_deref(), Some(code));
        }
    }
}

#[test]
fn growth_is_named_by_its_kind() {
    let diamond = identity_of(&read_world("x = 0, y = 0, rule = B1234/S01234V\no!"));
    assert_eq!(diamond.growth().unwrap().name(), "quadratic");
    assert_eq!(identity_of(&library_world("gosper-gun")).growth().unwrap().name(), "linear");
    assert_eq!(identity_of(&library_world("acorn")).growth(), None);
}
