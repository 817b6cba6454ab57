//! What scripts and stored files rely on. A failure here is a broken promise: fix the program, not the test.

mod common;

use common::Folder;
use life13h::{Edges, Pattern, Rule, World};
use serde_json::json;

/// The last line of the RLE that `run` writes, which holds all the cells of a small world.
fn rle_cells(arguments: &str) -> String {
    let rle = Folder::new().succeed(&format!("run {arguments} -o -"));
    rle.lines().last().unwrap().to_string()
}

fn cells_of(world: &World) -> Vec<(i64, i64, u8)> {
    world.cells().collect()
}

#[test]
fn a_seed_gives_the_same_soup() {
    assert_eq!(rle_cells("--seed 1 --size 9x4 --cells 12"), "o$2o2bo2bo$7bo$5o2bo!");
    assert_eq!(rle_cells("--seed 18446744073709551615 --size 9x4 --density 0.8"), "5o2bo$b8o$b8o$5ob2o!");

    let soup = World::soup(320, 200, Edges::Dead, Rule::default(), 4000, 1).unwrap();
    assert_eq!(soup.to_pattern().to_rle(), Folder::new().succeed("run --seed 1 -o -"));
    let mut digest = 0u64;
    for (x, y, _) in soup.cells() {
        digest = digest.wrapping_mul(1_000_003) ^ (y * 320 + x) as u64;
    }
    assert_eq!(digest, 12_432_323_776_200_023_619);
}

#[test]
fn run_keeps_its_fields() {
    let folder = Folder::new();
    let report = folder.json("run r-pentomino --until-stable --census");
    let expected = json!({
        "generation": 1103,
        "population": 116,
        "rule": "B3/S23",
        "edges": "open",
        "size": null,
        "seed": null,
        "bounds": {"x": -241, "y": -259, "width": 501, "height": 525},
        "stable": {"generation": 1103, "period": 2}
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(field), Some(value), "{field}");
    }
    assert_eq!(report["census"][0], json!({"code": "xs4_33", "name": "block", "count": 8}));

    let report = folder.json("run --seed 7 --size 9x8 --cells 1 --edges wrap --gens 1");
    assert_eq!(report["size"], json!({"width": 9, "height": 8}));
    assert_eq!(report["seed"], json!(7));
    assert_eq!(report["bounds"], json!(null));

    let report = folder.json("run gosper-gun --until-stable --gens 50");
    assert_eq!(report.get("stable"), Some(&json!(null)));

    let report = folder.json("run acorn --census");
    assert_eq!(report["census"], json!([{"code": null, "name": "active", "count": 7}]));
}

#[test]
fn search_keeps_its_fields() {
    let folder = Folder::new();
    let lifespans = [1, 2, 3].map(|seed| {
        let report = folder.json(&format!("run --seed {seed} --until-stable"));
        report["generation"].as_u64().unwrap()
    });
    let (longest_lifespan, its_seed) = lifespans.into_iter().zip(1..).max().unwrap();

    let report = folder.json("search --seed 1 --soups 3 --top 1 --find block");
    assert_eq!(report["soups"], 3);
    assert_eq!(report["first_seed"], 1);
    assert_eq!(report["unsettled"], 0);
    assert_eq!(report["generations"], lifespans.iter().sum::<u64>());
    assert_eq!(report["longest"], json!([{"seed": its_seed, "generation": longest_lifespan}]));
    assert_eq!(report["found"], json!([1, 2, 3]));

    let census = report["census"].as_array().unwrap();
    let block = census.iter().find(|entry| entry["name"] == "block").unwrap();
    assert_eq!(block["code"], "xs4_33");
    assert_eq!(block["seed"], 1);
    assert!(block["count"].as_u64() > Some(50));
}

#[test]
fn patterns_keeps_its_fields() {
    let report = Folder::new().json("patterns");
    let first = &report["patterns"][0];
    for field in ["name", "title", "group", "rule", "population", "behaviour", "description", "discoverer"] {
        assert!(first.get(field).is_some(), "{field}");
    }
}

/// The command that opens the window has no name.
const WINDOW_COMMAND: &str = "";

/// `flags` is a list with spaces between.
fn assert_takes(command: &str, flags: &str) {
    let help = Folder::new().succeed(&format!("{command} -h"));
    for flag in flags.split(' ') {
        assert!(help.contains(&format!(" {flag} ")), "{command} {flag}");
    }
}

#[test]
fn every_flag_is_still_there() {
    let world = "--cells --density --seed --size --edges --rule --threads --memory";
    let view = "--look --no-bezel --aspect --window --scheme --speed --fps";
    assert_takes(
        WINDOW_COMMAND,
        &format!("{world} {view} --fullscreen --paused --auto --resume -o, --output --json"),
    );
    assert_takes("run", &format!("{world} --gens --until-stable --census --csv -o, --output --json"));
    assert_takes("render", &format!("{world} {view} --gens --frames --raw -o, --output"));
    assert_takes("search", &format!("{world} --soups --top --find --gens --json"));
}

#[test]
fn usage_errors_exit_with_2_and_failures_with_1() {
    let folder = Folder::new();
    folder.write("board.rle", "#N Q\nx = 1, y = 1, rule = B3/S23:Q9,9\no!");
    for (arguments, expected_status, cause) in [
        ("--fps 71", 2, "1 to 70"),
        ("--cells -1", 2, "whole number"),
        ("--cells 64001", 2, "the most is 64000"),
        ("--cells 1 --density 1", 2, "cannot be used with"),
        ("--density 35", 2, "0% to 100%"),
        ("--size 32769x1", 2, "1 to 32768"),
        ("--window 1x1", 2, "320x200 to"),
        ("--scheme pink", 2, "rainbow"),
        ("acorn --seed 1", 2, "cannot be used with"),
        ("run --rule B0/S/3 --edges open", 2, "B0"),
        ("run --rule /2/3 --census", 2, "two-state"),
        ("run -o a.doc", 2, ".rle"),
        ("render -o a.jpg", 2, ".png or .gif"),
        ("render --raw --look sharp -o a.png", 2, "cannot be used with"),
        ("search --find pulser", 2, "pulsar"),
        ("search --seed 18446744073709551615", 2, "last seed"),
        ("run acron", 1, "did you mean \"acorn\""),
        ("run board.rle", 1, "board.rle: line 2: "),
        ("run gosper-gun --size 20x20", 1, "36x9 and does not fit on the 20x20"),
        ("run --gens 999999999999 -o missing/a.rle", 1, "cannot write missing/a.rle"),
    ] {
        let (status, stdout, stderr) = folder.run(arguments);
        assert_eq!(status, expected_status, "{arguments}: {stderr}");
        assert_eq!(stdout, "", "{arguments}");
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
        if status == 1 {
            assert_eq!(stderr.lines().count(), 1, "{stderr}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_render() {
    let (status, _, stderr) = Folder::new().run("--cells 4000 --fps 10");
    assert_eq!(status, 1, "{stderr}");
    assert!(stderr.contains("display"), "{stderr}");
    assert!(stderr.contains("life13h render"), "{stderr}");
}

#[test]
fn files_stored_by_the_first_release_open_whole() {
    let stored = include_str!("stored/saved.rle");
    let saved = Pattern::parse(stored).unwrap();
    let world = saved.to_world().unwrap();
    assert_eq!(saved.name(), Some("Brian's Brain ship"));
    assert_eq!(world.generation(), 7);
    assert_eq!(world.edges(), Edges::Wrap);
    assert_eq!(cells_of(&world), [(-1, -8, 1), (0, -8, 1), (-1, -7, 2), (0, -7, 2)]);
    // Lines are compared, because a checkout may have changed the line ends.
    assert_eq!(saved.to_rle().lines().collect::<Vec<_>>(), stored.lines().collect::<Vec<_>>());

    let autosave = Pattern::parse(include_str!("stored/drawing-1798181468-a7714613-0.rle")).unwrap();
    let world = autosave.to_world().unwrap();
    assert_eq!(world.edges(), Edges::Dead);
    assert_eq!(world.rule(), Rule::default());
    assert_eq!(cells_of(&world), [(0, 0, 1), (1, 0, 1), (2, 0, 1)]);
}

#[test]
fn the_library_interface_works_and_refuses_politely() {
    let mut world = World::new(5, 5, Edges::Dead, "B3/S23".parse().unwrap()).unwrap();
    for x in -1..=2 {
        world.set(x, 0, 1).unwrap();
    }
    world.set(2, 0, 0).unwrap();
    world.advance(1).unwrap();
    assert_eq!(world.population(), 3);
    assert_eq!(world.get(0, -1), 1);
    assert_eq!(world.get(-1, 0), 0);
    assert_eq!(world.get(i64::MAX, 0), 0);

    assert!(world.set(3, 0, 1).is_err(), "the cell is off the board");
    assert!(world.set(0, 0, 2).is_err(), "Life has no state 2");
    assert!(world.advance(u64::MAX).is_err());
    assert!(World::new(0, 5, Edges::Wrap, Rule::default()).is_err());
    assert!("B9".parse::<Rule>().is_err());

    let acorn = Pattern::built_in("acorn").unwrap().to_world().unwrap();
    assert_eq!(acorn.get(i64::MIN, i64::MAX), 0);
}

#[test]
fn stored_files_run_under_the_rule_table_that_they_carry() {
    for stored in [include_str!("stored/carrying.rle"), include_str!("stored/carrying.mc")] {
        let mut world = Pattern::parse(stored).unwrap().to_world().unwrap();
        world.advance(1).unwrap();
        assert_eq!(world.rule().to_string(), "Drift");
        assert_eq!(
            cells_of(&world),
            [(-1, -1, 2), (0, -1, 1), (2, -1, 2), (3, -1, 1), (-1, 0, 2), (0, 0, 2)]
        );
    }
}

#[test]
fn render_takes_fullscreen_though_its_help_does_not_show_it() {
    let folder = Folder::new();
    folder.succeed("render block --fullscreen --window 320x200 -o a.png");
    assert!(!folder.succeed("render --help").contains("--fullscreen"));
}

#[test]
fn a_symmetric_soup_is_the_one_that_its_seed_has_always_given() {
    for (symmetry, expected) in [
        ("C2", "b2obo$o2bobo$o4bo$bo4bo$bobo2bo$2bob2o!"),
        ("C4", "o2b3o$o2bo$2o$4b2o$2bo2bo$3o2bo!"),
        ("D2", "b5o$2bobo$bo3bo$obobobo$3bo$o5bo!"),
        ("D4", "o2bo2bo$o5bo$2b3o$2b3o$o5bo$o2bo2bo!"),
        ("D8", "ob2obo2$ob2obo$ob2obo2$ob2obo!"),
    ] {
        let cells = rle_cells(&format!("--seed 1 --size 7x6 --cells 16 --symmetry {symmetry}"));
        assert_eq!(cells, expected, "{symmetry}");
    }
}

#[test]
fn identify_keeps_its_fields() {
    let folder = Folder::new();
    let report = folder.json("identify xq4_153");
    let fields = "kind period dx dy speed code name min_population max_population heat bounds emits settles rule title author comments";
    for field in fields.split(' ') {
        assert!(report.get(field).is_some(), "{field}");
    }
    assert_eq!(report["kind"], "spaceship");
    assert_eq!(report["speed"], "c/4 diagonal");
    assert_eq!(report["name"], "glider");

    let report = folder.json("identify gosper-gun");
    assert_eq!(report["emits"], json!([{"code": "xq4_153", "name": "glider", "count": 1}]));
}

#[test]
fn the_flags_of_the_second_release_are_still_there() {
    let world = "--symmetry --rules --engine";
    let camera = "--zoom --center --follow";
    assert_takes(WINDOW_COMMAND, &format!("{world} {camera} --demo --no-intro"));
    assert_takes("run", world);
    assert_takes("render", &format!("{world} {camera} --loop"));
    assert_takes("search", world);
    assert_takes(
        "identify",
        &format!("{world} --cells --density --seed --size --edges --rule --gens --json"),
    );
}

#[test]
fn a_stored_macrocell_file_opens_whole() {
    let saved = Pattern::parse(include_str!("stored/saved.mc")).unwrap();
    let world = saved.to_world().unwrap();
    assert_eq!(saved.name(), Some("Gosper glider gun"));
    assert_eq!(world.generation(), 3_000_000);
    // The gun has 36 cells, and adds a glider every 30 generations.
    assert_eq!(world.population(), 36 + 5 * 100_000);
}

#[test]
fn stored_links_open_the_same_worlds() {
    let links: Vec<serde_json::Value> = serde_json::from_str(include_str!("stored/links.json")).unwrap();
    for stored in links {
        let link = stored["link"].as_str().unwrap();
        let report = Folder::new().json(&format!("run {link}"));
        for (field, value) in stored["report"].as_object().unwrap() {
            assert_eq!(report.get(field), Some(value), "{field} of {link}");
        }
    }
}

#[test]
fn the_flags_of_the_third_release_are_still_there() {
    assert_takes(WINDOW_COMMAND, "--mode");
    assert_takes("render", "--mode --plain");
    assert_takes("search", "--root");
    assert_takes("collide", "--find --rule --json");
    assert_takes("check", "--json");
    assert_eq!(Folder::new().json("run pulsar --size fit")["size"], json!({"width": 13, "height": 13}));
}

/// `fields` is a list with spaces between.
fn assert_has_fields(report: &serde_json::Value, fields: &str) {
    for field in fields.split(' ') {
        assert!(report.get(field).is_some(), "{field} in {report}");
    }
}

#[test]
fn the_fields_of_the_third_release_are_still_there() {
    let folder = Folder::new();
    let figures = "mod rotor stator volatility strict_volatility symmetry direction min_rule max_rule growth";
    assert_has_fields(&folder.json("identify blinker"), figures);
    assert_has_fields(&folder.json("identify blinker block")["results"][1], "file kind code");
    assert_has_fields(&folder.json("collide glider block")["collisions"][0], "rle settles census");

    let search = folder.json("search --root k_abc --soups 2 --find block");
    assert_has_fields(&search, "unsettled_seeds unsettled_ids growing first_id found_ids");
    assert_has_fields(&search["census"][0], "code name count period speed seed id");
    assert_eq!(search["first_id"], "k_abc0");
}

#[test]
fn a_stored_challenge_opens_as_its_given_cells_and_marks_them() {
    let folder = Folder::new();
    folder.write("task.toml", include_str!("stored/challenge.toml"));
    folder.succeed("run task.toml -o given.rle");
    let (_, stdout, _) = folder.run("check task.toml given.rle --json");
    let report: serde_json::Value = serde_json::from_str(&stdout).unwrap();
    assert_has_fields(&report["results"][0], "file passed reason score");
    assert_eq!(report["results"][0]["passed"], false);
}
