//! How serde sends patterns, challenges, worlds and framebuffers.
//!
//! The cells travel as the text of a pattern file, RLE or macrocell. That text already holds the rule with any rule
//! table, the board, the position and the generation, whichever engine the cells came from.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::challenge::Challenge;
use crate::formats::{self, Format, LoadedPattern};
use crate::life::{Credits, Pattern};
use crate::vga::{Framebuffer, Resolution, Rgb6};

/// A pattern file's text, and beside it what reading that text might not give back exactly.
#[derive(Serialize, Deserialize)]
struct SentPattern {
    text: String,
    /// A file always names a rule, but a pattern need not have one.
    has_rule: bool,
    credits: Credits,
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_rule = self.rule.is_some();
        SentPattern { text: Format::compact_text(self), has_rule, credits: self.credits.clone() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sent = SentPattern::deserialize(deserializer)?;
        let mut pattern = formats::read(sent.text.into_bytes(), None).map_err(D::Error::custom)?.pattern;
        pattern.credits = sent.credits;
        if !sent.has_rule {
            pattern.rule = None;
        }
        Ok(pattern)
    }
}

impl Serialize for LoadedPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.pattern, &self.warnings, self.script_origin, &self.course, self.drawn_area)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LoadedPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (pattern, warnings, script_origin, course, drawn_area) = Deserialize::deserialize(deserializer)?;
        Ok(Self { pattern, warnings, script_origin, course, drawn_area })
    }
}

impl Serialize for Challenge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Challenge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl Serialize for Framebuffer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let palette: Vec<Rgb6> = (0..=u8::MAX).map(|entry| self.dac.read(entry)).collect();
        (self.resolution(), &self.bytes, palette, self.border).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Framebuffer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (resolution, bytes, palette, border) =
            <(Resolution, Box<[u8]>, Vec<Rgb6>, u8)>::deserialize(deserializer)?;
        let mut screen = Self::new(resolution);
        if bytes.len() != screen.bytes.len() {
            return Err(D::Error::custom("the framebuffer is of another size"));
        }
        screen.bytes = bytes;
        screen.border = border;
        for (entry, colour) in (0..=u8::MAX).zip(palette) {
            screen.dac.write(entry, colour);
        }
        Ok(screen)
    }
}

/// For `#[serde(with = …)]` on a `World`. It arrives with its memory limit, and chooses its engine afresh.
pub mod world {
    use super::*;
    use crate::life::World;

    pub fn serialize<S: Serializer>(world: &World, serializer: S) -> Result<S::Ok, S::Error> {
        (Pattern::of(world, Credits::default()), world.memory_limit()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<World, D::Error> {
        let (pattern, memory_mib) = <(Pattern, u64)>::deserialize(deserializer)?;
        pattern.to_world(memory_mib).map_err(D::Error::custom)
    }
}

/// The same for an `Arc<World>`.
pub mod shared_world {
    use std::sync::Arc;

    pub use super::world::serialize;
    use crate::life::World;

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Arc<World>, D::Error> {
        super::world::deserialize(deserializer).map(Arc::new)
    }
}
