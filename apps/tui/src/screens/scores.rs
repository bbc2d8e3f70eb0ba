//! The tables of best wins, and the record of duels.

use fogbound_app::{Ranking, Rivalry, Titled};
use fogbound_engine::text;
use fogbound_store::LocalService;

use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row, window};
use crate::input::{Input, Key};
use crate::look::{BAD, FAINT, WARN};

const ASSISTED_WINS: &str = "Wins with a hint, an overlay, undo or a second try rank apart.";

/// A player's best win, or two players' record of duels.
struct TableEntry {
    table: String,
    label: String,
    note: String,
    about: String,
    /// The win to replay.
    save: Option<u64>,
}

impl From<Ranking> for TableEntry {
    fn from(ranking: Ranking) -> Self {
        Self {
            table: ranking.table(),
            label: format!("{:>2}. {}", ranking.rank, ranking.name),
            note: format!("{}  {:>8}", ranking.best, text::count(ranking.wins, "win", "wins")),
            about: ASSISTED_WINS.to_owned(),
            save: Some(ranking.save),
        }
    }
}

impl From<Rivalry> for TableEntry {
    fn from(rivalry: Rivalry) -> Self {
        Self {
            table: rivalry.title.to_owned(),
            label: format!("{} against {}", rivalry.name, rivalry.opponent),
            note: format!("{} to {}", rivalry.wins, rivalry.losses),
            about: rivalry.in_words(),
            save: None,
        }
    }
}

struct Scores {
    entries: Vec<TableEntry>,
    selected: usize,
    error: Option<String>,
}

fn entries(service: &LocalService) -> Result<Vec<TableEntry>, String> {
    service.rate_for_scores();
    let rankings: Vec<Titled<Ranking>> = service.scores()?;
    let rivalries: Vec<Rivalry> = service.rivalries()?;
    let rankings = rankings.into_iter().map(|titled| titled.line.into());
    Ok(rankings.chain(rivalries.into_iter().map(TableEntry::from)).collect())
}

pub(super) fn screen(service: &mut LocalService) -> Box<dyn Screen> {
    let entries = entries(service);
    let error = entries.as_ref().err().map(text::sentence);
    Box::new(Scores { entries: entries.unwrap_or_default(), selected: 0, error })
}

impl Scores {
    fn selected_save(&self) -> Option<u64> {
        self.entries.get(self.selected)?.save
    }
}

impl Screen for Scores {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let replay = self.selected_save().map(|_| Key::enter("replay"));
        let keys: Vec<_> = [Key::CHOOSE].into_iter().chain(replay).chain([Key::BACK, Key::QUIT]).collect();
        let body = canvas.page("Fogbound", "", [&[], &keys]);
        let (list, below) = cut_top(centred(body, 66, body.height), body.height - 2);
        let inside = canvas.frame(list, "Scores");

        // Each entry, after its table's heading if it is the first.
        let mut lines = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            if index == 0 || self.entries[index - 1].table != entry.table {
                lines.push((index, true));
            }
            lines.push((index, false));
        }
        let focus = lines.iter().position(|&line| line == (self.selected, false)).unwrap_or(0);
        for (place, &(index, is_heading)) in
            lines[window(focus, lines.len(), inside.height.into())].iter().enumerate()
        {
            let TableEntry { table, label, note, .. } = &self.entries[index];
            if is_heading {
                canvas.text(row(inside, place), &format!(" {table}"), WARN);
            } else {
                canvas.choice(row(inside, place), index, index == self.selected, label, note);
            }
        }
        if self.entries.is_empty() {
            canvas.text_centre(centred(inside, inside.width, 1), "No wins yet.", FAINT);
        }
        let rule = self.entries.get(self.selected).map_or(ASSISTED_WINS, |entry| &entry.about);
        let (words, style) = self.error.as_deref().map_or((rule, FAINT), |error| (error, BAD));
        canvas.paragraph(centred(below, below.width - 4, 2), words, style);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        match (input, self.selected_save()) {
            (Input::Choose(index), _) if index != self.selected => self.selected = index,
            (Input::Enter | Input::Choose(_), Some(save)) => match super::replay_save(save, service) {
                Ok(replay) => return Go::Push(replay),
                Err(error) => self.error = Some(text::sentence(error)),
            },
            _ => self.selected = input.moved(self.selected, self.entries.len()).unwrap_or(self.selected),
        }
        Go::Pass
    }
}
