//! Plays one round of any world by the real rules, on a state that is kept for the purpose.

use super::cost::Cost;
use crate::rules::engine::Engine;
use crate::{Direction, Event, Goblin, Level, Player, Pos, State};

/// More HP and oxygen than a round can take.
const PLENTY: i32 = 100;
const OFF_THE_MAP: Pos = Pos::new(u16::MAX, u16::MAX);

/// Between rounds it has no goblins and all the level's traps, so a round takes time in proportion to the
/// actors and not to the map.
pub(super) struct Stage {
    state: State,
    events: Vec<Event>,
}

/// What came of a round.
pub(super) struct Played {
    /// Each patrol's goblin, if it lives.
    pub(super) goblins: Vec<Option<Pos>>,
    pub(super) sprung: Vec<Pos>,
    pub(super) cost: Cost,
}

impl Stage {
    pub(super) fn new(level: &Level) -> Self {
        let mut stage = Self { state: State::new(level), events: Vec::new() };
        stage.take_goblins();
        stage
    }

    /// Plays the round after `rounds` others, with the player's move, which must be legal, or no player.
    ///
    /// Each mention of a cell in `flipped_traps` takes its trap away, or puts it back.
    pub(super) fn play(
        &mut self,
        rounds: u32,
        goblins: &[Option<Pos>],
        flipped_traps: impl Iterator<Item = Pos> + Clone,
        player_move: Option<(Pos, Direction)>,
    ) -> Played {
        self.place_goblins(rounds, goblins);
        self.flip_traps(flipped_traps.clone());
        let visible = &mut self.state.visible;
        visible.round = rounds;
        visible.clues.clear();
        let pos = player_move.map_or(OFF_THE_MAP, |(from, _)| from);
        visible.player = Player { pos, oxygen: PLENTY, hp: PLENTY };

        self.events.clear();
        let mut engine = Engine::new(&mut self.state, &mut self.events);
        match player_move {
            Some((_, direction)) => engine.play_round(direction).expect("the search makes only legal moves"),
            None => engine.run_planet(),
        }

        let sprung: Vec<_> = self.state.visible.sprung.drain(..).map(|trap| trap.pos()).collect();
        self.flip_traps(flipped_traps.chain(sprung.iter().copied()));
        let Player { hp, oxygen, .. } = self.state.visible.player;
        let cost = Cost { hp: PLENTY.abs_diff(hp), oxygen: PLENTY.abs_diff(oxygen) };
        Played { goblins: self.take_goblins(), sprung, cost }
    }

    fn place_goblins(&mut self, rounds: u32, goblins: &[Option<Pos>]) {
        let visible = &mut self.state.visible;
        for ((pos, patrol), id) in goblins.iter().zip(&visible.map.patrols).zip(0..) {
            if let Some(pos) = *pos {
                visible.goblins.push(Goblin { id, pos, step: rounds % patrol.route.len() as u32 });
                visible.occupied.insert(pos);
            }
        }
    }

    fn take_goblins(&mut self) -> Vec<Option<Pos>> {
        let visible = &mut self.state.visible;
        let mut goblins = vec![None; visible.map.patrols.len()];
        for goblin in visible.goblins.drain(..) {
            visible.occupied.remove(goblin.pos);
            goblins[goblin.id()] = Some(goblin.pos);
        }
        goblins
    }

    fn flip_traps(&mut self, cells: impl Iterator<Item = Pos>) {
        for pos in cells {
            if !self.state.traps.remove(pos) {
                self.state.traps.insert(pos);
            }
        }
    }
}
