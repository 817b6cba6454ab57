use super::*;
use crate::app::{LinkRequest, LinkedSoup, PictureSettings, Snapshot};
use crate::formats::Format;
use crate::life::{DEFAULT_SIZE, Symmetry};

fn open(fragment: &str) -> Result<(FirstWorld, AppOptions)> {
    Link::parse(fragment, AppOptions::with_seed(0))?.into_first_world(&RuleSearch::default())
}

fn refusal(fragment: &str) -> String {
    format!("{:#}", open(fragment).err().unwrap_or_else(|| panic!("{fragment} opens")))
}

fn keys_of_link_to(fragment: &str) -> String {
    let (first, options) = open(fragment).unwrap();
    let picture = PictureSettings {
        viewport: first.viewport(Default::default(), options.view.framing),
        scheme: Default::default(),
        style: Default::default(),
        window: None,
        rate: options.view.rate(),
    };
    let soup = first.origin.seed.map(|seed| LinkedSoup {
        seed,
        cells: 4000,
        size: DEFAULT_SIZE,
        symmetry: Symmetry::C1,
    });
    let snapshot = Snapshot { world: first.world.into(), credits: first.origin.credits };
    let request = LinkRequest {
        site: String::new(),
        snapshot,
        soup,
        picture,
        challenge: None,
        is_following: false,
        is_paused: false,
    };
    link_to(&request).unwrap()[1..].into()
}

#[test]
fn a_pattern_may_be_named_or_written_out() {
    for fragment in
        ["pattern=glider", "pattern=xq4_153", "rle=bo$2bo$3o!", "rle=x%20%3D%203,y=3%0Abo%242bo%243o%21"]
    {
        assert_eq!(open(fragment).unwrap().0.world.live().population(), 5, "{fragment}");
    }
}

#[test]
fn a_fault_is_named() {
    for (fragment, cause) in [
        ("History", "not a link to a pattern"),
        ("cells=many", "damaged: \"cells\""),
        ("scheme=amb", "expected one of"),
        ("seed=1&seed=2", "seed twice"),
        ("pattern=glider&rle=o!", "only one of"),
        ("pattern=glider&seed=2", "for soups"),
        ("pattern=glidr", "did you mean \"glider\""),
        ("pattern=/etc/hostname", "no built-in pattern"),
        ("data=bzMh", "not gzipped"),
        ("size=99999x99999", "32768"),
        ("rle=99999999999o!", "limit"),
    ] {
        assert!(refusal(fragment).contains(cause), "{fragment}: {}", refusal(fragment));
    }
}

#[test]
fn a_link_that_is_cut_anywhere_gives_its_own_world_or_none() {
    for fragment in ["pattern=gosper-gun", "seed=42&rule=highlife&edges=wrap"] {
        let keys = keys_of_link_to(fragment);
        assert_eq!(keys.contains("seed="), fragment.contains("seed="));
        let text_of =
            |first: FirstWorld| Format::lossless_text(&Pattern::of(&first.world, Default::default()));
        let expected = text_of(open(fragment).unwrap().0);
        for length in 1..=keys.len() {
            match open(&keys[..length]) {
                Ok((first, _)) => assert!(text_of(first) == expected, "{}", &keys[..length]),
                Err(error) => assert!(length < keys.len(), "{error}"),
            }
        }
    }
}

#[test]
fn a_link_cannot_raise_the_memory_limit() {
    let default = AppOptions::with_seed(0).world.memory_mib;
    assert_eq!(open("memory=999999").unwrap().1.world.memory_mib, default);
}

#[test]
fn an_unknown_key_costs_a_warning_that_is_safe_to_print() {
    let (first, _) = open("seed=1&later\u{1b}[2J=1").unwrap();
    assert!(first.warnings[0].contains("later") && !first.warnings[0].contains('\u{1b}'));
}
