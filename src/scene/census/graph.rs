//! Paints the graph of population against generation.
//!
//! A column of the graph may cover many samples, and then it shows the highest, so that no peak is lost. Or it may
//! cover none, and then it is on the straight line between the samples on either side.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::{LINE_HEIGHT, shortened};
use crate::vga::{Framebuffer, colour};

/// A generation, and the population at that generation.
type PopulationSample = (u64, u128);

/// The graph runs from zero to the peak, which is written above `area`. `trend` is in order of generation.
pub fn paint(screen: &mut Framebuffer, area: VgaRect, trend: &[PopulationSample], ink: u8) {
    let Some(&(first_generation, _)) = trend.first() else { return };
    let (last_generation, _) = trend[trend.len() - 1];
    let generations = last_generation - first_generation;
    let peak = highest_population(trend).unwrap_or(0);

    // If some generations were not sampled, one of those may have had more.
    let has_gaps = generations >= trend.len() as u64;
    let caption = if has_gaps { format!("Peak {peak}+") } else { format!("Peak {peak}") };
    screen.text(VgaPos::new(area.x, area.y - LINE_HEIGHT - 1), &shortened(&caption, area.width), ink);
    screen.outline(area.grown(1), colour::DARK_GREY);

    let mut samples_drawn = 0;
    for x in 0..area.width {
        let elapsed = generations as f64 * f64::from(x) / f64::from(area.width - 1);
        let generation = first_generation + elapsed.round() as u64;
        let samples_reached = trend.partition_point(|&(sampled_at, _)| sampled_at <= generation).max(1);
        let population = match highest_population(&trend[samples_drawn..samples_reached]) {
            Some(highest) => highest as f64,
            None => interpolate(&trend[samples_reached - 1..], generation),
        };
        samples_drawn = samples_reached;

        let height = (population / peak.max(1) as f64 * f64::from(area.height)).ceil() as i32;
        if height > 0 {
            let top = VgaPos::new(area.x + x, area.bottom() - height);
            screen.fill(VgaRect::new(top.x, top.y, 1, height), colour::GREEN);
            screen.put(top, colour::LIGHT_GREEN);
        }
    }
}

fn highest_population(samples: &[PopulationSample]) -> Option<u128> {
    samples.iter().map(|&(_, population)| population).max()
}

/// The population on the straight line from the first of these samples to the next.
fn interpolate(samples: &[PopulationSample], generation: u64) -> f64 {
    let (start, start_population) = samples[0];
    let Some(&(end, end_population)) = samples.get(1) else { return start_population as f64 };
    let share = generation.saturating_sub(start) as f64 / (end - start).max(1) as f64;
    start_population as f64 + share * (end_population as f64 - start_population as f64)
}
