//! Which entry of the DAC each state of a rule is drawn with.

use super::Scheme;
use super::palette::{self, DYING, LIVE, OWN, TRAIL, WHITE, luma};
use crate::life::Rule;
use crate::vga::{Dac, Rgb6, contrast};

/// Of 255. The tube would lose anything darker, such as pure blue.
const LEAST_LUMA: u8 = 52;

const MOST_LUMA_ON_PAPER: u8 = 130;

pub struct StateColours {
    pub(super) rule: Rule,
    pub(super) scheme: Scheme,
    entries: [u8; 256],
    /// The rule's own colours. They fill [`OWN`] from its end, so that a few leave the scheme's ramps alone.
    own: Vec<Rgb6>,
    /// Where a pixel shows many cells, the state that ranks highest is seen.
    pub(super) ranks: [u16; 256],
}

impl StateColours {
    pub fn new(rule: Rule, scheme: Scheme) -> Self {
        let mut inks =
            Self { rule, scheme, entries: [scheme.ground(); 256], own: Vec::new(), ranks: [0; 256] };
        let Some(looks) = rule.looks() else {
            inks.entries[1] = *LIVE.start();
            for state in 2..rule.states() {
                let faded = f32::from(state - 2) / f32::from(rule.states().max(4) - 3);
                inks.entries[usize::from(state)] = palette::along(DYING, faded);
            }
            return inks;
        };
        let looks = || (0..=u8::MAX).zip(looks).skip(1);
        let wanted: Vec<_> = looks().map(|(state, look)| inks.shade(state, look.colour)).collect();
        inks.own = most_distinct(&wanted, OWN.len());
        for ((state, look), wanted) in looks().zip(wanted) {
            let nearest = (0..).zip(&inks.own).min_by_key(|&(_, &own)| contrast(own, wanted));
            inks.entries[usize::from(state)] = match scheme {
                _ if inks.takes_scheme(state) => *LIVE.start(),
                // A stride that puts near states far apart on the wheel.
                Scheme::Rainbow if rule.base_rule().is_none() => LIVE.start() + state.wrapping_mul(25) % 64,
                _ => OWN.end() - nearest.map_or(0, |(index, _)| index),
            };
            inks.ranks[usize::from(state)] =
                1 + u16::from(luma(look.colour)) + 256 * u16::from(rule.is_live(state));
        }
        if scheme == Scheme::Rainbow && rule.base_rule().is_none() {
            inks.own.clear();
        }
        inks
    }

    pub fn entry(&self, state: u8) -> u8 {
        self.entries[usize::from(state)]
    }

    /// Whether a state is simply a live cell, which the scheme colours by its age, its place or its density.
    pub(super) fn takes_scheme(&self, state: u8) -> bool {
        let is_plainly_alive = self.rule.base_rule().is_some() || self.rule.states() == 2;
        match self.rule.looks() {
            None => state == 1,
            Some(_) => {
                matches!(self.scheme, Scheme::Age | Scheme::Rainbow) && is_plainly_alive && state % 2 == 1
            }
        }
    }

    pub(super) fn has_room_for_trails(&self) -> bool {
        self.own.len() <= usize::from(OWN.end() - TRAIL.end())
    }

    pub(super) fn load(&self, dac: &mut Dac) {
        OWN.rev().zip(&self.own).for_each(|(entry, &colour)| dac.write(entry, colour));
    }

    /// A monochrome tube keeps only a colour's brightness, and dims the markings of History and Super.
    fn shade(&self, state: u8, colour: [u8; 3]) -> Rgb6 {
        if self.scheme == Scheme::Paper {
            let level = (f32::from(MOST_LUMA_ON_PAPER) / f32::from(luma(colour))).min(1.0);
            return palette::dimmed(colour.map(|channel| channel >> 2), level);
        }
        if self.scheme.phosphor().is_none() {
            let lift = LEAST_LUMA.saturating_sub(luma(colour));
            return colour.map(|channel| channel.saturating_add(lift) >> 2);
        }
        let (least, most) = match self.rule.base_rule() {
            Some(_) if self.rule.is_live(state) => (0.85, 1.0),
            Some(_) => (0.25, 0.75),
            None => (0.2, 1.0),
        };
        palette::dimmed(WHITE, least + (most - least) * f32::from(luma(colour)) / 255.0)
    }
}

/// Up to `most` of some colours, each the furthest from those before it. So only near twins are left out.
fn most_distinct(colours: &[Rgb6], most: usize) -> Vec<Rgb6> {
    let mut left: Vec<_> = colours.iter().map(|&colour| (u32::MAX, colour)).collect();
    let furthest = std::iter::from_fn(|| {
        let (_, chosen) = left.iter().copied().max().filter(|&(distance, _)| distance > 0)?;
        left.iter_mut().for_each(|(distance, colour)| *distance = contrast(*colour, chosen).min(*distance));
        Some(chosen)
    });
    furthest.take(most).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_colours_lose_only_their_near_twins() {
        let colours: Vec<Rgb6> = (0..255).map(|at| [at % 64, at / 64 * 20, 9]).collect();
        let kept = most_distinct(&colours, OWN.len());
        assert_eq!(kept.len(), OWN.len());
        assert!(colours.iter().all(|&colour| kept.iter().any(|&kept| contrast(kept, colour) <= 1)));
    }
}
