//! Where an environment's episodes come from.

use std::borrow::Cow;

use fogbound_catalog::Source;
use fogbound_engine::Rng;
use pyo3::PyResult;
use rayon::prelude::*;

use crate::errors;
use crate::tasks::Task;

const MAX_POOL: u32 = 1_000_000;

pub(crate) struct Pool<G: Task> {
    source: Source,
    pool_seed: u64,
    /// The start of the level of each seed from `pool_seed` on. With none, each episode has a new level.
    starts: Vec<G::State>,
}

impl<G: Task> Pool<G> {
    pub(crate) fn new(
        preset: Option<&str>,
        text: Option<String>,
        pool_size: Option<u32>,
        pool_seed: u64,
    ) -> PyResult<Self> {
        let game = fogbound_catalog::find(G::NAME).map_err(errors::level)?;
        let is_fixed_file = text.is_some() && G::FILES_ARE_FIXED;
        let source = match (preset, text) {
            (Some(_), Some(_)) => return Err(errors::value("give a preset or a file, and not both")),
            (_, Some(text)) => Source::file(game, text),
            _ => Source::preset(game, preset).map_err(errors::level)?,
        };
        if pool_size.is_some_and(|size| !(1..=MAX_POOL).contains(&size)) {
            return Err(errors::value("pool_size must be from 1 to 1,000,000"));
        }
        let size = if is_fixed_file || source.is_fixed() { 1 } else { pool_size.unwrap_or(G::DEFAULT_POOL) };
        let mut pool = Self { source, pool_seed, starts: Vec::new() };
        // A pool of threads that outlived this call would not survive a fork.
        let threads = rayon::ThreadPoolBuilder::new().build().map_err(errors::value)?;
        let seeds = (0..size).into_par_iter().map(|index| pool_seed.wrapping_add(index.into()));
        pool.starts = threads.install(|| seeds.map(|seed| pool.make(seed)).collect::<PyResult<_>>())?;
        Ok(pool)
    }

    fn make(&self, seed: u64) -> PyResult<G::State> {
        Ok(G::start(&self.source.level::<G>(seed).map_err(errors::level)?))
    }

    /// The level's seed and its start, for one episode of the environment seeded with `seed`.
    pub(crate) fn draw(&self, seed: u64, episode: u64) -> PyResult<(u64, Cow<'_, G::State>)> {
        let mut rng = Rng::stream(seed, episode);
        if self.starts.is_empty() {
            let level_seed = rng.next_u64();
            return Ok((level_seed, Cow::Owned(self.make(level_seed)?)));
        }
        let index = rng.below(self.starts.len() as u32);
        Ok((self.pool_seed.wrapping_add(index.into()), Cow::Borrowed(&self.starts[index as usize])))
    }
}
