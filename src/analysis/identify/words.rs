//! An identity in words, for the terminal and the window alike.

use super::{Cycle, Identity, Nature, Source};
use crate::analysis::{Kind, Stable};
use crate::geom::{CellPos, CellRect};
use crate::life::Velocity;

/// A census is summed up by so many of its kinds.
const MOST_KINDS: usize = 6;

impl Identity {
    /// As scripts know it.
    pub fn kind(&self) -> &'static str {
        match &self.nature {
            Nature::Repeats(cycle) if cycle.kind() == Kind::StillLife => "still-life",
            Nature::Repeats(cycle) if cycle.kind() == Kind::Oscillator => "oscillator",
            Nature::Repeats(_) => "spaceship",
            Nature::Emits(source) if source.shift == CellPos::default() => "gun",
            Nature::Emits(_) => "puffer",
            Nature::Settles { .. } => "settles",
            Nature::Dies { .. } => "dies",
            Nature::Unknown { .. } => "unknown",
        }
    }

    /// The period, and the move in that time.
    pub fn motion(&self) -> Option<(u64, CellPos)> {
        match self.nature {
            Nature::Repeats(Cycle { period, shift, .. }) | Nature::Emits(Source { period, shift, .. }) => {
                Some((period, shift))
            }
            _ => None,
        }
    }

    pub fn speed(&self) -> Option<Velocity> {
        self.motion().and_then(|(period, shift)| Velocity::of(shift, period))
    }

    pub fn cycle(&self) -> Option<&Cycle> {
        if let Nature::Repeats(cycle) = &self.nature { Some(cycle) } else { None }
    }

    /// A puffer that leaves only spaceships.
    fn is_rake(&self) -> bool {
        let Nature::Emits(Source { shift, emits, .. }) = &self.nature else { return false };
        *shift != CellPos::default() && emits.iter().all(|emission| emission.code.starts_with("xq"))
    }

    /// Such as "spaceship, period 4, speed c/4 diagonal".
    pub fn verdict(&self) -> String {
        match (&self.nature, self.motion()) {
            (Nature::Settles { stable: Stable { generation, period }, .. }, _) => match period {
                1 => format!("settles at generation {generation}"),
                _ => format!("settles at generation {generation}, into period {period}"),
            },
            (Nature::Dies { .. }, _) if self.population == 0 => "nothing lives".into(),
            (Nature::Dies { generation }, _) => format!("dies out at generation {generation}"),
            (Nature::Unknown { within: 0 }, _) => "unknown: it was not run".into(),
            (Nature::Unknown { within }, _) => format!("unknown: nothing was found in {within} generations"),
            (_, Some((period, _))) if self.kind() != "still-life" => {
                let speed = self.speed().map(|speed| format!(", speed {speed}")).unwrap_or_default();
                format!("{}, period {period}{speed}", if self.is_rake() { "rake" } else { self.kind() })
            }
            _ => "still life".into(),
        }
    }

    /// The rest of what is known, each with a label.
    pub fn details(&self) -> Vec<(&'static str, String)> {
        let cycle = self.cycle();
        let population = match cycle.filter(|cycle| cycle.least_population < cycle.most_population) {
            Some(cycle) => format!("{} to {}", cycle.least_population, cycle.most_population),
            None => self.population.to_string(),
        };
        let size = |bounds: CellRect| format!("{}x{}", bounds.width(), bounds.height());
        let room = match cycle
            .filter(|cycle| cycle.kind() == Kind::Oscillator && Some(cycle.envelope) != self.bounds)
        {
            Some(cycle) => format!(" ({} in all phases)", size(cycle.envelope)),
            None => String::new(),
        };
        let product = match &self.nature {
            Nature::Emits(source) => {
                let emits = source
                    .emits
                    .iter()
                    .map(|emission| (emission.count, emission.name.as_deref().unwrap_or(&emission.code)));
                ("emits", Some(format!("{} in each period", listed(emits))))
            }
            Nature::Settles { remains: Some(census), .. } if census.active == 0 => {
                let entries =
                    census.entries.iter().map(|entry| (entry.objects.len() as u64, entry.name_or_code()));
                ("leaves", Some(listed(entries)))
            }
            Nature::Settles { population, .. } => ("leaves", Some(format!("{population} cells"))),
            _ => ("", None),
        };
        let heat = cycle
            .filter(|cycle| cycle.heat > 0.0)
            .map(|cycle| ((cycle.heat * 100.0).round() / 100.0).to_string());
        let details = [
            product,
            ("population", Some(population)),
            ("size", self.bounds.map(|bounds| size(bounds) + &room)),
            ("heat", heat),
            ("apgcode", cycle.and_then(|cycle| cycle.code.clone())),
        ];
        details.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }
}

fn listed<'a>(kinds: impl ExactSizeIterator<Item = (u64, &'a str)>) -> String {
    let more = kinds.len().saturating_sub(MOST_KINDS);
    let named = kinds.take(MOST_KINDS).map(|(count, name)| format!("{count} x {name}"));
    named.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join(", ")
}
