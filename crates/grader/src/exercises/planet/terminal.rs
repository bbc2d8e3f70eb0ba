//! Drawing lines as a terminal does, and spelling the result in one way, so that lines that look alike are equal.

use std::num::NonZeroU16;

use anstyle::{Ansi256Color, Color, Effects, RgbColor, Style};

/// Each line costs the terminal's width, so this bounds the time that a flood of short lines takes.
const MAX_LINES: usize = 20_000;
const RESET: &str = "\x1b[0m";

/// It draws one line at a time. Only the colours are carried from a line to the next.
pub(super) struct Terminal {
    parser: vt100::Parser,
    lines_left: usize,
}

impl Terminal {
    /// One that has room for a board of `cols` cells, even with tabs between them, and for any message.
    pub(super) fn new(cols: usize) -> Self {
        let size = |count: usize| NonZeroU16::new(count as u16).expect("a map has at most 1,024 columns");
        // The second row takes what does not fit on the first.
        Self { parser: vt100::Parser::new(size(2), size(8 * cols + 120), 0), lines_left: MAX_LINES }
    }

    /// `line` as it looks. One that cannot be drawn on a row of its own is left as it is.
    pub(super) fn draw(&mut self, line: &str) -> String {
        if self.lines_left == 0 || !keeps_to_its_row(line) {
            return line.to_owned();
        }
        self.lines_left -= 1;
        let text = line.trim_end_matches('\n');
        // Erasing would paint the row in the current colours, so they are saved and restored around it.
        self.parser.process(b"\x1b[H\x1b7\x1b[m\x1b[2K\x1b8");
        self.parser.process(text.as_bytes());
        let screen = self.parser.screen();
        let (row, cursor) = screen.cursor_position();
        if row > 0 {
            return line.to_owned();
        }
        let cell = |col| screen.cell(0, col).expect("the column is on the screen");
        let last_seen = (0..screen.size().1.get()).rfind(|&col| !is_unseen(cell(col)));
        let mut length = last_seen.map_or(0, |col| col + 1);
        // The spaces after a prompt show, as the player types after them.
        if text == line {
            length = length.max(cursor.min(screen.size().1.get()));
        }
        spell((0..length).map(cell)) + &line[text.len()..]
    }

    /// Colours that are still on after the `last` line spill over into the shell, so its reset is taken back.
    pub(super) fn finish(self, last: &mut String) {
        let screen = self.parser.screen();
        let is_reset = [screen.fgcolor(), screen.bgcolor()] == [vt100::Color::Default; 2];
        if !is_reset && let Some(reset) = last.rfind(RESET) {
            last.replace_range(reset..reset + RESET.len(), "");
        }
    }
}

/// The escape codes in `line`, each up to its letter.
pub(super) fn codes(line: &str) -> impl Iterator<Item = &str> {
    line.split('\x1b')
        .skip(1)
        .map(|rest| rest.split_inclusive(|sign: char| sign.is_ascii_alphabetic()).next().unwrap_or_default())
}

/// Other codes can change lines that are already drawn, or make a few bytes cost much work.
pub(super) fn keeps_to_its_row(line: &str) -> bool {
    const COLOUR_ERASE_OR_SIDEWAYS: [char; 5] = ['m', 'K', 'C', 'D', 'G'];
    const CURSOR_OR_CHARACTER_SET: [&str; 3] = ["[?25l", "[?25h", "(B"];
    let is_numbers = |text: &str| text.chars().all(|sign| sign.is_ascii_digit() || ";:".contains(sign));
    codes(line).all(|code| {
        let numbers = code.strip_prefix('[').and_then(|rest| rest.strip_suffix(COLOUR_ERASE_OR_SIDEWAYS));
        numbers.is_some_and(is_numbers) || CURSOR_OR_CHARACTER_SET.contains(&code)
    })
}

fn is_blank(cell: &vt100::Cell) -> bool {
    !cell.has_contents() || cell.contents().chars().all(char::is_whitespace)
}

fn is_unseen(cell: &vt100::Cell) -> bool {
    is_blank(cell) && !cell.is_wide_continuation() && on_a_blank(style_of(cell)).is_plain()
}

fn style_of(cell: &vt100::Cell) -> Style {
    let (mut ink, mut paper) = (colour(cell.fgcolor()), colour(cell.bgcolor()));
    let mut is_inverse = cell.inverse();
    // The terminal's own two colours have no code that puts one in the place of the other.
    if is_inverse && ink.is_some() && (paper.is_some() || is_blank(cell)) {
        (ink, paper, is_inverse) = (paper, ink, false);
    }
    let effects = Effects::new()
        .set(Effects::BOLD, cell.bold())
        .set(Effects::DIMMED, cell.dim())
        .set(Effects::ITALIC, cell.italic())
        .set(Effects::UNDERLINE, cell.underline())
        .set(Effects::INVERT, is_inverse);
    Style::new().fg_color(ink).bg_color(paper).effects(effects)
}

fn colour(colour: vt100::Color) -> Option<Color> {
    match colour {
        vt100::Color::Default => None,
        vt100::Color::Idx(index) => Some(Ansi256Color(index).into_ansi().map_or(index.into(), Color::from)),
        vt100::Color::Rgb(red, green, blue) => Some(RgbColor(red, green, blue).into()),
    }
}

/// As much of `style` as can be seen where there is no letter.
fn on_a_blank(style: Style) -> Style {
    let effects = style.get_effects();
    if effects.contains(Effects::UNDERLINE) || effects.contains(Effects::INVERT) {
        return style;
    }
    Style::new().bg_color(style.get_bg_color())
}

/// A code is written only where the look changes.
fn spell<'a>(cells: impl Iterator<Item = &'a vt100::Cell>) -> String {
    let mut spelling = String::new();
    let mut current = Style::new();
    for cell in cells.filter(|cell| !cell.is_wide_continuation()) {
        let mut style = style_of(cell);
        if is_blank(cell) {
            style = if on_a_blank(style) == on_a_blank(current) { current } else { on_a_blank(style) };
        }
        if style != current {
            // The handout joins the numbers into one code.
            spelling += &format!("{current:#}{style}").replace("m\x1b[", ";");
            current = style;
        }
        spelling += if is_blank(cell) { " " } else { cell.contents() };
    }
    format!("{spelling}{current:#}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "0 \x1b[1;32;42m \x1b[1;31mA\x1b[1;32;42m \x1b[0m   x\n";

    fn draw(output: &str) -> String {
        let mut terminal = Terminal::new(2);
        let mut lines: Vec<_> = output.split_inclusive('\n').map(|line| terminal.draw(line)).collect();
        terminal.finish(lines.last_mut().unwrap());
        lines.concat()
    }

    #[test]
    fn lines_that_look_alike_are_spelled_alike() {
        for line in [
            LINE,
            "0 \x1b[42m \x1b[31m\x1b[01mA \x1b[m   x   \n",
            "0 \x1b[48;5;2m \x1b[38;5;1;1mA\x1b[2;97m \x1b[49m   \x1b[22;39mx\n",
            "0 \x1b[7;32m \x1b[1;41mA\x1b[0;42m \x1b(B\x1b[m\tx\x1b[K\n",
            "\x1b[?25l1\r0\x1b[C\x1b[1;31;42m B\x08A \x1b[0;0m\x1b[9Gx\n",
        ] {
            assert_eq!(draw(line), "0 \x1b[42m \x1b[0;1;31;42mA \x1b[0m   x\n", "{line:?}");
        }
    }

    #[test]
    fn whatever_can_be_seen_is_kept() {
        for (right, wrong) in [
            ("31m", "91m"),
            ("1;31m", "22;31m"),
            ("42m \x1b[0m", "44m \x1b[0m"),
            ("42m \x1b[0m", "42;4m \x1b[0m"),
            ("x\n", "x\x1b[41m \x1b[0m\n"),
            ("x\n", "x\x1b[41m\n"),
            ("0 ", "\x1b[2J0 "),
            ("0 ", " 0 "),
        ] {
            assert_ne!(draw(&LINE.replace(right, wrong)), draw(LINE), "{wrong:?}");
        }
        assert_eq!(draw("\x1b[41ma\nb\x1b[0m\n"), "\x1b[41ma\x1b[0m\n\x1b[41mb\x1b[0m\n");
        assert_eq!(draw("Move: "), "Move: ");
    }

    #[test]
    fn what_would_cost_much_to_draw_is_left_as_it_is() {
        for line in ["x\x1b[99b\n", "x\x1b[9\x009b\n", &format!("{} \n", "x".repeat(999))] {
            assert_eq!(draw(line), line);
        }
        assert!(draw(&"x \n".repeat(MAX_LINES + 1)).ends_with("x\nx \n"));
    }
}
