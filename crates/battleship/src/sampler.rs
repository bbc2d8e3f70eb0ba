//! Drawing layouts that fit the shots, on any ocean.
//!
//! A population of partial layouts grows a ship at a time: first a ship on the first hit that has none, then
//! the largest that is left. Before each step the population is redrawn in proportion to the ways in which
//! each member can go on, so dead ends die out, and the result tends to uniform as the population grows.

use fogbound_engine::Rng;

use crate::berth::Berth;
use crate::evidence::Evidence;
use crate::square_set::SquareSet;
use crate::{MAX_SHIPS, Square, placing};

/// Draws spent on the exactly uniform method before the population takes over.
const PLAIN_DRAWS: u32 = 2_000;
/// Each is tried if the one before died out.
const POPULATIONS: [usize; 3] = [128, 2_048, 32_768];
/// Roughly the odds against a square holding a ship.
const WORTH_OF_A_HIT: f64 = 5.0;

/// One layout that fits, uniform or very nearly so. `None` if a bounded search finds none.
pub(crate) fn draw_one(evidence: &Evidence, rng: &mut Rng) -> Option<Vec<Berth>> {
    let ships = evidence.berths.len();
    if evidence.hits.is_empty()
        && let Some(layout) = placing::draw_layout(&evidence.berths, evidence.gap, PLAIN_DRAWS, rng)
    {
        return Some(layout);
    }
    let sampler = Sampler::new(evidence);
    POPULATIONS.iter().find_map(|&population| {
        let layouts = sampler.draw(population, rng);
        rng.pick(&layouts).map(|layout| layout.berths[..ships].to_vec())
    })
}

/// A layout, whole or in the making.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// For each ship; meaningless for one that is not `placed`.
    pub(crate) berths: [Berth; MAX_SHIPS],
    placed: u32,
    /// The ships and the water that must surround them.
    taken: SquareSet,
    /// How many of the hits, in order, have a ship.
    explained: usize,
}

/// A way to go on.
#[derive(Clone, Copy)]
struct Choice {
    ship: usize,
    berth: Berth,
    /// Steers partial layouts towards likely ends. It biases nothing, because the product over a whole
    /// layout is always the same.
    weight: f64,
}

pub(crate) struct Sampler<'a> {
    evidence: &'a Evidence,
    /// For each hit, the berths that cover it.
    covering: Vec<Vec<Choice>>,
    /// For each ship, largest first, the berths that cover no hit.
    roaming: Vec<(usize, Vec<Choice>)>,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(evidence: &'a Evidence) -> Self {
        let mut covering = vec![Vec::new(); evidence.hits.len()];
        let mut roaming = Vec::new();
        for (ship, berths) in evidence.berths.iter().enumerate() {
            let mut in_the_open = Vec::new();
            for &berth in berths {
                let hits = evidence.hit_set.count_within(0, berth);
                let weight = (0..hits).fold(1.0 / berths.len() as f64, |weight, _| weight * WORTH_OF_A_HIT);
                // Hits are explained in order, so a berth is only ever chosen for the first that it covers.
                match berth.squares().find_map(|square| evidence.hits.binary_search(&square).ok()) {
                    Some(first) => covering[first].push(Choice { ship, berth, weight }),
                    None => in_the_open.push(Choice { ship, berth, weight }),
                }
            }
            roaming.push((ship, in_the_open));
        }
        roaming.sort_by_key(|(_, choices)| {
            std::cmp::Reverse(choices.first().map_or(u8::MAX, |c| c.berth.size()))
        });
        Self { evidence, covering, roaming }
    }

    /// `population` layouts that fit, or none at all if they died out.
    pub(crate) fn draw(&self, population: usize, rng: &mut Rng) -> Vec<Layout> {
        let nowhere = Berth { first: Square::new(0, 0), last: Square::new(0, 0) };
        let empty =
            Layout { berths: [nowhere; MAX_SHIPS], placed: 0, taken: SquareSet::default(), explained: 0 };
        let mut layouts = vec![empty];
        for still_to_place in (0..self.roaming.len()).rev() {
            layouts = self.grow(&layouts, population, still_to_place == 0, rng);
        }
        layouts
    }

    /// Lays all choices end to end by weight, and takes those under an evenly spaced comb.
    fn grow(&self, layouts: &[Layout], population: usize, is_last: bool, rng: &mut Rng) -> Vec<Layout> {
        let total_of = |layout| self.choices(layout, is_last).map(|choice| choice.weight).sum::<f64>();
        let totals: Vec<_> = layouts.iter().map(total_of).collect();
        let spacing = totals.iter().sum::<f64>() / population as f64;
        let mut grown = Vec::with_capacity(population);
        let (mut ahead, mut choices) = (spacing * fraction(rng), Vec::new());
        for (layout, total) in layouts.iter().zip(totals) {
            ahead -= total;
            if ahead < 0.0 {
                choices.clear();
                choices.extend(self.choices(layout, is_last).scan(0.0, |reach, choice| {
                    *reach += choice.weight;
                    Some((*reach, choice))
                }));
            }
            while ahead < 0.0 {
                let point = total * fraction(rng);
                let index = choices.partition_point(|&(reach, _)| reach <= point).min(choices.len() - 1);
                grown.push(self.extended(layout, choices[index].1));
                ahead += spacing;
            }
        }
        grown
    }

    fn choices<'b>(&'b self, layout: &'b Layout, is_last: bool) -> impl Iterator<Item = &'b Choice> {
        let is_waiting = |ship: usize| layout.placed >> ship & 1 == 0;
        let all = self
            .covering
            .get(layout.explained)
            .or_else(|| self.roaming.iter().find(|(ship, _)| is_waiting(*ship)).map(|(_, choices)| choices));
        let unexplained = &self.evidence.hits[layout.explained..];
        let explains_the_rest = move |berth: Berth| {
            unexplained.iter().all(|&hit| berth.covers(hit) || layout.taken.contains(hit))
        };
        all.into_iter().flatten().filter(move |choice| {
            is_waiting(choice.ship)
                && !layout.taken.meets(choice.berth)
                && (!is_last || explains_the_rest(choice.berth))
        })
    }

    fn extended(&self, layout: &Layout, choice: &Choice) -> Layout {
        let mut next = *layout;
        next.berths[choice.ship] = choice.berth;
        next.placed |= 1 << choice.ship;
        next.taken.insert_within(self.evidence.gap, choice.berth);
        let later_hits = &self.evidence.hits[next.explained..];
        next.explained += later_hits.iter().take_while(|&&hit| next.taken.contains(hit)).count();
        next
    }
}

/// A uniform number from 0 up to 1.
fn fraction(rng: &mut Rng) -> f64 {
    f64::from(rng.below(1 << 30)) / f64::from(1 << 30)
}
