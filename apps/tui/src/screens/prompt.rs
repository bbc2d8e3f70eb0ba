//! Asking for a line of text.

use fogbound_engine::text;
use fogbound_store::LocalService;
use ratatui::layout::Rect;

use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row};
use crate::input::{Input, Key, MAX_TYPED};
use crate::look::{ACCENT, BAD, FAINT, STRONG};

/// Text being typed.
#[derive(Default)]
pub(super) struct Field(pub(super) String);

impl Field {
    pub(super) fn edit(&mut self, input: Input) {
        match input {
            Input::Char(typed) if self.0.len() < MAX_TYPED && !typed.is_control() => {
                self.0.push(typed);
            }
            Input::Backspace => drop(self.0.pop()),
            _ => {}
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        // Of a long text, the end shows, where the typing goes on.
        let hidden = self.0.chars().count().saturating_sub(area.width.saturating_sub(1).into());
        let rest =
            canvas.text(area, &text::printable(&self.0.chars().skip(hidden).collect::<String>()), STRONG);
        canvas.text(rest, "_", ACCENT);
    }
}

type Submit = Box<dyn Fn(&str, &mut LocalService) -> Result<Go, String>>;

pub(crate) struct Prompt {
    title: &'static str,
    about: &'static str,
    field: Field,
    submit: Submit,
    error: Option<String>,
}

impl Prompt {
    pub(crate) fn new(
        title: &'static str,
        about: &'static str,
        submit: impl Fn(&str, &mut LocalService) -> Result<Go, String> + 'static,
    ) -> Self {
        Self { title, about, field: Field::default(), submit: Box::new(submit), error: None }
    }

    /// Starts with some text to change.
    pub(super) fn holding(self, text: String) -> Self {
        Self { field: Field(text), ..self }
    }

    pub(super) fn push(self) -> Result<Go, String> {
        Ok(Go::Push(Box::new(self)))
    }
}

impl Screen for Prompt {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let body = canvas.page("Fogbound", "", [&[], &[Key::enter("done"), Key::BACK]]);
        let (framed, below) = cut_top(centred(body, 62, 8), 3);
        let inside = canvas.panel(framed, self.title);
        self.field.draw(canvas, row(inside, 0));
        let (words, style) = self.error.as_deref().map_or((self.about, FAINT), |error| (error, BAD));
        canvas.paragraph(centred(below, inside.width, below.height), words, style);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.error = None;
        match input {
            Input::Escape => return Go::Back,
            Input::Enter => match (self.submit)(&self.field.0, service) {
                Ok(go) => return go,
                Err(error) => self.error = Some(text::sentence(error)),
            },
            _ => self.field.edit(input),
        }
        Go::Stay
    }

    fn is_typing(&self) -> bool {
        true
    }
}
