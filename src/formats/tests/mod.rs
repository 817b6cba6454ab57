mod archives;
mod boards;
mod larger_than_life;
mod limits;
mod macrocell;
mod mcell_and_dblife;
mod properties;
mod rule_files;

use std::io::Write;

use super::*;
use crate::geom::CellPos;
use crate::life::{CellSet, Rule};

const RLE: &str = "#N Hook\n#C It has a gap.\nx = 12, y = 5, rule = B36/S23\nbo$2bo9bo$3o2$\n11o!\n";
const PLAINTEXT: &str = "!Name: Hook\n.O\n..O.........O\nOOO\n\nOOOOOOOOOOO\n";
const MCELL: &str =
    "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 40x30\n#WRAP 1\n#D Hook\n#L .A$..A9.A$3A$$\n#L 11A\n";
const DBLIFE: &str = "! \"hook\" (cells 17)\n2k6h@!\n.O\n..O9.O\n3O\n.\n11O\n";
const DIGITS: &str = "5 13\n0100000000000\n0010000000001\n1110000000000\n0000000000000\n1111111111100\n";
const SHEET: &str = ",1,,,,,,,,,,,\n,,1,,,,,,,,,,1\n1,1,1,,,,,,,,,,\n,,,,,,,,,,,,\n1,1,1,1,1,1,1,1,1,1,1,,\n";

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
        format!("#C period n<m\n{text}Thanks<br>"),
        format!("#C a<b, <script> and <!-- too\n{text}Thanks -> all<br>"),
        format!("<p>For n<m:<pre>#C p<q\n{text}</pre>"),
        format!("See x=3D3 in the cafe=c3=a9\n{}", text.replace(" = ", "=")),
        text.replace('=', "=3D").replace(' ', "\u{A0}"),
        format!("BMW drivers like it too\n{text}"),
        text.replace('[', "\\[").replace(']', "\\]"),
        format!("{text:?}"),
    ];
    let typeset = text.replace(' ', "\u{A0}").replace("...", "…");
    let windows_1252 = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let binary = [
        utf16(u16::to_le_bytes, "\u{FEFF}"),
        utf16(u16::to_be_bytes, "\u{FEFF}"),
        utf16(u16::to_le_bytes, ""),
        utf16(u16::to_be_bytes, ""),
        utf16(u16::to_le_bytes, "#C Конвей, Zoë\n"),
        windows_1252(&typeset),
        [windows_1252("#C Zoë\n"), typeset.clone().into_bytes()].concat(),
        [typeset.as_bytes(), b"\x1A\xE5\xE5"].concat(),
        gzip(text.as_bytes()),
        crate::testing::zipped(&[("a.rle", text)]),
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
    let life106 = format!("#Life 1.06\n#R 23/36\n{pairs}");
    let without_rule = [PLAINTEXT, DBLIFE, DIGITS, SHEET];
    for source in [RLE, life105, &life106, macrocell, MCELL].into_iter().chain(without_rule) {
        for bytes in mangled(source) {
            let context = String::from_utf8_lossy(&bytes).into_owned();
            let pattern = load(bytes).pattern;
            assert_eq!(pattern.cells.centred(), hook().into(), "{context}");
            assert_eq!(
                pattern.rule,
                Rule::parse("highlife").ok().filter(|_| !without_rule.contains(&source)),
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
        "#rB36/S23\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "#Rule: HighLife\n#Really\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
        "#Life 1.05\n#R23/36\n.*\n..*.........*\n***\n.\n***********",
        "x = 12, y = 5, rule = B36/S23:T30,\n1bo$2bo9bo$3o2$11o!",
        "x=1,y=1,rule=b36s23\nbo$2bo9bo$3o2$1\n1o",
        "x = 12, y = 5,\nrule =\nB36/S23\nbx$2bo9bz$3o2$11o!",
        "x = 12\ny = 5\nrule = HighLife\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, h = -3, v = 2, rule = 23/36, skip = 4\nbo$2bo9bo$3o2$11o!",
        "x = 12, y = 5, rule = B36/S23\n0b0o0$2bo9bo$3o2$11o!",
        "#r 23/36\nx = 12, y = 5\nbo$2bo9bo$3o2$11o!",
    ] {
        let pattern = load(text).pattern;
        assert_eq!(
            (pattern.cells.centred(), pattern.rule),
            (hook().into(), Rule::parse("highlife").ok()),
            "{text}"
        );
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
        assert_eq!(load(text).pattern.cells.centred(), hook().into(), "{text}");
    }
}

#[test]
fn middle_dots_are_dead_cells_in_either_encoding() {
    for row in [&b"O\xB7\xB7O"[..], "O··O".as_bytes()] {
        assert_eq!(load(row).pattern.cells, load("O..O").pattern.cells);
    }
}

#[test]
fn positions_are_gollys() {
    let corner = |text: &str| load(text).pattern.cells.bounds().unwrap().min;
    assert_eq!(corner("x = 5, y = 4\no!"), CellPos::new(-2, -2));
    assert_eq!(corner("#CXRLE Pos=-7,9 Gen=3\nx = 5, y = 4\no!"), CellPos::new(-7, 9));
    assert_eq!(corner("#CXRLE Step=2 Pos=-7,9 Zoom=4\nx = 5, y = 4\no!"), CellPos::new(-7, 9));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T20,11\no!"), CellPos::new(-10, -5));
    assert_eq!(corner("x = 0, y = 0, rule = B3/S23:T0,11\no!"), CellPos::new(0, -5));
    assert_eq!(corner("#P 4 -1\nx = 5, y = 4\no!"), CellPos::new(4, -1));
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1\n"), CellPos::new(0, 1));
}

#[test]
fn what_cannot_be_run_is_refused_with_its_line_and_cause() {
    let tree: String = (4..60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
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
        ("#C\nx = 3, y = 3, rule = B3/S23:S9,8\no!", "line 2: cannot run the rule \"B3/S23:S9,8\": a sphere"),
        ("x = 3, y = 3, rule = B3/S23:P9+1,9\no!", "shifted"),
        ("x = 3, y = 3, rule = B3/S23:K0,9\no!", "infinite"),
        ("x = 3, y = 3, rule = B3/S23:T9,99999\no!", "1 to 32768"),
        ("x = 3, y = 3, rule = R2,C0,S2-1,B3\no!", "backwards"),
        ("x = 3, y = 3, rule = Life Without Mercy\no!", "rule file"),
        ("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "cannot run the rule"),
        (".O.\n.Q.\nOOO", "line 2"),
        ("#Life 1.06\n0 0\n1 2 3", "line 3"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3"),
        ("!Rule: Woolworld\nOOO", "cannot run the rule"),
        ("!Rule: HighLife by its other name\nOOO", "cannot run the rule"),
        ("!Rule: it runs in B36/S23 only\nOOO", "cannot run the rule"),
        ("x = 3, y = 3\nbo$2\0o$3o!", "binary"),
        ("x = 3, y = 3\nbo$\0\0\0\0\0\0\0\0\0\0o!", "binary"),
        ("%PDF-1.4\nx = 3, y = 1\n3o!", ".pdf"),
        ("PK\x03\x04", "zip"),
        ("x = 1, y = 1\n99999999999o!", "250 million cells"),
        ("x = 1, y = 1\n99999999999999999999999999bo!", "10^15"),
        (&format!("[M2]\n**$**$\n{tree}"), "10^15"),
    ] {
        let message = read(text.into(), None).map(drop).expect_err(text).to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn doubts_become_warnings() {
    for (text, expected) in [
        (format!("{RLE}{RLE}").as_str(), "more than one pattern"),
        ("x = 3, y = 3\nbo$2bo", "cut short"),
        ("[M2]\n.*$..*$***$\n**$**$", "cut short"),
        ("x = 1, y = 1\no!\n#C [[ ZOOM 4\n#C PASTE 3o! 5 5 ]]", "PASTE"),
        ("[M2]\n#R B3/S23", "no live cells"),
        ("  O\nO.O\n OO", "indented unevenly"),
        ("2\n4bo$22bobo$2o!", "skipped"),
        ("x = 1, y = 1, rule = B3-6/S23:T9-2,9\no!", "read as B36/S23,"),
    ] {
        assert!(load(text).warnings[0].contains(expected), "{text}");
    }
    assert!(load(RLE).warnings.is_empty());
    assert!(load(format!("#C PASTE it [[ LABEL 0 0 4 \"a PASTE b\" ]] PASTE\n{RLE}")).warnings.is_empty());
}

#[test]
fn a_sentence_marked_as_the_rule_is_a_comment() {
    for text in [
        "!Rule: keep the halves apart\nOOO",
        "#R keep the halves apart\nx = 3, y = 1\n3o!",
        "#Life 1.05\n#R keep the halves apart\n***",
    ] {
        let Loaded { pattern, warnings } = load(text);
        assert_eq!((pattern.cells.population(), pattern.rule), (3, None));
        assert!(pattern.credits.comments[0].ends_with("keep the halves apart"));
        assert!(warnings[0].contains("names none"));
    }
    assert_eq!(load("!Rule: day and night\nOOO").pattern.rule, Rule::parse("B3678/S34678").ok());
}

#[test]
fn gzip_that_is_cut_short_or_damaged_is_refused() {
    let whole = gzip(RLE.as_bytes());
    let mut damaged = whole.clone();
    damaged[whole.len() - 6] ^= 1;
    let cut = |length: usize| whole[..length].to_vec();
    for bytes in [cut(5), cut(30), cut(whole.len() - 2), [whole.clone(), cut(30)].concat(), damaged] {
        assert!(read(bytes, None).unwrap_err().to_string().contains("damaged or cut short"));
    }
}

#[test]
fn an_imposed_rule_does_not_change_what_the_letters_mean() {
    let error = read("x = 1, y = 2, rule = 345/2/4\nB$A!".into(), Some("Life")).unwrap_err();
    assert!(error.to_string().contains("state 2"));
    let wrapped = read(".A.B2C\n2A$BB!".into(), Some("345/2/4")).unwrap();
    assert_eq!(wrapped.pattern.cells.population(), 8);
}

#[test]
fn text_from_a_file_stays_text() {
    let credits = load(b"#N a\x1b[2Jb\x07\n#O Zo\xEB\nx = 1, y = 1\no!".as_slice()).pattern.credits;
    assert_eq!((credits.name.unwrap(), credits.author.unwrap()), ("a [2Jb".into(), "Zoë".into()));
    for name in ["Zoë à Köln", "Конвей", "生命游戏 🙂", "Ã©"] {
        assert_eq!(load(format!("#N {name}\nx = 1, y = 1\no!")).pattern.credits.name.unwrap(), name);
    }
}

#[test]
fn library_names_are_forgiving() {
    assert_eq!(LibraryPattern::find("Gosper Glider Gun").unwrap().name, "gosper-gun");
    assert_eq!(
        ["acron", "gosper", "r-pentamino"].map(|typo| LibraryPattern::nearest(typo).unwrap().name),
        ["acorn", "gosper-gun", "r-pentomino"]
    );
    assert!(LibraryPattern::nearest("quarterly-report.pdf").is_none());
}
