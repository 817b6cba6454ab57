use std::io::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::geom::{CellPos, Size};
use crate::life::{CellSet, Credits, Topology};

const RLE: &str = "#N Hook\n#C It has a gap.\nx = 12, y = 5, rule = B36/S23\nbo$2bo9bo$3o2$\n11o!\n";
const PLAINTEXT: &str = "!Name: Hook\n.O\n..O.........O\nOOO\n\nOOOOOOOOOOO\n";

fn hook() -> CellSet {
    let cells = [(1, 0), (2, 1), (12, 1), (0, 2), (1, 2), (2, 2)].into_iter().chain((0..11).map(|x| (x, 4)));
    cells.map(|(x, y)| (CellPos::new(x, y), 1)).collect::<CellSet>().centred()
}

fn load(bytes: impl Into<Vec<u8>>) -> Loaded {
    let bytes = bytes.into();
    read(bytes.clone(), None)
        .unwrap_or_else(|error| panic!("{error} in:\n{}", String::from_utf8_lossy(&bytes)))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// What can happen to a text on its way to us.
fn mangled(text: &str) -> Vec<Vec<u8>> {
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>()
    };
    let utf16 = |unit: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{text}").encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        text.into(),
        format!("\u{FEFF}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        format!("{text}\x1A\0\x01rubbish"),
        format!("\n\n{}", text.trim_end()),
        each_line("    ", " \t"),
        each_line("> > ", ""),
        text.replace(' ', "\u{A0}").replace("...", "…").replace('$', "\u{200B}$"),
        text.replace('$', "\\$"),
        format!("Look at this!\n[code]{}[/code]\nFound in 1970; 2 of them.", text.trim_end()),
        format!("[quote=\"a\"]So 3 x 4?\n[CODE]\n{text}[/CODE][/quote]"),
        format!("Run `life13h` on it:\n```rle\n{text}```\nbob"),
        format!("Code: Select all\n\n{text}"),
        format!(
            "<!DOCTYPE html><title>x = 1, y = 1</title><script>x = 1, y = 2</script><p>Hi &amp; bye<pre>{text}</pre>Footer"
        ),
        format!("<div><code>{}</code></div>", text.replace(' ', "&nbsp;").replace('\n', "<br />\n")),
        format!(
            "{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{{\\*\\generator x;}}\\f0\\fs20 {}}}",
            text.replace('\n', "\\par\n")
        ),
        text.replace('=', "=3D"),
        text.replace('=', "=3D").replace('\n', "=0D=0A=\n"),
        format!("<pre class=3D\"a\">{}</pre>", text.replace('=', "=3D")),
        format!(
            "<div>\n{}</div>",
            each_line("  <div>", "</div> \n").replace("<div></div>", "<div><br></div>")
        ),
        each_line("", "<br> "),
        format!("It starts at x=10, y=20 in `golly`, and it works:\n~~~c\n{text}~~~"),
        format!("Conway`s own, at x=10, y=20 or so:\n{text}\nEnjoy"),
        format!("> ! Open it in `golly`\n> !`like` so\n{}", each_line("> ", "")),
        format!("!Name: Another\n```\n{text}```"),
        text.replace('[', "\\[").replace(']', "\\]"),
        format!("{text:?}"),
    ];
    let binary = [
        utf16(u16::to_le_bytes, "\u{FEFF}"),
        utf16(u16::to_be_bytes, "\u{FEFF}"),
        utf16(u16::to_le_bytes, ""),
        gzip(text.as_bytes()),
        gzip(&gzip(text.as_bytes())),
        [gzip(&text.as_bytes()[..9]), gzip(&text.as_bytes()[9..]), vec![0x1A, 0, 0]].concat(),
    ];
    texts.into_iter().map(String::into_bytes).chain(binary).collect()
}

#[test]
fn mangled_files_are_read_as_they_were_meant() {
    let life105 = "#Life 1.05\n#D Hook\n#R 23/36\n#P 0 0\n.*\n..*.........*\n\n***\n#P 0 4\n***********\n";
    let pairs: String = hook().iter().map(|(cell, _)| format!("{} {}\n", cell.x, cell.y)).collect();
    let macrocell = "[M2] (test)\n#R B36/S23\n.*$..*$***$$********$\n$....*$$$***$\n4 1 2 0 0\n";
    for source in [RLE, PLAINTEXT, life105, &format!("#Life 1.06\n#R 23/36\n{pairs}"), macrocell] {
        for bytes in mangled(source) {
            let context = String::from_utf8_lossy(&bytes).into_owned();
            let pattern = load(bytes).pattern;
            assert_eq!(pattern.cells.centred(), hook(), "{context}");
            assert_eq!(
                pattern.rule,
                Rule::parse("highlife").ok().filter(|_| source != PLAINTEXT),
                "{context}"
            );
        }
    }
}

#[test]
fn loose_spellings_are_read() {
    for text in [
        &RLE.replace('\n', " "),
        &RLE.replacen('\n', " ", 2),
        &RLE.replacen('\n', " ", 3),
        &RLE.to_uppercase(),
        "x =\n12, y = 5, rule = B36/S23\nbo$2bo9bo$3o2$11o!",
        "x = 12, y\n= 5, rule = B36/S23\nbo$2bo9bo$3o2$11o!",
        " = 12, y = 5, rule = B36/S23 bo$2bo9bo$3o2$11o!",
        "y = 5, x = 12, rule = B36/S23\nbo$2bo9bo$3o2$11o!",
        "rule = B36/S23, x = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "**x = 12, y = 5, rule = B36/S23**\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, rule = B36/S23:T30,\n20\nbo$2bo9bo$3o2$11o!",
        "#r 23/36\nwrapped from a `comment`\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "!Rule: B36/S23 (HighLife)\n.O\n..O.........O\nOOO\n\nOOOOOOOOOOO",
        "x=1,y=1,rule=b36s23\nbo$2bo9bo$3o2$1\n1o",
        "x = 12, y = 5,\nrule =\nB36/S23\nbx$2bo9bz$3o2$11o!",
        "x = 12\ny = 5\nrule = HighLife\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, h = -3, v = 2, rule = 23/36, skip = 4\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, rule = B36/S23\n0b0o0$2bo9bo$3o2$11o!",
        "#r 23/36\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, rule = B36/S23History\n.A$DBC9.E$3A2$11A!",
    ] {
        let pattern = load(text).pattern;
        assert_eq!((pattern.cells.centred(), pattern.rule), (hook(), Rule::parse("highlife").ok()), "{text}");
    }
    let spaced: String = PLAINTEXT[12..].chars().flat_map(|c| [c, ' ']).collect();
    for text in [
        "try this: bo$2bo9bo$3o2$11o! nice?",
        &PLAINTEXT.replace('.', " "),
        &spaced,
        &PLAINTEXT.replace('O', "*"),
        &PLAINTEXT[12..].replace('O', "#"),
        &format!("#Pulsar it is not\n#####\n{}", &PLAINTEXT[12..]),
        "bo\n$2bo9bo$3o2$11o!",
        "bz$\n2bo9bo$3o2$11o!",
    ] {
        assert_eq!(load(text).pattern.cells.centred(), hook(), "{text}");
    }
}

#[test]
fn positions_are_gollys() {
    let corner = |text: &str| load(text).pattern.cells.bounds().unwrap().min;
    assert_eq!(corner("x = 5, y = 4\no!"), CellPos::new(-2, -2));
    assert_eq!(corner("#CXRLE Pos=-7,9 Gen=3\nx = 5, y = 4\no!"), CellPos::new(-7, 9));
    assert_eq!(corner("#P 4 -1\nx = 5, y = 4\no!"), CellPos::new(4, -1));
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1\n"), CellPos::new(0, 1));
}

#[test]
fn what_cannot_be_run_is_refused_with_its_line_and_cause() {
    let tree: String = (4..30).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for (text, expected) in [
        ("", "no pattern"),
        ("Hello, world!\nIt costs 5$.", "line 1: \"Hello, world!\" is not RLE"),
        ("Let x = 3, y = 4 and see what happens", "line 1"),
        ("x = 3, y = 3\nbo$2bo$3o\nThanks, Ann", "line 3"),
        ("x = 3, y = 3\nbo$2bo$3o\nso", "line 3"),
        ("x = 3, y = 3\nbo$2bo$3", "end is unclear"),
        ("x = 3, y = 3\nbo$2bo$3o\n\nBob", "end is unclear"),
        ("x = 3, y = 1\n", "ends before its first live cell"),
        ("x = 5", "no height"),
        ("int x = 0, y = 0;", "line 1"),
        ("Bob!", "line 1"),
        ("Dear Bob,\n\nsee you soon.\n\nxx", "no pattern"),
        ("!Name: Glider .O. ..O OOO", "no pattern"),
        (".O.\n..O\nOOO  <- tail row", "line 3"),
        ("Here it is: .O.\n..O\nOOO", "line 1"),
        ("y = 3, rule = Unheard\nbo$2bo$3o!", "line 1: cannot run the rule"),
        ("[M2]\n**$*$\nlost words\n*$\n4 1 2 0 0", "line 3"),
        ("x = 3, y = 3\nbo$2b?$3o!", "line 2"),
        ("x = 3, y = 3\n.A$2.B$3A!", "state 2"),
        ("#C\nx = 3, y = 3, rule = B3/S23:K9*,9\no!", "line 2: cannot run the rule \"B3/S23:K9*,9\": Klein"),
        ("x = 3, y = 3, rule = B3/S23:T9+1,9\no!", "shifted"),
        ("x = 3, y = 3, rule = B3/S23:T0,9\no!", "infinite"),
        ("x = 3, y = 3, rule = B3/S23:T9,99999\no!", "1 to 32768"),
        ("x = 3, y = 3, rule = R2,C0,M1,S3..5,B3..4,NM\no!", "Larger than Life"),
        ("x = 3, y = 3, rule = Life Without Mercy\no!", "rule tables"),
        ("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "cannot run the rule"),
        ("#MCell 4.20\n#GAME Life\n#L 3A", "MCell"),
        (".O.\n.Q.\nOOO", "line 2"),
        ("#Life 1.06\n0 0\n1 2 3", "line 3"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3"),
        ("PK\x03\x04", "zip"),
        ("x = 1, y = 1\n99999999999o!", "250 million cells"),
        ("x = 1, y = 1\n99999999999999999999999999bo!", "10^15"),
        (&format!("[M2]\n**$**$\n{tree}"), "250 million cells"),
    ] {
        let message = read(text.into(), None).map(drop).expect_err(text).to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    let blank = gzip(&vec![b'\n'; 1 << 20]).repeat(40);
    assert!(read(blank, None).unwrap_err().to_string().contains("million lines"));
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(4000);
    assert!(read(bomb, None).unwrap_err().to_string().contains("256 MiB"));
}

#[test]
fn doubts_become_warnings() {
    for (text, expected) in [
        (format!("{RLE}{RLE}").as_str(), "more than one pattern"),
        ("x = 3, y = 3\nbo$2bo", "cut short"),
        ("[M2]\n.*$..*$***$\n**$**$", "cut short"),
        ("[M2]\n#R B3/S23", "no live cells"),
        ("  O\nO.O\n OO", "indented unevenly"),
        ("2\n4bo$22bobo$2o!", "skipped"),
        ("x = 1, y = 1, rule = LifeHistory\nA!", "markings are dropped"),
    ] {
        assert!(load(text).warnings[0].contains(expected), "{text}");
    }
    assert!(load(RLE).warnings.is_empty());
}

#[test]
fn an_imposed_rule_does_not_change_what_the_letters_mean() {
    let error = read("x = 1, y = 2, rule = 345/2/4\nB$A!".into(), Some(Rule::LIFE)).unwrap_err();
    assert!(error.to_string().contains("state 2"));
    let wrapped = read(".A.B2C\n2A$BB!".into(), Rule::parse("345/2/4").ok()).unwrap();
    assert_eq!(wrapped.pattern.cells.population(), 8);
}

#[test]
fn saving_what_cannot_be_opened_again_warns() {
    let far = Pattern { cells: hook().moved(CellPos::new(CellPos::LIMIT, 0)), ..Pattern::default() };
    assert!(Format::Rle.write(&far, &mut Vec::new()).unwrap().unwrap().contains("too far"));
}

#[test]
fn text_from_a_file_stays_text() {
    let credits = load(b"#N a\x1b[2Jb\x07\n#O Zo\xEB\nx = 1, y = 1\no!".as_slice()).pattern.credits;
    assert_eq!((credits.name.unwrap(), credits.author.unwrap()), ("a [2Jb".into(), "Zoë".into()));
}

#[test]
fn saved_files_read_back_the_same() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let comments = [
        "x = 1, y = 1, rule = B2/S o$o!",
        "[code] `a` <br> &#1; =3D",
        "",
        "XRLE Pos=1,1",
        "Rule: none",
        "жé",
    ];
    for round in 0..200 {
        let rule = Rule::parse(["life", "B2-a/S12", "B2/S34H", "3/2/256", "345/2/4"][round % 5]).unwrap();
        let (reach, corner) =
            (rng.random_range(1..150), CellPos::new(rng.random_range(-99..99), rng.random_range(-99..99)));
        let cells: std::collections::BTreeMap<_, _> = (0..rng.random_range(0..300))
            .map(|_| {
                (
                    corner + CellPos::new(rng.random_range(0..reach), rng.random_range(0..9)),
                    rng.random_range(1..rule.states()) as u8,
                )
            })
            .collect();
        let pattern = Pattern {
            cells: cells.into_iter().collect(),
            rule: Some(rule),
            topology: [
                Topology::Open,
                Topology::Dead(Size::new(700, 301)),
                Topology::Wrap(Size::new(501, 500)),
            ][round % 3],
            generation: rng.random_range(0..3) << 40,
            credits: Credits {
                name: Some(comments[round % 2].into()),
                author: Some("A".into()),
                comments: comments.map(Into::into).into(),
            },
        };
        let text = Format::rle_text(&pattern);
        assert!(text.starts_with("#CXRLE") && text.lines().all(|line| line.len() <= 70));
        assert_eq!(load(text).pattern, pattern);
        for format in [Format::Plaintext, Format::Life106].into_iter().filter(|_| rule.states() == 2) {
            let mut bytes = Vec::new();
            let warning = format.write(&pattern, &mut bytes).unwrap();
            assert_eq!(load(bytes).pattern.cells.centred(), pattern.cells.centred());
            assert_eq!(warning.is_none(), round % 15 == 0);
        }
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let sources = [
        RLE,
        PLAINTEXT,
        "#Life 1.05\n#P -1 2\n.*\n",
        "#Life 1.06\n-1 2\n",
        "[M2]\n#G 5\n1 0 1 1 0\n2 1 0 0 1\n",
    ];
    let samples: Vec<_> = sources.into_iter().flat_map(mangled).collect();
    let pieces = [
        "9999999999999",
        "é",
        "\n",
        "#",
        "!",
        "$",
        "-",
        ":T",
        "<",
        "`",
        "[code]",
        "x =",
        "pA",
        "\\",
        "0",
        ",",
    ];
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut bytes = samples[rng.random_range(0..samples.len())].clone();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..=bytes.len());
            let end = bytes.len().min(at + rng.random_range(0..4));
            bytes.splice(at..end, pieces[rng.random_range(0..pieces.len())].bytes());
        }
        match read(bytes, None) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn library_names_are_forgiving() {
    assert_eq!(Classic::find("Gosper Glider Gun").unwrap().name, "gosper-gun");
    assert_eq!(
        ["acron", "gosper", "r-pentamino"].map(|typo| Classic::nearest(typo).unwrap().name),
        ["acorn", "gosper-gun", "r-pentomino"]
    );
    assert!(Classic::nearest("quarterly-report.pdf").is_none());
}
