//! The computer's side of a duel. It is given only what its side may know, and draws all its chance from a seed.

mod belief;
mod casual;
mod habits;
mod hard;
mod hiding;
mod placing;
mod prior;

use fogbound_engine::{Budget, Rng, Skill};

use self::casual::Casual;
use self::prior::Prior;
use crate::odds::exact::{self, Survey};
use crate::odds::{Effort, estimate};
use crate::{Chart, Level, Ocean, OceanError, Square};

/// Stream 0 makes levels, so with it the computer's fleet could be looked up by its game ID.
const PLACING_STREAM: u64 = 0x100;
/// For what stays the same through a duel.
const STYLE_STREAM: u64 = 0x101;
/// A turn draws from this stream plus the number of attacks so far.
const FIRST_TURN_STREAM: u64 = 0x200;

/// What an earlier duel showed of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    fleet: Level,
    attacks: Chart,
}

impl Meeting {
    /// The most earlier duels that the computer takes into account.
    pub const REMEMBERED: usize = 30;

    /// The player's own `fleet`, and their `attacks` on the computer's.
    pub fn new(fleet: Level, attacks: Chart) -> Self {
        Self { fleet, attacks }
    }
}

/// How the computer places and attacks at each [`Skill`].
pub trait DuelSkill {
    /// A fleet to use against the player of the `earlier` duels, which come oldest first.
    ///
    /// # Errors
    /// If the fleet is too crowded to place in bounded time.
    fn place(self, ocean: &Ocean, earlier: &[Meeting], seed: u64) -> Result<Level, OceanError>;

    /// The next `count` attacks, chosen before any is answered. `seed` stays the same for a whole duel.
    ///
    /// They are open squares, and all differ. There are fewer only if fewer are open.
    fn attacks(self, chart: &Chart, count: usize, earlier: &[Meeting], seed: u64) -> Vec<Square>;
}

impl DuelSkill for Skill {
    fn place(self, ocean: &Ocean, earlier: &[Meeting], seed: u64) -> Result<Level, OceanError> {
        let (prior, touching) = match self {
            Self::Easy => (Prior::people(ocean), Casual::BEGINNER.touching),
            Self::Normal => (Prior::people(ocean), Casual::PRACTISED.touching),
            Self::Hard => (hiding::places(ocean, &remembered(ocean, earlier)), hiding::TOUCHING),
        };
        placing::draw_fleet(&prior, touching, &mut Rng::stream(seed, PLACING_STREAM))
    }

    fn attacks(self, chart: &Chart, count: usize, earlier: &[Meeting], seed: u64) -> Vec<Square> {
        let count = count.min(chart.open_squares().count());
        let rng = &mut Rng::stream(seed, FIRST_TURN_STREAM + chart.shots().len() as u64);
        match self {
            Self::Easy => Casual::BEGINNER.attacks(chart, count, rng),
            Self::Normal => Casual::PRACTISED.attacks(chart, count, rng),
            Self::Hard => {
                let earlier = remembered(chart.ocean(), earlier);
                hard::attacks(chart, count, &earlier, &mut Rng::stream(seed, STYLE_STREAM))
            }
        }
    }
}

/// The latest meetings on this ocean, under any rule of announcing, oldest first.
fn remembered<'a>(ocean: &Ocean, earlier: &'a [Meeting]) -> Vec<&'a Meeting> {
    let is_alike = |other: &Ocean| {
        let sizes = |ocean| Ocean::ships(ocean).iter().map(crate::ShipClass::size);
        (other.rows(), other.cols(), other.touching()) == (ocean.rows(), ocean.cols(), ocean.touching())
            && sizes(other).eq(sizes(ocean))
    };
    let is_here = |meeting: &&Meeting| is_alike(meeting.fleet.ocean()) && is_alike(meeting.attacks.ocean());
    let mut latest: Vec<_> = earlier.iter().rev().filter(is_here).take(Meeting::REMEMBERED).collect();
    latest.reverse();
    latest
}

/// The exact count where one job's budget pays for it, and else a sample, which may be empty.
fn survey(chart: &Chart) -> Survey {
    let budget = &Budget::default();
    exact::survey(chart, budget).unwrap_or_else(|| estimate::survey(chart, Effort::QUICK, budget))
}
