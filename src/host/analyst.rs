//! The analysis that goes on behind the window, within limits that keep it from being felt.

use crate::analysis::{Census, Interrupted, Separator, Stable, settle};
use crate::app::Fate;
use crate::life::World;

/// How far a world may grow while its fate is sought.
const FATE_MEMORY_MIB: u64 = 48;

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
    census.map_err(|error| error.to_string())
}
