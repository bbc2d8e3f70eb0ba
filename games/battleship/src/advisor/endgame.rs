//! The attack that leaves the fewest misses on average, by a search of every way that the game can go on.
//!
//! The hits to come are the same whatever is done, so only misses are counted, summed over the layouts.

use fogbound_engine::Budget;
use rustc_hash::FxHashMap;

use crate::odds::exact::{Squares, Survey, members};
use crate::rules::placement::Placement;
use crate::{Chart, Report, Square};

/// How large a search may be.
struct Reach {
    layouts: u64,
    /// The layouts that it may look at in all.
    steps: u64,
}

/// About a millisecond.
const ENDGAME: Reach = Reach { layouts: 24, steps: 4_000 };
/// An ocean of at most `TINY_SQUARES` is solved from its first move, in up to a second.
const TINY: Reach = Reach { layouts: 200, steps: 12_000_000 };
const TINY_SQUARES: usize = 16;
/// Units of [`Budget`] for a step.
const STEP_WORK: u64 = 32;

#[derive(Clone, PartialEq, Eq)]
struct Ship {
    /// Its squares that have not been hit.
    intact: Squares,
    /// Numbers that stand for what is told when it is hit, and when it sinks. A miss is 0.
    answers: [u16; 2],
}

struct Layout {
    ships: Vec<Ship>,
    intact: Squares,
    /// How many layouts it stands for, which differ only in ships that have sunk.
    weight: u32,
}

impl Layout {
    fn answer(&self, square: Squares, attacked: Squares) -> u16 {
        let ship = self.ships.iter().find(|ship| ship.intact & square != 0);
        ship.map_or(0, |ship| ship.answers[usize::from(ship.intact & !attacked == square)])
    }
}

/// `None` if the position is too large to solve, or the game is over.
pub fn best_attack(chart: &Chart, survey: &Survey, budget: &Budget<'_>) -> Option<Square> {
    let reach = if survey.census.counts.len() <= TINY_SQUARES { TINY } else { ENDGAME };
    let layouts = (survey.census.layouts <= reach.layouts).then(|| layouts(chart, survey, budget))??;
    let mut search = Search {
        budget: budget.part(reach.steps * STEP_WORK),
        layouts: &layouts,
        known: FxHashMap::default(),
    };
    let all: Vec<_> = (0..layouts.len() as u16).collect();
    let (_, square) = search.best(&all, 0, u32::MAX)?;
    chart.ocean().squares().nth(square.trailing_zeros() as usize)
}

fn layouts(chart: &Chart, survey: &Survey, budget: &Budget<'_>) -> Option<Vec<Layout>> {
    let ocean = chart.ocean();
    let bit = |square: Square| 1 << ocean.index(square);
    let hits: Squares = chart.hits().iter().map(|hit| bit(hit.square)).sum();
    let mut partial: Vec<Vec<Placement>> = vec![Vec::new()];
    for places in &survey.ships {
        let extended = |earlier: &Vec<Placement>| {
            let is_clear =
                |own: &Placement| earlier.iter().all(|&other| !own.comes_within(ocean.gap(), other));
            let places = places.iter().map(|&(placement, _)| placement).filter(is_clear);
            places.map(|placement| [earlier, &[placement][..]].concat()).collect::<Vec<_>>()
        };
        budget.spend(8 * STEP_WORK * (partial.len() * places.len()) as u64)?;
        partial = partial.iter().flat_map(extended).collect();
    }
    let (mut layouts, mut reports) = (Vec::<Layout>::new(), Vec::new());
    let mut number = |report: Report| {
        let known = reports.iter().position(|&other| other == report);
        reports.extend(known.is_none().then_some(report));
        1 + known.unwrap_or(reports.len() - 1) as u16
    };
    for placements in partial {
        let covered: Squares = placements.iter().flat_map(|placement| placement.squares()).map(bit).sum();
        let ships = placements.iter().enumerate().map(|(ship, &placement)| Ship {
            intact: placement.squares().map(bit).sum::<Squares>() & !hits,
            answers: [false, true]
                .map(|sinks| number(Report::of_hit(ocean, Square::new(0, 0), ship, placement, sinks))),
        });
        let ships: Vec<_> = ships.filter(|ship| ship.intact != 0).collect();
        match layouts.iter_mut().find(|layout| layout.ships == ships) {
            _ if hits & !covered != 0 => {}
            Some(same) => same.weight += 1,
            None => layouts.push(Layout { ships, intact: covered & !hits, weight: 1 }),
        }
    }
    Some(layouts)
}

struct Search<'a> {
    layouts: &'a [Layout],
    /// For some layouts and the hits on them: the misses that they cost at least, and whether just so many.
    known: FxHashMap<(Vec<u16>, Squares), (u32, bool)>,
    budget: Budget<'a>,
}

impl Search<'_> {
    /// The weight of the layouts, and the open squares with the weight that each would hit, the most first.
    fn targets(&self, layouts: &[u16], attacked: Squares) -> (u32, Vec<(u32, Squares)>) {
        let (mut weight, mut all, mut counts) = (0, 0, [0; Squares::BITS as usize]);
        for layout in layouts.iter().map(|&layout| &self.layouts[usize::from(layout)]) {
            (weight, all) = (weight + layout.weight, all | layout.intact);
            members(layout.intact & !attacked).for_each(|square| counts[square] += layout.weight);
        }
        let mut targets: Vec<_> =
            members(all & !attacked).map(|square| (counts[square], 1 << square)).collect();
        targets.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        (weight, targets)
    }

    /// The fewest misses and the attack that gives them, or else some number from `limit` up that they reach.
    /// `None` if the work runs out.
    fn best(&mut self, layouts: &[u16], attacked: Squares, limit: u32) -> Option<(u32, Squares)> {
        let (weight, targets) = self.targets(layouts, attacked);
        let (mut best, mut least) = (None, u32::MAX);
        for &(count, square) in &targets {
            let limit = limit.min(least);
            if weight - count >= limit {
                least = least.min(weight - count);
                break;
            }
            self.budget.spend(STEP_WORK * layouts.len() as u64)?;
            let misses = self.after(layouts, attacked, square, weight - count, limit)?;
            if misses < least {
                (best, least) = (Some(square), misses);
            }
            // It must be attacked some time, and the sooner it is, the more its answer helps.
            if count == weight {
                break;
            }
        }
        Some((if targets.is_empty() { 0 } else { least }, best.unwrap_or(0)))
    }

    /// The misses if `square` is attacked first, of which `at_once` are there.
    fn after(
        &mut self,
        layouts: &[u16],
        attacked: Squares,
        square: Squares,
        at_once: u32,
        limit: u32,
    ) -> Option<u32> {
        let answer = |&layout: &u16| (self.layouts[usize::from(layout)].answer(square, attacked), layout);
        let mut answered: Vec<_> = layouts.iter().map(answer).collect();
        answered.sort_unstable();
        let outcomes =
            answered.chunk_by(|one, other| one.0 == other.0).filter(|alike| alike.len() > 1).map(|alike| {
                let hit = if alike[0].0 == 0 { attacked } else { attacked | square };
                let key = (alike.iter().map(|&(_, layout)| layout).collect::<Vec<_>>(), hit);
                let bound =
                    self.known.get(&key).copied().unwrap_or_else(|| (self.least_misses(&key.0, hit), false));
                (key, bound)
            });
        let outcomes: Vec<_> = outcomes.collect();
        let mut misses = at_once + outcomes.iter().map(|(_, (bound, _))| bound).sum::<u32>();
        for (key, (bound, is_exact)) in outcomes {
            if misses < limit && !is_exact {
                let allowed = limit - (misses - bound);
                let found = self.best(&key.0, key.1, allowed)?.0.max(bound);
                self.known.insert(key, (found, found < allowed));
                misses += found - bound;
            }
        }
        Some(misses)
    }

    /// Until the first hit, no attacks can hit more layouts than the likeliest squares do.
    fn least_misses(&self, layouts: &[u16], attacked: Squares) -> u32 {
        let (weight, targets) = self.targets(layouts, attacked);
        let unhit = targets.iter().scan(weight, |unhit, &(count, _)| {
            *unhit = unhit.saturating_sub(count);
            Some(*unhit)
        });
        unhit.sum()
    }
}
