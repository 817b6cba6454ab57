//! The dialogs that ask for a rule, for edges, and for a generation.

use super::{Dialog, Face, Purpose, Request, Signal};
use crate::app::sentence;
use crate::geom::Size;
use crate::life::{Edges, NAMED_RULES, NamedRule, Rule, Topology, World, parse_size};
use crate::scene::form::{Field, Form, List, Row};

fn form(title: &str, field: Field, list: Option<List>, text_lines: usize) -> Form {
    Form {
        title: title.into(),
        field: Some(field),
        list,
        text_lines,
        buttons: vec!["OK", "Cancel"],
        ..Form::default()
    }
}

struct RuleChoice;

pub fn rule(current: Rule) -> Dialog {
    let rows = NAMED_RULES.iter().map(|rule| Row::item(rule.name, rule.notation)).collect();
    let list = List { rows, height: 11, detail_column: 20, ..List::default() };
    Dialog::new(form("Rule", Field::offering("Rule", &current.to_string()), Some(list), 4), RuleChoice)
        .primed(Signal::Typed)
}

impl Purpose for RuleChoice {
    fn react(&mut self, Face { form, .. }: &mut Face, signal: Signal) -> Option<Request> {
        if let (Signal::Selected, Some(row)) = (&signal, form.selected()) {
            form.offer(NAMED_RULES[row].notation);
        }
        let rule = Rule::parse(&form.typed()).or_else(|error| {
            NamedRule::containing(&form.typed()).map_or(Err(error), |named| Rule::parse(named.notation))
        });
        let named = rule.as_ref().ok().and_then(|&rule| NamedRule::position(rule));
        let list = form.list.as_mut()?;
        list.selected = None;
        named.and_then(|row| list.select(row));
        form.text = match (&rule, named) {
            (_, Some(row)) => NAMED_RULES[row].about.into(),
            (Ok(rule), _) => rule.to_string(),
            (Err(error), _) if matches!(signal, Signal::Pressed(_)) => sentence(error),
            (Err(_), _) => "Pick a rule, or type one such as B36/S23, 345/2/4 or B2-a/S12.".into(),
        };
        rule.ok().filter(|_| matches!(signal, Signal::Pressed(_))).map(Request::SetRule)
    }
}

const EDGES: [(Edges, &str); 3] = [
    (Edges::Dead, "Nothing lives outside"),
    (Edges::Wrap, "Opposite edges join"),
    (Edges::Open, "No edges, and no size"),
];

struct EdgeChoice;

pub fn edges(current: Topology, usual_size: Size) -> Dialog {
    let rows = EDGES.iter().map(|(edges, about)| Row::item(edges.to_string(), *about)).collect();
    let selected = EDGES.iter().position(|&(edges, _)| edges == current.edges());
    let list = List { rows, height: 3, detail_column: 7, selected, ..List::default() };
    let field = Field::offering("Size", &current.size().unwrap_or(usual_size).to_string());
    Dialog::new(form("Edges", field, Some(list), 2), EdgeChoice).primed(Signal::Typed)
}

impl Purpose for EdgeChoice {
    fn react(&mut self, Face { form, .. }: &mut Face, signal: Signal) -> Option<Request> {
        form.text = "Choose the edges with ↑ and ↓, and type the size of the board.".into();
        let (edges, _) = EDGES[form.selected().filter(|_| matches!(signal, Signal::Pressed(_)))?];
        let topology = match parse_size(&form.typed()) {
            _ if edges == Edges::Open => Topology::Open,
            Ok(size) => Topology::new(edges, size),
            Err(reason) => {
                form.text = sentence(reason);
                return None;
            }
        };
        Some(Request::SetTopology { topology, may_lose_cells: false })
    }
}

struct Destination {
    earliest: u64,
    now: u64,
}

pub fn go_to(earliest: u64, now: u64) -> Dialog {
    let form = form("Go to", Field::offering("Generation", &now.to_string()), None, 2);
    Dialog::new(form, Destination { earliest, now }).primed(Signal::Typed)
}

impl Purpose for Destination {
    fn react(&mut self, Face { form, .. }: &mut Face, signal: Signal) -> Option<Request> {
        form.text = "Forward or back. +100 and -100 count from here.".into();
        if !matches!(signal, Signal::Pressed(_)) {
            return None;
        }
        let typed = form.typed().replace([',', ' ', '_'], "");
        let target = typed.parse().ok().map(|number: i64| match typed.starts_with(['+', '-']) {
            true => self.now.saturating_add_signed(number).max(self.earliest),
            false => number as u64,
        });
        form.text = format!("That is not a whole number from {} to 10^18.", self.earliest);
        target.filter(|target| (self.earliest..=World::LAST_GENERATION).contains(target)).map(Request::GoTo)
    }
}
