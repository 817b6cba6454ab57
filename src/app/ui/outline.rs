//! Describes the interface as an [`Outline`], and takes the input that comes from one.

use super::Ui;
use super::aiming::Aim;
use super::context::UiContext;
use super::gallery::{Gallery, GalleryInput};
use super::lesson::{Lesson, LessonButton};
use super::menu::OpenMenu;
use super::mode::Mode;
use super::screen_layout::free_room;
use crate::app::action::{Action, MENUS, PieceChange, StateSummary, UiAction, ViewAction, WorldAction};
use crate::app::input::Pointer;
use crate::app::model::{Command, LiveCensus, Model};
use crate::app::outline::{Outline, OutlineInput, Panel, PanelPart, PanelRow};
use crate::app::view_command::ViewCommand;
use crate::geom::{CellPos, VgaRect};
use crate::life::Turn;
use crate::scene::text::capitalised;

type LabelledAction = (&'static str, Action);

const KEYS: [LabelledAction; 8] = [
    ("Run", Action::World(WorldAction::RunOrPause)),
    ("Back", Action::World(WorldAction::StepBack)),
    ("Step", Action::World(WorldAction::Step)),
    ("New soup", Action::World(WorldAction::NewSoup)),
    ("Zoom out", Action::View(ViewAction::Zoom { closer: false })),
    ("Zoom in", Action::View(ViewAction::Zoom { closer: true })),
    ("Undo", Action::World(WorldAction::Undo)),
    ("Menu", Action::Ui(UiAction::MenuBar)),
];

const PIECE_TOOLS: [LabelledAction; 6] = [
    ("Flip", piece_action(PieceChange::Turn(Turn::FlipX))),
    ("Rotate", piece_action(PieceChange::Turn(Turn::Clockwise))),
    ("Step it", piece_action(PieceChange::Step)),
    ("Try nearby", Action::Ui(UiAction::TryNearby)),
    ("Paste mode", Action::World(WorldAction::NextPasteMode)),
    ("Cancel", Action::Ui(UiAction::Dismiss)),
];

const SELECTION_TOOLS: [LabelledAction; 9] = [
    ("Left", piece_action(PieceChange::Nudge(CellPos::new(-1, 0)))),
    ("Up", piece_action(PieceChange::Nudge(CellPos::new(0, -1)))),
    ("Down", piece_action(PieceChange::Nudge(CellPos::new(0, 1)))),
    ("Right", piece_action(PieceChange::Nudge(CellPos::new(1, 0)))),
    ("Flip", piece_action(PieceChange::Turn(Turn::FlipX))),
    ("Rotate", piece_action(PieceChange::Turn(Turn::Clockwise))),
    ("Copy", Action::World(WorldAction::Copy)),
    ("Clear", Action::World(WorldAction::ClearSelection)),
    ("Done", Action::Ui(UiAction::Dismiss)),
];

/// The place of the titles among the parts of a menu's panel. The items follow them.
const MENU_TITLES_PART: usize = 0;

/// A longer list would make a page slow. The gallery on the glass has them all.
const MOST_FINDS_LISTED: usize = 200;

const fn piece_action(change: PieceChange) -> Action {
    Action::World(WorldAction::Piece(change))
}

/// What the panel shows while no menu or dialog is open.
enum BoardPanel<'a> {
    Seeking,
    Tools { title: &'static str, tools: &'static [LabelledAction], aim: Option<&'a Aim> },
    Census(&'a LiveCensus),
    Gallery(&'a Gallery),
    Lesson(Lesson),
}

impl Ui {
    pub fn outline(&self, model: &Model, summary: &StateSummary) -> Outline {
        let mut keys = labels(&keys_for(summary));
        if summary.is_running {
            keys[0] = "Pause";
        }
        let panel = match &self.mode {
            Mode::Dialog { dialog, .. } => Some(dialog.form.outline()),
            Mode::Menu(menu) => Some(menu_panel(*menu, summary)),
            Mode::Off { .. } => None,
            Mode::Board | Mode::Seeking => self.board_panel(model, summary).map(describe),
        };
        Outline { message: self.message.as_ref().map(|message| message.text.clone()), keys, panel }
    }

    /// The input may be for an outline that has since changed, so every number in it is checked.
    pub fn on_outline_input(&mut self, input: OutlineInput, context: &mut UiContext) {
        // The last place that a finger touched is not where a zoom or a paste is wanted.
        self.mouse.leave_window(context);
        match (&mut self.mode, input) {
            (Mode::Off { .. }, _) => self.mode.toggle_power(),
            (Mode::Dialog { dialog, .. }, input) => {
                if let Some(form_event) = dialog.form.on_outline_input(input) {
                    let change = dialog.on_form_event(form_event, context);
                    self.apply(change, context);
                }
            }
            (Mode::Menu(menu), input) => {
                let menu = *menu;
                self.on_input_in_menu(menu, input, context);
            }
            (_, OutlineInput::Key(index)) => match keys_for(&context.summary).get(index) {
                Some((_, Action::Ui(UiAction::MenuBar))) => {
                    self.open_menu(self.clicked_menu.unwrap_or(0), None)
                }
                Some(&(_, action)) => self.choose(action, context),
                None => {}
            },
            (_, input) => self.on_input_in_board_panel(input, context),
        }
    }

    /// Whether the pointer is on the picture, and not on the menu bar, the panel at the bottom or the case. The
    /// strip of the census counts, since its table may leave most of that uncovered.
    pub fn is_over_cells(&self, pointer: Pointer, summary: &StateSummary) -> bool {
        let above_footer = VgaRect { height: free_room(summary).area.bottom(), ..summary.resolution.area() };
        above_footer.contains(pointer.vga) && !self.mouse.is_under_menu_bar(pointer.vga)
    }

    fn board_panel<'a>(&'a self, model: &'a Model, summary: &StateSummary) -> Option<BoardPanel<'a>> {
        if let Mode::Seeking = self.mode {
            Some(BoardPanel::Seeking)
        } else if summary.is_placing && !summary.is_in_challenge {
            Some(BoardPanel::Tools { title: "Placing", tools: &PIECE_TOOLS, aim: self.aim() })
        } else if model.editor().selection().is_some() {
            Some(BoardPanel::Tools { title: "Selection", tools: &SELECTION_TOOLS, aim: self.aim() })
        } else if let Some(census) = model.census() {
            Some(BoardPanel::Census(census))
        } else if let Some(gallery) = self.gallery() {
            Some(BoardPanel::Gallery(gallery))
        } else {
            self.lesson(model, summary).map(BoardPanel::Lesson)
        }
    }

    fn on_input_in_board_panel(&mut self, input: OutlineInput, context: &mut UiContext) {
        match (self.board_panel(context.model, &context.summary), input) {
            (Some(BoardPanel::Seeking), OutlineInput::Button(_)) => context.command(Command::CancelSeek),
            (Some(BoardPanel::Tools { tools, .. }), OutlineInput::Button(index)) => {
                // Dismissing would otherwise close only the message.
                self.message = None;
                if let Some(&(_, action)) = tools.get(index) {
                    self.choose(action, context);
                }
            }
            (Some(BoardPanel::Census(_)), OutlineInput::Row { row, .. }) => {
                context.view_command(ViewCommand::ChooseCensusRow(row));
            }
            (Some(BoardPanel::Census(_)), OutlineInput::Button(_)) => {
                context.command(Command::Act(WorldAction::ToggleCensus));
            }
            (Some(BoardPanel::Gallery(_)), OutlineInput::Row { row, .. }) => {
                self.on_gallery_input(GalleryInput::Choose(row), context);
            }
            (Some(BoardPanel::Gallery(gallery)), OutlineInput::Button(index)) => {
                if let Some(&(_, action)) = gallery.labelled_actions().get(index) {
                    self.choose(action, context);
                }
            }
            (Some(BoardPanel::Lesson(lesson)), OutlineInput::Button(index)) => {
                if let Some(button) = buttons_beyond_keys(&lesson).nth(index) {
                    self.choose(button.action, context);
                }
            }
            _ => {}
        }
    }

    fn on_input_in_menu(&mut self, menu: OpenMenu, input: OutlineInput, context: &mut UiContext) {
        match input {
            OutlineInput::Row { part: MENU_TITLES_PART, row } => self.open_menu(row % MENUS.len(), None),
            OutlineInput::Row { row, .. } => {
                if let Some(item) = MENUS[menu.index].items(menu.platform).nth(row) {
                    self.choose(item.action, context);
                }
            }
            _ => self.mode.close_menu(),
        }
    }
}

fn describe(panel: BoardPanel) -> Panel {
    let (title, parts, buttons) = match panel {
        BoardPanel::Seeking => ("Going to a generation", Vec::new(), vec!["Stop"]),
        BoardPanel::Tools { title, tools, aim } => {
            let prediction = aim.map(|aim| PanelPart::Text { text: capitalised(aim.words()) });
            (title, Vec::from_iter(prediction), labels(tools))
        }
        BoardPanel::Census(census) => ("Census", census_parts(census), vec!["Close"]),
        BoardPanel::Gallery(gallery) => return gallery_panel(gallery),
        BoardPanel::Lesson(lesson) => return lesson_panel(&lesson),
    };
    Panel {
        title: title.into(),
        is_modal: false,
        parts,
        buttons: buttons.into_iter().map(String::from).collect(),
    }
}

fn gallery_panel(gallery: &Gallery) -> Panel {
    let chosen_index = gallery.chosen_index();
    let mut rows = Vec::new();
    for (index, find) in gallery.finds().iter().take(MOST_FINDS_LISTED).enumerate() {
        rows.push(PanelRow {
            text: find.name.clone(),
            detail: find.count.to_string(),
            is_selected: chosen_index == Some(index),
            ..PanelRow::default()
        });
    }
    Panel {
        title: gallery.title(),
        is_modal: false,
        parts: vec![PanelPart::List { rows }],
        buttons: labels(&gallery.labelled_actions()).into_iter().map(String::from).collect(),
    }
}

fn lesson_panel(lesson: &Lesson) -> Panel {
    let mut parts = vec![PanelPart::Text { text: lesson.text.clone() }];
    parts.extend(lesson.aside.as_ref().map(|aside| PanelPart::Text { text: aside.in_words() }));
    Panel {
        title: format!("{}, {}", lesson.title, lesson.note),
        is_modal: false,
        parts,
        buttons: buttons_beyond_keys(lesson).map(|button| button.label.clone()).collect(),
    }
}

/// The large keys are in view beside the panel, so it does not repeat them.
fn buttons_beyond_keys(lesson: &Lesson) -> impl Iterator<Item = &LessonButton> {
    lesson.buttons().filter(|button| KEYS.iter().all(|&(_, action)| action != button.action))
}

/// In a challenge, a slip of the finger must not start a soup, which would end it.
fn keys_for(summary: &StateSummary) -> [LabelledAction; 8] {
    KEYS.map(|key| match key {
        (_, Action::World(WorldAction::NewSoup)) if summary.is_in_challenge => {
            ("Rewind", Action::World(WorldAction::BackToStart))
        }
        _ => key,
    })
}

fn labels(actions: &[LabelledAction]) -> Vec<&'static str> {
    actions.iter().map(|&(label, _)| label).collect()
}

fn menu_panel(menu: OpenMenu, summary: &StateSummary) -> Panel {
    let mut titles = Vec::new();
    for (index, other) in MENUS.iter().enumerate() {
        titles.push(PanelRow {
            text: other.title.into(),
            is_selected: index == menu.index,
            ..PanelRow::default()
        });
    }
    let mut items = Vec::new();
    for (row, item) in MENUS[menu.index].items(menu.platform).enumerate() {
        items.push(PanelRow {
            text: item.label.into(),
            detail: if item.is_checked(summary) { "✓".into() } else { String::new() },
            is_heading: false,
            is_selected: menu.lit_row == Some(row),
            is_dimmed: item.why_unavailable(summary).is_some(),
        });
    }
    let parts = vec![PanelPart::Tabs { rows: titles }, PanelPart::List { rows: items }];
    Panel { title: "Menu".into(), is_modal: true, parts, buttons: vec!["Close".into()] }
}

fn census_parts(census: &LiveCensus) -> Vec<PanelPart> {
    let census = match census.latest() {
        Ok(census) => census,
        Err(reason) => return vec![PanelPart::Text { text: capitalised(reason) }],
    };
    let mut rows = Vec::new();
    for entry in &census.entries {
        rows.push(PanelRow {
            text: entry.name_or_code().into(),
            detail: entry.count().to_string(),
            ..PanelRow::default()
        });
    }
    let mut remarks = Vec::new();
    for alike_guns in census.guns.chunk_by(|one, other| one == other) {
        remarks.push(format!("{} {}", alike_guns.len(), alike_guns[0]));
    }
    remarks.push(format!("Cells still active: {}", census.active));
    vec![PanelPart::List { rows }, PanelPart::Text { text: remarks.join("\n") }]
}
