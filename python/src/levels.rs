//! The levels that an environment of a game for one draws from.

use std::borrow::Cow;
use std::sync::atomic::Ordering;

use fogbound_catalog::Source;
use fogbound_engine::{Rng, ShortRng, Status};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::environment::{Ending, Environment};
use crate::errors;
use crate::tasks::{Observation, Shape, Task};
use crate::threads::{Workers, interruptible};

/// The levels of one preset or file.
struct Kind<G: Task> {
    source: Source,
    /// Whether every seed gives the same level.
    is_fixed: bool,
    /// Whether the task has [`Task::varied_bounds`] for it, which are then those of the shape.
    is_varied: bool,
    first: G::Level,
    shape: Shape,
}

impl<G: Task> Kind<G> {
    fn new(source: Source, seed: u64) -> PyResult<Self> {
        let is_fixed = source.preset_name().is_none() && G::FILES_ARE_FIXED || source.is_fixed();
        let first = source.level::<G>(seed).map_err(errors::level)?;
        let mut shape = G::shape(G::view(&G::start(&first)));
        let varied_bounds = source.preset_name().and_then(G::varied_bounds);
        let is_varied = varied_bounds.is_some();
        if let Some(bounds) = varied_bounds {
            shape.status_high = bounds;
        }
        Ok(Self { source, is_fixed, is_varied, first, shape })
    }

    fn make(&self, seed: u64) -> PyResult<G::State> {
        if self.is_fixed {
            return Ok(G::start(&self.first));
        }
        if !self.is_varied
            && let Some(start) = G::start_with_seed(&self.first, seed)
        {
            return Ok(start);
        }
        Ok(G::start(&self.source.level::<G>(seed).map_err(errors::level)?))
    }

    fn status_bounds(&self) -> Vec<f32> {
        if self.is_varied {
            return self.shape.status_high.clone();
        }
        G::status_bounds(G::view(&G::start(&self.first)), self.is_fixed)
    }
}

pub(crate) struct Levels<G: Task> {
    /// Seeds take these in turn.
    kinds: Vec<Kind<G>>,
    pool_seed: u64,
    /// The start of the level of each seed from `pool_seed` on. With none, each episode has a new level.
    starts: Vec<G::State>,
    shape: Shape,
}

impl<G: Task> Levels<G> {
    pub(crate) fn new(
        py: Python<'_>,
        sources: Vec<Source>,
        size: Option<u32>,
        pool_seed: u64,
    ) -> PyResult<Self> {
        let kinds: Vec<Kind<G>> = py.detach(|| {
            sources.into_iter().map(|source| Kind::new(source, pool_seed)).collect::<PyResult<_>>()
        })?;
        let shape = common_shape(&kinds)?;
        let is_fixed = kinds.iter().all(|kind| kind.is_fixed);
        let size = if is_fixed { kinds.len() as u32 } else { size.unwrap_or(G::DEFAULT_POOL) };
        // A lesson's ID has the seed 0 everywhere else.
        let pool_seed = if is_fixed { 0 } else { pool_seed };
        let mut levels = Self { kinds, pool_seed, starts: Vec::new(), shape };
        if size > 0 {
            levels.starts = levels.make_all(py, size)?;
        }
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
        self.kinds[(seed % self.kinds.len() as u64) as usize].make(seed)
    }

    /// The bounds of the status in version 1.
    pub(crate) fn status_bounds(&self) -> Vec<f32> {
        let mut bounds = vec![0.0; self.shape.status_high.len()];
        self.kinds.iter().for_each(|kind| raise(&mut bounds, &kind.status_bounds()));
        bounds
    }
}

/// A shape with room for each of the `kinds`.
fn common_shape<G: Task>(kinds: &[Kind<G>]) -> PyResult<Shape> {
    let mut common =
        kinds.first().ok_or_else(|| errors::value("the list of presets is empty"))?.shape.clone();
    for Kind { shape, .. } in kinds {
        let sizes = |shape: &Shape| (shape.actions, shape.status_high.len());
        if sizes(shape) != sizes(&common) || (shape.board != common.board && !G::CAN_PAD) {
            return Err(errors::value(
                "these presets cannot be mixed, as their boards or actions differ in size",
            ));
        }
        raise(&mut common.board, &shape.board);
        raise(&mut common.status_high, &shape.status_high);
    }
    Ok(common)
}

fn raise<T: Copy + PartialOrd>(bounds: &mut [T], others: &[T]) {
    for (bound, &other) in bounds.iter_mut().zip(others) {
        if other > *bound {
            *bound = other;
        }
    }
}

impl<G: Task> Environment for Levels<G> {
    type State = G::State;
    type Event = G::Event;

    #[inline]
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn draw(&self, seed: u64, episode: u64) -> u64 {
        match self.starts.len() as u32 {
            0 => Rng::stream(seed, episode).next_u64(),
            size => self.pool_seed.wrapping_add(ShortRng::stream(seed, episode).below(size).into()),
        }
    }

    /// The start of any seed's level, in the pool or not.
    fn start(&self, level_seed: u64) -> PyResult<Cow<'_, G::State>> {
        let index = level_seed.wrapping_sub(self.pool_seed);
        match usize::try_from(index).ok().and_then(|index| self.starts.get(index)) {
            Some(start) => Ok(Cow::Borrowed(start)),
            None => self.make(level_seed).map(Cow::Owned),
        }
    }

    #[inline]
    fn observe(&self, state: &G::State, out: Observation<'_>) {
        G::observe(G::view(state), out);
    }

    #[inline(always)]
    fn play(
        &self,
        state: &mut G::State,
        number: usize,
        events: &mut Vec<G::Event>,
        out: Observation<'_>,
    ) -> PyResult<Status> {
        events.clear();
        let action = G::action(G::view(state), number);
        if G::play(state, &action, events) {
            G::update(G::view(state), events, out);
        }
        Ok(G::status(state))
    }

    #[inline]
    fn reward(status: Status, is_legal: bool) -> f64 {
        G::reward(status, is_legal)
    }

    fn potential(state: &G::State) -> Option<f64> {
        G::potential(G::view(state))
    }

    fn ending(&self, state: &G::State) -> Ending {
        Ending::new(G::status(state), G::score(state))
    }

    fn render(&self, state: &G::State) -> String {
        G::sketch(G::view(state))
    }
}
