//! Drawing that is clipped, and remembers what can be clicked.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use crate::input::{Input, Key};
use crate::look::{self, ACCENT, BAND, FAINT, LINE, SELECTED, STRONG, TEXT};

const KEPT_FOR_LABEL: u16 = 12;

/// Places on the screen, and what a click there means. Later ones lie on top.
#[derive(Default)]
pub(crate) struct Hotspots(Vec<(Rect, Input)>);

impl Hotspots {
    pub(crate) fn at(&self, position: Position) -> Option<Input> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, input)| input)
    }
}

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(crate) hotspots: Hotspots,
    /// The keys at the bottom of the screen.
    pub(crate) keys: Vec<Key>,
    /// Whether the drawing will be reduced to ASCII, for art that needs another design then.
    pub(crate) is_ascii: bool,
}

/// Line `index` of `area`. It is empty if there is no such line.
pub(crate) fn row(area: Rect, index: usize) -> Rect {
    let y = area.y.saturating_add(index.try_into().unwrap_or(u16::MAX));
    Rect::new(area.x, y, area.width, 1).intersection(area)
}

/// The first `width` columns of `area`, and the rest.
pub(crate) fn cut_left(area: Rect, width: u16) -> (Rect, Rect) {
    let width = width.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// The first `height` lines of `area`, and the rest.
pub(crate) fn cut_top(area: Rect, height: u16) -> (Rect, Rect) {
    let height = height.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Which `room` of `length` things to show, so that `focus` is near the middle.
pub(crate) fn window(focus: usize, length: usize, room: usize) -> Range<usize> {
    let start = focus.saturating_sub(room / 2).min(length.saturating_sub(room));
    start..length.min(start + room)
}

pub(crate) fn wrapped(text: &str, width: u16) -> Vec<String> {
    // A coordinate such as "(3, 4)" stays on one line.
    let mut is_inside = false;
    let glue = |character| {
        is_inside = character == '(' || is_inside && matches!(character, '0'..='9' | ',' | ' ');
        if is_inside && character == ' ' { '\u{a0}' } else { character }
    };
    let glued: String = text.chars().map(glue).collect();
    textwrap::wrap(&glued, usize::from(width.max(1))).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

pub(crate) fn width_of(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, is_ascii: bool) -> Self {
        buffer.set_style(buffer.area, look::PAGE);
        Self { buffer, hotspots: Hotspots::default(), keys: Vec::new(), is_ascii }
    }

    pub(crate) fn paint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub(crate) fn hotspot(&mut self, area: Rect, input: Input) {
        self.hotspots.0.push((area, input));
    }

    /// Makes what has been drawn in `area` deaf to clicks.
    pub(crate) fn clear_hotspots(&mut self, area: Rect) {
        self.hotspots.0.retain(|(spot, _)| !spot.intersects(area));
    }

    /// Writes at the top left of `area`, and gives the room left on that line.
    pub(crate) fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return area;
        }
        let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
        if width_of(text) > area.width && area.width > 3 && end == area.right() && text.is_ascii() {
            self.buffer[(end - 1, area.y)].set_char('…');
        }
        cut_left(area, end - area.x).1
    }

    /// Writes at the top right of `area`, and gives the room left before it.
    pub(crate) fn text_right(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let (before, place) = cut_left(area, area.width.saturating_sub(width_of(text)));
        self.text(place, text, style);
        before
    }

    pub(crate) fn text_centre(&mut self, area: Rect, text: &str, style: Style) {
        self.text(cut_left(area, area.width.saturating_sub(width_of(text)) / 2).1, text, style);
    }

    /// Wraps `text` into `area`, and gives the room left below.
    pub(crate) fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let lines = wrapped(text, area.width);
        for (index, line) in lines.iter().enumerate() {
            self.text(row(area, index), line, style);
        }
        cut_top(area, lines.len().try_into().unwrap_or(u16::MAX)).1
    }

    /// Clears and frames `area`, and gives its inside.
    pub(crate) fn frame(&mut self, area: Rect, title: &str) -> Rect {
        Clear.render(area, self.buffer);
        self.clear_hotspots(area);
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(LINE)
            .style(look::PAGE)
            .render(area, self.buffer);
        if !title.is_empty() {
            self.text(row(area, 0).inner(Margin::new(1, 0)), &format!(" {title} "), ACCENT);
        }
        area.inner(Margin::new(1, 1))
    }

    /// A frame with a column of padding on each side.
    pub(crate) fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.frame(area, title).inner(Margin::new(1, 0))
    }

    /// Writes on the bottom line of the frame around `area`, at the right.
    pub(crate) fn footnote(&mut self, area: Rect, text: &str, style: Style) {
        let bottom = row(area, usize::from(area.height).saturating_sub(1));
        self.text_right(bottom.inner(Margin::new(1, 0)), &format!(" {text} "), style);
    }

    /// A bar that is `part` of `whole` full. Anything above nothing shows.
    pub(crate) fn gauge(&mut self, area: Rect, part: u32, whole: u32, style: Style) {
        let full = (u64::from(part.min(whole)) * u64::from(area.width)).div_ceil(whole.max(1).into());
        let rest = self.text(area, &"■".repeat(full as usize), style);
        self.text(rest, &"·".repeat(rest.width.into()), LINE);
    }

    /// A line of a list that can be chosen.
    pub(crate) fn choice(&mut self, area: Rect, index: usize, is_selected: bool, label: &str, note: &str) {
        let (style, marker) = if is_selected { (SELECTED, "▸") } else { (TEXT, " ") };
        self.paint(area, style);
        // However long the note is, the start of the label shows.
        let (kept, shared) = cut_left(area, (width_of(label) + 2).min(KEPT_FOR_LABEL));
        let rest = self.text_right(shared, &format!("  {note} "), if is_selected { style } else { FAINT });
        self.text(Rect { width: kept.width + rest.width, ..area }, &format!("{marker} {label}"), style);
        self.hotspot(area, Input::Choose(index));
    }

    /// Draws a title above and two lines of keys below, and gives the room between.
    pub(crate) fn page(&mut self, title: &str, aside: &str, keys: [&[Key]; 2]) -> Rect {
        let (top, rest) = cut_top(self.buffer.area, 1);
        let (body, bottom) = cut_top(rest, rest.height.saturating_sub(2));
        self.keys = keys.concat();
        self.paint(top, BAND);
        self.paint(bottom, BAND);
        let rest = self.text(top.inner(Margin::new(1, 0)), title, STRONG);
        self.text_right(cut_left(rest, 2).1, aside, FAINT);
        for (index, keys) in keys.into_iter().enumerate() {
            let mut rest = cut_left(row(bottom, index), 1).1;
            for key in keys {
                let after = self.text(rest, key.label, ACCENT);
                let after = self.text(after, &format!(" {}", key.does), TEXT);
                if let Some(input) = key.input {
                    self.hotspot(cut_left(rest, rest.width - after.width).0, input);
                }
                rest = cut_left(after, 2).1;
            }
        }
        body
    }

    pub(crate) fn area(&self) -> Rect {
        self.buffer.area
    }
}
