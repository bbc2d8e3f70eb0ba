//! Battleship's heat map.

use fogbound_battleship::{Chart, Odds};
use serde_json::{Value, json};

pub(super) fn overlay(chart: &Chart) -> Option<Value> {
    let odds = Odds::quick(chart).ok()?;
    let best = odds.best().map(|best| odds.count(best));
    Some(
        json!({ "exact": odds.is_exact(), "layouts": odds.layouts(), "top": best, "cells": odds.rows().collect::<Vec<_>>() }),
    )
}
