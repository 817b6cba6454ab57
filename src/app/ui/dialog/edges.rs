//! The dialog that asks for the edges and the size of the board.
//!
//! The field holds either a size, which goes with the edges that are selected in the list, or a whole topology as
//! Golly writes it after a rule, such as `T30+5,20`.

use super::reports::confirmation;
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::job::Outcome;
use crate::app::model::Command;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, ListRow, Text, TextId};
use crate::geom::Size;
use crate::life::{Edges, Topology, World, parse_size};
use crate::scene::text::capitalised;

const HINT: &str = "Choose the edges, and type a size, or fit them round the pattern. Golly's forms, such as T30+5,20 or T0,20, can be typed too.";

const ROWS: [(Edges, &str); 6] = [
    (Edges::Dead, "Nothing lives outside"),
    (Edges::Wrap, "Opposite edges join"),
    (Edges::Open, "No edges, and no size"),
    (Edges::Klein, "Klein bottle: one pair joins reversed"),
    (Edges::Cross, "Cross-surface: both pairs join reversed"),
    (Edges::Sphere, "A square; top joins left, and right joins bottom"),
];

struct EdgesDialog {
    field: FieldId,
    list: ListId,
    hint: TextId,
    /// The board's size, or the last that was typed. Passing over the sphere's row does not make this square.
    wanted_size: Size,
}

pub fn edges(context: &UiContext) -> Dialog {
    let topology = context.model.world().topology();
    let size = topology.soup_size(context.model.timeline().entry().recipe.size);
    let suggestion = match topology.suffix() {
        Some(suffix) if !topology.is_usual() => suffix,
        _ => size.to_string(),
    };
    let mut form = Form::new("Edges", &[Button::Ok, Button::Fit, Button::Cancel]);
    let handler = EdgesDialog {
        field: form.add_field(Field::new("Size", &suggestion)),
        list: form.add_list(List::new(ROWS.len()).with_details_at(40)),
        hint: form.add_text(Text::changing(3)),
        wanted_size: size,
    };
    let rows = ROWS.iter().map(|&(edges, meaning)| ListRow::item(edges.to_string(), meaning)).collect();
    form[handler.list].set_rows(rows, row_of(topology.edges()));
    form[handler.hint].words = HINT.into();
    Dialog::new(form, handler)
}

fn row_of(wanted: Edges) -> Option<usize> {
    ROWS.iter().position(|&(edges, _)| edges == wanted)
}

impl EdgesDialog {
    fn selected_edges(&self, form: &Form) -> Option<Edges> {
        let (edges, _) = ROWS[form[self.list].selected()?];
        Some(edges)
    }
}

impl DialogHandler for EdgesDialog {
    fn on_typed(&mut self, form: &mut Form, _: &mut UiContext) {
        form[self.hint].words = HINT.into();
        if let Ok(size) = parse_size(&form[self.field].text()) {
            self.wanted_size = size;
        }
    }

    fn on_selected(&mut self, form: &mut Form, _: &mut UiContext) {
        form[self.hint].words = HINT.into();
        let Some(edges) = self.selected_edges(form) else { return };
        let field = &mut form[self.field];
        // The row must not be overruled by a suffix, nor refused for a size that the user never chose.
        if as_suffix(&field.text()).is_some() || field.is_suggestion() || edges == Edges::Sphere {
            field.suggest(&edges.fitting(self.wanted_size).to_string());
        }
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        let Some(mut edges) = self.selected_edges(form) else { return DialogChange::None };
        if button == Button::Fit || form[self.field].text().eq_ignore_ascii_case("fit") {
            if edges == Edges::Open {
                edges = Edges::Dead;
            }
            let Some(size) = context.model.origin().grid_size else {
                context.submit(Command::FitBoardToCells(edges));
                return DialogChange::None;
            };
            // The form is filled in, since it is read again if the user is asked about cells that have left the grid.
            form[self.field].suggest(&size.to_string());
            form[self.list].select(row_of(edges));
        }
        let world = context.model.world();
        let topology = match topology_for(world, edges, &form[self.field].text()) {
            Ok(topology) => topology,
            Err(cause) => {
                form[self.hint].words = capitalised(cause);
                return DialogChange::None;
            }
        };
        let lost = cells_outside(topology, world);
        if lost > 0 && button != Button::CutOff {
            let question = format!("{lost} of the cells would be outside the new board, and lost.");
            return DialogChange::open(confirmation(question, Button::CutOff));
        }
        context.submit(Command::SetTopology(topology));
        DialogChange::None
    }
}

/// The text as a suffix of Golly's, if it starts like one.
fn as_suffix(text: &str) -> Option<&str> {
    let suffix = text.trim_start_matches(':');
    if suffix.starts_with(char::is_alphabetic) { Some(suffix) } else { None }
}

/// Fails if the text is neither a size nor a suffix, or if the world's rule cannot run there.
fn topology_for(world: &World, edges: Edges, text: &str) -> Outcome<Topology> {
    let topology = if let Some(suffix) = as_suffix(text) {
        Topology::from_suffix(suffix)?
    } else if edges == Edges::Open {
        Topology::Open
    } else {
        Topology::new(edges, parse_size(text)?)
    };
    World::check_rule(topology, world.rule()).map_err(|error| error.to_string())?;
    Ok(topology)
}

fn cells_outside(topology: Topology, world: &World) -> u128 {
    let Some(board) = topology.board() else { return 0 };
    world.occupied_count() - world.pattern_cells_in(board).population()
}
