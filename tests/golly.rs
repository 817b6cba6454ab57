//! Golly continues our files to the same cells. These tests need `bgolly`, and so run only with `--ignored`.

mod common;

use std::process::Command;

use common::Folder;

const PLAIN_EDGES: [&str; 3] = ["dead", "wrap", "open"];
/// A result that is no longer than this has all but died out, and would prove nothing.
const TRIVIAL_LENGTH: usize = 9;

/// One run of `bgolly`.
struct GollyRun<'a> {
    algorithm: &'a str,
    input: &'a str,
    output: &'a str,
    /// Golly counts from the generation in the file, so reaching the right one shows that it has read that too.
    last_generation: u64,
    step: u64,
}

impl GollyRun<'_> {
    /// Returns the text of the output file.
    fn run_in(&self, folder: &Folder) -> String {
        let output = Command::new("bgolly")
            .args(["-q", "-q", "-a", self.algorithm, "-s", "/usr/share/golly/Rules/"])
            .args(["-m", &self.last_generation.to_string(), "-i", &self.step.to_string()])
            .args(["-o", self.output, self.input])
            .current_dir(folder.path(""))
            .output()
            .expect("bgolly is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        folder.read(self.output)
    }
}

/// The cells of an RLE file, without its comments, its header, its line breaks, or a rule file after its end.
fn rle_cells(rle: &str) -> String {
    let lines: String = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
    let (cells, _) = lines.split_once('!').expect("the cells have an end");
    cells.to_string()
}

/// The cells that a saved file has at `last_generation`, as Golly works them out one generation at a time.
fn cells_from_golly(folder: &Folder, algorithm: &str, input: &str, last_generation: u64) -> String {
    let run = GollyRun { algorithm, input, output: "golly.rle", last_generation, step: 1 };
    rle_cells(&run.run_in(folder))
}

/// The cells that a saved file has after so many more generations, as we work them out.
fn cells_from_us(folder: &Folder, input: &str, generations: u64) -> String {
    let cells = rle_cells(&folder.succeed(&format!("run {input} --gens {generations} -o -")));
    assert!(cells.len() > TRIVIAL_LENGTH, "the pattern died out: {}", folder.read(input));
    cells
}

fn algorithm_for(rule: &str) -> &'static str {
    if rule.contains(',') {
        "Larger than Life"
    } else if rule.matches('/').count() == 2 || rule.ends_with("/5") {
        "Generations"
    } else {
        "QuickLife"
    }
}

/// Runs a soup for 9 generations, and then for 60 more both here and in Golly. `edges` is a value of `--edges`, or a
/// suffix to the rule such as `:S37`.
fn assert_golly_agrees(rule: &str, edges: &str) {
    let folder = Folder::new();
    let world = if edges.starts_with(':') {
        format!("--rule {rule}{edges}")
    } else {
        format!("--size 71x46 --rule {rule} --edges {edges}")
    };
    folder.succeed(&format!("run --seed 3 --density 0.3 {world} --gens 9 -o saved.rle"));
    let expected = cells_from_golly(&folder, algorithm_for(rule), "saved.rle", 9 + 60);
    assert_eq!(cells_from_us(&folder, "saved.rle", 60), expected, "{rule} with {edges} edges");
}

#[test]
#[ignore = "needs bgolly"]
fn every_kind_of_rule_with_every_kind_of_edge() {
    for rule in [
        "B3/S23",
        "B36/S125",
        "345/2/4",
        "2/23/40",
        "B2-a/S12",
        "B24/S35H",
        "B13/S012V",
        "23/2-a/5",
        "2345/2/3H",
        "B2o3m/S2m34-oH",
        "W110",
        "MAPaDSWeA/5",
        "MAPQRYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
    ] {
        for edges in PLAIN_EDGES {
            assert_golly_agrees(rule, edges);
        }
    }
}

/// Golly 3.3 has only these three neighbourhoods, and no HROT.
#[test]
#[ignore = "needs bgolly"]
fn larger_than_life() {
    for rule in [
        "3,14,19,14,24",
        "R2,C5,M0,S3..9,B5..7,NM",
        "R7,C0,M1,S20..45,B25..38,NN",
        "R4,C3,M0,S9..25,B12..20,NC",
    ] {
        for edges in PLAIN_EDGES {
            assert_golly_agrees(rule, edges);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn b0_on_the_open_plane() {
    for rule in ["B0123478/S01234678", "B013568/S01", "B01/S3H", "B02-a/S1e2"] {
        assert_golly_agrees(rule, "open");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn history_with_every_marking() {
    // The polynomial scatters these states over the pattern with no regularity.
    let states = b".A.AB.CD.E.A.A.AB.CD.E.AF";
    let mut rows = Vec::new();
    for y in 0..30 {
        let mut row = String::new();
        for x in 0..40 {
            let scattered = (x * x + 7 * x * y + y * y * y) % 97;
            row.push(char::from(states[scattered % states.len()]));
        }
        rows.push(row);
    }
    let folder = Folder::new();
    folder.write("first.rle", format!("x = 40, y = 30, rule = LifeHistory\n{}!", rows.join("$")));
    folder.succeed("run first.rle -o saved.rle");
    let expected = cells_from_golly(&folder, "RuleLoader", "saved.rle", 60);
    assert_eq!(cells_from_us(&folder, "saved.rle", 60), expected);
}

#[test]
#[ignore = "needs bgolly"]
fn twisted_shifted_and_endless_boards() {
    for edges in [
        "klein",
        "cross",
        ":S37",
        ":T40+7,31",
        ":T40-7,31",
        ":T40,31+2",
        ":K41*,30",
        ":K40*+1,30",
        ":K41,30*+1",
        ":K41*+1,30",
        ":T0,30",
        ":T31,0",
        ":P0,30",
        ":P31,0",
    ] {
        for rule in ["B34/S34", "345/2/4", "B24/S35H"] {
            assert_golly_agrees(rule, edges);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_hensel_letter() {
    let letters_by_count = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    for (count, letters) in ('1'..).zip(letters_by_count) {
        // Births on the other odd counts keep the soup busy, so that every neighbourhood turns up.
        let other_births = "1357".replace(count, "");
        for letter in letters.chars() {
            assert_golly_agrees(&format!("B{other_births}{count}{letter}/S0246"), "wrap");
        }
    }
}

/// The nodes of the macrocell file that `run` writes. Equal cells in equal places give equal lines.
fn macrocell_nodes(folder: &Folder, arguments: &str) -> Vec<String> {
    folder.succeed(&format!("run {arguments} -o nodes.mc"));
    let text = folder.read("nodes.mc");
    text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

#[test]
#[ignore = "needs bgolly"]
fn it_continues_our_macrocell_files() {
    for (world, first_generation, algorithm, step) in [
        ("gosper-gun", 1_000_003, "HashLife", 1 << 30),
        ("--seed 2 --size 90x70 --density 0.4 --edges open --rule B36/S23", 77, "HashLife", 5000),
        ("--seed 2 --size 40x40 --density 0.4 --edges open --rule 345/2/4", 21, "Generations", 300),
        ("--seed 2 --size 40x40 --density 0.4 --edges open --rule 2/13/21", 21, "Generations", 100),
    ] {
        let folder = Folder::new();
        folder.succeed(&format!("run {world} --gens {first_generation} -o saved.mc.gz"));
        let last_generation = first_generation + step;
        let run = GollyRun { algorithm, input: "saved.mc.gz", output: "golly.mc", last_generation, step };
        run.run_in(&folder);

        let our_nodes = macrocell_nodes(&folder, &format!("saved.mc.gz --gens {step} --engine hashlife"));
        assert!(our_nodes.len() > TRIVIAL_LENGTH, "{world}");
        assert!(our_nodes == macrocell_nodes(&folder, "golly.mc"), "{world}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn it_continues_our_patterns_under_rule_files() {
    let built_in = ["WireWorld", "Langtons-Ant", "Langtons-Loops"];
    // These are tables of two and of many states, and trees of 4 and of 8 neighbours.
    let from_golly = ["Banks-I", "Tempesti", "HPP", "Ed-rep", "Caterpillars"];
    for rule in built_in.into_iter().chain(from_golly) {
        for (edges, saved) in [("open", "saved.rle"), ("open", "saved.mc"), ("wrap", "saved.rle")] {
            let folder = Folder::new();
            let soup = format!("--seed 3 --density 0.6 --size 41x30 --rule {rule} --edges {edges}");
            folder.succeed(&format!("run {soup} --gens 1 -o {saved}"));
            let expected = cells_from_golly(&folder, "RuleLoader", saved, 1 + 30);
            assert_eq!(cells_from_us(&folder, saved, 30), expected, "{rule} {edges} {saved}");
        }
    }
}
