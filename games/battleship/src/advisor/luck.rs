//! How much of a game's length was luck.

use fogbound_engine::{ReviewedMove, Score, text};

use crate::{Answer, Chart};

/// A hit saves about this share of the attacks that finding it would take at the best chance on offer. It is
/// under 1, because each miss raises the next chance. A test checks it against the lengths of real games.
const SAVING: f64 = 0.5;

/// The attacks that luck saved, or cost if it is negative. It averages 0, however well or badly one plays.
fn attacks_saved(chart: &Chart, moves: &[ReviewedMove]) -> f64 {
    let surprise = |(shot, reviewed): (&crate::Shot, &ReviewedMove)| {
        let best = reviewed.value + reviewed.loss;
        if best > 0.0 { (f64::from(shot.answer != Answer::Miss) - reviewed.value) / best } else { 0.0 }
    };
    SAVING * chart.shots().iter().zip(moves).map(surprise).sum::<f64>()
}

/// The attacks that a game would have taken with even luck, unless some were not judged.
pub(super) fn without_luck(chart: &Chart, moves: &[ReviewedMove]) -> Option<Score> {
    if moves.iter().any(|reviewed| !reviewed.judged) {
        return None;
    }
    let attacks = moves.len() as i64 + attacks_saved(chart, moves).round() as i64;
    Some(Score::new(-attacks, text::count(attacks, "attack", "attacks")))
}

pub(super) fn commentary(
    chart: &Chart,
    moves: &[ReviewedMove],
    advisors_score: Option<Score>,
) -> Vec<String> {
    let saved = attacks_saved(chart, moves).round();
    let attacks = text::count(saved.abs() as usize, "attack", "attacks");
    let luck = match saved {
        _ if moves.is_empty() || moves.iter().any(|reviewed| !reviewed.judged) => None,
        1.0.. => Some(format!("Good luck saved you about {attacks}.")),
        ..=-1.0 => Some(format!("Bad luck cost you about {attacks}.")),
        _ => Some("Your luck was about even.".to_owned()),
    };
    let advisor = advisors_score.map(|score| format!("The advisor sinks this same fleet in {score}."));
    luck.into_iter().chain(advisor).collect()
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Session;

    use crate::Battleship;

    #[test]
    fn luck_averages_nothing_and_explains_most_of_a_good_players_spread() {
        let play = |seed| {
            let mut game = Session::<Battleship>::generate("small", seed).unwrap();
            let mut moves = Vec::new();
            while let Some(advice) = game.hint() {
                moves.extend(game.review_action(&advice.action));
                game.apply(advice.action).unwrap();
            }
            (moves.len() as f64, super::attacks_saved(game.view(), &moves))
        };
        let games: Vec<_> = (0..100).map(play).collect();
        let mean =
            |of: &dyn Fn(f64, f64) -> f64| games.iter().map(|game| of(game.0, game.1)).sum::<f64>() / 100.0;
        let (length, luck) = (mean(&|length, _| length), mean(&|_, luck| luck));
        let spread = |share: f64| mean(&|own, own_luck| (own - length + share * (own_luck - luck)).powi(2));
        assert!(luck.abs() < 1.5 && spread(1.0) < spread(0.0) / 3.0);
        assert!(spread(1.0) < spread(0.75) && spread(1.0) < spread(1.25));
    }
}
