//! A stable sort that all callers share. The standard one is compiled afresh for each, at about 2 kB of the
//! site's download apiece, so it is kept for the hottest paths.

use std::cmp::Ordering;

/// As [`slice::sort_by`].
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order(items.len(), &|one, other| compare(&items[one], &items[other]));
    for (from, to) in swaps(order).into_iter().enumerate() {
        items.swap(from, to);
    }
}

/// As [`slice::sort_by_key`].
pub fn by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    by(items, |one, other| key(one).cmp(&key(other)));
}

#[inline(never)]
fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..length).collect();
    order.sort_by(|&one, &other| compare(one, other));
    order
}

/// For each place in turn, where its item lies after the swaps before.
fn swaps(mut order: Vec<usize>) -> Vec<usize> {
    for place in 0..order.len() {
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut rng = crate::Rng::new(1);
    for length in 0..200 {
        let mut items: Vec<_> = (0..length).map(|place| (rng.below(20), place)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
