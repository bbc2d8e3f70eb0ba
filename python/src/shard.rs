//! Some environments that one thread steps, with their observations side by side.

use std::borrow::Cow;
use std::sync::Arc;

use fogbound_engine::Status;
use pyo3::PyResult;

use crate::pool::Levels;
use crate::tasks::{Observation, Shape, Task};

/// All that it takes to bring an environment back: its seed, its episode's number, the seed of that one's level if
/// it was chosen and not drawn, and its actions.
pub(crate) type Memory = (u64, u64, Option<u64>, Vec<u16>);

pub(crate) struct Rules<G: Task> {
    pub(crate) levels: Arc<Levels<G>>,
    /// As Gymnasium's `TimeLimit` does, this one truncates even an episode that ends by itself at that step.
    pub(crate) max_episode_steps: usize,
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
    /// During a step, the environments whose action is legal.
    legal: Vec<usize>,
    pub(crate) outputs: Outputs,
}

impl<G: Task> Shard<G> {
    pub(crate) fn new(rules: &Rules<G>, memories: &[Memory]) -> PyResult<Self> {
        let (count, shape) = (memories.len(), &rules.levels.shape);
        let outputs = Outputs {
            board: vec![0; count * shape.cells()],
            status: vec![0.0; count * shape.status_high.len()],
            mask: vec![0; count * shape.actions],
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        let mut shard = Self { slots: Vec::new(), events: Vec::new(), legal: vec![0; count], outputs };
        for (index, (seed, episode, chosen, actions)) in memories.iter().enumerate() {
            let level_seed = chosen.unwrap_or_else(|| rules.levels.draw(*seed, *episode));
            let state = rules.levels.start(level_seed)?;
            G::observe(G::view(&state), shard.outputs.observation(index, shape));
            shard.slots.push(Slot {
                state: state.into_owned(),
                level_seed,
                memory: (*seed, *episode, *chosen, Vec::new()),
            });
            for &number in actions {
                if shard.count_step(rules, index, number) {
                    shard.play(rules, index, number);
                }
            }
        }
        Ok(shard)
    }

    /// An environment whose episode ended on the last step starts its next one, and ignores its action.
    pub(crate) fn step(&mut self, rules: &Rules<G>, actions: &[u16]) -> PyResult<()> {
        // Listing the legal actions first saves a branch on each, which would be hard to predict.
        let mut legal_count = 0;
        for (index, &number) in actions.iter().enumerate() {
            if self.has_ended(index) {
                self.start_next(rules, index)?;
            } else {
                self.legal[legal_count] = index;
                legal_count += usize::from(self.count_step(rules, index, number));
            }
        }
        for place in 0..legal_count {
            let index = self.legal[place];
            self.play(rules, index, actions[index]);
        }
        Ok(())
    }

    /// Starts the next episode of each environment whose episode has ended.
    pub(crate) fn autoreset(&mut self, rules: &Rules<G>) -> PyResult<()> {
        for index in 0..self.slots.len() {
            if self.has_ended(index) {
                self.start_next(rules, index)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn has_ended(&self, index: usize) -> bool {
        self.outputs.terminated[index] | self.outputs.truncated[index]
    }

    fn start_next(&mut self, rules: &Rules<G>, index: usize) -> PyResult<()> {
        let (slot, outputs) = (&mut self.slots[index], &mut self.outputs);
        let (seed, episode, chosen, actions) = &mut slot.memory;
        (*episode, *chosen) = (episode.wrapping_add(1), None);
        actions.clear();
        slot.level_seed = rules.levels.draw(*seed, *episode);
        match rules.levels.start(slot.level_seed)? {
            Cow::Borrowed(start) => slot.state.clone_from(start),
            Cow::Owned(start) => slot.state = start,
        }
        G::observe(G::view(&slot.state), outputs.observation(index, &rules.levels.shape));
        (outputs.rewards[index], outputs.terminated[index], outputs.truncated[index]) = (0.0, false, false);
        Ok(())
    }

    /// Does all that an illegal action does, and tells whether this one is legal.
    #[inline(always)]
    fn count_step(&mut self, rules: &Rules<G>, index: usize, number: u16) -> bool {
        let actions = &mut self.slots[index].memory.3;
        actions.push(number);
        self.outputs.rewards[index] = G::reward(Status::Playing, false);
        self.outputs.truncated[index] = actions.len() >= rules.max_episode_steps;
        self.outputs.mask[index * rules.levels.shape.actions + usize::from(number)] != 0
    }

    /// Does the rest, for a legal action.
    #[inline(always)]
    fn play(&mut self, rules: &Rules<G>, index: usize, number: u16) {
        let (slot, outputs) = (&mut self.slots[index], &mut self.outputs);
        self.events.clear();
        let action = G::action(G::view(&slot.state), number.into());
        if !G::play(&mut slot.state, &action, &mut self.events) {
            return;
        }
        G::update(G::view(&slot.state), &self.events, outputs.observation(index, &rules.levels.shape));
        let status = G::status(&slot.state);
        outputs.rewards[index] = G::reward(status, true);
        if status != Status::Playing {
            outputs.terminated[index] = true;
        }
    }

    /// Each environment's memory, and the seed of its level.
    pub(crate) fn episodes(&self) -> impl Iterator<Item = (&Memory, u64)> {
        self.slots.iter().map(|slot| (&slot.memory, slot.level_seed))
    }

    pub(crate) fn renderings(&self) -> impl Iterator<Item = String> {
        self.slots.iter().map(|slot| G::render(G::view(&slot.state)))
    }
}
