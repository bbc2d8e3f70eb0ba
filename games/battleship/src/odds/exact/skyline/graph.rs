//! Every skyline that some layout passes through, and the steps between them.

use fogbound_engine::Budget;
use rustc_hash::FxHashMap;

use super::fleet::{Fleet, Sets};
use crate::odds::exact::position::{Position, Squares, members};

/// What a step does at a skyline's first open square.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) kind: usize,
    /// Among the places of that kind.
    pub(super) place: usize,
    /// See [`super::fleet::Kind`].
    pub(super) stride: usize,
    pub(super) spare: Sets,
    squares: Squares,
    keep_out: Squares,
}

/// Units of [`Budget`] for finding a step and for the passes over it.
const STEP_WORK: u64 = 110;

/// The choice that starts no ship.
const WATER: u16 = 0;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) to: u32,
    pub(super) choice: u16,
}

pub(super) struct Graph {
    pub(super) choices: Vec<Choice>,
    /// The skylines in the order of the sweep, each with the end of its `steps`. The last has passed every square.
    pub(super) order: Vec<(u32, u32)>,
    steps: Vec<Step>,
    /// For each skyline, the sets of ships that whole layouts have used when they reach it.
    pub(super) sets: Vec<Sets>,
}

/// The position, with its squares numbered in the order of the sweep.
struct Sweep {
    choices: Vec<Choice>,
    /// For each square, the choices that start there.
    starting: Vec<Vec<u16>>,
    starts: Squares,
    hits: Squares,
    /// The squares that no ship can take. They begin shaded, so that fewer skylines differ.
    barren: Squares,
}

impl Sweep {
    fn new(position: &Position, fleet: &Fleet) -> Self {
        let Position { rows, cols, .. } = *position;
        // The number of skylines grows steeply with their width.
        let turned = |squares: Squares| match cols > rows {
            true => members(squares).map(|square| 1 << (square % cols * rows + square / cols)).sum(),
            false => squares,
        };
        let mut choices = vec![Choice { kind: 0, place: 0, stride: 0, spare: !0, squares: 0, keep_out: 0 }];
        let (mut starting, mut starts, hits) =
            (vec![Vec::new(); Squares::BITS as usize], 0, turned(position.hits));
        let mut barren = !hits;
        for (number, kind) in fleet.kinds.iter().enumerate() {
            for (place, own) in position.ships[kind.ships[0]].iter().enumerate() {
                let (squares, keep_out) = (turned(own.squares), turned(own.keep_out));
                starting[squares.trailing_zeros() as usize].push(choices.len() as u16);
                starts |= 1 << squares.trailing_zeros();
                barren &= !squares;
                choices.push(Choice {
                    kind: number,
                    place,
                    stride: kind.stride,
                    spare: kind.spare,
                    squares,
                    keep_out,
                });
            }
        }
        Self { choices, starting, starts, hits, barren }
    }

    /// Goes on to the next open square on which a ship can start. No place has a hit in its water, so a shaded
    /// hit has its ship, and passing any other gives `None`.
    #[inline]
    fn advanced(&self, skyline: Squares) -> Option<Squares> {
        let open = self.starts & !skyline;
        let passed = !open & open.wrapping_sub(1);
        (self.hits & passed & !skyline == 0).then_some(skyline | passed)
    }
}

impl Graph {
    /// `None` if it would have over `max_steps`, or the budget runs out.
    pub(super) fn new(
        position: &Position,
        fleet: &Fleet,
        max_steps: usize,
        budget: &Budget<'_>,
    ) -> Option<Self> {
        let sweep = Sweep::new(position, fleet);
        let (mut order, mut steps, mut sets) = (Vec::new(), Vec::new(), vec![1]);
        // For each square, the skylines that wait there, and their numbers.
        let mut waiting = vec![FxHashMap::<Squares, u32>::default(); Squares::BITS as usize + 1];
        if let Some(first) = sweep.advanced(sweep.barren) {
            waiting[first.trailing_ones() as usize].insert(first, 0);
        }
        for square in members(sweep.starts) {
            let steps_before = steps.len();
            let mut here: Vec<_> = std::mem::take(&mut waiting[square]).into_iter().collect();
            // Like skylines then lead to like ones, whose counts lie close together in memory.
            here.sort_unstable();
            for (skyline, number) in here {
                let used = sets[number as usize];
                let water = (sweep.hits >> square & 1 == 0).then_some(&WATER);
                for &choice in water.into_iter().chain(&sweep.starting[square]) {
                    let Choice { squares, keep_out, spare, stride, .. } = sweep.choices[usize::from(choice)];
                    if squares & skyline == 0
                        && used & spare != 0
                        && let Some(next) = sweep.advanced(skyline | keep_out | 1 << square)
                    {
                        let to = *waiting[next.trailing_ones() as usize].entry(next).or_insert_with(|| {
                            sets.push(0);
                            sets.len() as u32 - 1
                        });
                        sets[to as usize] |= (used & spare) << stride;
                        steps.push(Step { to, choice });
                    }
                }
                order.push((number, steps.len() as u32));
            }
            budget.spend(STEP_WORK * (steps.len() - steps_before) as u64)?;
            if steps.len() > max_steps {
                return None;
            }
        }
        let mut graph = Self { choices: sweep.choices, order, steps, sets };
        graph.keep_whole_layouts(waiting.last()?.get(&Squares::MAX).copied(), fleet);
        Some(graph)
    }

    /// Drops the sets from which the rest of the fleet no longer fits.
    fn keep_whole_layouts(&mut self, last: Option<u32>, fleet: &Fleet) {
        let Some(last) = last else { return self.sets.fill(0) };
        self.sets[last as usize] &= 1 << (fleet.sets - 1);
        for (index, &(skyline, _)) in self.order.iter().enumerate().rev() {
            let onward = self.steps_from(index).iter().fold(0, |all, step| {
                let choice = &self.choices[usize::from(step.choice)];
                all | self.sets[step.to as usize] >> choice.stride & choice.spare
            });
            self.sets[skyline as usize] &= onward;
        }
        self.order.push((last, self.steps.len() as u32));
    }

    /// The steps from the skyline at this place in `order`.
    #[inline(always)]
    pub(super) fn steps_from(&self, index: usize) -> &[Step] {
        let start = index.checked_sub(1).map_or(0, |before| self.order[before].1);
        &self.steps[start as usize..self.order[index].1 as usize]
    }
}
