//! What the interface does about the gallery: starting and stopping its search, and opening a find.

use super::Gallery;
use super::panel::GalleryInput;
use super::progress::MOST_FINDS;
use crate::analysis::{Birthplace, Census, SoupSeries};
use crate::app::event::Outbox;
use crate::app::job::{Find, FindKind, Job, Outcome, RequestId};
use crate::app::model::Command;
use crate::app::ui::browsing::command_to_open;
use crate::app::ui::context::{Intent, UiContext};
use crate::app::ui::{Ui, words};
use crate::app::view_command::ViewCommand;
use crate::life::{HashSymmetry, Topology};

impl Ui {
    pub fn gallery(&self) -> Option<&Gallery> {
        self.gallery.as_ref()
    }

    /// Stops the search, or goes on with it. Under another rule or symmetry than its own, a new one starts.
    pub(in crate::app::ui) fn toggle_search(&mut self, context: &mut UiContext) {
        let is_same_search = self.gallery.as_ref().is_some_and(|Gallery { search, .. }| {
            search.series.rule == context.model.world().rule()
                && search.series.symmetry == HashSymmetry::like(context.summary.symmetry)
        });
        if is_same_search || context.summary.is_searching {
            self.stop_or_resume_search(context);
        } else {
            context.intents.push(Intent::StartSearch);
        }
    }

    pub(in crate::app::ui) fn stop_or_resume_search(&mut self, context: &mut UiContext) {
        let Some(Gallery { search, .. }) = &mut self.gallery else { return };
        if search.is_running() {
            search.stop(context.outbox);
        } else {
            search.resume();
        }
    }

    /// `seed` makes the root of the soups' ids, so that each search has soups of its own.
    pub fn start_search(&mut self, seed: u64, context: &mut UiContext) {
        let rule = context.model.world().rule();
        if let Err(error) = Census::check(rule, Topology::Open) {
            self.show_message(format!("Soups cannot be searched: {error}"));
            return;
        }
        let symmetry = HashSymmetry::like(context.summary.symmetry);
        self.gallery = Some(Gallery::new(SoupSeries { root: format!("k_{seed}n"), symmetry, rule }));
        let kind = if symmetry == HashSymmetry::default() { String::new() } else { format!("{symmetry} ") };
        self.show_message(format!(
            "Searching {kind}soups of {rule}\nThe rarest finds come first\nChoose one to open its soup"
        ));
    }

    pub fn continue_search(&mut self, outbox: &mut Outbox) {
        if let Some(gallery) = &mut self.gallery {
            gallery.search.start_batch_if_due(outbox);
        }
    }

    pub(in crate::app::ui) fn close_gallery(&mut self, context: &mut UiContext) {
        if let Some(mut gallery) = self.gallery.take() {
            gallery.search.stop(context.outbox);
        }
    }

    pub(in crate::app::ui) fn on_finds(
        &mut self,
        request: RequestId,
        outcome: Outcome<Vec<Find>>,
        context: &mut UiContext,
    ) {
        let Some(Gallery { search, .. }) =
            self.gallery.as_mut().filter(|gallery| gallery.search.awaits(request))
        else {
            return;
        };
        let reason_to_stop = match outcome {
            Ok(finds) => {
                search.add_batch(finds);
                if search.finds.len() < MOST_FINDS {
                    return;
                }
                "the gallery is full".into()
            }
            Err(cause) => cause,
        };
        search.stop(context.outbox);
        self.show_message(format!("The search has stopped: {reason_to_stop}"));
    }

    pub(in crate::app::ui) fn on_gallery_input(&mut self, input: GalleryInput, context: &mut UiContext) {
        let Some(gallery) = &mut self.gallery else { return };
        match input {
            GalleryInput::Act(action) => self.choose(action, context),
            GalleryInput::Scroll(tiles) => {
                gallery.first_in_view = gallery.first_in_view.saturating_add_signed(tiles);
            }
            GalleryInput::Choose(index) => gallery.open_soup_of(index, context),
        }
    }

    /// Opens the chosen find's soup at the moment and the place where the find appears.
    pub(in crate::app::ui) fn show_find(&mut self, context: &mut UiContext) {
        let Some(gallery) = &mut self.gallery else { return };
        let Some(index) = gallery.chosen_index() else { return };
        let find = &gallery.search.finds[index];
        if let FindKind::Unsettled { generation } = find.kind {
            let birthplace = find.cells.bounds().map(|area| Birthplace { generation, area });
            self.go_to_birthplace(birthplace, context);
            return;
        }
        let soup = Box::new(gallery.search.series.soup(find.first_seed));
        let job = Job::FindBirthplace { code: find.code.clone(), soup };
        gallery.birthplace_request = Some(context.outbox.start(job));
    }

    pub(in crate::app::ui) fn on_birthplace(
        &mut self,
        request: RequestId,
        birthplace: Option<Birthplace>,
        context: &mut UiContext,
    ) {
        let is_awaited =
            self.gallery.as_ref().is_some_and(|gallery| gallery.birthplace_request == Some(request));
        // The world must not change under a dialog.
        if is_awaited && !self.mode.hides_world() {
            self.go_to_birthplace(birthplace, context);
        }
    }

    fn go_to_birthplace(&mut self, birthplace: Option<Birthplace>, context: &mut UiContext) {
        let Some(Birthplace { generation, area }) = birthplace else {
            self.show_message("Where this appears could not be found");
            return;
        };
        let Some(gallery) = &mut self.gallery else { return };
        let Some(index) = gallery.chosen_index() else { return };

        // The user may have changed the soup since it was opened.
        gallery.open_soup_of(index, context);
        let Find { name, code, .. } = &gallery.finds()[index];
        let mut text = format!("{name}, from the whole soup");
        if generation > 0 {
            context.command(Command::GoTo(generation));
            context.view_command(ViewCommand::ShowArea(area));
            text = format!("{name}, at generation {generation}\n{code}");
        }
        if context.summary.is_drawn {
            text += &format!("\n{}", words::way_back_to_drawing(self.platform));
        }
        context.intents.push(Intent::Say(text));
    }
}

impl Gallery {
    fn open_soup_of(&mut self, index: usize, context: &mut UiContext) {
        let Some(find) = self.search.finds.get(index) else { return };
        context.command(Command::SetRunning(true));
        context.command(command_to_open(self.search.series.soup(find.first_seed)));
        self.chosen_code = Some(find.code.clone());
        self.birthplace_request = None;
        self.scroll_into_view(index);
    }

    /// Opens the soup of the next find, or of the one before.
    pub fn turn_page(&mut self, forward: bool, context: &mut UiContext) -> Result<(), &'static str> {
        let index = match self.chosen_index() {
            None => self.first_in_view,
            Some(index) if forward => index + 1,
            Some(index) => index.checked_sub(1).ok_or("This is the rarest find")?,
        };
        if index >= self.finds().len() {
            return Err("There are no more finds");
        }
        self.open_soup_of(index, context);
        Ok(())
    }
}
