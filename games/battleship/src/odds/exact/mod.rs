//! Counting the layouts that fit the shots, on up to 128 squares.

mod bitsets;
mod lines;
mod plain;
mod position;
mod skyline;
mod twins;
mod vectors;

use self::bitsets::Search;
use self::lines::Lines;
pub(crate) use self::position::{FLEET, Squares, members};
use self::position::{Position, Tally};
pub(crate) use self::vectors::Instructions;
use crate::Chart;
use crate::odds::{Budget, Census};
use crate::rules::placement::Placement;

/// A way to count. It is public for tests and benchmarks alone, and may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counter {
    /// Visits every layout.
    Plain,
    /// Searches with bitsets, and counts the last three ships in closed form.
    Bitsets,
    /// Counts line by line. It serves only ships that may touch.
    Lines,
    /// The same with no instructions beyond the architecture's baseline.
    PortableLines,
    /// Sweeps the ocean square by square. It serves only ships that may not touch.
    Skyline,
    /// The same with no instructions beyond the architecture's baseline.
    PortableSkyline,
    /// Whichever promises to be quickest.
    Quickest,
}

/// The search is so quick below this many nanoseconds that the skyline is not tried.
const SHORT_SEARCH: u64 = 1_000_000;
/// For each so many nanoseconds that the search would take, the skyline may try one step.
const SEARCH_PER_STEP: u64 = 100;

/// `None` if the chart is beyond the limits or the budget, or the counter does not serve it.
pub(crate) fn count(chart: &Chart, counter: Counter, budget: Budget) -> Option<Census> {
    let position = Position::new(chart)?;
    let position = if counter == Counter::Plain { position } else { position.simplified() };
    let tally = match counter {
        Counter::Quickest => count_quickly(&position, budget)?,
        Counter::Skyline => skyline::count(&position, budget.steps, Instructions::Best)?,
        Counter::PortableSkyline => skyline::count(&position, budget.steps, Instructions::Portable)?,
        Counter::Plain => plain::count(&position),
        _ if position.ships.len() > FLEET => return None,
        Counter::Bitsets => Search::new(&position).count(),
        Counter::Lines => Lines::new(&position)?.count(Instructions::Best),
        Counter::PortableLines => Lines::new(&position)?.count(Instructions::Portable),
    };
    position.census(&tally)
}

/// A count, ship by ship.
pub(crate) struct Survey {
    pub(crate) census: Census,
    /// For each ship, in the fleet's order: its possible places, and how many layouts use each.
    pub(crate) ships: Vec<Vec<(Placement, u64)>>,
}

/// An exact count. `None` if the chart is beyond the limits, or beyond what a hint may cost.
pub(crate) fn survey(chart: &Chart) -> Option<Survey> {
    let position = Position::new(chart)?.simplified();
    let tally = count_quickly(&position, Budget::QUICK)?;
    Some(Survey { census: position.census(&tally)?, ships: position.uses_by_ship(&tally).collect() })
}

fn count_quickly(position: &Position, budget: Budget) -> Option<Tally> {
    if position.ships.len() > FLEET {
        return skyline::count(position, budget.steps, Instructions::Best);
    }
    let search = Search::new(position);
    let cost = search.cost();
    let steps = Budget::THOROUGH.steps.min((cost / SEARCH_PER_STEP) as usize);
    let swept = || (cost > SHORT_SEARCH).then(|| skyline::count(position, steps, Instructions::Best))?;
    Some(match Lines::new(position) {
        Some(lines) if lines.cost() < cost => lines.count(Instructions::Best),
        _ => swept().unwrap_or_else(|| search.count()),
    })
}
