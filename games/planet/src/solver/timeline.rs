//! The planet left to itself, traps and all, played only as far as the search looks.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::allowance::{Allowance, Exhausted};
use super::stage::Stage;
use crate::generator::forecast::common_period;
use crate::rules::cell_set::CellSet;
use crate::{Level, Map, Pos};

/// A run of frames that closes into a cycle if the planet repeats itself. Frame N is the planet after N
/// rounds, and stands for every later moment that is just like it.
pub(super) struct Timeline<'a> {
    map: &'a Map,
    frames: Vec<Frame>,
    /// The frame that follows the last, once that is known.
    again_from: Option<u32>,
    /// The rounds after which all routes and countdowns start together, if a game can last that long.
    period: Option<u32>,
    /// Each frame's number, by its place in the period and its goblins. A trap goes only with a goblin, so
    /// traps need no comparing.
    numbers: FxHashMap<(u32, Goblins), u32>,
    traps: CellSet,
    /// The traps that goblins spring, in order.
    sprung: Vec<Pos>,
    /// For each of those, the first frame without it.
    gone_from: FxHashMap<Pos, u32>,
}

/// Each patrol's goblin, if it lives.
type Goblins = Rc<[Option<Pos>]>;

struct Frame {
    goblins: Goblins,
    /// The [`claims`] of all goblins, as sorted cell numbers with repeats.
    claims: Box<[u32]>,
    /// How many of [`Timeline::sprung`] have gone.
    sprung: usize,
}

/// Where the goblin of `patrol` stands and where it will try to go. A player who moves onto either cell is
/// sure to meet a goblin, and one who moves elsewhere changes nothing for this one.
#[inline]
pub(super) fn claims(map: &Map, patrol: usize, pos: Pos, rounds: u32) -> impl Iterator<Item = Pos> {
    let route = map.patrols[patrol].route();
    [Some(pos), map.walk(pos, route[rounds as usize % route.len()])].into_iter().flatten()
}

impl<'a> Timeline<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let map = level.map();
        let mut timeline = Self {
            map,
            frames: Vec::new(),
            again_from: None,
            period: period(map),
            numbers: FxHashMap::default(),
            traps: CellSet::of(map.grid, level.traps.iter().map(|trap| trap.pos())),
            sprung: Vec::new(),
            gone_from: FxHashMap::default(),
        };
        timeline.append(map.patrols.iter().map(|patrol| Some(patrol.start)).collect());
        timeline
    }

    pub(super) fn goblins(&self, frame: u32) -> &[Option<Pos>] {
        &self.frames[frame as usize].goblins
    }

    /// The traps that have gone by `frame`, in order.
    pub(super) fn sprung(&self, frame: u32) -> &[Pos] {
        &self.sprung[..self.frames[frame as usize].sprung]
    }

    #[inline]
    pub(super) fn has_trap(&self, frame: u32, pos: Pos) -> bool {
        self.traps.contains(pos) && self.gone_from.get(&pos).is_none_or(|&gone| frame < gone)
    }

    /// How many goblins claim `pos`.
    #[inline]
    pub(super) fn claimants(&self, frame: u32, pos: Pos) -> usize {
        let (claims, cell) = (&self.frames[frame as usize].claims, self.map.grid.index(pos) as u32);
        let first = claims.partition_point(|&claim| claim < cell);
        claims[first..].iter().take_while(|&&claim| claim == cell).count()
    }

    /// The frame one round after `frame`.
    #[inline]
    pub(super) fn after(
        &mut self,
        frame: u32,
        stage: &mut Stage,
        allowance: &mut Allowance<'_>,
    ) -> Result<u32, Exhausted> {
        let is_last = frame as usize + 1 == self.frames.len();
        if is_last && self.again_from.is_none() {
            allowance.spend(4 + (self.map.patrols.len() + self.map.volcanoes.len()) / 4)?;
            let played = stage.play(frame, self.goblins(frame), self.sprung(frame).iter().copied(), None);
            self.gone_from.extend(played.sprung.iter().map(|&pos| (pos, frame + 1)));
            self.sprung.extend(played.sprung);
            self.append(played.goblins.into());
        }
        Ok(self.again_from.filter(|_| is_last).unwrap_or(frame + 1))
    }

    /// Adds a frame, or closes the cycle if it has been seen before.
    fn append(&mut self, goblins: Goblins) {
        let (map, number) = (self.map, self.frames.len() as u32);
        if let Some(period) = self.period {
            let first = *self.numbers.entry((number % period, Rc::clone(&goblins))).or_insert(number);
            if first != number {
                self.again_from = Some(first);
                return;
            }
        }
        let living = goblins.iter().enumerate().filter_map(|(patrol, &pos)| Some((patrol, pos?)));
        let claimed = living.flat_map(|(patrol, pos)| claims(map, patrol, pos, number));
        let mut claims: Box<[u32]> = claimed.map(|pos| map.grid.index(pos) as u32).collect();
        claims.sort_unstable();
        self.frames.push(Frame { goblins, claims, sprung: self.sprung.len() });
    }
}

/// Every route counts, even if its goblin soon dies, because the player may spare it.
fn period(map: &Map) -> Option<u32> {
    let routes = map.patrols.iter().map(|patrol| patrol.route.len() as u32);
    // No game lasts until the other volcanoes erupt.
    let eruptions =
        map.volcanoes.iter().map(|volcano| volcano.frequency).filter(|&rounds| rounds <= map.oxygen);
    common_period(routes.chain(eruptions), map.oxygen)
}
