//! A link as a QR code, for the page to draw.

use axum::http::StatusCode;
use qrcode::{Color, EcLevel, QrCode};

use crate::problem::Problem;

/// Each row has a `1` for each dark square. A screen does not get dirty, so the lowest level of correction will do.
pub(crate) fn rows(link: &str) -> Result<Vec<String>, Problem> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L)
        .map_err(|_| Problem::new(StatusCode::UNPROCESSABLE_ENTITY, "this link is too long for a QR code"))?;
    let row = |colors: &[Color]| colors.iter().map(|color| color.select('1', '0')).collect();
    Ok(code.to_colors().chunks(code.width()).map(row).collect())
}
