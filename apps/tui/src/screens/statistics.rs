//! How the players have done over time.

use fogbound_app::{Rated, Statistics};
use fogbound_engine::text;
use fogbound_store::LocalService;

use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row, window};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{FAINT, TEXT};
use crate::statistics_text::{calendar_lines, preset_lines};

/// Three charts and four kinds of mistake.
const DETAIL_LINES: u16 = 7;

struct StatisticsScreen {
    statistics: Statistics,
    selected: usize,
    shows_calendar: bool,
    /// Reviews the games that have had no review, while the screen is on show.
    rating: Option<Job<Result<Vec<Rated>, String>>>,
}

pub(super) fn screen(service: &LocalService) -> Result<Box<dyn Screen>, String> {
    let (statistics, rating) = (service.statistics()?, service.rate_the_rest(false).ok().map(Job::of_app));
    Ok(Box::new(StatisticsScreen { statistics, selected: 0, shows_calendar: false, rating }))
}

impl Screen for StatisticsScreen {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let Statistics { lines, calendar, unrated } = &self.statistics;
        let other = Key::letter("c", if self.shows_calendar { "charts" } else { "daily calendar" });
        let keys = [Key::CHOOSE, other, Key::BACK, Key::QUIT];
        let aside = match unrated {
            0 => String::new(),
            _ => format!("{} not reviewed yet", text::count(*unrated, "game", "games")),
        };
        let body = canvas.page("Fogbound", &aside, [&[], &keys]);
        let (list, below) = cut_top(centred(body, 78, body.height), body.height - DETAIL_LINES - 2);
        let inside = canvas.frame(list, "Statistics");
        for (place, index) in window(self.selected, lines.len(), inside.height.into()).enumerate() {
            canvas.choice(
                row(inside, place),
                index,
                index == self.selected,
                &lines[index].title,
                &lines[index].tally,
            );
        }
        if lines.is_empty() {
            canvas.text_centre(centred(inside, inside.width, 1), "Finish a game, and it shows here.", FAINT);
        }
        let (title, details) = match lines.get(self.selected) {
            Some(line) if !self.shows_calendar => ("Over time, without help", preset_lines(line)),
            _ => ("Calendar", calendar_lines(calendar)),
        };
        let inside = canvas.panel(below, title);
        for (index, line) in details.iter().enumerate() {
            canvas.text(row(inside, index), line, TEXT);
        }
    }

    fn handle(&mut self, input: Input, _: &mut LocalService) -> Go {
        match input {
            Input::Char('c') => self.shows_calendar = !self.shows_calendar,
            Input::Choose(index) => self.selected = index,
            _ => {
                self.selected =
                    input.moved(self.selected, self.statistics.lines.len()).unwrap_or(self.selected)
            }
        }
        Go::Pass
    }

    fn tick(&mut self, service: &LocalService) -> bool {
        if self.rating.as_mut().is_some_and(Job::poll) {
            return true;
        }
        let Some(done) = self.rating.take() else { return false };
        if let Some(rated) = done.reply().filter(|rated| !rated.is_empty())
            && service.keep_ratings(rated).is_ok()
            && let Ok(statistics) = service.statistics()
        {
            (self.statistics, self.rating) = (statistics, service.rate_the_rest(false).ok().map(Job::of_app));
            self.selected = self.selected.min(self.statistics.lines.len().saturating_sub(1));
        }
        true
    }
}
