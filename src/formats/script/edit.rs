//! Changes a script where it stands in the comments, and leaves the rest of them as they are.

use super::Script;
use super::words::{self, Place};
use crate::formats::text::display::printable;
use crate::geom::CellPos;
use crate::sorting;

/// `zoom` is the one at which LifeViewer is to show the label at its usual size.
pub fn add_label(comments: &mut Vec<String>, at: CellPos, zoom: i64, text: &str) {
    // LifeViewer has no way to write a double quote, and takes a single `#` for the start of a variable.
    let text = printable(&text.replace('\n', "\\n")).replace('"', "'").replace('#', "##");
    add_command(comments, &format!("LABEL {} {} {zoom} \"{text}\"", at.x, at.y));
}

pub fn add_arrow(comments: &mut Vec<String>, tail: CellPos, point: CellPos, zoom: i64) {
    add_command(comments, &format!("ARROW {} {} {} {} {zoom}", tail.x, tail.y, point.x, point.y));
}

/// The command goes before any other, so that no earlier one can limit when or how it is shown.
fn add_command(comments: &mut Vec<String>, command: &str) {
    let line = words::split(comments).first_script_line.unwrap_or(comments.len());
    comments.insert(line, format!("[[ {command} ]]"));
}

/// Takes out the words of a label or an arrow, and any comment that this leaves with nothing to say.
pub fn remove_command(comments: &mut Vec<String>, places: &[Place]) {
    for place in places.iter().rev() {
        let comment = &mut comments[place.line];
        let start = comment[..place.bytes.start].trim_end().len();
        comment.replace_range(start..place.bytes.end, "");
    }
    if let Some(first) = places.first()
        && comments[first.line].split_whitespace().eq(["[[", "]]"])
    {
        comments.remove(first.line);
    }
}

/// Adds `offset` to the positions of the labels, the arrows and the camera.
pub fn move_script(comments: &mut [String], offset: CellPos) {
    if offset == CellPos::default() {
        return;
    }
    let script = Script::in_comments(comments);
    let mut moves = Vec::new();
    moves.extend(script.x_places.into_iter().map(|place| (place, offset.x)));
    moves.extend(script.y_places.into_iter().map(|place| (place, offset.y)));
    sorting::sort_by_key(&mut moves, |(place, _)| (place.line, place.bytes.start));

    for moves_in_line in moves.chunk_by(|(one, _), (next, _)| one.line == next.line) {
        let comment = &mut comments[moves_in_line[0].0.line];
        let mut moved = String::new();
        let mut copied_up_to = 0;
        for (place, distance) in moves_in_line {
            let old_value: f64 = comment[place.bytes.clone()].parse().unwrap_or_default();
            moved += &comment[copied_up_to..place.bytes.start];
            moved += &to_three_decimals(old_value + *distance as f64).to_string();
            copied_up_to = place.bytes.end;
        }
        *comment = moved + &comment[copied_up_to..];
    }
}

/// Adding to a fraction would otherwise give it a tail such as 0.30000000000000004.
fn to_three_decimals(value: f64) -> f64 {
    if value.fract() == 0.0 { value } else { (value * 1000.0).round() / 1000.0 }
}
