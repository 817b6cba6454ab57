//! Paints the cells of a world.
//!
//! A frame takes three calls. Only the first changes the canvas, and only it has to read every cell in view:
//!
//! 1. `sync` reads the world into [`Samples`], and ages the pixels, if the world or the view has changed.
//! 2. `paint` picks a DAC entry for each pixel.
//! 3. `load_palette` gives those entries their colours.

use super::palette::{DENSITY, LIVE, TRAIL, entry_along};
use super::pixel_ages::PixelAges;
use super::samples::Samples;
use super::scheme::{RAINBOW_HUES, Scheme};
use super::state_colours::StateColours;
use super::viewport::Viewport;
use super::{grid_lines, why};
use crate::geom::{CellPos, VgaPos};
use crate::life::{Rule, World};
use crate::vga::{Framebuffer, look_up};

/// The pixels across each diagonal stripe of the rainbow.
const RAINBOW_STRIPE_WIDTH: i32 = 6;

pub struct Canvas {
    pub scheme: Scheme,
    /// A seamless canvas leaves out what would not repeat when the pattern does: the turning of the rainbow, and the
    /// brighter line at every tenth cell.
    pub is_seamless: bool,
    /// A plain canvas paints the cells alone, with no grid and no edge of the board.
    pub is_plain: bool,
    /// Whether the "why" scheme has the paper's light background.
    pub is_why_on_paper: bool,
    /// If this is set, a view with no grid has dots so many cells apart, across and down. They
    /// show that a followed spaceship moves.
    pub dot_spacing: Option<CellPos>,
    /// None unless a script has turned the grid on or off.
    pub shows_grid: Option<bool>,
    viewport: Viewport,
    /// The revision of the world that `samples` was read from.
    revision: Option<u64>,
    samples: Samples,
    /// These are kept only while the scheme needs them.
    pixel_ages: Option<PixelAges>,
    rainbow_turn: u8,
    state_colours: StateColours,
}

impl Canvas {
    pub fn new(viewport: Viewport, scheme: Scheme) -> Self {
        Self {
            scheme,
            is_seamless: false,
            is_plain: false,
            is_why_on_paper: false,
            dot_spacing: None,
            shows_grid: None,
            viewport,
            revision: None,
            samples: Samples::empty(),
            pixel_ages: None,
            rainbow_turn: 0,
            state_colours: StateColours::new(Rule::LIFE, scheme),
        }
    }

    /// Drops the ages and the trails, before a world that has nothing to do with the last one.
    pub fn clear_pixel_ages(&mut self) {
        self.pixel_ages = None;
    }

    /// Whether any cell was in view at the last sync.
    pub fn shows_any_cell(&self) -> bool {
        !self.samples.are_all_empty()
    }

    pub fn state_colours(&self) -> &StateColours {
        &self.state_colours
    }

    /// Takes in what is to be painted, and returns whether the world or the view has changed. `revision` must change
    /// whenever the world does.
    pub fn sync(&mut self, world: &World, revision: u64, viewport: Viewport) -> bool {
        if !self.state_colours.is_for(world.rule(), self.colour_scheme()) {
            self.state_colours = StateColours::new(world.rule(), self.colour_scheme());
        }

        let is_first_sync = self.revision.is_none();
        let has_world_changed = self.revision != Some(revision);
        if has_world_changed && !is_first_sync && !self.is_seamless {
            self.rainbow_turn = self.rainbow_turn.wrapping_add(1);
        }

        let has_changed = has_world_changed || viewport != self.viewport;
        if has_changed {
            self.revision = Some(revision);
            self.viewport = viewport;
            self.samples.read(world, &viewport, &self.state_colours);
        }

        if !self.scheme.needs_pixel_ages() {
            self.pixel_ages = None;
        } else if has_changed || self.pixel_ages.is_none() {
            let pixel_ages = self.pixel_ages.get_or_insert_with(|| PixelAges::new(viewport));
            pixel_ages.add_frame(self.samples.liveness(world.rule()), world.generation(), viewport);
        }
        has_changed
    }

    /// Fills the viewport. `world` must be the one that the canvas was last synced with.
    pub fn paint(&self, screen: &mut Framebuffer, world: &World) {
        screen.border = self.colour_scheme().background();
        self.paint_cells(screen);
        if self.scheme == Scheme::Why {
            why::paint(screen, &self.viewport, world, &self.state_colours, self.colour_scheme().background());
        } else if world.rule().is_hexagonal() && self.viewport.projection().is_square() {
            grid_lines::cut_cells_to_hexagons(screen, &self.viewport, self.colour_scheme().background());
        }
        if self.is_plain {
            return;
        }
        if grid_lines::has_grid(&self.viewport, self.shows_grid) {
            grid_lines::paint_grid(screen, &self.viewport, !self.is_seamless);
        } else if let Some(spacing) = self.dot_spacing {
            grid_lines::paint_dots(screen, &self.viewport, spacing, self.colour_scheme().background());
        }
        if let Some(board) = world.topology().board() {
            grid_lines::paint_board_edge(screen, &self.viewport, board);
        }
    }

    /// Writes the colours of the scheme and of the rule into the DAC.
    pub fn load_palette(&self, screen: &mut Framebuffer) {
        self.colour_scheme().load(&mut screen.dac, self.rainbow_turn);
        self.state_colours.load(&mut screen.dac);
    }

    /// The scheme whose colours the cells have.
    fn colour_scheme(&self) -> Scheme {
        if self.scheme == Scheme::Why && self.is_why_on_paper { Scheme::Paper } else { self.scheme }
    }

    fn paint_cells(&self, screen: &mut Framebuffer) {
        let area = self.viewport.area;
        let shows_trails = self.scheme.has_trails() && self.state_colours.leaves_room_for_trails();
        let depends_on_pixel = self.scheme.needs_pixel_ages() || self.scheme == Scheme::Rainbow;
        // In most schemes a sample has the same entry wherever it is, so that is worked out once.
        let entries: [u8; 256] =
            std::array::from_fn(|sample| self.entry(VgaPos::new(area.x, area.y), sample as u8));

        for (y, samples) in (area.y..).zip(self.samples.rows()) {
            let start = screen.area().offset_of(VgaPos::new(area.x, y));
            let bytes = &mut screen.bytes[start..][..samples.len()];
            if !depends_on_pixel {
                look_up(samples, &entries, bytes);
                continue;
            }
            for ((x, byte), &sample) in (area.x..).zip(bytes).zip(samples) {
                let pixel = VgaPos::new(x, y);
                let trail = if shows_trails { self.trail_entry(pixel, sample) } else { None };
                *byte = trail.unwrap_or_else(|| self.entry(pixel, sample));
            }
        }
    }

    /// The entry of a pixel where a cell died lately.
    fn trail_entry(&self, pixel: VgaPos, sample: u8) -> Option<u8> {
        let frames_dead = self.pixel_ages.as_ref()?.frames_dead(pixel)?;
        // Over a marking, the trail lasts only while it is the brighter of the two.
        let is_marking = sample != 0;
        let trail_length = if is_marking { TRAIL.len() / 4 } else { TRAIL.len() };
        if usize::from(frames_dead) > trail_length {
            return None;
        }
        Some(TRAIL.start() + frames_dead - 1)
    }

    /// The entry of a pixel that has no trail.
    fn entry(&self, pixel: VgaPos, sample: u8) -> u8 {
        let is_density = self.samples.are_densities();
        let is_plainly_alive = || is_density || self.state_colours.is_coloured_by_scheme(sample);
        if sample == 0 {
            self.colour_scheme().background()
        } else if self.scheme == Scheme::Age && is_plainly_alive() {
            self.age_entry(pixel)
        } else if self.scheme == Scheme::Rainbow && is_plainly_alive() {
            let stripe = (pixel.x + pixel.y) / RAINBOW_STRIPE_WIDTH;
            LIVE.start() + (stripe % i32::from(RAINBOW_HUES)) as u8
        } else if is_density {
            entry_along(DENSITY, f32::from(sample) / 255.0)
        } else {
            self.state_colours.entry(sample)
        }
    }

    fn age_entry(&self, pixel: VgaPos) -> u8 {
        let oldest = *LIVE.end();
        match self.pixel_ages.as_ref().and_then(|pixel_ages| pixel_ages.frames_alive(pixel)) {
            Some(frames_alive) => (LIVE.start() + frames_alive - 1).min(oldest),
            None => oldest,
        }
    }
}
