//! What the screens with a board share: the board at the left, and its status and a log at the right.

use fogbound_app::{GameView, Stars};
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::boards::{Board, BoardState};
use crate::canvas::{Canvas, centred, cut_left, cut_top, row, wrapped};
use crate::input::{Input, Key};
use crate::look::{ACCENT, FAINT, TEXT, WARN};

/// The board's place, and the column beside it.
pub(super) fn split(body: Rect) -> (Rect, Rect) {
    let body = centred(body, 170, body.height);
    cut_left(body, body.width - (31 + (body.width - 80) / 3).min(48))
}

/// Draws a board and its status, and gives the room that is left for words. Below a wide board, that is at least `lines`.
pub(super) fn draw_board(
    canvas: &mut Canvas<'_>,
    body: Rect,
    board: &mut dyn Board,
    state: &BoardState<'_>,
    lines: u16,
) -> Rect {
    if board.is_wide(state) {
        let spare = body.height.saturating_sub(21) / 4;
        let (place, below) = cut_top(centred(body, 200, body.height), body.height - lines - spare);
        board.draw(canvas, place, state);
        return below;
    }
    let (place, side) = split(body);
    board.draw(canvas, place, state);
    if board.status_height(state) == 0 {
        return side;
    }
    let (status, log) = cut_top(side, board.status_height(state) + 2);
    let inside = canvas.panel(status, "");
    board.draw_status(canvas, inside, state);
    log
}

pub(super) fn title(game: &GameView) -> String {
    game.level_name().map_or_else(|| game.title.to_owned(), |level| format!("{} · {level}", game.title))
}

pub(super) fn stars(stars: &Stars) -> [(String, Style); 2] {
    [(stars.line("\u{a0}"), WARN), (stars.words.clone(), TEXT)]
}

/// Lines for a verdict with its reasons, and their frame, below a wide board.
pub(super) const VERDICT_LINES: u16 = 8;

/// The events so far, newest last.
#[derive(Default)]
pub(super) struct Log {
    /// One for each move.
    entries: Vec<String>,
    /// Lines down from where it opens.
    scrolled: isize,
}

impl Log {
    pub(super) const KEYS: Key = Key::group("PgUp PgDn", "scroll the log");

    pub(super) fn new(entries: Vec<String>) -> Self {
        Self { entries, scrolled: 0 }
    }

    /// Tells whether `input` was for the log.
    pub(super) fn scroll(&mut self, input: Input) -> bool {
        let lines = match input {
            Input::Page(pages) => 6 * isize::from(pages),
            Input::Wheel(lines) => lines.into(),
            _ => return false,
        };
        self.scrolled += lines;
        true
    }

    /// `notes` come after the events. If they don't all fit, it is their start that shows.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        title: &str,
        notes: &[(String, Style)],
    ) {
        let inside = canvas.panel(area, title);
        let styled =
            |text: &str, style| wrapped(text, inside.width).into_iter().map(move |line| (line, style));
        let style_of = |number| if number == self.entries.len() { TEXT } else { FAINT };
        let events = self.entries.iter().zip(1..).flat_map(|(text, number)| styled(text, style_of(number)));
        let mut lines: Vec<_> = events.collect();
        let noted: Vec<_> = notes.iter().flat_map(|(text, style)| styled(text, *style)).collect();
        let room = usize::from(inside.height);
        let events = lines.len();
        lines.extend(noted);
        let last = lines.len().saturating_sub(room);
        let first = events.min(last).saturating_add_signed(self.scrolled).min(last);
        self.scrolled = first.cast_signed() - events.min(last).cast_signed();
        if first < last {
            let bottom = cut_left(row(area, usize::from(area.height) - 1), area.width - 1).0;
            canvas.text_right(bottom, " PgDn: more ", ACCENT);
            canvas.hotspot(bottom, Input::Page(1));
        }
        let shown = lines.iter().skip(first).take(room);
        for (index, (line, style)) in shown.enumerate() {
            canvas.text(row(inside, index), line, *style);
        }
    }
}
