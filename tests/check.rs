//! `life13h check`, and the other commands on challenges and on several files.

mod common;

use common::Folder;
use serde_json::Value;

const CHALLENGE: &str = include_str!("stored/challenge.toml");
const SQUARE: &str = "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!";

fn class() -> Folder {
    let folder = Folder::new();
    folder.write("square.toml", CHALLENGE);
    folder.write("class/1.rle", SQUARE);
    folder.write("class/2.rle", "#CXRLE Pos=0,0\nx = 2, y = 2\nbo$2o!");
    folder.write("class/3.rle", [0, 1, 2]);
    folder.write("class/4.toml", CHALLENGE);
    folder.write("class/bob", "#CXRLE Pos=0,0\nx = 2, y = 3\n2o$o");
    folder.write("class/late/10.rle", "#CXRLE Pos=0,0\nx = 3, y = 3\n2o$obo$bo!");
    folder
}

#[test]
fn a_class_is_marked_in_one_command_past_files_that_cannot_be_read() {
    let folder = class();
    let (status, stdout, _) = folder.run("check square.toml class block --json");
    assert_eq!(status, 1);
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let results = report["results"].as_array().unwrap();
    let expected = [
        ("10.rle", "at most 1 cell may be added, not 2"),
        ("1.rle", "it is a still life"),
        ("2.rle", "the given cells must stay"),
        ("3.rle", "it cannot be read: it has NUL bytes"),
        ("4.toml", "this is a challenge, and not an answer"),
        ("bob", "it settles at generation 1 and leaves 1 block, but it should never change (warning: "),
        ("block", "it cannot be read"),
    ];
    assert_eq!(results.len(), expected.len());
    for (result, (file, reason)) in results.iter().zip(expected) {
        assert!(result["file"].as_str().unwrap().ends_with(file), "{result}");
        assert!(result["reason"].as_str().unwrap().starts_with(reason), "{result}");
        assert_eq!(result["passed"], file == "1.rle");
    }
    assert_eq!(
        folder.succeed("check square.toml class/1.rle"),
        "pass  class/1.rle  score 1; it is a still life (1 block)\n"
    );
}

#[test]
fn a_challenge_that_is_faulty_or_is_none_is_refused() {
    let folder = class();
    folder.write("faulty.toml", CHALLENGE.replace("cells = 1", "cells = \"one\""));
    for (challenge, cause) in [
        ("faulty.toml", "faulty.toml: line 12: cells must be a whole number"),
        ("class/1.rle", "is a pattern, and not a challenge"),
        ("fourth", "no such file or built-in challenge; those are fourth-corner, "),
    ] {
        let (status, stdout, stderr) = folder.run(&format!("check {challenge} class/1.rle"));
        assert_eq!((status, stdout.as_str()), (1, ""));
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_challenge_opens_as_its_given_cells_wherever_a_pattern_does() {
    let folder = class();
    for challenge in ["square.toml", ".", "fourth-corner", "https://example.org/#pattern=fourth-corner"] {
        assert_eq!(folder.json(&format!("run {challenge} --gens 0"))["population"], 3, "{challenge}");
    }
}

#[test]
fn identify_takes_several_patterns_and_goes_on_past_a_bad_one() {
    let folder = class();
    let (status, stdout, stderr) = folder.run("identify class/1.rle class/3.rle glider --json");
    assert_eq!(status, 1);
    assert!(stderr.contains("3.rle"));
    let results = &serde_json::from_str::<Value>(&stdout).unwrap()["results"];
    assert_eq!(
        [&results[0]["kind"], &results[2]["kind"], &results[2]["file"]],
        ["still-life", "spaceship", "glider"]
    );
    assert!(results[1]["error"].is_string());
    assert_eq!(folder.succeed("identify block glider").matches("file ").count(), 2);
}

#[test]
fn a_script_changes_nothing_without_a_window() {
    let folder = Folder::new();
    let script = "#C [[ ZOOM 2 X 9 GPS 1 STEP 3 GRID OFF STOP 2 LOOP 5 LABEL 1 1 8 \"Hi\" ]]";
    folder.write("plain.rle", "x = 3, y = 3\nbo$2bo$3o!");
    folder.write("scripted.rle", format!("{script}\n{}", folder.read("plain.rle")));
    for name in ["plain", "scripted"] {
        folder.succeed(&format!("render {name}.rle --gens 8 --window 320x240 -o {name}.png"));
        folder.succeed(&format!("run {name}.rle --gens 8 -o {name}-later.rle"));
    }
    assert!(folder.read_png("plain.png").pixels == folder.read_png("scripted.png").pixels);
    assert_eq!(
        folder.read("scripted-later.rle").replace(&format!("{script}\n"), ""),
        folder.read("plain-later.rle")
    );
}
