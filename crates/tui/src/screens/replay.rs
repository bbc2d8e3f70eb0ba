//! Stepping through a game, with its review if it has ended.

use fogbound_catalog::{AnySession, Item};
use fogbound_engine::{Grade, Review, text};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::menu::{Entry, Menu};
use super::table::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, Scene};
use crate::canvas::{Canvas, cut_left, cut_top, row, window};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, SELECTED, STRONG, TEXT, WARN};

struct Replay {
    whole: Box<dyn AnySession>,
    /// A copy that goes back and forth.
    now: Box<dyn AnySession>,
    board: Box<dyn Board>,
    review: Job<Option<Review>>,
    /// What the last move shown did.
    told: Option<(usize, String)>,
    panel: Log,
}

/// The replay of a game, or a menu of a match's games.
pub(crate) fn replay(item: &Item) -> Box<dyn Screen> {
    let Item::Match(contest) = item else { return of_game(item.games()[0]) };
    let entry = |(index, game): (usize, &dyn AnySession)| {
        let label = format!("Round {}: {}", contest.round_and_seat(index).0 + 1, game.name());
        let (moves, game) = (text::count(game.position(), "move", "moves"), game.duplicate());
        Entry::new(label, "", move |_| Ok(Go::Push(of_game(&*game)))).noting(moves)
    };
    Box::new(Menu::new("Replay which game?", item.games().into_iter().enumerate().map(entry).collect()))
}

pub(super) fn of_game(game: &dyn AnySession) -> Box<dyn Screen> {
    let copy = game.duplicate();
    let review = Job::start(move |is_wanted| copy.review(is_wanted));
    let board = boards::of(game.game());
    let mut replay = Replay {
        whole: game.duplicate(),
        now: game.duplicate(),
        board,
        review,
        told: None,
        panel: Log::default(),
    };
    replay.seek(0);
    Box::new(replay)
}

fn symbol(grade: Grade) -> (&'static str, Style) {
    match grade {
        Grade::Good => ("·", GOOD),
        Grade::Doubtful => ("?", WARN),
        Grade::Mistake => ("!", BAD),
    }
}

impl Replay {
    fn review(&self) -> Option<&Review> {
        self.review.result()?.as_ref()
    }

    fn seek(&mut self, position: usize) {
        self.now.seek(position.min(self.whole.position()));
        (self.told, self.panel) = (self.now.story(1).pop(), Log::default());
    }

    /// The position after the next move that was not good, going round.
    fn next_slip(&self) -> Option<usize> {
        let mut slips = self.review()?.moves.iter().filter(|reviewed| reviewed.grade != Grade::Good);
        let first = slips.clone().next();
        slips.find(|slip| slip.number > self.now.position()).or(first).map(|slip| slip.number)
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let Some((number, told)) = &self.told else { return self.summary() };
        let Some(reviewed) = self.review().and_then(|review| review.moves.get(number - 1)) else {
            return vec![(told.clone(), TEXT)];
        };
        let is_turning_point = self.review().is_some_and(|review| review.turning_point == Some(*number));
        let verdict = format!("{}: {}", self.board.in_words(&reviewed.played), reviewed.grade);
        let verdict = text::sentence(verdict + if is_turning_point { ", the turning point" } else { "" });
        let mut notes = vec![(verdict, symbol(reviewed.grade).1), (reviewed.remark.clone(), TEXT)];
        if let Some((better, why)) = reviewed.better.as_ref().zip(reviewed.why.as_ref())
            && (reviewed.grade != Grade::Good || is_turning_point)
        {
            notes.push((format!("Better: {}. {why}", self.board.in_words(better)), ACCENT));
        }
        notes.push((told.clone(), FAINT));
        notes
    }

    fn summary(&self) -> Vec<(String, Style)> {
        let (name, status) = (self.whole.name(), self.whole.status());
        if !status.is_over() {
            return vec![("The secrets and the review come when the game has ended.".to_owned(), FAINT)];
        }
        // A score needs no "won", which would be false of a match's loser.
        let result = self.whole.score().map_or_else(|| status.to_string(), |score| score.to_string());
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
        let (position, mut rest) = (self.now.position(), cut_left(area, 1).1);
        let width = if self.whole.position() * 3 < rest.width.into() { 3 } else { 1 };
        for index in window(position, self.whole.position(), usize::from((rest.width - 1) / width)) {
            let reviewed = self.review().and_then(|review| review.moves.get(index));
            let (symbol, style) = reviewed.map_or(("-", FAINT), |reviewed| symbol(reviewed.grade));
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

impl Screen for Replay {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let steps = [Key::group("←→", "step"), Key::group("Home End", "start, end")];
        let turning_point = self.review().and_then(|review| review.turning_point);
        let jumps = [
            turning_point.map(|_| Key::letter("t", "turning point")),
            self.next_slip().map(|_| Key::letter("s", "next slip")),
        ];
        let own: Vec<_> = steps.into_iter().chain(jumps.into_iter().flatten()).collect();
        let aside = format!("{} · replay", self.whole.name());
        let common = [&own[..], &[Key::escape("back"), Key::QUIT]].concat();
        let body = canvas.page(&table::title(&*self.whole), &aside, [&[], &common]);
        self.draw_strip(canvas, row(canvas.area(), usize::from(body.bottom())));

        let (board, side) = table::split(body);
        let ending = Some(&*self.whole).filter(|whole| whole.status().is_over());
        let scene = Scene { ending, is_live: false, ..Scene::live(&*self.now) };
        self.board.draw(canvas, board, &scene);
        let (status, log) = cut_top(side, self.board.status_height(&scene) + 2);
        let inside = canvas.panel(status, "");
        self.board.draw_status(canvas, inside, &scene);
        let title = match self.now.position() {
            0 => "Review".to_owned(),
            position => format!("Move {position} of {}", self.whole.position()),
        };
        let notes = self.notes();
        self.panel.draw(canvas, log, &title, &notes);
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Go {
        let position = self.now.position();
        let wanted = match input {
            _ if self.panel.scroll(input) => None,
            Input::Arrow(0, step) => Some(position.saturating_add_signed(step.into())),
            Input::Enter | Input::Char('r') => Some(position + 1),
            Input::Char('u') => Some(position.saturating_sub(1)),
            Input::Choose(position) => Some(position),
            Input::Char('t') => self.review().and_then(|review| review.turning_point),
            Input::Char('s') => self.next_slip(),
            _ => input.moved(position, self.whole.position() + 1),
        };
        wanted.into_iter().for_each(|position| self.seek(position));
        Go::Pass
    }

    fn tick(&mut self) -> bool {
        self.review.poll()
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.whole.game())
    }
}
