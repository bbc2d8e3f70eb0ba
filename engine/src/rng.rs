//! The only source of chance.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// A seeded random source whose every result is the same on all platforms and in all releases.
///
/// Only the ChaCha8 key stream comes from a dependency. The seeding and the sampling are written
/// here, in fixed-width integers, because libraries change theirs between versions.
///
/// ```
/// use fogbound_engine::Rng;
/// assert_eq!(Rng::new(7).below(100), Rng::new(7).below(100));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Stream 0 of `seed`, which is the one that makes levels.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of the independent streams of `seed`.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(stream);
        Self(source)
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.0.next_u32()) | u64::from(self.0.next_u32()) << 32
    }

    /// A uniform number in `0..bound`.
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        below(bound, || self.0.next_u32())
    }

    /// A uniform number from `low` to `high`, both included.
    ///
    /// # Panics
    /// If the range is empty, or all of `u32`.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        assert!(low <= high, "the range is empty");
        low + self.below((high - low).wrapping_add(1))
    }

    /// True `times` out of `total`.
    ///
    /// # Panics
    /// If `total` is 0.
    pub fn chance(&mut self, times: u32, total: u32) -> bool {
        self.below(total) < times
    }

    /// A uniform choice, or `None` if there is nothing to choose from.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let count = u32::try_from(items.len()).ok().filter(|&count| count > 0)?;
        Some(&items[self.below(count) as usize])
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last as u32) as usize);
        }
    }
}

#[inline]
fn below(bound: u32, mut next_word: impl FnMut() -> u32) -> u32 {
    assert!(bound > 0, "there is no number below 0");
    loop {
        // Multiply and reject: the high word is uniform once the uneven low words are thrown away.
        let product = u64::from(next_word()) * u64::from(bound);
        let low = product as u32;
        if low >= bound || low >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

/// The draws of [`Rng::stream`], for a caller that makes only one or two.
///
/// The dependency works out 64 words before it gives the first. This works out each word when it is needed,
/// which makes a batch of Encounter about a seventh faster.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct ShortRng {
    seed: u64,
    stream: u64,
    words_used: u64,
}

impl ShortRng {
    /// As [`Rng::stream`].
    #[inline]
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self { seed, stream, words_used: 0 }
    }

    /// As [`Rng::below`].
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        below(bound, || self.next_word())
    }

    fn next_word(&mut self) -> u32 {
        let (block, place) = (self.words_used / 16, self.words_used as usize % 16);
        self.words_used += 1;
        // ChaCha's input: "expand 32-byte k", the key, the block's number and the stream.
        let pairs = [0x3320_646e_6170_7865, 0x6b20_6574_7962_2d32, self.seed, 0, 0, 0, block, self.stream];
        let input = |index: usize| (pairs[index / 2] >> (index % 2 * 32)) as u32;
        let mut words: [u32; 16] = std::array::from_fn(input);
        for _double_round in 0..4 {
            quarter_round(&mut words, [0, 4, 8, 12]);
            quarter_round(&mut words, [1, 5, 9, 13]);
            quarter_round(&mut words, [2, 6, 10, 14]);
            quarter_round(&mut words, [3, 7, 11, 15]);
            quarter_round(&mut words, [0, 5, 10, 15]);
            quarter_round(&mut words, [1, 6, 11, 12]);
            quarter_round(&mut words, [2, 7, 8, 13]);
            quarter_round(&mut words, [3, 4, 9, 14]);
        }
        words[place].wrapping_add(input(place))
    }
}

#[inline(always)]
fn quarter_round(words: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    let mut mix = |sum: usize, added: usize, turned: usize, bits| {
        words[sum] = words[sum].wrapping_add(words[added]);
        words[turned] = (words[turned] ^ words[sum]).rotate_left(bits);
    };
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_chacha8_stream_of_the_zero_key() {
        assert_eq!(Rng::new(0).next_u64().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn the_short_source_draws_the_same() {
        let mut numbers = Rng::new(3);
        for _ in 0..100 {
            let (seed, stream) = (numbers.next_u64(), numbers.next_u64() >> numbers.below(64));
            let (mut plain, mut short) = (Rng::stream(seed, stream), ShortRng::stream(seed, stream));
            for bound in [1, 6, 3 << 30, u32::MAX].repeat(20) {
                assert_eq!(short.below(bound), plain.below(bound));
            }
        }
    }

    #[test]
    fn sampling_is_pinned() {
        let mut rng = Rng::stream(42, 1);
        let drawn = [6, 100, 3_000_000_000].map(|bound| rng.below(bound));
        let mut order = [0, 1, 2, 3, 4];
        rng.shuffle(&mut order);
        assert_eq!((drawn, order), ([5, 77, 1_125_980_487], [0, 2, 3, 4, 1]));
    }

    #[test]
    fn a_bound_near_the_word_size_has_no_bias() {
        // Without rejection, multiples of 3 would come up half the time here.
        let mut rng = Rng::new(1);
        let multiples = (0..9000).filter(|_| rng.below(3 << 30).is_multiple_of(3)).count();
        assert!((2800..3200).contains(&multiples), "{multiples}");
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut rng = Rng::new(2);
        let mut seen = std::collections::HashMap::new();
        for _ in 0..6000 {
            let mut order = [0, 1, 2];
            rng.shuffle(&mut order);
            *seen.entry(order).or_insert(0) += 1;
        }
        assert!(seen.len() == 6 && seen.values().all(|times| (900..1100).contains(times)), "{seen:?}");
    }
}
