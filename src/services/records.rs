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
/// The attempts together are kept under this, so that the file never outgrows what can be read.
const MOST_ATTEMPT_BYTES: usize = 512 << 10;

pub fn read(document: &DocumentMut) -> ChallengeRecords {
    document.iter().map(|(key, item)| (key.into(), record_in(item))).collect()
}

/// Whatever is not understood is passed over, and stays in the file.
fn record_in(item: &Item) -> ChallengeRecord {
    ChallengeRecord {
        is_solved: item.get("solved").and_then(Item::as_bool).unwrap_or(false),
        best: item.get("best").and_then(Item::as_integer).and_then(|best| best.try_into().ok()),
        attempt: attempt_in(item).into(),
    }
}

fn attempt_in(item: &Item) -> &str {
    item.get("attempt").and_then(Item::as_str).unwrap_or_default()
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
    make_room_for(key, document);
}

/// Forgets the attempts at other challenges, from the top of the file down, until the rest fit. Scores always stay.
fn make_room_for(key: &str, document: &mut DocumentMut) {
    let mut total_bytes: usize = document.iter().map(|(_, item)| attempt_in(item).len()).sum();
    for (other_key, item) in document.iter_mut() {
        let attempt_bytes = attempt_in(item).len();
        if total_bytes > MOST_ATTEMPT_BYTES && attempt_bytes > 0 && other_key != key {
            item["attempt"] = value("");
            total_bytes -= attempt_bytes;
        }
    }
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

    #[test]
    fn large_attempts_give_way_to_later_ones_and_leave_their_scores() {
        let mut document = DocumentMut::new();
        let attempt = RecordChange::Attempt("o".repeat(200_000));
        for key in ["first", "second", "third"] {
            write(key, &RecordChange::Solved { score: None }, &mut document);
            write(key, &attempt, &mut document);
        }
        let stored = read(&document);
        assert!(stored["first"].is_solved);
        assert_eq!(["first", "second", "third"].map(|key| stored[key].attempt.len()), [0, 200_000, 200_000]);
    }
}
