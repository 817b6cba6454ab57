//! Which entry of the DAC each state of a rule is painted with.
//!
//! Most rules have no colours of their own: state 1 is alive, any higher states are dying, and the scheme has a range
//! for each. But History, Super and rule tables give a colour to every state. Those colours are adjusted to suit the
//! scheme, and are written into the DAC after it. They fill the range for cells from its end, so that a rule with few
//! states leaves the scheme's ramps alone. If there are more colours than entries, the most alike share one.

use super::palette::{CELLS, DYING, LIVE, TRAIL, WHITE, dimmed, entry_along, luma};
use super::scheme::{RAINBOW_HUES, Scheme};
use crate::life::Rule;
use crate::vga::{Dac, Rgb6, colour_distance};

/// Darker colours than this, such as pure blue, would be lost on the tube. Both limits are on a scale to 255.
const LEAST_LUMA: u8 = 52;
const MOST_LUMA_ON_PAPER: u8 = 130;
/// The hues from one state to the next, chosen so that near states are far apart on the rainbow's wheel.
const RAINBOW_HUE_STEP: u8 = 25;

pub struct StateColours {
    rule: Rule,
    scheme: Scheme,
    /// The DAC entry of each state.
    entries: [u8; 256],
    /// The rule's own colours, from the last entry for cells downward.
    own_colours: Vec<Rgb6>,
    ranks: [u16; 256],
}

impl StateColours {
    pub fn new(rule: Rule, scheme: Scheme) -> Self {
        let entries = [scheme.background(); 256];
        let mut state_colours = Self { rule, scheme, entries, own_colours: Vec::new(), ranks: [0; 256] };
        match rule.state_styles() {
            Some(looks) => {
                let colours: Vec<[u8; 3]> = looks.iter().map(|look| look.colour).collect();
                state_colours.assign_own_colours(&colours);
            }
            None => state_colours.assign_live_and_dying(),
        }
        state_colours
    }

    fn assign_live_and_dying(&mut self) {
        self.entries[1] = *LIVE.start();
        let dying_states = self.rule.states() - 2;
        let steps = dying_states.saturating_sub(1).max(1);
        for step in 0..dying_states {
            self.entries[usize::from(2 + step)] = entry_along(DYING, f32::from(step) / f32::from(steps));
        }
    }

    /// `colours` has one for each state. That of state 0 is not used, since the scheme has a background.
    fn assign_own_colours(&mut self, colours: &[[u8; 3]]) {
        let states = 1..=self.rule.highest_state();
        let colour_of = |state: u8| colours[usize::from(state)];
        let adjusted: Vec<Rgb6> =
            states.clone().map(|state| self.adjusted(state, colour_of(state))).collect();

        let takes_hues_from_rainbow = self.scheme == Scheme::Rainbow && !self.rule.has_markings();
        if !takes_hues_from_rainbow {
            self.own_colours = most_distinct(&adjusted, CELLS.len());
        }
        for (state, adjusted_colour) in states.zip(adjusted) {
            self.entries[usize::from(state)] = if self.is_coloured_by_scheme(state) {
                *LIVE.start()
            } else if takes_hues_from_rainbow {
                LIVE.start() + state.wrapping_mul(RAINBOW_HUE_STEP) % RAINBOW_HUES
            } else {
                self.nearest_own_entry(adjusted_colour)
            };

            // The bonus is more than any luma, so every live state outranks every marking.
            let bonus_for_life = if self.rule.is_live(state) { 256 } else { 0 };
            self.ranks[usize::from(state)] = 1 + u16::from(luma(colour_of(state))) + bonus_for_life;
        }
    }

    /// Each of the rule's own colours, with its entry.
    fn own_entries(&self) -> impl Iterator<Item = (u8, Rgb6)> {
        CELLS.rev().zip(self.own_colours.iter().copied())
    }

    fn nearest_own_entry(&self, wanted: Rgb6) -> u8 {
        let nearest = self.own_entries().min_by_key(|&(_, colour)| colour_distance(colour, wanted));
        let (entry, _) = nearest.expect("a rule has a state besides the dead one");
        entry
    }

    /// Turns a colour of eight bits a channel into one that can be seen in the scheme.
    fn adjusted(&self, state: u8, colour: [u8; 3]) -> Rgb6 {
        if self.scheme == Scheme::Paper {
            let brightness = (f32::from(MOST_LUMA_ON_PAPER) / f32::from(luma(colour))).min(1.0);
            return dimmed(colour.map(|channel| channel >> 2), brightness);
        }
        if self.scheme.phosphor_colour().is_none() {
            let lift = LEAST_LUMA.saturating_sub(luma(colour));
            return colour.map(|channel| channel.saturating_add(lift) >> 2);
        }

        // A monochrome tube keeps only brightness, so live cells have to be brighter than any marking.
        let allowed = if !self.rule.has_markings() {
            0.2..1.0
        } else if self.rule.is_live(state) {
            0.85..1.0
        } else {
            0.25..0.75
        };
        dimmed(WHITE, allowed.start + (allowed.end - allowed.start) * f32::from(luma(colour)) / 255.0)
    }

    pub fn entry(&self, state: u8) -> u8 {
        self.entries[usize::from(state)]
    }

    pub(super) fn is_for(&self, rule: Rule, scheme: Scheme) -> bool {
        self.rule == rule && self.scheme == scheme
    }

    /// Where a pixel shows many cells, the state that ranks highest is seen. Live states outrank markings, and then
    /// bright ones outrank dark ones.
    pub(super) fn ranks(&self) -> &[u16; 256] {
        &self.ranks
    }

    /// Whether a state is simply a live cell, which the scheme may colour by its age or its place.
    pub(super) fn is_coloured_by_scheme(&self, state: u8) -> bool {
        if self.rule.state_styles().is_none() {
            return state == 1;
        }
        let has_one_kind_of_life = self.rule.has_markings() || self.rule.states() == 2;
        matches!(self.scheme, Scheme::Age | Scheme::Rainbow)
            && has_one_kind_of_life
            && self.rule.is_live(state)
    }

    pub(super) fn leaves_room_for_trails(&self) -> bool {
        self.own_colours.len() <= usize::from(CELLS.end() - TRAIL.end())
    }

    /// Writes the rule's own colours.
    pub(super) fn load(&self, dac: &mut Dac) {
        for (entry, colour) in self.own_entries() {
            dac.write(entry, colour);
        }
    }
}

/// Chooses up to `limit` different colours, each as far as can be from those already chosen. So any that are left out
/// are close to one that is kept.
fn most_distinct(colours: &[Rgb6], limit: usize) -> Vec<Rgb6> {
    let mut chosen = Vec::new();
    let mut distances_to_chosen = vec![u32::MAX; colours.len()];
    while chosen.len() < limit {
        let Some((&distance, &furthest)) = distances_to_chosen.iter().zip(colours).max() else { break };
        if distance == 0 {
            break;
        }
        chosen.push(furthest);
        for (distance, &colour) in distances_to_chosen.iter_mut().zip(colours) {
            *distance = colour_distance(colour, furthest).min(*distance);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_colours_lose_only_those_that_are_nearly_the_same_as_others() {
        let colours: Vec<Rgb6> = (0..255).map(|state| [state % 64, state / 64 * 20, 9]).collect();
        let kept = most_distinct(&colours, CELLS.len());
        assert_eq!(kept.len(), CELLS.len());
        for colour in colours {
            assert!(kept.iter().any(|&kept| colour_distance(kept, colour) <= 1), "{colour:?}");
        }
    }
}
