//! The rules of a round. Its time is in proportion to the actors, and it allocates nothing of its own.

use crate::{Cell, Clue, Direction, Event, Goblin, Illegal, Obstacle, Pos, State, Trap};

/// Runs one round on a state.
pub(crate) struct Engine<'a> {
    state: &'a mut State,
    events: &'a mut Vec<Event>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(state: &'a mut State, events: &'a mut Vec<Event>) -> Self {
        Self { state, events }
    }

    pub(crate) fn play_round(mut self, direction: Direction) -> Result<(), Illegal> {
        let to = self.destination(direction)?;
        self.move_player(to);
        self.run_planet();
        self.count_traps();
        Ok(())
    }

    /// The part of a round that needs no player.
    pub(crate) fn run_planet(&mut self) {
        self.state.visible.round += 1;
        self.move_goblins();
        self.erupt();
    }

    fn destination(&self, direction: Direction) -> Result<Pos, Illegal> {
        if self.state.view().status().is_over() {
            return Err(Illegal::Over);
        }
        let visible = &self.state.visible;
        let to = visible.map.grid.step(visible.player.pos, direction).ok_or(Illegal::OffMap)?;
        match visible.map.cell(to) {
            Cell::Plain | Cell::Swamp => Ok(to),
            Cell::Mountain => Err(Illegal::Mountain(to)),
            Cell::Volcano => Err(Illegal::Volcano(to)),
        }
    }

    fn move_player(&mut self, to: Pos) {
        let visible = &mut self.state.visible;
        let from = std::mem::replace(&mut visible.player.pos, to);
        let oxygen = visible.map.cell(from).oxygen_cost();
        visible.player.oxygen -= oxygen as i32;
        self.events.push(Event::Moved { from, to, oxygen });

        if visible.occupied.remove(to) {
            for goblin in visible.goblins.extract_if(.., |goblin| goblin.pos == to) {
                visible.player.hp -= 1;
                self.events.push(Event::GoblinFought { goblin: goblin.id, at: to });
            }
        } else if self.state.traps.contains(to) {
            visible.player.hp -= 1;
            visible.player.oxygen -= 1;
            self.events.push(Event::TrapSprung { at: to });
            self.spring_trap(to);
        }
    }

    fn move_goblins(&mut self) {
        let mut goblins = std::mem::take(&mut self.state.visible.goblins);
        goblins.retain_mut(|goblin| self.move_goblin(goblin));
        self.state.visible.goblins = goblins;
    }

    /// Whether the goblin lives.
    #[inline]
    fn move_goblin(&mut self, mover: &mut Goblin) -> bool {
        let visible = &mut self.state.visible;
        let route = visible.map.patrols[mover.id()].route();
        let (goblin, from, direction) = (mover.id, mover.pos, route[mover.step()]);
        mover.step = if mover.step() + 1 == route.len() { 0 } else { mover.step + 1 };

        let destination = match visible.map.grid.step(from, direction) {
            None => Err(Obstacle::Edge),
            Some(to) if !visible.map.cell(to).is_walkable() => Err(Obstacle::Mountain),
            Some(to) if visible.occupied.contains(to) => Err(Obstacle::Goblin),
            Some(to) => Ok(to),
        };
        let to = match destination {
            Ok(to) => to,
            Err(by) => {
                self.events.push(Event::GoblinBlocked { goblin, at: from, by });
                return true;
            }
        };
        visible.occupied.remove(from);
        visible.trodden.insert(to);
        if to == visible.player.pos {
            visible.player.hp -= 1;
            self.events.push(Event::GoblinAttacked { goblin, from, to });
            false
        } else if self.state.traps.contains(to) {
            self.events.push(Event::GoblinTrapped { goblin, from, to });
            self.spring_trap(to);
            false
        } else {
            mover.pos = to;
            visible.occupied.insert(to);
            self.events.push(Event::GoblinMoved { goblin, from, to });
            true
        }
    }

    fn erupt(&mut self) {
        let visible = &mut self.state.visible;
        let mut goblins_died = false;
        for volcano in
            visible.map.volcanoes.iter().filter(|volcano| visible.round.is_multiple_of(volcano.frequency))
        {
            self.events.push(Event::Eruption { at: volcano.pos });
            for at in visible.map.grid.neighbours(volcano.pos) {
                if at == visible.player.pos {
                    visible.player.hp -= 1;
                    self.events.push(Event::PlayerBurned { at });
                } else if visible.occupied.remove(at) {
                    goblins_died = true;
                    self.events.push(Event::GoblinBurned { at });
                }
            }
        }
        // One sweep for all eruptions: a search per death would be quadratic.
        if goblins_died {
            visible.goblins.retain(|goblin| visible.occupied.contains(goblin.pos));
        }
    }

    fn spring_trap(&mut self, at: Pos) {
        let State { visible, traps } = &mut *self.state;
        traps.remove(at);
        visible.sprung.push(Trap(at));
        // The clues beside it are mostly the newest, so this seldom reads far.
        let beside = visible.clues.iter_mut().rev().filter(|clue| clue.pos.is_neighbour(at));
        for clue in beside.take(visible.visited.count_around(at).into()) {
            clue.traps_near -= 1;
        }
    }

    fn count_traps(&mut self) {
        let State { visible, traps } = &mut *self.state;
        let pos = visible.player.pos;
        visible.traps_near = traps.count_around(pos);
        if visible.visited.insert(pos) {
            visible.clues.push(Clue { pos, traps_near: visible.traps_near });
        }
    }
}
