//! Advice: a solved endgame, or else the tactics where the odds are exact, or else the likeliest square.

pub(crate) mod endgame;
mod hunt;
mod luck;
mod openings;
mod puzzle;
#[doc(hidden)]
pub mod tactics;

use fogbound_engine::{
    Advice, Advisor, AdvisorCache, Appraisal, Budget, BuiltInPlayer, Notation, Puzzle, ReviewedMove, Rng,
    Scale, Score, text,
};

use crate::odds::evidence::Evidence;
use crate::odds::{Effort, exact};
use crate::{Battleship, Chart, Odds, Square};

/// Units of [`Budget`] for listing the places, for the tactics and for the words.
const DECISION_WORK: u64 = 500_000;

impl Advisor for Battleship {
    const SCALE: Scale = Scale::new("hit chance", 0.05, 0.15);
    const SLIPS: &'static [(&'static str, &'static str)] = &[
        ("no-room", "Attacking where no ship can lie"),
        ("sure-hit", "Passing up a sure hit"),
        ("follow-up", "Following up a hit badly"),
        ("search", "Searching in an unlikely place"),
    ];
    const PAR_PREFACE: &'static str = "With luck taken out, ";
    const PUZZLE_PRESET: Option<&'static str> = Some("small");
    const PLAYERS: &'static [BuiltInPlayer<Self>] = &[
        BuiltInPlayer::<Self>::new("advisor", || {
            openings::remembering(|chart| Some(decide(chart, &Budget::default())?.square))
        }),
        BuiltInPlayer::<Self>::new("greedy", || {
            openings::remembering(|chart| {
                Odds::quick(chart).map_or_else(|_| guess(chart), |odds| odds.best())
            })
        }),
        BuiltInPlayer::<Self>::new("hunt", || Box::new(hunt::choose)),
    ];

    fn advise(chart: &Chart) -> Option<Advice<Square>> {
        decide(chart, &Budget::default()).map(|decision| advice(chart, &decision, Notation::default()))
    }

    fn appraise(chart: &Chart, square: &Square) -> Option<Appraisal<Square>> {
        Self::appraise_within(
            chart,
            square,
            &Budget::default(),
            &AdvisorCache::default(),
            Notation::default(),
        )
    }

    fn advise_within(
        chart: &Chart,
        budget: &Budget<'_>,
        cache: &AdvisorCache,
        notation: Notation,
    ) -> Option<Advice<Square>> {
        recall_or_decide(chart, budget, cache).map(|decision| advice(chart, &decision, notation))
    }

    fn appraise_within(
        chart: &Chart,
        &square: &Square,
        budget: &Budget<'_>,
        cache: &AdvisorCache,
        notation: Notation,
    ) -> Option<Appraisal<Square>> {
        chart.check_target(square).ok()?;
        let decision = recall_or_decide(chart, budget, cache)?;
        let advice = advice(chart, &decision, notation);
        let Some(odds) = decision.odds else {
            let remark = "The estimate found no layout that fits the shots.";
            return Some(Appraisal::new(advice, 0.0, 0.0, remark.to_owned()).cut_short());
        };
        let (advised, remark) = (odds.chance(advice.action), remark(&odds, square, notation));
        let mut appraisal = Appraisal::new(advice, advised, odds.chance(square), remark);
        appraisal.slip = Some(match odds.count(square) {
            0 => "no-room",
            _ if advised == 1.0 => "sure-hit",
            _ if chart.is_damage_certain() => "follow-up",
            _ => "search",
        });
        Some(appraisal)
    }

    fn commentary(
        chart: &Chart,
        moves: &[ReviewedMove],
        advisors_score: &mut dyn FnMut() -> Option<Score>,
    ) -> Vec<String> {
        luck::commentary(chart, moves, advisors_score())
    }

    fn for_par(chart: &Chart, moves: &[ReviewedMove], _: Score) -> Option<Score> {
        luck::without_luck(chart, moves)
    }

    fn pose<'a>(chart: Self::View<'a>, slip: Option<&Square>) -> Option<Puzzle<'a>> {
        puzzle::pose(chart, slip.copied())
    }

    fn stroll(chart: &Chart, rng: &mut Rng) -> Option<Square> {
        puzzle::stroll(chart, rng)
    }
}

/// Only one attack of a `salvo` can take the best square, so each is held against the last that a salvo of the
/// likeliest squares would take.
pub(crate) fn appraise_in_salvo(
    chart: &Chart,
    square: Square,
    salvo: &[Square],
    budget: &Budget<'_>,
    cache: &AdvisorCache,
    notation: Notation,
) -> Option<Appraisal<Square>> {
    let odds = recall_or_decide(chart, budget, cache)?.odds?;
    let mut likeliest: Vec<_> = chart.open_squares().collect();
    likeliest.sort_by_key(|&square| std::cmp::Reverse(odds.count(square)));
    likeliest.truncate(salvo.len());
    let better = likeliest.iter().copied().find(|likely| !salvo.contains(likely)).unwrap_or(square);
    let why = format!("The salvo left it out, and its chance was {}.", odds.percentage(better));
    let (advised, remark) = (odds.chance(*likeliest.last()?), remark(&odds, square, notation));
    Some(Appraisal::new(Advice::new(better, why), advised, odds.chance(square), remark))
}

/// What an attack is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Searching,
    Finishing,
    Ending,
}

#[derive(Clone)]
pub(crate) struct Decision {
    pub(crate) square: Square,
    /// `None` if no layout was found.
    pub(crate) odds: Option<Odds>,
    aim: Aim,
}

/// The attacks of a salvo, and the tries at one move, are all held against the same decision.
fn recall_or_decide(chart: &Chart, budget: &Budget<'_>, cache: &AdvisorCache) -> Option<Decision> {
    let question = (chart.clone(), budget.left());
    let recalled = cache.take::<((Chart, u64), Decision)>().filter(|(earlier, _)| *earlier == question);
    let decision = recalled.map(|(_, decision)| decision).or_else(|| decide(chart, budget))?;
    if !budget.is_cancelled() {
        cache.keep((question, decision.clone()));
    }
    Some(decision)
}

/// `None` once every ship has sunk.
pub(crate) fn decide(chart: &Chart, budget: &Budget<'_>) -> Option<Decision> {
    budget.charge(DECISION_WORK);
    let (odds, choice) = match exact::survey(chart, budget) {
        Some(survey) if survey.census.layouts == 0 => (None, None),
        Some(survey) => {
            let ending = endgame::best_attack(chart, &survey, budget).map(|square| (square, Aim::Ending));
            let choice = ending.or_else(|| tactics::choose(chart, &survey));
            (Odds::exact(chart, survey.census).ok(), choice)
        }
        None => (Odds::estimated(chart, Effort::QUICK, budget).ok(), None),
    };
    let likeliest =
        || odds.as_ref().map_or_else(|| guess(chart), Odds::best).map(|square| (square, Aim::Searching));
    let (square, aim) = choice.or_else(likeliest).filter(|_| chart.stats().afloat() > 0)?;
    Some(Decision { square, odds, aim })
}

fn guess(chart: &Chart) -> Option<Square> {
    hunt::choose(chart, &mut Rng::new(0))
}

pub(crate) fn advice(
    chart: &Chart,
    &Decision { square, ref odds, aim }: &Decision,
    notation: Notation,
) -> Advice<Square> {
    let Some(odds) = odds else {
        let why = format!(
            "{} is a guess: the estimate found no layout that fits the shots, so this goes by the rule of \
             finishing a damaged ship, or else searching on a checkerboard.",
            notation.square(square)
        );
        return Advice::new(square, why);
    };
    let likelier = odds.best().filter(|&best| odds.count(best) > odds.count(square));
    let (place, share, layouts) =
        (notation.square(square), odds.percentage(square), text::grouped(odds.layouts()));
    let why = match (odds.is_exact(), odds.layouts()) {
        (false, _) => format!(
            "{place} looks likeliest, by an estimate: a ship lies there in {share} of {layouts} sampled layouts."
        ),
        (true, 1) => format!("{place} is a sure hit: only one layout fits the shots."),
        (true, all) if odds.count(square) == all => {
            format!("{place} is a sure hit: a ship lies there in all {layouts} layouts that fit the shots.")
        }
        (true, _) => match likelier.map(|best| odds.percentage(best)) {
            None => format!(
                "No square is likelier than {place}: a ship lies there in {share} of the {layouts} possible layouts."
            ),
            Some(best) => {
                let best = if best == share { "barely more" } else { &best };
                let gain = match aim {
                    Aim::Finishing => "fewer misses in sinking the damaged ship and finding the rest",
                    Aim::Searching => "a shorter search for the ships that are left",
                    Aim::Ending => "the fewest attacks on average, by an exact search of the endgame",
                };
                format!(
                    "The chance of a ship at {place} is {share}. The likeliest square has {best}, but this one \
                     promises {gain}."
                )
            }
        },
    };
    let wounds = hunt::wounds(chart);
    let (lead, evidence) = match aim {
        _ if wounds.is_empty() => ("", room_around(chart, square)),
        _ if chart.is_damage_certain() => ("A damaged ship is still afloat. ", wounds),
        Aim::Finishing => ("A damaged ship may still be afloat. ", wounds),
        _ => ("", room_around(chart, square)),
    };
    let evidence = evidence.into_iter().map(Square::into).collect();
    Advice::new(square, format!("{lead}{why}")).pointing_at(evidence)
}

/// The other squares that a ship on `square` could cover. The more there are, the likelier it is.
fn room_around(chart: &Chart, square: Square) -> Vec<Square> {
    let placements = Evidence::new(chart).placements;
    let through: Vec<_> = placements.iter().flatten().filter(|placement| placement.covers(square)).collect();
    chart
        .open_squares()
        .filter(|&other| other != square && through.iter().any(|own| own.covers(other)))
        .collect()
}

fn remark(odds: &Odds, square: Square, notation: Notation) -> String {
    let (place, share) = (notation.square(square), odds.percentage(square));
    match (odds.is_exact(), odds.count(square)) {
        (true, 0) => format!("No ship could lie on {place}."),
        (true, count) if count == odds.layouts() => format!("{place} was a sure hit."),
        (true, _) => format!("The chance of a hit at {place} was {share}."),
        (false, _) => format!("The estimated chance of a hit at {place} was {share}."),
    }
}
