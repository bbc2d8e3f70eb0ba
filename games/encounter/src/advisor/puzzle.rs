//! Puzzles: the allocation that wins wherever he walks, and the winning blow.
//!
//! Puzzle IDs depend on which positions get which grade, and on the stroll.

use fogbound_engine::{Answer, Game, Puzzle, Rng, text};

use super::{outcomes, reasons};
use crate::rules::legal_action::LegalAction;
use crate::{Action, Area, Encounter, Favours, Points, Qualities, Quality, Side, View};

/// An answer is looked for in so many shares of the player's points.
const SHARES: u32 = 20;
/// It must win by this much, so that sliders can find it.
const MARGIN: Points = Points::whole(3);
const REASONING: [&str; 3] =
    ["Find the one quality", "Split your points evenly", "Give each area what it needs"];

/// Any listed action.
pub(super) fn stroll(view: View<'_>, rng: &mut Rng) -> Option<Action> {
    let mut actions = Vec::new();
    Encounter::legal(view, &mut actions);
    rng.pick(&actions).cloned()
}

/// After a `slip` that passed up a win, it asks for that.
pub(super) fn pose<'a>(view: View<'a>, slip: Option<&Action>) -> Option<Puzzle<'a>> {
    if slip.is_some()
        && let Some(blow) = winning_blow(view)
    {
        return Some(blow);
    }
    ambush(view)
}

fn read(view: View<'_>, answer: &str) -> Result<LegalAction, Answer> {
    let action: Action = answer.parse().map_err(|error| Answer::Beside(text::sentence(error)))?;
    LegalAction::new(view, &action).map_err(|error| Answer::Beside(text::sentence(error)))
}

fn winning_blow(view: View<'_>) -> Option<Puzzle<'_>> {
    let wins = move |action| {
        let mut is_sure = true;
        outcomes::each(view.scenario(), view.position(), action, |next, chance| {
            is_sure &= chance == 0.0 || next.defeated(view.defeat_at()) == Some(Side::Foreign);
        });
        is_sure
    };
    let area = view.player().area().doors().find(|area| wins(LegalAction::Go(area.id())))?;
    let check = move |answer: &str| match read(view, answer) {
        Err(beside) => beside,
        Ok(action) if wins(action) => {
            Answer::Right(reasons::purpose(view, action), reasons::evidence(view, action))
        }
        Ok(action) => Answer::Wrong(reasons::purpose(view, action) + " That is no sure win in this turn."),
    };
    Some(Puzzle {
        task: "Make a move that is sure to win the game at once.".to_owned(),
        grade: 1,
        reasoning: "Work out one engagement",
        answer: Action::Go(area.name().clone()).to_string(),
        check: Box::new(check),
    })
}

fn ambush(view: View<'_>) -> Option<Puzzle<'_>> {
    let (own, his) = (view.player().qualities(), view.foreign().qualities());
    let areas: Vec<_> = view.foreign().area().doors().filter(|area| !area.favours().is_empty()).collect();
    let leads = |wanted: Qualities, margin: Points| {
        let lead = |area: &Area<'_>| {
            wanted.sum_of(area.favours()).hundredths()
                > his.sum_of(area.favours()).hundredths() + margin.hundredths()
        };
        areas.iter().all(lead)
    };
    if areas.len() < 2 || leads(own, Points::ZERO) {
        return None;
    }
    let sets = (1..1u8 << Quality::ALL.len())
        .map(|bits| Quality::ALL.into_iter().filter(|&quality| bits >> quality as u8 & 1 == 1).collect());
    let even =
        sets.filter(|&set| leads(own.split_over(set), Points::ZERO)).min_by_key(|set: &Favours| set.len());
    let (grade, answer) = match even {
        Some(set) => (if set.len() == 1 { 1 } else { 2 }, own.split_over(set)),
        None => (3, uneven_splits(own.sum()).find(|&wanted| leads(wanted, MARGIN))?),
    };
    let names: Vec<_> = areas.iter().map(|area| format!("the {}", area.name())).collect();
    let name = view.foreign().name();
    let task = format!(
        "{name}'s doors lead to {}. Reallocate so that you would beat him in each.",
        text::list(&names)
    );
    let check = move |answer: &str| {
        let wanted = match read(view, answer) {
            Err(beside) => return beside,
            Ok(LegalAction::Reallocate(wanted)) => wanted,
            Ok(_) => return Answer::Beside("Move your points, and then choose Reallocate.".to_owned()),
        };
        let words = |area: &Area<'_>| {
            let [yours, his] = [wanted, his].map(|side| side.sum_of(area.favours()));
            format!("In the {} you have {yours} to his {his}.", area.name())
        };
        match areas.iter().find(|area| wanted.sum_of(area.favours()) <= his.sum_of(area.favours())) {
            Some(area) => Answer::Wrong(words(area)),
            None => {
                let proof: Vec<_> = areas.iter().map(words).collect();
                Answer::Right(proof.join(" "), areas.iter().map(|area| area.cell()).collect())
            }
        }
    };
    Some(Puzzle {
        task,
        grade,
        reasoning: REASONING[usize::from(grade) - 1],
        answer: Action::Set(answer.values()).to_string(),
        check: Box::new(check),
    })
}

/// Each way to deal `sum` out in [`SHARES`]. The last quality that gets any also gets what rounding leaves.
fn uneven_splits(sum: Points) -> impl Iterator<Item = Qualities> {
    let up_to = |dealt: u32| 0..=SHARES - dealt;
    let bounds = up_to(0).flat_map(move |first| up_to(first).map(move |second| [first, first + second]));
    let bounds = bounds.flat_map(move |[a, b]| up_to(b).map(move |third| [a, b, b + third]));
    let bounds =
        bounds.flat_map(move |[a, b, c]| up_to(c).map(move |fourth| [0, a, b, c, c + fourth, SHARES]));
    bounds.filter_map(move |bounds| {
        let at = |index: usize| {
            sum.hundredths() / SHARES * bounds[index]
                + if bounds[index] == SHARES { sum.hundredths() % SHARES } else { 0 }
        };
        let values = std::array::from_fn(|index| Points::from_hundredths(at(index + 1) - at(index)));
        Qualities::new(values).ok().filter(|dealt| dealt.sum() == sum)
    })
}
