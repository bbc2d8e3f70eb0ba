//! Advice: fire at the likeliest square.

use fogbound_engine::{Advice, Advisor, Appraisal, Player, Rng, Scale, text};

use crate::{Battleship, Chart, Odds, Square, greedy, hunt};

impl Advisor for Battleship {
    const SCALE: Scale = Scale::new("hit chance", 0.05, 0.15);
    const PLAYERS: &'static [Player<Self>] = &[
        Player::<Self>::new("advisor", greedy::strategy),
        Player::<Self>::new("greedy", greedy::strategy),
        Player::<Self>::new("hunt", || Box::new(hunt::choose)),
    ];

    fn advise(chart: &Chart) -> Option<Advice<Square>> {
        advice(chart, Odds::quick(chart).ok().as_ref())
    }

    fn appraise(chart: &Chart, &square: &Square) -> Option<Appraisal<Square>> {
        chart.check_target(square).ok()?;
        let odds = Odds::quick(chart).ok();
        let advice = advice(chart, odds.as_ref())?;
        let Some(odds) = odds else {
            let remark = "The estimate found no layout that fits the shots, so this attack is not judged.";
            return Some(Appraisal::new(advice, 0.0, 0.0, remark.to_owned()));
        };
        let (advised, remark) = (odds.chance(advice.action), remark(&odds, square));
        Some(Appraisal::new(advice, advised, odds.chance(square), remark))
    }
}

fn advice(chart: &Chart, odds: Option<&Odds>) -> Option<Advice<Square>> {
    let Some(odds) = odds else {
        let square = hunt::choose(chart, &mut Rng::new(0))?;
        let why = format!(
            "{} is a guess: the estimate found no layout that fits the shots, so this goes by the rule of \
             finishing a damaged ship, or else searching on a checkerboard.",
            square.in_words()
        );
        return Some(Advice::new(square, why));
    };
    let square = odds.best()?;
    let (place, share, layouts) = (square.in_words(), odds.percentage(square), text::grouped(odds.layouts()));
    let why = match (odds.is_exact(), odds.layouts()) {
        (false, _) => format!(
            "{place} looks likeliest, by an estimate: a ship lies there in {share} of {layouts} sampled layouts."
        ),
        (true, 1) => format!("{place} is a sure hit: only one layout fits the shots."),
        (true, all) if odds.count(square) == all => {
            format!("{place} is a sure hit: a ship lies there in all {layouts} layouts that fit the shots.")
        }
        (true, _) => format!(
            "No square is likelier than {place}: a ship lies there in {share} of the {layouts} possible layouts."
        ),
    };
    Some(Advice::new(square, why))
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
