//! The glow that a slow phosphor keeps after the beam has stopped striking it.

use std::time::Duration;

/// The light falls to a third in this time, and so looks a tenth as bright after 150 ms.
const DECAY: Duration = Duration::from_millis(33);
/// Less light than this is lost in the glass.
const FAINTEST: f32 = 0.002;

/// Each holds the light of every channel of every texel.
pub struct Persistence {
    struck: Vec<f32>,
    glow: Vec<f32>,
    pub is_glowing: bool,
}

impl Persistence {
    pub fn new(length: usize) -> Self {
        Self { struck: vec![0.0; length], glow: vec![0.0; length], is_glowing: false }
    }

    #[inline(always)]
    pub fn pass(&mut self, elapsed: Duration) {
        let kept = (-elapsed.div_duration_f32(DECAY)).exp();
        for (glow, &struck) in self.glow.iter_mut().zip(&self.struck) {
            let faded = *glow * kept;
            *glow = if faded > struck + FAINTEST { faded } else { struck };
        }
    }

    /// Takes the light of a new picture, and adds what is left of the old ones.
    #[inline(always)]
    pub fn strike(&mut self, light: &mut [f32]) {
        self.struck.copy_from_slice(light);
        let mut is_glowing = false;
        for (light, &glow) in light.iter_mut().zip(&self.glow) {
            is_glowing |= glow > *light;
            *light = if glow > *light { glow } else { *light };
        }
        self.is_glowing = is_glowing;
    }
}
