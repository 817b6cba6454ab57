//! The DAC: 256 colours of six bits a channel.

/// Red, green and blue, each 0 to 63.
pub type Rgb6 = [u8; 3];

/// How unlike two colours are: 0 if they are the same.
pub fn contrast(one: Rgb6, other: Rgb6) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}

/// The entries of the power-on palette that DOS programs knew by name.
pub mod colour {
    pub const BLACK: u8 = 0;
    pub const BLUE: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const CYAN: u8 = 3;
    pub const RED: u8 = 4;
    pub const GREY: u8 = 7;
    pub const DARK_GREY: u8 = 8;
    pub const LIGHT_GREEN: u8 = 10;
    pub const LIGHT_CYAN: u8 = 11;
    pub const LIGHT_RED: u8 = 12;
    pub const LIGHT_MAGENTA: u8 = 13;
    pub const YELLOW: u8 = 14;
    pub const WHITE: u8 = 15;
    /// Of the ramp of greys that follows them.
    pub const MIDDLE_GREY: u8 = 24;
}

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/// The five channel levels of each ring of 24 hues: bright, middle and dark, each saturated, medium and pale.
const RINGS: [[u8; 5]; 9] = [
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dac {
    entries: [Rgb6; 256],
}

impl Dac {
    pub fn read(&self, index: u8) -> Rgb6 {
        self.entries[usize::from(index)]
    }

    /// Like the hardware, this drops the top two bits rather than clamping.
    pub fn write(&mut self, index: u8, colour: Rgb6) {
        self.entries[usize::from(index)] = colour.map(|channel| channel & 63);
    }

    /// Scales an entry towards black.
    pub fn dim(&mut self, index: u8, level: f32) {
        self.write(index, self.read(index).map(|channel| (f32::from(channel) * level).round() as u8));
    }

    /// Every entry at eight bits a channel.
    pub fn to_rgb8(&self) -> [[u8; 3]; 256] {
        self.entries.map(|entry| entry.map(|channel| channel << 2 | channel >> 4))
    }
}

impl Default for Dac {
    /// The palette that the BIOS loads for mode 13h.
    fn default() -> Self {
        let entries = std::array::from_fn(|index| match index {
            6 => [42, 21, 0],
            0..16 => [2, 1, 0].map(|bit| (42 * (index >> bit & 1) + 21 * (index >> 3)) as u8),
            16..32 => [GREYS[index - 16]; 3],
            32..248 => [0, 16, 8].map(|turn| {
                let hue = (index - 32 + turn) % 24;
                RINGS[(index - 32) / 24][hue.min(16usize.saturating_sub(hue)).min(4)]
            }),
            _ => [0; 3],
        });
        Self { entries }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_on_palette_is_the_real_one() {
        let dac = Dac::default();
        for (index, expected) in [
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
            assert_eq!(dac.read(index), expected, "entry {index}");
        }
        // Of all 768 values read from DOSBox, each weighted by its position.
        let checksum: u32 =
            dac.entries.as_flattened().iter().zip(1..).map(|(&value, at)| u32::from(value) * at).sum();
        assert_eq!(checksum, 5_622_144);
    }

    #[test]
    fn writes_are_masked_and_reads_span_eight_bits() {
        let mut dac = Dac::default();
        dac.write(9, [64, 63, 106]);
        assert_eq!((dac.read(9), dac.to_rgb8()[9]), ([0, 63, 42], [0, 255, 170]));
    }
}
