//! Worlds that could never be listed, through the real binary and the public API.

mod common;

use common::Folder;
use life13h::Pattern;

/// A macrocell file of a square of side 2^`top_level`, with a blinker in every 8x8 cells.
fn blinkers(top_level: u32) -> String {
    // The first node is a leaf with a blinker. Each further node is four of the one before it.
    let mut macrocell = String::from("[M2]\n$$.***$\n");
    for level in 4..=top_level {
        let child = level - 3;
        macrocell += &format!("{level} {child} {child} {child} {child}\n");
    }
    macrocell
}

#[test]
fn every_spelling_of_a_count_and_every_engine_give_the_same_report() {
    let folder = Folder::new();
    let expected = folder.json("run acorn --gens 10000 --engine tiles");
    for flags in ["--gens 1e4", "--gens 10,000 --engine hashlife", "--gens 10^4 --engine hashlife --memory 1"]
    {
        assert_eq!(folder.json(&format!("run acorn {flags}")), expected, "{flags}");
    }
    assert_eq!(folder.json("run pulsar --gens 1e18")["population"], 56);
    let (status, _, _) = folder.run("run pulsar --gens 2^60");
    assert_eq!(status, 2);
}

#[test]
fn a_population_past_64_bits_is_exact_in_reports() {
    let folder = Folder::new();
    folder.write("many.mc", blinkers(45));
    let population = (3u128 << 84).to_string();
    assert!(folder.succeed("run many.mc --gens 1e9").contains(&population));
    assert!(folder.succeed("run many.mc --json").contains(&format!("\"population\":{population},")));
    folder.succeed("run many.mc --gens 1 --csv curve.csv");
    assert!(folder.read("curve.csv").ends_with(&format!("1,{population}\n")));
}

#[test]
fn the_public_interface_counts_walks_and_writes_a_world_past_64_bits() {
    let pattern = Pattern::parse(blinkers(45)).unwrap();
    let world = pattern.to_world().unwrap();
    assert_eq!(world.population(), u64::MAX);
    assert_eq!(world.exact_population(), 3 << 84);

    let corner = -(1 << 44);
    let first_cells: Vec<_> = world.cells().take(4).collect();
    assert_eq!(first_cells, [1, 2, 3, 9].map(|x| (corner + x, corner + 3, 1)));

    // RLE cannot hold so many cells, so `to_rle`, which cannot fail, gives a macrocell file.
    assert!(pattern.write_rle(Vec::new()).is_err());
    let world_read_back = Pattern::parse(pattern.to_rle()).unwrap().to_world().unwrap();
    assert_eq!(world_read_back.to_pattern(), world.to_pattern());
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
        let (status, _, stderr) = folder.run(&format!("run many.mc {flags}"));
        assert_eq!(status, 1, "{flags}: {stderr}");
        assert!(stderr.contains(cause), "{flags}: {stderr}");
    }
    assert_eq!(folder.names(), ["many.mc"]);

    let report = folder.json("run many.mc --gens 999 -o later.mc.gz");
    assert_eq!(folder.json("run later.mc.gz"), report);
    folder.succeed("render later.mc.gz --raw -o many.png");
}

#[test]
fn a_glider_stops_at_the_limit_of_space_and_is_saved_there() {
    let folder = Folder::new();
    let (status, _, stderr) = folder.run("run glider --gens 1e18 -o far.rle.gz");
    assert_eq!(status, 1, "{stderr}");
    assert!(stderr.contains("10^15 cells from the origin"), "{stderr}");
    assert_eq!(folder.json("run far.rle.gz")["bounds"]["y"], 999_999_999_999_998u64);
}
