//! The houses of the preset `houses`, as this command printed them:
//!
//! `cargo test --release -p fogbound-encounter --lib select_houses -- --ignored --nocapture`
//!
//! With another advisor it would select others, but game IDs depend on this list, so it stays.

/// The number of each one's blueprint, and its turn limit.
#[rustfmt::skip]
pub(crate) const HOUSES: [(u32, u32); 32] = [
    (119, 20), (255, 25), (314, 21), (370, 19), (387, 16), (420, 25), (470, 16), (585, 19),
    (592, 15), (940, 16), (1048, 15), (1049, 23), (1056, 16), (1109, 22), (1123, 16), (1345, 24),
    (1386, 19), (1445, 25), (1547, 16), (1687, 25), (1714, 17), (1744, 19), (1951, 19), (2019, 25),
    (2060, 17), (2065, 18), (2110, 22), (2254, 23), (2373, 25), (2482, 21), (2523, 17), (2837, 25),
];
