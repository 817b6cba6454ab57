//! The analysis that goes on behind the window, within limits that keep it from being felt.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Weak};

use crate::analysis::{
    self, Census, DEFAULT_CAP, Identity, Interrupted, KnownGun, Separator, Stable, settle,
};
use crate::app::Fate;
use crate::formats::{Behaviour, LIBRARY};
use crate::life::{Rule, World};

/// How far a world may grow while its fate is sought.
const FATE_MEMORY_MIB: u64 = 48;

static GUNS: LazyLock<Vec<KnownGun>> = LazyLock::new(|| {
    let in_life = LIBRARY.iter().filter(|classic| classic.pattern.rule.is_none());
    let guns = in_life.filter_map(|classic| match classic.behaviour {
        Behaviour::Fires { period } => {
            KnownGun::new(classic.title(), classic.pattern.to_world(1).ok()?, period)
        }
        _ => None,
    });
    guns.collect()
});

/// It goes on for as long as somebody holds `progress`.
pub fn identify(world: &World, progress: &Weak<AtomicU64>) -> Option<Result<Identity, String>> {
    let mut tell =
        |done| progress.upgrade().map(|progress| progress.store(done, Ordering::Relaxed)).is_some();
    match analysis::identify(world, DEFAULT_CAP, &mut Separator::default(), &mut tell) {
        Err(Interrupted::Cancelled) => None,
        outcome => Some(outcome.map_err(|error| error.to_string())),
    }
}

pub fn fate(start: &World, cap: u64, is_wanted: &dyn Fn() -> bool) -> Option<Fate> {
    let mut world = start.clone().with_memory_limit(start.memory_limit().min(FATE_MEMORY_MIB));
    let separator = &mut Separator::default();
    let stable = match settle(&mut world, cap, separator, &mut |_| is_wanted()) {
        Ok(Some(stable)) => stable,
        Ok(None) => return Some(Fate::Undecided),
        Err(Interrupted::World(_) | Interrupted::NoRoom(_) | Interrupted::Unproven) => {
            return Some(Fate::Unknowable);
        }
        Err(Interrupted::Cancelled) => return None,
    };
    let census =
        (world.population() < 100_000).then(|| Census::take(&world, Some(stable), separator).ok()).flatten();
    let named = census
        .iter()
        .flat_map(|census| &census.entries)
        .filter_map(|entry| Some((entry.objects.len(), entry.name?)));
    Some(Fate::Settles { stable, dies_out: world.live_population() == 0, commonest: named.take(3).collect() })
}

/// While the world still changes, the look ahead is kept short enough to stay live.
pub fn census(world: &World, stable: Option<Stable>) -> Result<Census, String> {
    let separator = &mut Separator::default();
    let census = match stable {
        Some(_) => Census::take(world, stable, separator),
        None => Census::looking_ahead(world, ((1 << 17) / world.population().max(1)).clamp(8, 64), separator),
    };
    let mut census = census.map_err(|error| error.to_string())?;
    if let Some(world) = world.unmarked().ok().filter(|world| world.rule() == Rule::LIFE && stable.is_none())
    {
        census.find_guns(&world, &GUNS);
    }
    Ok(census)
}
