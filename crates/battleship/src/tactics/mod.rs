//! Choosing an attack with the rest of the game in mind.
//!
//! Most misses come while searching for the last small ship. So an attack is judged by the [`plan`] that it
//! begins, and while a ship is being finished, by how little a miss there would be wasted.

mod plan;

use self::plan::{Favour, Gains, Hunt, Plan, SQUARES};
use crate::exact::Survey;
use crate::{Chart, Odds, Square};

/// The favour of an ordinary square.
const PLAIN: i32 = 32;
/// What is added for lying on a stripe, from a hint to nearly a rule.
const STRIPE_BOOSTS: [i32; 3] = [8, 24, 90];
/// What is added for being in the best plan so far.
const PLAN_BOOST: i32 = 12;
/// How many squares get a plan of their own.
const CANDIDATES: usize = 8;
/// Beside a damaged ship, a candidate has at least this share of the best chance.
const LEAST_SHARE: f64 = 0.4;
/// How much cheaper a miss is if the search would have gone there anyway.
const REBATE: f64 = 0.5;

/// Whether some ship has been hit and still floats.
pub(crate) fn is_finishing(chart: &Chart) -> bool {
    let sunk = chart.ocean().ships().iter().enumerate().filter(|&(ship, _)| chart.is_sunk(ship));
    chart.stats().hits() > sunk.map(|(_, class)| usize::from(class.size())).sum::<usize>()
}

/// `None` once every ship has sunk. `odds` are those of `survey`.
pub(crate) fn choose(chart: &Chart, survey: &Survey, odds: &Odds) -> Option<Square> {
    let likeliest = odds.best()?;
    if odds.count(likeliest) == odds.layouts() {
        return Some(likeliest);
    }
    if !is_finishing(chart) {
        return Some(Planner::new(chart, survey).search());
    }
    let is_candidate = |&square: &Square| odds.chance(square) >= LEAST_SHARE * odds.chance(likeliest);
    let mut candidates: Vec<_> = chart.open_squares().filter(is_candidate).collect();
    if candidates.len() == 1 || survey.afloat.len() == 1 {
        return Some(likeliest);
    }
    candidates.sort_by_key(|&square| std::cmp::Reverse(odds.count(square)));
    candidates.truncate(CANDIDATES);
    Planner::new(chart, survey).finish(&candidates, odds)
}

struct Planner {
    cols: usize,
    hunt: Hunt,
    gains: Gains,
}

fn favouring(squares: u128, boost: i32) -> Favour {
    std::array::from_fn(|square| PLAIN + boost * (squares >> square & 1) as i32)
}

fn cheaper(one: Plan, other: Plan) -> Plan {
    if other.cost < one.cost { other } else { one }
}

impl Planner {
    fn new(chart: &Chart, survey: &Survey) -> Self {
        let hunt = Hunt::new(chart, survey);
        Self { cols: chart.ocean().cols().into(), gains: hunt.gains(), hunt }
    }

    /// The cheapest of the plain greedy plan, and those that lean to diagonals as far apart as the smallest
    /// ship is long. For a ship of two squares those make a checkerboard.
    fn striped(&self) -> Plan {
        let spacing = usize::from(self.hunt.smallest());
        let mut best = self.hunt.plan(&self.gains, &favouring(0, 0), None);
        for slope in [1, spacing - 1].into_iter().take(spacing - 1) {
            for phase in 0..spacing {
                let is_on =
                    |&square: &usize| (square / self.cols + slope * (square % self.cols)) % spacing == phase;
                let stripes = (0..SQUARES).filter(is_on).fold(0, |all, square| all | 1 << square);
                let plans =
                    STRIPE_BOOSTS.map(|boost| self.hunt.plan(&self.gains, &favouring(stripes, boost), None));
                best = plans.into_iter().fold(best, cheaper);
            }
        }
        best
    }

    /// The first square of the cheapest plan.
    fn search(&self) -> Square {
        let striped = self.striped();
        let (favour, gains) = (favouring(striped.squares, PLAN_BOOST), &self.gains.of_square);
        let mut firsts: Vec<_> = (0..SQUARES).filter(|&square| gains[square] > 0).collect();
        firsts.sort_by_key(|&square| -gains[square] * favour[square]);
        let plans =
            firsts.iter().take(CANDIDATES).map(|&first| self.hunt.plan(&self.gains, &favour, Some(first)));
        let first = plans.fold(striped, cheaper).first;
        Square::new((first / self.cols) as u8, (first % self.cols) as u8)
    }

    /// Where one of several guesses is right, the best order is by chance over the price of a wrong one.
    fn finish(&self, candidates: &[Square], odds: &Odds) -> Option<Square> {
        let striped = self.striped();
        let favour = favouring(striped.squares, PLAN_BOOST);
        let least = cheaper(striped, self.hunt.plan(&self.gains, &favour, None)).cost;
        let worth = |&square: &Square| {
            let first = usize::from(square.row) * self.cols + usize::from(square.col);
            let waste = (self.hunt.plan(&self.gains, &favour, Some(first)).cost - least).clamp(0.0, 1.0);
            (square, odds.chance(square) / (1.0 - REBATE * f64::from(1.0 - waste)))
        };
        candidates.iter().map(worth).min_by(|one, other| other.1.total_cmp(&one.1)).map(|(square, _)| square)
    }
}
