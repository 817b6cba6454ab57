//! What each key of a link means.

use anyhow::{Error, Result, anyhow, bail};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{Link, LinkedPattern};
use crate::formats::RuleRequest;
use crate::launch::BoardSize;
use crate::launch::values;
use crate::life::{Edges, Symmetry, parse_generations};
use crate::monitor_state::MonitorLook;
use crate::scene::Scheme;

impl Link {
    /// Takes one key with its value, and returns whether the key is known.
    pub(super) fn set(&mut self, key: &str, value: Vec<u8>) -> Result<bool> {
        let pattern = match key {
            "pattern" => LinkedPattern::Named(String::from_utf8_lossy(&value).into()),
            "rle" => LinkedPattern::unnamed(value),
            "data" => LinkedPattern::unnamed(from_base64(value)?),
            _ => return self.set_option(key, &String::from_utf8_lossy(&value)),
        };
        if self.pattern.replace(pattern).is_some() {
            bail!("there is room for only one of pattern, rle and data");
        }
        Ok(true)
    }

    fn set_option(&mut self, key: &str, text: &str) -> Result<bool> {
        let options = &mut self.options;
        let world = &mut options.world;
        let view = &mut options.view;
        match key {
            "cells" => world.cells = Some(values::whole_number(text).map_err(Error::msg)?),
            "density" => world.density = Some(values::density(text).map_err(Error::msg)?),
            "seed" => world.seed = values::whole_number(text).map_err(Error::msg)?,
            "symmetry" => world.symmetry = one_of(text, &Symmetry::ALL.map(|value| (value.name(), value)))?,
            "size" => world.size = Some(BoardSize::parse(text).map_err(Error::msg)?),
            "edges" => world.edges = Some(one_of(text, &Edges::ALL.map(|value| (value.name(), value)))?),
            "rule" => world.rule = Some(RuleRequest::parse(text)?),
            "engine" => world.engine = one_of(text, &values::ENGINES)?,
            // A link may lower the limit, but never raise it.
            "memory" => {
                world.memory_mib = values::whole_number(text).map_err(Error::msg)?.clamp(1, world.memory_mib)
            }

            "mode" => view.mode = Some(text.parse().map_err(Error::msg)?),
            "look" => view.look = Some(one_of(text, &MonitorLook::ALL.map(|value| (value.name(), value)))?),
            "no-bezel" => view.no_bezel = is_on(key, text)?,
            "aspect" => view.aspect = one_of(text, &values::ASPECTS)?,
            "scheme" => view.scheme = Some(one_of(text, &Scheme::ALL.map(|value| (value.name(), value)))?),
            "zoom" => view.framing.zoom = Some(text.parse().map_err(Error::msg)?),
            "center" => view.framing.centre = Some(values::position(text).map_err(Error::msg)?),
            "follow" => view.framing.follow = is_on(key, text)?,
            "speed" => view.speed = Some(values::speed(text).map_err(Error::msg)?),
            "fps" => view.fps = Some(values::frame_rate(text).map_err(Error::msg)?),

            "gens" => options.generation = Some(parse_generations(text).map_err(Error::msg)?),
            "paused" => options.paused = is_on(key, text)?,
            "auto" => options.auto = is_on(key, text)?,
            "demo" => options.demo = is_on(key, text)?,
            "no-intro" => options.no_intro = is_on(key, text)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    for &(name, value) in choices {
        if name.eq_ignore_ascii_case(text) {
            return Ok(value);
        }
    }
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    bail!("expected one of {}", names.join(", "))
}

/// A switch is on if it stands alone. HTML also allows `paused="paused"`.
fn is_on(key: &str, text: &str) -> Result<bool> {
    match text {
        "" | "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ if text == key => Ok(true),
        _ => bail!("expected true, false or no value"),
    }
}

fn from_base64(mut text: Vec<u8>) -> Result<Vec<u8>> {
    // Other programs may pad the text, or break it with spaces.
    text.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| anyhow!("it is cut short, or is not base64url"))?;
    // Only the checksum of gzip can show later that nothing was lost.
    if !infer::archive::is_gz(&bytes) {
        bail!("it is cut short, or is not gzipped");
    }
    Ok(bytes)
}
