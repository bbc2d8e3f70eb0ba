//! Some environments that one thread steps, with their observations side by side.

use std::borrow::Cow;

use fogbound_engine::Status;
use pyo3::PyResult;

use crate::pool::Pool;
use crate::tasks::{Observation, Shape, Task};

/// All that it takes to bring an environment back: its seed, its episode's number, and that one's actions.
pub(crate) type Memory = (u64, u64, Vec<u16>);

pub(crate) struct Rules<G: Task> {
    pub(crate) pool: Pool<G>,
    pub(crate) shape: Shape,
    pub(crate) max_steps: usize,
}

struct Slot<G: Task> {
    state: G::State,
    level_seed: u64,
    memory: Memory,
}

/// What Python is given, with an equal part of each list for each environment.
#[derive(Default)]
pub(crate) struct Outputs {
    pub(crate) board: Vec<u8>,
    pub(crate) status: Vec<f32>,
    pub(crate) mask: Vec<i8>,
    pub(crate) rewards: Vec<f64>,
    pub(crate) terminated: Vec<bool>,
    pub(crate) truncated: Vec<bool>,
}

impl Outputs {
    #[inline]
    fn observation(&mut self, index: usize, shape: &Shape) -> Observation<'_> {
        let part = |length: usize| index * length..(index + 1) * length;
        Observation {
            board: &mut self.board[part(shape.cells())],
            status: &mut self.status[part(shape.status_high.len())],
            mask: &mut self.mask[part(shape.actions)],
        }
    }
}

pub(crate) struct Shard<G: Task> {
    slots: Vec<Slot<G>>,
    events: Vec<G::Event>,
    pub(crate) outputs: Outputs,
}

impl<G: Task> Shard<G> {
    pub(crate) fn new(rules: &Rules<G>, memories: &[Memory]) -> PyResult<Self> {
        let (count, shape) = (memories.len(), &rules.shape);
        let outputs = Outputs {
            board: vec![0; count * shape.cells()],
            status: vec![0.0; count * shape.status_high.len()],
            mask: vec![0; count * shape.actions],
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        let mut shard = Self { slots: Vec::new(), events: Vec::new(), outputs };
        for (index, (seed, episode, actions)) in memories.iter().enumerate() {
            let (level_seed, state) = rules.pool.draw(*seed, *episode)?;
            G::observe(G::view(&state), shard.outputs.observation(index, shape));
            shard.slots.push(Slot {
                state: state.into_owned(),
                level_seed,
                memory: (*seed, *episode, Vec::new()),
            });
            actions.iter().for_each(|&action| shard.act(rules, index, action));
        }
        Ok(shard)
    }

    /// An environment whose episode ended on the last step starts its next one, and ignores its action.
    pub(crate) fn step(&mut self, rules: &Rules<G>, actions: &[u16]) -> PyResult<()> {
        for (index, &action) in actions.iter().enumerate() {
            if self.has_ended(index) {
                self.start_next(rules, index)?;
            } else {
                self.act(rules, index, action);
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn has_ended(&self, index: usize) -> bool {
        self.outputs.terminated[index] | self.outputs.truncated[index]
    }

    fn start_next(&mut self, rules: &Rules<G>, index: usize) -> PyResult<()> {
        let (slot, outputs) = (&mut self.slots[index], &mut self.outputs);
        let (seed, episode, actions) = &mut slot.memory;
        *episode = episode.wrapping_add(1);
        actions.clear();
        let (level_seed, start) = rules.pool.draw(*seed, *episode)?;
        slot.level_seed = level_seed;
        match start {
            Cow::Borrowed(start) => slot.state.clone_from(start),
            Cow::Owned(start) => slot.state = start,
        }
        G::observe(G::view(&slot.state), outputs.observation(index, &rules.shape));
        (outputs.rewards[index], outputs.terminated[index], outputs.truncated[index]) = (0.0, false, false);
        Ok(())
    }

    #[inline]
    fn act(&mut self, rules: &Rules<G>, index: usize, number: u16) {
        let (slot, outputs) = (&mut self.slots[index], &mut self.outputs);
        let observation = outputs.observation(index, &rules.shape);
        self.events.clear();
        let is_legal = observation.mask[usize::from(number)] != 0 && {
            let action = G::action(G::view(&slot.state), number.into());
            G::apply(&mut slot.state, &action, &mut self.events).is_ok()
        };
        let status = G::status(&slot.state);
        if is_legal {
            G::update(G::view(&slot.state), &self.events, observation);
        }
        slot.memory.2.push(number);
        outputs.rewards[index] = G::reward(status, is_legal);
        outputs.terminated[index] = status != Status::Playing;
        outputs.truncated[index] = status == Status::Playing && slot.memory.2.len() >= rules.max_steps;
    }

    pub(crate) fn memories(&self) -> impl Iterator<Item = Memory> {
        self.slots.iter().map(|slot| slot.memory.clone())
    }

    pub(crate) fn level_seeds(&self) -> impl Iterator<Item = u64> {
        self.slots.iter().map(|slot| slot.level_seed)
    }

    pub(crate) fn renderings(&self) -> impl Iterator<Item = String> {
        self.slots.iter().map(|slot| G::render(G::view(&slot.state)))
    }
}
