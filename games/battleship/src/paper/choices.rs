//! What a player can say happened on a square.

use fogbound_engine::{Notation, text};
use serde::Serialize;
use ts_rs::TS;

use crate::rules::report::Clue;
use crate::{Announce, Chart, Ocean, Outcome, Report, Square, Told};

/// An answer to offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Choice {
    /// Miss, hit or sunk.
    pub outcome: Outcome,
    /// What to enter, as in a shots file, such as `sunk Cruiser`.
    pub answer: String,
    /// Which ship, for a button, if there is a choice of ships.
    pub label: String,
    /// The one square that it is for, unless it suits all.
    pub square: Option<Square>,
}

impl Choice {
    /// Whether to offer it when the player says that `outcome` happened on `square`.
    pub fn is_for(&self, outcome: Outcome, square: Square) -> bool {
        self.outcome == outcome && self.square.is_none_or(|own| own == square)
    }
}

/// What to say when no [`Choice`] is for the outcome and the square.
pub(super) fn why_none(announce: Announce) -> &'static str {
    match announce {
        Announce::None => "Under these rules, sinkings are not told. Enter a hit, or change the rules.",
        Announce::SunkOutline => {
            "No ship afloat fits the hits beside this square. Enter the ship's other hits first."
        }
        _ => "Every ship has sunk already. Erase a sinking first, or start a new board.",
    }
}

/// It may be an answer under another rule of announcing, so that entries outlast a change of that rule.
pub(super) fn report_of(ocean: &Ocean, square: Square, said: &str) -> Option<Report> {
    let under = |&announce: &Announce| {
        let ocean = ocean.clone().announcing(announce);
        Report::all_on(&ocean, square).into_iter().find(|report| report.answer(&ocean) == said)
    };
    match said {
        _ if !ocean.contains(square) => None,
        "miss" => Some(Report::new(square, Told::Miss)),
        "hit" if ocean.announce() == Announce::None => Some(Report::new(square, Told::HitOrSunk)),
        "hit" => Some(Report::new(square, Told::Hit)),
        _ => [ocean.announce()].iter().chain(Announce::ALL).find_map(under),
    }
}

pub(super) fn offered(chart: &Chart, notation: Notation) -> Vec<Choice> {
    let ocean = chart.ocean();
    let mut choices =
        vec![Choice { outcome: Outcome::Miss, answer: "miss".into(), label: String::new(), square: None }];
    let is_hit = |square| chart.outcome_at(square) == Some(Outcome::Hit);
    let mut offer = |report: Report| {
        let (label, square) = match report.clue {
            Clue::Nothing => (String::new(), None),
            Clue::Name(ship) => {
                let class = &ocean.ships()[usize::from(ship)];
                let is_one_size = report.suspects(ocean) & !ocean.ships_of_size(class.size()) == 0;
                let size = if is_one_size { format!(" ({})", class.size()) } else { String::new() };
                (format!("{}{size}", class.name()), None)
            }
            Clue::Size(size) => (text::count(size, "square", "squares"), None),
            Clue::Outline(ship) if ship.squares().all(|own| own == report.square || is_hit(own)) => (
                format!("{} to {}", notation.square(ship.first), notation.square(ship.last)),
                Some(report.square),
            ),
            Clue::Outline(_) => return,
        };
        let choice = Choice { outcome: report.told.outcome(), answer: report.answer(ocean), label, square };
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    };
    for (ship, class) in ocean.ships().iter().enumerate().filter(|&(ship, _)| !chart.is_sunk(ship)) {
        let places = if ocean.announce() == Announce::SunkOutline { usize::MAX } else { 1 };
        for placement in ocean.placements(class.size()).take(places) {
            for (square, sinks) in placement.squares().flat_map(|square| [(square, false), (square, true)]) {
                offer(Report::of_hit(ocean, square, ship, placement, sinks));
            }
        }
    }
    let sinkings = choices.iter().filter(|choice| choice.outcome == Outcome::Sunk && choice.square.is_none());
    if sinkings.count() > 1 {
        let label = "I was not told".to_owned();
        choices.push(Choice { outcome: Outcome::Sunk, answer: "sunk".into(), label, square: None });
    }
    choices
}
