//! The flags that several commands share.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command, value_parser};

use super::destinations::is_stdout;
use crate::analysis::AnalysisMemoryLimit;
use crate::formats::{Format, RuleRequest};
use crate::geom::{CellPos, Size};
use crate::host::{RuleFolders, paths};
use crate::launch::{BoardSize, ViewOptions, WorldOptions, usage, values};
use crate::life::{DEFAULT_MEMORY_MIB, Edges, Engine, HashSymmetry, Symmetry};
use crate::monitor_state::{Aspect, MonitorLook, VideoMode};
use crate::scene::{Framing, Scheme, Zoom};

const ONLY_WITH_ROOT: &str =
    "that --symmetry is for \"search --root\"; other soups have C1, C2, C4, D2, D4 or D8";

#[derive(Args)]
pub struct PatternArg {
    /// A file, - for standard input, a link, an apgcode, a soup id, or a name such as those from "life13h patterns" [default: a soup]
    #[arg(conflicts_with_all = ["cells", "density", "seed", "symmetry"])]
    pub pattern: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "World", allow_negative_numbers = true)]
pub struct WorldArgs {
    /// Exactly N live cells, placed at random; 0 is an empty board [default: 1/16 of the area]
    #[arg(long, value_name = "N", value_parser = values::whole_number)]
    pub cells: Option<u64>,
    /// The share of the area that is alive, such as 0.35 or 35%
    #[arg(long, value_name = "D", value_parser = values::density, conflicts_with = "cells")]
    pub density: Option<f64>,
    /// The same seed, size and count always give the same soup [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Make a kaleidoscope: C2 and C4 by turns, D2, D4 and D8 by mirrors [default: C1]
    #[arg(long, value_name = "S", ignore_case = true)]
    #[arg(value_parser = SymmetryParser)]
    pub symmetry: Option<SymmetryArg>,
    /// The board, or with open edges the soup's area; "fit" is a pattern's own grid [default: 320x200]
    #[arg(long, value_name = "WxH", value_parser = BoardSize::parse)]
    pub size: Option<BoardSize>,
    /// What lies beyond the board [default: dead for a soup, open for a pattern]
    #[arg(long, value_name = "E", value_parser = choice(&Edges::ALL.map(|edges| (edges.name(), edges))))]
    pub edges: Option<Edges>,
    /// Such as B36/S23, 345/2/4, B2-a/S12, highlife, life:T30+5,20 or a rule file's name [default: the file's, else B3/S23]
    #[arg(long, value_name = "R", value_parser = RuleRequest::parse)]
    pub rule: Option<RuleRequest>,
    /// One more folder of .rule files, before those that LIFE13H_RULES lists
    #[arg(long, value_name = "DIR", value_parser = folder())]
    pub rules: Vec<PathBuf>,
    /// Results never depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024))]
    pub threads: Option<u64>,
    /// What runs the open plane. Results never depend on it [default: auto]
    #[arg(long, value_name = "E", value_parser = choice(&values::ENGINES))]
    pub engine: Option<Engine>,
    /// The MiB that the open plane may use [default: 1024]; if given, it limits analysis too
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory: Option<u64>,
}

/// `C1` is one of our own symmetries and one of Catagolue's. Any other name is only one or the other.
#[derive(Clone, Copy)]
pub struct SymmetryArg {
    pub own: Option<Symmetry>,
    pub of_catagolue: Option<HashSymmetry>,
}

impl WorldArgs {
    /// What the flags say, and where they say nothing, what `base` does.
    pub fn applied_to(&self, base: WorldOptions) -> Result<WorldOptions> {
        let symmetry = match self.symmetry {
            Some(symmetry) => symmetry.own.ok_or_else(|| usage(ONLY_WITH_ROOT))?,
            None => base.symmetry,
        };
        let gives_amount = self.cells.is_some() || self.density.is_some();
        Ok(WorldOptions {
            cells: if gives_amount { self.cells } else { base.cells },
            density: if gives_amount { self.density } else { base.density },
            seed: self.seed.unwrap_or(base.seed),
            symmetry,
            size: self.size.or(base.size),
            edges: self.edges.or(base.edges),
            rule: self.rule.clone().or(base.rule),
            engine: self.engine.unwrap_or(base.engine),
            memory_mib: self.memory.unwrap_or(base.memory_mib),
        })
    }

    /// The flags of a command that has only `--rule`.
    pub fn only_rule(rule: Option<RuleRequest>) -> Self {
        Self { rule, ..Self::default() }
    }

    pub fn rule_folders(&self) -> RuleFolders {
        RuleFolders::with(&self.rules)
    }

    /// How far the open plane may grow.
    pub fn memory_mib(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY_MIB)
    }

    /// The default does not limit analysis, which on the largest boards needs several times as much.
    pub fn analysis_memory_limit(&self) -> AnalysisMemoryLimit {
        AnalysisMemoryLimit { limit_mib: self.memory }
    }
}

#[derive(Args)]
#[command(next_help_heading = "View")]
pub struct ViewArgs {
    /// The screen mode: 320x200, 640x480, 1024x768, or window for every pixel of the window [default: 320x200]
    #[arg(long, value_name = "M")]
    mode: Option<VideoMode>,
    /// The tube, or plain pixels [default: crt]
    #[arg(long, value_name = "L", value_parser = choice(&MonitorLook::ALL.map(|look| (look.name(), look))))]
    look: Option<MonitorLook>,
    /// Show the picture without the monitor's case
    #[arg(long)]
    no_bezel: bool,
    /// The picture's shape as on a real monitor, or square pixels [default: 4:3]
    #[arg(long, value_name = "A", value_parser = choice(&values::ASPECTS))]
    pub aspect: Option<Aspect>,
    /// The size of the window or the picture [default: 1280x960, or what the screen has room for]
    #[arg(long, value_name = "WxH", value_parser = values::window_size)]
    pub window: Option<Size>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// The colours of the cells [default: white]
    #[arg(long, value_name = "S", value_parser = choice(&Scheme::ALL.map(|scheme| (scheme.name(), scheme))))]
    scheme: Option<Scheme>,
    /// 8 is 8 pixels to a cell, and 1:16 is 16 cells to a pixel [default: what shows it all; 8 for an empty board]
    #[arg(long, value_name = "Z")]
    zoom: Option<Zoom>,
    /// The cell in the middle of the picture [default: the middle of the board or pattern]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::position)]
    center: Option<CellPos>,
    /// Keep what lives in view [default: in the window, only for a lone spaceship]
    #[arg(long)]
    follow: bool,
    /// Generations per frame [default: 1]
    #[arg(long, value_name = "N", value_parser = values::speed)]
    speed: Option<u64>,
    /// Frames per second, 1 to 70 [default: 10]
    #[arg(long, value_name = "N", value_parser = values::frame_rate)]
    fps: Option<u32>,
}

impl ViewArgs {
    /// What the flags say, and where they say nothing, what `base` does.
    pub fn applied_to(&self, base: ViewOptions) -> ViewOptions {
        ViewOptions {
            mode: self.mode.or(base.mode),
            look: self.look.or(base.look),
            no_bezel: self.no_bezel || base.no_bezel,
            aspect: self.aspect.unwrap_or(base.aspect),
            scheme: self.scheme.or(base.scheme),
            framing: Framing {
                zoom: self.zoom.or(base.framing.zoom),
                centre: self.center.or(base.framing.centre),
                follow: self.follow || base.framing.follow,
                ..base.framing
            },
            fps: self.fps.or(base.fps),
            speed: self.speed.or(base.speed),
        }
    }
}

/// A file for a board, in a format that can be written, or `-`.
pub fn board_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if is_stdout(&path) || Format::of_file_name(&paths::name_of(&path)).is_some() {
            return Ok(path);
        }
        Err(format!("expected - or a name that ends in {}", Format::EXTENSIONS))
    })
}

#[derive(Clone)]
struct SymmetryParser;

impl TypedValueParser for SymmetryParser {
    type Value = SymmetryArg;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<SymmetryArg, clap::Error> {
        let parse = |name: &str| {
            let own = Symmetry::ALL.into_iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(name));
            let of_catagolue = name.parse().ok();
            if own.is_none() && of_catagolue.is_none() {
                return Err(format!(
                    "expected C1, C2, C4, D2, D4 or D8; with --root, {}",
                    HashSymmetry::list()
                ));
            }
            Ok(SymmetryArg { own, of_catagolue })
        };
        parse.parse_ref(command, arg, value)
    }

    /// Catagolue's names are left out of the help, since only `search --root` takes them.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Symmetry::ALL.into_iter().map(|symmetry| PossibleValue::new(symmetry.name()))))
    }
}

fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| if path.is_dir() { Ok(path) } else { Err("expected a folder") })
}

/// Parses one of some names into the value that is paired with it. clap lists the names in its help and its errors.
fn choice<T: Copy + Send + Sync + 'static>(
    choices: &[(&'static str, T)],
) -> impl TypedValueParser<Value = T> + use<T> {
    let choices = choices.to_vec();
    let names = PossibleValuesParser::new(choices.iter().map(|&(name, _)| name));
    names.try_map(move |given| {
        for &(name, value) in &choices {
            if name.eq_ignore_ascii_case(&given) {
                return Ok(value);
            }
        }
        Err("not a choice")
    })
}
