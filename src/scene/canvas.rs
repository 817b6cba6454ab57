//! Paints the cells of a world.

use super::afterglow::Afterglow;
use super::palette::{self, BOARD_EDGE, DENSITY, DYING, GRID, GRID_TENTH, LIVE, OFF_BOARD, TRAIL};
use super::{Scheme, Viewport, Zoom, why};
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::World;
use crate::vga::{Framebuffer, HEIGHT, WIDTH, colour};

/// From this zoom on, cells are parted by grid lines.
pub const GRID_ZOOM: Zoom = Zoom::of_pixels(6);

const HEXAGON_ZOOM: Zoom = Zoom::of_pixels(4);

pub struct Canvas {
    viewport: Viewport,
    pub scheme: Scheme,
    /// For each pixel, the cell's state; or zoomed out, the density from 0 to 255.
    samples: Vec<u8>,
    /// The revision of the world that `samples` shows.
    revision: Option<u64>,
    afterglow: Option<Afterglow>,
    rainbow_turn: u8,
}

impl Canvas {
    pub fn new(viewport: Viewport, scheme: Scheme) -> Self {
        Self {
            viewport,
            scheme,
            samples: vec![0; WIDTH * HEIGHT],
            revision: None,
            afterglow: None,
            rainbow_turn: 0,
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

    /// Writes the scheme's colours into the DAC.
    pub fn load_palette(&self, screen: &mut Framebuffer) {
        self.scheme.load(&mut screen.dac, self.rainbow_turn);
    }

    /// Takes in what is to be painted, and says if that is new. `revision` must change whenever the world does.
    pub fn observe(&mut self, world: &World, revision: u64, viewport: Viewport) -> bool {
        let is_news = (self.revision, self.viewport) != (Some(revision), viewport);
        if is_news {
            if self.revision.is_some_and(|old| old != revision) {
                self.rainbow_turn = self.rainbow_turn.wrapping_add(1);
            }
            (self.revision, self.viewport) = (Some(revision), viewport);
            self.samples.fill(0);
            if self.viewport.zoom() >= Zoom::ONE {
                self.sample_states(world)
            } else {
                self.sample_density(world)
            }
        }
        if !self.scheme.remembers() {
            self.afterglow = None;
        } else if is_news || self.afterglow.is_none() {
            let afterglow = self.afterglow.get_or_insert_with(|| Afterglow::new(viewport));
            afterglow.observe(&self.samples, world.generation(), viewport);
        }
        is_news
    }

    /// Fills the viewport with the world that it last observed.
    pub fn paint(&self, screen: &mut Framebuffer, world: &World) {
        let (area, states) = (self.viewport.area, world.rule().states());
        for y in area.y as usize..area.bottom() as usize {
            for x in area.x as usize..area.right() as usize {
                let is_dark = self.samples[y * WIDTH + x] == 0 && self.scheme != Scheme::Trails;
                screen.bytes[y * WIDTH + x] = if is_dark { colour::BLACK } else { self.colour(x, y, states) };
            }
        }
        if self.scheme == Scheme::Why {
            why::paint(screen, &self.viewport, world);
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

    fn colour(&self, x: usize, y: usize, states: u16) -> u8 {
        let span = self.afterglow.as_ref().map_or(i8::MIN, |afterglow| afterglow.span(y * WIDTH + x));
        match (self.samples[y * WIDTH + x], self.scheme) {
            (0, Scheme::Trails) if usize::from(span.unsigned_abs()) <= TRAIL.len() => {
                TRAIL.start() + span.unsigned_abs() - 1
            }
            (0, _) => colour::BLACK,
            (state @ 2.., _) if self.viewport.zoom() >= Zoom::ONE => {
                palette::along(DYING, f32::from(state - 2) / f32::from(states.max(4) - 3))
            }
            (_, Scheme::Age) => (LIVE.start() + span.unsigned_abs() - 1).min(*LIVE.end()),
            (_, Scheme::Rainbow) => LIVE.start() + ((x + y) / 6 % LIVE.len()) as u8,
            (density, _) if self.viewport.zoom() < Zoom::ONE => {
                palette::along(DENSITY, f32::from(density) / 255.0)
            }
            _ => *LIVE.start(),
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
                screen.put(pixel, colour::BLACK);
            }
        }
    }

    fn paint_grid(&self, screen: &mut Framebuffer) {
        if self.viewport.zoom() < GRID_ZOOM {
            return;
        }
        let (visible, area) = (self.viewport.visible(), self.viewport.area);
        let corner = |at: i64| self.viewport.pixels_of(CellRect::at(CellPos::new(at, at)));
        for (every, colour) in [(1, GRID), (10, GRID_TENTH)] {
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
