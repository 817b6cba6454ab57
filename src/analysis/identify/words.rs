//! Puts an identity into words, for the terminal and the window alike.

use super::cycle::Cycle;
use super::emitter::Emitter;
use super::identity::{Classification, Identity};
use crate::analysis::objects::ObjectKind;
use crate::geom::{CellPos, CellRect};
use crate::life::Velocity;

/// A list of objects names only so many kinds.
const MOST_KINDS_LISTED: usize = 6;

impl Identity {
    /// The value of `kind` in the JSON report.
    pub fn kind_name(&self) -> &'static str {
        match &self.classification {
            Classification::Repeats(cycle) => match cycle.kind() {
                ObjectKind::StillLife => "still-life",
                ObjectKind::Oscillator => "oscillator",
                ObjectKind::Spaceship => "spaceship",
            },
            Classification::Emits(emitter) if emitter.shift == CellPos::default() => "gun",
            Classification::Emits(_) => "puffer",
            Classification::StretchesWick(_) => "wickstretcher",
            Classification::Settles { .. } => "settles",
            Classification::Dies { .. } => "dies",
            Classification::Grows { .. } | Classification::Unknown { .. } => "unknown",
        }
    }

    /// One line, such as "spaceship, period 4, speed c/4 diagonal".
    pub fn verdict(&self) -> String {
        match &self.classification {
            Classification::Repeats(cycle) if cycle.kind() == ObjectKind::StillLife => "still life".into(),
            Classification::Repeats(cycle) => {
                with_period_and_speed(self.kind_name(), cycle.period, cycle.shift)
            }
            Classification::Emits(emitter) => {
                let noun = if is_rake(emitter) { "rake" } else { self.kind_name() };
                with_period_and_speed(noun, emitter.period, emitter.shift)
            }
            Classification::StretchesWick(stretcher) => {
                with_period_and_speed(self.kind_name(), stretcher.period, stretcher.shift)
            }
            Classification::Grows { rate, within } => {
                format!("{} growth, measured over {within} generations", rate.name())
            }
            Classification::Settles { stable, .. } => match stable.period {
                1 => format!("settles at generation {}", stable.generation),
                period => format!("settles at generation {}, into period {period}", stable.generation),
            },
            Classification::Dies { .. } if self.population == 0 => "nothing lives".into(),
            Classification::Dies { generation } => format!("dies out at generation {generation}"),
            Classification::Unknown { within: 0 } => "unknown: it was not run".into(),
            Classification::Unknown { within } => {
                format!("unknown: nothing was found in {within} generations")
            }
        }
    }

    /// The rest of what is known, as labels and values.
    pub fn details(&self) -> Vec<(&'static str, String)> {
        let mut details = Vec::new();
        match &self.classification {
            Classification::Emits(emitter) => {
                let counts =
                    emitter.emissions.iter().map(|emission| (emission.count, emission.name_or_code()));
                details.push(("emits", format!("{} in each period", list_objects(counts.collect()))));
            }
            Classification::Settles { remains: Some(census), .. } if census.active == 0 => {
                let counts = census.entries.iter().map(|entry| (entry.count(), entry.name_or_code()));
                details.push(("leaves", list_objects(counts.collect())));
            }
            Classification::Settles { population, .. } => {
                details.push(("leaves", format!("{population} cells")))
            }
            _ => {}
        }
        details.push(("population", self.population_text()));
        if let Some(bounds) = self.bounds {
            details.push(("size", size_text(bounds, self.cycle())));
        }
        if let Some(cycle) = self.cycle() {
            if cycle.heat > 0.0 {
                details.push(("heat", to_two_places(cycle.heat)));
            }
            if let Some(code) = &cycle.code {
                details.push(("apgcode", code.clone()));
            }
        }
        details
    }

    /// The figures that only a specialist asks for, as labels and values.
    pub fn further_details(&self) -> Vec<(&'static str, String)> {
        let mut details = Vec::new();
        details.extend(self.direction().map(|direction| ("direction", direction.into())));
        details.extend(self.symmetry.clone().map(|symmetry| ("symmetry", symmetry)));
        let Some(cycle) = self.cycle() else { return details };
        if let Some(modulus) = cycle.modulus
            && cycle.kind() != ObjectKind::StillLife
        {
            details.push(("mod", modulus.to_string()));
        }
        if let Some(periods) = &cycle.cell_periods {
            details.push(("rotor", periods.rotor().to_string()));
            details.push(("stator", periods.stator().to_string()));
            let [all, strict] = [periods.volatility(), periods.strict_volatility()].map(to_two_places);
            details.push(("volatility", format!("{all} (strict {strict})")));
        }
        if let Some(range) = &cycle.rule_range {
            details.push(("min rule", range.min.clone()));
            details.push(("max rule", range.max.clone()));
        }
        details
    }

    fn population_text(&self) -> String {
        match self.cycle() {
            Some(cycle) if cycle.least_population < cycle.most_population => {
                format!("{} to {}", cycle.least_population, cycle.most_population)
            }
            _ => self.population.to_string(),
        }
    }
}

fn to_two_places(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

/// A rake is a puffer that leaves only spaceships.
fn is_rake(emitter: &Emitter) -> bool {
    let emits_only_spaceships = emitter.emissions.iter().all(|emission| emission.code.starts_with("xq"));
    emitter.shift != CellPos::default() && emits_only_spaceships
}

fn with_period_and_speed(noun: &str, period: u64, shift: CellPos) -> String {
    match Velocity::of(shift, period) {
        Some(velocity) => format!("{noun}, period {period}, speed {velocity}"),
        None => format!("{noun}, period {period}"),
    }
}

fn size_text(bounds: CellRect, cycle: Option<&Cycle>) -> String {
    let size = |rect: CellRect| format!("{}x{}", rect.width(), rect.height());
    match cycle {
        Some(cycle) if cycle.kind() == ObjectKind::Oscillator && cycle.envelope != bounds => {
            format!("{} ({} in all phases)", size(bounds), size(cycle.envelope))
        }
        _ => size(bounds),
    }
}

/// Gives a list such as "8 x block, 6 x glider".
fn list_objects(counts_and_names: Vec<(u64, &str)>) -> String {
    let mut items = Vec::new();
    for (count, name) in counts_and_names.iter().take(MOST_KINDS_LISTED) {
        items.push(format!("{count} x {name}"));
    }
    if counts_and_names.len() > MOST_KINDS_LISTED {
        items.push(format!("and {} more", counts_and_names.len() - MOST_KINDS_LISTED));
    }
    items.join(", ")
}
