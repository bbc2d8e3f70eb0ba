//! Advice: the tactics where the odds are exact, and otherwise the likeliest square.

mod hunt;
mod luck;
mod openings;
mod tactics;

use fogbound_engine::{Advice, Advisor, Appraisal, BuiltInPlayer, ReviewedMove, Rng, Scale, Score, text};

use crate::odds::evidence::Evidence;
use crate::odds::exact;
use crate::{Battleship, Chart, Odds, Square};

impl Advisor for Battleship {
    const SCALE: Scale = Scale::new("hit chance", 0.05, 0.15);
    const PLAYERS: &'static [BuiltInPlayer<Self>] = &[
        BuiltInPlayer::<Self>::new("advisor", || openings::remembering(|chart| Some(decide(chart)?.0))),
        BuiltInPlayer::<Self>::new("greedy", || {
            openings::remembering(|chart| {
                Odds::quick(chart).map_or_else(|_| guess(chart), |odds| odds.best())
            })
        }),
        BuiltInPlayer::<Self>::new("hunt", || Box::new(hunt::choose)),
    ];

    fn advise(chart: &Chart) -> Option<Advice<Square>> {
        decide(chart).map(|(square, odds)| advice(chart, square, odds.as_ref()))
    }

    fn appraise(chart: &Chart, &square: &Square) -> Option<Appraisal<Square>> {
        chart.check_target(square).ok()?;
        let (advised, odds) = decide(chart)?;
        let advice = advice(chart, advised, odds.as_ref());
        let Some(odds) = odds else {
            let remark = "The estimate found no layout that fits the shots, so this attack is not judged.";
            return Some(Appraisal::new(advice, 0.0, 0.0, remark.to_owned()));
        };
        let (advised, remark) = (odds.chance(advice.action), remark(&odds, square));
        Some(Appraisal::new(advice, advised, odds.chance(square), remark))
    }

    fn commentary(
        chart: &Chart,
        moves: &[ReviewedMove],
        advisors_score: &mut dyn FnMut() -> Option<Score>,
    ) -> Vec<String> {
        luck::commentary(chart, moves, advisors_score())
    }
}

/// The square to attack, and the odds behind it unless an estimate found no layout.
fn decide(chart: &Chart) -> Option<(Square, Option<Odds>)> {
    if let Some(survey) = exact::survey(chart) {
        let odds = Odds::new(chart, survey.census.clone(), true)?;
        return Some((tactics::choose(chart, &survey)?, Some(odds)));
    }
    let odds = Odds::quick(chart).ok();
    Some((odds.as_ref().map_or_else(|| guess(chart), Odds::best)?, odds))
}

fn guess(chart: &Chart) -> Option<Square> {
    hunt::choose(chart, &mut Rng::new(0))
}

fn advice(chart: &Chart, square: Square, odds: Option<&Odds>) -> Advice<Square> {
    let Some(odds) = odds else {
        let why = format!(
            "{} is a guess: the estimate found no layout that fits the shots, so this goes by the rule of \
             finishing a damaged ship, or else searching on a checkerboard.",
            square.in_words()
        );
        return Advice::new(square, why);
    };
    let likelier = odds.best().filter(|&best| odds.count(best) > odds.count(square));
    let (place, share, layouts) = (square.in_words(), odds.percentage(square), text::grouped(odds.layouts()));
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
                let gain = if tactics::is_finishing(chart) {
                    "fewer misses in sinking the damaged ship and finding the rest"
                } else {
                    "a shorter search for the ships that are left"
                };
                format!(
                    "The chance of a ship at {place} is {share}. The likeliest square has {best}, but this one \
                     promises {gain}."
                )
            }
        },
    };
    let wounds = hunt::wounds(chart);
    let (lead, evidence) = if wounds.is_empty() {
        ("", room_around(chart, square))
    } else {
        ("A damaged ship is still afloat. ", wounds)
    };
    let evidence = evidence.iter().map(|square| (square.row.into(), square.col.into())).collect();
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

fn remark(odds: &Odds, square: Square) -> String {
    let (place, share) = (square.in_words(), odds.percentage(square));
    match (odds.is_exact(), odds.count(square)) {
        (true, 0) => format!("No ship could lie on {place}."),
        (true, count) if count == odds.layouts() => format!("{place} was a sure hit."),
        (true, _) => format!("The chance of a hit at {place} was {share}."),
        (false, _) => format!("The estimated chance of a hit at {place} was {share}."),
    }
}
