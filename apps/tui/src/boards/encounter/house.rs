//! The house as a map.

use std::cmp::Ordering;

use fogbound_catalog::games::encounter::{Action, Area, Encounter, Qualities};
use ratatui::layout::Rect;

use super::qualities::{HIS, YOURS};
use crate::boards::BoardState;
use crate::canvas::{Canvas, centred, cut_left, row, window};
use crate::input::Input;
use crate::look::{BAD, EVIDENCE, FAINT, GOOD, STRONG, TEXT, bold, paper};

/// A click on an area is on this row, and on the column of its index.
pub(super) const ROW: u16 = u16::MAX;
const GAP: (u16, u16) = (1, 1);
const SMALLEST: (u16, u16) = (15, 4);
const LARGEST: (u16, u16) = (26, 8);

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>, you: &str, yours: Qualities) {
    let view = state.view::<Encounter>();
    let (inside, plan) =
        (canvas.frame(area, "House: your sum in each area against his"), view.house().floor_plan());
    // Along one axis: the places shown, and the length of each.
    let fit = |axis: fn((u16, u16)) -> u16, room: u16| {
        let (gap, length) = (axis(GAP), plan.iter().map(|&place| axis(place) + 1).max().unwrap_or(1));
        let focus = axis(plan[view.player().area().index()]);
        let shown =
            window(focus.into(), length.into(), ((room + gap) / (axis(SMALLEST) + gap)).max(1).into());
        let each = ((room + gap) / shown.len() as u16 - gap).min(axis(LARGEST));
        (shown.start as u16..shown.end as u16, each)
    };
    let ((cols, width), (rows, height)) =
        (fit(|pair| pair.0, inside.width), fit(|pair| pair.1, inside.height));
    let (across, down) = (width + GAP.0, height + GAP.1);
    let whole = centred(inside, cols.len() as u16 * across - GAP.0, rows.len() as u16 * down - GAP.1);
    let place_of = |area: Area<'_>| {
        let (col, row) = plan[area.index()];
        let place = || {
            Rect::new(
                whole.x + (col - cols.start) * across,
                whole.y + (row - rows.start) * down,
                width,
                height,
            )
        };
        (cols.contains(&col) && rows.contains(&row)).then(place)
    };
    let mut crossings = Vec::new();
    for (from, place) in view.house().areas().filter_map(|area| Some((area, place_of(area)?))) {
        draw_area(canvas, place, from, state, you, yours);
        for other in from.doors().filter_map(place_of) {
            let step = (i32::from(other.x) - i32::from(place.x), i32::from(other.y) - i32::from(place.y));
            let (x, y, symbol) = match (step.0 / i32::from(across), step.1 / i32::from(down)) {
                (1, 0) => (place.right(), place.y + (height - 1) / 2, "─"),
                (0, 1) => (place.x + width / 2, place.bottom(), "│"),
                (1, 1) => (place.right(), place.bottom(), "╲"),
                (-1, 1) => (place.x - 1, place.bottom(), "╱"),
                _ => continue,
            };
            let symbol = if crossings.contains(&(x, y)) { "╳" } else { symbol };
            crossings.push((x, y));
            canvas.text(Rect::new(x, y, 3, 1), symbol, bold(180));
        }
    }
    if place_of(view.foreign().area()).is_none() {
        let news = format!(" & is in the {} ", view.foreign().area().name());
        canvas.text(cut_left(row(area, usize::from(area.height) - 1), 1).1, &news, HIS);
    }
}

fn draw_area(
    canvas: &mut Canvas<'_>,
    place: Rect,
    area: Area<'_>,
    state: &BoardState<'_>,
    you: &str,
    yours: Qualities,
) {
    let view = state.view::<Encounter>();
    let (is_yours, is_his) = (area == view.player().area(), area == view.foreign().area());
    canvas.paint(
        place,
        paper(if is_yours {
            17
        } else if is_his {
            53
        } else {
            236
        }),
    );
    canvas.hotspot(place, Input::Click(ROW, area.index() as u16));
    let lines = centred(place, place.width, 4);
    let name = super::pointed(area.name().as_str(), state, |action| match action {
        Action::Go(to) => to.matches(area.name().as_str()),
        other => other == Action::Wait && is_yours,
    });
    canvas.text_centre(row(lines, 0), &name, if is_yours || is_his { STRONG } else { TEXT });

    let favours = area.favours();
    let joined = |letters| {
        favours
            .iter()
            .map(|quality| quality.name().chars().take(letters).collect())
            .collect::<Vec<String>>()
            .join("+")
    };
    let favoured = [usize::MAX, 3].map(joined).into_iter().find(|text| text.len() < place.width.into());
    canvas.text_centre(
        row(lines, 1),
        &if favours.is_empty() { "nothing".into() } else { favoured.unwrap_or_else(|| joined(1)) },
        FAINT,
    );
    if !favours.is_empty() {
        let (yours, his) = (yours.sum_of(favours), view.foreign().qualities().sum_of(favours));
        let (sign, style) = match yours.cmp(&his) {
            Ordering::Greater => ('>', GOOD),
            Ordering::Equal => ('=', TEXT),
            Ordering::Less => ('<', BAD),
        };
        let spaced = format!("{yours} {sign} {his}");
        let odds = if spaced.len() <= place.width.into() { spaced } else { spaced.replace(' ', "") };
        canvas.text_centre(
            row(lines, 2),
            &odds,
            if state.evidence.contains(&area.cell()) { EVIDENCE } else { style },
        );
    }
    match (is_yours, is_his) {
        (true, true) => canvas.text_centre(row(lines, 3), "@ &", STRONG),
        (true, false) => canvas.text_centre(row(lines, 3), &format!("@ {you}"), YOURS),
        (false, true) => canvas.text_centre(row(lines, 3), &format!("& {}", view.foreign().name()), HIS),
        (false, false) => {}
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    #[test]
    fn every_house_shows_all_its_names_and_doors_in_the_smallest_terminal() {
        let area = Rect::new(0, 0, 49, 12);
        for seed in 0..200 {
            let game = fogbound_catalog::find("encounter").unwrap().generate("houses", seed).unwrap();
            let state = BoardState::live(&*game);
            let view = state.view::<Encounter>();
            let mut buffer = Buffer::empty(area);
            draw(&mut Canvas::new(&mut buffer, true), area, &state, "Elena", view.player().qualities());

            let inside = area.inner(ratatui::layout::Margin::new(1, 1));
            let drawn: String = inside.positions().map(|cell| buffer[cell].symbol()).collect();
            assert!(view.house().areas().all(|area| drawn.contains(area.name().as_str())), "{seed}");
            assert!(drawn.contains(view.foreign().name().as_str()), "{seed}");
            let door_ends: usize = view.house().areas().map(|area| area.doors().count()).sum();
            assert_eq!(drawn.matches(['─', '│', '╲', '╱']).count(), door_ends / 2, "{seed}");
        }
    }
}
