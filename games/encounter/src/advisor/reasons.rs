//! An action's prospects, in words.

use fogbound_engine::text;

use super::outcomes;
use crate::rules::legal_action::LegalAction;
use crate::{Area, AreaName, Points, Qualities, Side, View};

/// What `action` does, and the win chance that it leaves.
pub(super) fn explain(view: View<'_>, action: LegalAction, win_chance: f64, is_sure_win: bool) -> String {
    let mut sentences = vec![purpose(view, action)];
    sentences.extend(meeting(view, action));
    sentences.push(match win_chance {
        _ if is_sure_win => "You are then sure to win.".to_owned(),
        ..=0.0 => "You cannot win after that.".to_owned(),
        ..0.01 => "Your chance to win is then under 1%.".to_owned(),
        0.99.. => "Your chance to win is then over 99%.".to_owned(),
        _ => format!("Your chance to win is then about {:.0}%.", win_chance * 100.0),
    });
    sentences.join(" ")
}

/// A further sentence for an action that puts the win off by so many `turns`, if that is worth a word.
pub(super) fn delay(turns: f64) -> String {
    match turns {
        ..0.25 => String::new(),
        ..0.75 => " It wastes half a turn.".to_owned(),
        _ => format!(" It wastes {}.", text::count(turns.round() as u32, "turn", "turns")),
    }
}

/// The areas whose sums [`explain`] reasons from, each as its row and column on the floor plan.
pub(super) fn evidence(view: View<'_>, action: LegalAction) -> Vec<(u16, u16)> {
    let areas = match action {
        LegalAction::Go(area) => vec![view.house().area(area)],
        LegalAction::Wait => vec![view.player().area()],
        LegalAction::Reallocate(wanted) => strongholds(view, wanted),
    };
    areas.into_iter().map(Area::cell).collect()
}

/// Where a player with these qualities is ahead.
fn strongholds(view: View<'_>, own: Qualities) -> Vec<Area<'_>> {
    let his = view.foreign().qualities();
    view.house().areas().filter(|area| own.sum_of(area.favours()) > his.sum_of(area.favours())).collect()
}

pub(super) fn purpose(view: View<'_>, action: LegalAction) -> String {
    let (house, name) = (view.house(), view.foreign().name());
    let odds_in = |area| {
        let area = house.area(area);
        let [yours, his] =
            [view.player(), view.foreign()].map(|figure| figure.qualities().sum_of(area.favours()));
        (area.name(), yours, his)
    };
    match action {
        LegalAction::Go(area) if area == view.foreign().area().id() => {
            let mut met = view.position();
            met.player.area = area;
            let (area, yours, his) = odds_in(area);
            let result = match outcomes::engaged(view.scenario(), met).defeated(view.defeat_at()) {
                Some(Side::Foreign) => "which defeats him",
                Some(Side::Player) => "which defeats you",
                None if yours > his => "so you win the engagement",
                None if yours < his => "so you lose the engagement",
                None => "a tie that only moves you elsewhere",
            };
            format!("In the {area} you have {yours} to {name}'s {his}, {result}.")
        }
        LegalAction::Go(area) => ground(odds_in(area), name.as_str()),
        LegalAction::Wait => ground(odds_in(view.player().area().id()), name.as_str()),
        LegalAction::Reallocate(wanted) => {
            let strong: Vec<_> =
                strongholds(view, wanted).iter().map(|area| format!("the {}", area.name())).collect();
            match strong.as_slice() {
                [] if house.areas().all(|area| wanted.sum_of(area.favours()) == Points::ZERO) => {
                    "No area favours those points, so he cannot take them.".to_owned()
                }
                [] => format!("That leaves you nowhere ahead of {name} as he stands."),
                few if few.len() < 5 => {
                    format!("That puts you ahead of {name} in {}.", text::list(few))
                }
                many => format!("That puts you ahead of {name} in {} areas.", many.len()),
            }
        }
    }
}

fn ground((area, yours, his): (&AreaName, Points, Points), name: &str) -> String {
    if yours == his {
        format!("In the {area} you and {name} are even.")
    } else {
        format!("In the {area} you have {yours} to {name}'s {his}.")
    }
}

/// The chance that the foreign character walks in this turn, if there is one.
fn meeting(view: View<'_>, action: LegalAction) -> Option<String> {
    let mut walks_in = 0.0;
    let start = view.position();
    outcomes::before_engagement(view.scenario(), start, action, |next, chance| {
        if next.have_met() && next.foreign.area != start.foreign.area {
            walks_in += chance;
        }
    });
    let first = if matches!(action, LegalAction::Reallocate(_)) { " first" } else { "" };
    (walks_in > 0.0).then(|| match walks_in {
        1.0.. => format!("He is sure to walk in{first}."),
        _ => format!("There is a {:.0}% chance that he walks in{first}.", walks_in * 100.0),
    })
}
