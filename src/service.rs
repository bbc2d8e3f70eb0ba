//! The application layer, for a command that asks it one thing.

use fogbound_app::{Reply, Request, Viewer};
use fogbound_store::Store;

use crate::failure::Outcome;

pub(crate) fn ask<T: TryFrom<Reply, Error = &'static str>>(request: Request) -> Outcome<T> {
    Ok(Store::at_home().service().ask(&Viewer::default(), request)?)
}
