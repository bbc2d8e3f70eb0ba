//! The time and the seeds, which the Web Worker sends with each request.

use std::sync::{Arc, Mutex, MutexGuard};

use fogbound_catalog::Host;
use fogbound_engine::lock;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Moment {
    now: i64,
    today: u64,
    /// From the browser's secure random source. Keys are drawn from it, so it is as long as one.
    random: [u8; 32],
    #[serde(skip)]
    seeds_drawn: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BrowserHost(Arc<Mutex<Moment>>);

impl BrowserHost {
    pub(crate) fn moment(&self) -> MutexGuard<'_, Moment> {
        lock(&self.0)
    }
}

impl Host for BrowserHost {
    fn now(&self) -> i64 {
        self.moment().now
    }

    fn today(&self) -> u64 {
        self.moment().today
    }

    /// It has 32 bits, as the program's seeds do, so that its ID is easy to pass on.
    fn draw_seed(&self) -> u64 {
        let mut moment = self.moment();
        moment.seeds_drawn += 1;
        let mut rng = ChaCha20Rng::from_seed(moment.random);
        rng.set_stream(moment.seeds_drawn);
        rng.next_u32().into()
    }
}
