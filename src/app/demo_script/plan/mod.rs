//! Chooses what the demo shows next, and writes its script.
//!
//! The camera should be in the right place before anything happens there. So the planner runs the world in advance,
//! sees what becomes of it, and only then writes the shots. Playing the script runs the same world again.
//!
//! Three scripts out of four show a [`soup`]. A random soup may settle at once or go on for ever, so the planner tries
//! several, and takes the first that settles in a time that is good to watch. Its shots are:
//!
//! ```text
//! generation 0                 the close-up's generation                  settled
//! |  title  |  wide and fast   |  zoom in, close, zoom out  |  wide and fast  |  census  |
//! ```
//!
//! The [`close_up`] is of a spaceship that is leaving, or else of the last place that is still active. The census
//! points out the [`rarest`] object. Every fourth script shows a pattern of the [`library`] instead, and so does a
//! script for which no soup was good enough.
//!
//! Every choice comes from one [`random`] generator, which is seeded from the demo's seed and the script's number.
//! The order of the choices is therefore part of what a seed means. The pace of the [`shots`] keeps the picture from
//! flashing.

mod close_up;
mod library;
mod random;
mod rarest;
mod shots;
mod soup;

use random::RandomChoices;

use super::script::DemoScript;
use crate::scene::Scheme;

/// The scripts take these in turn.
const SCHEMES: [Scheme; 7] =
    [Scheme::Trails, Scheme::Amber, Scheme::Age, Scheme::White, Scheme::Fire, Scheme::Green, Scheme::Rainbow];
const SCRIPTS_PER_LIBRARY_PATTERN: u64 = 4;
const SOUPS_TO_TRY: usize = 8;
const MEMORY_MIB: u64 = 64;

impl DemoScript {
    /// Scripts are numbered from 0.
    pub fn plan(seed: u64, number: u64) -> Self {
        let mut script = choose_script(seed, number);
        if number == 0 {
            script.shots[0].caption += " · Any key ends the demo";
        }
        script
    }
}

fn choose_script(seed: u64, number: u64) -> DemoScript {
    let mut random = RandomChoices::new(seed, number);
    let scheme_count = SCHEMES.len() as u64;
    let first_scheme = seed % scheme_count;
    let scheme = SCHEMES[((first_scheme + number) % scheme_count) as usize];

    let is_turn_of_library = (number + 1).is_multiple_of(SCRIPTS_PER_LIBRARY_PATTERN);
    if !is_turn_of_library {
        for _ in 0..SOUPS_TO_TRY {
            if let Some(script) = soup::plan(&mut random, scheme, MEMORY_MIB) {
                return script;
            }
        }
    }
    library::plan(&mut random, scheme, MEMORY_MIB)
}
