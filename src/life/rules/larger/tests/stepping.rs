//! Every neighbourhood against a count of each cell's neighbours one by one.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::super::notation;
use super::super::sums::Lines;
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{CellSet, Rule, Topology, World, WorldError};
use crate::testing::proptest_config;

/// The offsets of the neighbours of a cell that points up, built from arms and rows as Golly's diagrams show them.
fn neighbours(letter: char, range: i64) -> Vec<(i64, i64)> {
    let arms = |directions: &[(i64, i64)]| -> Vec<_> {
        directions.iter().flat_map(|&(x, y)| (1..=range).map(move |step| (x * step, y * step))).collect()
    };
    let rows = |row: &dyn Fn(i64) -> Vec<i64>| -> Vec<_> {
        let cells = (-range..=range).flat_map(|y| row(y).into_iter().map(move |x| (x, y)));
        cells.filter(|&cell| cell != (0, 0)).collect()
    };
    let centred = |half: &dyn Fn(i64) -> i64| rows(&|y| (-half(y)..=half(y)).collect());
    let every_other = |first: i64| rows(&|y| (-range + (y + range + first) % 2..=range).step_by(2).collect());
    let (axes, diagonals) = ([(1, 0), (-1, 0), (0, 1), (0, -1)], [(1, 1), (-1, -1), (1, -1), (-1, 1)]);
    match letter {
        'M' => centred(&|_| range),
        'N' => centred(&|y| range - y.abs()),
        'C' => centred(&|y| (range * (range + 1) - y * y).isqrt()),
        '2' => centred(&|y| (range * range - y * y).isqrt()),
        'L' => centred(&|y| if y < 0 { 2 * range + 1 + y } else { 2 * range - y }),
        'B' => every_other(1),
        'D' => every_other(0),
        '+' => arms(&axes),
        'X' => arms(&diagonals),
        '*' => arms(&[axes, diagonals].concat()),
        'A' => arms(&[&axes[..], &diagonals[..2]].concat()),
        '3' => arms(&[(0, -1), (-1, 0), (1, 1)]),
        '#' => rows(&|y| if y.abs() == 1 { (-range..=range).collect() } else { vec![-1, 1] }),
        'H' => rows(&|y| (-range + y.max(0)..=range + y.min(0)).collect()),
        _ => unreachable!(),
    }
}

/// A rule, as the naive stepper has it.
struct Naive {
    range: i64,
    /// What follows the N.
    spelling: String,
    weights: Vec<((i64, i64), i64)>,
    state_weights: Vec<i64>,
}

impl Naive {
    /// `noise` gives the weights, where the neighbourhood has a choice of them.
    fn new(form: &str, range: i64, states: usize, noise: &[u8]) -> Self {
        let square = CellRect::at(CellPos::default()).grown(range);
        let square = square.cells().map(|cell| (cell.x, cell.y));
        let mut state_weights: Vec<i64> = (0..states).map(|state| (state == 1).into()).collect();
        let mut noise = noise.iter().copied().cycle();
        let (letter, ending) = form.split_at(1);
        let (mut digits, mut weights) = (String::new(), Vec::new());
        match letter {
            "G" => {
                weights.extend(square.map(|(x, y)| ((x, y), (range + 1 - x.abs()) * (range + 1 - y.abs()))))
            }
            "@" => {
                let cells: Vec<_> = square.filter(|&cell| cell != (0, 0)).collect();
                for (four, byte) in cells.chunks(4).zip(noise) {
                    digits += &format!("{:x}", byte % 16);
                    weights.extend((0..4).map(|bit| (four[bit], i64::from(byte >> (3 - bit) & 1))));
                }
            }
            "W" => {
                for (cell, byte) in square.zip(noise.by_ref()) {
                    let (sign, is_negative) = (if ending.contains('2') { 128 } else { 8 }, byte % 5 == 0);
                    let width = if sign == 128 { 2 } else { 1 };
                    digits += &format!("{:0width$x}", byte % sign + if is_negative { sign } else { 0 });
                    weights.push((cell, i64::from(byte % sign) * if is_negative { -1 } else { 1 }));
                }
                if ending.contains(',') {
                    let weighed = noise.take(states - 1).map(|byte| i64::from(byte % 15 + 1));
                    state_weights = [0].into_iter().chain(weighed).collect();
                    digits.push(',');
                    digits.extend(state_weights.iter().map(|weight| format!("{weight:x}")));
                }
            }
            _ => weights.extend(neighbours(letter.parse().unwrap(), range).into_iter().map(|cell| (cell, 1))),
        }
        Self {
            range,
            spelling: format!("{letter}{digits}{}", ending.replace(['2', ','], "")),
            weights,
            state_weights,
        }
    }

    /// Each cell that has or is near a state, with its own state and its count.
    fn counts(&self, cells: &CellSet, topology: Topology) -> Vec<(CellPos, u8, i64)> {
        let states: FxHashMap<_, _> = cells.iter().collect();
        let state = |cell| topology.resolve(cell).and_then(|cell| states.get(&cell).copied()).unwrap_or(0);
        let reach = if self.spelling == "L" { 2 * self.range } else { self.range };
        let area = topology.board().or(cells.bounds().map(|bounds| bounds.grown(reach)));
        let corner = topology.board().map_or(CellPos::default(), |board| board.min);
        let count = |cell: CellPos| {
            let place = cell - corner;
            let is_flipped = self.spelling.ends_with('L') && (place.x + place.y) % 2 != 0;
            let weighed = self.weights.iter().map(|&((x, y), weight)| {
                weight
                    * self.state_weights
                        [usize::from(state(cell + CellPos::new(x, if is_flipped { -y } else { y })))]
            });
            weighed.sum()
        };
        area.into_iter().flat_map(CellRect::cells).map(|cell| (cell, state(cell), count(cell))).collect()
    }
}

fn world(rule: &str, topology: Topology, cells: &CellSet) -> World {
    let mut world = World::new(topology, Rule::parse(rule).unwrap()).unwrap();
    world.stamp(&cells.clone().into()).unwrap();
    world
}

fn scattered(area: CellRect, states: usize, noise: &[u8]) -> CellSet {
    let state =
        |byte: u8| if byte.is_multiple_of(4) { (usize::from(byte / 4) % states) as u8 } else { byte % 2 };
    area.cells().zip(noise.iter().cycle()).map(|(cell, &byte)| (cell, state(byte))).collect()
}

/// The lists are picked from the counts that occur, so that a count that is out by one shows.
fn assert_matches_naive(form: &str, range: i64, states: usize, topology: Topology, noise: &[u8]) {
    let naive = Naive::new(form, range, states, noise);
    let area = topology.board().unwrap_or(CellRect::spanning(CellPos::new(-9, 55), CellPos::new(8, 68)));
    let mut cells = scattered(area, states, noise);
    let mut met: Vec<_> = naive.counts(&cells, topology).iter().map(|&(.., count)| count).collect();
    met.retain(|&count| count > 0);
    met.sort();
    let list = |picks: &[u8]| -> Vec<i64> {
        let picked = picks.iter().filter_map(|&pick| met.get(usize::from(pick) * met.len() / 256..));
        picked
            .flat_map(|rest| rest.iter().take(met.len() / 12).copied())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .take(120)
            .collect()
    };
    let (survival, birth) = (list(&noise[..3]), list(&noise[3..6]));
    let spelt = |list: &[i64]| list.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let rule = format!("R{range},C{states},S{},B{},N{}", spelt(&survival), spelt(&birth), naive.spelling);
    let mut world = world(&rule, topology, &cells);
    for _ in 0..2 {
        let next = |(cell, state, count)| match state {
            0 => (cell, birth.contains(&count).into()),
            1 if survival.contains(&count) => (cell, 1),
            _ => (cell, ((usize::from(state) + 1) % states) as u8),
        };
        cells = naive.counts(&cells, topology).into_iter().map(next).collect();
        world.advance(1).unwrap();
        assert!(world.cells() == cells, "{rule} on {topology}");
    }
}

fn noise() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 509).no_shrink()
}

proptest! {
    #![proptest_config(proptest_config(1))]

    #[test]
    fn every_neighbourhood_matches_a_naive_count(noise in noise(), width in 21..45u32, height in 20..24u32) {
        let forms = "M N C 2 B D + X * # H A 3 L G @ @H @L W W2 WL W, W2,L".split(' ');
        for (form, &byte) in forms.zip(&noise) {
            let size = Size::new(width, height);
            for (turn, topology) in (0..).zip([Topology::Open, Topology::Dead(size), Topology::Wrap(size)]) {
                let (range, states) = (1 + (i64::from(byte) + 2 * turn) % 5, [2, 2, 3, 7][usize::from(byte) / 64]);
                assert_matches_naive(form, range, states, topology, &noise);
            }
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(1))]

    /// Most of these need sums of two or of four bytes.
    #[test]
    fn long_ranges_match_a_naive_count(noise in noise()) {
        for (form, range, side) in [("M", 8, 16), ("N", 12, 30), ("C", 10, 21), ("G", 15, 30), ("+", 33, 66)] {
            assert_matches_naive(form, range, 256, Topology::Wrap(Size::new(side + 1, side)), &noise);
        }
        assert_matches_naive("X", 20, 2, Topology::Open, &noise);
    }

    #[test]
    fn range_one_is_life_in_every_notation(noise in noise()) {
        let cells = scattered(CellRect::centred(Size::new(20, 20)), 2, &noise);
        let after = |rule| {
            let mut world = world(rule, Topology::Open, &cells);
            world.advance(30).unwrap();
            world.cells()
        };
        for rule in ["1,3,3,3,4", "R1,C0,M0,S2..3,B3..3,NM", "R1,C2,S2-3,B3", "R1,C0,S2-3,B3,NW111101111"] {
            assert!(after(rule) == after("life"), "{rule}");
        }
    }

    /// On a torus B0 can be run literally. What is kept is that, or its negative where the background is alive.
    #[test]
    fn b0_keeps_the_background_dead(noise in noise()) {
        let topology = Topology::Wrap(Size::new(19, 17));
        let naive = Naive::new("N", 2, 2, &noise);
        for (survival, stays_full) in [(3..=6, false), (7..=12, true)] {
            let rule = format!("R2,C0,S{}-{},B0-4,NN", survival.start(), survival.end());
            let negative = |cells: &CellSet| -> CellSet {
                naive.counts(cells, topology).into_iter().map(|(cell, state, _)| (cell, 1 - state)).collect()
            };
            let start = scattered(topology.extent(), 2, &noise);
            let mut world = world(&rule, topology, &start);
            let mut literal = if stays_full { negative(&start) } else { start };
            for generation in 1..=5 {
                let lives = |state, count| if state == 1 { survival.contains(&count) } else { count <= 4 };
                let counts = naive.counts(&literal, topology).into_iter();
                literal = counts.map(|(cell, state, count)| (cell, lives(state, count).into())).collect();
                world.advance(1).unwrap();
                let shown = if stays_full || generation % 2 == 1 { negative(&literal) } else { literal.clone() };
                assert!(world.cells() == shown && shown.population() > 9, "{rule} at {generation}");
            }
        }
    }
}

#[test]
fn one_cell_fills_its_whole_neighbourhood_at_the_longest_range() {
    let cell: CellSet = [(CellPos::new(3, -4), 1)].into_iter().collect();
    for (letter, population) in [('M', 1001 * 1001 - 1), ('N', 2 * 500 * 501)] {
        let mut world = world(&format!("R500,C0,S,B1,N{letter}"), Topology::Open, &cell);
        world.advance(1).unwrap();
        assert_eq!(
            (world.population(), world.bounds()),
            (population, cell.bounds().map(|cell| cell.grown(500)))
        );
    }
}

#[test]
fn a_board_is_at_least_twice_the_range() {
    let rule = Rule::parse("R9,C0,S1,B1").unwrap();
    assert!(World::new(Topology::Wrap(Size::new(18, 18)), rule).is_ok());
    assert_eq!(
        World::new(Topology::Dead(Size::new(99, 17)), rule).err(),
        Some(WorldError::SeesRoundBoard(18))
    );
}

#[test]
fn the_work_for_a_cell_is_fixed_or_grows_only_with_the_range() {
    let terms = |letter: char, range: usize| {
        let shape = notation::parse(&format!("R{range},C0,S,B,N{letter}")).unwrap().shape;
        Lines::covering(&shape.weights().collect::<Vec<_>>(), 2 * shape.reach() + 1).term_count()
    };
    "N+X*#HA3L".chars().for_each(|letter| assert_eq!(terms(letter, 9), terms(letter, 60), "{letter}"));
    "C2BD".chars().for_each(|letter| assert!(terms(letter, 60) <= 4 * 61, "{letter}"));
}
