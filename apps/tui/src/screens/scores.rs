//! The tables of best wins.

use fogbound_app::{Ranking, Request, Titled};
use fogbound_engine::text;

use crate::app::{Context, Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row, window};
use crate::input::{Input, Key};
use crate::look::{BAD, FAINT, WARN};

struct Scores {
    rankings: Vec<Ranking>,
    selected: usize,
    error: Option<String>,
}

pub(super) fn screen(context: &mut Context) -> Box<dyn Screen> {
    let rankings = context.ask::<Vec<Titled<Ranking>>>(Request::Scores);
    let rankings = rankings.map(|titled| titled.into_iter().map(|titled| titled.line).collect());
    let error = rankings.as_ref().err().map(text::sentence);
    Box::new(Scores { rankings: rankings.unwrap_or_default(), selected: 0, error })
}

impl Screen for Scores {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [Key::group("↑↓", "choose"), Key::enter("replay"), Key::escape("back"), Key::QUIT];
        let body = canvas.page("Fogbound", "", [&[], &keys]);
        let (list, below) = cut_top(centred(body, 66, body.height), body.height - 2);
        let inside = canvas.frame(list, "Scores");

        // Each ranking, after its table's heading if it is the first.
        let mut lines = Vec::new();
        for (index, ranking) in self.rankings.iter().enumerate() {
            if index == 0 || self.rankings[index - 1].table() != ranking.table() {
                lines.push((index, true));
            }
            lines.push((index, false));
        }
        let focus = lines.iter().position(|&line| line == (self.selected, false)).unwrap_or(0);
        for (place, &(index, is_heading)) in
            lines[window(focus, lines.len(), inside.height.into())].iter().enumerate()
        {
            let Ranking { rank, name, score, wins, .. } = &self.rankings[index];
            if is_heading {
                canvas.text(row(inside, place), &format!(" {}", self.rankings[index].table()), WARN);
            } else {
                let note = format!("{score}  {:>8}", text::count(*wins, "win", "wins"));
                canvas.choice(
                    row(inside, place),
                    index,
                    index == self.selected,
                    &format!("{rank:>2}. {name}"),
                    &note,
                );
            }
        }
        if self.rankings.is_empty() {
            canvas.text_centre(centred(inside, inside.width, 1), "No wins yet.", FAINT);
        }
        let rule = "Wins with a hint, an overlay, undo or a second try rank apart.";
        let (words, style) = self.error.as_deref().map_or((rule, FAINT), |error| (error, BAD));
        canvas.paragraph(centred(below, below.width - 4, 2), words, style);
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        match (input, self.rankings.get(self.selected)) {
            (Input::Choose(index), _) if index != self.selected => self.selected = index,
            (Input::Enter | Input::Choose(_), Some(ranking)) => {
                match super::replay_save(ranking.save, context) {
                    Ok(replay) => return Go::Push(replay),
                    Err(error) => self.error = Some(text::sentence(error)),
                }
            }
            _ => self.selected = input.moved(self.selected, self.rankings.len()).unwrap_or(self.selected),
        }
        Go::Pass
    }
}
