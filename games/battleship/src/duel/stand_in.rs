//! A fleet that is kept on another device, of which only the answers are known.
//!
//! The answer to a turn is that to each of its attacks, with ` / ` between them, as in `miss / sunk 3`. After a salvo
//! comes the number of ships afloat, which the next salvo shows anyway. **This is a stored format.**

use std::collections::VecDeque;

use crate::rules::report::Clue;
use crate::{Chart, DuelIllegal, Report, SideView, Square, Turns};

const BETWEEN: &str = " / ";

/// A ship goes by its number, as its name may hold any sign.
fn word_of(report: Report) -> String {
    let outcome = report.told.outcome().to_string().to_lowercase();
    match report.clue {
        Clue::Nothing => outcome,
        Clue::Name(number) | Clue::Size(number) => format!("{outcome} {number}"),
        Clue::Outline(ship) => format!("{outcome} {} {}", ship.first, ship.last),
    }
}

/// What the side of `view` answers to the last `attacks` on it.
pub(super) fn answer(view: SideView<'_>, attacks: usize, turns: Turns) -> String {
    let earlier = view.incoming.shots().len() - attacks;
    let mut words: Vec<_> = view.incoming.reports().skip(earlier).map(word_of).collect();
    if turns == Turns::Salvo {
        words.push(view.afloat().to_string());
    }
    words.join(BETWEEN)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StandIn {
    pub(super) chart: Chart,
    /// It is known only in a duel of salvos.
    pub(super) afloat: usize,
    answers: VecDeque<String>,
}

impl StandIn {
    pub(super) fn new(chart: Chart, answers: &[String]) -> Self {
        Self { afloat: chart.ocean().ships().len(), chart, answers: answers.iter().cloned().collect() }
    }

    /// Marks the next answer on the chart, and gives its reports. Without one, it gives none.
    pub(super) fn take(&mut self, squares: &[Square], turns: Turns) -> Result<Vec<Report>, DuelIllegal> {
        let Some(answer) = self.answers.front() else { return Ok(Vec::new()) };
        let (mut chart, mut reports) = (self.chart.clone(), Vec::new());
        let mut words = answer.split(BETWEEN);
        for &square in squares {
            if chart.stats().afloat() == 0 {
                break;
            }
            let word = words.next();
            let report =
                Report::each_on(chart.ocean(), square).find(|&report| Some(&*word_of(report)) == word);
            let report = report.ok_or(DuelIllegal::Answer)?;
            chart.mark(report);
            reports.push(report);
        }
        let afloat = match turns {
            Turns::Salvo => words.next().and_then(|word| word.parse().ok()).ok_or(DuelIllegal::Answer)?,
            Turns::Single | Turns::Again => chart.stats().afloat(),
        };
        if words.next().is_some() || !can_go_on(&chart, afloat) {
            return Err(DuelIllegal::Answer);
        }
        (self.chart, self.afloat) = (chart, afloat);
        self.answers.pop_front();
        Ok(reports)
    }
}

/// Whatever else is false is found when the fleet is shown. This is what it takes for the duel to get that far.
fn can_go_on(chart: &Chart, afloat: usize) -> bool {
    let Some(unhit) = chart.ocean().fleet_squares().checked_sub(chart.stats().hits()) else { return false };
    let has_sunk = chart.stats().afloat() == 0;
    has_sunk == (unhit == 0)
        && has_sunk == (afloat == 0)
        && afloat <= chart.stats().afloat()
        && unhit <= chart.open_squares().count()
}
