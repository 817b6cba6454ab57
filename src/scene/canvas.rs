//! Paints the cells of a world.

use super::palette::{self, BOARD_EDGE, DENSITY, GRID, GRID_TENTH, LIVE, OFF_BOARD, TRAIL};
use super::pixel_ages::Afterglow;
use super::{Scheme, StateColours, Viewport, Zoom, why};
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::{Rule, World};
use crate::vga::{Framebuffer, HEIGHT, WIDTH};

/// From this zoom on, cells are parted by grid lines.
pub const GRID_ZOOM: Zoom = Zoom::of_pixels(6);

const HEXAGON_ZOOM: Zoom = Zoom::of_pixels(4);

pub struct Canvas {
    viewport: Viewport,
    pub scheme: Scheme,
    /// Leaves out what would not come round again with the pattern: the turning of the rainbow, and every tenth line.
    pub is_seamless: bool,
    /// For each pixel, the cell's state; or zoomed out, the density from 0 to 255, or under a rule with colours
    /// of its own the state that stands out.
    samples: Vec<u8>,
    /// The revision of the world that `samples` shows.
    revision: Option<u64>,
    afterglow: Option<Afterglow>,
    rainbow_turn: u8,
    inks: StateColours,
}

impl Canvas {
    pub fn new(viewport: Viewport, scheme: Scheme) -> Self {
        Self {
            viewport,
            scheme,
            is_seamless: false,
            samples: vec![0; WIDTH * HEIGHT],
            revision: None,
            afterglow: None,
            rainbow_turn: 0,
            inks: StateColours::new(Rule::LIFE, scheme),
        }
    }

    /// Starts on a world that has nothing to do with the last one.
    pub fn forget(&mut self) {
        self.afterglow = None;
    }

    /// Whether anything lived in the view that it last observed.
    pub fn shows_life(&self) -> bool {
        self.samples.iter().any(|&sample| sample > 0)
    }

    pub fn state_colours(&self) -> &StateColours {
        &self.inks
    }

    /// Writes the colours of the scheme and of the rule into the DAC.
    pub fn load_palette(&self, screen: &mut Framebuffer) {
        self.scheme.load(&mut screen.dac, self.rainbow_turn);
        self.inks.load(&mut screen.dac);
    }

    /// Takes in what is to be painted, and says if that is new. `revision` must change whenever the world does.
    pub fn observe(&mut self, world: &World, revision: u64, viewport: Viewport) -> bool {
        let rule = world.rule();
        if (self.inks.rule, self.inks.scheme) != (rule, self.scheme) {
            self.inks = StateColours::new(rule, self.scheme);
        }
        let is_news = (self.revision, self.viewport) != (Some(revision), viewport);
        if is_news {
            if self.revision.is_some_and(|old| old != revision) && !self.is_seamless {
                self.rainbow_turn = self.rainbow_turn.wrapping_add(1);
            }
            (self.revision, self.viewport) = (Some(revision), viewport);
            self.samples.fill(0);
            if self.viewport.zoom() >= Zoom::ONE {
                self.sample_states(world)
            } else if rule.looks().is_some() {
                self.sample_foremost(world)
            } else {
                self.sample_density(world)
            }
        }
        if !self.scheme.remembers() {
            self.afterglow = None;
        } else if is_news || self.afterglow.is_none() {
            let afterglow = self.afterglow.get_or_insert_with(|| Afterglow::new(viewport));
            let live_bits = if rule.base_rule().is_some() { 1 } else { u8::MAX };
            afterglow.observe(
                self.samples.iter().map(|sample| sample & live_bits != 0),
                world.generation(),
                viewport,
            );
        }
        is_news
    }

    /// Fills the viewport with the world that it last observed.
    pub fn paint(&self, screen: &mut Framebuffer, world: &World) {
        let area = self.viewport.area;
        let shows_density = self.viewport.zoom() < Zoom::ONE && world.rule().looks().is_none();
        let shows_trails = self.scheme.has_trails() && self.inks.has_room_for_trails();
        for y in area.y as usize..area.bottom() as usize {
            for x in area.x as usize..area.right() as usize {
                let offset = y * WIDTH + x;
                let trail = if shows_trails { self.trail(offset) } else { None };
                screen.bytes[offset] = trail.unwrap_or_else(|| match self.samples[offset] {
                    0 => self.scheme.ground(),
                    _ => self.colour(x, y, shows_density),
                });
            }
        }
        if self.scheme == Scheme::Why {
            why::paint(screen, &self.viewport, world, &self.inks);
        }
        if world.rule().is_hexagonal() && self.viewport.zoom() >= HEXAGON_ZOOM && self.scheme != Scheme::Why {
            self.clip_corners(screen);
        }
        self.paint_grid(screen);
        if let Some(board) = world.topology().board() {
            self.paint_edge(screen, self.viewport.pixels_of(board));
        }
    }

    fn sample_states(&mut self, world: &World) {
        world.scan(self.viewport.visible(), |strip, state| {
            for cell in strip.cells() {
                let pixels = self.viewport.pixels_of(CellRect::at(cell)).clipped(self.viewport.area);
                for y in pixels.y..pixels.bottom() {
                    self.samples[y as usize * WIDTH..][pixels.x as usize..pixels.right() as usize]
                        .fill(state);
                }
            }
        });
    }

    fn sample_foremost(&mut self, world: &World) {
        let (cells, area) = (self.viewport.visible(), self.viewport.area);
        let picture = world.dominant_states(cells, self.viewport.zoom().cells(), &self.inks.ranks);
        for (states, samples) in picture.rows().zip(self.samples.chunks_mut(WIDTH).skip(area.y as usize)) {
            samples[area.x as usize..][..states.len()].copy_from_slice(states);
        }
    }

    fn sample_density(&mut self, world: &World) {
        let (density, area) =
            (world.density(self.viewport.visible(), self.viewport.zoom().cells()), self.viewport.area);
        for (shares, samples) in density.rows().zip(self.samples.chunks_mut(WIDTH).skip(area.y as usize)) {
            for (share, sample) in
                shares.zip(&mut samples[area.x as usize..]).filter(|(share, _)| *share > 0.0)
            {
                // Half full is as bright as it gets.
                *sample = ((255.0 * (2.0 * share).sqrt()) as u8).max(1);
            }
        }
    }

    fn span(&self, offset: usize) -> i8 {
        self.afterglow.as_ref().map_or(i8::MIN, |afterglow| afterglow.span(offset))
    }

    /// The glow of a cell that died lately. Over a marking it lasts only while it is the brighter of the two.
    fn trail(&self, offset: usize) -> Option<u8> {
        let length = if self.samples[offset] == 0 { TRAIL.len() } else { TRAIL.len() / 4 };
        let span = self.span(offset);
        (-(length as i8)..0).contains(&span).then(|| TRAIL.start() + span.unsigned_abs() - 1)
    }

    /// Of a pixel that is not empty.
    fn colour(&self, x: usize, y: usize, shows_density: bool) -> u8 {
        let sample = self.samples[y * WIDTH + x];
        match self.scheme {
            Scheme::Age | Scheme::Rainbow if !shows_density && !self.inks.takes_scheme(sample) => {
                self.inks.entry(sample)
            }
            Scheme::Age => (LIVE.start() + self.span(y * WIDTH + x).unsigned_abs() - 1).min(*LIVE.end()),
            Scheme::Rainbow => LIVE.start() + ((x + y) / 6 % LIVE.len()) as u8,
            _ if shows_density => palette::along(DENSITY, f32::from(sample) / 255.0),
            _ => self.inks.entry(sample),
        }
    }

    /// Makes each cell a slanted hexagon that touches its six neighbours, and not those to the north-east and
    /// south-west.
    fn clip_corners(&self, screen: &mut Framebuffer) {
        let side = self.viewport.zoom().pixels() as i32;
        let first = self.viewport.pixels_of(CellRect::at(self.viewport.visible().min));
        for pixel in self.viewport.area.pixels() {
            let (x, y) = ((pixel.x - first.x) % side, (pixel.y - first.y) % side);
            if (x - y).abs() >= (side / 2).max(3) {
                screen.put(pixel, self.scheme.ground());
            }
        }
    }

    fn paint_grid(&self, screen: &mut Framebuffer) {
        if self.viewport.zoom() < GRID_ZOOM {
            return;
        }
        let (visible, area) = (self.viewport.visible(), self.viewport.area);
        let corner = |at: i64| self.viewport.pixels_of(CellRect::at(CellPos::new(at, at)));
        for (every, colour) in [(1, GRID), (10, if self.is_seamless { GRID } else { GRID_TENTH })] {
            for x in (visible.min.x..=visible.max.x).filter(|x| x % every == 0) {
                screen.fill(VgaRect { x: corner(x).x, width: 1, ..area }.clipped(area), colour);
            }
            for y in (visible.min.y..=visible.max.y).filter(|y| y % every == 0) {
                screen.fill(VgaRect { y: corner(y).y, height: 1, ..area }.clipped(area), colour);
            }
        }
    }

    fn paint_edge(&self, screen: &mut Framebuffer, board: VgaRect) {
        if board.clipped(self.viewport.area) == self.viewport.area {
            return;
        }
        for pixel in self.viewport.area.pixels() {
            if !board.contains(pixel) {
                screen.put(pixel, if board.grown(1).contains(pixel) { BOARD_EDGE } else { OFF_BOARD });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats;
    use crate::geom::VgaPos;
    use crate::life::Engine;
    use crate::vga::SCREEN;

    fn world(rle: &str) -> World {
        formats::read(rle.into(), None).unwrap().pattern.to_world(64).unwrap()
    }

    /// The colours of some cells after `generations`, with every generation painted.
    fn colours<const N: usize>(
        rle: &str,
        scheme: Scheme,
        generations: u64,
        cells: [(i32, i32); N],
    ) -> [[u8; 3]; N] {
        let (mut world, mut screen) = (world(rle), Framebuffer::default());
        let mut canvas =
            Canvas::new(Viewport::centred(SCREEN, CellRect::at(CellPos::default()), Zoom::ONE), scheme);
        for revision in 0..=generations {
            canvas.observe(&world, revision, canvas.viewport);
            canvas.paint(&mut screen, &world);
            world.advance(1).unwrap();
        }
        canvas.load_palette(&mut screen);
        scheme.tint(&mut screen.dac);
        cells.map(|(x, y)| {
            screen.dac.to_rgb8()[usize::from(screen.get(VgaPos::new(160 + x, 100 + y)).unwrap())]
        })
    }

    #[test]
    fn schemes_colour_a_blinker() {
        let blinker = |scheme| colours("3o!", scheme, 20, [(0, 0), (1, 0), (0, 1), (5, 5)]);
        let (white, black) = ([255; 3], [0; 3]);
        assert_eq!(blinker(Scheme::White), [white, white, black, black]);
        let [old, young, dead, _] = blinker(Scheme::Age);
        assert!(old[2] > old[0] && young == white && dead == black);
        let [_, live, trail, empty] = blinker(Scheme::Trails);
        assert!(live == white && trail[2] > 200 && trail != white && empty == black);
        assert_ne!(
            blinker(Scheme::Rainbow),
            colours("3o!", Scheme::Rainbow, 30, [(0, 0), (1, 0), (0, 1), (5, 5)])
        );
        let [a, b, c] = colours("x=3,y=1,rule=345/2/4\nABC!", Scheme::White, 0, [(-1, 0), (0, 0), (1, 0)]);
        assert!(a == white && b != a && c != b && c != black);
    }

    #[test]
    fn markings_keep_their_colours_and_live_cells_stand_out_in_every_scheme() {
        let history = |scheme| {
            colours("x=9,y=1,rule=LifeHistory\n3A.B.D.F!", scheme, 20, [(-3, 0), (0, 0), (2, 0), (4, 0)])
        };
        let [live, was_alive, marked, wall] = history(Scheme::White);
        assert_eq!([live, was_alive, marked, wall], [[0, 255, 0], [32, 32, 195], [255, 0, 0], [97; 3]]);
        for scheme in [Scheme::Age, Scheme::Trails, Scheme::Rainbow] {
            assert_eq!(history(scheme)[1..], [was_alive, marked, wall]);
        }
        assert!(history(Scheme::Age)[0][2] > 200, "the middle of the blinker is old");
        let [live, markings @ ..] = history(Scheme::Amber);
        assert!(markings.iter().all(|&[red, _, blue]| (60..live[0] / 2).contains(&red) && blue == 0));
    }

    #[test]
    fn a_blinker_shows_among_markings_at_any_distance_on_either_engine() {
        let rle = format!("x=40,y=40,rule=LifeHistory\n{}19D3A18D$40D!", "40D$".repeat(20));
        for (engine, side) in [Engine::Tiles, Engine::HashLife]
            .into_iter()
            .flat_map(|engine| ["1:2", "1:7", "1:64", "1:5000"].map(|side| (engine, side)))
        {
            let (mut world, mut screen) = (world(&rle), Framebuffer::default());
            world.set_engine(engine);
            world.advance(2).unwrap();
            let viewport = Viewport::centred(SCREEN, world.bounds().unwrap(), side.parse().unwrap());
            let mut canvas = Canvas::new(viewport, Scheme::White);
            canvas.observe(&world, 0, viewport);
            canvas.paint(&mut screen, &world);
            let live = [1, 3].map(|state| canvas.state_colours().entry(state));
            assert!(
                (1..=3).contains(&screen.bytes.iter().filter(|byte| live.contains(byte)).count()),
                "{side}"
            );
        }
    }

    #[test]
    fn gliders_a_billion_cells_apart_are_both_visible() {
        let (world, mut screen) =
            (world("bo999999999bo$2bo999999999bo$3o999999997b3o!"), Framebuffer::default());
        let mut canvas = Canvas::new(Viewport::of_pattern(SCREEN, &world), Scheme::White);
        canvas.observe(&world, 0, canvas.viewport);
        canvas.paint(&mut screen, &world);
        canvas.load_palette(&mut screen);
        let lit: Vec<_> =
            (0..WIDTH * HEIGHT).filter(|&offset| screen.dac.read(screen.bytes[offset])[0] > 28).collect();
        assert!((2..=4).contains(&lit.len()) && lit[1] - lit[0] > 100, "{lit:?}");
    }
}
