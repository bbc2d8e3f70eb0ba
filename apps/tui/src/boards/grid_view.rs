//! A grid of cells with labelled axes, as large as fits, that scrolls if even the smallest does not.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use crate::canvas::{Canvas, centred, window};
use crate::input::Input;
use crate::look::{ACCENT, FAINT, bold, paper};

/// Widths and heights of a cell, the largest first.
const SIZES: [(u16, u16); 7] = [(9, 4), (7, 3), (5, 2), (4, 2), (5, 1), (4, 1), (3, 1)];

/// What to call a row, and a column.
pub(super) type Labels<'a> = [&'a dyn Fn(u16) -> String; 2];

pub(super) const NUMBERS: Labels<'static> = [&|row| row.to_string(), &|col| col.to_string()];

pub(super) struct GridView {
    /// The cells' place on the screen, without the axes.
    area: Rect,
    size: (u16, u16),
    rows: Range<u16>,
    cols: Range<u16>,
}

impl GridView {
    /// Draws the axes for the part around `focus` of a grid of `rows` and `cols`.
    pub(super) fn draw(
        canvas: &mut Canvas<'_>,
        area: Rect,
        (rows, cols): (u16, u16),
        focus: (u16, u16),
        labels: &Labels<'_>,
    ) -> Self {
        let margin = labels[0](rows - 1).len() as u16 + 1;
        let room = (area.width.saturating_sub(margin), area.height.saturating_sub(1));
        let fits = |&(width, height): &(u16, u16)| width * cols <= room.0 && height * rows <= room.1;
        let size = SIZES.into_iter().find(fits).unwrap_or(SIZES[SIZES.len() - 1]);
        let part = |focus: u16, length: u16, room: u16| {
            let Range { start, end } = window(focus.into(), length.into(), room.into());
            start as u16..end as u16
        };
        let (shown_rows, shown_cols) =
            (part(focus.0, rows, room.1 / size.1), part(focus.1, cols, room.0 / size.0));
        let (width, height) = (shown_cols.len() as u16 * size.0, shown_rows.len() as u16 * size.1);
        let whole = centred(area, width + margin, height + 1);
        let area = Rect::new(whole.x + margin, whole.y + 1, width, height);
        let grid_view = Self { area, size, rows: shown_rows, cols: shown_cols };
        grid_view.draw_axes(canvas, whole, (rows, cols), labels);
        grid_view
    }

    /// An arrow stands in for the number at an edge that has more beyond it.
    fn draw_axes(&self, canvas: &mut Canvas<'_>, whole: Rect, (rows, cols): (u16, u16), labels: &Labels<'_>) {
        let label = |axis: usize, index: u16, shown: &Range<u16>, length: u16, [before, after]: [&str; 2]| {
            match index {
                1.. if index == shown.start => (before.to_owned(), ACCENT),
                _ if index + 1 == shown.end && shown.end < length => (after.to_owned(), ACCENT),
                _ => (labels[axis](index), FAINT),
            }
        };
        for row in self.rows.clone() {
            let (text, style) = label(0, row, &self.rows, rows, ["↑", "↓"]);
            let y = self.place(row, self.cols.start).y + (self.size.1 - 1) / 2;
            canvas.text_right(Rect::new(whole.x, y, self.area.x - whole.x - 1, 1), &text, style);
        }
        for col in self.cols.clone() {
            let (text, style) = label(1, col, &self.cols, cols, ["←", "→"]);
            if text.len() < self.size.0.into() || !text.is_ascii() || col % 2 == 0 {
                let place = Rect { y: whole.y, height: 1, ..self.place(self.rows.start, col) };
                canvas.text_centre(
                    Rect { width: place.width.max(text.chars().count() as u16), ..place },
                    &text,
                    style,
                );
            }
        }
    }

    fn place(&self, row: u16, col: u16) -> Rect {
        let (width, height) = self.size;
        let (x, y) = ((col - self.cols.start) * width, (row - self.rows.start) * height);
        Rect::new(self.area.x + x, self.area.y + y, width, height)
    }

    pub(super) fn shows(&self, row: u16, col: u16) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    /// Calls `draw` with the row, the column and the place of each cell in view, and makes it clickable.
    pub(super) fn each(
        &self,
        canvas: &mut Canvas<'_>,
        mut draw: impl FnMut(&mut Canvas<'_>, u16, u16, Rect),
    ) {
        for row in self.rows.clone() {
            for col in self.cols.clone() {
                canvas.hotspot(self.place(row, col), Input::Click(row, col));
                draw(canvas, row, col, self.place(row, col));
            }
        }
    }
}

/// The three characters at the middle of a cell: the one before its symbol, that, and the one after.
pub(crate) fn slots(cell: Rect) -> [Rect; 3] {
    let (x, y) = (cell.x + (cell.width - 3) / 2, cell.y + (cell.height - 1) / 2);
    [0, 1, 2].map(|offset| Rect::new(x + offset, y, 1, 1))
}

/// Why a cell stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointer {
    Cursor,
    Hint,
    Played,
}

impl Pointer {
    /// The first of these that is on a cell.
    pub(super) fn first_of(is_cursor: bool, is_hint: bool, is_played: bool) -> Option<Self> {
        let all = [(is_cursor, Self::Cursor), (is_hint, Self::Hint), (is_played, Self::Played)];
        all.into_iter().find_map(|(is_here, pointer)| is_here.then_some(pointer))
    }

    /// `has_room` is false where the opening bracket would cover a part of the cell's symbol.
    pub(super) fn draw(self, canvas: &mut Canvas<'_>, cell: Rect, has_room: bool) {
        let (open, close, loud) = match self {
            Self::Cursor => ("[", "]", bold(226)),
            Self::Hint => ("<", ">", bold(123)),
            Self::Played => ("(", ")", bold(218)),
        };
        let line = Rect { x: cell.x, width: cell.width, ..slots(cell)[0] };
        canvas.text(line, if has_room { open } else { "" }, loud);
        canvas.text_right(line, close, loud);
        canvas.paint(cell, loud.patch(paper(16)).add_modifier(Modifier::REVERSED));
    }
}

/// `(row, col)` after a step that stops at the edges of a grid.
pub(super) fn stepped(
    (row, col): (u16, u16),
    (down, right): (i8, i8),
    (rows, cols): (u16, u16),
) -> (u16, u16) {
    (
        row.saturating_add_signed(down.into()).min(rows - 1),
        col.saturating_add_signed(right.into()).min(cols - 1),
    )
}
