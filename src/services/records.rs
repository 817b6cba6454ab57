//! What `challenges.toml` holds: a table for each challenge that the user has tried, under that challenge's key.
//!
//! ```toml
//! [five-cells]
//! solved = true
//! best = 1103
//! attempt = "…"
//! ```

use toml_edit::{DocumentMut, Item, Table, value};

use crate::app::{ChallengeRecord, ChallengeRecords};

pub const FILE_NAME: &str = "challenges.toml";

/// Whatever is not understood is passed over, and stays in the file.
pub fn read(document: &DocumentMut) -> ChallengeRecords {
    let mut records = ChallengeRecords::default();
    for (key, item) in document.iter() {
        let record = ChallengeRecord {
            is_solved: item.get("solved").and_then(Item::as_bool).unwrap_or(false),
            best: item.get("best").and_then(Item::as_integer).and_then(|best| best.try_into().ok()),
            attempt: item.get("attempt").and_then(Item::as_str).unwrap_or_default().into(),
        };
        records.insert(key.into(), record);
    }
    records
}

/// Another window may have solved the challenge meanwhile, so that is never taken back.
pub fn write(key: &str, record: &ChallengeRecord, document: &mut DocumentMut) {
    if !document.get(key).is_some_and(Item::is_table) {
        document[key] = Item::Table(Table::new());
    }
    let table = &mut document[key];
    if record.is_solved {
        table["solved"] = value(true);
    }
    if let Some(best) = record.best {
        table["best"] = value(best as i64);
    }
    table["attempt"] = value(&record.attempt);
}
