//! Counting the layouts that fit the shots, for up to 5 ships on up to 128 squares.

mod bitsets;
mod lines;
mod plain;
mod position;
mod twins;
mod vectors;

use self::bitsets::Search;
use self::lines::Lines;
pub(crate) use self::position::FLEET;
use self::position::{Position, Tally};
pub(crate) use self::vectors::Instructions;
use crate::Chart;
use crate::odds::Census;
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
    /// Whichever promises to be quickest.
    Quickest,
}

/// `None` if the chart is beyond the limits, or the counter does not serve it.
pub(crate) fn count(chart: &Chart, counter: Counter) -> Option<Census> {
    let position = Position::new(chart)?;
    let position = if counter == Counter::Plain { position } else { position.simplified() };
    let tally = match counter {
        Counter::Plain => plain::count(&position),
        Counter::Bitsets => Search::new(&position).count(),
        Counter::Lines => Lines::new(&position)?.count(Instructions::Best),
        Counter::PortableLines => Lines::new(&position)?.count(Instructions::Portable),
        Counter::Quickest => count_quickly(&position),
    };
    Some(Census { layouts: tally.layouts, counts: position.counts(&tally) })
}

/// An exact count, ship by ship.
pub(crate) struct Survey {
    pub(crate) census: Census,
    /// For each ship afloat, in the fleet's order: its possible places, and how many layouts use each.
    pub(crate) afloat: Vec<Vec<(Placement, u64)>>,
}

/// `None` if the chart is beyond the limits, or no layout fits it.
pub(crate) fn survey(chart: &Chart) -> Option<Survey> {
    let position = Position::new(chart)?.simplified();
    let tally = Some(count_quickly(&position)).filter(|tally| tally.layouts > 0)?;
    let ships = position.uses_by_ship(&tally).enumerate();
    let afloat = ships.filter(|&(ship, _)| !chart.is_sunk(ship)).map(|(_, places)| places).collect();
    Some(Survey { census: Census { layouts: tally.layouts, counts: position.counts(&tally) }, afloat })
}

fn count_quickly(position: &Position) -> Tally {
    let search = Search::new(position);
    match Lines::new(position) {
        Some(lines) if lines.cost() < search.cost() => lines.count(Instructions::Best),
        _ => search.count(),
    }
}
