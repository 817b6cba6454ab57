//! Describes a form as a [`Panel`], and takes the input that comes from one.

use super::{Form, FormEvent, List, Part, PeriodMap, TextArea, TickBoxes, rule_diagrams};
use crate::app::outline::{OutlineInput, Panel, PanelPart, PanelRow};
use crate::formats::printable;

/// Comments of more bytes than this would make a page slow, so only their start is shown, and cannot be edited.
const LONGEST_TEXT_AREA: usize = 100_000;

impl Form {
    pub fn outline(&self) -> Panel {
        let mut parts = Vec::new();
        for &part in &self.parts {
            parts.push(match part {
                Part::Field(id) => {
                    PanelPart::Field { label: self[id].label, text: self[id].characters.iter().collect() }
                }
                Part::List(id) => PanelPart::List { rows: list_rows(&self[id]) },
                Part::Text(id) => PanelPart::Text { text: self[id].words.clone() },
                Part::TextArea(id) => text_area_part(&self[id]),
                Part::TickBoxes(id) => PanelPart::Tabs { rows: tick_box_rows(&self[id]) },
                Part::PeriodMap => PanelPart::Text {
                    text: self.period_map.as_ref().map(PeriodMap::in_words).unwrap_or_default(),
                },
                Part::RuleDiagrams => PanelPart::Text { text: rules_in_words() },
            });
        }
        let buttons = self.buttons.iter().map(|button| button.label().into()).collect();
        Panel { title: self.title.clone(), is_modal: true, parts, buttons }
    }

    pub fn on_outline_input(&mut self, input: OutlineInput) -> Option<FormEvent> {
        match input {
            OutlineInput::Key(_) => None,
            OutlineInput::Button(index) => Some(FormEvent::Pressed(*self.buttons.get(index)?)),
            OutlineInput::Row { part, row } => self.choose_row(*self.parts.get(part)?, row),
            OutlineInput::Text { part, text } => self.replace_text(*self.parts.get(part)?, &text),
        }
    }

    fn choose_row(&mut self, part: Part, row: usize) -> Option<FormEvent> {
        if let Part::TickBoxes(id) = part {
            return self[id].toggle(row).then_some(FormEvent::Ticked);
        }
        let Part::List(id) = part else { return None };
        if self[id].rows.get(row)?.is_heading {
            return None;
        }
        let is_accepted = self[id].click_row(row);
        // The row may be out of view on the glass.
        self[id].select(Some(row));
        Some(if is_accepted { FormEvent::Pressed(self.buttons[0]) } else { FormEvent::Selected })
    }

    fn replace_text(&mut self, part: Part, text: &str) -> Option<FormEvent> {
        match part {
            Part::Field(id) => {
                self[id].suggest("");
                self[id].insert(text);
                Some(FormEvent::Typed)
            }
            Part::TextArea(id) => {
                let lines: Vec<String> = text.lines().map(printable).collect();
                self[id] = TextArea::new(&lines, self[id].rows_in_view);
                None
            }
            _ => None,
        }
    }
}

fn list_rows(list: &List) -> Vec<PanelRow> {
    let mut rows = Vec::new();
    for (index, row) in list.rows.iter().enumerate() {
        rows.push(PanelRow {
            text: row.text.clone(),
            detail: row.detail.clone(),
            is_heading: row.is_heading,
            is_selected: list.selected() == Some(index),
            is_dimmed: false,
        });
    }
    rows
}

fn tick_box_rows(boxes: &TickBoxes) -> Vec<PanelRow> {
    let mut rows = Vec::new();
    for (number, &is_ticked) in boxes.ticks.iter().enumerate() {
        rows.push(PanelRow {
            text: format!("{} {number}", boxes.label),
            is_selected: is_ticked,
            is_dimmed: !boxes.is_enabled,
            ..PanelRow::default()
        });
    }
    rows
}

fn text_area_part(text_area: &TextArea) -> PanelPart {
    let mut text = text_area.lines().join("\n");
    if text.len() <= LONGEST_TEXT_AREA {
        return PanelPart::TextArea { label: "Comments", text };
    }
    text.truncate(text.floor_char_boundary(LONGEST_TEXT_AREA));
    PanelPart::Text { text: text + "…" }
}

fn rules_in_words() -> String {
    rule_diagrams::DIAGRAMS.map(|diagram| format!("{}: {}", diagram.name, diagram.text)).join("\n")
}
