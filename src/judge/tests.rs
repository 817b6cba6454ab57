use std::path::Path;

use super::*;
use crate::analysis::Runner;
use crate::formats::challenge::{BUILT_IN_CHALLENGES, Circuit, Course};
use crate::formats::{self, Behaviour, LIBRARY};
use crate::geom::CellPos;
use crate::launch::built_in;
use crate::life::{CellSet, Turn};

fn verdict_on(challenge: &Challenge, answer: &Pattern) -> Verdict {
    judge(challenge, answer, &mut |_| true).unwrap()
}

fn pattern(text: &str) -> Pattern {
    formats::read(text.into(), None).unwrap().pattern
}

fn challenge(given: &str, allow: &str, goal: &str) -> Challenge {
    let text = format!("title = 'T'\npattern = \"\"\"\n{given}\"\"\"\n[allow]\n{allow}\n[goal]\n{goal}");
    Challenge::parse(&text).unwrap()
}

fn with_cells(challenge: &Challenge, cells: CellSet) -> Pattern {
    challenge.board(&cells, challenge.row_as_given())
}

#[test]
fn every_built_in_challenge_has_a_solution_that_reaches_its_best_and_doing_nothing_fails() {
    for &(name, _) in BUILT_IN_CHALLENGES {
        let course = Course::built_in_at(name).unwrap();
        let challenge = course.present();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/answers/{name}.rle"));
        let verdict = verdict_on(challenge, &pattern(&std::fs::read_to_string(path).unwrap()));
        assert!(verdict.has_passed, "{name}: {}", verdict.reason);
        assert_eq!(verdict.score, challenge.scoring.and_then(|scoring| scoring.best), "{name}");
        assert!(!verdict_on(challenge, &challenge.pattern).has_passed, "{name}");
        assert!(challenge.allowance.area.is_some() && !challenge.hints.is_empty(), "{name}");
        assert!(built_in::from_object_name(name, &Default::default()).unwrap().is_none(), "{name} is taken");
        assert!(LIBRARY.iter().all(|entry| entry.name != name), "{name} is taken");
    }
}

/// Calls `visit` with every set of at most `most` cells that begins with `chosen` and goes on with some of `rest`.
fn for_each_subset(
    chosen: &mut Vec<CellPos>,
    rest: &[CellPos],
    most: u64,
    visit: &mut dyn FnMut(&[CellPos]),
) {
    visit(chosen);
    if chosen.len() as u64 == most {
        return;
    }
    for (index, &cell) in rest.iter().enumerate() {
        chosen.push(cell);
        for_each_subset(chosen, &rest[index + 1..], most, visit);
        chosen.pop();
    }
}

#[test]
fn no_answer_beats_a_best_that_is_called_the_best_possible() {
    let mut proofs = 0;
    for challenge in Course::built_in().challenges() {
        let Some(scoring) = challenge.scoring.filter(|scoring| scoring.is_proved) else { continue };
        let best = scoring.best.unwrap();
        assert!(challenge.allowance.pieces.is_empty());
        let given: Vec<CellPos> =
            challenge.pattern.cells.clone().into_cells().map(|(cell, _)| cell).collect();
        let free: Vec<_> =
            challenge.allowance.area.unwrap().cells().filter(|cell| !given.contains(cell)).collect();
        let most = match scoring.measure {
            Measure::Cells => best - 1,
            Measure::Lifespan => challenge.allowance.cells.unwrap_or(u64::MAX),
        };
        for_each_subset(&mut Vec::new(), &free, most, &mut |cells| {
            let answer = with_cells(challenge, cells.iter().map(|&cell| (cell, 1)).collect());
            let score = verdict_on(challenge, &answer).score;
            assert!(
                !score.is_some_and(|score| scoring.measure.is_better(score, best)),
                "{}: {cells:?}",
                challenge.title
            );
        });
        proofs += 1;
    }
    assert!(proofs >= 3);
}

#[test]
fn every_row_of_every_machine_is_what_logic_says() {
    let mut machines = 0;
    for entry in LIBRARY.iter().filter(|entry| entry.behaviour == Behaviour::Computes) {
        let circuit = Circuit::of_machine(entry.name).unwrap();
        for row in circuit.rows() {
            let wanted = match entry.name {
                "glider-signal" => row.0,
                "not-gate" => 1 - row.0,
                "and-gate" => usize::from(row.0 == 0b11),
                "or-gate" => usize::from(row.0 != 0),
                "wire-adder" => row.0 / 4 + row.0 % 4,
                name => panic!("{name} is not tested"),
            };
            let digits: Vec<bool> =
                (0..circuit.outputs.len()).rev().map(|digit| wanted >> digit & 1 == 1).collect();
            assert_eq!(circuit.wanted_outputs(row), digits, "{} {row:?}", entry.name);

            let cells = circuit.cells_for(row);
            assert_eq!(circuit.row_of(&cells), row);
            let mut world = Pattern { cells: cells.into(), ..entry.pattern.clone() }.to_world(16).unwrap();
            // The answer must be there after the stated delay, and still be there much later.
            for generations in [circuit.delay, 1000] {
                world.advance(generations).unwrap();
                let signals = read_outputs(&circuit, &world, &mut Runner::new(&mut |_| true)).unwrap();
                let expected: Vec<_> = digits.iter().map(|&digit| Signal::of(digit)).collect();
                assert_eq!(signals, expected, "{} {row:?}", entry.name);
            }
        }
        machines += 1;
    }
    assert_eq!(machines, 5);
}

#[test]
fn an_answer_that_breaks_a_rule_is_refused_with_that_rule() {
    let challenge = challenge(
        "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$o!",
        "cells = 1\narea = [0, 0, 3, 3]",
        "kind = 'still-life'",
    );
    for (answer, reason) in [
        ("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!", "it is a still life (1 block)"),
        (
            "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$o!",
            "it settles at generation 1 and leaves 1 block, but it should never",
        ),
        ("#CXRLE Pos=0,0\nx = 2, y = 2\nbo$2o!", "the given cells must stay, but the one at 0,0 is changed"),
        ("#CXRLE Pos=5,0\nx = 2, y = 2\n2o$2o!", "the given cells must stay, but 3 are changed or moved"),
        ("#CXRLE Pos=0,0\nx = 3, y = 3\n2o$obo$bo!", "at most 1 cell may be added, not 2"),
        ("#CXRLE Pos=0,0\nx = 4, y = 2\n2obo$o!", "the cell at 3,0 is outside the marked area"),
        ("#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2\n2o$2o!", "it is at generation 1"),
        ("#CXRLE Pos=0,0\nx = 2, y = 2, rule = B36/S23\n2o$2o!", "its rule is B36/S23"),
    ] {
        let verdict = verdict_on(&challenge, &pattern(answer));
        assert!(verdict.reason.starts_with(reason), "{answer}: {}", verdict.reason);
        assert_eq!(verdict.has_passed, reason.starts_with("it is a still life"));
    }
}

#[test]
fn each_part_of_a_goal_can_pass_and_fail() {
    // The figures are the published ones: diehard dies at 130, and the R-pentomino settles at 1103.
    for (answer, goal, passes) in [
        ("diehard", "kind = 'dies'\nwithin = 130", true),
        ("diehard", "kind = 'dies'\nwithin = 129", false),
        ("diehard", "leaves = {}", true),
        ("r-pentomino", "lasts = 1103", true),
        ("r-pentomino", "lasts = 1104", false),
        ("r-pentomino", "leaves = { block = 8 }", false),
        (
            "r-pentomino",
            "leaves = { block = 8, glider = 6, beehive = 4, blinker = 4, boat = 1, loaf = 1, ship = 1 }",
            true,
        ),
        ("pulsar", "period = 3\npopulation = 48", true),
        ("pulsar", "period = 2", false),
        ("pulsar", "population = 47", false),
        ("gosper-gun", "kind = 'gun'\nperiod = 30\nwithin = 200", true),
        ("gosper-gun", "within = 200", false),
        ("rileys-breeder", "lasts = 1000000", true),
        ("block", "leaves = { xs4_033 = 1 }", true),
        ("thunderbird", "leaves = { 'traffic light' = 1, beehive = 4, boat = 2 }", true),
    ] {
        let answer = &formats::LibraryPattern::find(answer).unwrap().pattern;
        let verdict = verdict_on(&challenge("", "cells = 100", goal), answer);
        assert_eq!(verdict.has_passed, passes, "{goal}: {}", verdict.reason);
    }
}

#[test]
fn pieces_are_found_in_any_phase_and_orientation_even_when_they_touch() {
    let challenge = challenge("", "pieces = { glider = 2, block = 1 }", "kind = 'dies'");
    let phases = &challenge.allowance.pieces[0].phases;
    let block = challenge.allowance.pieces[1].phases[0].moved(CellPos::new(0, 20));
    let find = |cells: &CellSet| Additions::find(&challenge, &with_cells(&challenge, cells.clone()));
    for phase in phases {
        for turn in [Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise] {
            let turned = phase.turned(turn);
            let beside_first =
                phases[0].bounds().unwrap().min + CellPos::new(3, 0) - turned.bounds().unwrap().min;
            let cells = phases[0].overlaid(&turned.moved(beside_first)).overlaid(&block);
            assert_eq!(find(&cells).unwrap().pieces.len(), 3);
            assert!(find(&cells.overlaid(&phase.moved(CellPos::new(40, 0)))).is_err());
            assert!(find(&cells.iter().skip(1).collect()).is_err());
        }
    }
}

#[test]
fn a_piece_of_hexagons_may_be_turned_by_a_sixth() {
    let challenge = challenge("x = 0, y = 0, rule = B2/S34H\n!", "pieces = { glider = 1 }", "kind = 'dies'");
    let piece = &challenge.allowance.pieces[0].phases[0];
    let is_allowed = |cells| Additions::find(&challenge, &with_cells(&challenge, cells)).is_ok();
    assert!(is_allowed(piece.mapped(|CellPos { x, y }| CellPos::new(x - y, x))));
    assert!(!is_allowed(piece.turned(Turn::Clockwise)));
}

#[test]
fn objects_are_not_said_to_be_missing_where_they_cannot_be_counted() {
    let challenge = challenge("x = 0, y = 0, rule = 23/3/3\n!", "cells = 4", "leaves = { block = 1 }");
    let verdict = verdict_on(
        &challenge,
        &with_cells(&challenge, pattern("2o$2o!").cells.listed().unwrap().into_owned()),
    );
    assert!(verdict.reason.contains("cannot be counted"), "{}", verdict.reason);
}
