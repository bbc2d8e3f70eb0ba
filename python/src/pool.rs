//! Where an environment's episodes come from.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use fogbound_catalog::Source;
use fogbound_engine::{Rng, ShortRng};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors;
use crate::tasks::{Shape, Task};
use crate::threads::{Workers, interruptible};

const MAX_POOL: u32 = 1_000_000;

pub(crate) struct Levels<G: Task> {
    source: Source,
    /// Whether every seed gives the same level.
    is_fixed: bool,
    /// Whether the task has [`Task::varied_bounds`] for it, which are then those of the shape.
    is_varied: bool,
    pool_seed: u64,
    first: G::Level,
    /// The start of the level of each seed from `pool_seed` on. With none, each episode has a new level.
    starts: Vec<G::State>,
    pub(crate) shape: Shape,
}

impl<G: Task> Levels<G> {
    fn new(
        py: Python<'_>,
        source: Source,
        is_file: bool,
        size: Option<u32>,
        pool_seed: u64,
    ) -> PyResult<Self> {
        let is_fixed = is_file && G::FILES_ARE_FIXED || source.is_fixed();
        let first = py.detach(|| source.level::<G>(pool_seed)).map_err(errors::level)?;
        let start = G::start(&first);
        let mut shape = G::shape(G::view(&start));
        let varied_bounds = source.preset_name().and_then(G::varied_bounds);
        let is_varied = varied_bounds.is_some();
        if let Some(bounds) = varied_bounds {
            shape.status_high = bounds;
        }
        let mut levels = Self { source, is_fixed, is_varied, pool_seed, first, starts: Vec::new(), shape };
        levels.starts = match size.unwrap_or(G::DEFAULT_POOL) {
            _ if is_fixed => vec![start],
            0 => Vec::new(),
            size => levels.make_all(py, size)?,
        };
        Ok(levels)
    }

    fn make_all(&self, py: Python<'_>, size: u32) -> PyResult<Vec<G::State>> {
        interruptible(py, |is_interrupted| {
            let make = |index: u32| match is_interrupted.load(Ordering::Relaxed) {
                true => Err(errors::value("the pool was not finished")),
                false => self.make(self.pool_seed.wrapping_add(index.into())),
            };
            Workers::new(0)?.run(|| (0..size).into_par_iter().map(make).collect())
        })
    }

    fn make(&self, seed: u64) -> PyResult<G::State> {
        if !self.is_varied
            && let Some(start) = G::start_with_seed(&self.first, seed)
        {
            return Ok(start);
        }
        Ok(G::start(&self.source.level::<G>(seed).map_err(errors::level)?))
    }

    /// The level's seed for one episode of the environment seeded with `seed`.
    pub(crate) fn draw(&self, seed: u64, episode: u64) -> u64 {
        match self.starts.len() as u32 {
            0 => Rng::stream(seed, episode).next_u64(),
            size => self.pool_seed.wrapping_add(ShortRng::stream(seed, episode).below(size).into()),
        }
    }

    /// The start of any seed's level, in the pool or not.
    pub(crate) fn start(&self, level_seed: u64) -> PyResult<Cow<'_, G::State>> {
        let index = if self.is_fixed { 0 } else { level_seed.wrapping_sub(self.pool_seed) };
        match usize::try_from(index).ok().and_then(|index| self.starts.get(index)) {
            Some(start) => Ok(Cow::Borrowed(start)),
            None => self.make(level_seed).map(Cow::Owned),
        }
    }

    fn status_bounds(&self) -> Vec<f32> {
        if self.is_varied {
            return self.shape.status_high.clone();
        }
        G::status_bounds(G::view(&G::start(&self.first)), self.is_fixed)
    }
}

/// The [`Levels`] of any game. They never change, so environments share them.
#[pyclass(module = "fogbound._native", frozen, weakref)]
pub(crate) struct Pool {
    game: &'static str,
    levels: Arc<dyn Any + Send + Sync>,
    #[pyo3(get)]
    status_bounds: Vec<f32>,
}

impl Pool {
    pub(crate) fn levels<G: Task>(&self) -> Arc<Levels<G>> {
        Arc::clone(&self.levels).downcast().expect("G is the pool's game")
    }
}

#[pymethods]
impl Pool {
    #[new]
    fn new(
        py: Python<'_>,
        game: &str,
        preset: Option<&str>,
        text: Option<String>,
        pool_size: Option<u32>,
        pool_seed: u64,
    ) -> PyResult<Self> {
        let (game, is_file) = (fogbound_catalog::find(game).map_err(errors::value)?, text.is_some());
        let source = match (preset, text) {
            (Some(_), Some(_)) => return Err(errors::value("give a preset or a file, and not both")),
            (_, Some(text)) => Source::file(game, text),
            _ => Source::preset(game, preset).map_err(errors::level)?,
        };
        if pool_size.is_some_and(|size| !(1..=MAX_POOL).contains(&size)) {
            return Err(errors::value("pool_size must be from 1 to 1,000,000"));
        }
        let pool = with_task!(game.name(), G => {
            let levels = Levels::<G>::new(py, source, is_file, pool_size, pool_seed)?;
            Self { game: game.name(), status_bounds: levels.status_bounds(), levels: Arc::new(levels) }
        });
        pool.ok_or_else(|| errors::no_task(game.name()))
    }

    #[getter]
    pub(crate) fn game(&self) -> &'static str {
        self.game
    }
}
