//! The systems that have no sandbox.

use std::io;
use std::process::Command;

use crate::{Confinement, StartError, Subprocess};

pub(crate) fn spawn(_: Command, _: &Confinement) -> Result<Subprocess, StartError> {
    Err(io::Error::other("the sandbox needs Linux, on x86-64 or 64-bit Arm").into())
}
