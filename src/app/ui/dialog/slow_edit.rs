//! Asks before an edit that would make the program stand still for over a second.

use std::time::Duration;

use super::reports::confirmation_form;
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::{Command, SlowEdit};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form};

/// A larger unit of time is used from this many of the smaller.
const MOST_OF_A_UNIT: f64 = 90.0;

struct SlowEditDialog(SlowEdit);

pub fn slow_edit(edit: SlowEdit, estimate: Duration) -> Dialog {
    let time = in_round_figures(estimate);
    let text = match edit {
        SlowEdit::DragSelection => {
            format!(
                "Each move of this selection will take about {time}. To do it anyway, go ahead and drag again."
            )
        }
        _ => format!(
            "This will take about {time}. It cannot be stopped, and nothing else works until it is done."
        ),
    };
    Dialog::new(confirmation_form(text, Button::GoAhead), SlowEditDialog(edit))
}

impl DialogHandler for SlowEditDialog {
    fn on_button(&mut self, _: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        context.command(Command::Confirmed(self.0));
        DialogChange::Close
    }
}

/// Every estimate is over a second, and seconds are rounded up, so the unit is always in the plural.
fn in_round_figures(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let minutes = seconds / 60.0;
    if seconds <= MOST_OF_A_UNIT {
        format!("{} seconds", seconds.ceil())
    } else if minutes <= MOST_OF_A_UNIT {
        format!("{} minutes", minutes.round())
    } else {
        format!("{} hours", (minutes / 60.0).round())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_given_in_the_unit_that_suits_it() {
        for (seconds, expected) in
            [(1.1, "2 seconds"), (90.0, "90 seconds"), (91.0, "2 minutes"), (1e4, "3 hours")]
        {
            assert_eq!(in_round_figures(Duration::from_secs_f64(seconds)), expected);
        }
    }
}
