//! Where the commands look for rule files.

mod common;

use std::fs;

use common::Folder;

/// A rule of that name, under which a cell in state 1 takes the state `next`.
fn rule(name: &str, next: usize) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n100{next}\n")
}

#[test]
fn the_nearest_rule_file_wins_and_a_missing_one_lists_the_places() {
    let folder = Folder::new();
    let places = ["beside", "flag", "first", "second", "data/life13h/rules", "home/.golly/Rules"];
    let places = &places[..if cfg!(target_os = "linux") { 6 } else { 4 }];
    for (index, place) in places.iter().enumerate() {
        fs::create_dir_all(folder.path(place)).unwrap();
        folder.write(&format!("{place}/Mine.rule"), rule("Mine", index + 2));
    }
    let pattern = "x = 1, y = 1, rule = Mine\nA!\n";
    folder.write("beside/plain.rle", pattern);
    folder.write("beside/carrying.rle", pattern.to_string() + &rule("Mine", 8));
    let run = |name: &str| {
        let mut command = folder.command(&format!("run beside/{name} --rules flag --gens 1 -o -"));
        command.env("LIFE13H_RULES", std::env::join_paths(["first", "second"]).unwrap());
        let output = command.env("HOME", folder.path("home")).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(run("carrying.rle").contains("\nH!\n"));
    for (place, state) in places.iter().zip('B'..) {
        assert!(run("plain.rle").contains(&format!("\n{state}!\n@RULE Mine\n")), "{place}");
        fs::remove_file(folder.path(&format!("{place}/Mine.rule"))).unwrap();
    }
    let refusal = run("plain.rle");
    assert!(refusal.contains("Mine.rule") && places.iter().all(|place| refusal.contains(place)), "{refusal}");
}

#[test]
fn the_rule_flag_takes_a_name_and_never_a_path() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    for name in ["Mine", "Maze", "Life"] {
        folder.write(&format!("mine/{name}.rule"), rule(name, 2));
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
        assert!(folder.succeed(&format!("run {arguments}")).contains(world), "{arguments}");
    }
    for arguments in
        ["--rule Mine", "mine/dot.cells --rule Yours", "--rule mine/Mine", "--rule mine/Mine.rule"]
    {
        assert_eq!(folder.run(&format!("run {arguments}")).0, 2, "{arguments}");
    }
    folder.write("up.rle", "x = 1, y = 1, rule = mine/Mine\nA!");
    assert_eq!(folder.run("run up.rle").0, 1);
}

#[test]
fn a_rule_file_cannot_take_the_place_of_history() {
    let folder = Folder::new();
    folder.write("LifeHistory.rule", rule("LifeHistory", 0));
    folder.write("a.rle", "x = 4, y = 1, rule = LifeHistory\n3AD!");
    assert_eq!(folder.json("run a.rle --gens 2")["population"], 3);
}

#[test]
fn the_command_that_search_prints_finds_the_rule_file_again() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/Mine.rule", rule("Mine", 2));
    let report = folder.succeed("search --rules mine --rule Mine --size 20x20 --seed 5 --soups 1");
    let flags = report.split_once("life13h ").unwrap().1.lines().next().unwrap().replace('"', "");
    let soup = folder.json(&format!("run {flags}"));
    assert!(soup["rule"] == "Mine" && soup["seed"] == 5, "{soup}");
}
