//! Plans the script for a pattern of the library: its name, then its discoverer, then the pattern alone.

use super::random::RandomChoices;
use super::shots::total_generations;
use crate::app::demo_script::script::{DemoScript, Shot, ShotKind};
use crate::formats::{Behaviour, LIBRARY, LibraryPattern};
use crate::geom::CellRect;
use crate::life::World;
use crate::scene::{Scheme, Viewport, Zoom, ZoomSteps};
use crate::vga::VGA_SCREEN;

const TITLE_SECONDS: u64 = 7;
const AUTHOR_SECONDS: u64 = 4;
const UNCAPTIONED_SECONDS: u64 = 11;
const MARGIN_CELLS: i64 = 3;
const MARGIN_PIXELS: i32 = 10;
const MAX_PIXELS_PER_CELL: i64 = 5;

pub fn plan(random: &mut RandomChoices, scheme: Scheme, memory_mib: u64) -> DemoScript {
    let candidates: Vec<&LibraryPattern> = LIBRARY.iter().filter(|entry| is_worth_watching(entry)).collect();
    let entry = random.one_of(&candidates);
    let world = entry.pattern.to_world(memory_mib).expect("the library's patterns are small");

    let title = format!("{}: {}", entry.title(), entry.behaviour);
    let author = entry.pattern.credits.author.clone().unwrap_or_default();
    let shots = vec![
        Shot::slow(TITLE_SECONDS, ShotKind::Wide).with_caption(title),
        Shot::slow(AUTHOR_SECONDS, ShotKind::Wide).with_caption(author),
        Shot::slow(UNCAPTIONED_SECONDS, ShotKind::Wide),
    ];

    let cells = bounds_over_time(&world, total_generations(&shots)).grown(MARGIN_CELLS);
    let closest_zoom = Zoom::of_pixels(MAX_PIXELS_PER_CELL);
    let viewport = Viewport::fitting(VGA_SCREEN.grown(-MARGIN_PIXELS), cells, closest_zoom, ZoomSteps::Fine);
    DemoScript { world, viewport: viewport.with_area(VGA_SCREEN), scheme, shots, close_up: None }
}

/// Whether the pattern is one of Life that does enough in a few slow shots.
fn is_worth_watching(entry: &LibraryPattern) -> bool {
    let is_of_life = entry.pattern.rule.is_none();
    let is_active = matches!(
        entry.behaviour,
        Behaviour::Oscillator { period: 3.. }
            | Behaviour::Spaceship { period: 4.., .. }
            | Behaviour::Gun { .. }
            | Behaviour::Puffer { period: ..=20, .. }
    );
    is_of_life && is_active
}

/// The rectangle that holds the pattern from its start through so many generations.
fn bounds_over_time(start: &World, generations: u64) -> CellRect {
    let mut world = start.clone();
    let mut all_bounds = world.bounds().expect("the library's patterns have cells");
    for _ in 0..generations {
        world.advance(1).expect("the library's patterns are small");
        if let Some(bounds) = world.bounds() {
            all_bounds = all_bounds.union(bounds);
        }
    }
    all_bounds
}
