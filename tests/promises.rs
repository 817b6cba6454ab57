//! What scripts and stored files rely on. A failure here is a broken promise: fix the program, not the test.

mod common;

use common::Folder;
use life13h::{Edges, Pattern, Rule, World};
use serde_json::json;

#[test]
fn a_seed_gives_the_same_soup() {
    let folder = Folder::new();
    let cells = |arguments: &str| {
        folder.succeed(&format!("run {arguments} -o -")).lines().last().unwrap().to_string()
    };
    assert_eq!(cells("--seed 1 --size 9x4 --cells 12"), "o$2o2bo2bo$7bo$5o2bo!");
    assert_eq!(cells("--seed 18446744073709551615 --size 9x4 --density 0.8"), "5o2bo$b8o$b8o$5ob2o!");

    let soup = World::soup(320, 200, Edges::Dead, Rule::default(), 4000, 1).unwrap();
    assert_eq!(soup.to_pattern().to_rle(), folder.succeed("run --seed 1 -o -"));
    let digest =
        soup.cells().fold(0u64, |digest, (x, y, _)| digest.wrapping_mul(1_000_003) ^ (y * 320 + x) as u64);
    assert_eq!(digest, 12_432_323_776_200_023_619);
}

#[test]
fn reports_keep_their_fields() {
    let folder = Folder::new();
    let report = folder.json("run r-pentomino --until-stable --census");
    let expected = json!({"generation": 1103, "population": 116, "rule": "B3/S23", "edges": "open", "size": null, "seed": null,
        "bounds": {"x": -241, "y": -259, "width": 501, "height": 525}, "stable": {"generation": 1103, "period": 2}});
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(field, value)| assert_eq!(report.get(field), Some(value), "{field}"));
    assert_eq!(report["census"][0], json!({"code": "xs4_33", "name": "block", "count": 8}));

    let report = folder.json("run --seed 7 --size 9x8 --cells 1 --edges wrap --gens 1");
    assert_eq!(
        [&report["size"], &report["seed"], &report["bounds"]],
        [&json!({"width": 9, "height": 8}), &json!(7), &json!(null)]
    );
    assert_eq!(folder.json("run gosper-gun --until-stable --gens 50").get("stable"), Some(&json!(null)));
    assert_eq!(
        folder.json("run acorn --census")["census"],
        json!([{"code": null, "name": "active", "count": 7}])
    );

    let search = folder.json("search --seed 1 --soups 3 --top 1 --find block");
    let lifespans = [1, 2, 3].map(|seed| {
        folder.json(&format!("run --seed {seed} --until-stable"))["generation"].as_u64().unwrap()
    });
    let (longest, seed) = lifespans.into_iter().zip(1..).max().unwrap();
    assert_eq!([&search["soups"], &search["first_seed"], &search["unsettled"]], [3, 1, 0]);
    assert_eq!(search["generations"], lifespans.iter().sum::<u64>());
    assert_eq!(
        [&search["longest"], &search["found"]],
        [&json!([{"seed": seed, "generation": longest}]), &json!([1, 2, 3])]
    );
    let block = search["census"].as_array().unwrap().iter().find(|entry| entry["name"] == "block").unwrap();
    assert!(block["code"] == "xs4_33" && block["seed"] == 1 && block["count"].as_u64() > Some(50));

    let first = &folder.json("patterns")["patterns"][0];
    for field in ["name", "title", "group", "rule", "population", "behaviour", "description", "discoverer"] {
        assert!(first.get(field).is_some(), "{field}");
    }
}

fn assert_takes(command: &str, flags: &str) {
    let help = Folder::new().succeed(&format!("{command} -h"));
    flags.split(' ').for_each(|flag| assert!(help.contains(&format!(" {flag} ")), "{command} {flag}"));
}

#[test]
fn every_flag_is_still_there() {
    let world = "--cells --density --seed --size --edges --rule --threads --memory";
    let view = "--look --no-bezel --aspect --window --fullscreen --scheme --speed --fps";
    for (command, flags) in [
        ("", format!("{world} {view} --paused --auto --resume -o, --output --json")),
        ("run", format!("{world} --gens --until-stable --census --csv -o, --output --json")),
        (
            "render",
            format!("{world} {} --gens --frames --raw -o, --output", view.replace(" --fullscreen", "")),
        ),
        ("search", format!("{world} --soups --top --find --gens --json")),
    ] {
        assert_takes(command, &flags);
    }
}

#[test]
fn usage_errors_exit_with_2_and_failures_with_1() {
    let folder = Folder::new();
    folder.write("board.rle", "#N Q\nx = 1, y = 1, rule = B3/S23:Q9,9\no!");
    for (arguments, status, expected) in [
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
        let (actual, out, errors) = folder.run(arguments);
        assert!(
            actual == status && out.is_empty() && errors.contains(expected),
            "{arguments}: {actual}: {errors}"
        );
        assert!(status == 2 || errors.lines().count() == 1, "{errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_render() {
    let (status, _, errors) = Folder::new().run("--cells 4000 --fps 10");
    assert!(status == 1 && errors.contains("display") && errors.contains("life13h render"), "{errors}");
}

#[test]
fn files_stored_by_the_first_release_open_whole() {
    let saved = Pattern::parse(include_str!("stored/saved.rle")).unwrap();
    let world = saved.to_world().unwrap();
    assert_eq!(
        (saved.name(), world.generation(), world.edges()),
        (Some("Brian's Brain ship"), 7, Edges::Wrap)
    );
    assert_eq!(world.cells().collect::<Vec<_>>(), [(-1, -8, 1), (0, -8, 1), (-1, -7, 2), (0, -7, 2)]);
    assert_eq!(
        saved.to_rle().lines().collect::<Vec<_>>(),
        include_str!("stored/saved.rle").lines().collect::<Vec<_>>()
    );

    let autosave =
        Pattern::parse(include_str!("stored/drawing-1798181468-a7714613-0.rle")).unwrap().to_world().unwrap();
    assert_eq!((autosave.edges(), autosave.rule()), (Edges::Dead, Rule::default()));
    assert_eq!(autosave.cells().collect::<Vec<_>>(), [(0, 0, 1), (1, 0, 1), (2, 0, 1)]);
}

#[test]
fn the_library_interface_works_and_refuses_politely() {
    let mut world = World::new(5, 5, Edges::Dead, "B3/S23".parse().unwrap()).unwrap();
    (-1..=2).for_each(|x| world.set(x, 0, 1).unwrap());
    world.set(2, 0, 0).unwrap();
    world.advance(1).unwrap();
    assert_eq!(
        (world.population(), world.get(0, -1), world.get(-1, 0), world.get(i64::MAX, 0)),
        (3, 1, 0, 0)
    );
    assert!(world.set(3, 0, 1).is_err() && world.set(0, 0, 2).is_err() && world.advance(u64::MAX).is_err());
    assert!(World::new(0, 5, Edges::Wrap, Rule::default()).is_err() && "B9".parse::<Rule>().is_err());
    assert_eq!(Pattern::built_in("acorn").unwrap().to_world().unwrap().get(i64::MIN, i64::MAX), 0);
}

#[test]
fn stored_files_run_under_the_rule_table_that_they_carry() {
    for stored in [include_str!("stored/carrying.rle"), include_str!("stored/carrying.mc")] {
        let mut world = Pattern::parse(stored).unwrap().to_world().unwrap();
        world.advance(1).unwrap();
        assert_eq!(world.rule().to_string(), "Drift");
        assert_eq!(
            world.cells().collect::<Vec<_>>(),
            [(-1, -1, 2), (0, -1, 1), (2, -1, 2), (3, -1, 1), (-1, 0, 2), (0, 0, 2)]
        );
    }
}

#[test]
fn render_takes_fullscreen_though_its_help_does_not_show_it() {
    let folder = Folder::new();
    assert_eq!(folder.run("render block --fullscreen --window 320x200 -o a.png").0, 0);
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
        let rle =
            Folder::new().succeed(&format!("run --seed 1 --size 7x6 --cells 16 --symmetry {symmetry} -o -"));
        assert_eq!(rle.lines().last(), Some(expected), "{symmetry}");
    }
}

#[test]
fn identify_keeps_its_fields() {
    let report = Folder::new().json("identify xq4_153");
    let fields = "kind period dx dy speed code name min_population max_population heat bounds emits settles rule title author comments";
    assert!(fields.split(' ').all(|field| report.get(field).is_some()));
    assert_eq!([&report["kind"], &report["speed"], &report["name"]], ["spaceship", "c/4 diagonal", "glider"]);
    let gun = Folder::new().json("identify gosper-gun");
    assert_eq!(gun["emits"], serde_json::json!([{"code": "xq4_153", "name": "glider", "count": 1}]));
}

#[test]
fn the_flags_of_the_second_release_are_still_there() {
    let (world, camera) = ("--symmetry --rules --engine", "--zoom --center --follow");
    for (command, flags) in [
        ("", format!("{world} {camera} --demo --no-intro")),
        ("run", world.into()),
        ("render", format!("{world} {camera} --loop")),
        ("search", world.into()),
        ("identify", format!("{world} --cells --density --seed --size --edges --rule --gens --json")),
    ] {
        assert_takes(command, &flags);
    }
}

#[test]
fn a_stored_macrocell_file_opens_whole() {
    let saved = Pattern::parse(include_str!("stored/saved.mc")).unwrap();
    let world = saved.to_world().unwrap();
    // The gun has 36 cells, and adds a glider every 30 generations.
    assert_eq!(
        (saved.name(), world.generation(), world.population()),
        (Some("Gosper glider gun"), 3_000_000, 36 + 5 * 100_000)
    );
}
