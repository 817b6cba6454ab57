//! Times the workloads of docs/performance.md, beside Golly's `bgolly` when that is installed.
//!
//! `cargo bench -- WORD` runs the workloads whose name has WORD in it. Each figure is the best of a few runs, since
//! other work on the machine can only make a run slower.

mod aiming;
mod measure;
mod search;

use life13h::unstable::FrameTimes;
use life13h::{Edges, Pattern, Rule, World};
use measure::{best_of, command_seconds, least_usage, seconds_taken};
use search::{bench_search, bench_search_against_peers};

const LIFE13H: &str = env!("CARGO_BIN_EXE_life13h");
// Debian's package puts Golly's files here. A workload whose file is missing is left out.
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

const LIDKA: &str = "6bo$6b3o2$3b2o3bo$3bo4bo$3o5bo!";
const SEED: u64 = 1;
const SOUP_PERCENT_ALIVE: u64 = 37;

const STEPPING_RUNS: u32 = 7;
const MONITOR_BUILD_RUNS: u32 = 5;
const MONITOR_FRAMES: usize = 300;

fn main() {
    // `cargo test --all-targets` runs this program too, but without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let bench = Bench { filter, folder: tempfile::tempdir().unwrap() };
    bench_stepping(&bench);
    bench_search(&bench);
    bench_search_against_peers(&bench);
    aiming::bench_aiming(&bench);
    bench_hashlife(&bench);
    bench_rule_families(&bench);
    bench_engine_choice(&bench);
    bench_loading(&bench);
    bench_monitor(&bench);
}

struct Bench {
    filter: String,
    folder: tempfile::TempDir,
}

impl Bench {
    fn is_selected(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// Saves a world for a command to read, over the last one, and returns the path.
    fn save(&self, world: &World) -> String {
        let path = self.folder.path().join("pattern.rle");
        std::fs::write(&path, world.to_pattern().to_rle()).unwrap();
        path.to_str().unwrap().into()
    }
}

// Stepping one generation after another, in this process and without HashLife.

struct SteppingWorkload {
    name: &'static str,
    make_world: fn() -> World,
    generations: u64,
    threads: usize,
    /// Golly is given fewer generations where it is much slower, and none where it would take too long.
    golly_generations: Option<u64>,
}

impl SteppingWorkload {
    fn new(name: &'static str, generations: u64, make_world: fn() -> World) -> Self {
        Self { name, make_world, generations, threads: 1, golly_generations: None }
    }

    fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    fn with_golly(self, generations: u64) -> Self {
        Self { golly_generations: Some(generations), ..self }
    }
}

#[rustfmt::skip]
fn stepping_workloads() -> Vec<SteppingWorkload> {
    use Edges::{Dead, Open, Wrap};
    let workload = SteppingWorkload::new;
    vec![
        workload("board 320x200 dead", 500_000, || soup(320, 200, Dead, "life")).with_golly(20_000),
        workload("board 320x200 wrap", 500_000, || soup(320, 200, Wrap, "life")).with_golly(500),
        workload("board 1000x1000", 20_000, || soup(1000, 1000, Dead, "life")),
        workload("board 1296x1296", 10_000, || soup(1296, 1296, Dead, "life")),
        workload("board 2048x2048", 4000, || soup(2048, 2048, Dead, "life")),
        workload("board 4096x4096", 1000, || soup(4096, 4096, Dead, "life")),
        workload("board 12952x12952", 128, || soup(12952, 12952, Dead, "life")),
        workload("board 16384x16384", 128, || soup(16384, 16384, Dead, "life")),
        workload("board 16384x16384, two cores", 128, || soup(16384, 16384, Dead, "life")).with_threads(2),
        workload("rule Life-like B36/S23", 200_000, || soup(320, 200, Dead, "highlife")).with_golly(20_000),
        workload("rule Generations 345/2/4", 200_000, || soup(320, 200, Dead, "345/2/4")).with_golly(500),
        workload("rule non-totalistic B2-a3/S12-k3", 20_000, || soup(320, 200, Dead, "B2-a3/S12-k3"))
            .with_golly(3000),
        workload("plane Lidka", 30_000, lidka).with_golly(30_000),
        workload("plane Gosper gun", 50_000, gosper_gun).with_golly(50_000),
        workload("plane 2048x2048 soup", 10_000, || soup(2048, 2048, Open, "life")).with_golly(10_000),
    ]
}

fn soup(width: u32, height: u32, edges: Edges, rule: &str) -> World {
    let population = u64::from(width * height) * SOUP_PERCENT_ALIVE / 100;
    World::soup(width, height, edges, rule.parse().unwrap(), population, SEED).unwrap()
}

fn lidka() -> World {
    Pattern::parse(LIDKA).unwrap().to_world().unwrap()
}

fn gosper_gun() -> World {
    Pattern::built_in("gosper-gun").unwrap().to_world().unwrap()
}

fn bench_stepping(bench: &Bench) {
    for workload in stepping_workloads() {
        let name = workload.name;
        if !bench.is_selected(name) {
            continue;
        }
        let world = (workload.make_world)();
        let seconds = stepping_seconds(&world, workload.generations, workload.threads);
        let rate = workload.generations as f64 / seconds;
        let golly_rate =
            workload.golly_generations.and_then(|generations| golly_rate(bench, &world, generations));
        let comparison = comparison_text(golly_rate.map(|golly_rate| rate / golly_rate));
        println!("{name:34}{seconds:8.3} s{rate:12.0} gen/s{comparison}");
    }
}

fn stepping_seconds(world: &World, generations: u64, threads: usize) -> f64 {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    best_of(STEPPING_RUNS, || {
        let mut world = world.clone();
        life13h::unstable::keep_to_tiles(&mut world);
        pool.install(|| {
            // The first generation is not timed, because it allocates the second buffer.
            world.advance(1).unwrap();
            seconds_taken(|| world.advance(generations).unwrap())
        })
    })
}

/// Returns Golly's generations a second, leaving out the time that it takes to start and to load.
fn golly_rate(bench: &Bench, world: &World, generations: u64) -> Option<f64> {
    let file = bench.save(world);
    let algorithm = if world.rule().to_string().starts_with('B') { "QuickLife" } else { "Generations" };
    let seconds_for = |generations: u64| {
        let last_generation = generations.to_string();
        let step_size = generations.max(1).to_string();
        command_seconds(
            "bgolly",
            &["-q", "-q", "-a", algorithm, "-m", &last_generation, "-i", &step_size, &file],
        )
    };
    let total_seconds = seconds_for(generations)?;
    let loading_seconds = seconds_for(0)?;
    Some(generations as f64 / (total_seconds - loading_seconds))
}

// Long runs of whole commands on one core. Loading is included, and life13h chooses its own engine.

fn bench_hashlife(bench: &Bench) {
    let soup = World::soup(1024, 1024, Edges::Open, Rule::default(), 1 << 19, SEED).unwrap();
    let mut speedups = Vec::new();
    for (name, golly_file, log2_generations) in [
        ("hashlife galaxy", Some("HashLife/metapixel-galaxy.mc.gz"), 22),
        ("hashlife turing", Some("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 32),
        ("hashlife metacatacryst", Some("HashLife/metacatacryst.mc"), 29),
        ("hashlife demonoid", Some("HashLife/demonoid-c512-hashlife-friendly.mc.gz"), 17),
        ("hashlife dots", Some("HashLife/gotts-dots.mc"), 30),
        ("hashlife novelty", Some("HashLife/unlimited-novelty.mc"), 17),
        ("hashlife lidka", Some("Life/Methuselahs/lidka-predecessor.rle"), 40),
        ("hashlife soup", None, 16),
    ] {
        if !bench.is_selected(name) {
            continue;
        }
        let file = match golly_file {
            Some(golly_file) => format!("{GOLLY_PATTERNS}/{golly_file}"),
            None => bench.save(&soup),
        };
        speedups.extend(compare_with_golly(name, &file, "HashLife", log2_generations));
    }
    if !speedups.is_empty() {
        let product: f64 = speedups.iter().product();
        let mean = product.powf(1.0 / speedups.len() as f64);
        println!("{:34}{mean:32.1}x bgolly", "hashlife, geometric mean");
    }
}

fn bench_rule_families(bench: &Bench) {
    for (name, golly_file, golly_algorithm, log2_generations) in [
        ("families primes", "WireWorld/primes.mc", "RuleLoader", 22),
        ("families evoloop", "Loops/Evoloop-finite.rle", "RuleLoader", 14),
        ("families bug guns", "Larger-than-Life/GunCollection.rle", "Larger than Life", 12),
        ("families globe", "Larger-than-Life/Globe.mcl", "Larger than Life", 14),
    ] {
        if bench.is_selected(name) {
            let file = format!("{GOLLY_PATTERNS}/{golly_file}");
            compare_with_golly(name, &file, golly_algorithm, log2_generations);
        }
    }
}

/// Runs a file in both programs, prints the result, and returns how many times as fast life13h was.
fn compare_with_golly(name: &str, file: &str, golly_algorithm: &str, log2_generations: u32) -> Option<f64> {
    let generations = (1u64 << log2_generations).to_string();
    let ours = least_usage(LIFE13H, &["run", file, "--gens", &generations, "--threads", "1"])?;

    let mut golly_arguments = vec!["-q", "-q", "-a", golly_algorithm, "-s", GOLLY_RULES];
    // Golly may use 4000 MB, and goes to the last generation in one step.
    golly_arguments.extend(["-M", "4000", "-m", &generations, "-i", &generations, file]);
    let golly = least_usage("bgolly", &golly_arguments)?;

    let label = format!("{name} 2^{log2_generations}");
    let speedup = golly.processor_seconds / ours.processor_seconds;
    println!(
        "{label:34}{:8.3} s{:8} MiB{speedup:10.1}x bgolly, which took {} MiB",
        ours.processor_seconds, ours.peak_mib, golly.peak_mib
    );
    Some(speedup)
}

/// Compares the automatic choice of engine with the better of the two engines.
fn bench_engine_choice(bench: &Bench) {
    if !bench.is_selected("choice") {
        return;
    }
    for arguments in [
        "--seed 1 --size 1024x1024 --density 0.5 --edges open --gens 2^10",
        "--seed 1 --size 1024x1024 --density 0.5 --edges open --gens 2^12",
        "--seed 1 --size 1024x1024 --density 0.5 --edges open --gens 2^14",
        "--seed 1 --size 200x200 --density 0.5 --edges open --rule 34-life --gens 3000",
        "--seed 1 --size 100x100 --density 0.3 --edges open --rule star-wars --gens 1000",
        "gosper-gun --gens 3000 --csv /dev/null",
    ] {
        let seconds_with = |engine: &str| {
            let line = format!("run {arguments} --engine {engine}");
            let words: Vec<&str> = line.split(' ').collect();
            command_seconds(LIFE13H, &words).unwrap()
        };
        let auto = seconds_with("auto");
        let tiles = seconds_with("tiles");
        let hashlife = seconds_with("hashlife");
        let ratio = auto / tiles.min(hashlife);
        println!("choice {arguments}: {auto:.3} s, {ratio:.2}x the better of {tiles:.3} and {hashlife:.3}");
    }
}

fn bench_loading(bench: &Bench) {
    if !bench.is_selected("load") {
        return;
    }
    let world = World::soup(6400, 6400, Edges::Open, Rule::default(), 12_000_000, SEED).unwrap();
    let file = bench.save(&world);
    let seconds = command_seconds(LIFE13H, &["run", &file]).unwrap();
    let golly_seconds = command_seconds("bgolly", &["-q", "-q", "-m", "0", &file]);
    let comparison = comparison_text(golly_seconds.map(|golly_seconds| golly_seconds / seconds));
    let megabytes = std::fs::metadata(&file).unwrap().len() / 1_000_000;
    println!("{:34}{seconds:8.3} s{megabytes:12} MB   {comparison}", "load 12 million cells");
}

fn bench_monitor(bench: &Bench) {
    if !bench.is_selected("monitor") {
        return;
    }
    let default_soup = soup(320, 200, Edges::Wrap, "life");
    let build = || life13h::unstable::frame_drawer(default_soup.clone(), "320x200", 1280, 960);
    let build_ms = 1000.0 * best_of(MONITOR_BUILD_RUNS, || seconds_taken(|| drop(build())));
    let [painting_ms, monitor_ms] = median_frame_ms(build());
    println!(
        "{:34}{monitor_ms:8.2} ms a frame (median), {painting_ms:.2} ms to paint, {build_ms:.0} ms to build",
        "monitor 1280x960"
    );
    let default_ms = painting_ms + monitor_ms;

    let mut workloads =
        vec![("monitor 1024x768 soup", soup(1024, 768, Edges::Wrap, "life"), "1024x768", 1280, 960)];
    if let Ok(file) = std::fs::read(format!("{GOLLY_PATTERNS}/HashLife/metapixel-galaxy.mc.gz")) {
        let galaxy = Pattern::parse(file).unwrap().to_world().unwrap();
        workloads.push(("monitor window galaxy", galaxy, "window", 1920, 1080));
    }
    for (name, world, mode, width, height) in workloads {
        let [painting_ms, monitor_ms] =
            median_frame_ms(life13h::unstable::frame_drawer(world, mode, width, height));
        let total_ms = painting_ms + monitor_ms;
        println!(
            "{name:34}{monitor_ms:8.2} ms to draw, {painting_ms:.2} ms to paint: {:.0} FPS on one core, {:.1}x the default",
            1000.0 / total_ms,
            total_ms / default_ms
        );
    }
}

/// Returns the median milliseconds of painting, and of the monitor.
fn median_frame_ms(mut draw_frame: impl FnMut() -> FrameTimes) -> [f64; 2] {
    let (painting, monitor): (Vec<_>, Vec<_>) =
        (0..MONITOR_FRAMES).map(|_| draw_frame()).map(|times| (times.painting, times.monitor)).unzip();
    [painting, monitor].map(|mut times| {
        times.sort();
        1000.0 * times[MONITOR_FRAMES / 2].as_secs_f64()
    })
}

fn comparison_text(speedup: Option<f64>) -> String {
    match speedup {
        Some(speedup) => format!("{speedup:8.1}x bgolly"),
        None => String::new(),
    }
}
