//! Replies that come late, or out of order.

use std::fs;

use super::*;

#[test]
fn a_paste_straight_after_a_cut_brings_what_was_cut() {
    let mut rig = Rig::empty();
    *rig.clipboard.lock().unwrap() = "o!".into();
    rig.is_slow = |job| matches!(job, Job::Copy(_));
    rig.drag(false, &[(100, 100), (110, 100)]);
    rig.keys(&[Key::Ctrl('a'), Key::Ctrl('x'), Key::Ctrl('v')]);
    rig.finish(0);
    rig.click(50, 50);
    assert_eq!(rig.world().population(), 11);
}

#[test]
fn a_paste_that_was_given_up_on_never_lands() {
    let mut rig = Rig::empty();
    *rig.clipboard.lock().unwrap() = "9o!".into();
    rig.is_slow = |job| matches!(job, Job::Paste);
    rig.keys(&[Key::Ctrl('v'), Key::Char('u'), Key::Escape]);
    rig.finish(0);
    rig.click(50, 50);
    assert_eq!(rig.world().population(), 1);
}

#[test]
fn a_file_that_was_given_up_on_never_opens() {
    for next in [Key::Char('u'), Key::Ctrl('o')] {
        let mut rig = Rig::soup();
        fs::write(rig.file("large.rle"), "9o!").unwrap();
        rig.is_slow = |job| matches!(job, Job::Open(_));
        rig.keys(&[Key::Ctrl('o'), Key::Enter, Key::Escape, next]);
        rig.finish(0);
        assert!(rig.world().population() == 4000 && rig.shows("Cancel"));
    }
}

#[test]
fn a_late_save_is_announced_and_closes_no_other_dialog() {
    let mut rig = Rig::soup();
    rig.is_slow = |job| matches!(job, Job::Save(_));
    rig.keys(&[Key::Ctrl('s'), Key::Enter, Key::Escape, Key::Char('l')]);
    rig.finish(0);
    assert!(rig.file("seed-1.rle").exists() && rig.shows("Saved") && rig.shows("Pattern library"));
}

#[test]
fn a_preview_that_is_overtaken_is_dropped() {
    let mut rig = Rig::soup();
    fs::write(rig.file("a.rle"), "11o!").unwrap();
    fs::write(rig.file("b.rle"), "22o!").unwrap();
    rig.is_slow = |job| matches!(job, Job::Preview(_));
    rig.keys(&[Key::Ctrl('o'), Key::Down]);
    rig.finish(1);
    rig.finish(0);
    assert!(rig.shows("22 cells") && !rig.shows("11 cells"));
}

#[test]
fn a_save_that_does_not_happen_while_quitting_is_lost_work() {
    for (name, cause) in [("nowhere/a", "cannot write"), ("old", "already exists"), ("new", "")] {
        let mut rig = Rig::soup();
        fs::write(rig.file("old.rle"), "o!").unwrap();
        rig.is_slow = |job| matches!(job, Job::Save(_));
        rig.keys(&[Key::Ctrl('s')]);
        rig.type_text(&format!("{name}\n"));
        rig.send(Event::Close);
        rig.finish(0);
        let lost = rig.app.lost_work().concat();
        assert!(lost.contains(cause) && lost.is_empty() == cause.is_empty(), "{lost}");
    }
}
