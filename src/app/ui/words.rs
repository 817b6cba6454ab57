//! The model's news, as the user reads it.

use crate::analysis::Stable;
use crate::app::job::{Clip, ObjectCount};
use crate::app::model::{Arrival, Model, News};
use crate::life::{NamedRule, Rule, Symmetry, WorldError, bare_name};
use crate::scene::text::{sentence, shortened};

/// How a piece of news is told.
pub enum Telling {
    Message(String),
    /// Takes away any message.
    Silence,
    Alert(String),
    LostWork(String),
}

/// The first message of all.
pub fn welcome(model: &Model, warnings: &[String]) -> String {
    let hint = match (model.timeline().is_blank(), model.pace().is_running()) {
        (true, _) => "Click to draw · Enter runs it · F1 help",
        (_, true) if model.origin().seed.is_some() => "R new soup · Space pause · F1 help",
        (_, true) => "Space pause · T follow · F1 help",
        (_, false) => "Enter run · Space step · F1 help",
    };
    let notes = [warnings.first().map_or(hint, String::as_str), "Move the mouse for the menus"];
    introduction(model.origin().caption(), model, notes)
}

pub fn quit_prompt(model: &Model) -> String {
    let comfort =
        model.latest_autosave().map(|_| "\nYour drawing is kept: File, Recent or --resume opens it");
    format!("Esc again to quit{}", comfort.unwrap_or_default())
}

pub fn telling(news: &News, model: &Model) -> Telling {
    let (world, origin) = (model.world(), model.origin());
    Telling::Message(match news {
        News::Arrived { arrival, replaces_drawing } => arrival_text(arrival, *replaces_drawing, model),
        News::Setting { loses_cells, .. } => {
            let loss = if *loses_cells { "Some cells were dropped: Ctrl+Z brings them back" } else { "" };
            format!("{}\n{}\n{loss}", rule_with_name(world.rule()), world.topology())
        }
        News::PenChosen => {
            let name = world.rule().state_name(model.pen()).map(|name| format!(": {name}"));
            format!("Drawing with state {}{}", model.pen(), name.unwrap_or_default())
        }
        News::Edited | News::Moved => return Telling::Silence,
        News::Rate(rate) => rate.to_string(),
        News::Auto(false) => "Auto is off".into(),
        News::Auto(true) if origin.is_plain_soup() => {
            "Auto is on\nA new soup follows each that settles".into()
        }
        News::Auto(true) => "Auto is on\nIt replaces only soups: press R".into(),
        News::Settled { stable, dies_out: true, .. } => {
            format!("Died out at generation {}", stable.generation)
        }
        // The screensaver has only one line.
        News::Settled { stable, commonest, .. } if model.is_screensaver() => {
            format!("Settled at {}\n{}", stable.generation, tally(commonest))
        }
        News::Settled { stable, commonest, .. } => settling(*stable, commonest),
        News::FirstEdit => "You changed a cell: Ctrl+Z undoes it".into(),
        News::Paused => "Paused\nEnter or Run goes on · Space steps".into(),
        News::RunUndone => "Back at the start\nCtrl+Y returns".into(),
        News::LaterEditsUndone => "Later edits are undone\nCtrl+Y brings them back".into(),
        News::Copied(Clip::Cells(pattern)) => {
            format!("{} cells on the clipboard", pattern.cells.population())
        }
        News::Copied(Clip::Apgcode(code)) => format!("{} is on the clipboard", shortened(code, 150)),
        News::CreditsChanged => "Saving the pattern keeps its name and comments".into(),
        News::PickedUp { made_for, sets_rule, warnings } => {
            let other_rule = (*made_for != world.rule())
                .then(|| format!("It is made for {made_for}, and this world runs {}", world.rule()));
            let new_rule = sets_rule.then(|| format!("The board now runs {}", rule_with_name(*made_for)));
            let notes: Vec<_> =
                other_rule.into_iter().chain(new_rule).chain(warnings.iter().map(sentence)).collect();
            format!(
                "Click to place, or Shift+click to stamp\nX Y flip · < > rotate · Space steps · Esc cancels\n{}",
                notes.join("\n")
            )
        }
        News::Refused(cause) => sentence(cause),
        News::Stopped(error @ WorldError::OutOfMemory(_)) => {
            return Telling::Alert(format!("{error} (--memory raises it)"));
        }
        News::Stopped(error) => return Telling::Alert(error.to_string()),
        News::SlowEdit { .. } | News::AutosaveRetried { .. } => return Telling::Silence,
        News::AutosaveFailed(cause) => return Telling::LostWork(cause.clone()),
    })
}

fn arrival_text(arrival: &Arrival, replaces_drawing: bool, model: &Model) -> String {
    let caption = model.origin().caption();
    let is_waiting = !model.pace().is_running();
    let (name, mut notes) = match arrival {
        Arrival::NextSoup | Arrival::Return => return introduction(caption, model, []),
        Arrival::Soup => {
            let symmetry =
                Some(model.timeline().entry().recipe.symmetry).filter(|&symmetry| symmetry != Symmetry::C1);
            let kind = symmetry.map(|symmetry| format!(", {} ({})", symmetry.description(), symmetry.name()));
            (
                format!("{caption}, {} cells{}", model.timeline().population(), kind.unwrap_or_default()),
                Vec::new(),
            )
        }
        Arrival::EmptyBoard { changes_rule } => {
            let is_life_again = *changes_rule && model.world().rule() == Rule::LIFE;
            let name = if is_life_again { "Empty board, back under Life's rule" } else { "Empty board" };
            (name.into(), vec!["Click to draw, then press Enter or Run"])
        }
        Arrival::Pattern { warnings } => (caption, warnings.iter().map(String::as_str).collect()),
    };
    notes.extend(
        (is_waiting && !matches!(arrival, Arrival::EmptyBoard { .. })).then_some("Enter or Run starts it"),
    );
    notes.extend(replaces_drawing.then_some("Ctrl+Z brings your drawing back"));
    introduction(name, model, notes)
}

/// A world's name as it is spelt, its rule unless that is Life, and some notes.
fn introduction<'a>(name: String, model: &Model, notes: impl IntoIterator<Item = &'a str>) -> String {
    let rule = model.world().rule();
    let rule = (rule != Rule::LIFE).then(|| format!("Rule {}", rule_with_name(rule)));
    let lines: Vec<_> = [name].into_iter().chain(rule).chain(notes.into_iter().map(sentence)).collect();
    lines.join("\n")
}

fn rule_with_name(rule: Rule) -> String {
    let named = NamedRule::of(rule).filter(|named| bare_name(named.name) != bare_name(named.notation));
    named.map_or(rule.to_string(), |named| format!("{rule} ({})", named.name))
}

fn settling(stable: Stable, commonest: &[ObjectCount]) -> String {
    let motion = match (stable.period, stable.has_spaceships) {
        (1, false) => "Nothing moves".into(),
        (1, true) => "Only spaceships move".into(),
        (period, false) => format!("It repeats with period {period}"),
        (period, true) => format!("Period {period}, but for spaceships"),
    };
    format!("Settled at generation {}\n{motion}\n{}", stable.generation, tally(commonest))
}

fn tally(objects: &[ObjectCount]) -> String {
    objects.iter().map(|ObjectCount { name, count }| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}
