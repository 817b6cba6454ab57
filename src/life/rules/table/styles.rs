//! Reads `@COLORS` and `@NAMES`. As in Golly, a line that makes no sense is passed over.

use super::section::{RuleSection, leading_number};
use crate::life::rules::family::StateStyle;

const BLACK: [u8; 3] = [0, 0, 0];
const RED: [u8; 3] = [255, 0, 0];
const YELLOW: [u8; 3] = [255, 255, 0];

/// A longer name is cut to this many characters.
const LONGEST_NAME: usize = 60;

/// A style for each state.
pub fn read(states: usize, colours: Option<&RuleSection>, names: Option<&RuleSection>) -> Vec<StateStyle> {
    // These are Golly's colours for states that are given none.
    let mut styles = vec![StateStyle { colour: BLACK, name: None }; states];
    set_gradient(&mut styles[1..], RED, YELLOW);

    if let Some(section) = colours {
        for line in section.data_lines() {
            read_colour_line(line.text, &mut styles);
        }
    }
    if let Some(section) = names {
        // A `#` may be part of a name, so it starts no comment here.
        for line in section.body.lines() {
            read_name_line(line, &mut styles);
        }
    }
    styles
}

/// A line has a state and its colour, or the two ends of a gradient over all the states but 0.
fn read_colour_line(line: &str, styles: &mut [StateStyle]) {
    let words = line.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.map_while(leading_number).take(6).collect();
    let colour_at = |start: usize| std::array::from_fn(|channel| numbers[start + channel].min(255) as u8);
    if numbers.len() == 6 {
        set_gradient(&mut styles[1..], colour_at(0), colour_at(3));
    } else if numbers.len() >= 4
        && let Some(style) = styles.get_mut(numbers[0])
    {
        style.colour = colour_at(1);
    }
}

/// A line has a state, a space and a name.
fn read_name_line(line: &str, styles: &mut [StateStyle]) {
    if let Some((first_word, name)) = line.trim().split_once(' ')
        && let Some(state) = leading_number(first_word)
        && let Some(style) = styles.get_mut(state)
    {
        style.name = Some(name.trim().chars().take(LONGEST_NAME).collect());
    }
}

/// Gives the first and the last style these colours, and those between them even steps from one to the other.
fn set_gradient(styles: &mut [StateStyle], first: [u8; 3], last: [u8; 3]) {
    let steps = (styles.len() - 1).max(1);
    for (step, style) in styles.iter_mut().enumerate() {
        for channel in 0..3 {
            let mixed = usize::from(first[channel]) * (steps - step) + usize::from(last[channel]) * step;
            let rounded = (mixed + steps / 2) / steps;
            style.colour[channel] = rounded as u8;
        }
    }
}
