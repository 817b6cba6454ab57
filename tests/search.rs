//! The `search` command, and the ids of Catagolue's soups, through the real binary.

mod common;

use common::Folder;

#[test]
fn the_soups_of_every_symmetry_are_those_that_apgsearch_makes() {
    let folder = Folder::new();
    for row in include_str!("catagolue/soups.tsv").lines().skip(1) {
        let [symmetry, id, _, _, rle] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let saved = folder.succeed(&format!("run {symmetry}/{id} -o -"));
        let cells: String = saved.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
        assert_eq!(cells, rle, "{symmetry}/{id}");
    }
}

#[test]
fn a_search_of_catagolues_soups_names_ids_that_open_them() {
    let folder = Folder::new();
    let search = "search --root k_abc --seed 5 --symmetry D2_+1 --rule b36s23 --soups 150 --gens 3000";
    let report = folder.json(&format!("{search} --threads 1"));
    assert_eq!(report, folder.json(&format!("{search} --threads 3")));
    assert_eq!(report["first_id"], "k_abc5");
    assert!(report["generations"].is_null());

    let longest = &report["longest"][0];
    let id = longest["id"].as_str().unwrap();
    let soup = folder.json(&format!("run D2_+1/{id}/b36s23 --until-stable"));
    assert_eq!(soup["stable"]["generation"], longest["generation"]);
}

#[test]
fn a_search_finds_an_object_however_it_is_named() {
    let folder = Folder::new();
    let found = |options: &str| folder.json(&format!("search --root k_abc {options}"))["found"].clone();
    let with_block = found("--soups 3 --find block");
    assert!(with_block[0].is_u64());
    assert_eq!(found("--soups 3 --find xs4_cc --symmetry G1"), with_block);
    assert_eq!(found("--seed 512 --soups 2 --rule b36s23 --find replicator"), serde_json::json!([512]));
    assert_eq!(found("--seed 512 --soups 2 --rule b36s23 --find zz_REPLICATOR"), serde_json::json!([512]));
    assert!(folder.succeed("search --root k_abc --soups 1 --find xp99999999999_7").ends_with(": 0\n"));
}

#[test]
fn a_search_does_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    for edges in ["dead", "wrap", "open"] {
        let search =
            format!("search --size 20x20 --density 50% --edges {edges} --seed 1 --soups 40 --find boat");
        assert_eq!(
            folder.json(&format!("{search} --threads 4")),
            folder.json(&format!("{search} --threads 1"))
        );
    }
}

/// The processor time that a process has used in its own code, in hundredths of a second.
#[cfg(target_os = "linux")]
fn user_time(process: &std::process::Child) -> u32 {
    const USER_TIME_FIELD: usize = 13;

    let statistics = std::fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap();
    statistics.split(' ').nth(USER_TIME_FIELD).unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_a_search_with_what_it_found() {
    use std::process::Stdio;

    let folder = Folder::new();
    let mut command = folder.command("search --size 12x12 --seed 1 --soups 999999999 --threads 2 --json");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    common::wait_for("some work", || user_time(&child) > 30);
    common::signal("INT", &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));

    let partial_report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let soups = &partial_report["soups"];
    assert_eq!(partial_report, folder.json(&format!("search --size 12x12 --seed 1 --soups {soups}")));
}
