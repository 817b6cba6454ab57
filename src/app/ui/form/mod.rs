//! The one shape that every dialog has: a title, some parts one below another, and a row of buttons.
//!
//! This file builds a form. `input` gives keys and clicks to its parts, `layout` places them and `paint` paints them.
//! Each kind of part has a file of its own.

mod button;
mod field;
mod input;
mod layout;
mod list;
#[cfg(any(test, target_family = "wasm"))]
mod outline;
mod paint;
mod period_map;
mod preview;
mod rule_diagrams;
mod text;
mod text_area;
mod tick_boxes;

use std::ops::{Index, IndexMut};
use std::time::Duration;

pub use button::Button;
pub use field::Field;
pub use input::FormEvent;
pub use list::{List, ListRow};
use period_map::PeriodMap;
pub use preview::PatternPreview;
use rule_diagrams::RuleDiagrams;
pub use text::Text;
pub use text_area::TextArea;
pub use tick_boxes::TickBoxes;

use crate::analysis::CellPeriods;
use crate::geom::VgaRect;
use crate::scene::chrome::PADDING;

const FRAME_WIDTH: i32 = 304;
/// The width of every part.
pub const CONTENT_WIDTH: i32 = FRAME_WIDTH - 2 * PADDING;

#[derive(Clone, Copy)]
enum Part {
    Field(FieldId),
    List(ListId),
    Text(TextId),
    TextArea(TextAreaId),
    TickBoxes(TickBoxesId),
    RuleDiagrams,
    PeriodMap,
}

/// The part that takes typing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TextFocus {
    Field(FieldId),
    TextArea(TextAreaId),
}

#[derive(Default)]
pub struct Form {
    pub title: String,
    /// Whether the title bar is red.
    pub is_alarm: bool,
    /// The screen that the form was last fitted to.
    screen: Option<VgaRect>,
    /// The order of the parts, from the top down.
    parts: Vec<Part>,
    fields: Vec<Field>,
    lists: Vec<List>,
    texts: Vec<Text>,
    text_areas: Vec<TextArea>,
    tick_boxes: Vec<TickBoxes>,
    rule_diagrams: Option<RuleDiagrams>,
    period_map: Option<PeriodMap>,
    /// The preview plays beside the list that leaves room for it.
    preview: Option<PatternPreview>,
    buttons: Vec<Button>,
    text_focus: Option<TextFocus>,
    /// The index of the button that Enter presses.
    focused_button: usize,
}

/// Defines the id of one kind of part. A dialog keeps the id that it gets on adding a part, and reaches the part again
/// as `form[id]`.
macro_rules! part_id {
    ($id:ident, $part:ident, $store:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $id(usize);

        impl Index<$id> for Form {
            type Output = $part;

            fn index(&self, id: $id) -> &$part {
                &self.$store[id.0]
            }
        }

        impl IndexMut<$id> for Form {
            fn index_mut(&mut self, id: $id) -> &mut $part {
                &mut self.$store[id.0]
            }
        }
    };
}

part_id!(FieldId, Field, fields);
part_id!(ListId, List, lists);
part_id!(TextId, Text, texts);
part_id!(TextAreaId, TextArea, text_areas);
part_id!(TickBoxesId, TickBoxes, tick_boxes);

impl Form {
    /// The first button has the focus at first, and is the one that a second click on a row presses.
    pub fn new(title: &str, buttons: &[Button]) -> Self {
        Self { title: title.into(), buttons: buttons.to_vec(), ..Self::default() }
    }

    /// The first field takes typing from the start.
    pub fn add_field(&mut self, field: Field) -> FieldId {
        let id = FieldId(self.fields.len());
        self.fields.push(field);
        self.parts.push(Part::Field(id));
        self.text_focus.get_or_insert(TextFocus::Field(id));
        id
    }

    /// The first list takes the arrow keys and the wheel.
    pub fn add_list(&mut self, list: List) -> ListId {
        let id = ListId(self.lists.len());
        self.lists.push(list);
        self.parts.push(Part::List(id));
        id
    }

    pub fn add_text(&mut self, text: Text) -> TextId {
        let id = TextId(self.texts.len());
        self.texts.push(text);
        self.parts.push(Part::Text(id));
        id
    }

    /// A form with a text area is there to be read, so nothing takes typing until the user clicks or presses Tab.
    pub fn add_text_area(&mut self, text_area: TextArea) -> TextAreaId {
        let id = TextAreaId(self.text_areas.len());
        self.text_areas.push(text_area);
        self.parts.push(Part::TextArea(id));
        self.text_focus = None;
        id
    }

    pub fn add_tick_boxes(&mut self, boxes: TickBoxes) -> TickBoxesId {
        let id = TickBoxesId(self.tick_boxes.len());
        self.tick_boxes.push(boxes);
        self.parts.push(Part::TickBoxes(id));
        id
    }

    pub fn add_rule_diagrams(&mut self) {
        self.rule_diagrams = Some(RuleDiagrams::new());
        self.parts.push(Part::RuleDiagrams);
    }

    pub fn add_period_map(&mut self, periods: CellPeriods) {
        self.period_map = Some(PeriodMap(periods));
        self.parts.push(Part::PeriodMap);
    }

    pub fn add_button(&mut self, button: Button) {
        self.buttons.push(button);
    }

    /// Adds a button at the end, or takes it away again.
    pub fn show_button(&mut self, button: Button, is_shown: bool) {
        self.buttons.retain(|&other| other != button);
        if is_shown {
            self.buttons.push(button);
        }
        self.focused_button = self.focused_button.min(self.buttons.len() - 1);
    }

    pub fn replace_button(&mut self, old: Button, new: Button) {
        if let Some(index) = self.index_of_button(old) {
            self.buttons[index] = new;
        }
    }

    pub fn focus_on(&mut self, button: Button) {
        if let Some(index) = self.index_of_button(button) {
            self.focused_button = index;
        }
    }

    fn index_of_button(&self, button: Button) -> Option<usize> {
        self.buttons.iter().position(|&other| other == button)
    }

    pub fn takes_text(&self) -> bool {
        self.text_focus.is_some()
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(preview) = &mut self.preview {
            preview.tick(elapsed);
        }
        if let Some(diagrams) = &mut self.rule_diagrams {
            diagrams.tick(elapsed);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let preview_wake = self.preview.as_ref().map(PatternPreview::next_wake);
        let diagrams_wake = self.rule_diagrams.as_ref().map(RuleDiagrams::next_wake);
        [preview_wake, diagrams_wake].into_iter().flatten().min()
    }
}
