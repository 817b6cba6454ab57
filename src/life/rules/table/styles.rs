//! Reads `@COLORS` and `@NAMES`. As in Golly, a line that makes no sense is passed over.

use super::file::{Section, leading_number};
use crate::life::rules::family::StateLook;

/// Golly's colours for live states that are given none.
const RED_TO_YELLOW: [[u8; 3]; 2] = [[255, 0, 0], [255, 255, 0]];
const LONGEST_NAME: usize = 60;

pub fn parse(states: usize, colours: Option<&Section>, names: Option<&Section>) -> Vec<StateLook> {
    let mut looks = vec![StateLook { colour: [0; 3], name: None }; states];
    shade(&mut looks[1..], RED_TO_YELLOW);
    for (_, line) in colours.iter().flat_map(|section| section.lines()) {
        let words = line.split([' ', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<_> = words.map_while(leading_number).take(6).collect();
        let colour = |first: usize| std::array::from_fn(|channel| numbers[first + channel].min(255) as u8);
        match numbers.len() {
            6 => shade(&mut looks[1..], [colour(0), colour(3)]),
            4 | 5 if numbers[0] < states => looks[numbers[0]].colour = colour(1),
            _ => {}
        }
    }
    for (_, line) in names.iter().flat_map(|section| section.whole_lines()) {
        if let Some((state, name)) = line.trim().split_once(' ')
            && let Some(look) = leading_number(state).and_then(|state| looks.get_mut(state))
        {
            look.name = Some(name.trim().chars().take(LONGEST_NAME).collect());
        }
    }
    looks
}

/// Gives the first and the last these colours, and those between an even gradient.
fn shade(looks: &mut [StateLook], [first, last]: [[u8; 3]; 2]) {
    let steps = (looks.len() - 1).max(1);
    for (step, look) in looks.iter_mut().enumerate() {
        let mix = |from: u8, to: u8| usize::from(from) * (steps - step) + usize::from(to) * step;
        look.colour =
            std::array::from_fn(|channel| ((mix(first[channel], last[channel]) + steps / 2) / steps) as u8);
    }
}
