//! Battleship in words, and its heat map.

use fogbound_engine::{Presentation, Symbol, toml_file, typescript};
use serde::Serialize;
use ts_rs::TS;

use crate::{Battleship, Chart, Event, Ocean, Odds, Secrets, Square};

#[derive(Serialize, TS)]
struct HeatMap {
    exact: bool,
    layouts: u64,
    /// The count of the likeliest square that is still to attack.
    top: Option<u64>,
    cells: Vec<Vec<u64>>,
}

#[derive(TS)]
#[allow(dead_code, reason = "only its TypeScript declaration is used")]
struct Kind {
    level: Ocean,
    view: Chart,
    event: Event,
    secrets: Secrets,
    extras: (),
    overlay: HeatMap,
}

impl Presentation for Battleship {
    const RULES: &'static [&'static str] = &[
        "Sink the hidden fleet in as few attacks as you can. A hit does not say which ship it found. A sinking \
         names the ship, but not its squares.",
        "In a match, players take turns at one attack each, each on a fleet of their own. The fewest attacks in \
         all rounds wins, ties are shared, and resigning ranks last. A match allows no hint, undo or heat map.",
    ];
    const LEGEND: &'static [Symbol] = &[
        Symbol::new("miss", "A miss."),
        Symbol::new("flame", "A hit."),
        Symbol::new("wreck", "The hit that sank a ship."),
    ];
    const OVERLAY: Option<&'static str> = Some("Heat map");

    fn in_words(square: &Square) -> String {
        format!("attack {}", square.in_words())
    }

    fn recognizes_file(text: &str) -> bool {
        toml_file::has_key(text, &["rows", "cols", "touching", "ship", "ships"])
    }

    fn headline(events: &[Event]) -> Option<String> {
        let Event::Sunk { ship, .. } = events.last()? else { return None };
        Some(format!("{ship} sunk!"))
    }

    fn overlay(chart: Self::View<'_>) -> Option<impl Serialize> {
        heat_map(chart)
    }

    fn typescript() -> Vec<String> {
        typescript::declarations::<Kind>()
    }
}

fn heat_map(chart: &Chart) -> Option<HeatMap> {
    let odds = Odds::quick(chart).ok()?;
    let (top, cells) = (odds.best().map(|best| odds.count(best)), odds.rows().map(Vec::from).collect());
    Some(HeatMap { exact: odds.is_exact(), layouts: odds.layouts(), top, cells })
}
