//! The analysis that goes on behind the app, within limits that keep the user from feeling it.

use std::sync::LazyLock;

use crate::analysis::{
    self, AnalysisError, Census, DEFAULT_CAP, Identity, KnownGun, NearbyOutcomes, ObjectSeparator, Placement,
    SoupViability, Stable, lanes_in, settle,
};
use crate::app::{Fate, Lanes, ObjectCount, Outcome, SoupTrials};
use crate::formats::{Behaviour, LIBRARY};
use crate::life::{Rule, World};

/// How far a world may grow while its fate is sought.
const FATE_MEMORY_MIB: u64 = 48;
/// The objects of a larger settled world are not counted for the message that says it has settled.
const MOST_CELLS_COUNTED: u128 = 100_000;
/// How many kinds of object that message names.
const OBJECTS_NAMED: usize = 3;
/// Cells times generations that a live census may look ahead through.
const LOOK_AHEAD_WORK: u128 = 1 << 17;
/// The fewest and the most generations that it looks ahead, whatever the population.
const SHORTEST_LOOK_AHEAD: u128 = 8;
const LONGEST_LOOK_AHEAD: u128 = 64;
/// The memory limit for one of the library's guns, which are all small.
const GUN_MEMORY_MIB: u64 = 1;
/// A rule counts as spreading if it fills the board from a soup of this density.
const THIN_SOUP_DENSITY: f64 = 1.0 / 16.0;

/// The guns of the library, which the live census can recognise in Life.
static GUNS: LazyLock<Vec<KnownGun>> = LazyLock::new(|| {
    let mut guns = Vec::new();
    for entry in LIBRARY.iter() {
        if let Behaviour::Gun { period } = entry.behaviour
            && entry.pattern.rule.is_none()
            && let Ok(world) = entry.pattern.to_world(GUN_MEMORY_MIB)
        {
            guns.extend(KnownGun::new(&entry.title().replace(" glider", ""), world, period));
        }
    }
    guns
});

/// None if the search was called off.
pub fn identify(world: &World, keep_going: &mut dyn FnMut(u64) -> bool) -> Option<Outcome<Identity>> {
    match analysis::identify(world, DEFAULT_CAP, &mut ObjectSeparator::default(), keep_going) {
        Ok(identity) => Some(Ok(identity)),
        Err(AnalysisError::Cancelled) => None,
        Err(error) => Some(Err(error.to_string())),
    }
}

/// None if the search was called off.
pub fn find_fate(start: &World, cap: u64, keep_going: &mut dyn FnMut(u64) -> bool) -> Option<Fate> {
    // An ordinary copy would share HashLife's nodes with the visible world, and this small limit would act on both.
    let mut world = start.independent_copy(start.memory_limit().min(FATE_MEMORY_MIB));
    let mut separator = ObjectSeparator::default();
    let stable = match settle(&mut world, cap, &mut separator, keep_going) {
        Ok(Some(stable)) => stable,
        Ok(None) => return Some(Fate::Undecided),
        Err(AnalysisError::Cancelled) => return None,
        Err(_) => return Some(Fate::Unknowable),
    };
    let commonest = commonest_objects(&world, stable, &mut separator);
    Some(Fate::Settles { stable, dies_out: world.has_died_out(), commonest })
}

fn commonest_objects(settled: &World, stable: Stable, separator: &mut ObjectSeparator) -> Vec<ObjectCount> {
    let mut commonest = Vec::new();
    if settled.live().population() >= MOST_CELLS_COUNTED {
        return commonest;
    }
    let Ok(census) = Census::take(settled, Some(stable), separator) else { return commonest };
    for entry in &census.entries {
        if let Some(name) = entry.name() {
            commonest.push(ObjectCount { name: name.into(), count: entry.objects.len() });
        }
    }
    commonest.truncate(OBJECTS_NAMED);
    commonest
}

pub fn find_lanes(Placement { beneath, piece, .. }: &Placement) -> Lanes {
    let piece = beneath.alone_on_plane(piece.clone().into());
    Lanes { beneath: lanes_in(beneath), of_piece: piece.as_ref().map(lanes_in).unwrap_or_default() }
}

/// None if the search was called off.
pub fn try_nearby(
    placement: &Placement,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Option<Outcome<NearbyOutcomes>> {
    match analysis::try_nearby(placement, keep_going) {
        Err(AnalysisError::Cancelled) => None,
        outcome => Some(outcome.map_err(|error| error.to_string())),
    }
}

pub fn try_soups(rule: Rule, density: f64) -> SoupTrials {
    let viability = SoupViability::of(rule, density);
    SoupTrials {
        dies_out: viability == SoupViability::DiesOut,
        better_density: viability.better_density(rule),
        spreads: SoupViability::of(rule, THIN_SOUP_DENSITY) == SoupViability::FillsUp,
    }
}

pub fn take_census(world: &World, stable: Option<Stable>) -> Outcome<Census> {
    let mut separator = ObjectSeparator::default();
    if stable.is_some() {
        return Census::take(world, stable, &mut separator).map_err(|error| error.to_string());
    }
    // The world is still changing, so the look ahead is kept short enough for the census to keep up.
    let affordable = LOOK_AHEAD_WORK / world.live().population().max(1);
    let generations = affordable.clamp(SHORTEST_LOOK_AHEAD, LONGEST_LOOK_AHEAD) as u64;
    let mut census =
        Census::take_within_window(world, generations, &mut separator).map_err(|error| error.to_string())?;
    if let Ok(live_cells) = world.live().to_world() {
        let known_guns: &[KnownGun] = if live_cells.rule() == Rule::LIFE { &GUNS } else { &[] };
        census.find_guns(&live_cells, known_guns, &mut separator);
    }
    Ok(census)
}
