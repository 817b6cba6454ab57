//! Copy as link: gathers what a link is to hold, and tells how the copying went.

use super::context::UiContext;
use super::{Ui, dialog};
use crate::app::job::{Job, LinkCopied, LinkRequest, LinkedSoup, Outcome};
use crate::app::model::Model;
use crate::life::Symmetry;

impl Ui {
    pub(super) fn copy_link(&mut self, context: &mut UiContext) {
        let Some(site) = self.site.clone() else { return };
        let request = LinkRequest {
            site,
            snapshot: context.model.timeline().snapshot(),
            soup: untouched_soup(context.model),
            challenge: context.model.challenge().map(|open| open.challenge().clone()),
            picture: context.picture_settings(),
            is_following: context.summary.is_following,
            is_paused: !context.summary.is_running,
        };
        context.outbox.start(Job::CopyLink(Box::new(request)));
    }

    pub(super) fn on_link_copied(&mut self, outcome: Outcome<LinkCopied>) {
        match outcome {
            Ok(LinkCopied::Done { characters }) => {
                self.show_message(format!("A link of {characters} characters is on the clipboard"));
            }
            Ok(LinkCopied::TooLong) => self.mode.open_dialog(dialog::link_too_long()),
            Err(cause) => self.show_message(cause),
        }
    }
}

fn untouched_soup(model: &Model) -> Option<LinkedSoup> {
    let entry = model.timeline().entry();
    let seed = entry.origin.seed.filter(|_| !entry.origin.is_drawn)?;
    let recipe = entry.recipe;
    // The keys 1 to 9 make a soup at another density than the recipe's. Under a symmetry the count is only an aim.
    let is_exact = recipe.symmetry == Symmetry::C1;
    let cells = if is_exact { entry.start.occupied_count() as u64 } else { recipe.cell_count };
    Some(LinkedSoup { seed, cells, size: recipe.size, symmetry: recipe.symmetry })
}
