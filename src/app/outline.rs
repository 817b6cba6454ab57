//! What is on the glass, in words.
//!
//! A row of a menu is ten pixels high, which is too small for a finger, and a screen reader cannot read pixels at all.
//! So a web page asks for an [`Outline`], shows it with the browser's own buttons and fields, and sends back what the
//! user does with those as [`OutlineInput`]. The menus and dialogs stay the app's own.

use serde::{Deserialize, Serialize};

use super::App;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outline {
    pub message: Option<String>,
    /// The labels of the large keys beside the monitor.
    pub keys: Vec<&'static str>,
    pub panel: Option<Panel>,
}

/// A menu, a dialog, a page of a tour, a challenge, the census, the gallery, or the tools for a selection.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Panel {
    pub title: String,
    /// Whether the panel has all the input, so that the large keys do nothing.
    pub is_modal: bool,
    pub parts: Vec<PanelPart>,
    pub buttons: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PanelPart {
    Text {
        text: String,
    },
    Field {
        label: &'static str,
        text: String,
    },
    TextArea {
        label: &'static str,
        text: String,
    },
    List {
        rows: Vec<PanelRow>,
    },
    /// The titles of the menus, or boxes to tick, side by side.
    Tabs {
        rows: Vec<PanelRow>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PanelRow {
    pub text: String,
    pub detail: String,
    pub is_heading: bool,
    pub is_selected: bool,
    pub is_dimmed: bool,
}

/// What the user did. Each number is a place in one of the outline's lists.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OutlineInput {
    Key(usize),
    Button(usize),
    Row { part: usize, row: usize },
    Text { part: usize, text: String },
}

impl App {
    pub fn outline(&self) -> Outline {
        let mut outline = self.ui.outline(&self.model, &self.summary());
        // The demo hides the world, and so whatever is about the world.
        if self.demo.is_some() {
            outline.panel = outline.panel.filter(|panel| panel.is_modal);
        }
        outline
    }

    /// The effects come with the next [`Self::update`].
    pub fn on_outline_input(&mut self, input: OutlineInput) {
        self.view.skip_intro();
        // As with any key, the first press only ends the demo.
        if self.demo.take().is_none() {
            self.call_ui(|ui, context| ui.on_outline_input(input, context));
        }
        self.deliver_news();
    }
}
