//! Opening, saving and keeping files.

use super::*;
use crate::testing::zipped;

/// Every live cell dies, and every dead one stays dead.
const FADE_RULE: &[u8] =
    b"@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";

#[test]
fn two_tabs_keep_their_own_drawings_and_a_third_finds_both() {
    let mut first = Page::open("cells=0");
    let mut second = first.another_tab("cells=0");
    first.click(100, 100);
    second.click(100, 100);
    second.click(150, 100);

    let bare_page = start_with(StartSource::Link { fragment: String::new() });
    assert!(Page::start(bare_page, first.storage.clone()).words().contains("under File, Recent"));
    for (steps_down, population) in [(0, 2), (1, 1)] {
        let mut third = first.another_tab("seed=1");
        third.choose_in_menu("File", "Recent");
        for _ in 0..steps_down {
            third.press("ArrowDown");
        }
        third.tap("Open");
        assert_eq!(third.population(), population);
    }
}

#[test]
fn the_oldest_drawings_and_copies_make_way() {
    let mut page = Page::open("cells=0");
    page.choose_files(&[("Fade.rule", FADE_RULE)]);
    for number in 0..55 {
        page.press("0");
        page.click(100, 100);
        page.choose_files(&[(&format!("{number}.rle"), GLIDER.as_bytes())]);
    }
    assert_eq!(page.storage.count_in("drawings/"), 50);
    assert_eq!(page.storage.count_in("files/"), 30 + 1);
    assert!(page.storage.read("files/25.rle").is_ok() && page.storage.read("files/Fade.rule").is_ok());
}

#[test]
fn full_storage_is_told_and_the_drawing_can_still_be_downloaded() {
    let mut page = Page::open("cells=0");
    page.is_storage_full = true;
    page.click(100, 100);
    assert!(page.words().contains("is not being autosaved: storage is full"), "{}", page.words());
    page.press("Escape");

    page.press("Ctrl+s");
    page.type_in_field("../my cell");
    page.tap(".cells");
    page.tap("Save");
    let [Download { name, bytes }] = &page.downloads[..] else { panic!("there is no download") };
    assert_eq!(name, ".._my cell.cells");
    assert!(bytes.ends_with(b"O\n"));
}

#[test]
fn a_setting_is_stored_at_once_and_the_size_of_the_page_is_not() {
    let mut page = Page::open("cells=0");
    page.send(Input::Resized { width: 640, height: 400 });
    assert_eq!(page.storage.count_in(""), 0);
    page.choose_in_menu("Look", "Amber");
    assert_eq!(page.storage.read("settings.toml").unwrap(), b"scheme = \"amber\"\n");

    let mut later = page.another_tab("cells=0");
    later.press("Ctrl+l");
    assert!(later.clipboard.ends_with("scheme=amber"));
}

#[test]
fn a_zip_of_patterns_is_a_folder_with_no_way_out_of_the_users_files() {
    let mut page = Page::open("cells=0");
    page.choose_files(&[("all.zip", &zipped(&[("in/a.rle", "3o!"), ("in/b.rle", GLIDER), ("c.rle", "o!")]))]);
    page.type_in_field("../../../settings.toml");
    page.tap("Open");
    assert!(page.words().contains("no such file"), "{}", page.words());
    page.press("Escape");

    page.type_in_field("in/a.rle");
    page.tap("Open");
    assert_eq!(page.population(), 3);
    page.press("PageDown");
    assert_eq!(page.population(), 5);
}

#[test]
fn a_rule_file_serves_the_pattern_that_comes_with_it_or_after_it() {
    let pattern = ("dot.rle", b"x = 1, y = 1, rule = Fade\no!".as_slice());
    let mut together = Page::open("cells=0");
    together.choose_files(&[("fade.rule", FADE_RULE), pattern]);
    assert_eq!((together.population(), &together.report()["rule"]), (1, &"fade".into()));

    let mut apart = Page::open("cells=0");
    apart.choose_files(&[pattern]);
    assert!(apart.words().contains("Fade.rule is in none of the files"), "{}", apart.words());
    apart.choose_files(&[("Fade.rule", FADE_RULE)]);
    assert_eq!(apart.report()["rule"], "Fade");
    apart.choose_files(&[pattern]);
    assert_eq!(apart.population(), 1);
}

#[test]
fn a_screenshot_and_a_recording_are_downloads() {
    let mut page = Page::open("seed=1");
    page.press("F12");
    page.press("F9");
    page.wait(450);
    page.press("F9");
    let [png, gif] = &page.downloads[..] else { panic!("there are not two downloads") };
    let info = png::Decoder::new(std::io::Cursor::new(&png.bytes)).read_info().unwrap().info().clone();
    assert_eq!((info.width, info.height), (320, 200));

    let frames = gif::Decoder::new(gif.bytes.as_slice()).unwrap().into_iter();
    let delays: Vec<u16> = frames.map(|frame| frame.unwrap().delay).collect();
    assert!(delays.len() >= 5 && delays.iter().sum::<u16>() == 45, "{delays:?}");
}
