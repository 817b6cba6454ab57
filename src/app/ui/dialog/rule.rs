//! The dialog that asks for a rule.
//!
//! A key must cost little here. So the text is only parsed, and becomes a [`Rule`] that is kept for ever only when a
//! button is pressed. Two slow things are left to jobs: looking for a rule file of the typed name, and running trial
//! soups. A button that needs the reply to one of those waits for it.

use super::count_rule::CountRule;
use super::reports::alert;
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::job::{Job, Outcome, Reply, RequestId, SoupTrials};
use crate::app::model::Command;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{
    Button, Field, FieldId, Form, List, ListId, ListRow, Text, TextId, TickBoxes, TickBoxesId,
};
use crate::formats::may_name_rule_file;
use crate::geom::Size;
use crate::life::{Credits, Edges, NAMED_RULES, NamedRule, ParsedRule, Pattern, Rule, Soup, Topology};
use crate::scene::text::capitalised;

const HINT: &str =
    "Pick a rule, or type one such as B36/S23, 345/2/4 or B2-a/S12, or the name of a rule file.";
const PREVIEW_BOARD: Size = Size::new(44, 32);
/// Under a rule that spreads, the preview starts from a soup with this side, which has room to grow.
const SMALL_SOUP_SIDE: u32 = 6;
/// A rule that is more than counts has so many boxes, all dim.
const DISABLED_BOX_COUNT: usize = 9;
const PREVIEW_SEED: u64 = 1;
const PREVIEW_MEMORY_MIB: u64 = 1;

struct RuleDialog {
    field: FieldId,
    birth_boxes: TickBoxesId,
    survival_boxes: TickBoxesId,
    /// The rule in the field, if the boxes can show it.
    count_rule: Option<CountRule>,
    list: ListId,
    description: TextId,
    /// For each row that is not a heading, its index in [`NAMED_RULES`].
    row_rules: Vec<Option<usize>>,
    file_lookup: Option<RuleFileLookup>,
    trials: Option<RequestedTrials>,
    /// A button that was pressed before the reply that it needs had come.
    waiting_button: Option<Button>,
}

/// The search for a rule file of the name that is in the field.
struct RuleFileLookup {
    name: String,
    request: RequestId,
    outcome: Option<Outcome<Rule>>,
}

/// The trial soups under the rule that is in the field.
struct RequestedTrials {
    rule: Rule,
    request: RequestId,
    result: Option<SoupTrials>,
}

/// What the field means.
enum TypedRule {
    Existing(Rule),
    /// A rule that has never been made. It gets no preview, since running it would keep it for ever.
    New(ParsedRule),
}

pub fn rule(context: &mut UiContext) -> Dialog {
    let mut rows = Vec::new();
    let mut row_rules = Vec::new();
    for (index, named_rule) in NAMED_RULES.iter().enumerate() {
        if index == 0 || named_rule.heading != NAMED_RULES[index - 1].heading {
            rows.push(ListRow::heading(named_rule.heading));
            row_rules.push(None);
        }
        rows.push(ListRow::item(format!(" {}", named_rule.name), named_rule.notation));
        row_rules.push(Some(index));
    }

    let mut form = Form::new("Rule", &[Button::Ok, Button::NewSoup, Button::Cancel]);
    let mut handler = RuleDialog {
        field: form.add_field(Field::new("Rule", &context.model.world().rule().to_string())),
        birth_boxes: form.add_tick_boxes(TickBoxes::new("Born with")),
        survival_boxes: form.add_tick_boxes(TickBoxes::new("Survives with")),
        count_rule: None,
        list: form.add_list(List::long(8).with_details_at(104).with_preview()),
        description: form.add_text(Text::changing(5)),
        row_rules,
        file_lookup: None,
        trials: None,
        waiting_button: None,
    };
    form[handler.list].set_rows(rows, None);
    handler.sync(&mut form, context);
    Dialog::new(form, handler)
}

impl DialogHandler for RuleDialog {
    fn on_typed(&mut self, form: &mut Form, context: &mut UiContext) {
        self.waiting_button = None;
        self.sync(form, context);
    }

    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        if let Some(named_rule) = self.selected_rule(form) {
            form[self.field].suggest(named_rule.notation);
        }
        self.on_typed(form, context);
    }

    fn on_ticked(&mut self, form: &mut Form, context: &mut UiContext) {
        let Some(count_rule) = &mut self.count_rule else { return };
        count_rule.birth = form[self.birth_boxes].ticks.clone();
        count_rule.survival = form[self.survival_boxes].ticks.clone();
        form[self.field].suggest(&count_rule.name());
        self.on_typed(form, context);
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        let text = form[self.field].text();
        self.sync_file_lookup(&text, context);
        if self.file_lookup.as_ref().is_some_and(|lookup| lookup.outcome.is_none()) {
            self.waiting_button = Some(button);
            return DialogChange::None;
        }
        let rule = match self.interpret(&text, context) {
            Ok(TypedRule::Existing(rule)) => rule,
            Ok(TypedRule::New(parsed)) => parsed.into_rule(),
            Err(cause) => return self.refuse(form, cause),
        };
        if button == Button::Ok {
            context.submit(Command::SetRule(rule));
            return DialogChange::None;
        }
        self.sync_trials(form, Some(rule), context);
        match self.trials_result() {
            Some(trials) => context.submit(Command::NewSoup { rule, density: trials.better_density }),
            None => self.waiting_button = Some(button),
        }
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.file_lookup.as_ref().is_some_and(|lookup| lookup.request == request)
            || self.trials.as_ref().is_some_and(|trials| trials.request == request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> DialogChange {
        match (reply, &mut self.file_lookup, &mut self.trials) {
            (Reply::Rule(outcome), Some(lookup), _) => {
                lookup.outcome = Some(outcome.map(|found| found.0));
                self.sync(form, context);
            }
            (Reply::SoupTrials(result), _, Some(trials)) => {
                trials.result = Some(result);
                let rule = trials.rule;
                form.show_preview(sample_soup(rule, result).as_ref());
                form[self.description].words = self.describe(rule, context);
            }
            _ => {}
        }
        match self.waiting_button.take() {
            Some(button) => self.on_button(form, button, context),
            None => DialogChange::None,
        }
    }
}

impl RuleDialog {
    /// Brings the jobs, the boxes, the list and the description up to date with the field.
    fn sync(&mut self, form: &mut Form, context: &mut UiContext) {
        let text = form[self.field].text();
        self.sync_file_lookup(&text, context);
        let typed_rule = self.interpret(&text, context);
        let existing_rule = match typed_rule {
            Ok(TypedRule::Existing(rule)) => Some(rule),
            _ => None,
        };
        self.sync_trials(form, existing_rule, context);
        self.count_rule = match &typed_rule {
            Ok(TypedRule::Existing(rule)) => CountRule::from_name(&rule.to_string()),
            Ok(TypedRule::New(parsed)) => CountRule::from_name(&parsed.name()),
            Err(_) => None,
        };
        self.sync_boxes(form);

        // A rule file may stand in for the rule that was picked, whose row then stays selected.
        let is_picked = self.selected_rule(form).is_some_and(|named_rule| named_rule.notation == text);
        if !is_picked {
            form[self.list].select(existing_rule.and_then(|rule| self.row_of(rule)));
        }
        form[self.description].words = match typed_rule {
            Ok(TypedRule::Existing(rule)) => self.describe(rule, context),
            Ok(TypedRule::New(parsed)) => self.count_rule.as_ref().map_or(parsed.name(), CountRule::meaning),
            Err(_) => HINT.into(),
        };
    }

    fn sync_boxes(&self, form: &mut Form) {
        let (birth, survival) = match &self.count_rule {
            Some(rule) => (rule.birth.clone(), rule.survival.clone()),
            None => (vec![false; DISABLED_BOX_COUNT], vec![false; DISABLED_BOX_COUNT]),
        };
        for (boxes, ticks) in [(self.birth_boxes, birth), (self.survival_boxes, survival)] {
            form[boxes].ticks = ticks;
            form[boxes].is_enabled = self.count_rule.is_some();
        }
    }

    /// Starts to look for a rule file, if one may have this name and it has not been looked for yet.
    fn sync_file_lookup(&mut self, name: &str, context: &mut UiContext) {
        if self.file_lookup.as_ref().is_some_and(|lookup| lookup.name == name) {
            return;
        }
        self.file_lookup = None;
        if name != context.model.world().rule().to_string() && may_name_rule_file(name) {
            let request = context.outbox.start(Job::FindRule(name.into()));
            self.file_lookup = Some(RuleFileLookup { name: name.into(), request, outcome: None });
        }
    }

    /// Starts the trial soups for a rule, unless they have been started. The preview waits for them.
    fn sync_trials(&mut self, form: &mut Form, rule: Option<Rule>, context: &mut UiContext) {
        if self.trials.as_ref().map(|trials| trials.rule) == rule {
            return;
        }
        form.show_preview(None);
        self.trials = None;
        if let Some(rule) = rule {
            let density = context.model.timeline().entry().recipe.density();
            let request = context.outbox.start(Job::TrySoups { rule, density });
            self.trials = Some(RequestedTrials { rule, request, result: None });
        }
    }

    fn trials_result(&self) -> Option<SoupTrials> {
        self.trials.as_ref()?.result
    }

    /// What a text is known to mean so far. One that is no rule may be part of a rule's name.
    fn interpret(&self, text: &str, context: &UiContext) -> Outcome<TypedRule> {
        // The world's own rule may have come with its pattern, and be in no folder.
        let own_rule = context.model.world().rule();
        if text == own_rule.to_string() {
            return Ok(TypedRule::Existing(own_rule));
        }
        let outcome = match self.file_lookup.as_ref().and_then(|lookup| lookup.outcome.clone()) {
            Some(found) => found.map(TypedRule::Existing),
            None => parse(text),
        };
        if outcome.is_err()
            && let Some(named_rule) = NamedRule::containing(text)
        {
            return parse(named_rule.notation);
        }
        outcome
    }

    fn refuse(&mut self, form: &mut Form, cause: String) -> DialogChange {
        // The list of the folders that were searched needs more room than the form has.
        if self.file_lookup.take().is_some() {
            return DialogChange::open(alert(cause));
        }
        form[self.description].words = capitalised(cause);
        DialogChange::None
    }

    fn selected_rule(&self, form: &Form) -> Option<&'static NamedRule> {
        let index = self.row_rules[form[self.list].selected()?]?;
        Some(&NAMED_RULES[index])
    }

    fn row_of(&self, rule: Rule) -> Option<usize> {
        let index = NamedRule::position(rule)?;
        self.row_rules.iter().position(|&row_rule| row_rule == Some(index))
    }

    fn describe(&self, rule: Rule, context: &UiContext) -> String {
        let mut text = match (&self.count_rule, NamedRule::of(rule)) {
            (Some(count_rule), Some(named_rule)) => format!("{}\n{}", count_rule.meaning(), named_rule.about),
            (Some(count_rule), None) => count_rule.meaning(),
            (None, Some(named_rule)) => named_rule.about.into(),
            (None, None) => rule.to_string(),
        };
        let is_soup = context.model.origin().seed.is_some();
        if is_soup
            && let Some(trials) = self.trials_result()
            && trials.better_density.is_some()
        {
            text += if trials.dies_out {
                "\nA soup like this one dies out. New soup makes one that lasts."
            } else {
                "\nA soup like this one fills up. New soup makes a thinner one."
            };
        }
        text
    }
}

fn parse(text: &str) -> Outcome<TypedRule> {
    let parsed = ParsedRule::parse(text).map_err(|error| error.to_string())?;
    match parsed.existing_rule() {
        Some(rule) => Ok(TypedRule::Existing(rule)),
        None => Ok(TypedRule::New(parsed)),
    }
}

/// A small soup that shows what a rule does.
fn sample_soup(rule: Rule, trials: SoupTrials) -> Option<Pattern> {
    let side = SMALL_SOUP_SIDE.max(rule.min_board_side());
    let size = if trials.spreads { Size::new(side, side) } else { PREVIEW_BOARD };
    let soup = Soup::plain(size, Edges::Wrap, rule, size.area() / 2, PREVIEW_SEED);
    let world = soup.to_world(PREVIEW_MEMORY_MIB).ok()?;
    Some(Pattern { topology: Topology::Wrap(PREVIEW_BOARD), ..Pattern::of(&world, Credits::default()) })
}
