//! A memory of the moves up to the first sinking: they cost the most, and many games share them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use fogbound_engine::Strategy;

use crate::{Answer, Battleship, Chart, Ocean, Shot, Square};

/// Some tens of megabytes at most.
const MAX_REMEMBERED: usize = 200_000;

type Opening = (Arc<Ocean>, Box<[(Square, bool)]>);

/// Plays as `choose` does.
pub(crate) fn remembering(
    choose: impl Fn(&Chart) -> Option<Square> + Send + Sync + 'static,
) -> Strategy<Battleship> {
    let openings = Mutex::new(HashMap::<Opening, Option<Square>>::new());
    Box::new(move |chart, _| {
        if chart.stats().sunk() > 0 {
            return choose(chart);
        }
        let openings = || openings.lock().unwrap_or_else(PoisonError::into_inner);
        let shots = chart.shots().iter().map(|&Shot { square, answer }| (square, answer == Answer::Hit));
        let opening = (Arc::clone(&chart.ocean), shots.collect());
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
