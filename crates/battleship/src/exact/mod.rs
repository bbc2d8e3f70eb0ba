//! Counting the layouts that fit the shots, for up to 5 ships on up to 128 squares.

mod bitsets;
mod lines;
mod plain;
mod position;

use self::bitsets::Search;
use self::lines::Lines;
use self::position::{Position, Tally};
use crate::Chart;
use crate::odds::Census;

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
        Counter::Lines => Lines::new(&position)?.count(),
        Counter::Quickest => count_quickly(&position),
    };
    Some(Census { layouts: tally.layouts, counts: position.counts(&tally) })
}

fn count_quickly(position: &Position) -> Tally {
    let search = Search::new(position);
    match Lines::new(position) {
        Some(lines) if lines.cost() < search.cost() => lines.count(),
        _ => search.count(),
    }
}
