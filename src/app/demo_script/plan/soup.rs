//! Chooses a soup, runs it until it settles, and plans its script.

use super::random::RandomChoices;
use super::shots::total_generations;
use super::{close_up, rarest};
use crate::analysis::{Census, ObjectSeparator, settle};
use crate::app::demo_script::script::{CloseUp, ClosingCensus, DemoScript, Shot};
use crate::geom::{CellRect, Size};
use crate::life::{Edges, Rule, Soup, Symmetry};
use crate::scene::{Scheme, Viewport, Zoom};
use crate::vga::VGA_SCREEN;

/// A soup is shown only if it settles between these generations.
const MIN_LIFESPAN: u64 = 500;
const MAX_LIFESPAN: u64 = 4800;

/// The soup stands still under its title for these seconds, and keeps the title for these generations.
const STILL_SECONDS: u64 = 2;
const TITLED_GENERATIONS: u64 = 180;
const CENSUS_SECONDS: u64 = 8;
const CENSUS_GENERATIONS: u64 = 24;

/// A rule, with the densities at which its soups are worth watching.
#[derive(Clone, Copy)]
struct RuleChoice {
    name: &'static str,
    title: &'static str,
    min_percent: u64,
    max_percent: u64,
}

/// Life is listed four times, so that it comes up half of the time.
const RULE_CHOICES: [RuleChoice; 8] = [
    RuleChoice { name: "life", title: "Life", min_percent: 12, max_percent: 30 },
    RuleChoice { name: "life", title: "Life", min_percent: 20, max_percent: 45 },
    RuleChoice { name: "life", title: "Life", min_percent: 30, max_percent: 55 },
    RuleChoice { name: "life", title: "Life", min_percent: 30, max_percent: 55 },
    RuleChoice { name: "highlife", title: "Highlife", min_percent: 20, max_percent: 45 },
    RuleChoice { name: "pedestrian-life", title: "Pedestrian life", min_percent: 20, max_percent: 45 },
    RuleChoice { name: "day-and-night", title: "Day and Night", min_percent: 46, max_percent: 52 },
    RuleChoice { name: "2x2", title: "2x2", min_percent: 25, max_percent: 45 },
];

/// The area of a soup, what lies beyond it, and how large it is shown.
#[derive(Clone, Copy)]
struct BoardChoice {
    size: Size,
    edges: Edges,
    pixels_per_cell: i64,
}

const BOARD_CHOICES: [BoardChoice; 5] = [
    BoardChoice { size: Size::new(320, 200), edges: Edges::Dead, pixels_per_cell: 1 },
    BoardChoice { size: Size::new(160, 100), edges: Edges::Dead, pixels_per_cell: 2 },
    BoardChoice { size: Size::new(160, 100), edges: Edges::Wrap, pixels_per_cell: 2 },
    BoardChoice { size: Size::new(64, 64), edges: Edges::Open, pixels_per_cell: 2 },
    BoardChoice { size: Size::new(150, 150), edges: Edges::Open, pixels_per_cell: 1 },
];

struct SoupChoice {
    soup: Soup,
    title: String,
    pixels_per_cell: i64,
}

/// Tries one soup. Returns `None` if it dies out, settles too soon or too late, or has nothing for a close-up.
pub fn plan(random: &mut RandomChoices, scheme: Scheme, memory_mib: u64) -> Option<DemoScript> {
    let SoupChoice { soup, title, pixels_per_cell } = choose_soup(random);
    let world = soup.to_world(memory_mib).ok()?;
    let viewport =
        Viewport::centred(VGA_SCREEN, CellRect::centred(soup.size), Zoom::of_pixels(pixels_per_cell));

    let mut separator = ObjectSeparator::default();
    let mut settled_world = world.clone();
    let Ok(Some(stable)) = settle(&mut settled_world, MAX_LIFESPAN, &mut separator, &mut |_| true) else {
        return None;
    };
    let lifespan = stable.generation;
    if lifespan < MIN_LIFESPAN || settled_world.has_died_out() {
        return None;
    }
    let census = Census::take(&settled_world, Some(stable), &mut separator).ok()?;
    let target = close_up::find_target(&world, lifespan, viewport, &mut separator)?;

    // A long-lived soup runs twice as fast, to keep its script short.
    let generations_per_frame = if lifespan > MAX_LIFESPAN / 2 { 4 } else { 2 };
    let mut shots = vec![
        Shot::timed(STILL_SECONDS, 0).with_caption(title.clone()),
        Shot::fast(TITLED_GENERATIONS, generations_per_frame).with_caption(title),
    ];
    let generations_to_close_up = target.generation.saturating_sub(total_generations(&shots));
    shots.push(Shot::fast(generations_to_close_up, generations_per_frame));
    shots.extend(close_up::shots());
    let generations_to_settle = lifespan.saturating_sub(total_generations(&shots));
    shots.push(Shot::fast(generations_to_settle, generations_per_frame));
    shots.push(census_shot(census, lifespan, viewport));

    // Smaller cells need more magnification.
    let factor = if pixels_per_cell == 1 { 4.0 } else { 3.0 };
    Some(DemoScript { world, viewport, scheme, shots, close_up: Some(CloseUp { target, factor }) })
}

fn choose_soup(random: &mut RandomChoices) -> SoupChoice {
    let rule_choice = random.one_of(&RULE_CHOICES);
    let board_choice = random.one_of(&BOARD_CHOICES);
    let symmetry = random.one_of(&Symmetry::ALL);
    let percent = random.between(rule_choice.min_percent, rule_choice.max_percent);
    let seed = random.below(Soup::SEED_LIMIT);

    // The edges must have the soup's symmetry too, or they would break it. So quarter turns get a square board.
    let size = symmetry.fitting(board_choice.size);
    let cells = Soup::cells_at(size, percent as f64 / 100.0);
    let rule = Rule::parse(rule_choice.name).expect("these rules are built in");
    let soup = Soup { symmetry, ..Soup::plain(size, board_choice.edges, rule, cells, seed) };

    let title = match symmetry {
        Symmetry::C1 => rule_choice.title.to_string(),
        _ => format!("{}, {}", rule_choice.title, symmetry.description()),
    };
    SoupChoice { soup, title, pixels_per_cell: board_choice.pixels_per_cell }
}

fn census_shot(census: Census, lifespan: u64, viewport: Viewport) -> Shot {
    let mut caption = format!("Settled at generation {lifespan}");
    let mut rarest = None;
    if let Some((entry, object)) = rarest::find_in_view(&census, viewport) {
        caption += &format!(" · Rarest: {}", rarest::describe(entry, object));
        rarest = Some(object.clone());
    }
    let census = Some(ClosingCensus { census, rarest });
    Shot { caption, census, ..Shot::timed(CENSUS_SECONDS, CENSUS_GENERATIONS) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::CellPos;

    #[test]
    fn a_soup_with_quarter_turns_keeps_its_symmetry_at_the_edges() {
        let mut soups_checked = 0;
        for seed in 0..60 {
            let soup = choose_soup(&mut RandomChoices::new(seed, 0)).soup;
            let has_quarter_turns = matches!(soup.symmetry, Symmetry::C4 | Symmetry::D8);
            if !has_quarter_turns || soup.edges == Edges::Open {
                continue;
            }
            let mut world = soup.to_world(64).unwrap();
            world.advance(50).unwrap();
            let cells = world.cells();
            assert!(!cells.is_empty(), "seed {seed}");
            let turned = cells.mapped(|cell| CellPos::new(-1 - cell.y, cell.x));
            assert!(turned == cells, "seed {seed}");
            soups_checked += 1;
        }
        assert!(soups_checked >= 5, "{soups_checked}");
    }
}
