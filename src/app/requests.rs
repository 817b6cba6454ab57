//! Carries out what dialogs ask for, and takes in the host's replies.

use std::sync::Arc;

use super::dialog::{self, Request};
use super::{App, Effect, Origin, Reply};
use crate::formats::printable;
use crate::life::{NamedRule, Pattern, Rule, Soup, Topology};

impl App {
    pub(super) fn carry_out(&mut self, request: Option<Request>) {
        match request {
            None => {}
            Some(Request::Host(effect)) => self.effects.push(effect),
            Some(Request::Save { path, overwrite }) => {
                self.effects.push(Effect::Save { path, board: self.timeline.snapshot(), overwrite });
            }
            Some(Request::Open(pattern)) => self.open(pattern, None, &[]),
            Some(Request::Place(pattern)) => self.pick_up(pattern, &[]),
            Some(Request::GoTo(generation)) => {
                self.dialogs.close_all();
                self.go_to(generation);
            }
            Some(Request::SetRule(rule)) => self.rebuild(rule, self.world().topology()),
            Some(Request::SetTopology { topology, may_lose_cells }) => {
                let kept = topology.board().map(|board| self.world().cells_in(board).population());
                match kept.map_or(0, |kept| self.world().population() - kept) {
                    lost @ 1.. if !may_lose_cells => self.dialogs.open(dialog::confirm(
                        format!("{lost} of the cells would be outside the new board, and lost."),
                        "Cut off",
                        Request::SetTopology { topology, may_lose_cells: true },
                    )),
                    _ => self.rebuild(self.world().rule(), topology),
                }
            }
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Notice(text) => self.say(text),
            Reply::Failure(cause) => self.alert(cause),
            Reply::Pasted(loaded) if !self.dialogs.is_open() => {
                self.pick_up(&loaded.pattern, &loaded.warnings)
            }
            // The user may have given up on a slow file, and gone on to something else.
            Reply::Opened(loaded, name) if self.dialogs.is_open() => {
                self.open(&loaded.pattern, Some(name), &loaded.warnings)
            }
            Reply::Pasted(_) | Reply::Opened(..) => {}
            Reply::Listed(folder, entries) => {
                self.folder.clone_from(&folder);
                let request = self.dialogs.on_listing(folder, entries);
                self.carry_out(request);
            }
            Reply::Previewed(path, pattern) => self.dialogs.on_preview(path, pattern),
            Reply::Saved { path, warning } => {
                self.dialogs.close_all();
                let saved = format!("Saved {}", printable(&path.to_string_lossy()));
                match warning {
                    Some(warning) => self.dialogs.open(dialog::note(format!("{saved}, but {warning}."))),
                    None => self.say(saved),
                }
            }
            Reply::AlreadyExists(path) => {
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                let question = format!("{name} already exists.");
                self.dialogs.open(dialog::confirm(
                    question,
                    "Replace",
                    Request::Save { path, overwrite: true },
                ));
            }
            Reply::Fate(chapter, fate) => self.watcher.learn(chapter, fate),
            Reply::Census(chapter, census) => {
                if let Some(identify) = &mut self.identify {
                    identify.learn(chapter, census);
                }
            }
        }
    }

    fn open(&mut self, pattern: &Pattern, file_name: Option<String>, warnings: &[String]) {
        match pattern.to_world(self.world().memory_limit()) {
            Ok(world) => {
                self.end_drag();
                self.dialogs.close_all();
                self.timeline.begin(
                    world,
                    Origin { credits: Arc::new(pattern.credits.clone()), file_name, ..Origin::default() },
                );
                self.look_at_new_world();
                let hint = (!self.is_running).then_some("Enter runs it");
                self.introduce(&warnings.iter().map(String::as_str).chain(hint).collect::<Vec<_>>());
            }
            Err(error) => self.alert(error),
        }
    }

    fn pick_up(&mut self, pattern: &Pattern, warnings: &[String]) {
        self.end_drag();
        self.dialogs.close_all();
        let (theirs, ours) = (pattern.rule.unwrap_or_default(), self.world().rule());
        let cells = pattern.cells.within_states(ours.states());
        if cells.is_empty() {
            return self.say("That pattern has no live cells");
        }
        self.editor.pick_up(&cells);
        let other_rule =
            (theirs != ours).then(|| format!("It is made for {theirs}, and this world runs {ours}"));
        let notes: Vec<_> = other_rule.into_iter().chain(warnings.iter().cloned()).collect();
        self.say(format!("Click to place\nX Y flip  < > rotate  Esc cancels\n{}", notes.join("\n")));
    }

    /// Carries the cells over to another rule or board. New soups follow suit.
    fn rebuild(&mut self, rule: Rule, topology: Topology) {
        let old = self.world();
        if (rule, topology) == (old.rule(), old.topology()) {
            self.dialogs.close_all();
            return self.say_what_runs();
        }
        let cells = old.cells_in(topology.extent()).within_states(rule.states());
        let pattern =
            Pattern { cells, rule: Some(rule), topology, generation: old.generation(), ..Pattern::default() };
        let world = match pattern.to_world(self.world().memory_limit()) {
            Ok(world) => world,
            Err(error) => return self.alert(error),
        };
        let (recipe, old_size) = (self.timeline.recipe(), old.topology().size());
        let size = topology.size().unwrap_or(recipe.size);
        let cells = Soup::cells_at(size, recipe.cells as f64 / recipe.size.area() as f64).max(1);
        self.dialogs.close_all();
        self.timeline.edit(world, false);
        self.timeline.set_recipe(Soup { rule, edges: topology.edges(), size, cells, ..recipe });
        self.editor.selection = None;
        if topology.size().is_some_and(|size| Some(size) != old_size) {
            self.look_at_new_world();
        }
        self.say_what_runs();
    }

    pub(super) fn say_what_runs(&mut self) {
        let (rule, topology) = (self.world().rule(), self.world().topology());
        let name = NamedRule::of(rule).map(|named| format!(" ({})", named.name)).unwrap_or_default();
        self.say(format!("{rule}{name}\n{topology}"));
    }
}
