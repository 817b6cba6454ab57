//! Writes RLE, which keeps everything.

use std::io::{self, Write};

use super::credits::{CreditTags, write_credits};
use crate::formats::rle_syntax::STATE_LETTERS;
use crate::formats::rule_field::RuleField;
use crate::geom::CellPos;
use crate::life::{CellSet, Pattern};

const MAX_LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, cells: &CellSet, out: &mut impl Write) -> io::Result<()> {
    let rule = pattern.rule.unwrap_or_default();
    let bounds = cells.bounds();
    let corner = bounds.map_or(CellPos::default(), |bounds| bounds.min);
    let width = bounds.map_or(0, |bounds| bounds.width());
    let height = bounds.map_or(0, |bounds| bounds.height());

    // Golly honours this line only if it is the first.
    write!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
    if pattern.generation > 0 {
        write!(out, " Gen={}", pattern.generation)?;
    }
    writeln!(out)?;
    write_credits(&pattern.credits, CreditTags::HASH, out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", RuleField::format(rule, pattern.topology))?;

    let mut body = BodyWriter { out, line: Vec::new(), is_multistate: rule.states() > 2 };
    let mut position = corner;
    for (start, length, state) in cells.runs() {
        if start.y > position.y {
            body.add_run(start.y - position.y, b"$")?;
            position = CellPos::new(corner.x, start.y);
        }
        body.add_cells(start.x - position.x, 0)?;
        body.add_cells(length, state)?;
        position.x = start.x + length;
    }
    body.add_run(1, b"!")?;
    body.end_line()?;

    if let Some(rule_file) = rule.rule_file_text() {
        out.write_all(rule_file.as_bytes())?;
    }
    Ok(())
}

/// Lays runs out in lines without splitting any.
struct BodyWriter<'a, W> {
    out: &'a mut W,
    line: Vec<u8>,
    is_multistate: bool,
}

impl<W: Write> BodyWriter<'_, W> {
    fn add_cells(&mut self, count: i64, state: u8) -> io::Result<()> {
        if !self.is_multistate {
            return self.add_run(count, if state == 0 { b"b" } else { b"o" });
        }
        if state == 0 {
            return self.add_run(count, b".");
        }
        let letter = b'A' + (state - 1) % STATE_LETTERS;
        match (state - 1) / STATE_LETTERS {
            0 => self.add_run(count, &[letter]),
            rounds => self.add_run(count, &[b'p' + rounds - 1, letter]),
        }
    }

    fn add_run(&mut self, count: i64, symbol: &[u8]) -> io::Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() + 1,
        };
        if self.line.len() + digits as usize + symbol.len() > MAX_LINE_LENGTH {
            self.end_line()?;
        }
        // A large pattern has millions of counts, and `write!` would be several times slower.
        for place in (0..digits).rev() {
            self.line.push(b'0' + (count / 10i64.pow(place) % 10) as u8);
        }
        self.line.extend(symbol);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
