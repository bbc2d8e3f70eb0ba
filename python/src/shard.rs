//! Some environments that one thread steps, with their observations side by side.

use std::borrow::Cow;
use std::sync::Arc;

use fogbound_engine::Status;
use pyo3::PyResult;

use crate::duel::Duel;
use crate::environment::{Ending, Environment};
use crate::tasks::{Observation, Shape};

/// All that it takes to bring an environment back: its seed, its episode's number, the seed of that one's level if
/// it was chosen and not drawn, and its actions.
pub(crate) type Memory = (u64, u64, Option<u64>, Vec<u16>);

pub(crate) struct Rules<E: Environment> {
    pub(crate) environment: Arc<E>,
    /// As Gymnasium's `TimeLimit` does, this one truncates even an episode that ends by itself at that step.
    pub(crate) max_episode_steps: usize,
    pub(crate) is_shaped: bool,
}

impl<E: Environment> Rules<E> {
    /// It is 0 after the end. So all the ways to end a level gain the same in total, and the best one stays the best.
    #[inline]
    fn potential(&self, state: &E::State, status: Status) -> f64 {
        if self.is_shaped && status == Status::Playing { E::potential(state).unwrap_or(0.0) } else { 0.0 }
    }
}

struct Slot<E: Environment> {
    state: E::State,
    level_seed: u64,
    memory: Memory,
    /// That of `state`, if the reward is shaped.
    potential: f64,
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
            cols: shape.board[2],
            status: &mut self.status[part(shape.status_high.len())],
            mask: &mut self.mask[part(shape.actions)],
        }
    }
}

pub(crate) struct Shard<E: Environment> {
    slots: Vec<Slot<E>>,
    events: Vec<E::Event>,
    /// During a step, the environments whose action is legal.
    legal: Vec<usize>,
    pub(crate) outputs: Outputs,
}

impl<E: Environment> Shard<E> {
    pub(crate) fn new(rules: &Rules<E>, memories: &[Memory]) -> PyResult<Self> {
        let (count, shape) = (memories.len(), rules.environment.shape());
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
            let level_seed = chosen.unwrap_or_else(|| rules.environment.draw(*seed, *episode));
            let state = rules.environment.start(level_seed)?;
            rules.environment.observe(&state, shard.outputs.observation(index, shape));
            shard.slots.push(Slot {
                potential: rules.potential(&state, Status::Playing),
                state: state.into_owned(),
                level_seed,
                memory: (*seed, *episode, *chosen, Vec::new()),
            });
            for &number in actions {
                if shard.count_step(rules, index, number) {
                    shard.play(rules, index, number)?;
                }
            }
        }
        Ok(shard)
    }

    /// An environment whose episode ended on the last step starts its next one, and ignores its action.
    pub(crate) fn step(&mut self, rules: &Rules<E>, actions: &[u16]) -> PyResult<()> {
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
            self.play(rules, index, actions[index])?;
        }
        Ok(())
    }

    /// Starts the next episode of each environment whose episode has ended.
    pub(crate) fn autoreset(&mut self, rules: &Rules<E>) -> PyResult<()> {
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

    fn start_next(&mut self, rules: &Rules<E>, index: usize) -> PyResult<()> {
        let (slot, outputs) = (&mut self.slots[index], &mut self.outputs);
        let (seed, episode, chosen, actions) = &mut slot.memory;
        (*episode, *chosen) = (episode.wrapping_add(1), None);
        actions.clear();
        slot.level_seed = rules.environment.draw(*seed, *episode);
        match rules.environment.start(slot.level_seed)? {
            Cow::Borrowed(start) => slot.state.clone_from(start),
            Cow::Owned(start) => slot.state = start,
        }
        slot.potential = rules.potential(&slot.state, Status::Playing);
        rules.environment.observe(&slot.state, outputs.observation(index, rules.environment.shape()));
        (outputs.rewards[index], outputs.terminated[index], outputs.truncated[index]) = (0.0, false, false);
        Ok(())
    }

    /// Does all that an illegal action does, and tells whether this one is legal.
    #[inline(always)]
    fn count_step(&mut self, rules: &Rules<E>, index: usize, number: u16) -> bool {
        let actions = &mut self.slots[index].memory.3;
        actions.push(number);
        self.outputs.rewards[index] = E::reward(Status::Playing, false);
        self.outputs.truncated[index] = actions.len() >= rules.max_episode_steps;
        self.outputs.mask[index * rules.environment.shape().actions + usize::from(number)] != 0
    }

    /// Does the rest, for a legal action.
    #[inline(always)]
    fn play(&mut self, rules: &Rules<E>, index: usize, number: u16) -> PyResult<()> {
        let (slot, outputs) = (&mut self.slots[index], &mut self.outputs);
        let observation = outputs.observation(index, rules.environment.shape());
        let status = rules.environment.play(&mut slot.state, number.into(), &mut self.events, observation)?;
        let potential = rules.potential(&slot.state, status);
        outputs.rewards[index] = E::reward(status, true) + (potential - slot.potential);
        slot.potential = potential;
        if status != Status::Playing {
            outputs.terminated[index] = true;
        }
        Ok(())
    }

    /// Each game that has just been won or lost, with its environment's index here. A truncated one is left out,
    /// as a single environment is not told when Gymnasium truncates it.
    pub(crate) fn endings(&self, rules: &Rules<E>) -> impl Iterator<Item = (usize, Ending)> {
        let ended = (0..self.slots.len()).filter(|&index| self.outputs.terminated[index]);
        ended.map(|index| (index, rules.environment.ending(&self.slots[index].state)))
    }

    pub(crate) fn duel(&self, rules: &Rules<E>, index: usize) -> Option<Duel> {
        rules.environment.duel(&self.slots.get(index)?.state)
    }

    /// Each environment's memory, and the seed of its level.
    pub(crate) fn episodes(&self) -> impl Iterator<Item = (&Memory, u64)> {
        self.slots.iter().map(|slot| (&slot.memory, slot.level_seed))
    }

    pub(crate) fn renderings(&self, rules: &Rules<E>) -> impl Iterator<Item = String> {
        self.slots.iter().map(|slot| rules.environment.render(&slot.state))
    }
}
