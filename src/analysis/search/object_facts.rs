//! What there is to say of an object that a search has found, given only its code and the rule.

use crate::formats;
use crate::life::{
    CellSet, DEFAULT_MEMORY_MIB, LiveSnapshot, Pattern, Rule, Velocity, name_of, normalised_name,
};

/// The puffers that grow out of Life's soups, and the best-known gun.
const EMITTERS_OF_LIFE: [(&str, &str); 3] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
    ("yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03", "Gosper glider gun"),
];
const KINDS_OF_GROWTH: [(&str, &str); 4] = [
    ("zz_REPLICATOR", "replicator"),
    ("zz_LINEAR", "irregular linear growth"),
    ("zz_EXPLOSIVE", "explosive growth"),
    ("zz_QUADRATIC", "quadratic growth"),
];

pub struct ObjectFacts {
    /// Under another rule than Life, an object has a name only if it goes through the same phases as in Life.
    pub name: Option<&'static str>,
    pub period: u64,
    pub velocity: Option<Velocity>,
    /// Whether the object would not repeat on the open plane. It then stands only because a dead edge holds it.
    pub needs_edge: bool,
    /// One of its phases.
    pub cells: CellSet,
}

impl ObjectFacts {
    /// The whole period that the code states is run, so it must not be a code that a user has typed. None if it is not that of a still life, an oscillator or a spaceship.
    pub fn of(code: &str, rule: Rule) -> Option<Self> {
        let (prefix, _) = code.split_once('_')?;
        let period = match prefix.split_at_checked(2)? {
            ("xs", _) => 1,
            (_, period) => period.parse().ok()?,
        };
        let cells = formats::read(code.into(), None).ok()?.pattern.cells.listed().ok()?.into_owned();
        let world_under = |rule| {
            Pattern { cells: cells.clone().into(), rule: Some(rule), ..Pattern::default() }
                .to_world(DEFAULT_MEMORY_MIB)
        };
        let mut world = world_under(rule).ok()?.live().to_world().ok()?.into_owned();
        let mut in_life = world_under(Rule::LIFE).ok()?;
        let mut name = name_of(code, Rule::LIFE);
        let start = LiveSnapshot::of(&world);
        for _ in 0..period {
            world.advance(1).ok()?;
            if name.is_some() && (in_life.advance(1).is_err() || in_life.cells() != world.cells()) {
                name = None;
            }
        }
        let shift = start.shift_to(&world);
        let velocity = shift.and_then(|shift| Velocity::of(shift, period));
        Some(Self { name, period, velocity, needs_edge: shift.is_none(), cells })
    }
}

/// Says in words what a `yl` or a `zz` code stands for.
pub fn name_of_growth(code: &str, rule: Rule) -> &'static str {
    known_name_of_growth(code, rule).unwrap_or("gun or puffer")
}

/// None for a code that has no name of its own.
pub fn known_name_of_growth(code: &str, rule: Rule) -> Option<&'static str> {
    let emitters: &[_] = if rule == Rule::LIFE { &EMITTERS_OF_LIFE } else { &[] };
    let known = emitters.iter().chain(&KINDS_OF_GROWTH).find(|&&(known_code, _)| known_code == code);
    known.map(|&(_, name)| name)
}

/// The reverse of [`name_of_growth`]. Case and punctuation are ignored.
pub fn code_of_growth(name: &str) -> Option<&'static str> {
    let mut known = EMITTERS_OF_LIFE.iter().chain(&KINDS_OF_GROWTH);
    known.find(|(_, known_name)| normalised_name(known_name) == normalised_name(name)).map(|&(code, _)| code)
}
