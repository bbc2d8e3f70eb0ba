//! Where goblins and lava will be, worked out from a view by running the real rules ahead.

use crate::rules::cell_set::CellSet;
use crate::rules::engine::Engine;
use crate::{Event, Goblin, Pos, State, View};

/// The planet left to itself: no player to run into, and no traps.
pub(crate) struct Rehearsal {
    state: State,
    events: Vec<Event>,
    /// An earlier moment to compare with, moved ever more rarely, so that any cycle is found.
    anchor: (u32, Vec<Goblin>),
    rounds: u32,
}

impl Rehearsal {
    pub(crate) fn new(view: View<'_>) -> Self {
        let mut state = view.supposing(CellSet::new(view.map().grid()));
        state.visible.player.pos = Pos::new(u16::MAX, u16::MAX);
        Self { anchor: (0, state.visible.goblins.clone()), state, events: Vec::new(), rounds: 0 }
    }

    pub(crate) fn goblins(&self) -> &[Goblin] {
        &self.state.visible.goblins
    }

    pub(crate) fn play_round(&mut self) -> &[Event] {
        if self.rounds >= 32 && self.rounds.is_power_of_two() {
            self.anchor = (self.rounds, self.state.visible.goblins.clone());
        }
        self.rounds += 1;
        self.events.clear();
        Engine::new(&mut self.state, &mut self.events).run_planet();
        &self.events
    }

    /// An earlier round of the rehearsal after which the goblins stood just as they do now.
    pub(crate) fn goblins_repeat(&self) -> Option<u32> {
        (self.rounds > self.anchor.0 && self.anchor.1 == self.goblins()).then_some(self.anchor.0)
    }

    /// An earlier round of the rehearsal from which everything will happen again.
    fn all_repeats(&self) -> Option<u32> {
        let volcanoes = self.state.visible.map.volcanoes();
        self.goblins_repeat().filter(|since| {
            volcanoes.iter().all(|volcano| (self.rounds - since).is_multiple_of(volcano.frequency()))
        })
    }
}

/// A moment in a [`Forecast`]. Moments that will look the same for ever are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Moment(u16);

/// The cells that cost HP to enter, for each coming round.
///
/// It holds while the player keeps clear and no goblin meets a trap. If the planet does not repeat
/// itself within the horizon, the time after it looks harmless.
pub(crate) struct Forecast {
    harmful: Vec<CellSet>,
    /// The round that follows the last.
    again_from: u16,
}

impl Forecast {
    pub(crate) const NOW: Moment = Moment(0);
    const MAX_ROUNDS: usize = 512;
    /// Cells and actors to go through, over all rounds.
    const MAX_WORK: usize = 1 << 22;

    pub(crate) fn new(view: View<'_>) -> Self {
        let grid = view.map().grid();
        let work_per_round = 1 + grid.area() / 64 + view.goblins().len() + view.map().volcanoes().len();
        let horizon = (Self::MAX_WORK / work_per_round).clamp(2, Self::MAX_ROUNDS);
        let mut rehearsal = Rehearsal::new(view);
        let mut harmful = Vec::new();
        while harmful.len() < horizon {
            // A goblin hurts both where it stands when the player moves and where it goes afterwards.
            let mut cells = CellSet::of(grid, rehearsal.goblins().iter().map(Goblin::pos));
            for event in rehearsal.play_round() {
                match *event {
                    Event::GoblinMoved { to, .. } => cells.extend([to]),
                    Event::Eruption { at } => cells.extend(grid.neighbours(at)),
                    _ => {}
                }
            }
            harmful.push(cells);
            if let Some(round) = rehearsal.all_repeats() {
                return Self { harmful, again_from: round as u16 };
            }
        }
        harmful.push(CellSet::new(grid));
        Self { harmful, again_from: horizon as u16 }
    }

    /// Whether moving onto `pos` at `moment` costs HP by the end of that round.
    pub(crate) fn hurts(&self, pos: Pos, moment: Moment) -> bool {
        self.harmful[usize::from(moment.0)].contains(pos)
    }

    /// One round after `moment`.
    pub(crate) fn after(&self, moment: Moment) -> Moment {
        Moment(if usize::from(moment.0) + 1 == self.harmful.len() { self.again_from } else { moment.0 + 1 })
    }
}
