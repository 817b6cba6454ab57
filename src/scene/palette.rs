//! The colour schemes, and what each range of the DAC is used for. Entries 0 to 31 keep their
//! power-on colours for dialogs, but for the second black, until a monochrome tube tints them all.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::geom::VgaRect;
use crate::vga::{Dac, Framebuffer, Rgb6, colour, contrast};

/// Empty cells on paper. In every other scheme it is black, and is not used.
pub const PAPER: u8 = 16;
/// Live cells: one colour, or a ramp by age, or a wheel of hues.
pub const LIVE: RangeInclusive<u8> = 32..=95;
/// Cells that died lately, the freshest first.
pub const TRAIL: RangeInclusive<u8> = 96..=119;
/// Pixels that show many cells, the emptiest first.
pub const DENSITY: RangeInclusive<u8> = 120..=135;
/// The dying states of a Generations rule.
pub const DYING: RangeInclusive<u8> = 136..=167;
/// The colours of a rule that has its own. If they are many, they take the place of the ramps above.
pub const OWN: RangeInclusive<u8> = 32..=251;
pub const GRID: u8 = 252;
pub const GRID_TENTH: u8 = 253;
pub const OFF_BOARD: u8 = 254;
pub const BOARD_EDGE: u8 = 255;

pub const WHITE: Rgb6 = [63; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    #[default]
    White,
    Green,
    Amber,
    Age,
    Trails,
    Rainbow,
    Fire,
    Paper,
    /// Marks what is about to be born or to die.
    Why,
}

impl Scheme {
    pub const ALL: [Self; 9] = [
        Self::White,
        Self::Green,
        Self::Amber,
        Self::Age,
        Self::Trails,
        Self::Rainbow,
        Self::Fire,
        Self::Paper,
        Self::Why,
    ];

    pub fn name(self) -> &'static str {
        ["white", "green", "amber", "age", "trails", "rainbow", "fire", "paper", "why"][self as usize]
    }

    /// `why` is a lesson and not a decoration, so it is passed over.
    pub fn next(self) -> Self {
        Self::ALL.into_iter().skip(self as usize + 1).find(|&next| next != Self::Why).unwrap_or(Self::White)
    }

    /// Whether it shows what happened before the present generation.
    pub fn remembers(self) -> bool {
        self == Self::Age || self.has_trails()
    }

    pub fn has_trails(self) -> bool {
        matches!(self, Self::Trails | Self::Fire)
    }

    /// The entry of empty cells.
    pub fn ground(self) -> u8 {
        if self == Self::Paper { PAPER } else { colour::BLACK }
    }

    /// Gives every colour that of a monochrome tube, at its own brightness. It comes after all painting.
    pub fn tint(self, dac: &mut Dac) {
        let Some(phosphor) = self.phosphor() else { return };
        for entry in 0..=u8::MAX {
            dac.write(entry, dimmed(phosphor, f32::from(luma(dac.read(entry))) / 63.0));
        }
    }

    /// The one colour of a monochrome tube.
    pub fn phosphor(self) -> Option<Rgb6> {
        match self {
            Self::Green => Some([10, 63, 16]),
            Self::Amber => Some([63, 44, 0]),
            _ => None,
        }
    }

    /// Writes the scheme's colours. `turn` is how far the rainbow has cycled.
    pub fn load(self, dac: &mut Dac, turn: u8) {
        match self {
            Self::Age => {
                let young = [WHITE, [63, 63, 20], [63, 44, 6], [63, 24, 12], [58, 14, 36]];
                ramp(dac, *LIVE.start()..=LIVE.start() + 8, &young);
                ramp(
                    dac,
                    LIVE.start() + 8..=*LIVE.end(),
                    &[young[4], [38, 20, 60], [20, 30, 63], [12, 40, 63]],
                );
            }
            Self::Rainbow => {
                let hues = [
                    [63, 12, 12],
                    [63, 63, 8],
                    [12, 63, 12],
                    [8, 63, 63],
                    [22, 22, 63],
                    [63, 12, 63],
                    [63, 12, 12],
                ];
                for step in 0..64 {
                    dac.write(
                        LIVE.start() + turn.wrapping_add(step) % 64,
                        between(&hues, f32::from(step) / 64.0),
                    );
                }
            }
            Self::Fire => ramp(dac, LIVE, &[[63, 62, 44]; 2]),
            Self::Paper => return load_paper(dac),
            _ => ramp(dac, LIVE, &[WHITE; 2]),
        }
        match self {
            Self::Fire => {
                ramp(dac, TRAIL, &[[63, 46, 4], [58, 22, 0], [42, 7, 0], [26, 1, 0], [14, 0, 2], [3, 0, 1]])
            }
            _ => ramp(dac, TRAIL, &[[10, 44, 56], [4, 20, 46], [6, 8, 30], [4, 2, 16], [0, 0, 3]]),
        }
        ramp(dac, DENSITY, &[dimmed(WHITE, 0.5), WHITE]);
        if self.phosphor().is_none() {
            ramp(dac, DYING, &[[63, 42, 6], [58, 12, 10], [34, 6, 36], [8, 10, 40]]);
        } else {
            ramp(dac, DYING, &[dimmed(WHITE, 0.6), dimmed(WHITE, 0.2)]);
        }
        for (index, colour) in [
            (GRID, [15, 16, 21]),
            (GRID_TENTH, [23, 25, 33]),
            (OFF_BOARD, [5, 6, 13]),
            (BOARD_EDGE, [18, 24, 44]),
        ] {
            dac.write(index, colour);
        }
    }
}

fn load_paper(dac: &mut Dac) {
    const INK: Rgb6 = [0, 1, 6];
    ramp(dac, LIVE, &[INK; 2]);
    ramp(dac, DENSITY, &[[34, 35, 38], INK]);
    ramp(dac, DYING, &[[48, 12, 8], [54, 32, 14], [50, 48, 50]]);
    let rest = [
        (PAPER, [62, 61, 57]),
        (GRID, [52, 54, 56]),
        (GRID_TENTH, [43, 47, 54]),
        (OFF_BOARD, [46, 45, 43]),
        (BOARD_EDGE, [24, 28, 42]),
    ];
    rest.into_iter().for_each(|(entry, colour)| dac.write(entry, colour));
}

/// One of the bright named colours, or if the screen shows paper, the dark one of its hue.
pub fn against_the_ground(screen: &Framebuffer, bright: u8) -> u8 {
    let is_paper = screen.dac.read(PAPER) != [0; 3];
    if is_paper && (colour::LIGHT_GREEN..=colour::YELLOW).contains(&bright) { bright - 8 } else { bright }
}

/// Fades the cells into their ground, and nothing else.
pub fn fade_cells(dac: &mut Dac, level: f32) {
    OWN.for_each(|entry| dac.write(entry, between(&[dac.read(PAPER), dac.read(entry)], level)));
}

pub fn fade_all(dac: &mut Dac, level: f32) {
    (0..=u8::MAX).for_each(|entry| dac.dim(entry, level));
}

/// How bright a colour looks, on its own scale.
pub fn luma(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((30 * red + 59 * green + 11 * blue) / 100) as u8
}

pub fn dimmed(colour: Rgb6, level: f32) -> Rgb6 {
    colour.map(|channel| (f32::from(channel) * level) as u8)
}

/// Copies part of a picture that has a palette of its own. Its colours go into entries that the screen is not
/// showing, and when those run out, it makes do with the nearest.
pub fn inset(screen: &mut Framebuffer, picture: &Framebuffer, area: VgaRect) {
    let mut is_shown = [false; 256];
    screen.bytes.iter().for_each(|&entry| is_shown[usize::from(entry)] = true);
    let mut spare = OWN.filter(|&entry| !is_shown[usize::from(entry)]);
    let mut entries = [None; 256];
    for (pixel, old) in area.pixels().filter_map(|pixel| Some((pixel, picture.get(pixel)?))) {
        let entry = *entries[usize::from(old)].get_or_insert_with(|| {
            let colour = picture.dac.read(old);
            let spare = spare.next().inspect(|&entry| screen.dac.write(entry, colour));
            let nearest = || (0..=u8::MAX).min_by_key(|&entry| contrast(screen.dac.read(entry), colour));
            spare.or_else(nearest).unwrap_or(old)
        });
        screen.put(pixel, entry);
    }
}

/// The entry that is `fraction` of the way along a range.
pub fn along(range: RangeInclusive<u8>, fraction: f32) -> u8 {
    range.start() + (fraction.clamp(0.0, 1.0) * f32::from(range.end() - range.start())).round() as u8
}

fn ramp(dac: &mut Dac, range: RangeInclusive<u8>, stops: &[Rgb6]) {
    for index in range.clone() {
        dac.write(
            index,
            between(stops, f32::from(index - range.start()) / f32::from(range.end() - range.start())),
        );
    }
}

fn between(stops: &[Rgb6], fraction: f32) -> Rgb6 {
    let position = fraction * (stops.len() - 1) as f32;
    let stop = (position as usize).min(stops.len() - 2);
    let (from, to) = (stops[stop].map(f32::from), stops[stop + 1].map(f32::from));
    std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * (position - stop as f32)).round() as u8)
}
