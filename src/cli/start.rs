//! Finds the pattern that the command line names, and starts a world with it or with a soup.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, bail};

use super::console;
use super::destinations::is_stdin;
use super::options::WorldArgs;
use super::progress::advance;
use crate::app::Origin;
use crate::formats::{LoadedPattern, ReadError, RuleSearch};
use crate::host::{files, paths};
use crate::launch::link::Link;
use crate::launch::{AppOptions, FirstWorld, WorldOptions, built_in, usage};
use crate::life::Soup;
use crate::link_address;

const STDIN_NAME: &str = "standard input";

impl WorldArgs {
    /// The recipe of the soup that the flags describe.
    pub fn soup(&self) -> Result<Soup> {
        self.applied_to(default_options().world)?.soup(&self.rule_folders().search(None))
    }

    /// Applies `--threads` to large boards, and returns the number in force.
    pub fn set_up_threads(&self) -> usize {
        let Some(threads) = self.threads else {
            return std::thread::available_parallelism().map_or(1, usize::from);
        };
        // A program that embeds us may have set up the pool already, and then its choice stands.
        let _ = rayon_core::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
        threads as usize
    }

    /// Opens `pattern` at its generation, or makes a soup. Warnings are printed as well as returned.
    pub fn start(&self, pattern: Option<&Path>) -> Result<FirstWorld> {
        let (mut first, options) = self.open(pattern)?;
        let generations = generations_to_start(&first, &options);
        advance(&mut first.world, generations)?;
        Ok(first)
    }

    /// Returns the world as it is before any generation that a link asks for, with the options that are in force.
    /// Those are a link's or else the defaults, and over them the flags for the world.
    pub fn open(&self, pattern: Option<&Path>) -> Result<(FirstWorld, AppOptions)> {
        self.set_up_threads();
        if let Some(fragment) = pattern.and_then(link_fragment) {
            return self.open_link(fragment);
        }
        let mut options = default_options();
        options.world = self.applied_to(options.world)?;
        let first = match pattern {
            Some(path) => self.open_pattern(path, &options.world)?,
            None => options.world.start_with_soup(&self.rule_folders().search(None))?,
        };
        Ok((first, options))
    }

    fn open_link(&self, fragment: &str) -> Result<(FirstWorld, AppOptions)> {
        let mut link = Link::parse(fragment, default_options())?;
        link.options.world = self.applied_to(link.options.world)?;
        let (first, options) = link.into_first_world(&self.rule_folders().search(None))?;
        for warning in &first.warnings {
            console::warn(warning);
        }
        Ok((first, options))
    }

    fn open_pattern(&self, path: &Path, options: &WorldOptions) -> Result<FirstWorld> {
        options.check_for_pattern()?;

        let rules = self.rule_folders().search(options.rule_name());
        let loaded = load(path, &rules).map_err(as_usage_error_if_in_rule_flag)?;
        let name = if is_stdin(path) { STDIN_NAME.into() } else { paths::shown(path) };

        let credits = loaded.pattern.credits.clone();
        let origin = if is_stdin(path) {
            Origin::named("Standard input".into(), credits)
        } else {
            files::origin_of(path, credits)
        };
        let warnings_of_reading = loaded.warnings.clone();
        let first = options.start_with_pattern(loaded, origin, &name);
        // A warning may explain why the world cannot start.
        for warning in first.as_ref().map_or(&warnings_of_reading, |first| &first.warnings) {
            console::warn(&format!("{name}: {warning}"));
        }
        first
    }
}

/// Each call draws another seed.
fn default_options() -> AppOptions {
    AppOptions::with_seed(rand::random_range(0..Soup::SEED_LIMIT))
}

/// How far a world has to run to reach the generation that its link asks for.
pub fn generations_to_start(first: &FirstWorld, options: &AppOptions) -> u64 {
    options.generation.map_or(0, |generation| generation - first.world.generation())
}

/// A file wins over a link of the same name.
pub fn link_fragment(argument: &Path) -> Option<&str> {
    let fragment = link_address::fragment_of(argument.to_str()?)?;
    if argument.exists() { None } else { Some(fragment) }
}

/// A fault in the rule that `--rule` gave is a usage error, and not a fault of the file.
fn as_usage_error_if_in_rule_flag(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<ReadError>() {
        Some(cause) if cause.is_in_imposed_rule => usage(cause),
        _ => error,
    }
}

/// Reads the pattern that an argument stands for. A file wins over a built-in pattern of the same name.
pub fn load(path: &Path, rules: &RuleSearch) -> Result<LoadedPattern> {
    if is_stdin(path) {
        return files::load_from(io::stdin().lock(), STDIN_NAME, rules);
    }
    let name = path.to_string_lossy();
    let may_be_file = path.exists() && !path.is_dir();
    if !may_be_file && let Some(loaded) = built_in::from_library(&name, rules)? {
        return Ok(loaded);
    }
    if !is_missing(path) {
        return files::load(path, rules);
    }
    if let Some(loaded) = built_in::from_object_name(&name, rules)? {
        return Ok(loaded);
    }
    let hint = built_in::advice_for(&name).unwrap_or("\"life13h patterns\" lists them".into());
    bail!("{}: no such file or built-in pattern; {hint}", paths::shown(path))
}

/// Whether it is certain that nothing is at a path. Other failures, such as a forbidden folder, are left for reading to report.
fn is_missing(path: &Path) -> bool {
    if files::is_file(path) {
        return false;
    }
    match path.try_exists() {
        Ok(exists) => !exists,
        // An apgcode can be longer than any file name.
        Err(error) => error.kind() == ErrorKind::InvalidFilename,
    }
}
