//! The two characters, face to face, with their qualities as bars.

use fogbound_catalog::games::encounter::{Action, Encounter, Points, Qualities, Quality};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::editor::{CLICK_PARTS, Editor};
use crate::boards::BoardState;
use crate::canvas::{Canvas, cut_left, row};
use crate::input::Input;
use crate::look::{FAINT, SELECTED, STRONG, TEXT, bold};

pub(super) const HEIGHT: u16 = 9;
pub(super) const YOURS: Style = bold(75);
pub(super) const HIS: Style = bold(213);
const LABEL_WIDTH: u16 = 15;

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    state: &BoardState<'_>,
    you: &str,
    yours: Qualities,
    editor: Option<&Editor>,
) {
    let view = state.view::<Encounter>();
    let title = editor.map_or_else(
        || state.game.session().and_then(|game| game.goal()).unwrap_or_default(),
        |_| "Preview: not applied yet".to_owned(),
    );
    let inside = canvas.panel(area, &title);
    let (left, rest) = cut_left(inside, (inside.width - LABEL_WIDTH) / 2);
    let (labels, right) = cut_left(rest, LABEL_WIDTH);
    let his = view.foreign().qualities();
    let scale = yours.sum().max(his.sum()).hundredths();
    let figures = yours.values().into_iter().chain(his.values());
    let digits = figures.map(|value| value.to_string().len()).max().unwrap_or(0).max(5) as u16 + 1;

    let (first_half, second_half) = cut_left(row(inside, 0), inside.width / 2);
    canvas.text(first_half, &format!("@ {you}"), YOURS);
    canvas.text_right(
        second_half,
        &format!("{}{} &", view.foreign().name(), if view.hunts() { " hunts" } else { "" }),
        HIS,
    );
    for (index, quality) in Quality::ALL.into_iter().enumerate() {
        let editing = editor.filter(|editor| editor.quality == quality);
        let label = row(labels, index + 1);
        match editing {
            Some(_) => canvas.text_centre(label, &format!("▸{quality} "), SELECTED),
            None => {
                let raises = |action| match action {
                    Action::Set(values) => values[index] > yours.get(quality),
                    Action::Adjust(adjusted, _) => adjusted == quality,
                    _ => false,
                };
                canvas.text_centre(label, &super::pointed(quality.name(), state, raises), TEXT);
            }
        }
        let (figure, bar) = cut_left(row(left, index + 1), digits);
        let typed =
            editing.filter(|editor| !editor.typed.is_empty()).map(|editor| format!("{}_", editor.typed));
        canvas.text(figure, &typed.unwrap_or_else(|| yours.get(quality).to_string()), STRONG);
        canvas.gauge(bar, yours.get(quality).hundredths(), scale, YOURS);
        mark_clicks(canvas, bar, index as u16, yours.sum(), scale);

        let (bar, figure) = cut_left(row(right, index + 1), right.width.saturating_sub(digits));
        canvas.gauge(bar, his.get(quality).hundredths(), scale, HIS);
        canvas.text_right(figure, &his.get(quality).to_string(), STRONG);
    }
    canvas.text(row(left, 6), &yours.sum().to_string(), YOURS);
    canvas.text_centre(row(labels, 6), "in all", FAINT);
    canvas.text_right(row(right, 6), &his.sum().to_string(), HIS);
}

/// A click fills the bar up to there; one just before it empties it.
fn mark_clicks(canvas: &mut Canvas<'_>, bar: Rect, quality: u16, sum: Points, scale: u32) {
    for filled in 0..=bar.width {
        let parts = u64::from(filled) * u64::from(scale) * u64::from(CLICK_PARTS)
            / (u64::from(bar.width) * u64::from(sum.hundredths())).max(1);
        let input = Input::Click(quality, parts.min(CLICK_PARTS.into()) as u16);
        canvas.hotspot(Rect { x: bar.x + filled - 1, width: 1, ..bar }, input);
    }
}
