//! A memory of the moves up to the first sinking: they cost the most, and many games share them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use fogbound_engine::{Strategy, lock};

use crate::{Battleship, Chart, Ocean, Report, Square};

/// Some tens of megabytes at most.
const MAX_REMEMBERED: usize = 200_000;
/// Longer openings are seldom shared.
const MAX_SHOTS: usize = 30;

type Opening = (Arc<Ocean>, Box<[Report]>);

/// Plays as `choose` does.
pub(crate) fn remembering(
    choose: impl Fn(&Chart) -> Option<Square> + Send + Sync + 'static,
) -> Strategy<Battleship> {
    let openings = Mutex::new(HashMap::<Opening, Option<Square>>::new());
    Box::new(move |chart, _| {
        if chart.stats().sunk() > 0 || chart.shots().len() > MAX_SHOTS {
            return choose(chart);
        }
        let openings = || lock(&openings);
        let opening = (Arc::clone(&chart.ocean), chart.reports().collect());
        let remembered = openings().get(&opening).copied();
        remembered.unwrap_or_else(|| {
            let square = choose(chart);
            let mut openings = openings();
            if openings.len() < MAX_REMEMBERED {
                openings.insert(opening, square);
            }
            square
        })
    })
}
