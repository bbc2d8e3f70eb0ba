//! A reallocation in the making.

use fogbound_catalog::games::encounter::{Points, Qualities, Quality};
use fogbound_engine::text;

use crate::boards::Reply;
use crate::input::{Input, Key, turned};

/// A click on a bar is on a row for its quality, and on a column for a part of the sum, out of this many.
pub(super) const CLICK_PARTS: u16 = 100;

pub(super) struct Editor {
    /// The draft when this quality was chosen. Each change starts from it, so a value can go up and come
    /// down again without the others losing their proportions.
    base: Qualities,
    draft: Qualities,
    pub(super) quality: Quality,
    pub(super) typed: String,
}

impl Editor {
    pub(super) const KEYS: [Key; 7] = [
        Key::group("↑↓", "quality"),
        Key::group("←→", "by 5"),
        Key::group("-+", "by 0.5"),
        Key::group("0-9", "type"),
        Key::letter("f", "all"),
        Key::enter("apply"),
        Key::escape("cancel"),
    ];

    pub(super) fn new(present: Qualities) -> Self {
        Self { base: present, draft: present, quality: Quality::ALL[0], typed: String::new() }
    }

    pub(super) fn draft(&self) -> Qualities {
        self.draft
    }

    pub(super) fn handle(&mut self, input: Input) -> Reply {
        let (value, sum) = (self.draft.get(self.quality).hundredths(), self.base.sum().hundredths());
        let wanted = match input {
            Input::Arrow(down, 0) => {
                self.choose(turned(self.quality as usize, down, Quality::ALL.len()));
                return Reply::Done;
            }
            Input::Char(typed @ ('0'..='9' | '.')) => return self.retype(format!("{}{typed}", self.typed)),
            Input::Backspace => {
                return self.retype(self.typed[..self.typed.len().saturating_sub(1)].to_owned());
            }
            Input::Arrow(_, right) => value.saturating_add_signed(500 * i32::from(right)),
            Input::Char('-') => value.saturating_sub(50),
            Input::Char('+' | '=') => value + 50,
            Input::Char('f') => sum,
            Input::Click(row @ ..5, parts) => {
                self.choose(row.into());
                (u64::from(sum) * u64::from(parts) / u64::from(CLICK_PARTS)) as u32
            }
            _ => return Reply::Pass,
        };
        self.typed.clear();
        self.draft =
            self.base.adjusted(self.quality, Points::from_hundredths(wanted.min(sum))).unwrap_or(self.draft);
        Reply::Done
    }

    fn choose(&mut self, index: usize) {
        if self.quality != Quality::ALL[index] {
            *self = Self { quality: Quality::ALL[index], ..Self::new(self.draft) };
        }
    }

    fn retype(&mut self, typed: String) -> Reply {
        let adjusted = match typed.as_str() {
            "" | "." => Ok(self.base),
            number => (number.parse().map_err(text::sentence))
                .and_then(|value| self.base.adjusted(self.quality, value).map_err(text::sentence)),
        };
        adjusted.map_or_else(Reply::Say, |draft| {
            (self.draft, self.typed) = (draft, typed);
            Reply::Done
        })
    }
}
