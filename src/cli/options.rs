//! The flags that several commands share.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::analysis::Room;
use crate::app::{MAX_FPS, MAX_SPEED};
use crate::formats::{Format, RuleField};
use crate::geom::Size;
use crate::life::{DEFAULT_MEMORY_MIB, Edges, World, parse_size};
use crate::monitor::{MAX_SIZE, MIN_SIZE};
use crate::panel::{Aspect, Look, Style};
use crate::scene::Scheme;

#[derive(Args)]
pub struct PatternArg {
    /// A file, - for standard input, or a name from "life13h patterns" [default: a soup]
    #[arg(conflicts_with_all = ["cells", "density", "seed"])]
    pub pattern: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "World", allow_negative_numbers = true)]
pub struct WorldArgs {
    /// Exactly N live cells, placed at random; 0 is an empty board [default: 1/16 of the area]
    #[arg(long, value_name = "N", value_parser = cell_count)]
    pub cells: Option<u64>,
    /// The share of the area that is alive, such as 0.35 or 35%
    #[arg(long, value_name = "D", value_parser = density, conflicts_with = "cells")]
    pub density: Option<f64>,
    /// The same seed, size and count always give the same soup [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The board, or with open edges the soup's area [default: 320x200]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<Size>,
    /// What lies beyond the board [default: dead for a soup, open for a pattern]
    #[arg(long, value_name = "E", value_parser = choice(&[("dead", Edges::Dead), ("wrap", Edges::Wrap), ("open", Edges::Open)]))]
    pub edges: Option<Edges>,
    /// Such as B36/S23, 345/2/4, B2-a/S12 or highlife [default: the file's, else B3/S23]
    #[arg(long, value_name = "R", value_parser = RuleField::parse)]
    pub rule: Option<RuleField>,
    /// Results never depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024))]
    pub threads: Option<u64>,
    /// Stop if the open plane grows past this many MiB [default: 1024]; if given, it limits analysis too
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory: Option<u64>,
}

impl WorldArgs {
    /// How far the open plane may grow.
    pub fn memory_mib(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY_MIB)
    }

    /// The default does not limit analysis, which on the largest boards needs several times as much.
    pub fn room(&self) -> Room {
        Room { limit_mib: self.memory }
    }
}

#[derive(Args)]
#[command(next_help_heading = "View")]
pub struct ViewArgs {
    /// The tube, or plain pixels
    #[arg(long, value_name = "L", default_value = "crt", value_parser = choice(&[("crt", Look::Crt), ("sharp", Look::Sharp)]))]
    look: Look,
    /// Show the picture without the monitor's case
    #[arg(long)]
    no_bezel: bool,
    /// The picture's shape as on a real monitor, or square pixels
    #[arg(long, value_name = "A", default_value = "4:3")]
    #[arg(value_parser = choice(&[("4:3", Aspect::FourByThree), ("square", Aspect::SquarePixels)]))]
    aspect: Aspect,
    /// The size of the window or the picture [default: 1280x960, or what the screen has room for]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    pub window: Option<Size>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// The colours of the cells
    #[arg(long, value_name = "S", default_value = "white", value_parser = choice(&Scheme::ALL.map(|scheme| (scheme.name(), scheme))))]
    pub scheme: Scheme,
    /// Generations per frame
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MAX_SPEED))]
    pub speed: u64,
    /// Frames per second, 1 to 70
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = frame_rate)]
    pub fps: u32,
}

impl ViewArgs {
    pub fn style(&self) -> Style {
        Style { look: self.look, aspect: self.aspect, bezel: !self.no_bezel }
    }
}

// These two have messages of their own, where clap's ranges would do, because tests/promises.rs holds
// their wording.
fn cell_count(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number")
}

fn frame_rate(text: &str) -> Result<u32, String> {
    let rate = text.parse().ok().filter(|rate| (1..=MAX_FPS).contains(rate));
    rate.ok_or_else(|| format!("expected a whole number from 1 to {MAX_FPS}"))
}

pub fn generations() -> impl TypedValueParser<Value = u64> {
    value_parser!(u64).range(0..=World::LAST_GENERATION)
}

/// A file for a board, in a format that can be written, or `-`.
pub fn board_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match Format::of_path(&path) {
        None if path.as_os_str() != "-" => {
            Err(format!("expected - or a name that ends in {}", Format::EXTENSIONS))
        }
        _ => Ok(path),
    })
}

fn choice<T: Copy + Send + Sync + 'static>(
    choices: &[(&'static str, T)],
) -> impl TypedValueParser<Value = T> + use<T> {
    let choices = choices.to_vec();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("not a choice")
    })
}

fn density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let density = number.trim().parse().ok().map(|number: f64| number / whole);
    density
        .filter(|density| (0.0..=1.0).contains(density))
        .ok_or("expected 0 to 1, or 0% to 100% with its sign")
}

fn window_size(text: &str) -> Result<Size, String> {
    let size = Size::parse(text).filter(|&size| size.holds(MIN_SIZE) && MAX_SIZE.holds(size));
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT, from {MIN_SIZE} to {MAX_SIZE}"))
}
