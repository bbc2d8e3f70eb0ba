//! Counting the layouts that fit the shots, on up to 128 squares.

mod bitsets;
mod lines;
mod plain;
mod position;
mod skyline;
mod twins;
mod vectors;

use fogbound_engine::Budget;

use self::bitsets::Search;
use self::lines::Lines;
pub(crate) use self::position::{FLEET, Squares, members};
use self::position::{Position, Tally};
pub(crate) use self::vectors::Instructions;
use crate::Chart;
use crate::odds::{Census, Effort};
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
pub(crate) fn count(chart: &Chart, counter: Counter, effort: Effort, budget: &Budget<'_>) -> Option<Census> {
    let position = Position::new(chart)?;
    let position = if counter == Counter::Plain { position } else { position.simplified() };
    let tally = match counter {
        Counter::Quickest => count_quickly(&position, effort, budget)?,
        Counter::Skyline => skyline::count(&position, effort.steps, Instructions::Best, budget)?,
        Counter::PortableSkyline => skyline::count(&position, effort.steps, Instructions::Portable, budget)?,
        Counter::Plain => plain::count(&position),
        _ if position.ships.len() > FLEET => return None,
        Counter::Bitsets => Search::new(&position, budget).count()?,
        Counter::Lines => Lines::new(&position)?.count(Instructions::Best),
        Counter::PortableLines => Lines::new(&position)?.count(Instructions::Portable),
    };
    position.census(&tally)
}

/// A count, ship by ship.
pub struct Survey {
    pub(crate) census: Census,
    /// For each ship, in the fleet's order: its possible places, and how many layouts use each.
    pub(crate) ships: Vec<Vec<(Placement, u64)>>,
}

/// An exact count. `None` if the chart is beyond the limits, or the budget.
pub fn survey(chart: &Chart, budget: &Budget<'_>) -> Option<Survey> {
    let position = Position::new(chart)?.simplified();
    let tally = count_quickly(&position, Effort::QUICK, budget)?;
    Some(Survey { census: position.census(&tally)?, ships: position.uses_by_ship(&tally).collect() })
}

fn count_quickly(position: &Position, effort: Effort, budget: &Budget<'_>) -> Option<Tally> {
    // The rest is kept for an estimate.
    let budget = &budget.part(budget.left() / 4 * 3);
    if position.ships.len() > FLEET {
        return skyline::count(position, effort.steps, Instructions::Best, budget);
    }
    let search = Search::new(position, budget);
    let cost = search.cost();
    if let Some(lines) = Lines::new(position).filter(|lines| lines.cost() < cost) {
        return budget.spend(lines.cost()).map(|()| lines.count(Instructions::Best));
    }
    let steps = Effort::THOROUGH.steps.min((cost / SEARCH_PER_STEP) as usize);
    let swept = (cost > SHORT_SEARCH).then(|| skyline::count(position, steps, Instructions::Best, budget));
    let tally = swept.flatten().or_else(|| (cost <= budget.left()).then(|| search.count())?);
    if tally.is_none() {
        budget.note_running_out();
    }
    tally
}
