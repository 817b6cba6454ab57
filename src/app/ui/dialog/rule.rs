//! The dialog that asks for a rule.

use super::{Dialog, Handler, Response, alert};
use crate::analysis::SoupViability;
use crate::app::job::{Job, Outcome, Reply, RequestId};
use crate::app::model::Command;
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text, TextId};
use crate::formats::may_name_rule_file;
use crate::geom::Size;
use crate::life::{Credits, Edges, NAMED_RULES, NamedRule, Pattern, Rule, Soup, Topology};
use crate::scene::text::sentence;

const PREVIEW_BOARD: Size = Size::new(40, 46);
/// The side of the soup for a rule that spreads, which is given room to.
const PREVIEW_PATCH: u32 = 6;

struct RuleChoice {
    typed: FieldId,
    list: ListId,
    about: TextId,
    /// The index of the rule in each row that is not a heading.
    shown: Vec<Option<usize>>,
    previewed: Option<Rule>,
    search: Option<Search>,
}

/// The host's search for a rule file of the name that was last typed.
struct Search {
    name: String,
    request: RequestId,
    outcome: Option<Outcome<Rule>>,
    /// A button that must wait for the outcome.
    pressed: Option<Button>,
}

pub fn rule(context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Rule", &[Button::Ok, Button::NewSoup, Button::Cancel]);
    let mut choice = RuleChoice {
        typed: form.add_field(Field::new("Rule", &context.model.world().rule().to_string())),
        list: form.add_list(List::new(12).with_details_at(104).with_preview()),
        about: form.add_text(Text::changing(4)),
        shown: Vec::new(),
        previewed: None,
        search: None,
    };
    let mut rows = Vec::new();
    for (index, rule) in NAMED_RULES.iter().enumerate() {
        if index == 0 || rule.family != NAMED_RULES[index - 1].family {
            rows.push(Row::heading(rule.family));
            choice.shown.push(None);
        }
        rows.push(Row::item(format!(" {}", rule.name), rule.notation));
        choice.shown.push(Some(index));
    }
    form[choice.list].set_rows(rows, None);
    Dialog::new(form, choice).primed(context)
}

impl Handler for RuleChoice {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        let selected = form[self.list].selected().and_then(|row| self.shown[row]);
        if let (Signal::Selected, Some(index)) = (signal, selected) {
            form[self.typed].offer(NAMED_RULES[index].notation);
        }
        let typed = form[self.typed].typed();
        let rule = self.rule_named(typed.trim(), context).or_else(|error| {
            NamedRule::containing(&typed).and_then(|named| Rule::parse(named.notation).ok()).ok_or(error)
        });
        if let (Signal::Pressed(button), Some(search @ Search { outcome: None, .. })) =
            (signal, &mut self.search)
        {
            search.pressed = Some(button);
            return None;
        }
        let named = rule.as_ref().ok().and_then(|&rule| NamedRule::position(rule));
        // A rule file may stand in for the rule that was picked, which then stays picked.
        if selected.is_none_or(|index| NAMED_RULES[index].notation != typed) {
            form[self.list].select(named.and_then(|_| self.shown.iter().position(|&shown| shown == named)));
        }
        self.preview(form, rule.as_ref().ok().copied());

        let rule = match rule {
            Ok(rule) => rule,
            // The places that were tried need more room than the form has.
            Err(error) if matches!(signal, Signal::Pressed(_)) && self.search.take().is_some() => {
                return alert(error).into();
            }
            Err(error) => {
                form[self.about].words = match signal {
                    Signal::Pressed(_) => sentence(error),
                    _ => "Pick a rule, or type one such as B36/S23, 345/2/4 or B2-a/S12, or the name of a rule file.".into(),
                };
                return None;
            }
        };
        let recipe = context.model.timeline().entry().recipe;
        let prospect = SoupViability::of(rule, recipe.density());
        let density = prospect.remedy(rule);
        let is_soup = context.model.origin().seed.is_some();
        let about = named.map_or(rule.to_string(), |index| NAMED_RULES[index].about.into());
        form[self.about].words = match prospect {
            SoupViability::DiesOut if is_soup && density.is_some() => {
                format!("{about}\nA soup like this one dies out. New soup makes one that lasts.")
            }
            SoupViability::FillsUp if is_soup && density.is_some() => {
                format!("{about}\nA soup like this one fills up. New soup makes a thinner one.")
            }
            _ => about,
        };
        match signal {
            Signal::Pressed(Button::NewSoup) => Some(Response::Submit(Command::NewSoup { rule, density })),
            Signal::Pressed(_) => Some(Response::Submit(Command::SetRule(rule))),
            _ => None,
        }
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.search.as_ref().is_some_and(|search| search.request == request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> Option<Response> {
        let (Reply::Rule(outcome), Some(search)) = (reply, &mut self.search) else { return None };
        search.outcome = Some(outcome.map(|found| found.0));
        let signal = search.pressed.take().map_or(Signal::Typed, Signal::Pressed);
        self.react(form, signal, context)
    }
}

impl RuleChoice {
    /// What a name is known to mean so far. If a rule file may have it, the host is asked to look.
    fn rule_named(&mut self, name: &str, context: &mut UiContext) -> Outcome<Rule> {
        // The world's own rule may have come with its pattern, and be in no folder.
        let own = Some(context.model.world().rule()).filter(|rule| rule.to_string() == name);
        self.search.take_if(|search| search.name != name);
        if self.search.is_none() && own.is_none() && may_name_rule_file(name) {
            let request = context.outbox.start(Job::FindRule(name.into()));
            self.search = Some(Search { name: name.into(), request, outcome: None, pressed: None });
        }
        let found = own.map(Ok).or_else(|| self.search.as_ref()?.outcome.clone());
        found.unwrap_or_else(|| Rule::parse(name).map_err(|error| error.to_string()))
    }

    fn preview(&mut self, form: &mut Form, rule: Option<Rule>) {
        if std::mem::replace(&mut self.previewed, rule) != rule {
            form.show_preview(rule.and_then(sample).as_ref());
        }
    }
}

/// A small soup that shows what a rule does.
fn sample(rule: Rule) -> Option<Pattern> {
    let spreads = SoupViability::of(rule, 1.0 / 16.0) == SoupViability::FillsUp;
    let side = PREVIEW_PATCH.max(rule.least_side());
    let size = if spreads { Size::new(side, side) } else { PREVIEW_BOARD };
    let soup = Soup::plain(size, Edges::Wrap, rule, size.area() / 2, 1);
    let pattern = Pattern::of(&soup.to_world(1).ok()?, Credits::default());
    Some(Pattern { topology: Topology::Wrap(PREVIEW_BOARD), ..pattern })
}
