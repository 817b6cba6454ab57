//! Reads the commands of a script. One that is not understood is listed, and never stops the pattern from opening.

use std::ops::RangeInclusive;

use super::words::{self, Word};
use super::{Arrow, Label, Script};
use crate::formats::text::display::printable;
use crate::geom::CellPos;

const ALWAYS: RangeInclusive<u64> = 0..=u64::MAX;
/// No more labels, arrows or other commands than this are taken, since each frame goes through them.
const MOST_OF_A_KIND: usize = 2000;
const LONGEST_LABEL: usize = 200;
const LONGEST_COMMAND: usize = 24;
/// The word after each of these is its argument, although it may look like a command, as in `COLOR GRID 0 0 0`.
const TAKE_A_WORD: [&str; 10] =
    ["COLOR", "COLOUR", "LINEAR", "BEZIER", "PASTEMODE", "THEME", "SHADER", "LABELALIGN", "RLE", "RECIPE"];
/// These words are never commands.
const MODIFIERS: [&str; 5] = ["OFF", "ON", "ALL", "FIXED", "EVERY"];

struct Parser {
    script: Script,
    /// Whether the commands now describe later moves of the camera, and not the first view.
    is_past_start: bool,
    label_generations: RangeInclusive<u64>,
    arrow_generations: RangeInclusive<u64>,
}

impl Script {
    pub fn in_comments(comments: &[String]) -> Self {
        let mut parser = Parser {
            script: Self::default(),
            is_past_start: false,
            label_generations: ALWAYS,
            arrow_generations: ALWAYS,
        };
        // Comments may be megabytes long, and few have a script.
        if !comments.iter().any(|comment| comment.contains("[[")) {
            return parser.script;
        }
        let words = words::split(comments).of_script;
        let mut index = 0;
        while index < words.len() {
            let rest = &words[index..];
            index += match parser.read_command(rest) {
                Some(length) => length,
                None => parser.list_command(rest),
            };
        }
        parser.script
    }
}

impl Parser {
    /// Reads the command that `words` start with, and returns how many of them it takes. None if it is not carried out.
    fn read_command(&mut self, words: &[Word]) -> Option<usize> {
        let argument = words.get(1);
        let is_off = argument.is_some_and(|word| word.text == "OFF");
        match words[0].text {
            "LABEL" => return self.read_label(words),
            "ARROW" => return self.read_arrow(words),
            "X" | "Y" | "ZOOM" | "Z" | "GPS" | "STEP" => return self.read_first_view(words),
            "LABELT" => self.label_generations = generations(words),
            "ARROWT" => self.arrow_generations = generations(words),
            "GRID" => self.script.shows_grid = Some(!is_off),
            "AUTOSTART" => self.script.starts_running = Some(!is_off),
            "STOP" => self.script.stop_at = if is_off { None } else { Some(count(argument?)?) },
            "LOOP" => self.script.loop_at = if is_off { None } else { Some(count(argument?)?) },
            _ => return None,
        }
        // The arguments are numbers or modifiers, which are passed over in their turn.
        Some(1)
    }

    fn read_first_view(&mut self, words: &[Word]) -> Option<usize> {
        let argument = words.get(1)?;
        let value = number(argument)?;
        let script = &mut self.script;
        // A later X or Y is not carried out, but must still move with the script.
        match words[0].text {
            "X" => script.x_places.push(argument.place.clone()),
            "Y" => script.y_places.push(argument.place.clone()),
            _ => {}
        }
        if self.is_past_start {
            return None;
        }
        match words[0].text {
            "X" => script.camera_x = Some(value.round() as i64),
            "Y" => script.camera_y = Some(value.round() as i64),
            "GPS" => script.frames_per_second = Some(count(argument)?),
            "STEP" => script.generations_per_frame = Some(count(argument)?),
            _ if value > 0.0 => script.zoom = Some(value),
            // A negative zoom is the cells to a pixel.
            _ if value < 0.0 => script.zoom = Some(-1.0 / value),
            _ => return None,
        }
        Some(2)
    }

    /// `LABEL x y zoom [FIXED] "text"`
    fn read_label(&mut self, words: &[Word]) -> Option<usize> {
        let length = if words.get(4)?.text == "FIXED" { 6 } else { 5 };
        let command = words.get(..length)?;
        let quoted = command[length - 1].text.strip_prefix('"')?.trim_end_matches('"');
        let quoted = &quoted[..quoted.floor_char_boundary(LONGEST_LABEL)];
        let label = Label {
            at: self.read_position(&command[1], &command[2])?,
            text: printable(quoted).replace("\\n", "\n").replace("##", "#"),
            generations: self.label_generations.clone(),
            places: command.iter().map(|word| word.place.clone()).collect(),
        };
        if self.script.labels.len() < MOST_OF_A_KIND {
            self.script.labels.push(label);
        }
        Some(length)
    }

    /// `ARROW x1 y1 x2 y2 zoom`
    fn read_arrow(&mut self, words: &[Word]) -> Option<usize> {
        let command = words.get(..6)?;
        if command[1..].iter().any(|word| number(word).is_none()) {
            return None;
        }
        let arrow = Arrow {
            tail: self.read_position(&command[1], &command[2])?,
            point: self.read_position(&command[3], &command[4])?,
            generations: self.arrow_generations.clone(),
            places: command.iter().map(|word| word.place.clone()).collect(),
        };
        if self.script.arrows.len() < MOST_OF_A_KIND {
            self.script.arrows.push(arrow);
        }
        Some(command.len())
    }

    fn read_position(&mut self, x: &Word, y: &Word) -> Option<CellPos> {
        let position = CellPos::new(number(x)?.round() as i64, number(y)?.round() as i64);
        self.script.x_places.push(x.place.clone());
        self.script.y_places.push(y.place.clone());
        Some(position)
    }

    /// Notes a command that is not carried out, and returns how many words to pass over.
    fn list_command(&mut self, words: &[Word]) -> usize {
        let name = words[0].text;
        let is_time_zero = name == "T" && words.get(1).and_then(number) == Some(0.0);
        if matches!(name, "T" | "PAUSE" | "POI") && !is_time_zero {
            self.is_past_start = true;
        }
        let is_command = name.len() <= LONGEST_COMMAND
            && name.bytes().all(|byte| byte.is_ascii_uppercase())
            && !MODIFIERS.contains(&name);
        let listed = &mut self.script.other_commands;
        if is_command && listed.len() < MOST_OF_A_KIND && !listed.iter().any(|other| other == name) {
            listed.push(name.into());
        }
        if TAKE_A_WORD.contains(&name) { 2 } else { 1 }
    }
}

fn number(word: &Word) -> Option<f64> {
    word.text.parse().ok().filter(|value: &f64| value.abs() <= CellPos::LIMIT as f64)
}

/// A whole number from 1 up.
fn count(word: &Word) -> Option<u64> {
    number(word).filter(|&value| value >= 1.0).map(|value| value as u64)
}

/// The first and last generation after `LABELT` or `ARROWT`, which may say `ALL` instead.
fn generations(words: &[Word]) -> RangeInclusive<u64> {
    match (words.get(1).and_then(number), words.get(2).and_then(number)) {
        (Some(first), Some(last)) => first as u64..=last as u64,
        _ => ALWAYS,
    }
}
