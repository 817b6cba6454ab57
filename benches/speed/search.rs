//! The `search` command, alone and beside its peers.

use std::process::Command;

use crate::measure::{COMMAND_RUNS, Usage, best_of, command_seconds, least_usage, seconds_taken};
use crate::{Bench, LIFE13H};

pub fn bench_search(bench: &Bench) {
    for (name, arguments) in [
        ("search default soup", "--soups 2000 --threads 1"),
        ("search default soup, two cores", "--soups 2000 --threads 2"),
        (
            "search 20000 open 20x20, two cores",
            "--soups 20000 --threads 2 --size 20x20 --density 0.5 --edges open",
        ),
    ] {
        if !bench.is_selected(name) {
            continue;
        }
        let mut command = Command::new(LIFE13H);
        command.args(["search", "--seed", "1", "--json"]).args(arguments.split(' '));
        let mut stdout = Vec::new();
        let seconds = best_of(COMMAND_RUNS, || seconds_taken(|| stdout = command.output().unwrap().stdout));
        let report: serde_json::Value = serde_json::from_slice(&stdout).unwrap();
        let rate = report["generations"].as_f64().unwrap() / seconds;
        println!("{name:34}{seconds:8.3} s{rate:12.0} gen/s");
    }
}

/// `APGSEARCH_FOLDER` names a folder of builds of apgsearch, one for each rule and symmetry, such as
/// `apgsearch-b3s23-C1`. Each takes a root and a number of soups, and must have had its network code removed.
/// `EARLIER_LIFE13H` names an earlier release of this program.
pub fn bench_search_against_peers(bench: &Bench) {
    const ROOT: &str = "k_abc";
    for (rule, symmetry, soups) in [("b3s23", "C1", 50_000), ("b3s23", "D8_1", 50_000), ("b36s23", "C1", 600)]
    {
        let name = format!("search --root {rule} {symmetry}");
        if !bench.is_selected(&name) {
            continue;
        }
        let line =
            format!("search --root {ROOT} --rule {rule} --symmetry {symmetry} --soups {soups} --threads 1");
        let peer = std::env::var("APGSEARCH_FOLDER").ok().and_then(|folder| {
            least_usage(&format!("{folder}/apgsearch-{rule}-{symmetry}"), &[ROOT, &soups.to_string()])
        });
        print_search_rate(&name, soups, &line, peer, "apgsearch");
    }

    if bench.is_selected("search seeded 16x16") {
        let soups = 20_000;
        let line =
            format!("search --seed 1 --size 16x16 --density 50% --edges open --soups {soups} --threads 1");
        let words: Vec<&str> = line.split(' ').collect();
        let peer = std::env::var("EARLIER_LIFE13H").ok().and_then(|program| least_usage(&program, &words));
        print_search_rate("search seeded 16x16", soups, &line, peer, "the earlier release");
    }

    if bench.is_selected("search --root on two cores") {
        let [one_core, two_cores] = ["1", "2"].map(|threads| {
            command_seconds(LIFE13H, &["search", "--root", ROOT, "--soups", "100000", "--threads", threads])
                .unwrap()
        });
        println!(
            "{:34}{two_cores:8.3} s{:8.2}x one core",
            "search --root on two cores",
            one_core / two_cores
        );
    }
}

fn print_search_rate(name: &str, soups: u32, command_line: &str, peer: Option<Usage>, peer_name: &str) {
    let words: Vec<&str> = command_line.split(' ').collect();
    let Some(Usage { processor_seconds: seconds, .. }) = least_usage(LIFE13H, &words) else { return };
    let comparison = peer.map(|peer| format!("{:8.2}x {peer_name}", peer.processor_seconds / seconds));
    let rate = f64::from(soups) / seconds;
    println!("{name:34}{seconds:8.3} s{rate:12.0} soups/s{}", comparison.unwrap_or_default());
}
