//! Counting the paths of the graph: forwards the ways to reach each skyline, and backwards the ways to go on.

use super::fleet::{Fleet, MAX_BLOCK};
use super::graph::Graph;
use crate::odds::exact::vectors::Instructions;

/// The number of paths, and for each choice the number that make it.
pub(super) fn run(graph: &Graph, fleet: &Fleet, instructions: Instructions) -> (f64, Vec<f64>) {
    match fleet.block {
        _ if graph.sets[0] == 0 => (0.0, Vec::new()),
        ..=8 => Passes::<8>::new(graph, fleet).run(instructions),
        9..=12 => Passes::<12>::new(graph, fleet).run(instructions),
        _ => Passes::<MAX_BLOCK>::new(graph, fleet).run(instructions),
    }
}

/// Where a skyline's blocks are.
#[derive(Clone, Copy, Default)]
struct Shelf {
    /// A bit for each that is stored.
    blocks: u64,
    first: usize,
}

/// How one more ship of a kind moves the counts.
struct Shift<const WIDTH: usize> {
    /// By so many blocks, from those with a bit in `spare`; or else by so many places within a block.
    blocks: usize,
    spare: u64,
    places: usize,
    /// 1 for each place that can move and 0 for the rest, and the same for the places that they move to.
    from: [f64; WIDTH],
    to: [f64; WIDTH],
}

struct Passes<'a, const WIDTH: usize> {
    graph: &'a Graph,
    shelves: Vec<Shelf>,
    /// For each choice.
    shifts: Vec<Shift<WIDTH>>,
    /// A moved block is read across its edge, so there is a spare one at either end.
    counts: Vec<f64>,
    /// The place of the whole fleet in its block.
    whole: usize,
}

impl<'a, const WIDTH: usize> Passes<'a, WIDTH> {
    fn new(graph: &'a Graph, fleet: &Fleet) -> Self {
        let (mut shelves, mut end) = (vec![Shelf::default(); graph.sets.len()], WIDTH);
        for &(skyline, _) in &graph.order {
            let blocks = fleet.blocks_of(graph.sets[skyline as usize]);
            shelves[skyline as usize] = Shelf { blocks, first: end };
            end += WIDTH * blocks.count_ones() as usize;
        }
        let shifts = graph.choices.iter().map(|choice| {
            let places = choice.stride % fleet.block;
            let can_move = |place: usize| f64::from(place < fleet.block && choice.spare >> place & 1 == 1);
            Shift {
                blocks: choice.stride / fleet.block,
                spare: fleet.blocks_of(choice.spare),
                places,
                from: std::array::from_fn(can_move),
                to: std::array::from_fn(|place| place.checked_sub(places).map_or(0.0, can_move)),
            }
        });
        Self {
            graph,
            shelves,
            shifts: shifts.collect(),
            counts: Vec::with_capacity(end + WIDTH),
            whole: fleet.block - 1,
        }
    }

    fn run(mut self, instructions: Instructions) -> (f64, Vec<f64>) {
        instructions.run(
            #[inline(always)]
            || {
                self.forwards();
                let last = self.counts.len() - 2 * WIDTH;
                let paths = self.counts[last + self.whole];
                self.counts[last..].fill(0.0);
                self.counts[last + self.whole] = 1.0;
                (paths, self.backwards())
            },
        )
    }

    #[inline(always)]
    fn forwards(&mut self) {
        self.counts.resize(3 * WIDTH, 0.0);
        self.counts[WIDTH] = 1.0;
        for (index, &(skyline, _)) in self.graph.order.iter().enumerate() {
            let own = self.shelves[skyline as usize];
            for step in self.graph.steps_from(index) {
                let (shift, next) = (&self.shifts[usize::from(step.choice)], self.shelves[step.to as usize]);
                // Memory that is cleared only now is still in the cache when it is added to.
                let end = next.first + WIDTH * (next.blocks.count_ones() as usize + 1);
                if end > self.counts.len() {
                    self.counts.resize(end, 0.0);
                }
                let (earlier, later) = self.counts.split_at_mut(next.first);
                for (from, to) in shift.moves(own, next) {
                    add_products(
                        &mut later[to..],
                        block(earlier, own.first + from - shift.places),
                        &shift.to,
                    );
                }
            }
        }
    }

    /// The ways to go on take the room of the ways to arrive, which are needed no more.
    #[inline(always)]
    fn backwards(&mut self) -> Vec<f64> {
        let (mut through, mut onward) = (vec![[0.0; WIDTH]; self.shifts.len()], Vec::new());
        for (index, &(skyline, _)) in self.graph.order.iter().enumerate().rev().skip(1) {
            let own = self.shelves[skyline as usize];
            onward.resize(WIDTH * own.blocks.count_ones() as usize, 0.0);
            for step in self.graph.steps_from(index) {
                let (shift, next) = (&self.shifts[usize::from(step.choice)], self.shelves[step.to as usize]);
                let paths = &mut through[usize::from(step.choice)];
                for (from, to) in shift.moves(own, next) {
                    let later = block(&self.counts, next.first + to + shift.places);
                    add_products(&mut onward[from..], later, &shift.from);
                    add_products(paths, later, block(&self.counts, own.first + from));
                }
            }
            self.counts[own.first..][..onward.len()].copy_from_slice(&onward);
            onward.clear();
        }
        let total = |(paths, shift): (&[f64; WIDTH], &Shift<WIDTH>)| {
            paths.iter().zip(&shift.from).map(|(paths, can_move)| paths * can_move).sum()
        };
        through.iter().zip(&self.shifts).map(total).collect()
    }
}

impl<const WIDTH: usize> Shift<WIDTH> {
    /// For each block that leads to some layout, its offset on the one shelf, and its offset on the other.
    #[inline(always)]
    fn moves(&self, own: Shelf, next: Shelf) -> impl Iterator<Item = (usize, usize)> {
        let offset = |shelf: Shelf, bit: u64| WIDTH * (shelf.blocks & (bit - 1)).count_ones() as usize;
        let mut moving = own.blocks & self.spare & next.blocks >> self.blocks;
        std::iter::from_fn(move || {
            let lowest = (moving != 0).then(|| moving & moving.wrapping_neg())?;
            moving ^= lowest;
            Some((offset(own, lowest), offset(next, lowest << self.blocks)))
        })
    }
}

#[inline(always)]
fn block<const WIDTH: usize>(counts: &[f64], at: usize) -> &[f64; WIDTH] {
    counts[at..].first_chunk().expect("blocks are stored whole")
}

#[inline(always)]
fn add_products<const WIDTH: usize>(sums: &mut [f64], one: &[f64; WIDTH], other: &[f64; WIDTH]) {
    // All is read before anything is written, or the compiler would not dare to use vectors.
    let mut added = *block::<WIDTH>(sums, 0);
    for place in 0..WIDTH {
        added[place] += one[place] * other[place];
    }
    sums[..WIDTH].copy_from_slice(&added);
}
