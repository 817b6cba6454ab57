//! The texts of the messages that depend on the state of the model.

use crate::analysis::Stable;
use crate::app::Platform;
use crate::app::job::{Clip, ObjectCount};
use crate::app::model::{Arrival, Model};
use crate::life::{NamedRule, Rule, Symmetry, Topology, normalised_name};
use crate::scene::text::{capitalised, shortened};

/// The pixels that an apgcode may take in a message.
const APGCODE_WIDTH: i32 = 150;

/// The first message of all. A warning takes the place of the hint.
pub fn welcome(model: &Model, platform: Platform, warnings: &[String]) -> String {
    let (hint, last_note) = match platform {
        Platform::TouchScreen => ("Tap to draw · Two fingers pan and zoom", "New here? Try Menu, Help"),
        Platform::Desktop | Platform::Browser => (first_hint(model), "Move the mouse for the menus"),
    };
    let first_note = warnings.first().map_or(hint, String::as_str);
    introduce(model, model.origin().caption(), &[first_note, last_note])
}

pub fn paused(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen { "Paused" } else { "Paused\nEnter or Run goes on · Space steps" }
}

/// The key for undoing.
pub fn undo_key(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen { "Undo" } else { "Ctrl+Z" }
}

fn first_hint(model: &Model) -> &'static str {
    if model.timeline().is_blank() {
        "Click to draw · Enter runs it · F1 help"
    } else if !model.pace().is_running() {
        "Enter run · Space step · F1 help"
    } else if model.origin().seed.is_some() {
        "R new soup · Space pause · F1 help"
    } else {
        "Space pause · T follow · F1 help"
    }
}

pub fn quit_prompt(model: &Model) -> String {
    let mut text = String::from("Esc again to quit");
    if model.latest_autosave().is_some() {
        text += "\nYour drawing is kept: File, Recent or --resume opens it";
    }
    text
}

/// Introduces a world that has just come on the screen.
pub fn arrival(model: &Model, platform: Platform, arrival: &Arrival, replaces_drawing: bool) -> String {
    let mut heading = model.origin().caption();
    let mut notes = Vec::new();
    match arrival {
        Arrival::NextSoup | Arrival::Return => return introduce(model, heading, &[]),
        Arrival::Soup => {
            let symmetry = model.timeline().entry().recipe.symmetry;
            heading += &format!(", {} cells", model.timeline().population());
            if symmetry != Symmetry::C1 {
                heading += &format!(", {} ({})", symmetry.description(), symmetry.name());
            }
            if edges_break(symmetry, model.world().topology()) {
                notes.push("The board is not square, so its edges break the symmetry");
            }
        }
        Arrival::EmptyBoard { changes_rule } => {
            heading = "Empty board".into();
            if *changes_rule && model.world().rule() == Rule::LIFE {
                heading += ", back under Life's rule";
            }
        }
        Arrival::Pattern { warnings, .. } => notes.extend(warnings.iter().map(String::as_str)),
    }
    let has_keyboard = platform != Platform::TouchScreen;
    if let Arrival::EmptyBoard { .. } = arrival {
        notes.push(if has_keyboard {
            "Click to draw, then press Enter or Run"
        } else {
            "Tap to draw, then press Run"
        });
    } else if !model.pace().is_running() {
        notes.push(if has_keyboard { "Enter or Run starts it" } else { "Run starts it" });
    }
    let way_back = format!("{} brings your drawing back", undo_key(platform));
    if replaces_drawing {
        notes.push(&way_back);
    }
    introduce(model, heading, &notes)
}

/// A soup with quarter turns keeps them only where the edges are equally far away across and down.
fn edges_break(symmetry: Symmetry, topology: Topology) -> bool {
    let has_quarter_turns = matches!(symmetry, Symmetry::C4 | Symmetry::D8);
    let is_square = topology.size().is_some_and(|size| size.width == size.height);
    has_quarter_turns && !is_square && topology != Topology::Open
}

/// Puts together a heading, the world's rule unless that is Life, and some notes.
fn introduce(model: &Model, heading: String, notes: &[&str]) -> String {
    let mut lines = vec![heading];
    let rule = model.world().rule();
    if rule != Rule::LIFE {
        lines.push(format!("Rule {}", rule_with_name(rule)));
    }
    lines.extend(notes.iter().map(capitalised));
    lines.join("\n")
}

pub fn rule_and_board(model: &Model, loses_cells: bool) -> String {
    let world = model.world();
    let loss = if loses_cells { "Some cells were dropped: Ctrl+Z brings them back" } else { "" };
    format!("{}\n{}\n{loss}", rule_with_name(world.rule()), world.topology())
}

/// A rule's notation, and its name if it has a different one.
fn rule_with_name(rule: Rule) -> String {
    match NamedRule::of(rule) {
        Some(named) if normalised_name(named.name) != normalised_name(named.notation) => {
            format!("{rule} ({})", named.name)
        }
        _ => rule.to_string(),
    }
}

pub fn pen(model: &Model) -> String {
    let state = model.pen();
    match model.world().rule().state_name(state) {
        Some(name) => format!("Drawing with state {state}: {name}"),
        None => format!("Drawing with state {state}"),
    }
}

pub fn auto(model: &Model, is_on: bool) -> &'static str {
    if !is_on {
        "Auto is off"
    } else if model.origin().is_plain_soup() {
        "Auto is on\nA new soup follows each that settles"
    } else {
        "Auto is on\nIt replaces only soups: press R"
    }
}

pub fn settled(model: &Model, stable: Stable, dies_out: bool, commonest: &[ObjectCount]) -> String {
    let generation = stable.generation;
    if dies_out {
        return format!("Died out at generation {generation}");
    }
    let counts: Vec<_> = commonest.iter().map(|object| format!("{} {}", object.name, object.count)).collect();
    let counts = counts.join(", ");
    // The screensaver's message has to fit in one line.
    if model.is_screensaver() {
        return format!("Settled at {generation}\n{counts}");
    }
    let motion = match (stable.period, stable.has_spaceships) {
        (1, false) => "Nothing moves".into(),
        (1, true) => "Only spaceships move".into(),
        (period, false) => format!("It repeats with period {period}"),
        (period, true) => format!("Period {period}, but for spaceships"),
    };
    format!("Settled at generation {generation}\n{motion}\n{counts}")
}

pub fn copied(clip: &Clip) -> String {
    match clip {
        Clip::Cells(pattern) => format!("{} cells on the clipboard", pattern.cells.population()),
        Clip::Apgcode(code) => format!("{} is on the clipboard", shortened(code, APGCODE_WIDTH)),
    }
}

/// Says how to place a floating piece, and warns if it belongs under another rule.
pub fn picked_up(
    model: &Model,
    platform: Platform,
    made_for: Rule,
    sets_rule: bool,
    warnings: &[String],
) -> String {
    let rule = model.world().rule();
    let mut notes = Vec::new();
    if made_for != rule {
        notes.push(format!("It is made for {made_for}, and this world runs {rule}"));
    }
    if sets_rule {
        notes.push(format!("The board now runs {}", rule_with_name(made_for)));
    }
    notes.extend(warnings.iter().map(capitalised));
    let advice = if platform == Platform::TouchScreen {
        "Drag it, and lift your finger to place it"
    } else {
        "Click to place, or Shift+click to stamp\nX Y flip · < > rotate · Space steps · Esc cancels"
    };
    format!("{advice}\n{}", notes.join("\n"))
}
