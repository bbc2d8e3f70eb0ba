//! How players are drawn.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;
use crate::games::encounter;

/// The largest portrait that can be uploaded.
pub const MAX_PICTURE_BYTES: usize = 1 << 20;
/// A small file can unpack to a picture that would stall the browser.
const MAX_PICTURE_SIDE: usize = 8192;

/// How a player has chosen to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Likeness {
    /// As a built-in portrait, or with "none" as their name.
    Named(String),
    /// As the stored picture of this number.
    Picture(u64),
}

/// A stored portrait.
#[derive(Debug)]
pub struct Picture {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The file.
    pub bytes: Vec<u8>,
}

/// A built-in portrait, or "none".
pub(crate) fn named(name: &str) -> Result<Likeness, AppError> {
    Ok(Likeness::Named(match name {
        "none" => name.to_owned(),
        _ => encounter::portrait(name)?,
    }))
}

pub(crate) fn media_type(picture: &[u8]) -> Result<&'static str, AppError> {
    let media_type = infer::get(picture).map(|kind| kind.mime_type());
    media_type
        .filter(|own| ["image/png", "image/gif", "image/jpeg"].contains(own))
        .ok_or_else(|| AppError::refused("a portrait must be a PNG, GIF or JPEG file"))
}

pub(crate) fn check(picture: &[u8]) -> Result<(), AppError> {
    fogbound_engine::text::check_size(picture.len(), MAX_PICTURE_BYTES).map_err(AppError::refused)?;
    let has = |marker: &[u8]| picture.windows(marker.len()).any(|window| window == marker);
    let is_whole = match media_type(picture)? {
        "image/png" => has(b"IEND"),
        "image/gif" => has(b"\0;"),
        // A thumbnail has an end of its own, so the end must follow the last start of a scan.
        _ => picture.windows(2).rev().find(|pair| matches!(pair, [0xff, 0xd9 | 0xda])) == Some(&[0xff, 0xd9]),
    };
    let size = imagesize::blob_size(picture).map_err(|_| AppError::refused("that picture is damaged"))?;
    if ![size.width, size.height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side)) {
        return Err(AppError::refused(format!("a portrait has 1 to {MAX_PICTURE_SIDE} pixels a side")));
    }
    if is_whole { Ok(()) } else { Err(AppError::refused("that picture is cut off; save it again")) }
}
