//! The words and the buttons of the panel while a challenge is open.

use super::{Aside, Lesson, LessonButton, lines_needed};
use crate::app::Platform;
use crate::app::action::{Action, PieceChange, StateSummary, UiAction, WorldAction};
use crate::app::model::{Model, OpenChallenge};
use crate::app::ui::Ui;
use crate::app::ui::words::cells_in_words;
use crate::formats::challenge::{Challenge, Measure, Scoring};
use crate::judge::Verdict;
use crate::life::Turn;
use crate::scene::text::{capitalised, shortened};

const MOST_LINES: usize = 10;
/// The pixels that the name of a piece may take on its button.
const PIECE_NAME_WIDTH: i32 = 56;

/// The panel is as tall as the longest text needs, so that the board does not move when a hint is shown.
pub fn lines_for_challenge(challenge: &Challenge) -> usize {
    let has_aside = challenge.circuit().is_some();
    let texts = challenge.hints.iter().chain([&challenge.text]);
    texts.map(|text| lines_needed(text, has_aside, MOST_LINES)).max().unwrap_or(0)
}

impl Ui {
    pub(super) fn challenge_lesson(
        &self,
        open: &OpenChallenge,
        model: &Model,
        summary: &StateSummary,
    ) -> Lesson {
        let challenge = open.challenge();
        let record = model.record_of(challenge);
        let own_best = record.and_then(|record| record.best);
        let mut lesson = Lesson {
            title: challenge.title.clone(),
            note: what_is_left(open),
            text: challenge.text.clone(),
            aside: model.circuit().and_then(|live| Aside::truth_table(live, open.verdict())),
            board_buttons: self.board_buttons(open, model, summary),
            course_buttons: self.course_buttons(open, record.is_some_and(|record| record.is_solved)),
            ..Lesson::default()
        };
        if summary.is_placing {
            let verb = if summary.platform == Platform::TouchScreen { "Tap" } else { "Click" };
            lesson.note = format!("{verb} to put it down");
        } else if let Some(best) = challenge.scoring.and_then(|scoring| scoring.best) {
            lesson.note += &format!(" · Record {best}");
        } else if let Some(best) = own_best {
            lesson.note += &format!(" · Your best {best}");
        }

        if let Some((index, hint)) =
            self.hint_index.and_then(|index| Some((index, challenge.hints.get(index)?)))
        {
            lesson.note = format!("Hint {} of {}", index + 1, challenge.hints.len());
            lesson.text = hint.clone();
        } else if let Some(verdict) = open.verdict() {
            lesson.text = verdict_in_words(verdict, challenge.scoring, own_best);
            if !verdict.has_passed && challenge.circuit().is_some() {
                lesson.text += " Choose an input's box to switch it.";
            }
            lesson.has_passed = Some(verdict.has_passed);
        }
        lesson
    }

    fn board_buttons(
        &self,
        open: &OpenChallenge,
        model: &Model,
        summary: &StateSummary,
    ) -> Vec<LessonButton> {
        if summary.is_placing {
            return piece_buttons(open, model);
        }
        let challenge = open.challenge();
        let mut buttons = Vec::new();
        if model.timeline().entry().has_run() {
            let has_failed = open.verdict().is_some_and(|verdict| !verdict.has_passed);
            buttons.push(LessonButton::run_or_pause(summary));
            buttons.push(
                LessonButton::new("Try again", Action::World(WorldAction::BackToStart)).lit_if(has_failed),
            );
        } else {
            let next_piece = model.next_kind_of_piece().map(|kind| &challenge.allowance.pieces[kind]);
            let has_added = !open.additions.cells.is_empty();
            buttons.push(LessonButton::run_or_pause(summary).lit_if(has_added && next_piece.is_none()));
            if let Some(piece) = next_piece {
                let label = format!("Place {}", shortened(&piece.name.replace('-', " "), PIECE_NAME_WIDTH));
                buttons.push(LessonButton::new(label, Action::World(WorldAction::TakePiece)).lit_if(true));
            }
            if has_added {
                buttons.push(LessonButton::new("Clear", Action::World(WorldAction::ClearAttempt)));
            }
        }
        // Hint comes second, so that it stays in one place while the others come and go.
        if !challenge.hints.is_empty() {
            let is_last_hint = self.hint_index == Some(challenge.hints.len() - 1);
            buttons.insert(
                1,
                LessonButton::new(if is_last_hint { "Task" } else { "Hint" }, Action::Ui(UiAction::Hint)),
            );
        }
        buttons
    }

    fn course_buttons(&self, open: &OpenChallenge, is_solved: bool) -> Vec<LessonButton> {
        let mut buttons = Vec::new();
        if self.is_trying_draft {
            buttons.push(LessonButton::new("Save task", Action::Ui(UiAction::SaveChallenge)));
            buttons.push(LessonButton::new("Link", Action::Ui(UiAction::CopyLink)));
        } else {
            if is_solved && open.course.index() + 1 < open.course.challenges().len() {
                let has_passed = open.verdict().is_some_and(|verdict| verdict.has_passed);
                let next = Action::Ui(UiAction::TurnPage { forward: true });
                buttons.push(LessonButton::new("Next", next).lit_if(has_passed));
            }
            buttons.push(LessonButton::new("List", Action::Ui(UiAction::Challenges)));
        }
        buttons.push(LessonButton::new("Leave", Action::Ui(UiAction::EndLesson)));
        buttons
    }
}

fn piece_buttons(open: &OpenChallenge, model: &Model) -> Vec<LessonButton> {
    let change = |change| Action::World(WorldAction::Piece(change));
    let mut buttons = vec![
        LessonButton::new("Flip", change(PieceChange::Turn(Turn::FlipX))),
        LessonButton::new("Rotate", change(PieceChange::Turn(Turn::Clockwise))),
    ];
    let pieces = &open.challenge().allowance.pieces;
    if pieces.iter().any(|piece| piece.phases.len() > 1) {
        buttons.push(LessonButton::new("Step it", change(PieceChange::Step)));
    }
    if pieces.len() > 1 && model.next_kind_of_piece().is_some() {
        buttons.push(LessonButton::new("Other", Action::World(WorldAction::TakePiece)));
    }
    buttons.push(LessonButton::new("Put away", Action::Ui(UiAction::Deselect)));
    buttons
}

/// Such as "2 cells left".
fn what_is_left(open: &OpenChallenge) -> String {
    let allowance = &open.challenge().allowance;
    let count = |number: u64, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let mut parts = Vec::new();
    if !allowance.pieces.is_empty() {
        let pieces = (0..allowance.pieces.len()).map(|kind| open.additions.pieces_left(allowance, kind));
        parts.push(count(pieces.sum(), "piece"));
    }
    match open.additions.cells_left(allowance) {
        None if parts.is_empty() => {
            return format!("{} added", count(open.additions.cells.population(), "cell"));
        }
        Some(cells) if parts.is_empty() || allowance.cells != Some(0) => parts.push(count(cells, "cell")),
        _ => {}
    }
    format!("{} left", parts.join(", "))
}

fn verdict_in_words(verdict: &Verdict, scoring: Option<Scoring>, own_best: Option<u64>) -> String {
    let reason = capitalised(&verdict.reason);
    if !verdict.has_passed {
        return format!("Not yet. {reason}.");
    }
    let (Some(score), Some(scoring)) = (verdict.score, scoring) else { return format!("Solved! {reason}.") };
    let score_in_words = match scoring.measure {
        Measure::Cells => format!("Solved with {}", cells_in_words(score.into())),
        Measure::Lifespan => format!("Solved, in {score} generations"),
    };
    let kind_of_best = if scoring.is_proved { "possible" } else { "known" };
    let mut comparison = match scoring.best {
        Some(best) if best == score => format!(" That is the best {kind_of_best}."),
        Some(best) if scoring.measure.is_better(score, best) => {
            format!(" That beats the best known, {best}.")
        }
        Some(best) => format!(" The best {kind_of_best} is {best}."),
        None => String::new(),
    };
    if let Some(own_best) = own_best.filter(|&own_best| own_best != score) {
        comparison += &format!(" Yours is {own_best}.");
    }
    format!("{score_in_words}!{comparison} {reason}.")
}
