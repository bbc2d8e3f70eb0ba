//! Stepping through a game, with its review if it has ended.

use fogbound_app::{GameReview, MoveReview, Replay, ReplayStep, Replays};
use fogbound_engine::{Grade, text};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::menu::{Choice, Menu};
use super::side_panel::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, BoardState};
use crate::canvas::{Canvas, cut_left, cut_top, row, window};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, SELECTED, STRONG, TEXT, WARN};

struct ReplayScreen {
    replay: Replay,
    now: ReplayStep,
    board: Box<dyn Board>,
    review: Job<Option<GameReview>>,
    panel: Log,
}

/// The replay of a game, or a menu of a match's games.
pub(crate) fn replay(Replays { mut games, .. }: Replays) -> Box<dyn Screen> {
    if games[0].round().is_none() {
        return of_game(games.remove(0));
    }
    let choice = |replay: Replay| {
        let label = format!("Round {}: {}", replay.round().unwrap_or(1), replay.whole().name);
        let moves = text::count(replay.whole().position, "move", "moves");
        Choice::new(label, "", move |_| Ok(Go::Push(of_game(replay.clone())))).noting(moves)
    };
    Box::new(Menu::new("Replay which game?", games.into_iter().map(choice).collect()))
}

pub(super) fn of_game(mut replay: Replay) -> Box<dyn Screen> {
    let (board, review) = (boards::of(replay.whole().game), Job::of_app(replay.review()));
    Box::new(ReplayScreen { now: replay.step(0), replay, board, review, panel: Log::default() })
}

fn symbol(grade: Grade) -> (&'static str, Style) {
    match grade {
        Grade::Good => ("·", GOOD),
        Grade::Doubtful => ("?", WARN),
        Grade::Mistake => ("!", BAD),
    }
}

impl ReplayScreen {
    fn review(&self) -> Option<&GameReview> {
        self.review.result()?.as_ref()
    }

    fn seek(&mut self, position: usize) {
        (self.now, self.panel) = (self.replay.step(position), Log::default());
    }

    /// The position after the next move that was not good, going round.
    fn next_slip(&self) -> Option<usize> {
        let mut slips = self
            .review()?
            .moves
            .iter()
            .map(|own| &own.reviewed)
            .filter(|reviewed| reviewed.grade != Grade::Good);
        let first = slips.clone().next();
        slips.find(|slip| slip.number > self.now.game.position).or(first).map(|slip| slip.number)
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let (number, Some(told)) = (self.now.game.position, &self.now.told) else { return self.summary() };
        let Some(MoveReview { reviewed, played_words, better_words, .. }) =
            self.review().and_then(|review| review.moves.get(number - 1))
        else {
            return vec![(told.clone(), TEXT)];
        };
        let is_turning_point = self.review().is_some_and(|review| review.turning_point == Some(number));
        let verdict = format!("{played_words}: {}", reviewed.grade);
        let verdict = text::sentence(verdict + if is_turning_point { ", the turning point" } else { "" });
        let mut notes = vec![(verdict, symbol(reviewed.grade).1), (reviewed.remark.clone(), TEXT)];
        if let Some((better, why)) = better_words.as_ref().zip(reviewed.why.as_ref()) {
            notes.push((format!("Better: {better}. {why}"), ACCENT));
        }
        notes.push((told.clone(), FAINT));
        notes
    }

    fn summary(&self) -> Vec<(String, Style)> {
        let (name, status) = (&self.now.game.name, self.now.status);
        if !status.is_over() {
            return vec![("The secrets and the review come when the game has ended.".to_owned(), FAINT)];
        }
        // A score needs no "won", which would be false of a match's loser.
        let result = self.now.score.as_ref().map_or_else(|| status.to_string(), |score| score.to_string());
        let mut notes = vec![(format!("{name}: {result}."), STRONG)];
        let Some(review) = self.review() else {
            return [notes, vec![("Reviewing…".to_owned(), ACCENT)]].concat();
        };
        notes.extend(review.accuracy.map(|accuracy| (format!("Accuracy {:.0}%", 100.0 * accuracy), STRONG)));
        for (grade, one, many) in [
            (Grade::Good, "good", "good"),
            (Grade::Doubtful, "doubtful", "doubtful"),
            (Grade::Mistake, "mistake", "mistakes"),
        ] {
            let (symbol, style) = symbol(grade);
            notes.push((format!("{symbol} {}", text::count(review.count(grade), one, many)), style));
        }
        notes.extend(review.turning_point.map(|number| (format!("Turning point: move {number}"), ACCENT)));
        notes.push(("Moves are judged on what could be known then.".to_owned(), FAINT));
        notes
    }

    /// A mark for each move, to see the game at a glance and to click.
    fn draw_strip(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (position, mut rest) = (self.now.game.position, cut_left(area, 1).1);
        let width = if self.now.moves * 3 < rest.width.into() { 3 } else { 1 };
        for index in window(position, self.now.moves, usize::from((rest.width - 1) / width)) {
            let reviewed = self.review().and_then(|review| review.moves.get(index));
            let (symbol, style) = reviewed.map_or(("-", FAINT), |own| symbol(own.reviewed.grade));
            let place;
            (place, rest) = cut_left(rest, width);
            if index + 1 == position {
                canvas.paint(place, SELECTED);
            }
            canvas.text_centre(place, symbol, style);
            canvas.hotspot(place, Input::Choose(index + 1));
        }
    }
}

impl Screen for ReplayScreen {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let steps = [Key::group("←→", "step"), Key::group("Home End", "start, end")];
        let turning_point = self.review().and_then(|review| review.turning_point);
        let jumps = [
            turning_point.map(|_| Key::letter("t", "turning point")),
            self.next_slip().map(|_| Key::letter("s", "next slip")),
        ];
        let own: Vec<_> = steps.into_iter().chain(jumps.into_iter().flatten()).collect();
        let aside = format!("{} · replay", self.now.game.name);
        let common = [&own[..], &[Key::escape("back"), Key::QUIT]].concat();
        let body = canvas.page(&side_panel::title(self.replay.whole()), &aside, [&[], &common]);
        self.draw_strip(canvas, row(canvas.area(), usize::from(body.bottom())));

        let (board, side) = side_panel::split(body);
        let ending = Some(self.replay.whole().session()).filter(|whole| whole.status().is_over());
        let state = BoardState { ending, is_live: false, ..BoardState::of(&self.now.game) };
        self.board.draw(canvas, board, &state);
        let (status, log) = cut_top(side, self.board.status_height(&state) + 2);
        let inside = canvas.panel(status, "");
        self.board.draw_status(canvas, inside, &state);
        let title = match self.now.game.position {
            0 => "Review".to_owned(),
            position => format!("Move {position} of {}", self.now.moves),
        };
        let notes = self.notes();
        self.panel.draw(canvas, log, &title, &notes);
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Go {
        let position = self.now.game.position;
        let wanted = match input {
            _ if self.panel.scroll(input) => None,
            Input::Arrow(0, step) => Some(position.saturating_add_signed(step.into())),
            Input::Enter | Input::Char('r') => Some(position + 1),
            Input::Char('u') => Some(position.saturating_sub(1)),
            Input::Choose(position) => Some(position),
            Input::Char('t') => self.review().and_then(|review| review.turning_point),
            Input::Char('s') => self.next_slip(),
            _ => input.moved(position, self.now.moves + 1),
        };
        wanted.into_iter().for_each(|position| self.seek(position));
        Go::Pass
    }

    fn tick(&mut self, _: &Context) -> bool {
        self.review.poll()
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.now.game.game)
    }
}
