//! A list of things to do, each with a line about it.

use fogbound_engine::text;
use fogbound_store::LocalService;
use ratatui::layout::Rect;

use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row, window, wrapped};
use crate::input::{Input, Key};
use crate::look::{BAD, FAINT};

type Act = Box<dyn Fn(&mut LocalService) -> Result<Go, String>>;

pub(super) struct Choice {
    label: String,
    note: String,
    about: String,
    act: Act,
}

impl Choice {
    pub(super) fn new(
        label: impl Into<String>,
        about: impl Into<String>,
        act: impl Fn(&mut LocalService) -> Result<Go, String> + 'static,
    ) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), act: Box::new(act) }
    }

    /// Adds a few words at the right of its line.
    pub(super) fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

pub(super) struct Menu {
    title: String,
    topic: Option<&'static str>,
    choices: Vec<Choice>,
    selected: usize,
    pub(super) error: Option<String>,
}

impl Menu {
    pub(super) const WIDTH: u16 = 62;

    pub(super) fn new(title: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { title: title.into(), topic: None, choices, selected: 0, error: None }
    }

    pub(super) fn selecting(self, selected: Option<usize>) -> Self {
        Self { selected: selected.unwrap_or(0), ..self }
    }

    /// Selects the choice that has this label, or else the first.
    pub(super) fn selecting_label(self, label: &str) -> Self {
        let selected = self.choices.iter().position(|choice| choice.label == label);
        self.selecting(selected)
    }

    /// Takes the place of this menu. The selection stays, unless the first choice has something new to offer.
    pub(super) fn renew(&mut self, next: Self) {
        let first =
            |menu: &Self| menu.choices.first().map(|choice| (choice.note.clone(), choice.about.clone()));
        let selected = (first(self) == first(&next)).then_some(self.selected);
        *self = next.selecting(selected);
    }

    pub(super) fn about(self, game: &'static str) -> Self {
        Self { topic: Some(game), ..self }
    }

    pub(super) fn push(self) -> Result<Go, String> {
        Ok(Go::Push(Box::new(self)))
    }

    /// The lines that it would like: its frame, its choices and at least three for words.
    pub(super) fn height(&self) -> u16 {
        self.choices.len() as u16 + 2 + self.lines_of_words().max(3)
    }

    /// Enough for any choice, so that the list stays still while the selection moves.
    fn lines_of_words(&self) -> u16 {
        let abouts = self.choices.iter().map(|choice| wrapped(&choice.about, Self::WIDTH - 4).len() as u16);
        abouts.chain(self.error.as_ref().map(|_| 3)).max().unwrap_or(0)
    }

    pub(super) fn draw_in(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let room = area.height.saturating_sub(self.lines_of_words());
        let (list, below) = cut_top(area, room.min(self.choices.len() as u16 + 2));
        let inside = canvas.frame(list, &self.title);
        let shown = window(self.selected, self.choices.len(), inside.height.into());
        if shown.end < self.choices.len() {
            canvas.footnote(list, "↓ more", FAINT);
        }
        for (line, index) in shown.enumerate() {
            let Choice { label, note, .. } = &self.choices[index];
            canvas.choice(row(inside, line), index, index == self.selected, label, note);
        }
        match &self.error {
            Some(error) => {
                canvas.paragraph(Rect { x: 1, width: canvas.area().width - 2, ..below }, error, BAD)
            }
            None => canvas.paragraph(
                centred(below, below.width - 4, below.height),
                &self.choices[self.selected].about,
                FAINT,
            ),
        };
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [Key::CHOOSE, Key::enter("open"), Key::BACK, Key::HELP, Key::QUIT];
        let body = canvas.page("Fogbound", "", [&[], &keys]);
        self.draw_in(canvas, centred(body, Self::WIDTH, self.height()));
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.error = None;
        if let Some(selected) = input.moved(self.selected, self.choices.len()) {
            self.selected = selected;
            return Go::Stay;
        }
        self.selected = match input {
            Input::Choose(index) => index,
            Input::Enter => self.selected,
            _ => return Go::Pass,
        };
        (self.choices[self.selected].act)(service).unwrap_or_else(|error| {
            self.error = Some(text::sentence(error));
            Go::Stay
        })
    }

    fn topic(&self) -> Option<&'static str> {
        self.topic
    }
}
