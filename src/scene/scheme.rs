//! The colour schemes.
//!
//! A scheme is mostly a set of colours for the ranges of the DAC that `palette.rs` lays out. The canvas picks an entry
//! for each pixel, and the scheme says what colour that is:
//!
//! | Scheme | A live cell's entry goes by | The `LIVE` range holds |
//! |---|---|---|
//! | White, paper, why | Nothing | One colour |
//! | Trails, fire | Nothing, but a dead cell's goes by the time since it died | One colour |
//! | Age | The time since it was born | A ramp from white to blue |
//! | Rainbow | Its place on the screen | A wheel of hues, which turns a step in each frame |
//! | Green, amber | Nothing | White. [`Scheme::tint`] then turns the whole DAC to one hue. |

use serde::{Deserialize, Serialize};

use super::palette::{
    BLUE_MARK, BOARD_EDGE, DENSITY, DYING, FAINT, GRID_LINE, LIVE, OFF_BOARD, ORANGE_MARK, PAPER,
    TENTH_GRID_LINE, TRAIL, WHITE, YELLOW_MARK, dimmed, gradient_at, luma, write_ramp, write_solid,
};
use crate::vga::{Dac, Rgb6, colour};

/// Most cells die young, so the colour changes quickly over these first ages, and slowly after them.
const YOUNG_AGES: u8 = 8;
const YOUNG_STOPS: [Rgb6; 5] = [WHITE, [63, 63, 20], [63, 44, 6], [63, 24, 12], [58, 14, 36]];
const OLD_STOPS: [Rgb6; 4] = [YOUNG_STOPS[4], [38, 20, 60], [20, 30, 63], [12, 40, 63]];

/// The wheel takes all of the `LIVE` range.
pub(super) const RAINBOW_HUES: u8 = *LIVE.end() - *LIVE.start() + 1;
const RAINBOW_STOPS: [Rgb6; 7] =
    [[63, 12, 12], [63, 63, 8], [12, 63, 12], [8, 63, 63], [22, 22, 63], [63, 12, 63], [63, 12, 12]];

const FLAME: Rgb6 = [63, 62, 44];
const FIRE_TRAIL_STOPS: [Rgb6; 6] = [[63, 46, 4], [58, 22, 0], [42, 7, 0], [26, 1, 0], [14, 0, 2], [3, 0, 1]];
const BLUE_TRAIL_STOPS: [Rgb6; 5] = [[10, 44, 56], [4, 20, 46], [6, 8, 30], [4, 2, 16], [0, 0, 3]];
const DYING_STOPS: [Rgb6; 4] = [[63, 42, 6], [58, 12, 10], [34, 6, 36], [8, 10, 40]];

/// On a monochrome tube the face of a dialog is dimmed so that it does not glare. What is written on it is dimmed
/// further, so that it can still be read.
const MONOCHROME_INTERFACE: [(u8, f32); 5] = [
    (colour::GREY, 0.52),
    (colour::MIDDLE_GREY, 0.21),
    (colour::DARK_GREY, 0.2),
    (colour::GREEN, 0.24),
    (colour::RED, 0.06),
];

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
    /// This one marks what is about to be born or to die.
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

    /// The name in flags and in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Green => "green",
            Self::Amber => "amber",
            Self::Age => "age",
            Self::Trails => "trails",
            Self::Rainbow => "rainbow",
            Self::Fire => "fire",
            Self::Paper => "paper",
            Self::Why => "why",
        }
    }

    /// The next scheme in the round. `why` is a lesson and not a decoration, so it is passed over.
    pub fn next(self) -> Self {
        let mut later_schemes = Self::ALL.into_iter().skip(self as usize + 1);
        later_schemes.find(|&scheme| scheme != Self::Why).unwrap_or(Self::ALL[0])
    }

    /// Whether the picture depends on how long each pixel has been alive or dead.
    pub fn needs_pixel_ages(self) -> bool {
        self == Self::Age || self.has_trails()
    }

    pub(super) fn has_trails(self) -> bool {
        matches!(self, Self::Trails | Self::Fire)
    }

    /// The entry of empty cells.
    pub(super) fn background(self) -> u8 {
        if self == Self::Paper { PAPER } else { colour::BLACK }
    }

    /// The one colour that the tube can show, if the scheme is that of a monochrome tube.
    pub fn phosphor_colour(self) -> Option<Rgb6> {
        match self {
            Self::Green => Some([10, 63, 16]),
            Self::Amber => Some([63, 44, 0]),
            _ => None,
        }
    }

    /// On a monochrome tube, turns every entry to the phosphor's colour at the entry's own brightness. This has to
    /// come after all other writes to the DAC.
    pub fn tint(self, dac: &mut Dac) {
        let Some(phosphor_colour) = self.phosphor_colour() else { return };
        // The demo may have faded the whole palette, and white shows how far.
        let fade = f32::from(luma(dac.read(colour::WHITE))) / 63.0;
        for entry in 0..=u8::MAX {
            let brightness = f32::from(luma(dac.read(entry))) / 63.0;
            dac.write(entry, dimmed(phosphor_colour, brightness));
        }
        for (entry, brightness) in MONOCHROME_INTERFACE {
            dac.write(entry, dimmed(phosphor_colour, brightness * fade));
        }
    }

    /// Writes the scheme's colours. `rainbow_turn` is how many steps the rainbow has turned.
    pub(super) fn load(self, dac: &mut Dac, rainbow_turn: u8) {
        if self == Self::Paper {
            load_paper(dac);
            return;
        }

        match self {
            Self::Age => load_ages(dac),
            Self::Rainbow => load_rainbow(dac, rainbow_turn),
            Self::Fire => write_solid(dac, LIVE, FLAME),
            _ => write_solid(dac, LIVE, WHITE),
        }
        if self == Self::Fire {
            write_ramp(dac, TRAIL, &FIRE_TRAIL_STOPS);
        } else {
            write_ramp(dac, TRAIL, &BLUE_TRAIL_STOPS);
        }
        write_ramp(dac, DENSITY, &[dimmed(WHITE, 0.5), WHITE]);
        if self.phosphor_colour().is_some() {
            write_ramp(dac, DYING, &[dimmed(WHITE, 0.6), dimmed(WHITE, 0.2)]);
        } else {
            write_ramp(dac, DYING, &DYING_STOPS);
        }
        dac.write(BLUE_MARK, [14, 30, 63]);
        dac.write(ORANGE_MARK, [63, 34, 0]);
        dac.write(YELLOW_MARK, [63, 63, 24]);
        dac.write(FAINT, [12, 12, 12]);
        dac.write(GRID_LINE, [15, 16, 21]);
        dac.write(TENTH_GRID_LINE, [23, 25, 33]);
        dac.write(OFF_BOARD, [5, 6, 13]);
        dac.write(BOARD_EDGE, [18, 24, 44]);
    }
}

fn load_ages(dac: &mut Dac) {
    let first_old_entry = LIVE.start() + YOUNG_AGES;
    write_ramp(dac, *LIVE.start()..=first_old_entry, &YOUNG_STOPS);
    write_ramp(dac, first_old_entry..=*LIVE.end(), &OLD_STOPS);
}

fn load_rainbow(dac: &mut Dac, turn: u8) {
    for hue in 0..RAINBOW_HUES {
        let entry = LIVE.start() + hue.wrapping_add(turn) % RAINBOW_HUES;
        dac.write(entry, gradient_at(&RAINBOW_STOPS, f32::from(hue) / f32::from(RAINBOW_HUES)));
    }
}

fn load_paper(dac: &mut Dac) {
    const INK: Rgb6 = [0, 1, 6];
    dac.write(PAPER, [62, 61, 57]);
    write_solid(dac, LIVE, INK);
    write_ramp(dac, DENSITY, &[[34, 35, 38], INK]);
    write_ramp(dac, DYING, &[[48, 12, 8], [54, 32, 14], [50, 48, 50]]);
    dac.write(BLUE_MARK, [0, 26, 58]);
    dac.write(ORANGE_MARK, [54, 20, 0]);
    dac.write(YELLOW_MARK, [42, 35, 0]);
    dac.write(FAINT, [51, 50, 48]);
    dac.write(GRID_LINE, [52, 54, 56]);
    dac.write(TENTH_GRID_LINE, [43, 47, 54]);
    dac.write(OFF_BOARD, [46, 45, 43]);
    dac.write(BOARD_EDGE, [24, 28, 42]);
}
