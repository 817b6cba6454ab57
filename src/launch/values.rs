//! Parsers for the values of options. Each error says what was expected.

use crate::app::MAX_FPS;
use crate::geom::{CellPos, Size};
use crate::life::{Engine, parse_generations};
use crate::monitor::{MAX_SIZE, MIN_SIZE};
use crate::monitor_state::Aspect;

pub const ENGINES: [(&str, Engine); 3] =
    [("auto", Engine::Auto), ("tiles", Engine::Tiles), ("hashlife", Engine::HashLife)];
pub const ASPECTS: [(&str, Aspect); 2] = [("4:3", Aspect::FourByThree), ("square", Aspect::SquarePixels)];

pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number")
}

/// A share from 0 to 1, written as `0.35` or as `35%`.
pub fn density(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    match share {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err("expected 0 to 1, or 0% to 100% with its sign"),
    }
}

pub fn frame_rate(text: &str) -> Result<u32, String> {
    match text.parse() {
        Ok(rate @ 1..=MAX_FPS) => Ok(rate),
        _ => Err(format!("expected a whole number from 1 to {MAX_FPS}")),
    }
}

/// The generations in one frame.
pub fn speed(text: &str) -> Result<u64, String> {
    match parse_generations(text)? {
        0 => Err("expected at least 1".into()),
        speed => Ok(speed),
    }
}

pub fn position(text: &str) -> Result<CellPos, &'static str> {
    CellPos::parse(text).ok_or("expected X,Y, such as 10,-20, each within 10^15")
}

pub fn window_size(text: &str) -> Result<Size, String> {
    match Size::parse(text) {
        Some(size) if size.can_contain(MIN_SIZE) && MAX_SIZE.can_contain(size) => Ok(size),
        _ => Err(format!("expected WIDTHxHEIGHT, from {MIN_SIZE} to {MAX_SIZE}")),
    }
}
