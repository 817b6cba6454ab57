//! Golly continues our files to the same cells. Needs `bgolly`: run with `--ignored`.

mod common;

use std::process::Command;

use common::Folder;

fn cells(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

/// Runs a soup for 9 generations, and then for 60 more both here and in Golly.
fn assert_golly_agrees(rule: &str, edges: &str) {
    let folder = Folder::new();
    let world = match edges.strip_prefix(':') {
        Some(_) => format!("--rule {rule}{edges}"),
        None => format!("--size 71x46 --rule {rule} --edges {edges}"),
    };
    folder.succeed(&format!("run --seed 3 --density 0.3 {world} --gens 9 -o saved.rle"));
    let algorithm = match rule {
        _ if rule.contains(',') => "Larger than Life",
        _ if rule.matches('/').count() == 2 || rule.ends_with("/5") => "Generations",
        _ => "QuickLife",
    };
    // Golly counts from the generation in the file, so this also checks that it read that.
    let arguments = ["-q", "-q", "-a", algorithm, "-m", "69", "-i", "1", "-o", "golly.rle", "saved.rle"];
    let golly = Command::new("bgolly")
        .args(arguments)
        .current_dir(folder.path(""))
        .output()
        .expect("bgolly is installed");
    assert!(golly.status.success(), "{}", String::from_utf8_lossy(&golly.stderr));

    let ours = folder.succeed("run saved.rle --gens 60 -o -");
    assert!(cells(&ours).len() > 9, "{rule} died out");
    assert_eq!(cells(&ours), cells(&folder.read("golly.rle")), "{rule} with {edges} edges");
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
        ["dead", "wrap", "open"].into_iter().for_each(|edges| assert_golly_agrees(rule, edges));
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
        ["dead", "wrap", "open"].into_iter().for_each(|edges| assert_golly_agrees(rule, edges));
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
    let folder = Folder::new();
    let row = |y: usize| {
        (0..40)
            .map(|x| b".A.AB.CD.E.A.A.AB.CD.E.AF"[(x * x + 7 * x * y + y * y * y) % 97 % 25] as char)
            .collect()
    };
    let rows: Vec<String> = (0..30).map(row).collect();
    folder.write("first.rle", format!("x = 40, y = 30, rule = LifeHistory\n{}!", rows.join("$")));
    folder.succeed("run first.rle -o saved.rle");
    let arguments = "-q -q -a RuleLoader -s /usr/share/golly/Rules/ -m 60 -i 1 -o golly.rle saved.rle";
    let golly =
        Command::new("bgolly").args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
    assert!(golly.status.success(), "{}", String::from_utf8_lossy(&golly.stderr));
    assert_eq!(cells(&folder.succeed("run saved.rle --gens 60 -o -")), cells(&folder.read("golly.rle")));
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
        ["B34/S34", "345/2/4", "B24/S35H"].into_iter().for_each(|rule| assert_golly_agrees(rule, edges));
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_hensel_letter() {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    for (count, letters) in (1..).zip(letters) {
        for letter in letters.chars() {
            let others: String =
                (1..=7).step_by(2).filter(|&other| other != count).map(|other| other.to_string()).collect();
            assert_golly_agrees(&format!("B{others}{count}{letter}/S0246"), "wrap");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn it_continues_our_macrocell_files() {
    for (world, algorithm, generations) in [
        ("gosper-gun --gens 1000003", "HashLife", 1 << 30),
        ("--seed 2 --size 90x70 --density 0.4 --edges open --rule B36/S23 --gens 77", "HashLife", 5000),
        ("--seed 2 --size 40x40 --density 0.4 --edges open --rule 345/2/4 --gens 21", "Generations", 300),
        ("--seed 2 --size 40x40 --density 0.4 --edges open --rule 2/13/21 --gens 21", "Generations", 100),
    ] {
        let folder = Folder::new();
        folder.succeed(&format!("run {world} -o saved.mc.gz"));
        let first: u64 = world.rsplit(' ').next().unwrap().parse().unwrap();
        let (last, stride) = ((first + generations).to_string(), generations.to_string());
        let arguments =
            ["-q", "-q", "-a", algorithm, "-m", &last, "-i", &stride, "-o", "golly.mc", "saved.mc.gz"];
        let golly = Command::new("bgolly").args(arguments).current_dir(folder.path("")).output().unwrap();
        assert!(golly.status.success(), "{}", String::from_utf8_lossy(&golly.stderr));

        // Both are written out by us, so equal cells in equal places are equal lines.
        let nodes = |arguments: &str| {
            folder.succeed(&format!("run {arguments} -o nodes.mc"));
            folder
                .read("nodes.mc")
                .lines()
                .filter(|line| !line.starts_with('#'))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let ours = nodes(&format!("saved.mc.gz --gens {generations} --engine hashlife"));
        assert!(ours.lines().count() > 9 && ours == nodes("golly.mc"), "{world}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn it_continues_our_patterns_under_rule_files() {
    let built_in = ["WireWorld", "Langtons-Ant", "Langtons-Loops"];
    // Tables of two and of many states, and trees of 4 and of 8 neighbours.
    for rule in built_in.into_iter().chain(["Banks-I", "Tempesti", "HPP", "Ed-rep", "Caterpillars"]) {
        for (edges, saved) in [("open", "saved.rle"), ("open", "saved.mc"), ("wrap", "saved.rle")] {
            let folder = Folder::new();
            let soup = format!("--seed 3 --density 0.6 --size 41x30 --rule {rule} --edges {edges}");
            folder.succeed(&format!("run {soup} --gens 1 -o {saved}"));
            let golly = Command::new("bgolly")
                .args("-q -q -a RuleLoader -s /usr/share/golly/Rules/ -m 31 -i 1 -o golly.rle".split(' '))
                .arg(saved)
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert!(golly.status.success(), "{}", String::from_utf8_lossy(&golly.stderr));

            let cells = |rle: &str| {
                let pattern = rle.split('!').next().unwrap();
                pattern.lines().filter(|line| !line.starts_with(['#', 'x'])).collect::<String>()
            };
            let ours = cells(&folder.succeed(&format!("run {saved} --gens 30 -o -")));
            assert!(ours.len() > 9 && ours == cells(&folder.read("golly.rle")), "{rule} {edges} {saved}");
        }
    }
}
