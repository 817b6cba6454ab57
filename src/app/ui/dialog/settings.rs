//! The dialogs that ask for edges, and for a generation.

use super::simple::confirm;
use super::{Dialog, Handler, Response};
use crate::app::model::Command;
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text, TextId};
use crate::geom::Size;
use crate::life::{Edges, Topology, World, parse_generations, parse_size};
use crate::scene::text::sentence;

const BUTTONS: &[Button] = &[Button::Ok, Button::Cancel];

const EDGES: [(Edges, &str); 6] = [
    (Edges::Dead, "Nothing lives outside"),
    (Edges::Wrap, "Opposite edges join"),
    (Edges::Open, "No edges, and no size"),
    (Edges::Klein, "Klein bottle: one pair joins reversed"),
    (Edges::Cross, "Cross-surface: both pairs join reversed"),
    (Edges::Sphere, "A square; top joins left, and right joins bottom"),
];

struct EdgeChoice {
    size: FieldId,
    list: ListId,
    about: TextId,
    /// The board's size, or the last that was typed. Passing over the sphere's row does not make it square.
    wanted: Size,
}

pub fn edges(context: &mut UiContext) -> Dialog {
    let current = context.model.world().topology();
    let size = current.soup_size(context.model.timeline().entry().recipe.size);
    let mut form = Form::new("Edges", BUTTONS);
    let choice = EdgeChoice {
        size: form.add_field(Field::new(
            "Size",
            &current.suffix().filter(|_| !current.is_usual()).unwrap_or(size.to_string()),
        )),
        list: form.add_list(List::new(EDGES.len()).with_details_at(40)),
        about: form.add_text(Text::changing(3)),
        wanted: size,
    };
    let rows = EDGES.iter().map(|(edges, about)| Row::item(edges.to_string(), *about));
    form[choice.list].set_rows(rows, EDGES.iter().position(|&(edges, _)| edges == current.edges()));
    Dialog::new(form, choice).primed(context)
}

impl Handler for EdgeChoice {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        form[self.about].words = "Choose the edges, and type a size. For a shift or an infinite side, type it as Golly does: T30+5,20 or T0,20.".into();
        let typed = form[self.size].typed();
        let suffix = Some(typed.trim_start_matches(':')).filter(|text| text.starts_with(char::is_alphabetic));
        if !form[self.size].is_offer() {
            self.wanted = parse_size(&typed).unwrap_or(self.wanted);
        }
        if let (Signal::Selected, Some(row)) = (signal, form[self.list].selected()) {
            // The row must not be overruled by a suffix, nor refused for a size that the user never chose.
            if suffix.is_some() || form[self.size].is_offer() || EDGES[row].0 == Edges::Sphere {
                form[self.size].offer(&EDGES[row].0.fitting(self.wanted).to_string());
            }
        }
        let Signal::Pressed(button) = signal else { return None };
        let (edges, _) = EDGES[form[self.list].selected()?];
        let chosen = match suffix {
            Some(suffix) => Topology::from_suffix(suffix),
            None if edges == Edges::Open => Ok(Topology::Open),
            None => parse_size(&typed).map(|size| Topology::new(edges, size)),
        };
        let world = context.model.world();
        let runs = |topology| World::check_rule(topology, world.rule()).map_err(|error| error.to_string());
        let topology = match chosen.and_then(|topology| runs(topology).map(|_| topology)) {
            Ok(topology) => topology,
            Err(reason) => {
                form[self.about].words = sentence(reason);
                return None;
            }
        };
        match topology
            .board()
            .map_or(0, |board| world.exact_population() - world.pattern_cells_in(board).population())
        {
            lost @ 1.. if button != Button::CutOff => confirm(
                format!("{lost} of the cells would be outside the new board, and lost."),
                Button::CutOff,
            )
            .into(),
            _ => Some(Response::Submit(Command::SetTopology(topology))),
        }
    }
}

struct Destination {
    generation: FieldId,
    about: TextId,
}

pub fn go_to(context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Go to", BUTTONS);
    let destination = Destination {
        generation: form.add_field(Field::new("Generation", &context.model.world().generation().to_string())),
        about: form.add_text(Text::changing(1)),
    };
    Dialog::new(form, destination).primed(context)
}

impl Handler for Destination {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        form[self.about].words = "Such as 5000, 1e9 or 2^40. +100 and -100 count from here.".into();
        if !matches!(signal, Signal::Pressed(_)) {
            return None;
        }
        let (earliest, now) = (context.model.timeline().earliest(), context.model.world().generation());
        let typed = form[self.generation].typed();
        let target = match typed.split_at_checked(1) {
            Some(("+", count)) => parse_generations(count).map(|count| now + count),
            Some(("-", count)) => {
                parse_generations(count).map(|count| now.saturating_sub(count).max(earliest))
            }
            _ => parse_generations(&typed),
        };
        form[self.about].words = format!("That is not a whole number from {earliest} to 10^18.");
        let target = target.ok().filter(|target| (earliest..=World::LAST_GENERATION).contains(target))?;
        Some(Response::Submit(Command::GoTo(target)))
    }
}
