//! Replies that come late, or out of order.

use super::*;

#[test]
fn a_paste_straight_after_a_cut_brings_what_was_cut() {
    let mut rig = Rig::empty();
    rig.set_clipboard("o!");
    rig.is_slow = |job| matches!(job, Job::Copy(_));
    rig.plain_drag(&[(100, 100), (110, 100)]);
    rig.press_keys(&[Key::Ctrl('a'), Key::Ctrl('x'), Key::Ctrl('v')]);
    rig.finish_job(0);
    rig.click(50, 50);
    assert_eq!(rig.population(), 11);
}

#[test]
fn a_paste_that_was_given_up_on_never_lands() {
    let mut rig = Rig::empty();
    rig.is_slow = |job| matches!(job, Job::Paste);
    rig.paste("9o!");
    // Opening a dialog gives up on the paste.
    rig.press_keys(&[Key::Char('u'), Key::Escape]);
    rig.finish_job(0);
    rig.click(50, 50);
    assert_eq!(rig.population(), 1);
}

#[test]
fn a_file_that_was_given_up_on_never_opens() {
    for key_of_next_dialog in [Key::Char('u'), Key::Ctrl('o')] {
        let mut rig = Rig::soup();
        rig.write_file("large.rle", "9o!");
        rig.is_slow = |job| matches!(job, Job::Open(_));
        rig.press_keys(&[Key::Ctrl('o'), Key::Enter, Key::Escape, key_of_next_dialog]);
        rig.finish_job(0);
        assert_eq!(rig.population(), 4000);
        rig.assert_shows("Cancel");
    }
}

#[test]
fn a_late_save_is_announced_and_closes_no_other_dialog() {
    let mut rig = Rig::soup();
    rig.is_slow = |job| matches!(job, Job::Save(_));
    rig.press_keys(&[Key::Ctrl('s'), Key::Enter, Key::Escape, Key::Char('l')]);
    rig.finish_job(0);
    assert!(rig.path_of("seed-1.rle").exists());
    rig.assert_shows("Saved");
    rig.assert_shows("Pattern library");
}

#[test]
fn a_preview_that_is_overtaken_is_dropped() {
    let mut rig = Rig::soup();
    rig.write_file("a.rle", "11o!");
    rig.write_file("b.rle", "22o!");
    rig.is_slow = |job| matches!(job, Job::Preview(_));
    rig.press_keys(&[Key::Ctrl('o'), Key::Down]);
    rig.finish_job(1);
    rig.finish_job(0);
    rig.assert_shows("22 cells");
    rig.assert_does_not_show("11 cells");
}

/// The work that is reported as lost when the window closes during a save under this name.
fn lost_work_when_closed_while_saving(name: &str) -> String {
    let mut rig = Rig::soup();
    rig.write_file("old.rle", "o!");
    rig.is_slow = |job| matches!(job, Job::Save(_));
    rig.save_as(name);
    rig.send(Event::Close);
    rig.finish_job(0);
    rig.app.lost_work().concat()
}

#[test]
fn a_save_that_does_not_happen_while_quitting_is_lost_work() {
    for (name, cause) in [("nowhere/a", "cannot write"), ("old", "already exists")] {
        let lost_work = lost_work_when_closed_while_saving(name);
        assert!(lost_work.contains(cause), "{lost_work}");
    }
    assert_eq!(lost_work_when_closed_while_saving("new"), "");
}
