//! What the player can press or click.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// The most characters in a field: room for the longest link, with its site.
pub(crate) const MAX_TYPED: usize = fogbound_app::MAX_LINK_LENGTH + 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// An arrow key, as a step in rows and columns.
    Arrow(i8, i8),
    /// The mouse wheel, which scrolls lists and never makes a move. Up is -1.
    Wheel(i8),
    /// Page Up is -1.
    Page(i8),
    First,
    Last,
    Char(char),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    /// Shift-Tab.
    BackTab,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Redraw,
    /// A click on a line of a list.
    Choose(usize),
    /// A click on a cell of a board, by row and column.
    Click(u16, u16),
    /// The same with the right button.
    RightClick(u16, u16),
    /// The mouse has moved onto a cell with its left button down.
    Drag(u16, u16),
}

impl Input {
    pub(crate) fn of_key(key: &KeyEvent) -> Option<Self> {
        if key.kind == KeyEventKind::Release {
            return None;
        }
        // AltGr arrives on Windows as both, and types an ordinary character.
        let is_chord =
            key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
        let code = match key.code {
            KeyCode::Char(letter) if is_chord => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        let key = KeyEvent { code, modifiers: key.modifiers - KeyModifiers::SHIFT, ..*key };
        Some(match key.code {
            KeyCode::Char('z') if key.modifiers == KeyModifiers::CONTROL => Self::Suspend,
            KeyCode::Char('l') if key.modifiers == KeyModifiers::CONTROL => Self::Redraw,
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => Self::Interrupt,
            KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => Self::Backspace,
            KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => Self::Enter,
            KeyCode::Char(_) if is_chord => return None,
            KeyCode::Char(character) => Self::Char(character),
            KeyCode::Up => Self::Arrow(-1, 0),
            KeyCode::Down => Self::Arrow(1, 0),
            KeyCode::Left => Self::Arrow(0, -1),
            KeyCode::Right => Self::Arrow(0, 1),
            KeyCode::PageUp => Self::Page(-1),
            KeyCode::PageDown => Self::Page(1),
            KeyCode::Home => Self::First,
            KeyCode::End => Self::Last,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            _ => return None,
        })
    }

    /// What it means where no text is being typed: `hjkl` are arrows, and the space bar is Enter. A terminal cannot
    /// tell Shift from Caps Lock, so a capital letter is the same as a small one.
    pub(crate) fn as_command(self) -> Self {
        match self {
            Self::Char(capital @ 'A'..='Z') => Self::Char(capital.to_ascii_lowercase()).as_command(),
            Self::Char('h') => Self::Arrow(0, -1),
            Self::Char('j') => Self::Arrow(1, 0),
            Self::Char('k') => Self::Arrow(-1, 0),
            Self::Char('l') => Self::Arrow(0, 1),
            Self::Char(' ') => Self::Enter,
            other => other,
        }
    }

    /// Where this takes the selection in a list of `length` lines, if it moves it.
    pub(crate) fn moved(self, selected: usize, length: usize) -> Option<usize> {
        let moved = match self {
            Self::Arrow(rows, 0) | Self::Wheel(rows) => selected.saturating_add_signed(rows.into()),
            Self::Page(pages) => selected.saturating_add_signed(10 * isize::from(pages)),
            Self::First => 0,
            Self::Last => length,
            _ => return None,
        };
        Some(moved.min(length.saturating_sub(1)))
    }
}

/// The place `step` on from `index`, in a list whose ends meet.
pub(crate) fn turned(index: usize, step: i8, length: usize) -> usize {
    (index + length).wrapping_add_signed(step.into()) % length
}

/// A key as the bottom of the screen shows it. Clicking it is the same as pressing it.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub(crate) label: &'static str,
    pub(crate) does: &'static str,
    pub(crate) input: Option<Input>,
    /// More on it, for Help.
    pub(crate) about: &'static str,
}

impl Key {
    pub(crate) const CHOOSE: Self = Self::group("↑↓", "choose");
    pub(crate) const BACK: Self = Self::escape("back");
    pub(crate) const HELP: Self = Self::letter("?", "help");
    pub(crate) const QUIT: Self = Self::letter("q", "quit");
    pub(crate) const LABELS: Self =
        Self::letter("a", "labels").explained("name the squares A1 to J10, or by numbers from 0");

    /// `label` is one ASCII character.
    pub(crate) const fn letter(label: &'static str, does: &'static str) -> Self {
        Self { label, does, input: Some(Input::Char(label.as_bytes()[0] as char)), about: "" }
    }

    pub(crate) const fn enter(does: &'static str) -> Self {
        Self { label: "Enter", does, input: Some(Input::Enter), about: "" }
    }

    pub(crate) const fn escape(does: &'static str) -> Self {
        Self { label: "Esc", does, input: Some(Input::Escape), about: "" }
    }

    pub(crate) const fn tab(does: &'static str) -> Self {
        Self { label: "Tab", does, input: Some(Input::Tab), about: "" }
    }

    /// Several keys, which no one click can stand for.
    pub(crate) const fn group(label: &'static str, does: &'static str) -> Self {
        Self { label, does, input: None, about: "" }
    }

    pub(crate) const fn explained(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_and_chords_are_not_presses() {
        let key =
            |modifiers, kind| Input::of_key(&KeyEvent::new_with_kind(KeyCode::Char('u'), modifiers, kind));
        assert_eq!(key(KeyModifiers::NONE, KeyEventKind::Press), Some(Input::Char('u')));
        assert_eq!(key(KeyModifiers::NONE, KeyEventKind::Release), None);
        assert_eq!(key(KeyModifiers::CONTROL, KeyEventKind::Press), None);
    }
}
