//! The palette, and what becomes of a drawing without colour or without Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

/// The 256-colour palette looks the same in nearly every terminal, whatever its theme.
pub(crate) const fn ink(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

pub(crate) const fn bold(index: u8) -> Style {
    ink(index).add_modifier(Modifier::BOLD)
}

pub(crate) const fn paper(index: u8) -> Style {
    Style::new().bg(Color::Indexed(index))
}

pub(crate) const PAGE: Style = ink(252).bg(Color::Indexed(233));
pub(crate) const BAND: Style = paper(235);
pub(crate) const TEXT: Style = ink(252);
pub(crate) const STRONG: Style = bold(231);
pub(crate) const FAINT: Style = ink(246);
pub(crate) const LINE: Style = ink(240);
pub(crate) const ACCENT: Style = bold(116);
pub(crate) const GOOD: Style = bold(114);
pub(crate) const WARN: Style = bold(221);
pub(crate) const BAD: Style = bold(210);
/// What a hint or a verdict reasons from. The line shows without colour too.
pub(crate) const EVIDENCE: Style = bold(231).bg(Color::Indexed(94)).add_modifier(Modifier::UNDERLINED);
pub(crate) const SELECTED: Style = ACCENT.bg(Color::Indexed(233)).add_modifier(Modifier::REVERSED);

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) colour: bool,
    pub(crate) ascii: bool,
}

impl Look {
    /// Screens draw one way, and this takes away what the terminal lacks.
    pub(crate) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if !self.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.ascii
                && let Some(plain) = cell.symbol().chars().next().and_then(in_ascii)
            {
                cell.set_char(plain);
            }
        }
    }
}

/// The stand-in for a character that we draw with. The letters of users' names have none, and are kept.
fn in_ascii(drawn: char) -> Option<char> {
    Some(match drawn {
        '─' | '−' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '█' | '▓' | '▲' | '■' | '▀' | '▄' => '#',
        '·' | '░' | '…' => '.',
        '○' => 'o',
        '•' => '\'',
        '↑' => '^',
        '↓' => 'v',
        '←' => '<',
        '→' | '▸' => '>',
        '╱' => '/',
        '╲' => '\\',
        '╳' | '×' => 'x',
        '♥' | '◆' | '✓' | '★' => '*',
        '☆' => 'x',
        '▁' | '▂' => '_',
        '▃' | '▅' => '=',
        '▆' | '▇' => '#',
        _ => return None,
    })
}
