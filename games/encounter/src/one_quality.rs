//! The built-in player `one-quality`, who keeps everything in one quality and otherwise plays with sense.

use std::cmp::Reverse;

use crate::rules::house::AreaSet;
use crate::rules::legal_action::LegalAction;
use crate::rules::turn;
use crate::{Action, Area, Favours, Level, Points, Quality, Side, State, View};

/// The games with made-up chance in which it tries each quality.
const TRIALS: u64 = 100;

pub(crate) fn choose(view: View<'_>) -> Option<Action> {
    if view.status().is_over() {
        return None;
    }
    Some(match step(view, best_quality(view)) {
        LegalAction::Go(area) => Action::Go(view.house().area(area).name().clone()),
        LegalAction::Wait => Action::Wait,
        LegalAction::Reallocate(wanted) => Action::Set(wanted.values()),
    })
}

/// The quality that holds all its points, or else the one that wins most often from the level's start.
pub(crate) fn best_quality(view: View<'_>) -> Quality {
    let yours = view.player().qualities();
    if let Some((quality, _)) = yours.iter().find(|&(_, points)| points == yours.sum()) {
        return quality;
    }
    let wins = |quality: &Quality| {
        (0..TRIALS).filter_map(|seed| turns_to_win(&view.level_supposing(seed), *quality)).count()
    };
    Quality::ALL.into_iter().max_by_key(wins).expect("there are five")
}

/// Plays a whole game. `None` if it is lost.
pub(crate) fn turns_to_win(level: &Level, quality: Quality) -> Option<u32> {
    let mut state = State::new(level);
    while !state.view().status().is_over() {
        let action = step(state.view(), quality);
        turn::play(&mut state, action, None);
    }
    (state.view().defeated() == Some(Side::Foreign)).then(|| state.view().turn())
}

/// Strikes if that takes points, or else gathers its points. Otherwise it lies in wait, out of his way
/// and within reach of the most areas that favour `quality`.
fn step(view: View<'_>, quality: Quality) -> LegalAction {
    let (here, there) = (view.player().area(), view.foreign().area());
    let (yours, his) = (view.player().qualities(), view.foreign().qualities());
    let adjoins_him = |area: Area<'_>| area.door_set().contains(there.id());
    let is_threatened =
        |area: Area<'_>| adjoins_him(area) && yours.sum_of(area.favours()) < his.sum_of(area.favours());

    let stake = his.sum_of(there.favours());
    if adjoins_him(here) && stake > Points::ZERO && yours.sum_of(there.favours()) > stake {
        return LegalAction::Go(there.id());
    }
    let gathered = yours.split_over(Favours::only(quality));
    if yours != gathered && !is_threatened(here) {
        return LegalAction::Reallocate(gathered);
    }
    let in_reach =
        |area: Area<'_>| area.doors().chain([area]).filter(|near| near.favours().contains(quality)).count();
    let rank = |&area: &Area<'_>| (is_threatened(area), Reverse(in_reach(area)), distance(view, area));
    let choices = [here].into_iter().chain(here.doors().filter(|area| area.id() != there.id()));
    match choices.min_by_key(rank) {
        Some(area) if area.id() != here.id() => LegalAction::Go(area.id()),
        _ => LegalAction::Wait,
    }
}

/// The doors between `area` and the foreign character.
fn distance(view: View<'_>, area: Area<'_>) -> u32 {
    let mut reached = AreaSet::only(view.foreign().area().id());
    let mut doors = 0;
    while !reached.contains(area.id()) {
        reached = view.house().widened(reached);
        doors += 1;
    }
    doors
}
