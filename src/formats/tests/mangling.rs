//! What can happen to a text on its way to us. None of it may change the pattern.

use super::samples::{gzip, utf16};
use crate::testing::zipped;

pub fn mangled(text: &str) -> Vec<Vec<u8>> {
    let texts = [by_editors(text), by_forums(text), by_browsers(text), by_mail(text)].concat();
    texts.into_iter().map(String::into_bytes).chain(as_other_bytes(text)).collect()
}

fn wrap_each_line(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn by_editors(text: &str) -> Vec<String> {
    vec![
        text.into(),
        format!("\u{FEFF}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        format!("{text}\x1A\0\x01rubbish"),
        format!("\n\n{}", text.trim_end()),
        wrap_each_line(text, "    ", " \t"),
        text.replace(' ', "\u{A0}").replace("...", "…").replace('$', "\u{200B}$"),
        format!(
            "{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{{\\*\\generator x;}}\\f0\\fs20 {}}}",
            text.replace('\n', "\\par\n")
        ),
        format!("{text:?}"),
    ]
}

fn by_forums(text: &str) -> Vec<String> {
    let quoted = wrap_each_line(text, "> ", "");
    vec![
        wrap_each_line(text, "> > ", ""),
        text.replace('$', "\\$"),
        text.replace('[', "\\[").replace(']', "\\]"),
        format!("Look at this!\n[code]{}[/code]\nFound in 1970; 2 of them.", text.trim_end()),
        format!("[quote=\"a\"]So 3 x 4?\n[CODE]\n{text}[/CODE][/quote]"),
        format!("Run `life13h` on it:\n```rle\n{text}```\nbob"),
        format!("Code: Select all\n\n{text}"),
        format!("It starts at x=10, y=20 in `golly`, and it works:\n~~~c\n{text}~~~"),
        format!("Conway`s own, at x=10, y=20 or so:\n{text}\nEnjoy"),
        format!("> ! Open it in `golly`\n> !`like` so\n{quoted}"),
        format!("!Name: Another\n```\n{text}```"),
        format!("BMW drivers like it too\n{text}"),
    ]
}

fn by_browsers(text: &str) -> Vec<String> {
    let head = "<!DOCTYPE html><title>x = 1, y = 1</title><script>x = 1, y = 2</script>";
    let divs = wrap_each_line(text, "  <div>", "</div> \n").replace("<div></div>", "<div><br></div>");
    vec![
        format!("{head}<p>Hi &amp; bye<pre>{text}</pre>Footer"),
        format!("<div><code>{}</code></div>", text.replace(' ', "&nbsp;").replace('\n', "<br />\n")),
        format!("<div>\n{divs}</div>"),
        wrap_each_line(text, "", "<br> "),
        format!("Try this:<pre>{text}</pre>"),
        format!("#C period n<m\n{text}Thanks<br>"),
        format!("#C a<b, <script> and <!-- too\n{text}Thanks -> all<br>"),
        format!("<p>For n<m:<pre>#C p<q\n{text}</pre>"),
    ]
}

fn by_mail(text: &str) -> Vec<String> {
    let encoded = text.replace('=', "=3D");
    vec![
        encoded.replace('\n', "=0D=0A=\n"),
        encoded.replace(' ', "\u{A0}"),
        format!("<pre class=3D\"a\">{encoded}</pre>"),
        format!("See x=3D3 in the cafe=c3=a9\n{}", text.replace(" = ", "=")),
        encoded,
    ]
}

fn as_other_bytes(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{text}");
    let bytes = text.as_bytes();
    let (start, rest) = bytes.split_at(9);
    vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        [b"#C Zo\xEB\n", bytes].concat(),
        [b"Gr\xFC\xDFe aus K\xF6ln\n", bytes].concat(),
        [bytes, b"\x1A\xE5\xE5"].concat(),
        gzip(bytes),
        gzip(&gzip(bytes)),
        [gzip(start), gzip(rest), vec![0x1A, 0, 0]].concat(),
        zipped(&[("a.rle", text)]),
    ]
}
