//! Links: a world, and how to show it, as the part of a web address after its `#`.
//!
//! ```text
//! https://example.org/life/#data=H4sIAAAA…&zoom=8&center=3,-2&scheme=amber
//! https://example.org/life/#seed=42&cells=4000&gens=100&paused
//! ```
//!
//! The keys are the window's flags, and besides those `pattern`, `rle`, `data` and `gens`. Links are a stored format,
//! so the meaning of a key never changes. A link is a stranger's text: it can name no file, and raise no limit.

mod keys;
#[cfg(test)]
mod tests;
mod write;

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;

pub use write::link_to;

use super::{AppOptions, FirstWorld, built_in};
use crate::app::{LinkedView, Opening, Origin};
use crate::formats::{self, LoadedPattern, RuleSearch, excerpt};
use crate::life::Pattern;

/// What the title bar calls a pattern that has no name of its own.
const CAPTION: &str = "Link";
/// The keys that describe a soup, and so cannot go with a pattern.
const SOUP_KEYS: [&str; 5] = ["cells", "density", "seed", "symmetry", "demo"];

/// This key says how many others the link was made with. Without it, a soup's link that had lost its end would give
/// another soup.
const KEY_COUNT: &str = "keys";

pub struct Link {
    pub options: AppOptions,
    /// None if the link is to a soup.
    pub pattern: Option<LinkedPattern>,
    /// The first key that means nothing here. A later release may have written it.
    unknown_key: Option<String>,
}

pub enum LinkedPattern {
    /// The name of a built-in pattern, or an apgcode.
    Named(String),
    File {
        name: String,
        bytes: Vec<u8>,
    },
}

impl Link {
    /// Reads the part of a link after its `#`. What the link leaves out stays as it is in `defaults`.
    pub fn parse(fragment: &str, defaults: AppOptions) -> Result<Self> {
        let mut link = Self { options: defaults, pattern: None, unknown_key: None };
        let known_keys = link.read_keys(fragment).context("the link is damaged")?;
        // Any other page's address would open as a random soup.
        if known_keys.is_empty() && !fragment.is_empty() {
            bail!("this is not a link to a pattern or a soup: {} means nothing here", excerpt(fragment));
        }
        Ok(link)
    }

    /// Reads the attributes of a `<life-13h>`, written as the keys of a link, and takes any pattern that is its content.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn from_element(
        attributes: &str,
        pattern: Option<LinkedPattern>,
        defaults: AppOptions,
    ) -> Result<Self> {
        let mut link = Self { options: defaults, pattern, unknown_key: None };
        link.read_keys(attributes).context("the monitor's HTML is faulty")?;
        // An element also has the attributes of any other, such as `class`.
        link.unknown_key = None;
        Ok(link)
    }

    /// Returns those of the keys that are known.
    fn read_keys<'a>(&mut self, fragment: &'a str) -> Result<Vec<&'a str>> {
        let mut known_keys = Vec::new();
        for pair in fragment.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            if key == KEY_COUNT {
                check_key_count(value, fragment)?;
                continue;
            }
            if known_keys.contains(&key) {
                bail!("it has {key} twice");
            }
            let is_known =
                self.set(key, percent_decode_str(value).collect()).with_context(|| excerpt(key))?;
            if is_known {
                known_keys.push(key);
            } else if self.unknown_key.is_none() {
                self.unknown_key = Some(excerpt(key));
            }
        }

        if self.pattern.is_some()
            && let Some(key) = SOUP_KEYS.iter().find(|key| known_keys.contains(key))
        {
            bail!("it has both a pattern and {key}, which is for soups");
        }
        if self.options.world.cells.is_some() && self.options.world.density.is_some() {
            bail!("it has both cells and density");
        }
        Ok(known_keys)
    }

    /// Makes the world as it is before `gens`, and returns it with the options.
    pub fn into_first_world(self, rules: &RuleSearch) -> Result<(FirstWorld, AppOptions)> {
        let Self { mut options, pattern, unknown_key } = self;
        let mut first = match pattern {
            None => options.world.start_with_soup(rules)?,
            Some(pattern) => {
                options.world.check_for_pattern()?;
                options.view.framing.is_for_first_world_only = true;
                let mut rules = rules.clone();
                rules.imposed = options.world.rule_name();
                let (name, loaded) = pattern.read(&rules)?;
                let origin = Origin::named(name, loaded.pattern.credits.clone());
                options.world.start_with_pattern(loaded, origin, "the link's pattern")?
            }
        };
        if let Some(generation) = options.generation
            && generation < first.world.generation()
        {
            bail!(
                "the link asks for generation {generation}, but its pattern starts at {}",
                first.world.generation()
            );
        }
        if let Some(key) = unknown_key {
            first.warnings.push(format!("the link's {key} is not known here, and is ignored"));
        }
        Ok((first, options))
    }

    /// The link as something to open in an app that is running already.
    pub fn into_opening(self, rules: &RuleSearch) -> Result<Box<Opening>> {
        let (mut first, options) = self.into_first_world(rules)?;
        let scripted = options.view.override_script(first.take_scripted_view());
        let pattern = Pattern::of(&first.world, first.origin.credits.as_ref().clone());
        let view = LinkedView {
            framing: scripted.framing,
            scheme: options.view.scheme,
            mode: options.view.mode,
            rate: scripted.rate_over(options.view.rate()),
            generation: options.generation,
            is_paused: options.paused || first.world.is_empty() || scripted.is_running == Some(false),
            is_demo: options.demo,
        };
        let loaded =
            LoadedPattern { warnings: first.warnings, course: first.course, ..LoadedPattern::new(pattern) };
        Ok(Box::new(Opening { loaded, origin: first.origin, view: Some(view) }))
    }
}

fn check_key_count(stated: &str, fragment: &str) -> Result<()> {
    let others = fragment.split('&').filter(|pair| !pair.is_empty()).count() - 1;
    if !stated.parse().is_ok_and(|stated: usize| others >= stated) {
        bail!("it is cut short, for it does not have as many keys as it says");
    }
    Ok(())
}

impl LinkedPattern {
    /// A pattern that is in the link itself, and so has no file's name.
    fn unnamed(bytes: Vec<u8>) -> Self {
        Self::File { name: CAPTION.into(), bytes }
    }

    /// Returns the pattern with what to call it.
    fn read(self, rules: &RuleSearch) -> Result<(String, LoadedPattern)> {
        match self {
            Self::File { name, bytes } => {
                let cannot_read = if name == CAPTION { "the link is damaged" } else { &name };
                let loaded = formats::read_with_rule_search(bytes, rules).context(cannot_read.to_string())?;
                Ok((name, loaded))
            }
            Self::Named(name) => {
                if let Some(loaded) = built_in::from_library(&name, rules)? {
                    return Ok((formats::printable(&name), loaded));
                }
                if let Some(loaded) = built_in::from_object_name(&name, rules)? {
                    return Ok((formats::printable(&name), loaded));
                }
                let shown_name = excerpt(&name);
                match built_in::advice_for(&name) {
                    Some(advice) => bail!("no built-in pattern is called {shown_name}; {advice}"),
                    None => bail!("no built-in pattern is called {shown_name}"),
                }
            }
        }
    }
}
