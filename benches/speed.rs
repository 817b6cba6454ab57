//! The workloads of docs/performance.md, beside `bgolly` when that is installed.
//!
//! `cargo bench -- WORD` runs those whose name has WORD in it. Each time is the best of a few runs.

use std::process::{Command, Stdio};
use std::time::Instant;

use life13h::{Edges, Pattern, World};

const LIDKA: &str = "6bo$6b3o2$3b2o3bo$3bo4bo$3o5bo!";
const LIFE13H: &str = env!("CARGO_BIN_EXE_life13h");
/// Where Debian's package puts them. A workload whose file is missing is left out.
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";
/// A name, a file or none for a soup, and the power of two of the generations.
const HASHLIFE_WORK: [(&str, &str, u32); 8] = [
    ("galaxy", "HashLife/metapixel-galaxy.mc.gz", 22),
    ("turing", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 32),
    ("metacatacryst", "HashLife/metacatacryst.mc", 29),
    ("demonoid", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 17),
    ("dots", "HashLife/gotts-dots.mc", 30),
    ("novelty", "HashLife/unlimited-novelty.mc", 17),
    ("lidka", "Life/Methuselahs/lidka-predecessor.rle", 40),
    ("soup", "", 16),
];
/// A name, a file, Golly's algorithm for it, and the power of two of the generations.
const FAMILY_WORK: [(&str, &str, &str, u32); 4] = [
    ("primes", "WireWorld/primes.mc", "RuleLoader", 22),
    ("evoloop", "Loops/Evoloop-finite.rle", "RuleLoader", 14),
    ("bug guns", "Larger-than-Life/GunCollection.rle", "Larger than Life", 12),
    ("globe", "Larger-than-Life/Globe.mcl", "Larger than Life", 14),
];
const CHOICE_WORK: [(&str, &str); 6] = [
    ("--seed 1 --size 1024x1024 --density 0.5 --edges open", "2^10"),
    ("--seed 1 --size 1024x1024 --density 0.5 --edges open", "2^12"),
    ("--seed 1 --size 1024x1024 --density 0.5 --edges open", "2^14"),
    ("--seed 1 --size 200x200 --density 0.5 --edges open --rule 34-life", "3000"),
    ("--seed 1 --size 100x100 --density 0.3 --edges open --rule star-wars", "1000"),
    ("gosper-gun", "3000 --csv /dev/null"),
];

fn best_time(runs: u32, mut work: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| work()).fold(f64::INFINITY, f64::min)
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The time that a command takes, or none if it cannot be run.
fn command_time(program: &str, arguments: &[&str]) -> Option<f64> {
    let mut succeeded = true;
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    let time = best_time(3, || timed(|| succeeded &= command.status().is_ok_and(|status| status.success())));
    succeeded.then_some(time)
}

/// The least processor time of a command in seconds, and its peak memory in MiB, by GNU `time`.
fn usage(program: &str, arguments: &[&str]) -> Option<(f64, u64)> {
    let once = |_| {
        let output = Command::new("time").args(["-f", "%U %S %M", program]).args(arguments).output().ok()?;
        let report = String::from_utf8_lossy(&output.stderr).into_owned();
        let figures: Vec<f64> =
            report.lines().last()?.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [user, system, kib] = figures[..] else { return None };
        output.status.success().then_some((user + system, kib as u64 / 1024))
    };
    (0..3).filter_map(once).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Times whole commands on one core, loading included, with no engine named. Prints and returns the ratio.
fn race(name: &str, file: &str, algorithm: &str, power: u32) -> Option<f64> {
    let count = (1u64 << power).to_string();
    let (time, memory) = usage(LIFE13H, &["run", file, "--gens", &count, "--threads", "1"])?;
    let (golly_time, golly_memory) = usage(
        "bgolly",
        &["-q", "-q", "-a", algorithm, "-s", GOLLY_RULES, "-M", "4000", "-m", &count, "-i", &count, file],
    )?;
    let (name, ratio) = (format!("{name} 2^{power}"), golly_time / time);
    println!("{name:34}{time:8.3} s{memory:8} MiB{ratio:10.1}x bgolly, which took {golly_memory} MiB");
    Some(ratio)
}

fn stepping_time(world: &World, generations: u64, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    best_time(7, || {
        // The first generation allocates the second buffer.
        let mut world = world.clone();
        life13h::unstable::keep_to_tiles(&mut world);
        pool.install(|| world.advance(1).map(|()| timed(|| world.advance(generations).unwrap())).unwrap())
    })
}

fn soup(width: u32, height: u32, edges: Edges, rule: &str) -> World {
    World::soup(width, height, edges, rule.parse().unwrap(), u64::from(width * height) * 37 / 100, 1).unwrap()
}

struct Bench {
    filter: String,
    folder: tempfile::TempDir,
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    fn saved(&self, world: &World) -> String {
        let path = self.folder.path().join("pattern.rle");
        std::fs::write(&path, world.to_pattern().to_rle()).unwrap();
        path.to_str().unwrap().into()
    }

    /// Golly's generations a second, leaving out the time that it takes to start and to load.
    fn golly_rate(&self, world: &World, generations: u64) -> Option<f64> {
        let file = self.saved(world);
        let algorithm = if world.rule().to_string().starts_with('B') { "QuickLife" } else { "Generations" };
        let run = |count: u64| {
            let (last, stride) = (count.to_string(), count.max(1).to_string());
            command_time("bgolly", &["-q", "-q", "-a", algorithm, "-m", &last, "-i", &stride, &file])
        };
        Some(generations as f64 / (run(generations)? - run(0)?))
    }

    /// Prints our generations a second. Golly runs `golly_generations`, if that is not 0.
    fn step(
        &self,
        name: &str,
        world: impl FnOnce() -> World,
        generations: u64,
        threads: usize,
        golly_generations: u64,
    ) {
        if self.wants(name) {
            let world = world();
            let time = stepping_time(&world, generations, threads);
            let rate = generations as f64 / time;
            let golly = (golly_generations > 0).then(|| self.golly_rate(&world, golly_generations)).flatten();
            let ratio = golly.map(|golly| format!("{:8.1}x bgolly", rate / golly)).unwrap_or_default();
            println!("{name:34}{time:8.3} s{rate:12.0} gen/s{ratio}");
        }
    }

    fn load(&self) {
        let world = World::soup(6400, 6400, Edges::Open, Default::default(), 12_000_000, 1).unwrap();
        let file = self.saved(&world);
        let ours = command_time(LIFE13H, &["run", &file]).unwrap();
        let ratio = command_time("bgolly", &["-q", "-q", "-m", "0", &file])
            .map(|golly| format!("{:8.1}x bgolly", golly / ours));
        let megabytes = std::fs::metadata(&file).unwrap().len() / 1_000_000;
        println!(
            "{:34}{ours:8.3} s{megabytes:12} MB   {}",
            "load 12 million cells",
            ratio.unwrap_or_default()
        );
    }

    fn search(&self, name: &str, arguments: &str) {
        if self.wants(name) {
            let mut command = Command::new(LIFE13H);
            command.args(["search", "--seed", "1", "--json"]).args(arguments.split(' '));
            let mut report = serde_json::Value::Null;
            let time = best_time(3, || {
                timed(|| report = serde_json::from_slice(&command.output().unwrap().stdout).unwrap())
            });
            println!("{name:34}{time:8.3} s{:12.0} gen/s", report["generations"].as_f64().unwrap() / time);
        }
    }

    fn hashlife(&self) {
        let soup = World::soup(1024, 1024, Edges::Open, Default::default(), 1 << 19, 1).unwrap();
        let mut ratios = Vec::new();
        for (name, file, power) in
            HASHLIFE_WORK.into_iter().filter(|(name, ..)| self.wants(&format!("hashlife {name}")))
        {
            let file = if file.is_empty() { self.saved(&soup) } else { format!("{GOLLY_PATTERNS}/{file}") };
            ratios.extend(race(&format!("hashlife {name}"), &file, "HashLife", power));
        }
        if !ratios.is_empty() {
            let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
            println!("{:34}{mean:32.1}x bgolly", "hashlife, geometric mean");
        }
    }

    fn families(&self) {
        for (name, file, algorithm, power) in FAMILY_WORK {
            let name = format!("families {name}");
            if self.wants(&name) {
                race(&name, &format!("{GOLLY_PATTERNS}/{file}"), algorithm, power);
            }
        }
    }

    /// How the engine that is chosen compares with the better of the two.
    fn choice(&self) {
        for (world, count) in CHOICE_WORK.into_iter().filter(|_| self.wants("choice")) {
            let [auto, tiles, tree] = ["auto", "tiles", "hashlife"].map(|engine| {
                let line = format!("run {world} --gens {count} --engine {engine}");
                command_time(LIFE13H, &line.split(' ').collect::<Vec<_>>()).unwrap()
            });
            println!(
                "choice {world} --gens {count}: {auto:.3} s, {:.2}x the better of {tiles:.3} and {tree:.3}",
                auto / tiles.min(tree)
            );
        }
    }

    fn monitor(&self) {
        let build = best_time(5, || timed(|| drop(life13h::unstable::frame_drawer(1280, 960))));
        let mut draw = life13h::unstable::frame_drawer(1280, 960);
        let mut times: Vec<f64> = (0..300).map(|_| draw().as_secs_f64()).collect();
        times.sort_by(f64::total_cmp);
        println!(
            "{:34}{:8.2} ms a frame (median), {:.0} ms to build",
            "monitor 1280x960",
            1e3 * times[150],
            1e3 * build
        );
    }
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let bench = Bench { filter, folder: tempfile::tempdir().unwrap() };
    let board = |edges, rule| move || soup(320, 200, edges, rule);
    bench.step("board 320x200 dead", board(Edges::Dead, "life"), 500_000, 1, 20_000);
    bench.step("board 320x200 wrap", board(Edges::Wrap, "life"), 500_000, 1, 500);
    bench.step("board 1296x1296", || soup(1296, 1296, Edges::Dead, "life"), 10_000, 1, 0);
    bench.step("board 4096x4096", || soup(4096, 4096, Edges::Dead, "life"), 1000, 1, 0);
    bench.step("board 12952x12952", || soup(12952, 12952, Edges::Dead, "life"), 128, 1, 0);
    bench.step("board 16384x16384", || soup(16384, 16384, Edges::Dead, "life"), 128, 1, 0);
    bench.step("board 16384x16384, two cores", || soup(16384, 16384, Edges::Dead, "life"), 128, 2, 0);
    bench.step("rule Life-like B36/S23", board(Edges::Dead, "highlife"), 200_000, 1, 20_000);
    bench.step("rule Generations 345/2/4", board(Edges::Dead, "345/2/4"), 200_000, 1, 500);
    bench.step("rule non-totalistic B2-a3/S12-k3", board(Edges::Dead, "B2-a3/S12-k3"), 20_000, 1, 3000);
    bench.step("plane Lidka", || Pattern::parse(LIDKA).unwrap().to_world().unwrap(), 30_000, 1, 30_000);
    bench.step(
        "plane Gosper gun",
        || Pattern::built_in("gosper-gun").unwrap().to_world().unwrap(),
        50_000,
        1,
        50_000,
    );
    bench.step("plane 2048x2048 soup", || soup(2048, 2048, Edges::Open, "life"), 10_000, 1, 10_000);
    bench.search("search default soup", "--soups 2000 --threads 1");
    bench.search("search default soup, two cores", "--soups 2000 --threads 2");
    bench.search(
        "search 20000 open 20x20, two cores",
        "--soups 20000 --threads 2 --size 20x20 --density 0.5 --edges open",
    );
    bench.hashlife();
    bench.families();
    bench.choice();
    if bench.wants("load") {
        bench.load();
    }
    if bench.wants("monitor") {
        bench.monitor();
    }
}
