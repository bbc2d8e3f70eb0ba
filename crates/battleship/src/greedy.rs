//! The player that follows the advice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use fogbound_engine::{Advisor, Strategy};

use crate::{Battleship, Ocean, Shot, Square};

/// Some tens of megabytes at most.
const MAX_REMEMBERED: usize = 20_000;

/// Remembers its moves up to the first sinking: they cost the most, and many games share them.
pub(crate) fn strategy() -> Strategy<Battleship> {
    let openings = Mutex::new(HashMap::<(Arc<Ocean>, Vec<Shot>), Option<Square>>::new());
    Box::new(move |chart, _| {
        let advised = || Battleship::advise(chart).map(|advice| advice.action);
        if chart.stats().sunk() > 0 {
            return advised();
        }
        let openings = || openings.lock().unwrap_or_else(PoisonError::into_inner);
        let opening = (Arc::clone(&chart.ocean), chart.shots().to_vec());
        let remembered = openings().get(&opening).copied();
        remembered.unwrap_or_else(|| {
            let square = advised();
            let mut openings = openings();
            if openings.len() < MAX_REMEMBERED {
                openings.insert(opening, square);
            }
            square
        })
    })
}
