//! The glow that a slow phosphor keeps after the beam has stopped striking it.
//!
//! Each value shows the brighter of the present picture and what is left of earlier ones. What is left fades by the
//! time that has gone by and not by frames, so it looks the same at any frame rate.

use std::time::Duration;

/// The light falls to about a third in this time, and so looks a tenth as bright after 150 ms.
const DECAY_TIME: Duration = Duration::from_millis(33);
/// Less light than this is lost in the glass.
const FAINTEST_LIGHT: f32 = 0.002;

/// Both lists have a value for every channel of every texel.
pub struct Persistence {
    /// The light of the present picture alone.
    picture: Vec<f32>,
    /// The light that the phosphor had at the last tick.
    afterglow: Vec<f32>,
    is_fading: bool,
}

impl Persistence {
    pub fn new(length: usize) -> Self {
        Self { picture: vec![0.0; length], afterglow: vec![0.0; length], is_fading: false }
    }

    /// Whether any of an earlier picture showed in the last one.
    pub fn is_fading(&self) -> bool {
        self.is_fading
    }

    #[inline(always)]
    pub fn tick(&mut self, elapsed: Duration) {
        let share_kept = (-elapsed.div_duration_f32(DECAY_TIME)).exp();
        for (afterglow, &picture) in self.afterglow.iter_mut().zip(&self.picture) {
            let faded = *afterglow * share_kept;
            *afterglow = if faded > picture + FAINTEST_LIGHT { faded } else { picture };
        }
    }

    /// Takes `light` as the present picture, and brightens it wherever the afterglow is brighter.
    #[inline(always)]
    pub fn add_afterglow(&mut self, light: &mut [f32]) {
        self.picture.copy_from_slice(light);
        // The loop stores every value, changed or not, so that it vectorises.
        let mut is_fading = false;
        for (light, &afterglow) in light.iter_mut().zip(&self.afterglow) {
            is_fading |= afterglow > *light;
            *light = if afterglow > *light { afterglow } else { *light };
        }
        self.is_fading = is_fading;
    }
}
