//! The chance of a ship on each square.

pub(crate) mod estimate;
pub(crate) mod evidence;
pub(crate) mod exact;
mod fitting;
pub(crate) mod reconcile;
pub(crate) mod repair;
pub(crate) mod sampler;

use fogbound_engine::Budget;

use self::exact::Counter;
use crate::{Chart, Square};

/// How far the odds go for precision, where the budget allows it.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The steps of a skyline count.
    steps: usize,
    /// The placements that an estimate tries.
    placements: usize,
}

impl Effort {
    /// The budget of [`Odds::of`], which is enough to count any 5 ships.
    const PATIENCE: u64 = 12 * Budget::JOB;
    pub(crate) const THOROUGH: Self = Self { steps: 1_500_000, placements: 45_000_000 };
    pub(crate) const QUICK: Self = Self { steps: 70_000, placements: 2_500_000 };
}

/// Some layouts, and how many of them have a ship on each square, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub(crate) layouts: u64,
    pub(crate) counts: Vec<u64>,
}

/// How the layouts that fit a chart cover its squares. Every ship is told apart from the others.
///
/// On up to 128 squares, the count is exact for up to 5 ships whose places are not known, and for most larger
/// fleets that may not touch. Otherwise the layouts are a sample, which is always the same for the same chart.
///
/// ```
/// use fogbound_battleship::{Chart, Ocean, Odds, Square};
///
/// let odds = Odds::of(&Chart::new(Ocean::preset("small")?))?;
/// assert!(odds.is_exact());
/// assert_eq!((odds.count(Square::new(0, 0)), odds.layouts()), (42_594, 604_584));
/// assert_eq!(odds.best(), Some(Square::new(3, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    is_exact: bool,
    cols: u8,
    census: Census,
    best: Option<Square>,
}

/// Why a chart has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoLayout {
    /// An exact count came to zero.
    #[error("no layout of the fleet fits")]
    Exists,
    /// Sampling found none, which proves nothing.
    #[error("the estimate found no layout of the fleet that fits, though there may be one")]
    Found,
}

impl Odds {
    /// The odds, with several jobs' budget for an exact count, and up to about a second spent on an estimate.
    ///
    /// # Errors
    /// If no layout fits, or an estimate finds none.
    pub fn of(chart: &Chart) -> Result<Self, NoLayout> {
        Self::with_effort(chart, Effort::THOROUGH, &Budget::new(Effort::PATIENCE))
    }

    /// The odds that the advisor goes by. A large fleet gets only some tens of milliseconds, so these may be
    /// an estimate where [`Odds::of`] is exact.
    ///
    /// # Errors
    /// If no layout fits, or an estimate finds none.
    pub fn quick(chart: &Chart) -> Result<Self, NoLayout> {
        Self::within(chart, &Budget::default())
    }

    /// As [`Odds::quick`], with the work counted against `budget`. What that cannot count is estimated.
    ///
    /// # Errors
    /// If no layout fits, or an estimate finds none.
    pub fn within(chart: &Chart, budget: &Budget<'_>) -> Result<Self, NoLayout> {
        Self::with_effort(chart, Effort::QUICK, budget)
    }

    /// Exact odds by one method, or `None` if it does not serve the chart. For tests and benchmarks alone.
    #[doc(hidden)]
    pub fn counted_by(counter: Counter, chart: &Chart) -> Option<Result<Self, NoLayout>> {
        exact::count(chart, counter, Effort::THOROUGH, &Budget::unlimited())
            .map(|census| Self::exact(chart, census))
    }

    fn with_effort(chart: &Chart, effort: Effort, budget: &Budget<'_>) -> Result<Self, NoLayout> {
        let census = exact::count(chart, Counter::Quickest, effort, budget);
        census.map_or_else(|| Self::estimated(chart, effort, budget), |census| Self::exact(chart, census))
    }

    pub(crate) fn exact(chart: &Chart, census: Census) -> Result<Self, NoLayout> {
        Self::new(chart, census, true).ok_or(NoLayout::Exists)
    }

    pub(crate) fn estimated(chart: &Chart, effort: Effort, budget: &Budget<'_>) -> Result<Self, NoLayout> {
        Self::new(chart, estimate::sample(chart, effort, budget), false).ok_or(NoLayout::Found)
    }

    fn new(chart: &Chart, census: Census, is_exact: bool) -> Option<Self> {
        let mut odds = Self { is_exact, cols: chart.ocean().cols(), census, best: None };
        if chart.stats().afloat() > 0 {
            odds.best = chart.open_squares().min_by_key(|&square| std::cmp::Reverse(odds.count(square)));
        }
        (odds.layouts() > 0).then_some(odds)
    }

    /// Whether every layout was counted.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// How many layouts fit, or for an estimate how many were sampled. It is never 0.
    pub fn layouts(&self) -> u64 {
        self.census.layouts
    }

    /// How many of the layouts have a ship on `square`: all for a hit, and none for a miss or off the ocean.
    pub fn count(&self, square: Square) -> u64 {
        self.rows()
            .nth(square.row.into())
            .and_then(|row| row.get(usize::from(square.col)))
            .map_or(0, |&count| count)
    }

    /// The share of the layouts that have a ship on `square`, from 0 to 1.
    pub fn chance(&self, square: Square) -> f64 {
        self.count(square) as f64 / self.layouts() as f64
    }

    /// The [`chance`](Self::chance) as text, such as "21.4%". Rounding never turns a doubt into a certainty.
    pub fn percentage(&self, square: Square) -> String {
        match 100.0 * self.chance(square) {
            0.0 => "0%".to_owned(),
            100.0 => "100%".to_owned(),
            ..0.1 => "under 0.1%".to_owned(),
            99.9.. => "over 99.9%".to_owned(),
            percent => format!("{percent:.1}%"),
        }
    }

    /// The [`count`](Self::count) of every square, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[u64]> + Clone {
        self.census.counts.chunks(self.cols.into())
    }

    /// The likeliest square not yet attacked, the first of equals row by row. `None` once all have sunk.
    pub fn best(&self) -> Option<Square> {
        self.best
    }
}
