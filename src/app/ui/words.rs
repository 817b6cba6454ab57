//! The texts of the messages that depend on the state of the model.

use crate::analysis::Stable;
use crate::app::Platform;
use crate::app::action::{DragTool, ShapeTool};
use crate::app::job::{Clip, ObjectCount};
use crate::app::model::{Arrival, Model};
use crate::formats::script;
use crate::life::{NamedRule, PasteMode, Rule, Symmetry, Topology, normalised_name};
use crate::scene::text::{capitalised, shortened_apgcode, wrapped};

const DESCRIPTION_WIDTH: i32 = 290;
const DESCRIPTION_LINES: usize = 2;

/// The first message of all. It says what is on the screen, and only at its end which seed that came from. A warning
/// or a file's description takes the place of the hint.
pub fn welcome(model: &Model, platform: Platform, is_following: bool, warnings: &[String]) -> String {
    let (hint, way_to_menus) = match platform {
        Platform::TouchScreen => ("Tap to draw · Two fingers pan and zoom", "New here? Try Menu, Help"),
        Platform::Desktop | Platform::Browser => {
            (first_hint(model, is_following), "Move the mouse for the menus")
        }
    };
    let description = description(model);
    let first_note = warnings.first().or(description.as_ref()).map_or(hint, String::as_str);
    let last_note = match model.origin().seed {
        Some(seed) => format!("{way_to_menus} · Seed {seed}"),
        None => way_to_menus.into(),
    };
    introduce(model, first_heading(model), &[first_note, &last_note])
}

/// The start of what a file says about itself. It is kept short, so that the message leaves the board in view.
pub fn description(model: &Model) -> Option<String> {
    let origin = model.origin();
    if origin.file_name.is_none() || origin.is_drawn {
        return None;
    }
    let text = script::description(&origin.credits.comments)?;
    Some(wrapped(&text, DESCRIPTION_WIDTH, DESCRIPTION_LINES).join(" "))
}

/// The screensaver's first message has to fit in one line.
pub fn screensaver_welcome(model: &Model) -> String {
    introduce(model, first_heading(model), &[&model.origin().caption()])
}

fn first_heading(model: &Model) -> String {
    let is_life = model.world().rule() == Rule::LIFE;
    if model.origin().seed.is_some() {
        let heading =
            if is_life { "The Game of Life, from a soup of random cells" } else { "A soup of random cells" };
        return heading.into();
    }
    if model.timeline().is_blank() && model.origin().is_blank() {
        return if is_life { "The Game of Life, on an empty board" } else { "An empty board" }.into();
    }
    model.origin().caption()
}

pub fn paused(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen { "Paused" } else { "Paused\nEnter or ▶ goes on · Space steps" }
}

pub fn finer_mode(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen {
        "Too large to make out? Menu, Look has finer screens"
    } else {
        "Too large to make out? V gives a finer screen"
    }
}

pub fn drag_tool(tool: DragTool) -> &'static str {
    match tool {
        DragTool::Draw => "Dragging draws again",
        DragTool::Shape(ShapeTool::Line) => "Drag to draw a line",
        DragTool::Shape(ShapeTool::Rectangle) => "Drag to draw a rectangle",
        DragTool::Shape(ShapeTool::Fill) => "Choose an empty area to fill it, or a shape to erase it",
        DragTool::Select => "Drag across the cells to select them",
        DragTool::Label => "Choose the place for a new label\nChoose an old one to change or remove it",
        DragTool::Arrow => {
            "Drag from the tail of the arrow to its point\nChoose an end of an old one to remove it"
        }
        DragTool::Pan => "Dragging now pans\nTo draw, choose Drag to pan again",
    }
}

pub fn paste_mode(mode: PasteMode) -> &'static str {
    match mode {
        PasteMode::Over => "Over: the piece adds its cells",
        PasteMode::Replace => "Replace: the piece clears its whole frame first",
        PasteMode::Xor => "XOR: cells die where both have them, which leaves the differences",
    }
}

pub fn auto_keeps_clicks(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen {
        "Auto is on, so taps do not draw\nTo take over, press Pause"
    } else {
        "Auto is on, so clicks do not draw\nTo take over, click ⏸ at the top, or press A"
    }
}

pub fn redo_key(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen { "Edit, Redo" } else { "Ctrl+Y" }
}

/// The key for undoing.
pub fn undo_key(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen { "Undo" } else { "Ctrl+Z" }
}

fn first_hint(model: &Model, is_following: bool) -> &'static str {
    if model.timeline().is_blank() {
        "Click to draw · Enter runs it · F1 help"
    } else if !model.pace().is_running() {
        "Enter run · Space step · F1 help"
    } else if model.origin().seed.is_some() {
        "R new soup · Space pause · F1 help"
    } else if is_following {
        "Space pause · F2 what is it? · F1 help"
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
pub fn arrival(
    model: &Model,
    platform: Platform,
    arrival: &Arrival,
    advice: Option<&str>,
    replaces_drawing: bool,
) -> String {
    let mut heading = model.origin().caption();
    let description = description(model);
    let mut notes = Vec::new();
    match arrival {
        Arrival::NextSoup | Arrival::Return => return introduce(model, heading, &[]),
        Arrival::Soup => {
            let symmetry = model.timeline().entry().recipe.symmetry;
            heading = format!("A soup of {}", cells_in_words(model.timeline().population()));
            if symmetry != Symmetry::C1 {
                heading += &format!(", {} ({})", symmetry.description(), symmetry.name());
            }
            heading += &format!(" · {}", model.origin().caption());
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
        Arrival::Pattern { warnings, .. } if warnings.is_empty() => notes.extend(description.as_deref()),
        Arrival::Pattern { warnings, .. } => notes.extend(warnings.iter().map(String::as_str)),
    }
    notes.extend(advice);
    let way_back = way_back_to_drawing(platform);
    if replaces_drawing {
        notes.push(&way_back);
    }
    introduce(model, heading, &notes)
}

pub fn way_back_to_drawing(platform: Platform) -> String {
    format!("{} brings your drawing back", undo_key(platform))
}

/// None unless a new world waits for the user to start it.
pub fn how_to_start(model: &Model, platform: Platform, arrival: &Arrival) -> Option<&'static str> {
    let is_touch_screen = platform == Platform::TouchScreen;
    match arrival {
        Arrival::NextSoup | Arrival::Return => None,
        Arrival::EmptyBoard { .. } if is_touch_screen => Some("Tap to draw, then press Run"),
        Arrival::EmptyBoard { .. } => Some("Click to draw, then press Enter or ▶"),
        _ if model.pace().is_running() => None,
        _ if is_touch_screen => Some("Run starts it"),
        _ => Some("Enter or ▶ starts it"),
    }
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

pub fn rule_and_board(model: &Model, platform: Platform, loses_cells: bool) -> String {
    let world = model.world();
    let mut text = format!("{}\n{}", rule_with_name(world.rule()), world.topology());
    if loses_cells {
        text += &format!("\nSome cells were dropped: {} brings them back", undo_key(platform));
    }
    text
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

/// A count with its noun, such as "1 cell".
pub fn cells_in_words(count: u128) -> String {
    if count == 1 { "1 cell".into() } else { format!("{count} cells") }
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
        "Auto is on\nIt replaces only soups: New soup makes one"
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
        Clip::Cells(pattern) => format!("{} on the clipboard", cells_in_words(pattern.cells.population())),
        Clip::Apgcode(code) => format!("{} is on the clipboard", shortened_apgcode(code)),
    }
}

/// Warns if a floating piece belongs under another rule.
pub fn notes_on_piece(model: &Model, made_for: Rule, sets_rule: bool, warnings: &[String]) -> Vec<String> {
    let rule = model.world().rule();
    let mut notes = Vec::new();
    if made_for != rule {
        notes.push(format!("It is made for {made_for}, and this world runs {rule}"));
    }
    if sets_rule {
        notes.push(format!("The board now runs {}", rule_with_name(made_for)));
    }
    notes.extend(warnings.iter().map(capitalised));
    notes
}

pub fn how_to_place(platform: Platform) -> &'static str {
    if platform == Platform::TouchScreen {
        "Drag it, and lift your finger to place it"
    } else {
        "Click to place, or Shift+click to stamp\nX Y flip · < > rotate · Space steps · Esc cancels"
    }
}
