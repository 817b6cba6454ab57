//! Making and opening links, and the attributes of an element.

use super::*;
use crate::browser::start::ElementPattern;

/// Copies a page's link, and checks that it gives the same world and the same link in a new page and in an open one.
fn check_round_trip(page: &mut Page) -> String {
    page.press("Ctrl+l");
    let text = page.clipboard.clone();
    let keys = text.strip_prefix("https://example.org/life/#").unwrap();

    let mut open_page = Page::open("pattern=block");
    open_page.send(Input::Link { text: text.clone() });
    for mut other in [Page::open(keys), open_page] {
        let [mut expected, mut found] = [page.report(), other.report()];
        // Only a link that goes by the seed keeps it.
        expected["seed"].take();
        found["seed"].take();
        assert_eq!(found, expected);
        other.press("Ctrl+l");
        assert_eq!(other.clipboard.split_once("&zoom").unwrap().1, text.split_once("&zoom").unwrap().1);
    }
    text
}

#[test]
fn an_untouched_soup_goes_by_its_seed_and_an_edited_one_by_its_cells() {
    let mut page = Page::open("seed=42&gens=30&paused&rule=B36/S23&edges=wrap&scheme=fire&fps=20");
    let text = check_round_trip(&mut page);
    assert!(text.contains("&seed=42&") && text.len() < 200, "{text}");
    page.press("Escape");
    page.click(100, 100);
    assert!(check_round_trip(&mut page).contains("#data="));
}

#[test]
fn a_link_holds_a_world_of_every_family() {
    for rule in ["B2/S/C3", "WireWorld", "LifeHistory", "B2/S34H", "R2,C0,M1,S5..9,B6..8,NM", "B0123/S0"] {
        let mut page = Page::open(&format!("rle=3o$obo!&rule={rule}&gens=3&paused&zoom=1:4&center=-70,9"));
        assert_eq!(page.report()["generation"], 3, "{rule}");
        check_round_trip(&mut page);
    }
}

#[test]
fn a_world_that_is_too_large_for_a_link_is_offered_as_a_file() {
    let mut page = Page::open("seed=1&size=800x800&density=0.5&paused");
    page.click(100, 100);
    page.press("Ctrl+l");
    assert!(page.clipboard.is_empty() && page.words().contains("32000"), "{}", page.words());
    page.send(Input::Outline { input: OutlineInput::Button(0) });
    assert_eq!(page.panel().title, "Save");
}

#[test]
fn opening_a_link_costs_no_drawing_and_no_setting() {
    let mut page = Page::open("cells=0");
    page.click(100, 100);
    page.send(Input::Link { text: "https://example.org/#pattern=glider&scheme=fire".into() });
    assert_eq!(page.population(), 5);
    assert_eq!((page.storage.count_in("drawings/"), page.storage.count_in("settings")), (1, 0));
    page.press("Ctrl+z");
    assert_eq!(page.population(), 1);
}

#[test]
fn a_damaged_link_says_so_over_an_empty_board() {
    let mut page = Page::open("data=H4sIAAAA");
    assert!(page.words().contains("link is damaged"), "{}", page.words());
    assert_eq!(page.population(), 0);
}

#[test]
fn an_element_takes_keys_and_indented_text_and_ignores_other_attributes() {
    let text = "\n    x = 3, y = 3\n    bo$2bo$3o!\n  ";
    let pattern = Some(ElementPattern { name: "Pattern".into(), bytes: text.as_bytes().to_vec().into() });
    let source =
        StartSource::Element { attributes: format!("class=wide&paused=&gens=4&{PLAIN_MONITOR}"), pattern };
    let mut page = Page::start(start_with(source), MemoryStorage::default());
    assert!(!page.words().contains("class"));
    page.wait(500);
    assert_eq!((page.population(), page.report()["generation"].as_u64()), (5, Some(4)));
}

#[test]
fn a_long_link_opens_when_it_is_pasted_or_put_in_the_open_dialog() {
    let mut maker = Page::open("seed=1&paused");
    maker.click(100, 100);
    maker.press("Ctrl+l");
    assert!(maker.clipboard.len() > 5000);

    let mut page = Page::open("cells=0");
    page.clipboard = maker.clipboard.clone();
    page.press("Ctrl+Shift+v");
    assert_eq!(page.population(), maker.population());
    page.press("0");
    // A zip is the one way to this dialog in a page.
    page.choose_files(&[("two.zip", &crate::testing::zipped(&[("a.rle", "o!"), ("b.rle", "o!")]))]);
    page.press("Ctrl+v");
    page.press("Enter");
    assert_eq!(page.population(), maker.population());
}

#[test]
fn a_huge_world_stays_a_tree_on_its_way_into_a_link() {
    let mut page = Page::open("pattern=gosper-gun&gens=3000000&paused");
    assert_eq!(page.population(), 36 + 5 * 100_000);
    assert!(check_round_trip(&mut page).len() < 5000);
}
