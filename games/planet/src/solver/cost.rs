//! What a stretch of play takes from the player.

use std::ops::Add;

/// HP lost and oxygen spent. The lesser of two costs is the one that scores higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub(super) hp: u32,
    pub(super) oxygen: u32,
}

impl Cost {
    /// More than any player has, yet safe to add to.
    pub(super) const ENDLESS: Self = Self { hp: 1 << 30, oxygen: 1 << 30 };
    pub(super) const GOBLIN: Self = Self::hp(1);
    pub(super) const TRAP: Self = Self { hp: 1, oxygen: 1 };

    pub(super) const fn hp(hp: u32) -> Self {
        Self { hp, oxygen: 0 }
    }

    pub(super) const fn oxygen(oxygen: u32) -> Self {
        Self { hp: 0, oxygen }
    }

    /// Whether it is no worse in either respect. Scoring higher is not enough to make another way
    /// needless, as only the one with more oxygen may reach the spaceship.
    pub(super) fn dominates(self, other: Self) -> bool {
        self.hp <= other.hp && self.oxygen <= other.oxygen
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { hp: self.hp + other.hp, oxygen: self.oxygen + other.oxygen }
    }
}
