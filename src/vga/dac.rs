//! The DAC: 256 colours of six bits a channel, and the palette that it has at power-on.

/// Red, green and blue, each 0 to 63.
pub type Rgb6 = [u8; 3];

/// How unlike two colours are, as the square of the distance between them.
pub fn colour_distance(one: Rgb6, other: Rgb6) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}

/// The entries of the power-on palette that DOS programs knew by name.
pub mod colour {
    pub const BLACK: u8 = 0;
    pub const BLUE: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const CYAN: u8 = 3;
    pub const RED: u8 = 4;
    pub const BROWN: u8 = 6;
    pub const GREY: u8 = 7;
    pub const DARK_GREY: u8 = 8;
    pub const LIGHT_BLUE: u8 = 9;
    pub const LIGHT_GREEN: u8 = 10;
    pub const LIGHT_CYAN: u8 = 11;
    pub const LIGHT_RED: u8 = 12;
    pub const LIGHT_MAGENTA: u8 = 13;
    pub const YELLOW: u8 = 14;
    pub const WHITE: u8 = 15;
    /// This one is from the ramp of greys that follows the sixteen named colours.
    pub const MIDDLE_GREY: u8 = 24;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dac {
    entries: [Rgb6; 256],
}

impl Dac {
    pub fn read(&self, entry: u8) -> Rgb6 {
        self.entries[usize::from(entry)]
    }

    /// Like the hardware, this drops the top two bits rather than clamping.
    pub fn write(&mut self, entry: u8, colour: Rgb6) {
        self.entries[usize::from(entry)] = colour.map(|channel| channel & 63);
    }

    /// Scales an entry towards black. A `brightness` of 1 leaves it as it is.
    pub fn dim(&mut self, entry: u8, brightness: f32) {
        let dimmed = self.read(entry).map(|channel| (f32::from(channel) * brightness).round() as u8);
        self.write(entry, dimmed);
    }

    /// Every entry at eight bits a channel. The top bits are repeated at the bottom, so that 63 becomes 255.
    pub fn to_rgb8(&self) -> [[u8; 3]; 256] {
        self.entries.map(|colour| colour.map(|channel| channel << 2 | channel >> 4))
    }
}

impl Default for Dac {
    /// The palette that the BIOS loads for mode 13h.
    fn default() -> Self {
        Self { entries: std::array::from_fn(power_on_colour) }
    }
}

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

const HUES_PER_RING: usize = 24;
/// The five channel levels of each ring of hues. The rings are bright, middle and dark, and each of those is
/// saturated, medium and pale.
const RING_LEVELS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];

fn power_on_colour(entry: usize) -> Rgb6 {
    match entry {
        0..16 => named_colour(entry as u8),
        16..32 => [GREYS[entry - 16]; 3],
        32..248 => ring_colour(entry - 32),
        _ => [0; 3],
    }
}

/// Bits 2, 1 and 0 of the entry turn on red, green and blue, and bit 3 brightens all three.
fn named_colour(entry: u8) -> Rgb6 {
    // IBM's monitors turned dark yellow into brown, and the VGA copies them.
    if entry == 6 {
        return [42, 21, 0];
    }
    let brightening = 21 * (entry >> 3);
    [2, 1, 0].map(|bit| 42 * (entry >> bit & 1) + brightening)
}

/// Round a ring, red climbs through the five levels, stays at the top, falls again by hue 16, and stays at the
/// bottom. Green does the same a third of a turn later, and blue two thirds.
fn ring_colour(index: usize) -> Rgb6 {
    let levels = RING_LEVELS[index / HUES_PER_RING];
    [0, 16, 8].map(|head_start| {
        let hue = (index + head_start) % HUES_PER_RING;
        let until_bottom = 16usize.saturating_sub(hue);
        levels[hue.min(until_bottom).min(4)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_on_palette_is_the_real_one() {
        let dac = Dac::default();
        for (entry, expected) in [
            (1, [0, 0, 42]),
            (6, [42, 21, 0]),
            (8, [21, 21, 21]),
            (14, [63, 63, 21]),
            (23, [24, 24, 24]),
            (32, [0, 0, 63]),
            (41, [63, 16, 0]),
            (54, [0, 31, 63]),
            (79, [31, 39, 63]),
            (130, [21, 14, 28]),
            (247, [11, 12, 16]),
            (255, [0, 0, 0]),
        ] {
            assert_eq!(dac.read(entry), expected, "entry {entry}");
        }

        // The expected sum is that of the 768 values in DOSBox's DAC, each weighted by its position.
        let mut checksum = 0;
        for (position, &value) in (1..).zip(dac.entries.as_flattened()) {
            checksum += position * u32::from(value);
        }
        assert_eq!(checksum, 5_622_144);
    }

    #[test]
    fn writes_are_masked_and_reads_span_eight_bits() {
        let mut dac = Dac::default();
        dac.write(9, [64, 63, 106]);
        assert_eq!(dac.read(9), [0, 63, 42]);
        assert_eq!(dac.to_rgb8()[9], [0, 255, 170]);
    }
}
