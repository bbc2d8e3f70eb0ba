//! The planet as the player's hits have left it, kept as differences from the undisturbed timeline.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::allowance::{Allowance, Exhausted};
use super::cost::Cost;
use super::stage::Stage;
use super::timeline::{Timeline, claims};
use crate::{Direction, Level, Map, Pos};

/// The goblins, traps and countdowns at one moment. Equal worlds have the same future.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct World {
    frame: u32,
    /// A place in [`Worlds::changes`].
    changes: u32,
}

impl World {
    pub(super) const START: Self = Self { frame: 0, changes: 0 };

    /// A round, counted from 1, in which the same volcanoes erupt as in the coming one.
    pub(super) fn coming_round(self) -> u32 {
        self.frame + 1
    }
}

/// How a world differs from its frame. Both lists are sorted, so equal changes look the same.
#[derive(Default, PartialEq, Eq, Hash)]
struct Changes {
    /// A patrol, and where its goblin is instead, if it lives.
    goblins: Box<[(u32, Option<Pos>)]>,
    /// Traps that only one of the two has.
    traps: Box<[Pos]>,
}

impl Changes {
    fn len(&self) -> usize {
        self.goblins.len() + self.traps.len()
    }
}

pub(super) struct Worlds<'a> {
    map: &'a Map,
    stage: Stage,
    timeline: Timeline<'a>,
    changes: Vec<Rc<Changes>>,
    places: FxHashMap<Rc<Changes>, u32>,
    /// What follows each world that had to be played out in full.
    successors: FxHashMap<World, World>,
}

impl<'a> Worlds<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let none = Rc::new(Changes::default());
        Self {
            map: level.map(),
            stage: Stage::new(level),
            timeline: Timeline::new(level),
            changes: vec![Rc::clone(&none)],
            places: FxHashMap::from_iter([(none, World::START.changes)]),
            successors: FxHashMap::default(),
        }
    }

    fn changes(&self, world: World) -> &Changes {
        &self.changes[world.changes as usize]
    }

    /// The traps that hits have sprung or saved.
    pub(super) fn changed_traps(&self, world: World) -> &[Pos] {
        &self.changes(world).traps
    }

    /// The least that moving onto `pos` costs in goblins and traps, or `None` if it disturbs neither.
    #[inline]
    pub(super) fn hit(&self, world: World, pos: Pos) -> Option<Cost> {
        let changes = self.changes(world);
        if self.timeline.has_trap(world.frame, pos) != changes.traps.contains(&pos) {
            return Some(Cost::TRAP);
        }
        let claims_it = |patrol: u32, goblin: Option<Pos>| {
            goblin.is_some_and(|at| {
                at.row.abs_diff(pos.row) + at.col.abs_diff(pos.col) <= 1
                    && claims(self.map, patrol as usize, at, world.frame).any(|claim| claim == pos)
            })
        };
        let mut claimants = self.timeline.claimants(world.frame, pos);
        for &(patrol, instead) in &changes.goblins {
            claimants += usize::from(claims_it(patrol, instead));
            claimants -= usize::from(claims_it(patrol, self.timeline.goblins(world.frame)[patrol as usize]));
        }
        (claimants > 0).then_some(Cost::GOBLIN)
    }

    /// The world after a round in which the player disturbs nothing.
    #[inline]
    pub(super) fn after(&mut self, world: World, allowance: &mut Allowance<'_>) -> Result<World, Exhausted> {
        // Whatever the search asks of this world takes a look at each change.
        allowance.spend(self.changes(world).len() / 8)?;
        let frame = self.timeline.after(world.frame, &mut self.stage, allowance)?;
        if self.changes_carry_over(world, frame) {
            return Ok(World { frame, ..world });
        }
        if let Some(&known) = self.successors.get(&world) {
            return Ok(known);
        }
        let (next, _) = self.play(world, None, allowance)?;
        self.successors.insert(world, next);
        Ok(next)
    }

    /// Whether the changes are only of things that nothing else meets in this round. That is the usual
    /// case, and it spares moving a thousand goblins because one has died.
    #[inline]
    fn changes_carry_over(&self, world: World, next_frame: u32) -> bool {
        let (changes, timeline) = (self.changes(world), &self.timeline);
        let is_not_missed = |patrol: usize| {
            [world.frame, next_frame].into_iter().all(|frame| {
                timeline.goblins(frame)[patrol].is_some_and(|pos| timeline.claimants(world.frame, pos) == 1)
            })
        };
        changes.goblins.iter().all(|&(patrol, instead)| instead.is_none() && is_not_missed(patrol as usize))
            && changes.traps.iter().all(|&pos| timeline.claimants(world.frame, pos) == 0)
    }

    /// Plays a round in full, with the player's move or no player: the next world, and the player's loss.
    pub(super) fn play(
        &mut self,
        world: World,
        player_move: Option<(Pos, Direction)>,
        allowance: &mut Allowance<'_>,
    ) -> Result<(World, Cost), Exhausted> {
        let frame = self.timeline.after(world.frame, &mut self.stage, allowance)?;
        let (changes, timeline) = (&self.changes[world.changes as usize], &self.timeline);
        allowance.spend(2 + (self.map.patrols.len() + self.map.volcanoes.len() + changes.len()) / 8)?;

        let mut goblins = timeline.goblins(world.frame).to_vec();
        for &(patrol, instead) in &changes.goblins {
            goblins[patrol as usize] = instead;
        }
        let gone = timeline.sprung(world.frame);
        let flipped_traps = gone.iter().chain(&changes.traps).copied();
        let played = self.stage.play(world.frame, &goblins, flipped_traps, player_move);

        let moved = (0..).zip(played.goblins).zip(timeline.goblins(frame));
        let goblins = moved.filter(|((_, pos), usual)| pos != *usual).map(|(change, _)| change).collect();
        let usually_sprung = &timeline.sprung(frame)[gone.len()..];
        let traps = odd_ones([&changes.traps, usually_sprung, &played.sprung].concat());
        let changes = self.intern(Changes { goblins, traps }, allowance)?;
        Ok((World { frame, changes }, played.cost))
    }

    fn intern(&mut self, changes: Changes, allowance: &mut Allowance<'_>) -> Result<u32, Exhausted> {
        if let Some(&place) = self.places.get(&changes) {
            return Ok(place);
        }
        allowance.spend(3 + changes.len() / 4)?;
        let (changes, place) = (Rc::new(changes), self.changes.len() as u32);
        self.changes.push(Rc::clone(&changes));
        self.places.insert(changes, place);
        Ok(place)
    }
}

/// The cells that occur an odd number of times, sorted.
fn odd_ones(mut cells: Vec<Pos>) -> Box<[Pos]> {
    cells.sort_unstable();
    cells.chunk_by(Pos::eq).filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect()
}
