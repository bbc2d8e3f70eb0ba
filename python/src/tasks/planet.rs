//! Strange Planet's planes are the terrain, what is known of traps, and the goblins.

use std::ops::Range;

use fogbound_planet::{Cell, Direction, Event, MAX_AMOUNT, MAX_SIDE, Planet, Pos, View};

use super::{Observation, Shape, Task};
use crate::one_hot::Plane;

const VOLCANO: u8 = 2;
const TRODDEN: u8 = 1;
const VISITED: u8 = 2;

struct Planes<'a> {
    cols: usize,
    terrain: &'a mut [u8],
    knowledge: &'a mut [u8],
    goblins: &'a mut [u8],
}

impl<'a> Planes<'a> {
    #[inline]
    fn new(board: &'a mut [u8], cols: usize) -> Self {
        let area = board.len() / 3;
        let (terrain, rest) = board.split_at_mut(area);
        let (knowledge, goblins) = rest.split_at_mut(area);
        Self { cols, terrain, knowledge, goblins }
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        usize::from(pos.row) * self.cols + usize::from(pos.col)
    }

    /// Writes what changes in every round.
    #[inline(always)]
    fn finish(self, view: View<'_>, status: &mut [f32], mask: &mut [i8]) {
        let (map, player) = (view.map(), view.player());
        for goblin in view.goblins() {
            self.goblins[self.index(goblin.pos())] = 1 + goblin.next_step(map) as u8;
        }
        for volcano in map.volcanoes() {
            let countdown = volcano.countdown(view.round()).min((u8::MAX - VOLCANO).into());
            self.terrain[self.index(volcano.pos())] = VOLCANO + countdown as u8;
        }
        let figures = [player.pos.row.into(), player.pos.col.into(), player.oxygen.max(0), player.hp.max(0)];
        status.copy_from_slice(&figures.map(|figure| figure as f32));
        let goes_on = player.oxygen > 0 && player.hp > 0 && player.pos != map.grid().spaceship();
        // With no branch on the map's edges, which would be hard to predict.
        let is_open = |step| {
            let to = map.grid().step(player.pos, step).unwrap_or(player.pos);
            (to != player.pos) & (self.terrain[self.index(to)] < Cell::Mountain as u8)
        };
        for (place, step) in mask[..Direction::ALL.len()].iter_mut().zip(Direction::ALL) {
            *place = i8::from(goes_on & is_open(step));
        }
    }
}

impl Task for Planet {
    const DEFAULT_POOL: u32 = 128;
    const FILES_ARE_FIXED: bool = true;
    const CAN_PAD: bool = true;

    fn shape(view: View<'_>) -> Shape {
        let (grid, side, amount) = (view.map().grid(), MAX_SIDE.into(), MAX_AMOUNT as f32);
        let board = [3, grid.rows().into(), grid.cols().into()];
        Shape {
            board,
            board_high: u8::MAX,
            status_high: vec![side, side, amount, amount],
            actions: Direction::ALL.len(),
        }
    }

    fn status_bounds(view: View<'_>, is_fixed: bool) -> Vec<f32> {
        let (map, grid) = (view.map(), view.map().grid());
        // Each generated level has its own oxygen, but the spaces of all a preset's pools must be equal.
        // To be given this much, a level would need more mountains than any preset has.
        let oxygen = if is_fixed { map.oxygen() } else { 2 * map.cells().len() as u32 };
        let [last_row, last_col] = [grid.rows(), grid.cols()].map(|side| u32::from(side) - 1);
        // Gymnasium warns of a bound that equals the lowest value.
        [last_row, last_col, oxygen, map.hp()].map(|bound| bound.max(1) as f32).into()
    }

    fn planes(_: usize) -> Vec<Plane> {
        let each = |layer, codes: Range<u8>| codes.map(move |code| Plane::Codes(layer, code..=code));
        // Long countdowns and high counts share a plane, since each plane makes every step slower.
        let terrain = each(0, 1..VOLCANO + 4).chain([Plane::Codes(0, VOLCANO + 4..=u8::MAX)]);
        let knowledge = each(1, TRODDEN..VISITED + 4).chain([Plane::Codes(1, VISITED + 4..=u8::MAX)]);
        terrain.chain(knowledge).chain(each(2, 1..5)).chain([Plane::Player]).collect()
    }

    fn observe(view: View<'_>, out: Observation<'_>) {
        out.board.fill(0);
        let planes = Planes::new(out.board, out.cols);
        // What lies below and to the right of a smaller level cannot be entered either.
        planes.terrain.fill(Cell::Mountain as u8);
        let rows = view.map().cells().chunks_exact(view.map().grid().cols().into());
        for (codes, cells) in planes.terrain.chunks_exact_mut(out.cols).zip(rows) {
            codes.iter_mut().zip(cells).for_each(|(code, &cell)| *code = cell as u8);
        }
        view.trodden().for_each(|pos| planes.knowledge[planes.index(pos)] = TRODDEN);
        view.clues()
            .iter()
            .for_each(|clue| planes.knowledge[planes.index(clue.pos)] = VISITED + clue.traps_near);
        planes.finish(view, out.status, out.mask);
    }

    #[inline(always)]
    fn update(view: View<'_>, events: &[Event], out: Observation<'_>) {
        let planes = Planes::new(out.board, out.cols);
        for event in events {
            match *event {
                Event::GoblinMoved { from, to, .. } => {
                    let (from, to) = (planes.index(from), planes.index(to));
                    planes.goblins[from] = 0;
                    planes.knowledge[to] = planes.knowledge[to].max(TRODDEN);
                }
                Event::Moved { .. }
                | Event::GoblinBlocked { .. }
                | Event::Eruption { .. }
                | Event::PlayerBurned { .. } => {}
                Event::GoblinFought { at, .. } => planes.goblins[planes.index(at)] = 0,
                Event::GoblinAttacked { from, .. } => planes.goblins[planes.index(from)] = 0,
                // A fire or a sprung trap is rare, and changes more.
                _ => return Self::observe(view, out),
            }
        }
        planes.knowledge[planes.index(view.player().pos)] = VISITED + view.traps_near();
        planes.finish(view, out.status, out.mask);
    }

    #[inline]
    fn action(_: View<'_>, number: usize) -> Direction {
        Direction::ALL[number]
    }

    fn potential(view: View<'_>) -> Option<f64> {
        let (map, grid) = (view.map(), view.map().grid());
        let health = f64::from(view.player().hp) / f64::from(map.hp().max(1));
        let way = f64::from(view.oxygen_needed().unwrap_or(0)) / f64::from(grid.rows() + grid.cols());
        Some(health - way)
    }
}
