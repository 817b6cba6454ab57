//! Chooses an act, runs it in advance, and writes its script from what happens.
//!
//! Nothing may flash more than three times a second. So a wide shot takes an even number of generations to a
//! frame, in which blinkers stand still, and anything closer runs at six generations a second.

use std::cmp::Reverse;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::act::{Act, FPS, Finale, Scene, Subject};
use crate::analysis::{Census, Entry, Kind, Object, Separator, settle};
use crate::formats::{Behaviour, LIBRARY, LibraryPattern};
use crate::geom::{CellRect, Size};
use crate::life::{Edges, NAMED_OBJECTS, Rule, Soup, Symmetry, World};
use crate::scene::text::sentence;
use crate::scene::{Scheme, Steps, Viewport, Zoom};
use crate::vga::SCREEN;

const SCHEMES: [Scheme; 7] =
    [Scheme::Trails, Scheme::Amber, Scheme::Age, Scheme::White, Scheme::Fire, Scheme::Green, Scheme::Rainbow];
/// Each with the least and the most that its soups are full, in percent. Life is listed for as often as it comes.
const RULES: [(&str, u64, u64); 8] = [
    ("life", 12, 30),
    ("life", 20, 45),
    ("life", 30, 55),
    ("life", 30, 55),
    ("highlife", 20, 45),
    ("pedestrian-life", 20, 45),
    ("day-and-night", 46, 52),
    ("2x2", 25, 45),
];
/// The area of a soup, what lies beyond it, and the pixels to a cell.
const STAGES: [(Size, Edges, i64); 5] = [
    (Size::new(320, 200), Edges::Dead, 1),
    (Size::new(160, 100), Edges::Dead, 2),
    (Size::new(160, 100), Edges::Wrap, 2),
    (Size::new(64, 64), Edges::Open, 2),
    (Size::new(150, 150), Edges::Open, 1),
];
const SHOWPIECE_EVERY: u64 = 4;
/// A soup is chosen to settle between these generations.
const SHORTEST_SOUP: u64 = 500;
const LONGEST_SOUP: u64 = 4800;
const TRIES: usize = 8;
const MEMORY_MIB: u64 = 64;
const CALM_PACE: u64 = 6;
/// The seconds of moving in, of the close-up, and of moving out.
const CLOSE_UP: [u64; 3] = [3, 5, 3];
const CLOSE_UP_GENERATIONS: u64 = CALM_PACE * (CLOSE_UP[0] + CLOSE_UP[1] + CLOSE_UP[2]);

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        self.0.next_u64() % limit
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

impl Act {
    /// If every soup that it tries is a dull one, it is a showpiece too.
    pub fn plan(seed: u64, number: u64) -> Self {
        let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(seed ^ number.rotate_left(40)));
        let scheme = SCHEMES[((seed % 7 + number) % SCHEMES.len() as u64) as usize];
        let tries = if number % SHOWPIECE_EVERY == SHOWPIECE_EVERY - 1 { 0 } else { TRIES };
        let soup = (0..tries).find_map(|_| soup(dice, scheme));
        let mut act = soup.unwrap_or_else(|| showpiece(dice, scheme));
        if number == 0 {
            act.scenes[0].caption += " · Any key ends the demo";
        }
        act
    }
}

fn calm(seconds: u64, closeness: [f32; 2]) -> Scene {
    Scene { frames: seconds * FPS, generations: seconds * CALM_PACE, closeness, ..Scene::default() }
}

fn showpiece(dice: &mut Dice, scheme: Scheme) -> Act {
    let is_lively = |classic: &&LibraryPattern| {
        matches!(
            classic.behaviour,
            Behaviour::Oscillates { period: 3.. }
                | Behaviour::Flies { period: 4.., .. }
                | Behaviour::Fires { .. }
                | Behaviour::Puffs { period: ..=20, .. }
        ) && classic.pattern.rule.is_none()
    };
    let classic = dice.one_of(&LIBRARY.iter().filter(is_lively).collect::<Vec<_>>());
    let world = classic.pattern.to_world(MEMORY_MIB).expect("the library's patterns are small");
    let caption = format!("{}: {}", classic.title(), classic.behaviour);
    let mut scenes = vec![Scene { caption, ..calm(7, [0.0; 2]) }, calm(11, [0.0; 2])];
    scenes.insert(
        1,
        Scene { caption: classic.pattern.credits.author.clone().unwrap_or_default(), ..calm(4, [0.0; 2]) },
    );

    let (mut later, mut cells) = (world.clone(), world.bounds());
    for _ in 0..scenes.iter().map(|scene| scene.generations).sum() {
        cells = cells
            .into_iter()
            .chain(later.advance(1).ok().and_then(|()| later.bounds()))
            .reduce(CellRect::union);
    }
    let cells = cells.unwrap_or(CellRect::at(Default::default())).grown(3);
    let viewport =
        Viewport::fitting(SCREEN.grown(-10), cells, Zoom::of_pixels(5), Steps::Fine).within(SCREEN);
    Act { world, viewport, scheme, scenes, subject: Subject::default(), finale: None }
}

/// None if it settles too soon or too late.
fn soup(dice: &mut Dice, scheme: Scheme) -> Option<Act> {
    let ((name, least, most), (size, edges, pixels)) = (dice.one_of(&RULES), dice.one_of(&STAGES));
    let (rule, symmetry) = (Rule::parse(name).ok()?, dice.one_of(&Symmetry::ALL));
    let cells = Soup::cells_at(symmetry.fitting(size), (least + dice.below(most - least + 1)) as f64 / 100.0);
    let soup =
        Soup { size, edges, unusual_board: None, rule, cells, seed: dice.below(Soup::SEED_LIMIT), symmetry };
    let (world, separator) = (soup.to_world(MEMORY_MIB).ok()?, &mut Separator::default());
    let mut settled = world.clone();
    let stable = settle(&mut settled, LONGEST_SOUP, separator, &mut |_| true).ok()?;
    let length =
        stable.filter(|stable| stable.generation >= SHORTEST_SOUP && settled.population() > 0)?.generation;
    let census = Census::take(&settled, stable, separator).ok()?;
    let viewport = Viewport::centred(SCREEN, CellRect::centred(size), Zoom::of_pixels(pixels));

    let stride = if length > LONGEST_SOUP / 2 { 4 } else { 2 };
    let wide = |generations: u64| {
        let frames = generations.div_ceil(stride);
        Scene { frames, generations: frames * stride, ..Scene::default() }
    };
    let ship = (edges == Edges::Open).then(|| escaping_ship(&world, length, viewport, separator)).flatten();
    let subject = ship.or_else(|| last_activity(&world, length, viewport, separator))?;
    let subject = Subject { magnification: if pixels == 1 { 4.0 } else { 3.0 }, ..subject };
    let kind = if symmetry == Symmetry::C1 { String::new() } else { format!(", {}", symmetry.description()) };
    let title =
        format!("{}{kind}", sentence(name.replace('-', " ")).replace("Day and night", "Day and Night"));
    let mut scenes = vec![
        Scene { frames: 2 * FPS, caption: title.clone(), ..Scene::default() },
        Scene { caption: title, ..wide(3 * FPS * 2) },
    ];
    let reached = |scenes: &[Scene]| scenes.iter().map(|scene| scene.generations).sum::<u64>();
    scenes.push(wide(subject.generation.saturating_sub(reached(&scenes))));
    scenes.extend(
        CLOSE_UP
            .into_iter()
            .zip([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0]])
            .map(|(seconds, closeness)| calm(seconds, closeness)),
    );
    scenes.push(wide(length.saturating_sub(reached(&scenes))));

    let rarest = rarest_in_view(&census, viewport);
    let find = rarest.map(|(entry, object)| format!(" · Rarest: {}", describe(entry, object)));
    let caption = format!("Settled at generation {length}{}", find.unwrap_or_default());
    scenes.push(Scene { frames: 8 * FPS, generations: 24, caption, is_finale: true, ..Scene::default() });
    let finale = Finale { rarest: rarest.map(|(_, object)| object.clone()), census };
    Some(Act { world, viewport, scheme, scenes, subject, finale: Some(finale) })
}

fn at_generation(start: &World, generation: u64) -> Option<World> {
    let mut world = start.clone();
    world.advance(generation).ok().map(|()| world)
}

fn middle_of(cells: CellRect, viewport: Viewport) -> [f32; 2] {
    let centre = viewport.pixels_of(cells).centre();
    [centre.x as f32, centre.y as f32]
}

/// The place that is still stirring when all else has stopped.
fn last_activity(
    start: &World,
    length: u64,
    viewport: Viewport,
    separator: &mut Separator,
) -> Option<Subject> {
    let generation = length - CLOSE_UP_GENERATIONS + 2 * CALM_PACE;
    let world = at_generation(start, generation + CLOSE_UP_GENERATIONS / 3)?;
    let active = Census::looking_ahead(&world, 16, separator).ok()?.active_cells(&world);
    let cells = || active.iter().map(|(cell, _)| cell).filter(|&cell| viewport.visible().contains(cell));
    let near = CellRect::at(cells().next()?).grown(16);
    let pixel = middle_of(CellRect::around(cells().filter(|&cell| near.contains(cell)))?, viewport);
    Some(Subject { pixel, generation, ..Subject::default() })
}

/// The outermost spaceship that is in view, and unharmed, all through a close-up.
fn escaping_ship(
    start: &World,
    length: u64,
    viewport: Viewport,
    separator: &mut Separator,
) -> Option<Subject> {
    let generation = (length / 3).clamp(200, 400);
    let world = at_generation(start, generation)?;
    let (census, stage) =
        (Census::looking_ahead(&world, 80, separator).ok()?, viewport.cells_in(SCREEN.grown(-20)));
    let place = |ship: &Object, elapsed| CellRect::around(ship.cells_after(elapsed).map(|(cell, _)| cell));
    let stays = |ship: &&Object| {
        [0, CLOSE_UP_GENERATIONS as i64]
            .iter()
            .all(|&at| place(ship, at).is_some_and(|cells| stage.encloses(cells)))
    };
    let ships = census
        .entries
        .iter()
        .flat_map(|entry| &entry.objects)
        .filter(|object| object.kind() == Kind::Spaceship);
    let ship = ships
        .filter(stays)
        .max_by_key(|ship| place(ship, 0).map(|cells| cells.centre().distance_to(stage.centre())))?;
    let speed = |shift: i64| (shift * viewport.zoom().pixels()) as f32 / ship.period() as f32;
    let velocity = [speed(ship.orbit.shift.x), speed(ship.orbit.shift.y)];
    Some(Subject { pixel: middle_of(place(ship, 0)?, viewport), generation, velocity, ..Subject::default() })
}

/// In Life the list of names starts with what is commonest. Otherwise this soup's own counts have to do.
fn rarest_in_view(census: &Census, viewport: Viewport) -> Option<(&Entry, &Object)> {
    let is_seen = |object: &&Object| {
        object.cells_after(0).all(|(cell, _)| viewport.cells_in(SCREEN.grown(-6)).contains(cell))
    };
    let seen = census.entries.iter().filter_map(|entry| Some((entry, entry.objects.iter().find(is_seen)?)));
    seen.max_by_key(|(entry, object)| {
        let is_still = object.kind() == Kind::StillLife;
        let rank = NAMED_OBJECTS.iter().position(|named| named.code == &*entry.code).filter(|_| is_still);
        (Reverse(entry.objects.len()), rank.unwrap_or(object.cells_after(0).len()))
    })
}

fn describe(entry: &Entry, object: &Object) -> String {
    entry.name().map(String::from).unwrap_or_else(|| match object.kind() {
        Kind::StillLife => format!("a still life of {} cells", object.cells_after(0).len()),
        Kind::Oscillator => format!("an oscillator of period {}", object.period()),
        Kind::Spaceship => format!("a spaceship of period {}", object.period()),
    })
}
