//! The population graph.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::{LINE, shortened};
use crate::vga::{Framebuffer, colour};

/// Population against generation, from zero to its peak, which is written above it.
pub fn paint(screen: &mut Framebuffer, area: VgaRect, trend: &[(u64, u128)]) {
    let (Some(first), Some(last)) = (trend.first(), trend.last()) else { return };
    let peak = trend.iter().map(|&(_, population)| population).max().unwrap_or(0);
    // A generation between two samples may have had more.
    let is_sampled = last.0 - first.0 >= trend.len() as u64;
    screen.text(
        VgaPos::new(area.x, area.y - LINE - 1),
        &shortened(&format!("Peak {peak}{}", if is_sampled { "+" } else { "" }), area.width),
        colour::LIGHT_GREEN,
    );
    screen.outline(area.grown(1), colour::DARK_GREY);
    let mut drawn = 0;
    for x in 0..area.width {
        let generation =
            first.0 + ((last.0 - first.0) as f64 * f64::from(x) / f64::from(area.width - 1)).round() as u64;
        let reached = trend.partition_point(|&(at, _)| at <= generation).max(1);
        let highest = trend[drawn..reached].iter().map(|sample| sample.1 as f64).reduce(f64::max);
        let population = highest.unwrap_or_else(|| between_samples(&trend[reached - 1..], generation));
        drawn = reached;
        let height = (population / peak.max(1) as f64 * f64::from(area.height)).ceil() as i32;
        let column = VgaRect::new(area.x + x, area.bottom() - height, 1, height);
        screen.fill(column, colour::GREEN);
        screen.fill(VgaRect { height: height.min(1), ..column }, colour::LIGHT_GREEN);
    }
}

/// The population on the straight line from the first of these samples to the next.
fn between_samples(samples: &[(u64, u128)], generation: u64) -> f64 {
    let (before, after) = (samples[0], *samples.get(1).unwrap_or(&samples[0]));
    let share = generation.saturating_sub(before.0) as f64 / (after.0 - before.0).max(1) as f64;
    before.1 as f64 + share * (after.1 as f64 - before.1 as f64)
}
