//! Identifies a board, and compares that with what the goal asks.

use rustc_hash::FxHashMap;

use super::Verdict;
use crate::analysis::{
    AnalysisError, Census, Classification, DEFAULT_CAP, Identity, ObjectSeparator, identify,
};
use crate::formats::challenge::{CountedObject, WantedOutcome};
use crate::life::{Rule, World};

/// A still life has to be watched for a moment too.
const SHORTEST_WATCH: u64 = 4;
/// The generations after which a failure is told, however long the board goes on.
const LONGEST_WATCH_OF_FAILURE: u64 = 240;
const MOST_KINDS_NAMED: usize = 3;

/// What a board does.
struct Outcome {
    rule: Rule,
    identity: Identity,
    /// The objects that are left in the end. None if there is no end, or they cannot be counted.
    remains: Option<Vec<CountedObject>>,
}

pub fn verdict_on_outcome(
    wanted: &WantedOutcome,
    world: &World,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Verdict, AnalysisError> {
    if wanted.leaves.as_ref().is_some_and(|leaves| !leaves.is_empty())
        && let Err(error) = Census::check(world.rule(), world.topology())
    {
        return Ok(Verdict::refusal(format!("the objects that it leaves cannot be counted, since {error}")));
    }
    let cap = DEFAULT_CAP.max(wanted.within.unwrap_or(0)).max(wanted.lasts.unwrap_or(0));
    let identity = identify(world, cap, &mut ObjectSeparator::default(), keep_going)?;
    let outcome = Outcome { rule: world.rule(), remains: remains_of(world, &identity), identity };

    let mut verdict = Verdict {
        reason: outcome.in_words(),
        ends_at: outcome.end(),
        evident_at: outcome.evident_at(),
        ..Verdict::default()
    };
    match outcome.shortfall(wanted) {
        Some(shortfall) => {
            verdict.reason += &format!(", but it should {shortfall}");
            verdict.evident_at = verdict.evident_at.min(LONGEST_WATCH_OF_FAILURE);
        }
        None => verdict.has_passed = true,
    }
    Ok(verdict)
}

fn remains_of(world: &World, identity: &Identity) -> Option<Vec<CountedObject>> {
    let census = match &identity.classification {
        Classification::Dies { .. } => return Some(Vec::new()),
        Classification::Settles { remains, .. } => remains.clone()?,
        Classification::Repeats(_) => Census::take(world, None, &mut ObjectSeparator::default()).ok()?,
        _ => return None,
    };
    objects_in(&census)
}

/// None if some cells are in no object.
fn objects_in(census: &Census) -> Option<Vec<CountedObject>> {
    if census.active > 0 {
        return None;
    }
    let mut remains = Vec::new();
    for entry in &census.entries {
        remains.push(CountedObject {
            name: entry.name_or_code().into(),
            apgcode: entry.code.to_string(),
            count: entry.count(),
        });
    }
    Some(remains)
}

impl Outcome {
    /// The generation at which the board has died or settled, if it does.
    fn end(&self) -> Option<u64> {
        match self.identity.classification {
            Classification::Repeats(_) => Some(0),
            Classification::Settles { stable, .. } => Some(stable.generation),
            Classification::Dies { generation } => Some(generation),
            _ => None,
        }
    }

    /// The generations that the board is known to go on for. None if that is for ever.
    fn lifespan(&self) -> Option<u64> {
        match self.identity.classification {
            Classification::Unknown { within } | Classification::Grows { within, .. } => Some(within),
            _ => self.end(),
        }
    }

    fn period(&self) -> Option<u64> {
        match self.identity.classification {
            Classification::Settles { stable, .. } => Some(stable.period),
            _ => self.identity.period(),
        }
    }

    fn evident_at(&self) -> u64 {
        let two_periods = self.period().unwrap_or(0).saturating_mul(2);
        self.lifespan().unwrap_or(0).saturating_add(two_periods).max(SHORTEST_WATCH)
    }

    /// The first thing that the goal asks and the board does not do, in words that follow "it should".
    fn shortfall(&self, wanted: &WantedOutcome) -> Option<String> {
        if let Some(kind) = wanted.kind
            && kind != self.identity.kind_name()
        {
            return Some(kind_in_words(kind).into());
        }
        if let Some(population) = wanted.population
            && u128::from(population) != self.identity.population
        {
            return Some(format!(
                "start with a population of {population}, not {}",
                self.identity.population
            ));
        }
        if let Some(period) = wanted.period
            && self.period() != Some(period)
        {
            return Some(format!("have period {period}"));
        }
        if let Some(leaves) = &wanted.leaves
            && !self.remains.as_ref().is_some_and(|remains| {
                counts_by_code(remains) == counts_by_code(&as_counted(leaves, self.rule))
            })
        {
            return Some(format!("leave exactly {}", objects_in_words(leaves)));
        }
        // What keeps growing passes. It is taken to go on for ever, and is not followed as far as the goal asks.
        let grows = matches!(self.identity.classification, Classification::Grows { .. });
        if let Some(lasts) = wanted.lasts
            && !grows
            && self.lifespan().is_some_and(|lifespan| lifespan < lasts)
        {
            return Some(format!("last until generation {lasts}"));
        }
        // A gun or a puffer has no end, so a goal that asks for one cannot ask for an early end too.
        let is_endless_as_wanted = self.end().is_none() && wanted.kind.is_some();
        if let Some(within) = wanted.within
            && !is_endless_as_wanted
            && self.end().is_none_or(|end| end > within)
        {
            return Some(format!("be over by generation {within}"));
        }
        None
    }

    fn in_words(&self) -> String {
        let period = self.period().unwrap_or(1);
        match self.identity.classification {
            Classification::Dies { .. } if self.identity.population == 0 => "the board is empty".into(),
            Classification::Dies { generation } => format!("it dies out at generation {generation}"),
            Classification::Settles { stable, population, .. } => {
                let remains = match &self.remains {
                    Some(remains) => objects_in_words(remains),
                    None => format!("{population} cells of period {period}"),
                };
                format!("it settles at generation {} and leaves {remains}", stable.generation)
            }
            Classification::Grows { within, .. } => format!("it is still growing at generation {within}"),
            Classification::Unknown { within } => {
                format!("it has not settled by generation {within}, which is as far as it was followed")
            }
            Classification::Repeats(_) | Classification::Emits(_) | Classification::StretchesWick(_) => {
                let mut words = match self.identity.kind_name() {
                    "still-life" => "it is a still life".into(),
                    "oscillator" => format!("it is an oscillator of period {period}"),
                    kind => format!("it is a {kind} of period {period}"),
                };
                if let Some(remains) = &self.remains {
                    words += &format!(" ({})", objects_in_words(remains));
                }
                words
            }
        }
    }
}

fn kind_in_words(kind: &str) -> &'static str {
    match kind {
        "still-life" => "never change",
        "oscillator" => "come back to the shape that you drew, in the same place",
        "spaceship" => "come back to the shape that you drew, further on",
        "gun" => "be a gun",
        "puffer" => "be a puffer",
        "wickstretcher" => "be a wickstretcher",
        "settles" => "change at first, and then settle",
        "dies" => "die out",
        _ => "go on without ever repeating",
    }
}

/// Some objects as a census would count them. A traffic light is then four blinkers.
fn as_counted(objects: &[CountedObject], rule: Rule) -> Vec<CountedObject> {
    let mut counted = Vec::new();
    for object in objects {
        for part in
            parts_of(&object.apgcode, rule).unwrap_or(vec![CountedObject { count: 1, ..object.clone() }])
        {
            counted.push(CountedObject { count: part.count * object.count, ..part });
        }
    }
    counted
}

fn parts_of(apgcode: &str, rule: Rule) -> Option<Vec<CountedObject>> {
    objects_in(&Census::of_apgcode(apgcode, rule)?)
}

fn counts_by_code(objects: &[CountedObject]) -> FxHashMap<&str, u64> {
    let mut counts = FxHashMap::default();
    for object in objects {
        *counts.entry(object.apgcode.as_str()).or_default() += object.count;
    }
    counts
}

/// Gives a list such as "2 x block, 1 glider".
fn objects_in_words(objects: &[CountedObject]) -> String {
    let mut items = Vec::new();
    for CountedObject { name, count, .. } in objects.iter().take(MOST_KINDS_NAMED) {
        items.push(if *count == 1 { format!("1 {name}") } else { format!("{count} x {name}") });
    }
    if objects.len() > MOST_KINDS_NAMED {
        items.push("and more".into());
    }
    if items.is_empty() { "nothing".into() } else { items.join(", ") }
}
