//! Any number of environments of one game, which both Gymnasium classes are built on.

use std::sync::Mutex;

use numpy::ndarray::{self, ArrayView, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray1, PyReadonlyArray1, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::errors;
use crate::pool::Pool;
use crate::shard::{Memory, Outputs, Rules, Shard};
use crate::tasks::{Shape, Task};
use crate::threads::{Workers, lock};

/// The most that the observations of one batch may take.
const MAX_BYTES: usize = 1 << 30;
const MAX_THREADS: usize = 1024;

/// [`Shards`] of any game.
trait AnyShards: Send + Sync {
    fn shape(&self) -> &Shape;
    fn is_started(&self) -> bool;
    fn restore(&mut self, memories: &[Memory]) -> PyResult<()>;
    fn step(&mut self, actions: &[u16]) -> PyResult<()>;
    fn autoreset(&mut self) -> PyResult<()>;
    fn outputs(&self) -> Vec<&Outputs>;
    fn episodes(&self) -> Box<dyn Iterator<Item = (&Memory, u64)> + '_>;
    fn renderings(&self) -> Vec<String>;
}

struct Shards<G: Task> {
    rules: Rules<G>,
    shards: Vec<Shard<G>>,
    shard_size: usize,
    workers: Option<Workers>,
}

impl<G: Task> AnyShards for Shards<G> {
    fn shape(&self) -> &Shape {
        &self.rules.levels.shape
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

    fn renderings(&self) -> Vec<String> {
        self.shards.iter().flat_map(Shard::renderings).collect()
    }
}

fn shards<G: Task>(rules: Rules<G>, count: usize, threads: usize) -> PyResult<Box<dyn AnyShards>> {
    if count.saturating_mul(rules.levels.shape.cells() + size_of::<G::State>()) > MAX_BYTES {
        return Err(errors::value("so many environments would take over 1 GiB"));
    }
    let workers = (threads > 1).then(|| Workers::new(threads)).transpose()?;
    Ok(Box::new(Shards { rules, shards: Vec::new(), shard_size: count.div_ceil(threads), workers }))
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
        shape: &Shape,
        outputs: &[&Outputs],
        is_one: bool,
    ) -> PyResult<Pair<'py>> {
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
        observation.set_item(intern!(py, "board"), board)?;
        observation.set_item(intern!(py, "status"), status)?;
        info.set_item(intern!(py, "action_mask"), mask)?;
        if !is_one {
            // Gymnasium's mark of the environments that have this key: all of them.
            info.set_item(intern!(py, "_action_mask"), PyArray1::from_slice(py, &vec![true; count]))?;
        }
        Ok((observation, info))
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
    fn new(pool: &Pool, count: usize, max_episode_steps: Option<usize>, threads: usize) -> PyResult<Self> {
        let max_episode_steps = max_episode_steps.unwrap_or(usize::MAX);
        if [count, max_episode_steps].contains(&0) || !(1..=MAX_THREADS).contains(&threads) {
            return Err(errors::value(
                "num_envs and max_episode_steps must be at least 1, and threads from 1 to 1,024",
            ));
        }
        let made = with_task!(pool.game(), G =>
            shards(Rules::<G> { levels: pool.levels(), max_episode_steps }, count, threads));
        Ok(Self { shards: Mutex::new(made.ok_or_else(|| errors::no_task(pool.game()))??), count })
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
        self.observed(py, shards.shape(), &shards.outputs(), is_one)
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
        let (observation, info) = self.observed(py, shards.shape(), &outputs, false)?;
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
        let (observation, info) = self.observed(py, shards.shape(), &outputs, true)?;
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

    fn render(&self, py: Python<'_>) -> Vec<String> {
        lock(py, &self.shards).renderings()
    }
}
