//! Adds up a touchpad's smooth scrolling into whole notches of a mouse wheel, which are all that the app knows.

use crate::app::Gesture;

/// A hard flick would otherwise zoom from one end of the range to the other.
const MAX_NOTCHES_AT_ONCE: f32 = 8.0;

/// The fractions of a notch that have been scrolled but not yet reported.
#[derive(Default)]
pub struct NotchCounter {
    right: f32,
    up: f32,
}

impl NotchCounter {
    /// Adds a movement, measured in notches, and returns a gesture for each notch that it completes.
    pub fn add(&mut self, right: f32, up: f32) -> Vec<Gesture> {
        let total_right = self.right + right;
        let total_up = self.up + up;
        self.right = total_right.fract();
        self.up = total_up.fract();

        let mut gestures = Vec::new();
        for _ in 0..whole_notches(total_right) {
            gestures.push(Gesture::Sideways { right: total_right > 0.0 });
        }
        for _ in 0..whole_notches(total_up) {
            gestures.push(Gesture::Wheel { up: total_up > 0.0 });
        }
        gestures
    }
}

fn whole_notches(distance: f32) -> usize {
    distance.abs().min(MAX_NOTCHES_AT_ONCE) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_add_up_and_a_flick_is_limited() {
        let mut counter = NotchCounter::default();
        assert_eq!(counter.add(-0.75, 0.5), []);
        assert_eq!(
            counter.add(-0.75, 0.5),
            [Gesture::Sideways { right: false }, Gesture::Wheel { up: true }]
        );
        assert_eq!(counter.add(0.0, -100.0), [Gesture::Wheel { up: false }; 8]);
    }
}
