//! Where an environment's episodes come from.

use std::borrow::Cow;

use fogbound_engine::{Preset, Rng};
use pyo3::PyResult;
use rayon::prelude::*;

use crate::errors;
use crate::tasks::Task;

const MAX_POOL: u32 = 1_000_000;

enum Source {
    Preset(&'static Preset),
    File(String),
}

pub(crate) struct Levels<G: Task> {
    source: Source,
    pool_seed: u64,
    /// The start of the level of each seed from `pool_seed` on. Without a pool, each episode has a new level.
    pool: Vec<G::State>,
}

impl<G: Task> Levels<G> {
    pub(crate) fn new(
        preset: Option<&str>,
        text: Option<String>,
        pool_size: Option<u32>,
        pool_seed: u64,
    ) -> PyResult<Self> {
        let source = match (preset, text) {
            (Some(_), Some(_)) => return Err(errors::value("give a preset or a file, and not both")),
            (_, Some(text)) => Source::File(text),
            _ => Source::Preset(
                Preset::find(G::PRESETS, preset.unwrap_or(G::DEFAULT_PRESET)).map_err(errors::level)?,
            ),
        };
        if pool_size.is_some_and(|size| !(1..=MAX_POOL).contains(&size)) {
            return Err(errors::value("pool_size must be from 1 to 1,000,000"));
        }
        let is_fixed = match &source {
            Source::Preset(preset) => !preset.is_seeded(),
            Source::File(_) => G::FILES_ARE_FIXED,
        };
        let size = if is_fixed { 1 } else { pool_size.unwrap_or(G::DEFAULT_POOL) };
        let mut levels = Self { source, pool_seed, pool: Vec::new() };
        // A pool of threads that outlived this call would not survive a fork.
        let threads = rayon::ThreadPoolBuilder::new().build().map_err(errors::value)?;
        let seeds = (0..size).into_par_iter().map(|index| pool_seed.wrapping_add(index.into()));
        levels.pool = threads.install(|| seeds.map(|seed| levels.make(seed)).collect::<PyResult<_>>())?;
        Ok(levels)
    }

    fn make(&self, seed: u64) -> PyResult<G::State> {
        Ok(G::start(&match &self.source {
            Source::Preset(preset) => G::generate(preset.name(), seed).map_err(errors::level)?,
            Source::File(text) => G::parse(text, seed).map_err(errors::level)?,
        }))
    }

    /// The level's seed and its start, for one episode of the environment seeded with `seed`.
    pub(crate) fn draw(&self, seed: u64, episode: u64) -> PyResult<(u64, Cow<'_, G::State>)> {
        let mut rng = Rng::stream(seed, episode);
        if self.pool.is_empty() {
            let level_seed = rng.next_u64();
            return Ok((level_seed, Cow::Owned(self.make(level_seed)?)));
        }
        let index = rng.below(self.pool.len() as u32);
        Ok((self.pool_seed.wrapping_add(index.into()), Cow::Borrowed(&self.pool[index as usize])))
    }
}
