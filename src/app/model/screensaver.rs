//! Auto: once a soup has settled, it fades out and a new one takes its place.

use std::time::Duration;

use super::news::{Arrival, News};
use super::{Model, worlds};

impl Model {
    /// Whether soups are following each other by themselves, which a stray click must not put an end to.
    pub fn is_screensaver(&self) -> bool {
        self.may_replace_soup() && self.pace.is_running()
    }

    pub(super) fn toggle_auto(&mut self) -> News {
        self.is_auto = !self.is_auto;
        // A soup that is finished already is about to fade, and its end explains that better.
        if self.is_soup_due_for_replacing()
            && let Some(settled) = self.settling.settled_news()
        {
            return settled;
        }
        News::Auto(self.is_auto)
    }

    pub(super) fn tick_screensaver(&mut self, elapsed: Duration) {
        if self.is_advancing() && self.is_soup_due_for_replacing() {
            self.fade_out.tick(elapsed);
        } else {
            self.fade_out.reset();
        }
        if self.fade_out.is_over() {
            self.replace_soup();
        }
    }

    /// The screensaver never takes away what the user drew, opened, or is working on.
    fn may_replace_soup(&self) -> bool {
        self.is_auto && self.origin().is_plain_soup() && !self.editor.is_in_use()
    }

    fn is_soup_due_for_replacing(&self) -> bool {
        self.may_replace_soup() && self.settling.is_soup_finished(self.world().generation())
    }

    /// Starts the screensaver's next soup in place of the last, so that it leaves no trail of soups to undo.
    pub(super) fn replace_soup(&mut self) {
        self.fade_out.reset();
        let seed = self.next_seed();
        match worlds::make_soup(&self.timeline, self.timeline.entry().recipe, seed) {
            Ok((world, origin)) => {
                self.timeline.begin_in_place(world, origin);
                self.announce(Arrival::NextSoup.into());
            }
            Err(error) => self.stop(error),
        }
    }
}
