//! How well a fleet was hidden.

use fogbound_engine::{Budget, Game, Review, Session, Side, Skill, text};

use super::{Duel, fleet_of};
use crate::{Battleship, Chart, Level, Odds, Ship};

/// A fleet on squares that are this much likelier, or less likely, than a random fleet's is worth a verdict.
const NOTABLE: f64 = 1.08;

/// Sentences for the player of `side`. There are none before the end, or if `go_on` says no.
pub(super) fn hiding(
    duel: &Duel,
    side: Side,
    budget: &Budget<'_>,
    go_on: &mut dyn FnMut() -> bool,
) -> Vec<String> {
    let Some(fleet) = fleet_of(duel.session(), side) else { return Vec::new() };
    let view = duel.session().view(side);
    let ended = Session::<Battleship>::new(fleet.clone()).played_by_advisor(
        view.attacks.shots().len(),
        budget,
        go_on,
    );
    let advisor = match ended {
        Some(ended) => {
            let attacks = text::count(Battleship::view(&ended).shots().len(), "attack", "attacks");
            format!("The advisor would need {attacks} to sink your fleet.")
        }
        None if go_on() => Review::ADVISOR_LEFT_OUT.to_owned(),
        None => return Vec::new(),
    };
    let search = search_for(&fleet, view.incoming, duel.seating().name(side.other()).as_str());
    let is_remembered = duel.seating().computer() == Some(Skill::Hard);
    let memory = is_remembered.then(|| "Vary your fleets: this opponent remembers them.".to_owned());
    let (verdict, figures) = exposure(&fleet, budget).unzip();
    [Some(advisor), verdict, figures, touching(&fleet), search, memory].into_iter().flatten().collect()
}

/// A good search starts with the likeliest squares, so a fleet hides by avoiding them. Gives a verdict and its figures.
fn exposure(fleet: &Level, budget: &Budget<'_>) -> Option<(String, String)> {
    let odds = Odds::within(&Chart::new(fleet.ocean().clone()), &budget.part(Budget::JOB)).ok()?;
    let squares = fleet.ocean().fleet_squares() as f64;
    let own =
        fleet.ships().iter().flat_map(Ship::squares).map(|square| odds.chance(square)).sum::<f64>() / squares;
    let usual = fleet.ocean().squares().map(|square| odds.chance(square).powi(2)).sum::<f64>() / squares;
    let verdict = match own {
        _ if own * NOTABLE < usual => "Your fleet was well hidden.",
        _ if own > usual * NOTABLE => "Your fleet lay where a good search looks first.",
        _ => "Your fleet was hidden as well as a random one.",
    };
    let [own, usual] = [own, usual].map(|chance| format!("{:.1}%", 100.0 * chance));
    let figures = format!("Your fleet's squares hold a ship in {own} of all layouts; {usual} is usual.");
    Some((verdict.to_owned(), figures))
}

fn touching(fleet: &Level) -> Option<String> {
    let is_beside = |one: &Ship, other: &Ship| {
        one.squares()
            .any(|own| other.squares().any(|its| own.row.abs_diff(its.row) + own.col.abs_diff(its.col) == 1))
    };
    let ships = fleet.ships();
    let mut pairs = ships
        .iter()
        .enumerate()
        .flat_map(|(index, one)| ships[..index].iter().map(move |other| (other, one)));
    let (one, other) = pairs.find(|(one, other)| is_beside(one, other))?;
    Some(format!(
        "The {} touched the {}, so sinking one could give the other away.",
        one.name(),
        other.name()
    ))
}

fn search_for(fleet: &Level, incoming: &Chart, opponent: &str) -> Option<String> {
    incoming.shots().first()?;
    let found_at = |ship: &Ship| incoming.shots().iter().position(|shot| ship.placement.covers(shot.square));
    let unfound = fleet.ships().iter().filter(|ship| found_at(ship).is_none());
    let unfound: Vec<_> = unfound.map(|ship| format!("the {}", ship.name())).collect();
    if !unfound.is_empty() {
        return Some(format!("{opponent} did not find {}.", text::list(&unfound)));
    }
    let last = fleet.ships().iter().max_by_key(|ship| found_at(ship))?;
    Some(format!("{opponent} found the {} last, with attack {}.", last.name(), found_at(last)? + 1))
}
