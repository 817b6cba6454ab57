//! The addresses of patterns on other sites.

use super::boards::read_glider;
use super::samples::{highlife, load, refusal};
use crate::formats::{LibraryPattern, where_to_find};
use crate::link_address::fragment_of;

#[test]
fn an_address_may_hold_the_cells() {
    let address = "https://life.example/?name=My+glider&rle=bo%242bo%243o!&rule=B36%2FS23#top";
    assert_eq!(read_glider(address), [""; 0]);
    let pattern = load(address).pattern;
    assert_eq!((pattern.rule, pattern.credits.name.as_deref()), (highlife(), Some("My glider")));
    assert_eq!(fragment_of(address), None);
    assert_eq!(
        load("http://life.example/?rle=x+%3D+3,+y+%3D+3%0Abo$2bo$3o!&rule=B36/S23").pattern.rule,
        highlife()
    );
}

#[test]
fn an_address_may_name_a_pattern_that_is_built_in() {
    for address in [
        "https://conwaylife.com/wiki/Gosper_glider_gun#Gallery",
        "http://www.conwaylife.com/w/index.php?title=Gosper_glider_gun",
        "conwaylife.com/patterns/gosperglidergun.rle",
        "https://copy.sh/life/?pattern=gosperglidergun",
        "<https://playgameoflife.com/lexicon/Gosper_glider_gun>\r\n",
    ] {
        assert_eq!(
            load(address).pattern.cells,
            LibraryPattern::find("gosper-gun").unwrap().pattern.cells,
            "{address}"
        );
    }
    assert_eq!(load("https://conwaylife.com/wiki/Long_boat").pattern.cells.population(), 7);
}

#[test]
fn any_other_address_says_to_download_the_file() {
    for address in ["https://conwaylife.com/wiki/Gemini", "https://life.example/wiki/Glider"] {
        assert!(refusal(address).contains("download"), "{address}");
    }
    assert!(where_to_find("OTCA metapixel").unwrap().ends_with("wiki/OTCA_metapixel"));
}
