//! Numbering the sets of ships that a layout in the making may have used.

use crate::odds::exact::position::Position;

/// The most counts that are added in one go.
pub(super) const MAX_BLOCK: usize = 20;

/// A bit for each set of ships, by its number.
pub(super) type Sets = u128;

/// Ships with the very same places. A set only says how many of them it has.
pub(super) struct Kind {
    pub(super) ships: Vec<usize>,
    /// What one more of them adds to a set's number.
    pub(super) stride: usize,
    /// The sets that have one of them to spare.
    pub(super) spare: Sets,
}

/// A set's number has a digit for each kind. The low digits are its place in a *block*, whose counts are
/// stored and added together. Blocks that hold only zeros are left out.
pub(super) struct Fleet {
    pub(super) kinds: Vec<Kind>,
    /// How many sets there are. The last is the whole fleet.
    pub(super) sets: usize,
    /// How many sets make a block.
    pub(super) block: usize,
}

impl Fleet {
    /// `None` if there are too many sets.
    pub(super) fn new(position: &Position) -> Option<Self> {
        let squares = |ship: usize| position.ships[ship].iter().map(|place| place.squares);
        let mut twins: Vec<Vec<usize>> = Vec::new();
        for ship in 0..position.ships.len() {
            match twins.iter_mut().find(|kind| squares(kind[0]).eq(squares(ship))) {
                Some(kind) => kind.push(ship),
                None => twins.push(vec![ship]),
            }
        }
        // A skyline says least about how many small ships were used, so their counts are seldom zero.
        twins.sort_by_key(|kind| squares(kind[0]).next().map(u128::count_ones));
        let sets = twins.iter().map(|kind| kind.len() + 1).product();
        if sets > Sets::BITS as usize {
            return None;
        }
        let (mut kinds, mut stride, mut block) = (Vec::new(), 1, 1);
        for ships in twins {
            let radix = ships.len() + 1;
            let spare = (0..sets).filter(|set| set / stride % radix < ships.len()).map(|set| 1 << set).sum();
            kinds.push(Kind { ships, stride, spare });
            stride *= radix;
            block = if stride <= MAX_BLOCK { stride } else { block };
        }
        Some(Self { kinds, sets, block })
    }

    /// A bit for each block that has one of `sets`. A fleet has at most 64 blocks, or one kind and 21.
    pub(super) fn blocks_of(&self, sets: Sets) -> u64 {
        let is_used = |block: &usize| sets >> (block * self.block) & ((1 << self.block) - 1) != 0;
        (0..self.sets / self.block).filter(is_used).map(|block| 1 << block).sum()
    }
}
