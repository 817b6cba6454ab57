//! The commands that need no display.

mod common;

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use common::Folder;
use serde_json::{Value, json};

#[test]
fn a_pattern_comes_from_a_file_then_a_name_or_standard_input() {
    let folder = Folder::new();
    assert_eq!(folder.json("run acorn")["population"], 7);
    folder.write("acorn", "3o!");
    assert_eq!(folder.json("run acorn")["population"], 3);

    let mut child = folder
        .command("run - --gens 4 -o -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"#N G\n#O Guy\n#C Flies.\nbo$2bo$3o!").unwrap();
    let output = child.wait_with_output().unwrap();
    let expected = "#CXRLE Pos=0,0 Gen=4\n#N G\n#O Guy\n#C Flies.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    assert!(String::from_utf8(output.stderr).unwrap().contains("population  5"));
}

#[test]
fn an_apgcode_that_is_too_long_for_a_file_name_is_opened() {
    // Each `33` is a block, and each `0` an empty column.
    let row_of_blocks = format!("xs280_{}", ["33"; 70].join("00"));
    assert!(row_of_blocks.len() > 255);
    let report = Folder::new().json(&format!("identify {row_of_blocks}"));
    assert_eq!(report["period"], 1);
    assert_eq!(report["min_population"], 280);
}

#[test]
fn a_board_that_repeats_reaches_any_generation() {
    let folder = Folder::new();
    let horizontal = json!({"x": -1, "y": 0, "width": 3, "height": 1});
    let vertical = json!({"x": 0, "y": -1, "width": 1, "height": 3});
    for (count, generation, bounds) in [
        ("1e18", 1_000_000_000_000_000_000u64, horizontal),
        ("999999999999999999", 999_999_999_999_999_999, vertical),
    ] {
        let report = folder.json(&format!("run blinker --edges wrap --gens {count}"));
        assert_eq!(report["generation"], generation);
        assert_eq!(report["population"], 3);
        assert_eq!(report["bounds"], bounds, "{count}");
    }
}

#[test]
fn flags_choose_the_board() {
    let folder = Folder::new();
    folder.write("torus.rle", "x = 3, y = 1, rule = B36/S23:T9,8\n3o!");
    folder.write("far.rle", "#CXRLE Pos=5000,0\nx = 3, y = 1, rule = Unheard-of\n3o!");
    for (arguments, expected) in [
        ("glider", "B3/S23, open plane"),
        ("glider --size 9x8", "B3/S23, 9x8, dead edges"),
        ("glider --edges wrap", "B3/S23, 320x200, wrapping edges"),
        ("glider --rule 23/36:T64", "B36/S23, 64x64, wrapping edges"),
        ("torus.rle", "B36/S23, 9x8, wrapping edges"),
        ("torus.rle --edges open --rule seeds", "B2/S, open plane"),
        ("far.rle --rule life --size 3x1", "B3/S23, 3x1, dead edges"),
        ("--size 9x8 --edges open --density 50%", "population  36"),
    ] {
        let report = folder.succeed(&format!("run {arguments}"));
        assert!(report.contains(expected), "{arguments}: {report}");
    }
}

#[test]
fn a_format_that_loses_something_says_so() {
    let folder = Folder::new();
    let (_, _, stderr) = folder.run("run glider -o a.cells");
    assert_eq!(stderr, "");
    let (_, _, stderr) = folder.run("run --rule highlife -o a.lif");
    assert!(stderr.contains("does not keep the rule or the edges"), "{stderr}");
    assert_eq!(folder.json("run a.lif")["population"], 4000);
}

#[test]
fn the_curve_has_every_generation() {
    let folder = Folder::new();
    let curve = folder.succeed("run r-pentomino --gens 3 --csv -");
    assert_eq!(curve, "generation,population\n0,5\n1,6\n2,7\n3,9\n");

    folder.succeed("run diehard --until-stable --csv c.csv");
    let curve = folder.read("c.csv");
    assert!(curve.ends_with("\n129,2\n130,0\n"), "{curve}");
    assert_eq!(curve.lines().count(), 132);
}

#[test]
fn the_memory_limit_still_saves_the_world() {
    let folder = Folder::new();
    let (status, _, stderr) = folder.run("run glider --rule gnarl --gens 99999 --memory 1 -o kept.rle");
    assert_eq!(status, 1, "{stderr}");
    assert!(stderr.contains("memory limit of 1 MiB (--memory raises it)"), "{stderr}");

    let generation = &folder.json("run kept.rle")["generation"];
    let expected = folder.succeed(&format!("run glider --rule gnarl --gens {generation} -o -"));
    assert_eq!(folder.read("kept.rle"), expected);
}

#[test]
fn a_raw_picture_has_a_white_pixel_for_each_cell() {
    let folder = Folder::new();
    folder.succeed("render --seed 1 --gens 7 --raw -o raw.png");
    let picture = folder.read_png("raw.png");
    assert_eq!([picture.width, picture.height], [320, 200]);
    let white_count = picture.pixels.iter().filter(|&&pixel| pixel == [255; 3]).count();
    let black_count = picture.pixels.iter().filter(|&&pixel| pixel == [0; 3]).count();
    assert_eq!(folder.json("run --seed 1 --gens 7")["population"], white_count);
    assert_eq!(black_count, 64000 - white_count);
}

#[test]
fn a_picture_of_the_monitor_has_a_beige_case() {
    let folder = Folder::new();
    folder.succeed("render pulsar --window 641x480 -o monitor.png");
    let picture = folder.read_png("monitor.png");
    assert_eq!(picture.width, 641);
    let near_the_left_edge = 240 * picture.width + 12;
    let [red, green, blue] = picture.pixels[near_the_left_edge];
    assert!(red > green);
    assert!(green > blue);
    assert!(blue > 120);
}

#[test]
fn a_clip_is_small_and_keeps_the_pace() {
    let folder = Folder::new();
    folder.succeed("render --seed 1 --raw --frames 100 -o soup.gif");
    let bytes = std::fs::read(folder.path("soup.gif")).unwrap();
    assert!(bytes.len() < 1_000_000);
    let decoder = gif::Decoder::new(bytes.as_slice()).unwrap();
    let delays_in_hundredths: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!(delays_in_hundredths, [10; 100]);
}

/// Reads a little of the child's output, and then closes the pipe, as `head` does.
fn close_stdout_early(child: &mut Child) {
    let mut stdout = child.stdout.take().unwrap();
    stdout.read_exact(&mut [0; 10]).unwrap();
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("run --gens 999999999 --csv -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    close_stdout_early(&mut child);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn a_closed_pipe_does_not_cost_the_board() {
    let folder = Folder::new();
    let mut command = folder.command("run acorn --gens 100000 --csv - -o p.rle");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    close_stdout_early(&mut child);
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("p.rle"), folder.succeed("run acorn --gens 100000 -o -"));
}

#[cfg(unix)]
#[test]
fn only_a_board_may_replace_the_input() {
    let folder = Folder::new();
    folder.write("in.rle", "3o!");
    std::os::unix::fs::symlink("in.rle", folder.path("link.png")).unwrap();
    for arguments in [
        "run in.rle --csv in.rle",
        "run in.rle --csv ./link.png",
        "run link.png --csv in.rle",
        "run - --csv in.rle",
        "render in.rle -o link.png",
    ] {
        let input = std::fs::File::open(folder.path("in.rle")).unwrap();
        let status = folder.command(arguments).stdin(input).output().unwrap().status;
        assert_eq!(status.code(), Some(2), "{arguments}");
        assert_eq!(folder.read("in.rle"), "3o!", "{arguments}");
    }
    folder.succeed("run in.rle --gens 1 -o in.rle");
    assert!(folder.read("in.rle").ends_with("o$o$o!\n"));
}

#[cfg(unix)]
#[test]
fn a_dangling_link_gets_its_target() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("links")).unwrap();
    for (link, target) in [("a.rle", "links/b.rle"), ("links/b.rle", "c.rle"), ("loop.rle", "loop.rle")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let (status, _, _) = folder.run("run block -o a.rle --csv links/../links/c.rle");
    assert_eq!(status, 2, "both outputs are one file");

    folder.succeed("run block -o a.rle");
    assert!(folder.path("a.rle").is_symlink());
    assert!(folder.read("links/c.rle").ends_with("2o$2o!\n"));

    let (status, _, _) = folder.run("run block -o loop.rle");
    assert_eq!(status, 1);
    assert!(folder.path("loop.rle").is_symlink());
}

#[test]
fn analysis_that_will_not_fit_is_refused_and_the_board_is_saved() {
    let folder = Folder::new();
    for (flags, is_undecided) in [
        ("--size 1000x1000 --density .35 --census", false),
        ("--size 8192x8192 --cells 9 --until-stable", true),
    ] {
        let (status, stdout, stderr) = folder.run(&format!("run {flags} --memory 50 -o c.rle --json"));
        assert_eq!(status, 1, "{stderr}");
        assert!(stderr.contains("memory limit of 50 MiB (--memory raises it)"), "{stderr}");
        let report: Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!(report["population"], folder.json("run c.rle")["population"]);
        assert_eq!(report["undecided"].is_string(), is_undecided, "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn analysis_that_the_system_has_no_memory_for_is_refused() {
    let folder = Folder::new();
    for flags in [
        "--size 2000x2000 --density .35 --census",
        "--size 16384x16384 --cells 9 --rule 345/2/256 --until-stable",
    ] {
        // The limit is in KiB, and `$0` is the program.
        let script = format!("ulimit -v 600000; exec \"$0\" run {flags} --threads 1 -o c.rle");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, common::BINARY])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{stderr}");
        assert!(stderr.contains("the system will not give"), "{stderr}");
        std::fs::remove_file(folder.path("c.rle")).expect("the board was saved");
    }
}

#[test]
fn a_limit_is_not_a_verdict() {
    let folder = Folder::new();
    // A glider flies towards a block that is 5 * 10^14 cells away.
    folder.write("far.rle", "bo$2bo$3o499999999999998$500000000000006b2o$500000000000006b2o!");
    let report = folder.succeed("run far.rle --until-stable --gens 100");
    assert!(report.contains("unknown: "), "{report}");
    assert!(report.contains("too far away"), "{report}");

    let report = folder.succeed("run glider --edges wrap --until-stable --gens 100");
    assert!(report.contains("unless its period is over 100"), "{report}");
    assert_eq!(folder.json("run gosper-gun --until-stable --gens 100").get("undecided"), None);
}

#[test]
fn a_stable_world_is_described_truly() {
    let folder = Folder::new();
    folder.write("empty-b0.rle", "x = 0, y = 0, rule = B0/S8:P10,10\n!");
    for (arguments, expected) in [
        ("empty-b0.rle", "at generation 0, with period 8\n"),
        ("diehard", "died out at generation 130\n"),
        ("b-heptomino", "at generation 148, with period 1 but for the spaceships\n"),
        ("bosco-bug", "at generation 0, as a spaceship of period 6 and speed 5c/6 orthogonal\n"),
        (
            "lwss --rule B3/S23:T0,40",
            "at generation 0, as a spaceship of period 4 and speed c/2 orthogonal\n",
        ),
        ("lwss --rule B3/S23:T40,0", "at generation 0, with period 80\n"),
    ] {
        let report = folder.succeed(&format!("run {arguments} --until-stable"));
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn the_list_of_patterns_keeps_its_columns_apart() {
    let folder = Folder::new();
    let list = folder.succeed("patterns");
    for pattern in folder.json("patterns")["patterns"].as_array().unwrap() {
        let name = pattern["name"].as_str().unwrap();
        assert!(list.contains(&format!("  {name}  ")), "{name}");
    }
    assert!(list.contains("B36/S23  "), "{list}");
}

#[test]
fn the_board_never_overwrites_the_curve() {
    let folder = Folder::new();
    let (status, _, _) = folder.run("run --csv a.rle -o ./a.rle");
    assert_eq!(status, 2);
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_kill_leave_no_half_written_file() {
    let folder = Folder::new();
    folder.write("a.gif", "the old one");
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let mut child = folder.command("render --raw --frames 1000000 -o a.gif").spawn().unwrap();
        common::wait_for("the temporary file", || folder.names().len() == 2);
        common::signal(signal, &child);
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert_eq!(folder.names(), ["a.gif"]);
        assert_eq!(folder.read("a.gif"), "the old one");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_link_is_followed() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/full", folder.path("full.rle")).unwrap();
    let (status, report, stderr) = folder.run("run -o full.rle");
    assert!(report.contains("population  4000"), "{report}");
    assert_eq!(status, 1, "{stderr}");
    assert!(stderr.contains("full.rle"), "{stderr}");
    assert!(stderr.contains("No space left"), "{stderr}");

    folder.write("real.rle", "");
    std::os::unix::fs::symlink("real.rle", folder.path("link.rle")).unwrap();
    folder.succeed("run block -o link.rle");
    assert!(folder.read("real.rle").ends_with("2o$2o!\n"));
}

#[test]
fn help_completions_and_the_man_page_come_from_the_definitions() {
    let folder = Folder::new();
    assert_eq!(folder.succeed("--help").lines().nth(2), Some("Examples:"));
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        // A man page has a backslash before each hyphen.
        let text = folder.succeed(command).replace('\\', "");
        assert!(text.contains("until-stable"), "{command}");
    }
}

#[test]
fn the_null_device_takes_a_curve() {
    let folder = Folder::new();
    let null_device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(folder.json(&format!("run acorn --gens 5 --csv {null_device}"))["generation"], 5);
    assert!(folder.names().is_empty());
}

#[test]
fn collide_lists_the_collisions_that_leave_an_object() {
    let folder = Folder::new();
    // A census counts a traffic light as four blinkers.
    let lights = folder.json("collide glider glider --find traffic-light");
    let alone = json!([{"code": "xp2_7", "name": "blinker", "count": 4}]);
    assert_eq!(
        lights["collisions"].as_array().unwrap().iter().filter(|light| light["census"] == alone).count(),
        3
    );
    let report = folder.json("collide glider glider --find pond");
    let collisions = report["collisions"].as_array().unwrap();
    assert_eq!(collisions.len(), 5);
    for collision in collisions {
        folder.write("a.rle", collision["rle"].as_str().unwrap());
        let run = folder.json("run a.rle --until-stable --census");
        assert_eq!(
            (&run["census"], &run["stable"]["generation"]),
            (&collision["census"], &collision["settles"])
        );
    }
}

/// The example of Advent of Code 2015, day 18, has four lights on after four steps.
#[test]
fn size_fit_makes_a_typed_grid_the_whole_board() {
    let folder = Folder::new();
    folder.write("grid.txt", ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n");
    assert_eq!(folder.json("run grid.txt --size fit --gens 4")["population"], 4);
    assert_ne!(folder.json("run grid.txt --edges dead --gens 4")["population"], 4);
}

#[test]
fn our_own_pictures_open_again() {
    let folder = Folder::new();
    for (pattern, population) in
        [("blinker", 3), ("gosper-gun", 36), ("--seed 1 --size 64x40 --cells 900", 900)]
    {
        for flags in ["--raw", "--raw --mode 640x480", "--plain", "--plain --zoom 1"] {
            folder.succeed(&format!("render {pattern} {flags} -o a.png"));
            assert_eq!(folder.json("run a.png --gens 0")["population"], population, "{pattern} {flags}");
        }
    }
}
