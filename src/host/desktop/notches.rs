//! Makes whole notches of the wheel out of a touchpad's smooth scrolling.

use crate::app::Gesture;

const MOST_AT_ONCE: f32 = 8.0;

/// The parts of a notch that are left over, to the right and up.
#[derive(Default)]
pub struct Notches([f32; 2]);

impl Notches {
    pub fn add(&mut self, right: f32, up: f32) -> Vec<Gesture> {
        let [right, up] = [self.0[0] + right, self.0[1] + up];
        self.0 = [right.fract(), up.fract()];
        let whole =
            |gesture, total: f32| std::iter::repeat_n(gesture, total.abs().min(MOST_AT_ONCE) as usize);
        whole(Gesture::Sideways { right: right > 0.0 }, right)
            .chain(whole(Gesture::Wheel { up: up > 0.0 }, up))
            .collect()
    }
}
