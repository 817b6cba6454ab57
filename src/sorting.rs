//! One shared sort, for lists that are short or seldom sorted.
//!
//! The standard library compiles a large sort afresh for each type and key. With dozens of lists, that lengthens the
//! build and the web site's download. So only the hot loops call it directly.

use std::cmp::Ordering;

/// Items with equal keys keep their order, and each key is computed once.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key_of: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key_of).collect();
    let swaps = swaps_that_sort(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
    for (place, source) in swaps.into_iter().enumerate() {
        items.swap(place, source);
    }
}

/// For each place in turn, this gives the place to swap it with. `compare` takes the places that two items start at.
#[inline(never)]
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An item at an earlier place has been swapped away already, so it is followed to where it went.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::proptest_config;

    proptest! {
        #![proptest_config(proptest_config(200))]
        #[test]
        fn the_order_is_that_of_the_standard_sort(mut items: Vec<u8>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item % 16);
            super::sort_by_key(&mut items, |item| item % 16);
            prop_assert_eq!(items, expected);
        }
    }
}
