//! Battleship in words, and its heat map.

use fogbound_engine::{Budget, Presentation, Symbol, text, toml_file, typescript};
use serde::Serialize;
use ts_rs::TS;

use crate::{Announce, Answer, Battleship, Chart, Event, Ocean, Odds, Outcome, Secrets, Ship, Square};

#[derive(Debug, Serialize, TS)]
pub(crate) struct HeatMap {
    exact: bool,
    layouts: u64,
    /// The count of the likeliest square that is still to attack.
    top: Option<u64>,
    cells: Vec<Vec<u64>>,
}

/// What a drawing needs besides the chart, where the rules are not the standard ones.
#[derive(Debug, Serialize, TS)]
pub struct Extras {
    /// See [`Chart::sure_water`].
    water: Vec<Square>,
    /// What is announced, in words, unless it is the default.
    rule: Option<&'static str>,
    /// See [`Announce::names_ships`].
    names_ships: bool,
}

impl Extras {
    /// `None` under the standard rules.
    pub fn of(chart: &Chart) -> Option<Self> {
        let announce = chart.ocean().announce();
        let rule = (!announce.is_default()).then(|| Announce::summary(announce));
        (rule.is_some() || !chart.ocean().touching()).then(|| Self {
            water: chart.sure_water(),
            rule,
            names_ships: announce.names_ships(),
        })
    }
}

#[derive(TS)]
#[allow(dead_code, reason = "only its TypeScript declaration is used")]
struct Kind {
    level: Ocean,
    view: Chart,
    event: Event,
    secrets: Secrets,
    extras: Option<Extras>,
    overlay: HeatMap,
}

impl Chart {
    /// As [`Presentation::sketch`], with an `S` wherever a ship of `fleet` has not been hit.
    pub fn sketch(&self, fleet: &[Ship]) -> String {
        let ocean = self.ocean();
        let mut signs = vec!['.'; ocean.area()];
        fleet.iter().flat_map(Ship::squares).for_each(|square| signs[ocean.index(square)] = 'S');
        for shot in self.shots() {
            signs[ocean.index(shot.square)] = match shot.answer {
                Answer::Miss => 'o',
                Answer::Hit => 'X',
                Answer::Sunk(_) => '#',
            };
        }
        let (rows, stats) = (text::grid(&signs, ocean.cols().into()), self.stats());
        format!("{rows}Attacks: {}, ships afloat: {}\n", stats.attacks(), stats.afloat())
    }
}

impl Presentation for Battleship {
    const SIGNS: &'static [(char, &'static str)] =
        &[('S', "ship"), ('o', "miss"), ('X', "hit"), ('#', "sunk")];
    const RULES: &'static [&'static str] = &[
        "Sink the hidden fleet in as few attacks as you can. A hit does not say which ship it found. A sinking \
         names the ship, but not its squares. An ocean that tells you more, or less, says so above its fleet.",
        "In a match, players take turns, each on a fleet of their own. A turn is one attack or, if you choose, \
         lasts until a miss. The fewest attacks in all rounds wins, ties are shared, and resigning ranks last. \
         A match allows no hint, undo or heat map.",
    ];
    const LEGEND: &'static [Symbol] = &[
        Symbol::new("miss", "A miss."),
        Symbol::new("flame", "A hit."),
        Symbol::new("wreck", "The hit that sank a ship."),
        Symbol::new("calm", "This square must be water, as the ships here never touch."),
    ];
    const OVERLAY: Option<&'static str> = Some("Heat map");
    const LADDER: &'static [&'static str] = &["standard", "flotilla"];

    fn recognizes_file(text: &str) -> bool {
        toml_file::has_key(text, &["rows", "cols", "touching", "ship", "ships"])
    }

    fn headline(events: &[Event]) -> Option<String> {
        match events.last()? {
            Event::Sunk { ship, .. } => Some(format!("{ship} sunk!")),
            Event::Announced(told) if told.outcome == Outcome::Sunk => {
                Some(format!("You sank {}!", told.details.in_words()))
            }
            _ => None,
        }
    }

    fn sketch(chart: &Chart) -> String {
        chart.sketch(&[])
    }

    fn extras(chart: Self::View<'_>) -> Option<impl Serialize> {
        Extras::of(chart)
    }

    fn overlay(chart: Self::View<'_>, budget: &Budget<'_>) -> Option<impl Serialize> {
        Odds::within(chart, budget).ok().as_ref().map(HeatMap::new)
    }

    fn score_figures(merit: i64) -> Vec<(&'static str, i64)> {
        vec![("attacks", -merit)]
    }

    fn typescript() -> Vec<String> {
        typescript::declarations::<Kind>()
    }
}

impl HeatMap {
    pub(crate) fn new(odds: &Odds) -> Self {
        let (top, cells) = (odds.best().map(|best| odds.count(best)), odds.rows().map(Vec::from).collect());
        Self { exact: odds.is_exact(), layouts: odds.layouts(), top, cells }
    }
}
