//! Any number of environments of one game, which both Gymnasium classes are built on.

use std::sync::{Arc, Mutex};

use numpy::ndarray::{self, ArrayView, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray1, PyReadonlyArray1, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rayon::prelude::*;

use crate::duel::Duel;
use crate::environment::{Ending, Environment};
use crate::errors;
use crate::pool::Pool;
use crate::shard::{Memory, Outputs, Rules, Shard};
use crate::tasks::Shape;
use crate::threads::{Workers, lock};

/// The most that the observations of one batch may take.
const MAX_BYTES: usize = 1 << 30;
const MAX_THREADS: usize = 1024;

/// [`Shards`] of any game.
pub(crate) trait AnyShards: Send + Sync {
    fn shape(&self) -> &Shape;
    fn is_duel(&self) -> bool;
    fn is_started(&self) -> bool;
    fn restore(&mut self, memories: &[Memory]) -> PyResult<()>;
    fn step(&mut self, actions: &[u16]) -> PyResult<()>;
    fn autoreset(&mut self) -> PyResult<()>;
    fn outputs(&self) -> Vec<&Outputs>;
    fn episodes(&self) -> Box<dyn Iterator<Item = (&Memory, u64)> + '_>;
    fn endings(&self) -> Vec<(usize, Ending)>;
    fn duel(&self, index: usize) -> Option<Duel>;
    fn renderings(&self) -> Vec<String>;
}

struct Shards<E: Environment> {
    rules: Rules<E>,
    shards: Vec<Shard<E>>,
    shard_size: usize,
    workers: Option<Workers>,
}

impl<E: Environment> AnyShards for Shards<E> {
    fn shape(&self) -> &Shape {
        self.rules.environment.shape()
    }

    fn is_duel(&self) -> bool {
        E::IS_DUEL
    }

    fn is_started(&self) -> bool {
        !self.shards.is_empty()
    }

    fn restore(&mut self, memories: &[Memory]) -> PyResult<()> {
        let shards = memories.chunks(self.shard_size).map(|memories| Shard::new(&self.rules, memories));
        self.shards = shards.collect::<PyResult<_>>()?;
        Ok(())
    }

    fn step(&mut self, actions: &[u16]) -> PyResult<()> {
        let Some(workers) = &mut self.workers else { return self.shards[0].step(&self.rules, actions) };
        let work = self.shards.par_iter_mut().zip(actions.par_chunks(self.shard_size));
        workers.run(|| work.try_for_each(|(shard, actions)| shard.step(&self.rules, actions)))
    }

    fn autoreset(&mut self) -> PyResult<()> {
        self.shards.iter_mut().try_for_each(|shard| shard.autoreset(&self.rules))
    }

    fn outputs(&self) -> Vec<&Outputs> {
        self.shards.iter().map(|shard| &shard.outputs).collect()
    }

    fn episodes(&self) -> Box<dyn Iterator<Item = (&Memory, u64)> + '_> {
        Box::new(self.shards.iter().flat_map(Shard::episodes))
    }

    fn endings(&self) -> Vec<(usize, Ending)> {
        let mut endings = Vec::new();
        for (shard, first) in self.shards.iter().zip((0..).step_by(self.shard_size)) {
            endings.extend(shard.endings(&self.rules).map(|(index, ending)| (first + index, ending)));
        }
        endings
    }

    fn duel(&self, index: usize) -> Option<Duel> {
        self.shards.get(index / self.shard_size)?.duel(&self.rules, index % self.shard_size)
    }

    fn renderings(&self) -> Vec<String> {
        self.shards.iter().flat_map(|shard| shard.renderings(&self.rules)).collect()
    }
}

/// An [`Environment`] of any game.
pub(crate) trait AnyEnvironment: Send + Sync {
    fn shards(
        self: Arc<Self>,
        count: usize,
        max_episode_steps: usize,
        threads: usize,
        is_shaped: bool,
    ) -> PyResult<Box<dyn AnyShards>>;
}

impl<E: Environment> AnyEnvironment for E {
    fn shards(
        self: Arc<Self>,
        count: usize,
        max_episode_steps: usize,
        threads: usize,
        is_shaped: bool,
    ) -> PyResult<Box<dyn AnyShards>> {
        if count.saturating_mul(self.shape().cells() + size_of::<E::State>()) > MAX_BYTES {
            return Err(errors::value("so many environments would take over 1 GiB"));
        }
        if is_shaped && E::potential(&*self.start(self.draw(0, 0))?).is_none() {
            return Err(errors::value("only Strange Planet has a shaped reward"));
        }
        let rules = Rules { environment: self, max_episode_steps, is_shaped };
        let workers = (threads > 1).then(|| Workers::new(threads)).transpose()?;
        Ok(Box::new(Shards { rules, shards: Vec::new(), shard_size: count.div_ceil(threads), workers }))
    }
}

type Pair<'py> = (Bound<'py, PyDict>, Bound<'py, PyDict>);
type Step<'py, Reward, Flag> = (Bound<'py, PyDict>, Reward, Flag, Flag, Bound<'py, PyDict>);
type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "fogbound._native", frozen)]
pub(crate) struct Batch {
    shards: Mutex<Box<dyn AnyShards>>,
    count: usize,
}

/// One `part` of all the outputs, in an array of this `shape`.
fn gather<'py, T: Element + Copy, S: IntoDimension>(
    py: Python<'py>,
    outputs: &[&Outputs],
    shape: S,
    part: fn(&Outputs) -> &[T],
) -> Bound<'py, PyArray<T, S::Dim>> {
    const FITS: &str = "the shards have a part for each environment";
    match outputs {
        [only] => ArrayView::from_shape(shape, part(only)).expect(FITS).to_pyarray(py),
        _ => {
            let all = outputs.iter().map(|each| part(each)).collect::<Vec<_>>().concat();
            ndarray::Array::from_shape_vec(shape, all).expect(FITS).into_pyarray(py)
        }
    }
}

impl Batch {
    /// The observations and the info: with an axis for the environments, unless there `is_one` by itself.
    fn observed<'py>(
        &self,
        py: Python<'py>,
        shards: &dyn AnyShards,
        outputs: &[&Outputs],
        is_one: bool,
    ) -> PyResult<Pair<'py>> {
        let shape = shards.shape();
        let (count, [planes, rows, cols], length) = (self.count, shape.board, shape.status_high.len());
        let (board, status, mask) = if is_one {
            (
                gather(py, outputs, shape.board, |each| &each.board).into_any(),
                gather(py, outputs, length, |each| &each.status).into_any(),
                gather(py, outputs, shape.actions, |each| &each.mask).into_any(),
            )
        } else {
            (
                gather(py, outputs, [count, planes, rows, cols], |each| &each.board).into_any(),
                gather(py, outputs, [count, length], |each| &each.status).into_any(),
                gather(py, outputs, [count, shape.actions], |each| &each.mask).into_any(),
            )
        };
        let (observation, info) = (PyDict::new(py), PyDict::new(py));
        if shards.is_duel() {
            observation.set_item(intern!(py, "observation"), board)?;
            observation.set_item(intern!(py, "action_mask"), mask.call_method0(intern!(py, "copy"))?)?;
            let mut sides = outputs.iter().flat_map(|each| &each.status).map(|&side| side as i64);
            if is_one {
                info.set_item(intern!(py, "side"), sides.next())?;
            } else {
                info.set_item(intern!(py, "side"), PyArray1::from_iter(py, sides))?;
                info.set_item(intern!(py, "_side"), PyArray1::from_slice(py, &vec![true; count]))?;
            }
        } else {
            observation.set_item(intern!(py, "board"), board)?;
            observation.set_item(intern!(py, "status"), status)?;
        }
        info.set_item(intern!(py, "action_mask"), mask)?;
        if !is_one {
            // Gymnasium's mark of the environments that have this key: all of them.
            info.set_item(intern!(py, "_action_mask"), PyArray1::from_slice(py, &vec![true; count]))?;
        }
        Ok((observation, info))
    }

    /// Puts the `endings` in `info`, as Gymnasium's own batches would.
    fn tell_endings(&self, info: &Bound<'_, PyDict>, endings: Vec<(usize, Ending)>) -> PyResult<()> {
        if endings.is_empty() {
            return Ok(());
        }
        let py = info.py();
        let mut outcomes: Vec<_> = (0..self.count).map(|_| py.None()).collect();
        let mut scores = vec![0.0; self.count];
        let mut has_ended = vec![false; self.count];
        for (index, Ending { outcome, score }) in endings {
            outcomes[index] = PyString::new(py, outcome).into_any().unbind();
            scores[index] = score;
            has_ended[index] = true;
        }
        info.set_item(intern!(py, "outcome"), PyArray1::from_vec(py, outcomes))?;
        info.set_item(intern!(py, "_outcome"), PyArray1::from_slice(py, &has_ended))?;
        info.set_item(intern!(py, "score"), PyArray1::from_slice(py, &scores))?;
        info.set_item(intern!(py, "_score"), PyArray1::from_slice(py, &has_ended))
    }

    fn checked(
        &self,
        shards: &dyn AnyShards,
        actions: impl ExactSizeIterator<Item = i64> + Clone,
    ) -> PyResult<Vec<u16>> {
        let limit = shards.shape().actions;
        if !shards.is_started() {
            Err(errors::not_reset())
        } else if actions.len() != self.count {
            Err(errors::value(format!("there are {} actions for {} environments", actions.len(), self.count)))
        } else if actions
            .clone()
            .fold(false, |is_outside, action| is_outside | (action.cast_unsigned() >= limit as u64))
        {
            Err(errors::no_such_action(limit))
        } else {
            Ok(actions.map(|action| action as u16).collect())
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        pool: &Pool,
        count: usize,
        max_episode_steps: Option<usize>,
        threads: usize,
        shaped: bool,
    ) -> PyResult<Self> {
        let max_episode_steps = max_episode_steps.unwrap_or(usize::MAX);
        if [count, max_episode_steps].contains(&0) || !(1..=MAX_THREADS).contains(&threads) {
            return Err(errors::value(
                "num_envs and max_episode_steps must be at least 1, and threads from 1 to 1,024",
            ));
        }
        let shards = Arc::clone(&pool.environment).shards(count, max_episode_steps, threads, shaped)?;
        Ok(Self { shards: Mutex::new(shards), count })
    }

    fn shape(&self, py: Python<'_>) -> ([usize; 3], u8, Vec<f32>, usize) {
        let shards = lock(py, &self.shards);
        let Shape { board, board_high, status_high, actions } = shards.shape();
        (*board, *board_high, status_high.clone(), *actions)
    }

    fn restore(&self, py: Python<'_>, memories: Vec<Memory>) -> PyResult<()> {
        let shards = &mut **lock(py, &self.shards);
        let limit = shards.shape().actions;
        if memories.len() != self.count
            || memories.iter().flat_map(|memory| &memory.3).any(|&action| usize::from(action) >= limit)
        {
            return Err(errors::value(format!(
                "there must be a seed for each of the {} environments",
                self.count
            )));
        }
        py.detach(|| shards.restore(&memories))
    }

    fn observe<'py>(&self, py: Python<'py>, is_one: bool) -> PyResult<Pair<'py>> {
        let shards = lock(py, &self.shards);
        if !shards.is_started() {
            return Err(errors::not_reset());
        }
        self.observed(py, &**shards, &shards.outputs(), is_one)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Step<'py, Array<'py, f64>, Array<'py, bool>>> {
        let shards = &mut **lock(py, &self.shards);
        let actions = self.checked(shards, actions.as_slice()?.iter().copied())?;
        py.detach(|| shards.step(&actions))?;
        let outputs = shards.outputs();
        let (observation, info) = self.observed(py, shards, &outputs, false)?;
        self.tell_endings(&info, shards.endings())?;
        let (terminated, truncated) = (
            gather(py, &outputs, self.count, |each| &each.terminated),
            gather(py, &outputs, self.count, |each| &each.truncated),
        );
        Ok((observation, gather(py, &outputs, self.count, |each| &each.rewards), terminated, truncated, info))
    }

    fn step_one<'py>(&self, py: Python<'py>, action: i64) -> PyResult<Step<'py, f64, bool>> {
        let shards = &mut **lock(py, &self.shards);
        let actions = self.checked(shards, [action].into_iter())?;
        if shards.outputs().iter().any(|last| last.terminated[0] || last.truncated[0]) {
            return Err(errors::value("the episode has ended; call reset"));
        }
        shards.step(&actions)?;
        let outputs = shards.outputs();
        let (observation, info) = self.observed(py, shards, &outputs, true)?;
        if let Some((_, Ending { outcome, score })) = shards.endings().pop() {
            info.set_item(intern!(py, "outcome"), outcome)?;
            info.set_item(intern!(py, "score"), score)?;
        }
        Ok((observation, outputs[0].rewards[0], outputs[0].terminated[0], outputs[0].truncated[0], info))
    }

    fn autoreset(&self, py: Python<'_>) -> PyResult<()> {
        let shards = &mut **lock(py, &self.shards);
        py.detach(|| shards.autoreset())
    }

    fn memories(&self, py: Python<'_>) -> Vec<Memory> {
        lock(py, &self.shards).episodes().map(|(memory, _)| memory.clone()).collect()
    }

    fn level_seeds(&self, py: Python<'_>) -> Vec<u64> {
        lock(py, &self.shards).episodes().map(|(_, level_seed)| level_seed).collect()
    }

    fn episode(&self, py: Python<'_>, index: usize) -> PyResult<(Memory, u64)> {
        let shards = lock(py, &self.shards);
        let (memory, level_seed) = shards.episodes().nth(index).ok_or_else(errors::not_reset)?;
        Ok((memory.clone(), level_seed))
    }

    fn duel(&self, py: Python<'_>, index: usize) -> PyResult<Duel> {
        lock(py, &self.shards).duel(index).ok_or_else(errors::not_reset)
    }

    fn render(&self, py: Python<'_>) -> Vec<String> {
        lock(py, &self.shards).renderings()
    }
}
