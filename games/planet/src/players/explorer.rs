//! The players who never guess.

use fogbound_engine::Rng;

use super::trip::{self, Trip};
use crate::generator::forecast::Forecast;
use crate::generator::routes::Routes;
use crate::{Direction, Pos, Survey, Verdict, View};

/// The longest detour, in oxygen, that the explorer takes for no reason.
const MAX_WHIM: u32 = 3;

/// In which order a player goes to read new counts.
struct Taste {
    /// See [`Trip::pull`].
    pull: u32,
    /// For each cell, the oxygen that the player would spend to explore another.
    whims: Vec<u32>,
}

impl Taste {
    /// It changes with each new count and holds until the next, or the player would dither between two goals.
    fn of_the_moment(view: View<'_>) -> Self {
        let grid = view.map().grid();
        let trail = view.clues().iter().map(|clue| grid.index(clue.pos) as u64);
        let seed =
            trail.fold(view.map().oxygen().into(), |seed: u64, cell| seed.wrapping_mul(1_000_003) ^ cell);
        let mut rng = Rng::new(seed);
        let pull = rng.between(Trip::FULL_PULL / 2, Trip::FULL_PULL);
        Self { pull, whims: grid.cells().map(|_| rng.between(0, MAX_WHIM)).collect() }
    }
}

/// Reads each count by itself, dodges goblins and lava, and explores in an order of its own.
pub(crate) fn explorer(view: View<'_>, rng: &mut Rng) -> Option<Direction> {
    let (grid, verdicts) = (view.map().grid(), read_each_count(view));
    let verdict = |pos| verdicts[grid.index(pos)];
    explore(view, &verdict, Some(&trip::forecast(view)), &Taste::of_the_moment(view), rng)
}

/// Deduces all that the counts prove and wastes no step, but ignores goblins and lava.
pub(crate) fn heedless(view: View<'_>, rng: &mut Rng) -> Option<Direction> {
    let survey = Survey::new(view);
    let taste = Taste { pull: Trip::FULL_PULL, whims: vec![0; view.map().grid().area()] };
    explore(view, &|pos| survey.verdict(pos), None, &taste, rng)
}

/// A verdict for every cell, row by row.
fn read_each_count(view: View<'_>) -> Vec<Verdict> {
    let grid = view.map().grid();
    let may_hide_a_trap = |pos| view.is_unexplored(pos) && !view.is_trodden(pos);
    let mut verdicts: Vec<_> =
        grid.cells().map(|pos| if may_hide_a_trap(pos) { Verdict::InDoubt } else { Verdict::Safe }).collect();
    let mut has_learned = true;
    while std::mem::take(&mut has_learned) {
        for clue in view.clues() {
            let around = grid.neighbours(clue.pos).map(|pos| grid.index(pos));
            let unplaced = usize::from(clue.traps_near)
                - around.clone().filter(|&cell| verdicts[cell] == Verdict::Trapped).count();
            let open: Vec<_> = around.filter(|&cell| verdicts[cell] == Verdict::InDoubt).collect();
            if unplaced == 0 || unplaced == open.len() {
                for cell in open {
                    verdicts[cell] = if unplaced == 0 { Verdict::Safe } else { Verdict::Trapped };
                    has_learned = true;
                }
            }
        }
    }
    verdicts
}

/// Goes to the spaceship if it can, or else to a new count. With neither it paces, as a goblin may yet clear a cell.
fn explore(
    view: View<'_>,
    verdict: &dyn Fn(Pos) -> Verdict,
    forecast: Option<&Forecast>,
    taste: &Taste,
    rng: &mut Rng,
) -> Option<Direction> {
    let (map, grid) = (view.map(), view.map().grid());
    let is_safe = |pos| verdict(pos) == Verdict::Safe || pos == grid.spaceship();
    let has_news =
        |pos| !view.is_visited(pos) && grid.neighbours(pos).any(|near| verdict(near) == Verdict::InDoubt);
    let finish = Trip {
        view,
        routes: &Routes::over(map, |pos| verdict(pos) != Verdict::Trapped),
        forecast,
        pull: Trip::FULL_PULL,
        toll: &|pos| is_safe(pos).then_some(0),
        reluctance: &|pos| (pos == grid.spaceship()).then_some(0),
    };
    let reluctance = &|pos| has_news(pos).then(|| taste.whims[grid.index(pos)]);
    let scout = Trip { pull: taste.pull, reluctance, ..finish };
    let pace = Trip { reluctance: &|_| Some(0), ..finish };
    let step = [finish, scout, pace].iter().find_map(|trip| trip.first_step(rng));
    step.or_else(|| {
        Direction::ALL.into_iter().find(|&way| map.walk(view.player().pos, way).is_some_and(is_safe))
    })
}
