//! Where an environment's episodes come from, for any game.

use std::sync::Arc;

use fogbound_catalog::Source;
use pyo3::prelude::*;

use crate::batch::AnyEnvironment;
use crate::duel::{Duels, Terms};
use crate::errors;
use crate::levels::Levels;

const MAX_POOL: u32 = 1_000_000;
const MAX_MIX: usize = 100;

#[pyclass(module = "fogbound._native", frozen, weakref)]
pub(crate) struct Pool {
    #[pyo3(get)]
    game: &'static str,
    pub(crate) environment: Arc<dyn AnyEnvironment>,
    #[pyo3(get)]
    status_bounds: Vec<f32>,
}

#[pymethods]
impl Pool {
    #[new]
    fn new(
        py: Python<'_>,
        game: &str,
        presets: Vec<Option<String>>,
        text: Option<String>,
        pool_size: Option<u32>,
        pool_seed: u64,
    ) -> PyResult<Self> {
        let game = fogbound_catalog::find(game).map_err(errors::unknown_game)?;
        if presets.len() > MAX_MIX {
            return Err(errors::value(format!("a mix can have at most {MAX_MIX} presets")));
        }
        let sources = match text {
            Some(_) if presets != [None] => return Err(errors::preset_and_file()),
            Some(text) => vec![Source::file(game, text)],
            None => {
                let sources = presets.iter().map(|preset| Source::preset(game, preset.as_deref()));
                sources.collect::<Result<_, _>>().map_err(errors::level)?
            }
        };
        if pool_size.is_some_and(|size| !(1..=MAX_POOL).contains(&size)) {
            return Err(errors::value("pool_size must be from 1 to 1,000,000"));
        }
        let pool = with_task!(game.name(), G => {
            let levels = Levels::<G>::new(py, sources, pool_size, pool_seed)?;
            Self { game: game.name(), status_bounds: levels.status_bounds(), environment: Arc::new(levels) }
        });
        pool.ok_or_else(|| errors::no_task(game.name()))
    }

    #[staticmethod]
    fn of_duels(terms: Terms, placing: bool, opponent: &str) -> PyResult<Self> {
        let duels = Duels::new(terms, placing, opponent)?;
        Ok(Self { game: crate::duel::NAME, environment: Arc::new(duels), status_bounds: Vec::new() })
    }
}
