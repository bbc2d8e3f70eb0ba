//! The list of saved games.

use fogbound_app::Listing;
use fogbound_engine::text;
use fogbound_store::LocalService;

use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row, width_of, window};
use crate::input::{Input, Key};
use crate::look::{BAD, FAINT, WARN};

const MIN_TITLE_WIDTH: u16 = 28;
/// The width of a line without its title and its name.
const OTHER_COLUMNS: u16 = 29;

struct Saves {
    listings: Vec<Listing>,
    selected: usize,
    is_deleting: bool,
    error: Option<String>,
}

pub(super) fn screen(service: &mut LocalService) -> Box<dyn Screen> {
    let mut saves = Saves { listings: Vec::new(), selected: 0, is_deleting: false, error: None };
    saves.uncover(service);
    Box::new(saves)
}

fn title(listing: &Listing) -> String {
    listing.title() + if listing.imported { " (imported)" } else { "" }
}

impl Saves {
    /// As wide as the longest title, unless that would push the names of all the other lines out of sight.
    fn title_width(&self, line_width: u16) -> u16 {
        let widest = |column: fn(&Listing) -> String| {
            self.listings.iter().map(|listing| width_of(&column(listing))).max().unwrap_or(0)
        };
        let room = line_width.saturating_sub(OTHER_COLUMNS + widest(|listing| listing.name.clone()));
        widest(title).min(room).max(MIN_TITLE_WIDTH)
    }

    fn act(&mut self, input: Input, service: &LocalService) -> Result<Go, String> {
        let Some(number) = self.listings.get(self.selected).map(|listing| listing.save) else {
            return Ok(Go::Pass);
        };
        if std::mem::take(&mut self.is_deleting) {
            if input == Input::Char('y') {
                service.delete(number)?;
                self.uncover(service);
            }
            return Ok(Go::Stay);
        }
        match input {
            Input::Choose(index) if index != self.selected => self.selected = index,
            Input::Enter | Input::Choose(_) => {
                return super::resume(number, service).map(Go::Switch);
            }
            Input::Char('v') => {
                return super::replay_save(number, service).map(Go::Push);
            }
            Input::Char('d') | Input::Delete => self.is_deleting = true,
            _ => match input.moved(self.selected, self.listings.len()) {
                Some(selected) => self.selected = selected,
                None => return Ok(Go::Pass),
            },
        }
        Ok(Go::Stay)
    }
}

impl Screen for Saves {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (replay, delete) = (Key::letter("v", "replay"), Key::letter("d", "delete"));
        let keys = [Key::CHOOSE, Key::enter("open"), replay, delete, Key::BACK, Key::QUIT];
        let confirmation = [Key::letter("y", "delete it"), Key::escape("keep it")];
        let count = text::count(self.listings.len(), "game", "games");
        let body =
            canvas.page("Fogbound", &count, [&[], if self.is_deleting { &confirmation } else { &keys }]);
        let (list, below) = cut_top(centred(body, 100, body.height), body.height - 2);
        let inside = canvas.frame(list, "Saved games");
        let title_width = self.title_width(inside.width);
        for (line, index) in window(self.selected, self.listings.len(), inside.height.into()).enumerate() {
            let listing = &self.listings[index];
            let title = title(listing);
            let padding = " ".repeat(title_width.saturating_sub(width_of(&title)).into());
            let label = format!("{:>3}  {title}{padding}  {}", listing.save, listing.name);
            let note = format!("{:7} {:>9}", listing.status, text::count(listing.moves, "move", "moves"));
            canvas.choice(row(inside, line), index, index == self.selected, &label, &note);
        }
        let (words, style) = match (&self.error, self.listings.get(self.selected)) {
            (Some(error), _) => (text::sentence(error), BAD),
            (None, None) => ("Nothing yet. Every game is saved as you play it.".to_owned(), FAINT),
            (None, Some(listing)) if self.is_deleting => {
                (format!("Delete save {} and its score for good?", listing.save), WARN)
            }
            (None, Some(listing)) => {
                let started = format!("Started {}", fogbound_catalog::local_time(listing.started));
                let assisted = listing.assisted.then(|| "assisted".to_owned());
                let facts =
                    [Some(started), listing.shown_id().map(String::from), listing.score.clone(), assisted];
                (facts.into_iter().flatten().collect::<Vec<_>>().join(" · "), FAINT)
            }
        };
        canvas.paragraph(centred(below, below.width - 4, 2), &words, style);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        let outcome = self.act(input, service);
        self.error = outcome.as_ref().err().cloned();
        outcome.unwrap_or(Go::Stay)
    }

    fn uncover(&mut self, service: &LocalService) {
        let page = service.saves(0, u32::MAX).map_err(String::from);
        let listings = page.map(|page| page.saves.into_iter().map(|titled| titled.line).collect());
        self.error = listings.as_ref().err().cloned();
        self.listings = listings.unwrap_or_default();
        self.selected = self.selected.min(self.listings.len().saturating_sub(1));
    }
}
