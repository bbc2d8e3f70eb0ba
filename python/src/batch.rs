//! Any number of environments of one game, which both Gymnasium classes are built on.

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::errors;
use crate::pool::Pool;
use crate::shard::{Memory, Outputs, Rules, Shard};
use crate::tasks::{Shape, Task};

/// The most that the observations of one batch may take.
const MAX_BYTES: usize = 1 << 30;
const MAX_THREADS: usize = 1024;

trait Fleet: Send + Sync {
    fn shape(&self) -> &Shape;
    fn restore(&mut self, memories: &[Memory]) -> PyResult<()>;
    fn step(&mut self, actions: &[u16]) -> PyResult<()>;
    fn outputs(&self) -> Vec<&Outputs>;
    fn memories(&self) -> Vec<Memory>;
    fn level_seeds(&self) -> Vec<u64>;
    fn renderings(&self) -> Vec<String>;
}

struct Shards<G: Task> {
    rules: Rules<G>,
    shards: Vec<Shard<G>>,
    shard_size: usize,
    threads: Option<rayon::ThreadPool>,
}

impl<G: Task> Fleet for Shards<G> {
    fn shape(&self) -> &Shape {
        &self.rules.shape
    }

    fn restore(&mut self, memories: &[Memory]) -> PyResult<()> {
        let shards = memories.chunks(self.shard_size).map(|memories| Shard::new(&self.rules, memories));
        self.shards = shards.collect::<PyResult<_>>()?;
        Ok(())
    }

    fn step(&mut self, actions: &[u16]) -> PyResult<()> {
        let Some(threads) = &self.threads else { return self.shards[0].step(&self.rules, actions) };
        let work = self.shards.par_iter_mut().zip(actions.par_chunks(self.shard_size));
        threads.install(|| work.try_for_each(|(shard, actions)| shard.step(&self.rules, actions)))
    }

    fn outputs(&self) -> Vec<&Outputs> {
        self.shards.iter().map(|shard| &shard.outputs).collect()
    }

    fn memories(&self) -> Vec<Memory> {
        self.shards.iter().flat_map(Shard::memories).collect()
    }

    fn level_seeds(&self) -> Vec<u64> {
        self.shards.iter().flat_map(Shard::level_seeds).collect()
    }

    fn renderings(&self) -> Vec<String> {
        self.shards.iter().flat_map(Shard::renderings).collect()
    }
}

fn fleet<G: Task>(pool: Pool<G>, count: usize, max_steps: usize, threads: usize) -> PyResult<Box<dyn Fleet>> {
    let (_, first) = pool.draw(0, 0)?;
    let shape = G::shape(G::view(&first));
    if count.saturating_mul(shape.cells() + size_of::<G::State>()) > MAX_BYTES {
        return Err(errors::value("so many environments would take over 1 GiB"));
    }
    let workers = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let (shard_size, threads) = (count.div_ceil(threads), workers.transpose().map_err(errors::value)?);
    Ok(Box::new(Shards { rules: Rules { pool, shape, max_steps }, shards: Vec::new(), shard_size, threads }))
}

type Pair<'py> = (Bound<'py, PyDict>, Bound<'py, PyDict>);
type Step<'py, Reward, Flag> = (Bound<'py, PyDict>, Reward, Flag, Flag, Bound<'py, PyDict>);
type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "fogbound._native")]
pub(crate) struct Batch {
    fleet: Box<dyn Fleet>,
    count: usize,
    is_started: bool,
}

fn gather<'py, T: Element + Copy>(
    py: Python<'py>,
    outputs: &[&Outputs],
    part: fn(&Outputs) -> &[T],
) -> Array<'py, T> {
    match outputs {
        [only] => PyArray1::from_slice(py, part(only)),
        _ => PyArray1::from_vec(py, outputs.iter().map(|each| part(each)).collect::<Vec<_>>().concat()),
    }
}

impl Batch {
    /// The observations and the info: with an axis for the environments, unless there `is_one` by itself.
    fn observed<'py>(&self, py: Python<'py>, outputs: &[&Outputs], is_one: bool) -> PyResult<Pair<'py>> {
        let (shape, count) = (self.fleet.shape(), self.count);
        let board = gather(py, outputs, |each| &each.board);
        let (status, mask) =
            (gather(py, outputs, |each| &each.status), gather(py, outputs, |each| &each.mask));
        let (board, status, mask) = if is_one {
            (board.reshape(shape.board)?.into_any(), status.into_any(), mask.into_any())
        } else {
            let [planes, rows, cols] = shape.board;
            let status = status.reshape([count, shape.status_high.len()])?.into_any();
            (
                board.reshape([count, planes, rows, cols])?.into_any(),
                status,
                mask.reshape([count, shape.actions])?.into_any(),
            )
        };
        let (observation, info) = (PyDict::new(py), PyDict::new(py));
        observation.set_item(intern!(py, "board"), board)?;
        observation.set_item(intern!(py, "status"), status)?;
        info.set_item(intern!(py, "action_mask"), mask)?;
        if !is_one {
            // Gymnasium's mark of the environments that have this key: all of them.
            info.set_item(intern!(py, "_action_mask"), PyArray1::from_vec(py, vec![true; count]))?;
        }
        Ok((observation, info))
    }

    fn checked(&self, actions: impl ExactSizeIterator<Item = i64> + Clone) -> PyResult<Vec<u16>> {
        let limit = self.fleet.shape().actions;
        if !self.is_started {
            Err(errors::value("call reset before step"))
        } else if actions.len() != self.count {
            Err(errors::value(format!("there are {} actions for {} environments", actions.len(), self.count)))
        } else if actions
            .clone()
            .fold(false, |is_outside, action| is_outside | (action.cast_unsigned() >= limit as u64))
        {
            Err(errors::value(format!("an action must be from 0 to {}", limit - 1)))
        } else {
            Ok(actions.map(|action| action as u16).collect())
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "Python names them")]
    fn new(
        py: Python<'_>,
        game: &str,
        count: usize,
        preset: Option<&str>,
        text: Option<String>,
        pool_size: Option<u32>,
        pool_seed: u64,
        max_steps: usize,
        threads: usize,
    ) -> PyResult<Self> {
        if count == 0 || max_steps == 0 || !(1..=MAX_THREADS).contains(&threads) {
            return Err(errors::value(
                "num_envs and max_steps must be at least 1, and threads from 1 to 1,024",
            ));
        }
        let game = fogbound_catalog::find(game).map_err(errors::value)?.name();
        let make = || {
            with_task!(game, G => Pool::<G>::new(preset, text, pool_size, pool_seed)
                .and_then(|pool| fleet(pool, count, max_steps, threads)))
        };
        let fleet = py.detach(make).ok_or_else(|| errors::no_task(game))??;
        Ok(Self { fleet, count, is_started: false })
    }

    fn shape(&self) -> ([usize; 3], u8, Vec<f32>, usize) {
        let Shape { board, board_high, status_high, actions } = self.fleet.shape();
        (*board, *board_high, status_high.clone(), *actions)
    }

    fn restore(&mut self, py: Python<'_>, memories: Vec<Memory>) -> PyResult<()> {
        let limit = self.fleet.shape().actions;
        if memories.len() != self.count
            || memories.iter().flat_map(|memory| &memory.2).any(|&action| usize::from(action) >= limit)
        {
            return Err(errors::value(format!(
                "there must be a seed for each of the {} environments",
                self.count
            )));
        }
        py.detach(|| self.fleet.restore(&memories))?;
        self.is_started = true;
        Ok(())
    }

    fn observe<'py>(&self, py: Python<'py>, is_one: bool) -> PyResult<Pair<'py>> {
        self.observed(py, &self.fleet.outputs(), is_one)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Step<'py, Array<'py, f64>, Array<'py, bool>>> {
        let actions = self.checked(actions.as_slice()?.iter().copied())?;
        py.detach(|| self.fleet.step(&actions))?;
        let outputs = self.fleet.outputs();
        let (observation, info) = self.observed(py, &outputs, false)?;
        let (terminated, truncated) =
            (gather(py, &outputs, |each| &each.terminated), gather(py, &outputs, |each| &each.truncated));
        Ok((observation, gather(py, &outputs, |each| &each.rewards), terminated, truncated, info))
    }

    fn step_one<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<Step<'py, f64, bool>> {
        let actions = self.checked([action].into_iter())?;
        if self.fleet.outputs().iter().any(|last| last.terminated[0] || last.truncated[0]) {
            return Err(errors::value("the episode has ended; call reset"));
        }
        self.fleet.step(&actions)?;
        let outputs = self.fleet.outputs();
        let (observation, info) = self.observed(py, &outputs, true)?;
        Ok((observation, outputs[0].rewards[0], outputs[0].terminated[0], outputs[0].truncated[0], info))
    }

    fn memories(&self) -> Vec<Memory> {
        self.fleet.memories()
    }

    fn level_seeds(&self) -> Vec<u64> {
        self.fleet.level_seeds()
    }

    fn render(&self) -> Vec<String> {
        self.fleet.renderings()
    }
}
