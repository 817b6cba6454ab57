use proptest::collection::vec;
use proptest::prelude::*;

use super::matcher::Matcher;
use super::transitions::Table;
use super::*;
use crate::life::rules::family::Phase;

fn compile(text: &str) -> Result<Rule, Fault> {
    RuleFile::parse(text, 1).compile("Test")
}

fn near(rule: Rule) -> &'static dyn Range1Rule {
    let Stepper::Range1(near) = rule.family().unwrap().stepper() else { panic!("{rule} sees far") };
    near
}

fn table(text: &str) -> Table {
    let section = RuleFile::parse(text, 1).steps.unwrap();
    Table::parse(&section).unwrap()
}

/// Each neighbourhood, with its neighbours and each of its symmetries as the moves that generate it.
/// A move is a turn by so many neighbours, or 0 for the mirror.
type Kind = (&'static str, &'static str, &'static [(&'static str, &'static [usize])]);
const KINDS: [Kind; 4] = [
    (
        "vonNeumann",
        "N E S W",
        &[("rotate4", &[1]), ("rotate4reflect", &[1, 0]), ("reflect_horizontal", &[0])],
    ),
    (
        "Moore",
        "N NE E SE S SW W NW",
        &[
            ("rotate4", &[2]),
            ("rotate8", &[1]),
            ("rotate4reflect", &[2, 0]),
            ("rotate8reflect", &[1, 0]),
            ("reflect_horizontal", &[0]),
        ],
    ),
    (
        "hexagonal",
        "N E SE S W NW",
        &[("rotate2", &[3]), ("rotate3", &[2]), ("rotate6", &[1]), ("rotate6reflect", &[1, 0])],
    ),
    ("oneDimensional", "W E", &[("reflect", &[1])]),
];

/// A word of a transition is a state, or from `STATES` on, a variable.
const STATES: usize = 3;
const VARIABLES: usize = 9;

/// Tries every value of every variable, on every arrangement of the neighbours.
fn naive_next(
    lines: &[Vec<usize>],
    variables: &[Vec<usize>],
    centre: usize,
    arrangements: &[Vec<usize>],
) -> usize {
    for line in lines {
        let (&output, inputs) = line.split_last().unwrap();
        let repeats = |word: usize| word >= STATES && line.iter().filter(|&&other| other == word).count() > 1;
        let matches = arrangements.iter().filter_map(|neighbours| {
            let mut values = [None; STATES + VARIABLES];
            let fits = inputs.iter().zip([&centre].into_iter().chain(neighbours)).all(|(&word, &state)| {
                let allows =
                    if word < STATES { word == state } else { variables[word - STATES].contains(&state) };
                allows && *values[word].get_or_insert(state) == state
            });
            let rank =
                |word: usize| variables[word - STATES].iter().position(|&state| Some(state) == values[word]);
            let ranks: Vec<_> =
                (0..values.len()).rev().filter(|&word| fits && repeats(word)).map(rank).collect();
            fits.then(|| (ranks, values[output].filter(|_| output >= STATES).unwrap_or(output)))
        });
        if let Some((_, next)) = matches.min() {
            return next;
        }
    }
    centre
}

fn arrangements(neighbours: Vec<usize>, symmetry: &str, moves: &[usize]) -> Vec<Vec<usize>> {
    let mut all = std::collections::BTreeSet::new();
    let mut new = vec![neighbours];
    while let Some(ring) = new.pop() {
        if !all.insert(ring.clone()) {
            continue;
        }
        for &by in moves {
            let mut moved = ring.clone();
            if by == 0 {
                moved[1..].reverse()
            } else {
                moved.rotate_left(by)
            }
            new.push(moved);
        }
        if symmetry == "permute" {
            new.push([&[ring[1], ring[0]], &ring[2..]].concat());
        }
    }
    all.into_iter().collect()
}

proptest! {
    #![proptest_config(crate::testing::proptest_config(12))]

    #[test]
    fn the_tree_and_the_matcher_agree_with_a_naive_reading(
        variables in vec(vec(0..STATES, 2..7), VARIABLES),
        words in vec(vec(0..STATES + VARIABLES, 10), 1..40),
        blocks in vec(prop::array::uniform9(0..STATES as u8), 40),
    ) {
        for (shape, compass, symmetries) in KINDS {
            for &(symmetry, moves) in [("none", &[][..]), ("permute", &[1])].iter().chain(symmetries) {
                let count = compass.split(' ').count() + 1;
                let lines: Vec<_> = words.iter().map(|words| [&words[..count], &[words[words[9] % count]]].concat()).collect();
                let mut text = format!("@TABLE\nn_states:{STATES}\nneighborhood:{shape}\nsymmetries:{symmetry}\n");
                for (index, values) in variables.iter().enumerate() {
                    text += &format!("var v{index} = {values:?}\n").replace('[', "{").replace(']', "}");
                }
                let spell = |&word: &usize| if word < STATES { word.to_string() } else { format!("v{}", word - STATES) };
                text.extend(lines.iter().map(|line| line.iter().map(spell).collect::<Vec<_>>().join(",") + "\n"));

                let table = table(&text);
                let (tree, matcher) = (compiler::tree_of(&table).unwrap(), Matcher::new(&table));
                for &block in &blocks {
                    let at = |point| "NW N NE W C E SW S SE".split(' ').position(|it| it == point).unwrap();
                    let ring = compass.split(' ').map(|point| block[at(point)].into()).collect();
                    let expected = naive_next(&lines, &variables, block[4].into(), &arrangements(ring, symmetry, moves)) as u8;
                    let found = [tree.next(block, Phase::Even), matcher.next(block, Phase::Even)];
                    prop_assert_eq!(found, [expected; 2], "{:?} under\n{}", block, text);
                }
            }
        }
    }
}

#[test]
fn a_table_whose_tree_would_be_huge_is_matched() {
    // Each line asks for one state in two places, so a tree must remember all that it has seen.
    let mut text = String::from("@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute\n");
    let all: Vec<_> = (0..200).map(|state| state.to_string()).collect();
    text.extend("abcdefg".chars().map(|name| format!("var {name}={{{}}}\n", all.join(","))));
    text += "0,a,a,b,c,d,e,f,g,a\n";
    assert!(compiler::tree_of(&table(&text)).is_none());
    let rule = near(compile(&text).unwrap());
    assert_eq!(rule.next([9, 150, 3, 4, 0, 5, 150, 7, 8], Phase::Even), 150);
    assert_eq!(rule.next([9, 150, 3, 4, 0, 5, 151, 7, 8], Phase::Even), 0);
}

#[test]
fn a_tree_asks_in_gollys_order() {
    // The answer is the state of the cell that is asked about first: north, or north-west.
    for (neighbours, first) in [(4, 1), (8, 0)] {
        let mut text =
            format!("@TREE\nnum_states = 2\nnum_neighbors={neighbours}\nnum_nodes={}\n", 2 * neighbours + 1);
        text += "1 0 0\n1 1 1\n";
        text.extend((0..2 * neighbours - 2).map(|below| format!("{} {below} {below}\n", below / 2 + 2)));
        text += &format!("{} {} {}\n", neighbours + 1, 2 * neighbours - 2, 2 * neighbours - 1);
        let rule = near(compile(&text).unwrap());
        for place in 0..9 {
            let block = std::array::from_fn(|at| u8::from(at == place));
            assert_eq!(rule.next(block, Phase::Even), u8::from(place == first));
        }
    }
}

#[test]
fn colours_and_names() {
    let looks = |rest: &str| {
        let rule =
            compile(&format!("@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n{rest}")).unwrap();
        rule.family().unwrap().looks().unwrap()
    };
    let colours = |rest| looks(rest).iter().map(|look| look.colour).collect::<Vec<_>>();
    assert_eq!(colours(""), [[0, 0, 0], [255, 0, 0], [255, 128, 0], [255, 255, 0]]);
    assert_eq!(
        colours("@COLORS\n0 0 200  100 0 0 blue to red\n3 1 2 3 dark\n9 9 9 9\nnonsense\n@COLORS\n0 7 7 7"),
        [[0, 0, 0], [0, 0, 200], [50, 0, 100], [1, 2, 3]]
    );
    let names =
        looks("@NAMES\n# 1 no\n2  wire #2\n7 beyond").iter().map(|look| look.name.as_deref().unwrap_or(""));
    assert_eq!(names.collect::<Vec<_>>(), ["", "", "wire #2", ""]);
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let start = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    let all: String = (0..256).map(|state| format!("{state},")).collect();
    let vast = format!("var a={{{all}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c");
    for (text, cause) in [
        ("@RULE T\n@COLORS".into(), "line 1: the rule has no @TABLE"),
        (start.replace(":3", ":257"), "line 3: a rule has 2 to 256 states"),
        (start.replace("vonNeumann", "Margolus"), "line 4: the neighborhood \"Margolus\""),
        (start.replace("none", "rotate8"), "line 5: the symmetries of vonNeumann"),
        (start.replace("symmetries:none", "000001"), "line 5: the table must first give its symmetries"),
        (format!("{start}00001"), "line 6: \"00001\" is not a vonNeumann transition"),
        (format!("{start}000031"), "line 6: there is no state 3"),
        (format!("{start}0,0,q,0,0,1"), "line 6: \"q\" is neither"),
        (format!("{start}var a={{}}"), "line 6: the variable \"a\" has no states"),
        (format!("{start}var a={{1,2}}\n0,0,0,0,0,a"), "line 7: the output \"a\""),
        (format!("{start}000001\nsymmetries:rotate4"), "line 7: symmetries cannot change"),
        (start.replace(":3", ":256") + &vast, "line 9: with its bound variables"),
        (format!("{tree}1 0 2"), "line 5: there is no state 2"),
        (format!("{tree}1 0"), "line 5: \"1 0\" is not a node"),
        (format!("{tree}1 0 1\n3 0 0"), "line 6: 0 is not an earlier node"),
        (format!("{tree}1 0 1"), "line 5: the tree has 1 nodes"),
        (format!("{tree}1 0 1\n2 0 0"), "line 6: the last node must be of depth 5"),
    ] {
        let message = compile(&text).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
#[ignore = "needs Golly's rule files"]
fn the_built_in_tables_equal_gollys_on_every_neighbourhood() {
    for (name, _) in BUILT_IN {
        let text = std::fs::read_to_string(format!("/usr/share/golly/Rules/{name}.rule")).unwrap();
        let (ours, theirs) = (Rule::parse(name).unwrap(), compile(&text).unwrap());
        assert_eq!(ours.states(), theirs.states());
        let places: &[usize] =
            if name == "WireWorld" { &[0, 1, 2, 3, 4, 5, 6, 7, 8] } else { &[1, 3, 4, 5, 7] };
        let states = u32::from(ours.states());
        for number in 0..states.pow(places.len() as u32) {
            let mut block = [0; 9];
            (0..)
                .zip(places)
                .for_each(|(digit, &place)| block[place] = (number / states.pow(digit) % states) as u8);
            assert_eq!(
                near(ours).next(block, Phase::Even),
                near(theirs).next(block, Phase::Even),
                "{name} {block:?}"
            );
        }
    }
}
