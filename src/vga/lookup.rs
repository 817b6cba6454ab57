//! Turns each byte of a picture into something else, by a table.

/// A large picture is mostly runs of one byte. Filling so many places at once is far quicker than looking each up.
const RUN_LENGTH: usize = 32;

pub fn look_up<T: Copy>(bytes: &[u8], table: &[T; 256], results: &mut [T]) {
    let (runs, last_bytes) = bytes.as_chunks::<RUN_LENGTH>();
    let (result_runs, last_results) = results.as_chunks_mut::<RUN_LENGTH>();
    for (run, results) in runs.iter().zip(result_runs) {
        if *run == [run[0]; RUN_LENGTH] {
            *results = [table[usize::from(run[0])]; RUN_LENGTH];
        } else {
            look_up_each(run, table, results);
        }
    }
    look_up_each(last_bytes, table, last_results);
}

#[inline(always)]
fn look_up_each<T: Copy>(bytes: &[u8], table: &[T; 256], results: &mut [T]) {
    for (result, &byte) in results.iter_mut().zip(bytes) {
        *result = table[usize::from(byte)];
    }
}
