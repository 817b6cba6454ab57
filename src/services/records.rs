//! What `challenges.toml` holds: a table for each challenge that the user has tried, under that challenge's key.
//!
//! ```toml
//! [five-cells]
//! solved = true
//! best = 1103
//! attempt = "…"
//! ```

use toml_edit::{DocumentMut, Item, Table, value};

use crate::app::{ChallengeRecord, ChallengeRecords, RecordChange};

pub const FILE_NAME: &str = "challenges.toml";

pub fn read(document: &DocumentMut) -> ChallengeRecords {
    document.iter().map(|(key, item)| (key.into(), record_in(item))).collect()
}

/// Whatever is not understood is passed over, and stays in the file.
fn record_in(item: &Item) -> ChallengeRecord {
    ChallengeRecord {
        is_solved: item.get("solved").and_then(Item::as_bool).unwrap_or(false),
        best: item.get("best").and_then(Item::as_integer).and_then(|best| best.try_into().ok()),
        attempt: item.get("attempt").and_then(Item::as_str).unwrap_or_default().into(),
    }
}

pub fn write(key: &str, change: &RecordChange, document: &mut DocumentMut) {
    if !document.get(key).is_some_and(Item::is_table) {
        document[key] = Item::Table(Table::new());
    }
    let table = &mut document[key];
    let mut record = record_in(table);
    record.apply(change);
    table["solved"] = value(record.is_solved);
    if let Some(best) = record.best {
        table["best"] = value(best as i64);
    }
    table["attempt"] = value(record.attempt);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::challenge::Measure;

    #[test]
    fn a_stored_file_is_read_and_a_worse_score_from_another_window_leaves_its_best() {
        let mut document = include_str!("../../tests/stored/challenges.toml").parse().unwrap();
        let stored = read(&document);
        let record = &stored["five-cells"];
        assert_eq!((record.is_solved, record.best), (true, Some(1104)));
        assert!(record.attempt.ends_with("3o$bo$o!\n"));
        write("five-cells", &RecordChange::Solved { score: Some((1103, Measure::Lifespan)) }, &mut document);
        assert_eq!(read(&document), stored);
    }
}
