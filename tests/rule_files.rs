//! Where the commands look for rule files.

mod common;

use std::fs;

use common::Folder;

/// The text of a rule file, under which a lone cell in state 1 takes `next_state`.
fn rule_text(name: &str, next_state: usize) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n100{next_state}\n"
    )
}

/// Runs a pattern for one generation, with rule folders named in every way, and returns all that is printed.
fn run_with_every_rule_folder(folder: &Folder, pattern: &str) -> String {
    let output = folder
        .command(&format!("run {pattern} --rules flag --gens 1 -o -"))
        .env("LIFE13H_RULES", std::env::join_paths(["first", "second"]).unwrap())
        .env("HOME", folder.path("home"))
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_nearest_rule_file_wins_and_a_missing_one_lists_the_places() {
    let folder = Folder::new();
    let mut places = vec!["beside", "flag", "first", "second"];
    if cfg!(target_os = "linux") {
        places.extend(["data/life13h/rules", "home/.golly/Rules"]);
    }
    // Each file gives a state of its own, which shows which was used. RLE writes the states 2 to 8 as B to H.
    for (place, next_state) in places.iter().zip(2..) {
        folder.write(&format!("{place}/Mine.rule"), rule_text("Mine", next_state));
    }
    let pattern = "x = 1, y = 1, rule = Mine\nA!\n";
    folder.write("beside/plain.rle", pattern);
    folder.write("beside/carrying.rle", pattern.to_string() + &rule_text("Mine", 8));

    let printed = run_with_every_rule_folder(&folder, "beside/carrying.rle");
    assert!(printed.contains("\nH!\n"), "{printed}");
    for (place, state_letter) in places.iter().zip('B'..) {
        let printed = run_with_every_rule_folder(&folder, "beside/plain.rle");
        assert!(printed.contains(&format!("\n{state_letter}!\n@RULE Mine\n")), "{place}: {printed}");
        fs::remove_file(folder.path(&format!("{place}/Mine.rule"))).unwrap();
    }

    let refusal = run_with_every_rule_folder(&folder, "beside/plain.rle");
    assert!(refusal.contains("Mine.rule"), "{refusal}");
    for place in places {
        assert!(refusal.contains(place), "{place}: {refusal}");
    }
}

#[test]
fn the_rule_flag_takes_a_name_and_never_a_path() {
    let folder = Folder::new();
    for name in ["Mine", "Maze", "Life"] {
        folder.write(&format!("mine/{name}.rule"), rule_text(name, 2));
    }
    folder.write("mine/dot.cells", "O");
    for (arguments, world) in [
        ("--rules mine --rule mine:T30,20", "Mine, 30x20, wrapping edges"),
        ("glider --rules mine --rule Mine", "Mine, open plane"),
        ("mine/dot.cells --rule Mine", "Mine, open plane"),
        ("glider --rules mine --rule Maze", "Maze, open plane"),
        ("glider --rules mine --rule Life", "B3/S23, open plane"),
        ("glider --rule wireworld", "WireWorld, open plane"),
    ] {
        let report = folder.succeed(&format!("run {arguments}"));
        assert!(report.contains(world), "{arguments}: {report}");
    }
    for arguments in
        ["--rule Mine", "mine/dot.cells --rule Yours", "--rule mine/Mine", "--rule mine/Mine.rule"]
    {
        let (status, _, _) = folder.run(&format!("run {arguments}"));
        assert_eq!(status, 2, "{arguments}");
    }
    folder.write("up.rle", "x = 1, y = 1, rule = mine/Mine\nA!");
    let (status, _, _) = folder.run("run up.rle");
    assert_eq!(status, 1);
}

#[test]
fn a_rule_file_cannot_take_the_place_of_history() {
    let folder = Folder::new();
    folder.write("LifeHistory.rule", rule_text("LifeHistory", 0));
    folder.write("a.rle", "x = 4, y = 1, rule = LifeHistory\n3AD!");
    assert_eq!(folder.json("run a.rle --gens 2")["population"], 3);
}

#[test]
fn the_command_that_search_prints_finds_the_rule_file_again() {
    let folder = Folder::new();
    folder.write("mine/Mine.rule", rule_text("Mine", 2));
    let report = folder.succeed("search --rules mine --rule Mine --size 20x20 --seed 5 --soups 1");
    let (_, after_program_name) = report.split_once("life13h ").unwrap();
    let flags = after_program_name.lines().next().unwrap().replace('"', "");
    let report = folder.json(&format!("run {flags}"));
    assert_eq!(report["rule"], "Mine");
    assert_eq!(report["seed"], 5);
}
