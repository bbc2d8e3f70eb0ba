//! The board of version 1: planes of 0 and 1, made from the codes of version 0.

use std::ops::RangeInclusive;

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors;
use crate::tasks::Task;

/// As many bytes as every processor compares at once.
const LANES: usize = 16;

pub(crate) enum Plane {
    /// The cells where this plane of version 0 has one of these codes.
    Codes(usize, RangeInclusive<u8>),
    /// The cell whose row and column start the status.
    Player,
}

/// Writes the `planes` of one environment.
fn encode(
    planes: &[Plane],
    board: &[u8],
    status: &[f32],
    [rows, cols]: [usize; 2],
    out: &mut [u8],
) -> Option<()> {
    let area = rows * cols;
    for (plane, out) in planes.iter().zip(out.chunks_exact_mut(area)) {
        match plane {
            Plane::Codes(layer, codes) => mark(board.get(layer * area..(layer + 1) * area)?, codes, out),
            Plane::Player => {
                let &[row, col] = status.first_chunk()?;
                *out.chunks_mut(cols).nth(row as usize)?.get_mut(col as usize)? = 1;
            }
        }
    }
    Some(())
}

#[inline]
fn mark(layer: &[u8], codes: &RangeInclusive<u8>, out: &mut [u8]) {
    let (low, span) = (*codes.start(), codes.end() - codes.start());
    let is_marked = |code: u8| u8::from(code.wrapping_sub(low) <= span);
    let (Some(&last), Some(last_out)) = (layer.last_chunk::<LANES>(), out.last_chunk_mut()) else {
        return out.iter_mut().zip(layer).for_each(|(out, &code)| *out = is_marked(code));
    };
    // The last chunk overlaps the one before, since a loop over the odd bytes would take most of the time.
    *last_out = last.map(is_marked);
    for (out, chunk) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(layer.as_chunks::<LANES>().0) {
        *out = chunk.map(is_marked);
    }
}

/// A `board` of version 0 as `version` has it. Both it and `status` may have a first axis for the environments.
#[pyfunction]
pub(crate) fn encode_board<'py>(
    game: &str,
    version: i64,
    board: Bound<'py, PyArrayDyn<u8>>,
    status: Bound<'py, PyArrayDyn<f32>>,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    match version {
        0 => return Ok(board),
        1 => {}
        _ => return Err(errors::value(format!("the version must be 0 or 1, not {version}"))),
    }
    let misfit = || errors::value(format!("that is not an observation of {game}"));
    let (&[ref batch @ .., layers @ (1..), rows @ (1..), cols @ (1..)], &[.., length @ (1..)]) =
        (board.shape(), status.shape())
    else {
        return Err(misfit());
    };
    let planes = with_task!(game, G => G::planes(length)).ok_or_else(|| errors::no_task(game))?;
    let (shape, mut out) = ([batch, &[planes.len(), rows, cols]].concat(), Vec::new());
    let size = shape.iter().product();
    out.try_reserve_exact(size).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    let (boards, statuses) = (board.try_readonly()?, status.try_readonly()?);
    let (boards, statuses) = (boards.as_slice()?, statuses.as_slice()?);
    let encoded = board.py().detach(|| {
        boards.chunks(layers * rows * cols).zip(statuses.chunks(length)).try_for_each(|(board, status)| {
            let start = out.len();
            out.resize(start + planes.len() * rows * cols, 0);
            encode(&planes, board, status, [rows, cols], &mut out[start..])
        })
    });
    encoded.ok_or_else(misfit)?;
    PyArray1::from_vec(board.py(), out).reshape(shape)
}
