//! Worlds that could never be listed, through the real binary and the public API.

mod common;

use common::Folder;
use life13h::Pattern;
use serde_json::Value;

/// A square of side 2^`power`, with a blinker in every 8x8 cells.
fn blinkers(power: u32) -> String {
    let branches = (4..=power).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n$$.***$\n{}", branches.collect::<String>())
}

fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.succeed(&format!("run {arguments} --json"))).unwrap()
}

#[test]
fn every_spelling_of_a_count_and_every_engine_give_the_same_report() {
    let folder = Folder::new();
    let expected = report(&folder, "acorn --gens 10000 --engine tiles");
    for flags in ["--gens 1e4", "--gens 10,000 --engine hashlife", "--gens 10^4 --engine hashlife --memory 1"]
    {
        assert_eq!(report(&folder, &format!("acorn {flags}")), expected, "{flags}");
    }
    assert_eq!(report(&folder, "pulsar --gens 1e18")["population"], 56);
    assert_eq!(folder.run("run pulsar --gens 2^60").0, 2);
}

#[test]
fn a_population_past_64_bits_is_exact() {
    let folder = Folder::new();
    folder.write("many.mc", blinkers(45));
    let cells = (3u128 << 84).to_string();
    assert!(folder.succeed("run many.mc --gens 1e9").contains(&cells));
    assert!(folder.succeed("run many.mc --json").contains(&format!("\"population\":{cells},")));
    folder.succeed("run many.mc --gens 1 --csv curve.csv");
    assert!(folder.read("curve.csv").ends_with(&format!("1,{cells}\n")));

    let pattern = Pattern::parse(blinkers(45)).unwrap();
    let world = pattern.to_world().unwrap();
    assert_eq!((world.population(), world.exact_population()), (u64::MAX, 3 << 84));
    let corner = -(1 << 44);
    assert!(world.cells().take(4).eq([1, 2, 3, 9].map(|x| (corner + x, corner + 3, 1))));
    assert!(pattern.write_rle(Vec::new()).is_err());
    assert_eq!(
        Pattern::parse(pattern.to_rle()).unwrap().to_world().unwrap().to_pattern(),
        world.to_pattern()
    );
}

#[test]
fn what_needs_every_cell_is_refused_and_a_tree_is_saved() {
    let folder = Folder::new();
    folder.write("many.mc", blinkers(24));
    for (flags, cause) in [
        ("-o many.rle", "save it as .mc"),
        ("--census", "10 million cells"),
        ("--until-stable", "too many to go through"),
        ("--gens 1 --engine tiles", "memory limit"),
        ("--size 320x200", "does not fit"),
    ] {
        let (status, _, errors) = folder.run(&format!("run many.mc {flags}"));
        assert!(status == 1 && errors.contains(cause), "{flags}: {errors}");
    }
    assert_eq!(folder.names(), ["many.mc"]);
    let saved = report(&folder, "many.mc --gens 999 -o later.mc.gz");
    assert_eq!(report(&folder, "later.mc.gz"), saved);
    folder.succeed("render later.mc.gz --raw -o many.png");
}

#[test]
fn a_glider_stops_at_the_limit_of_space_and_is_saved_there() {
    let folder = Folder::new();
    let (status, _, errors) = folder.run("run glider --gens 1e18 -o far.rle.gz");
    assert!(status == 1 && errors.contains("10^15 cells from the origin"), "{errors}");
    assert_eq!(report(&folder, "far.rle.gz")["bounds"]["y"], 999_999_999_999_998u64);
}
