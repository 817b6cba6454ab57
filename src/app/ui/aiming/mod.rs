//! What is shown while the user finds a place for a piece: the lanes of the spaceships, and what the world would come to.
//!
//! Both are worked out in the background. A prediction is dropped the moment that the piece or the world changes.
//! Lanes stay true while the piece only moves or the world only runs, so they are kept through that.

pub mod bar;

use std::sync::Arc;

use super::context::UiContext;
use super::screen_layout::free_room;
use super::{Mode, Ui, dialog};
use crate::analysis::{Lane, Placement, Prediction};
use crate::app::action::StateSummary;
use crate::app::event::Outbox;
use crate::app::job::{Job, Lanes, RequestId};
use crate::app::model::{AimedPiece, UndoEntryId};
use crate::geom::{CellPos, VgaPos, VgaRect};
use crate::life::CellSet;
use crate::scene::Viewport;
use crate::vga::Framebuffer;

#[derive(Default)]
pub struct Aim {
    /// None if the piece or the world is too large to look into.
    placement: Option<Placement>,
    entry: UndoEntryId,
    is_running: bool,
    prediction: Option<Prediction>,
    prediction_request: Option<RequestId>,
    lanes: Lanes,
    /// The placement that lanes were last asked for.
    lanes_placement: Option<Placement>,
    /// This is set while the lanes are on their way.
    lanes_request: Option<RequestId>,
}

fn middle_of(piece: &CellSet) -> CellPos {
    piece.bounds().map(|bounds| bounds.centre()).unwrap_or_default()
}

impl Aim {
    fn sync(&mut self, new: Placement, entry: UndoEntryId, is_running: bool, outbox: &mut Outbox) {
        let old = self.placement.take();
        self.sync_lanes(&new, entry, outbox);
        let is_unchanged = old.is_some_and(|old| {
            Arc::ptr_eq(&old.beneath, &new.beneath) && old.piece == new.piece && old.mode == new.mode
        });
        if !is_unchanged || is_running != self.is_running {
            self.prediction = None;
            self.prediction_request =
                if is_running { None } else { Some(outbox.start(Job::Predict(new.clone()))) };
        }
        self.placement = Some(new);
        self.entry = entry;
        self.is_running = is_running;
    }

    /// Asks for new lanes when they may have changed, and meanwhile keeps those that are still true.
    fn sync_lanes(&mut self, new: &Placement, entry: UndoEntryId, outbox: &mut Outbox) {
        let old = self.lanes_placement.as_ref();
        let has_same_world = old.is_some_and(|old| Arc::ptr_eq(&old.beneath, &new.beneath));
        let has_same_shape = old.is_some_and(|old| old.piece.centred() == new.piece.centred());
        if has_same_world && has_same_shape {
            return;
        }
        let is_edited = entry != self.entry;
        // If every generation of a running world replaced the request, no answer might ever be taken.
        if has_same_shape && !is_edited && self.lanes_request.is_some() {
            return;
        }
        if !has_same_world && (is_edited || !has_same_shape) {
            self.lanes.beneath.clear();
        }
        self.lanes.of_piece = if has_same_shape { self.lanes_moved_to(new) } else { Vec::new() };
        self.lanes_placement = Some(new.clone());
        self.lanes_request = Some(outbox.start(Job::FindLanes(new.clone())));
    }

    pub fn on_lanes(&mut self, request: RequestId, lanes: Lanes) {
        if self.lanes_request == Some(request) {
            self.lanes_request = None;
            self.lanes = lanes;
        }
    }

    pub fn on_prediction(&mut self, request: RequestId, prediction: Prediction) {
        if self.prediction_request == Some(request) {
            self.prediction = Some(prediction);
        }
    }

    pub fn paint_bar(&self, screen: &mut Framebuffer, summary: &StateSummary) {
        bar::paint(screen, summary, &self.words());
    }

    pub fn lanes_beneath(&self) -> &[Lane] {
        &self.lanes.beneath
    }

    pub fn lanes_of_piece(&self) -> Vec<Lane> {
        self.placement.as_ref().map(|placement| self.lanes_moved_to(placement)).unwrap_or_default()
    }

    /// The piece's lanes, for the same piece in another place.
    fn lanes_moved_to(&self, placement: &Placement) -> Vec<Lane> {
        let Some(asked_for) = &self.lanes_placement else { return Vec::new() };
        let offset = middle_of(&placement.piece) - middle_of(&asked_for.piece);
        self.lanes.of_piece.iter().map(|lane| lane.moved(offset)).collect()
    }

    /// This is empty while the prediction is on its way.
    pub fn words(&self) -> String {
        match &self.prediction {
            Some(prediction) => prediction.to_string(),
            None if self.is_running => "pause, to see what the piece would do".into(),
            None => String::new(),
        }
    }
}

impl Ui {
    pub fn aim(&self) -> Option<&Aim> {
        self.aim.as_ref()
    }

    /// Keeps up with the piece and the world. In a challenge, the aiming is the user's task.
    pub fn sync_aim(&mut self, context: &mut UiContext) {
        let model = context.model;
        if !context.summary.is_placing {
            self.resting_cell = None;
        }
        if context.summary.is_in_challenge || self.mode.hides_world() {
            self.aim = None;
            return;
        }
        match self.aimed_piece(context) {
            None => self.aim = None,
            Some(AimedPiece::TooLarge) => {
                self.aim = Some(Aim { prediction: Some(Prediction::TooMuchWork), ..Aim::default() })
            }
            Some(AimedPiece::At(placement)) => {
                let entry = model.timeline().entry().id;
                self.aim.get_or_insert_default().sync(
                    placement,
                    entry,
                    context.summary.is_running,
                    context.outbox,
                );
            }
        }
    }

    fn aimed_piece(&self, context: &UiContext) -> Option<AimedPiece> {
        let cell = self.cell_of_piece(&context.summary, &context.viewport, context.census_area);
        context.model.editor().piece_being_aimed(context.model.timeline(), cell)
    }

    pub(super) fn try_nearby(&mut self, context: &mut UiContext) {
        match self.aimed_piece(context) {
            Some(AimedPiece::At(placement)) => self.open_dialog(dialog::nearby(placement, context)),
            _ => self.show_message("This world is too large to try a piece in"),
        }
    }

    /// The pixel of the picture that the pointer is on, unless a menu, a panel or a button is there.
    pub fn pointer_on_board(&self, summary: &StateSummary, census_area: Option<VgaRect>) -> Option<VgaPos> {
        let pixel = self.mouse.over_cells()?;
        let interface_pixel = summary.resolution.to_interface(pixel);
        let is_covered = matches!(self.mode, Mode::Menu(_))
            || pixel.y >= free_room(summary).area.bottom()
            || census_area.is_some_and(|area| area.contains(interface_pixel))
            || bar::action_at(summary, interface_pixel).is_some();
        if is_covered { None } else { Some(pixel) }
    }

    /// Where a floating piece is. While the pointer is away at a menu or a button, the piece waits where it last rested.
    pub fn cell_of_piece(
        &self,
        summary: &StateSummary,
        viewport: &Viewport,
        census_area: Option<VgaRect>,
    ) -> CellPos {
        if let Some(pixel) = self.pointer_on_board(summary, census_area) {
            return viewport.cell_at(pixel);
        }
        let resting_cell = self.resting_cell.filter(|&cell| viewport.visible().contains(cell));
        resting_cell.unwrap_or(viewport.cell_at(free_room(summary).area.centre()))
    }

    /// The pointer is about to move.
    pub(super) fn note_resting_cell(&mut self, context: &UiContext) {
        if self.mouse.has_rested()
            && let Some(pixel) = self.pointer_on_board(&context.summary, context.census_area)
        {
            self.resting_cell = Some(context.viewport.cell_at(pixel));
        }
    }
}
