//! A stable sort that all callers share. The standard one is compiled afresh for each, at about 2 kB of the
//! site's download apiece, so it is kept for the hottest paths.

use std::cmp::Ordering;

/// As [`slice::sort`].
pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// As [`slice::sort_by`].
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    rearrange(items, order(items.len(), &|one, other| compare(&items[one], &items[other])));
}

/// As [`slice::sort_by_key`].
pub fn by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    by(items, |one, other| key(one).cmp(&key(other)));
}

/// As [`slice::sort_by_cached_key`].
pub fn by_cached_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    let keys: Vec<_> = items.iter().map(key).collect();
    rearrange(items, order(keys.len(), &|one, other| keys[one].cmp(&keys[other])));
}

fn rearrange<T>(items: &mut [T], order: Vec<usize>) {
    for (from, to) in swaps(order).into_iter().enumerate() {
        items.swap(from, to);
    }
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
        let (mut cached, mut whole) = (items.clone(), items.clone());
        by_key(&mut items, |item| item.0);
        by_cached_key(&mut cached, |item| item.0);
        ascending(&mut whole);
        assert_eq!([&items, &cached, &whole], [&expected; 3]);
    }
}
