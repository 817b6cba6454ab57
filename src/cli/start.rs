//! Finds the pattern that the command line names, and starts a world with it or with a soup.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, bail};

use super::console;
use super::destinations::is_stdin;
use super::options::WorldArgs;
use crate::app::Origin;
use crate::formats::{LoadedPattern, ReadError, RuleSearch};
use crate::host::{files, paths};
use crate::launch::{FirstWorld, WorldOptions, built_in, usage};
use crate::life::Soup;

const STDIN_NAME: &str = "standard input";

impl WorldArgs {
    /// The recipe of the soup that the flags describe.
    pub fn soup(&self) -> Result<Soup> {
        self.options().soup(&self.rule_folders().search(None))
    }

    /// Applies `--threads` to large boards, and returns the number in force.
    pub fn set_up_threads(&self) -> usize {
        let Some(threads) = self.threads else {
            return std::thread::available_parallelism().map_or(1, usize::from);
        };
        // A program that embeds us may have set up the pool already, and then its choice stands.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
        threads as usize
    }

    /// Opens `pattern`, or makes a soup. Warnings are printed as well as returned.
    pub fn start(&self, pattern: Option<&Path>) -> Result<FirstWorld> {
        self.start_with(&self.options(), pattern)
    }

    /// Starts as [`Self::start`] does, for a caller that goes on to use the options and so needs their seed.
    pub fn start_with(&self, options: &WorldOptions, pattern: Option<&Path>) -> Result<FirstWorld> {
        self.set_up_threads();
        let folders = self.rule_folders();
        let Some(path) = pattern else { return options.start_with_soup(&folders.search(None)) };
        options.check_for_pattern()?;

        let rules = folders.search(options.rule_name());
        let loaded = load(path, &rules).map_err(as_usage_error_if_in_rule_flag)?;
        let name = if is_stdin(path) { STDIN_NAME.into() } else { paths::shown(path) };
        for warning in &loaded.warnings {
            console::warn(&format!("{name}: {warning}"));
        }
        let credits = loaded.pattern.credits.clone();
        let origin = if is_stdin(path) {
            Origin::named("Standard input".into(), credits)
        } else {
            files::origin_of(path, credits)
        };
        options.start_with_pattern(loaded, origin, &name)
    }
}

/// A fault in the rule that `--rule` gave is a usage error, and not a fault of the file.
fn as_usage_error_if_in_rule_flag(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<ReadError>() {
        Some(cause) if cause.is_in_imposed_rule => usage(cause),
        _ => error,
    }
}

/// Reads the pattern that an argument stands for. A file wins over a built-in pattern of the same name.
fn load(path: &Path, rules: &RuleSearch) -> Result<LoadedPattern> {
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
    let hint = match built_in::nearest_name(&name) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => "\"life13h patterns\" lists them".into(),
    };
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
