//! Drawing layouts that fit the shots, on any ocean.
//!
//! A population of partial layouts grows a ship at a time: first a ship on the first hit that has none, then
//! the largest that is left. Before each step the population is redrawn in proportion to the ways in which
//! each member can go on, so dead ends die out, and the result tends to uniform as the population grows.

use fogbound_engine::{Budget, Rng};

use crate::generator::placing;
use crate::odds::evidence::Evidence;
use crate::rules::placement::Placement;
use crate::rules::square_set::SquareSet;
use crate::{Chart, Level, MAX_SHIPS, Square};

/// Draws spent on the exactly uniform method before the population takes over.
const PLAIN_DRAWS: u32 = 2_000;
/// Each is tried if the one before died out.
const POPULATIONS: [usize; 3] = [128, 2_048, 32_768];
/// Roughly the odds against a square holding a ship.
const WORTH_OF_A_HIT: f64 = 5.0;
/// About how many placements a partial scan tries.
const PROBES: usize = 12;
/// Copying and counting a layout costs about as much, for each ship, as trying this many placements.
const UPKEEP: usize = 10;
/// Units of [`Budget`] for trying a placement.
pub(crate) const PLACEMENT_WORK: u64 = 10;

/// How many of a ship's placements in open water each layout tries.
#[derive(Clone, Copy)]
pub(crate) enum Scan {
    Full,
    /// An evenly spaced few, from a random start, which stand for the rest. That allows a far larger sample.
    Partial,
}

impl Scan {
    fn stride(self, placements: usize) -> usize {
        match self {
            Self::Full => 1,
            Self::Partial => (placements / PROBES).max(1),
        }
    }
}

impl Level {
    /// A fleet that fits the shots of `chart`, as [`draw_one`] gives it.
    pub(crate) fn fitting(chart: &Chart, rng: &mut Rng) -> Option<Self> {
        Some(Self::of_layout(chart.ocean.clone(), &draw_one(&Evidence::new(chart), rng, &Budget::default())?))
    }
}

/// One layout that fits, uniform or very nearly so. `None` if the budget finds none.
pub(crate) fn draw_one(evidence: &Evidence, rng: &mut Rng, budget: &Budget<'_>) -> Option<Vec<Placement>> {
    let ships = evidence.placements.len();
    if evidence.hits.is_empty()
        && let Some(layout) =
            placing::draw_layout(&evidence.placements, evidence.gap, PLAIN_DRAWS, rng, budget)
    {
        return Some(layout);
    }
    let sampler = Sampler::new(evidence);
    POPULATIONS.iter().find_map(|&population| {
        let affordable = budget.left() / (PLACEMENT_WORK * sampler.work_per_layout(Scan::Full) as u64);
        let layouts = sampler.draw(population.min(affordable.max(1) as usize), Scan::Full, rng, budget);
        rng.pick(&layouts).map(|layout| layout.placements[..ships].to_vec())
    })
}

/// A layout, whole or in the making.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// For each ship; meaningless for one that is not `placed`.
    pub(crate) placements: [Placement; MAX_SHIPS],
    placed: u32,
    /// The ships and the water that must surround them.
    taken: SquareSet,
    /// How many of the hits, in order, have a ship.
    explained: usize,
}

impl Layout {
    fn is_waiting(&self, ship: usize) -> bool {
        self.placed >> ship & 1 == 0
    }
}

/// What a layout tries next: one in every `stride` of the `choices`.
#[derive(Clone, Copy)]
struct Options<'a> {
    choices: &'a [Choice],
    stride: usize,
}

/// A way to go on.
#[derive(Clone, Copy)]
struct Choice {
    ship: usize,
    placement: Placement,
    /// Steers partial layouts towards likely ends. It biases nothing, because the product over a whole
    /// layout is always the same.
    weight: f64,
}

pub(crate) struct Sampler<'a> {
    evidence: &'a Evidence,
    /// For each hit, the placements that cover it.
    covering: Vec<Vec<Choice>>,
    /// For each ship, largest first, the placements that cover no hit.
    roaming: Vec<(usize, Vec<Choice>)>,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(evidence: &'a Evidence) -> Self {
        let mut covering = vec![Vec::new(); evidence.hits.len()];
        let mut roaming = Vec::new();
        for (ship, placements) in evidence.placements.iter().enumerate() {
            let mut in_the_open = Vec::new();
            for &placement in placements {
                let hits = evidence.hit_set.count_within(0, placement);
                let weight =
                    (0..hits).fold(1.0 / placements.len() as f64, |weight, _| weight * WORTH_OF_A_HIT);
                // Hits are explained in order, so a placement is only chosen for the first that it covers.
                match placement.squares().find_map(|square| evidence.hits.binary_search(&square).ok()) {
                    Some(first) => covering[first].push(Choice { ship, placement, weight }),
                    None => in_the_open.push(Choice { ship, placement, weight }),
                }
            }
            roaming.push((ship, in_the_open));
        }
        roaming.sort_by_key(|(_, choices)| {
            std::cmp::Reverse(choices.first().map_or(u8::MAX, |c| c.placement.size()))
        });
        Self { evidence, covering, roaming }
    }

    /// About how many placements are tried for each member of the population.
    pub(crate) fn work_per_layout(&self, scan: Scan) -> usize {
        let mut on_hits: Vec<_> = self.covering.iter().map(Vec::len).collect();
        on_hits.sort_unstable();
        let in_the_open =
            self.roaming.iter().map(|(_, choices)| UPKEEP + choices.len() / scan.stride(choices.len()));
        on_hits.into_iter().rev().take(self.roaming.len()).chain(in_the_open).sum()
    }

    /// `population` layouts that fit, or none at all if they died out or the job was cancelled.
    pub(crate) fn draw(
        &self,
        population: usize,
        scan: Scan,
        rng: &mut Rng,
        budget: &Budget<'_>,
    ) -> Vec<Layout> {
        self.draw_and_weigh(population, scan, rng, budget).0
    }

    /// About how many layouts fit, from as large a population as the budget pays for.
    pub(crate) fn estimate_layouts(&self, rng: &mut Rng, budget: &Budget<'_>) -> f64 {
        let affordable = budget.left() / (PLACEMENT_WORK * self.work_per_layout(Scan::Partial) as u64);
        let population = (affordable as usize).clamp(1, POPULATIONS[1]);
        let (_, weight) = self.draw_and_weigh(population, Scan::Partial, rng, budget);
        let for_places: f64 = self.evidence.placements.iter().map(|places| places.len() as f64).product();
        let for_hits: f64 = self.evidence.hits.iter().map(|_| WORTH_OF_A_HIT).product();
        weight * for_places / for_hits * self.evidence.copies as f64
    }

    /// With the layouts comes an estimate of the weight of all that fit.
    fn draw_and_weigh(
        &self,
        population: usize,
        scan: Scan,
        rng: &mut Rng,
        budget: &Budget<'_>,
    ) -> (Vec<Layout>, f64) {
        let nowhere = Placement { first: Square::new(0, 0), last: Square::new(0, 0) };
        let empty =
            Layout { placements: [nowhere; MAX_SHIPS], placed: 0, taken: SquareSet::default(), explained: 0 };
        let (mut layouts, mut weight) = (vec![empty], 1.0);
        let work_per_ship = PLACEMENT_WORK * (self.work_per_layout(scan) / self.roaming.len()) as u64;
        for still_to_place in (0..self.roaming.len()).rev() {
            budget.charge(work_per_ship * layouts.len() as u64);
            if budget.is_cancelled() {
                return (Vec::new(), 0.0);
            }
            // The first step has one layout, whose few placements would be the whole population's.
            let scan = if layouts.len() == 1 { Scan::Full } else { scan };
            let (grown, total) = self.grow(&layouts, population, scan, still_to_place == 0, rng);
            weight *= total / layouts.len().max(1) as f64;
            layouts = grown;
        }
        (layouts, weight)
    }

    /// Lays all choices end to end by weight, and takes those under an evenly spaced comb. It gives their whole weight too.
    fn grow(
        &self,
        layouts: &[Layout],
        population: usize,
        scan: Scan,
        is_last: bool,
        rng: &mut Rng,
    ) -> (Vec<Layout>, f64) {
        let weigh = |layout| {
            let options = self.options(layout, scan, rng);
            let total = self.choices(layout, options, is_last).map(|choice| choice.weight).sum::<f64>();
            (options, total)
        };
        let weighed: Vec<_> = layouts.iter().map(weigh).collect();
        let worth = |(options, total): (Options<'_>, f64)| total * options.stride as f64;
        let whole = weighed.iter().copied().map(worth).sum::<f64>();
        let spacing = whole / population as f64;
        let mut grown = Vec::with_capacity(population);
        let (mut ahead, mut choices) = (spacing * fraction(rng), Vec::new());
        for (layout, (options, total)) in layouts.iter().zip(weighed) {
            ahead -= worth((options, total));
            if ahead < 0.0 {
                choices.clear();
                choices.extend(self.choices(layout, options, is_last).scan(0.0, |reach, choice| {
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
        (grown, whole)
    }

    fn options(&self, layout: &Layout, scan: Scan, rng: &mut Rng) -> Options<'_> {
        if let Some(choices) = self.covering.get(layout.explained) {
            return Options { choices, stride: 1 };
        }
        let next = self.roaming.iter().find(|(ship, _)| layout.is_waiting(*ship));
        let choices = next.map_or(&[][..], |(_, choices)| choices);
        let stride = scan.stride(choices.len());
        Options { choices: &choices[rng.below(stride as u32) as usize..], stride }
    }

    fn choices<'b>(
        &'b self,
        layout: &'b Layout,
        options: Options<'b>,
        is_last: bool,
    ) -> impl Iterator<Item = &'b Choice> {
        let unexplained = &self.evidence.hits[layout.explained..];
        let explains_the_rest = move |placement: Placement| {
            unexplained.iter().all(|&hit| placement.covers(hit) || layout.taken.contains(hit))
        };
        options.choices.iter().step_by(options.stride).filter(move |choice| {
            layout.is_waiting(choice.ship)
                && !layout.taken.meets(choice.placement)
                && (!is_last || explains_the_rest(choice.placement))
        })
    }

    fn extended(&self, layout: &Layout, choice: &Choice) -> Layout {
        let mut next = *layout;
        next.placements[choice.ship] = choice.placement;
        next.placed |= 1 << choice.ship;
        next.taken.insert_within(self.evidence.gap, choice.placement);
        let later_hits = &self.evidence.hits[next.explained..];
        next.explained += later_hits.iter().take_while(|&&hit| next.taken.contains(hit)).count();
        next
    }
}

/// A uniform number from 0 up to 1.
pub(crate) fn fraction(rng: &mut Rng) -> f64 {
    f64::from(rng.below(1 << 30)) / f64::from(1 << 30)
}

#[test]
fn the_estimate_of_the_layouts_is_near_their_count() {
    for (preset, shots) in
        [("standard", "4 4 miss\n4 7 hit\n4 8 sunk 2\n1 1 hit"), ("flotilla", "0 0 sunk 1\n5 5 hit")]
    {
        let chart = Chart::read(crate::Ocean::preset(preset).unwrap(), shots).unwrap();
        let estimate =
            Sampler::new(&Evidence::new(&chart)).estimate_layouts(&mut Rng::new(0), &Budget::default());
        let ratio = estimate / crate::Odds::of(&chart).unwrap().layouts() as f64;
        assert!((0.8..1.25).contains(&ratio), "{preset}: {ratio}");
    }
}
