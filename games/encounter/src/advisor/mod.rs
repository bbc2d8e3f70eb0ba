//! Hints and move values, from a search over all that the foreign character may do.

mod guess;
mod outcomes;
mod prospect;
mod puzzle;
mod reasons;
mod search;

use fogbound_engine::{
    Advice, Advisor, AdvisorCache, Appraisal, Budget, BuiltInPlayer, Game, Notation, Puzzle, Rng, Scale,
};

use self::prospect::{Prospect, rounded};
use self::search::Search;
use crate::rules::legal_action::LegalAction;
use crate::{Action, Encounter, View};

impl Advisor for Encounter {
    const SCALE: Scale = Scale::new("win chance", 0.03, 0.10);
    const SLIPS: &'static [(&'static str, &'static str)] = &[
        ("attack", "Walking in at the wrong time"),
        ("no-attack", "Passing up a good blow"),
        ("points", "Moving your points badly"),
        ("wait", "Waiting at the wrong time"),
        ("walk", "Going to the wrong area"),
    ];
    const PUZZLE_PRESET: Option<&'static str> = Some("houses");
    const PLAYERS: &'static [BuiltInPlayer<Self>] =
        &[BuiltInPlayer::new("one-quality", || Box::new(|view, _| crate::one_quality::choose(view)))];

    fn advise(view: View<'_>) -> Option<Advice<Action>> {
        best(view, &Budget::default()).map(|(_, advice, _)| advice)
    }

    fn appraise(view: View<'_>, action: &Action) -> Option<Appraisal<Action>> {
        Self::appraise_within(view, action, &Budget::default(), &AdvisorCache::default(), Notation::default())
    }

    fn advise_within(
        view: View<'_>,
        budget: &Budget<'_>,
        _: &AdvisorCache,
        _: Notation,
    ) -> Option<Advice<Action>> {
        best(view, budget).map(|(_, advice, _)| advice)
    }

    fn appraise_within(
        view: View<'_>,
        action: &Action,
        budget: &Budget<'_>,
        _: &AdvisorCache,
        _: Notation,
    ) -> Option<Appraisal<Action>> {
        let legal = LegalAction::new(view, action).ok()?;
        let (mut search, advice, advised) = best(view, budget)?;
        let Some(played) = search.prospect(legal, budget) else {
            let value = rounded(advised.chance);
            return Some(Appraisal::new(advice, value, value, reasons::purpose(view, legal)).cut_short());
        };
        let is_sure_win = search.is_sure_win(legal, played.chance, budget);
        let remark = reasons::explain(view, legal, played.chance, is_sure_win)
            + &reasons::delay(played.delay(advised));
        let value = rounded(played.chance);
        let mut appraisal = Appraisal::new(advice, value + played.loss(advised), value, remark);
        (appraisal.evidence, appraisal.is_hopeless) =
            (reasons::evidence(view, legal), advised.chance.max(played.chance) <= 0.0);
        let blow = Action::Go(view.foreign().area().name().clone());
        appraisal.slip = Some(match legal {
            LegalAction::Go(area) if area == view.foreign().area().id() => "attack",
            _ if appraisal.advice.action == blow => "no-attack",
            LegalAction::Reallocate(_) => "points",
            LegalAction::Wait => "wait",
            LegalAction::Go(_) => "walk",
        });
        Some(appraisal)
    }

    fn pose<'a>(view: Self::View<'a>, slip: Option<&Action>) -> Option<Puzzle<'a>> {
        puzzle::pose(view, slip)
    }

    fn stroll(view: View<'_>, rng: &mut Rng) -> Option<Action> {
        puzzle::stroll(view, rng)
    }
}

/// The listed action with the best win chance, the first of equals.
fn best<'a>(view: View<'a>, budget: &Budget<'_>) -> Option<(Search<'a>, Advice<Action>, Prospect)> {
    let mut actions = Vec::new();
    Encounter::legal(view, &mut actions);
    let candidates: Vec<_> =
        actions.iter().map(|action| LegalAction::new(view, action).ok()).collect::<Option<_>>()?;
    if candidates.is_empty() {
        return None;
    }
    let deepening = budget.part(u64::MAX);
    let (search, prospects) = Search::run(view, &candidates, &deepening);
    let index = (0..candidates.len()).min_by(|&a, &b| prospects[b].chance.total_cmp(&prospects[a].chance))?;
    let (action, chance) = (candidates[index], prospects[index].chance);
    let why = reasons::explain(view, action, chance, search.is_sure_win(action, chance, budget));
    let advice = Advice::new(actions.swap_remove(index), why).pointing_at(reasons::evidence(view, action));
    Some((search, if deepening.ran_out() { advice.cut_short() } else { advice }, prospects[index]))
}
