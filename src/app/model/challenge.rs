//! Playing a challenge: entering and leaving it, asking for verdicts, and remembering progress.
//!
//! A challenge has a timeline of its own. The user's world is set aside meanwhile, whole, and nothing is autosaved.

use std::sync::Arc;

use super::Model;
use super::editor::Editor;
use super::news::News;
use super::pace::Pace;
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::app::event::Outbox;
use crate::app::job::{Job, Outcome, RequestId};
use crate::app::rate::Rate;
use crate::app::{ChallengeRecord, Origin, RecordChange};
use crate::formats::challenge::{Challenge, Course};
use crate::formats::{self, Format};
use crate::judge::{Additions, Verdict};
use crate::life::{Credits, Pattern, WorldError};

/// A run starts slowly enough to follow each generation.
const FIRST_RATE: Rate = Rate { fps: 6, speed: 1 };
/// A longer run goes faster, so that its verdict comes after about this many seconds.
const SECONDS_TO_VERDICT: u64 = 4;
const FASTEST_FPS: u64 = 60;
/// The bytes of the longest attempt that is remembered. All the records share one small file.
const LONGEST_ATTEMPT: usize = 16 << 10;

pub struct OpenChallenge {
    pub course: Course,
    /// What the user has added, in the present undo entry.
    pub additions: Additions,
    /// Whether the user has set the speed, which then stays as it is.
    pub(super) has_chosen_rate: bool,
    pub(super) is_attempt_stored: bool,
    /// The place in the allowance of the kind of piece that was last taken.
    pub(super) kind_in_hand: usize,
    /// The labels stay even while the board is empty, when an undo entry has no credits.
    pub(super) credits: Arc<Credits>,
    key: String,
    judging: Judging,
    own_world: OwnWorld,
}

/// What leaving the challenge puts back.
struct OwnWorld {
    timeline: Timeline,
    editor: Editor,
    pace: Pace,
}

/// The verdict on one undo entry. It is asked for when the entry first runs, and told when the run has shown it.
#[derive(Default)]
struct Judging {
    entry: UndoEntryId,
    request: Option<RequestId>,
    verdict: Option<Verdict>,
    is_told: bool,
}

impl OpenChallenge {
    pub fn challenge(&self) -> &Arc<Challenge> {
        self.course.present()
    }

    /// None until the board has run far enough to show it.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.judging.verdict.as_ref().filter(|_| self.judging.is_told)
    }
}

impl Model {
    pub fn challenge(&self) -> Option<&OpenChallenge> {
        self.challenge.as_ref()
    }

    pub fn record_of(&self, challenge: &Challenge) -> Option<&ChallengeRecord> {
        self.records.get(&challenge.key())
    }

    pub(super) fn begin_challenge(&mut self, course: Course) -> Result<News, WorldError> {
        let challenge = course.present();
        let additions = self.last_attempt_at(challenge).unwrap_or_else(|| Additions::none(challenge));
        let world = additions.board(challenge).to_world(self.world().memory_limit())?;
        let credits = Arc::new(challenge.pattern.credits.clone());
        let origin = Origin { credits: credits.clone(), ..Origin::default() };

        self.put_own_world_back();
        let timeline = self.timeline.temporary(world, origin);
        let own_world = OwnWorld {
            timeline: std::mem::replace(&mut self.timeline, timeline),
            editor: std::mem::take(&mut self.editor),
            pace: std::mem::replace(&mut self.pace, Pace::new(FIRST_RATE, false)),
        };
        self.challenge = Some(OpenChallenge {
            key: challenge.key(),
            course,
            credits,
            additions,
            has_chosen_rate: false,
            is_attempt_stored: true,
            kind_in_hand: 0,
            judging: Judging::default(),
            own_world,
        });
        Ok(News::ChallengeBegun)
    }

    /// None if there is none, or it is not allowed any more.
    fn last_attempt_at(&self, challenge: &Challenge) -> Option<Additions> {
        let text = self.record_of(challenge)?.attempt.clone();
        let cells = formats::read(text.into(), None).ok()?.pattern.cells.listed().ok()?.into_owned();
        Additions::find(challenge, &challenge.board(&cells, challenge.row_as_given())).ok()
    }

    /// Does nothing unless a challenge is open.
    pub(super) fn leave_challenge(&mut self) {
        if self.challenge.is_some() {
            self.put_own_world_back();
            self.announce(News::ChallengeLeft);
        }
    }

    fn put_own_world_back(&mut self) {
        let Some(OpenChallenge { own_world, .. }) = self.challenge.take() else { return };
        self.timeline.restore(own_world.timeline);
        self.editor = own_world.editor;
        self.pace = own_world.pace;
    }

    /// Stores the attempt once an edit is finished.
    pub(super) fn store_attempt(&mut self, outbox: &mut Outbox) {
        let Some(open) = &mut self.challenge else { return };
        if open.is_attempt_stored || self.editor.is_drawing() {
            return;
        }
        open.is_attempt_stored = true;
        let cells = open.additions.cells.clone();
        let mut attempt = String::new();
        if !cells.is_empty() {
            let rule = open.challenge().pattern.rule;
            attempt = Format::lossless_text(&Pattern { cells: cells.into(), rule, ..Pattern::default() });
        }
        if attempt.len() > LONGEST_ATTEMPT {
            self.report_record_failure("this attempt is too large to be remembered; Save keeps it".into());
            return;
        }
        self.change_record(RecordChange::Attempt(attempt), outbox);
    }

    fn change_record(&mut self, change: RecordChange, outbox: &mut Outbox) {
        let Some(open) = &self.challenge else { return };
        let record = self.records.entry(open.key.clone()).or_default();
        let before = record.clone();
        record.apply(&change);
        if *record != before {
            outbox.start(Job::KeepRecord(open.key.clone(), change));
        }
    }

    pub(super) fn on_record_kept(&mut self, outcome: Outcome<()>) {
        if let Err(cause) = outcome {
            self.report_record_failure(cause);
        }
    }

    /// The user is told of each cause once, and not at every click.
    fn report_record_failure(&mut self, cause: String) {
        if self.last_record_failure.as_ref() != Some(&cause) {
            self.last_record_failure = Some(cause.clone());
            self.news.push(News::Refused(cause));
        }
    }

    /// Asks for the verdict once the board runs, and tells it once the run has shown it.
    pub(super) fn sync_verdict(&mut self, outbox: &mut Outbox) {
        let Some(open) = &mut self.challenge else { return };
        let entry = self.timeline.entry();
        if open.judging.entry != entry.id {
            open.judging = Judging { entry: entry.id, ..Judging::default() };
            self.pace.restore_rate();
        }
        let judging = &mut open.judging;
        if entry.has_run() && judging.request.is_none() {
            let challenge = open.course.present().clone();
            let answer = Box::new(open.additions.board(&challenge));
            judging.request = Some(outbox.start(Job::Judge { challenge, answer }));
        }
        let Some(verdict) = &judging.verdict else { return };
        let is_evident = entry.has_run() && entry.world().generation() >= verdict.evident_at;
        let was_told = std::mem::replace(&mut judging.is_told, is_evident);
        if is_evident && !was_told {
            let verdict = verdict.clone();
            self.announce_verdict(&verdict, outbox);
        }
    }

    fn announce_verdict(&mut self, verdict: &Verdict, outbox: &mut Outbox) {
        self.news.push(News::Judged);
        if !verdict.has_passed {
            return;
        }
        let scoring = self.challenge.as_ref().and_then(|open| open.challenge().scoring);
        let score = verdict.score.zip(scoring.map(|scoring| scoring.measure));
        self.change_record(RecordChange::Solved { score }, outbox);
    }

    pub(super) fn on_verdict(&mut self, request: RequestId, verdict: Verdict) {
        let Some(open) = self.challenge.as_mut().filter(|open| open.judging.request == Some(request)) else {
            return;
        };
        if !open.has_chosen_rate {
            self.pace.set_rate_for_this_world(rate_to_reach(verdict.evident_at));
        }
        open.judging.verdict = Some(verdict);
    }
}

fn rate_to_reach(generation: u64) -> Rate {
    let per_second = generation / SECONDS_TO_VERDICT;
    Rate {
        fps: per_second.clamp(FIRST_RATE.fps.into(), FASTEST_FPS) as u32,
        speed: (per_second / FASTEST_FPS).max(1),
    }
}
