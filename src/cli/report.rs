//! The report on a world, in words or as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use crate::analysis::{Census, PeriodicMotion, Stable};
use crate::app::Origin;
use crate::formats::printable;
use crate::life::{Velocity, World};
use crate::report::WorldReport;

pub struct Report<'a> {
    pub world: &'a World,
    pub origin: &'a Origin,
    /// None if it was not looked for.
    pub settling: Option<Settling>,
    pub census: Option<Census>,
}

/// What came of looking for the generation at which a world settles.
pub enum Settling {
    Stable(Stable),
    /// The world does not settle within this many generations.
    NotWithin(u64),
    /// A limit stopped the search, for this reason.
    Undecided(String),
}

impl Settling {
    pub fn stable(&self) -> Option<Stable> {
        match self {
            Self::Stable(stable) => Some(*stable),
            Self::NotWithin(_) | Self::Undecided(_) => None,
        }
    }
}

/// The two parts make one object.
#[derive(Serialize)]
struct JsonReport {
    #[serde(flatten)]
    world: WorldReport,
    #[serde(flatten)]
    analysis: Value,
}

struct CensusRow<'a> {
    /// None for the one row that counts the cells which are in no object.
    code: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
}

impl Report<'_> {
    /// One JSON object, on one line.
    pub fn to_json(&self) -> String {
        let mut analysis = json!({});
        if let Some(settling) = &self.settling {
            analysis["stable"] = match settling.stable() {
                Some(stable) => json!({"generation": stable.generation, "period": stable.period}),
                None => Value::Null,
            };
            if let Settling::Undecided(reason) = settling {
                analysis["undecided"] = json!(reason);
            }
        }
        if let Some(census) = &self.census {
            analysis["census"] = census_as_json(census);
        }
        let report = JsonReport { world: WorldReport::of(self.world, self.origin.seed), analysis };
        serde_json::to_string(&report).expect("every key is a string") + "\n"
    }

    pub fn to_text(&self) -> String {
        let world = self.world;
        let mut text = String::new();
        if let Some(name) = &self.origin.credits.name {
            text += &labelled_line("pattern", printable(name));
        }
        if let Some(seed) = self.origin.seed {
            text += &labelled_line("seed", seed);
        }
        text += &labelled_line("world", format!("{}, {}", world.rule(), world.topology()));
        text += &labelled_line("generation", world.generation());
        text += &labelled_line("population", world.live().population());
        if let Some(bounds) = world.live().bounds() {
            let size = format!("{}x{}", bounds.width(), bounds.height());
            text += &labelled_line("bounds", format!("{size} from {},{}", bounds.min.x, bounds.min.y));
        }
        if let Some(settling) = &self.settling {
            text += &labelled_line("stable", settling_in_words(settling, world));
        }
        if let Some(census) = &self.census {
            text += &census_in_words(census);
        }
        text
    }
}

fn settling_in_words(settling: &Settling, world: &World) -> String {
    match settling {
        Settling::Stable(stable) => stable_in_words(*stable, world),
        Settling::NotWithin(cap) if world.topology().size().is_some() => {
            format!("not by generation {}, unless its period is over {cap}", world.generation())
        }
        Settling::NotWithin(_) => format!("not by generation {}", world.generation()),
        Settling::Undecided(reason) => format!("unknown: {reason}"),
    }
}

fn stable_in_words(stable: Stable, world: &World) -> String {
    let Stable { generation, period, has_spaceships } = stable;
    if world.has_died_out() {
        return format!("died out at generation {generation}");
    }
    if !has_spaceships {
        return format!("at generation {generation}, with period {period}");
    }
    if let Some(motion) = PeriodicMotion::of(world)
        && let Some(speed) = Velocity::of(motion.shift, motion.period)
    {
        return format!(
            "at generation {generation}, as a spaceship of period {} and speed {speed}",
            motion.period
        );
    }
    format!("at generation {generation}, with period {period} but for the spaceships")
}

pub fn census_as_json(census: &Census) -> Value {
    let rows = census_rows(census).into_iter();
    rows.map(|row| json!({"code": row.code, "name": row.name, "count": row.count})).collect()
}

fn census_in_words(census: &Census) -> String {
    let rows = census_rows(census);
    let mut text = labelled_line("census", if rows.is_empty() { "nothing" } else { "" });
    for CensusRow { code, name, count } in rows {
        text += &format!("{count:10}  {:24}{}\n", name.unwrap_or(""), code.unwrap_or("cells"));
    }
    text
}

/// The rows of a census, the commonest first.
fn census_rows(census: &Census) -> Vec<CensusRow<'_>> {
    let mut rows = Vec::new();
    for entry in &census.entries {
        rows.push(CensusRow { code: Some(&entry.code), name: entry.name(), count: entry.count() });
    }
    if census.active > 0 {
        let place = rows.partition_point(|row| row.count >= census.active);
        rows.insert(place, CensusRow { code: None, name: Some("active"), count: census.active });
    }
    rows
}

/// One line of a report in words.
pub fn labelled_line(label: &str, value: impl std::fmt::Display) -> String {
    let line = format!("{label:12}{value}");
    format!("{}\n", line.trim_end())
}
