//! Says what a pattern does in words that need no glossary.

use crate::analysis::{Classification, GrowthRate, Identity, ObjectKind};
use crate::geom::CellPos;

pub fn in_plain_words(identity: &Identity) -> String {
    match &identity.classification {
        Classification::Repeats(cycle) => match cycle.kind() {
            ObjectKind::StillLife => "It never changes.".into(),
            ObjectKind::Oscillator => format!("It stays in place, and repeats {}.", every(cycle.period)),
            ObjectKind::Spaceship => format!("It travels {} {}.", distance(cycle.shift), every(cycle.period)),
        },
        Classification::Emits(emitter) if emitter.shift == CellPos::default() => {
            format!("It stays in place, and sends something out {}.", every(emitter.period))
        }
        Classification::Emits(_) => "It travels, and leaves things behind it for ever.".into(),
        Classification::StretchesWick(_) => "It stays in one piece, and grows longer for ever.".into(),
        Classification::Grows { rate: GrowthRate::Linear, .. } => {
            "It keeps growing, at a steady pace.".into()
        }
        Classification::Grows { rate: GrowthRate::Quadratic, .. } => {
            "It keeps growing, faster and faster.".into()
        }
        Classification::Settles { stable, .. } => {
            format!("It changes until generation {}, and then nothing new happens.", stable.generation)
        }
        Classification::Dies { .. } if identity.population == 0 => "There are no live cells.".into(),
        Classification::Dies { .. } => "In the end every cell dies.".into(),
        Classification::Unknown { .. } => "What becomes of it is not known.".into(),
    }
}

fn every(period: u64) -> String {
    if period == 1 { "in every generation".into() } else { format!("every {period} generations") }
}

/// A move such as "2 cells left" or "1 cell right and 1 down".
fn distance(shift: CellPos) -> String {
    let across = (shift.x.abs(), if shift.x < 0 { "left" } else { "right" });
    let down = (shift.y.abs(), if shift.y < 0 { "up" } else { "down" });
    let mut text = String::new();
    for (cells, direction) in [across, down] {
        if cells == 0 {
            continue;
        }
        if text.is_empty() {
            let noun = if cells == 1 { "cell" } else { "cells" };
            text = format!("{cells} {noun} {direction}");
        } else {
            text += &format!(" and {cells} {direction}");
        }
    }
    text
}
