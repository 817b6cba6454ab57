//! Decides which pixels each frame of a GIF paints.
//!
//! A framebuffer is easy: a pixel is painted whenever it changes. On the monitor the glow shifts faintly all over the
//! glass, and painting all of that would make the file several times larger. Rounding the colours would hide the
//! shifts, but would break the glass into bands. So colours are kept as they are, and a pixel is painted:
//!
//! - at once, if it has changed by more than a little since it was last painted;
//! - when it has come to rest, if the GIF does not show it truly. That wipes away the track of a spaceship, and mends
//!   a colour for which a crowded palette had no room.

use super::image::{Image, Rgb8};

/// A channel of a black pixel may drift this far before it is painted again.
const UNSEEN_DRIFT: u8 = 4;
/// The eye notices less in a bright channel, which may also drift by its brightness over this.
const BRIGHTNESS_PER_DRIFT: u8 = 16;
/// A pixel is at rest once it has kept its colour for this many frames.
const FRAMES_TO_REST: u8 = 4;
/// How far a channel of a pixel at rest may be from the truth, unless the pixel is dark glass.
const UNSEEN_ERROR: u8 = 12;
/// Bare glass is a grey that is no brighter than this.
const BRIGHTEST_GLASS: u8 = 64;

/// A pixel that has to be painted.
pub struct ChangedPixel {
    pub offset: usize,
    pub colour: Rgb8,
}

#[derive(Default)]
pub struct ChangeFinder {
    /// This is empty until the first picture.
    pixels: Vec<PixelHistory>,
}

impl ChangeFinder {
    /// Takes in the next picture. The changes come in reading order.
    pub fn changes_in(&mut self, image: Image) -> Vec<ChangedPixel> {
        let colours = image.colours();
        let is_first_picture = self.pixels.is_empty();
        self.pixels.resize(colours.len(), PixelHistory::default());
        let is_from_monitor = matches!(image, Image::Rgb(..));

        let mut changes = Vec::new();
        for (offset, (colour, pixel)) in colours.into_iter().zip(&mut self.pixels).enumerate() {
            pixel.add_frame(colour);
            let is_out_of_date = if is_from_monitor { pixel.looks_wrong() } else { pixel.shown != colour };
            if is_first_picture || is_out_of_date {
                pixel.when_painted = colour;
                changes.push(ChangedPixel { offset, colour });
            }
        }
        changes
    }

    /// Takes in the colour that the palette gave to a changed pixel.
    pub fn note_shown(&mut self, offset: usize, colour: Rgb8) {
        self.pixels[offset].shown = colour;
    }
}

#[derive(Clone, Copy, Default)]
struct PixelHistory {
    /// The true colour in the latest picture.
    latest: Rgb8,
    frames_unchanged: u8,
    /// The true colour in the frame that last painted the pixel.
    when_painted: Rgb8,
    /// What that frame's palette made of it.
    shown: Rgb8,
}

impl PixelHistory {
    fn add_frame(&mut self, colour: Rgb8) {
        let is_unchanged = colour == self.latest;
        self.frames_unchanged = if is_unchanged { self.frames_unchanged.saturating_add(1) } else { 0 };
        self.latest = colour;
    }

    fn looks_wrong(&self) -> bool {
        if self.frames_unchanged == 0 {
            return self.has_drifted();
        }
        // The waits double, so that a colour which never finds room does not swell every frame.
        let is_time_to_check =
            self.frames_unchanged >= FRAMES_TO_REST && self.frames_unchanged.is_power_of_two();
        is_time_to_check && !self.is_shown_truly()
    }

    fn has_drifted(&self) -> bool {
        for (now, before) in self.latest.into_iter().zip(self.when_painted) {
            if now.abs_diff(before) > UNSEEN_DRIFT + now / BRIGHTNESS_PER_DRIFT {
                return true;
            }
        }
        false
    }

    fn is_shown_truly(&self) -> bool {
        let [red, green, blue] = self.latest;
        // The glass is so smooth that the least error shows on it.
        if red == green && green == blue && red <= BRIGHTEST_GLASS {
            return self.shown == self.latest;
        }
        (0..3).all(|channel| self.shown[channel].abs_diff(self.latest[channel]) <= UNSEEN_ERROR)
    }
}
