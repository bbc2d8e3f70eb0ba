//! Stepping through a game, with its review if it has ended.

use fogbound_app::{GameReview, MoveReview, Replay, ReplayStep, Replays, Retry, Verdict};
use fogbound_engine::text;
use fogbound_store::LocalService;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::menu::{Choice, Menu};
use super::retry::RetryScreen;
use super::side_panel::{self, Log};
use crate::app::{Go, Screen};
use crate::boards::{self, Board, BoardState};
use crate::canvas::{Canvas, cut_left, row, window};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, SELECTED, STRONG, TEXT, WARN};

type ReviewJob = Job<Result<GameReview, String>>;
type RetryJob = Job<Result<Retry, String>>;

struct ReplayScreen {
    replay: Replay,
    /// The move under review, counted from 1. Before the first is the summary, and after the last is the end.
    number: usize,
    /// Whether the board shows what came of that move, and not the choice.
    shows_result: bool,
    now: ReplayStep,
    board: Box<dyn Board>,
    review: ReviewJob,
    /// The move on show, judged by itself, if the review has no verdict on it.
    own_verdict: Option<RetryJob>,
    panel: Log,
}

/// The replay of a table's one game, or a menu of its games.
pub(crate) fn replay(Replays { mut games, .. }: Replays) -> Box<dyn Screen> {
    if games.len() == 1 {
        return of_game(games.remove(0));
    }
    let choice = |(index, replay): (usize, Replay)| {
        let label = replay.choices[index].label.clone();
        let moves = text::count(replay.whole.position, "move", "moves");
        Choice::new(label, "", move |_| Ok(Go::Push(of_game(replay.clone())))).noting(moves)
    };
    Box::new(Menu::new("Whose game?", games.into_iter().enumerate().map(choice).collect()))
}

fn of_game(replay: Replay) -> Box<dyn Screen> {
    let (board, review) = (boards::of(replay.whole.game), Job::of_app(replay.review()));
    Box::new(ReplayScreen {
        now: replay.step(0),
        number: 0,
        shows_result: false,
        replay,
        board,
        review,
        own_verdict: None,
        panel: Log::default(),
    })
}

pub(super) fn symbol(verdict: Verdict) -> (&'static str, Style) {
    match verdict {
        Verdict::Good => ("·", GOOD),
        Verdict::Doubtful => ("?", WARN),
        Verdict::Mistake => ("!", BAD),
        Verdict::Unjudged => ("-", FAINT),
        _ => ("x", FAINT),
    }
}

fn verdict_on(review: &ReviewJob, number: usize) -> Option<&MoveReview> {
    let verdict = review.reply()?.moves.get(number.checked_sub(1)?)?;
    (verdict.verdict != Verdict::Unjudged).then_some(verdict)
}

fn verdict_on_show<'a>(
    review: &'a ReviewJob,
    own_verdict: Option<&'a RetryJob>,
    number: usize,
) -> Option<&'a MoveReview> {
    verdict_on(review, number).or_else(|| Some(&own_verdict?.reply()?.review))
}

impl ReplayScreen {
    fn review(&self) -> Option<&GameReview> {
        self.review.reply()
    }

    fn is_at_a_move(&self) -> bool {
        (1..=self.now.moves).contains(&self.number)
    }

    fn seek(&mut self, number: usize, shows_result: bool) {
        self.number = number.min(self.now.moves + 1);
        self.shows_result = shows_result && self.is_at_a_move();
        let position = self.number.saturating_sub(usize::from(!self.shows_result));
        (self.now, self.panel) = (self.replay.step(position), Log::default());
        let is_wanted = self.now.status.is_over()
            && self.is_at_a_move()
            && verdict_on(&self.review, self.number).is_none();
        let played = self.now.next.clone().filter(|_| is_wanted && !self.shows_result);
        self.own_verdict = played.map(|played| Job::of_app(self.replay.retry(position, played)));
    }

    /// The next move that has a better one, going round.
    fn next_slip(&self) -> Option<usize> {
        let mut slips = self
            .review()?
            .moves
            .iter()
            .filter(|own| own.better_words.is_some())
            .map(|own| own.reviewed.number);
        let first = slips.clone().next();
        slips.find(|&slip| slip > self.number).or(first)
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let told = self.now.told.clone().unwrap_or_default();
        match verdict_on_show(&self.review, self.own_verdict.as_ref(), self.number) {
            _ if !self.is_at_a_move() => self.summary(),
            _ if self.shows_result => vec![(told, TEXT)],
            None => vec![(self.now.next_told.clone().unwrap_or_default(), TEXT)],
            Some(review) => verdict_notes(review),
        }
    }

    fn summary(&self) -> Vec<(String, Style)> {
        if !self.now.status.is_over() {
            return vec![("The secrets and the review come when the game has ended.".to_owned(), FAINT)];
        }
        let mut notes = vec![(format!("{}.", self.now.outcome), STRONG)];
        let Some(review) = self.review() else {
            return [notes, vec![("Reviewing…".to_owned(), ACCENT)]].concat();
        };
        notes.extend([
            (review.ending.clone(), TEXT),
            (review.heading.clone(), STRONG),
            (text::sentence(&review.tally), TEXT),
        ]);
        notes.extend(review.stars.iter().flat_map(side_panel::stars));
        notes.extend(review.turning_point.map(|number| (format!("Turning point: move {number}"), ACCENT)));
        notes.extend(review.commentary.iter().map(|sentence| (sentence.clone(), TEXT)));
        notes.push(("Moves are judged on what could be known then.".to_owned(), FAINT));
        notes
    }
}

/// A mark for each of so many `moves`, to see the game at a glance and to click. Moves are counted from 1.
fn draw_strip(
    canvas: &mut Canvas<'_>,
    area: Rect,
    moves: usize,
    current: usize,
    verdict_on: impl Fn(usize) -> Option<Verdict>,
) {
    let mut rest = cut_left(area, 1).1;
    let width = if moves * 3 < rest.width.into() { 3 } else { 1 };
    for index in window(current, moves, usize::from((rest.width - 1) / width)) {
        let (symbol, style) = verdict_on(index + 1).map_or(("-", FAINT), symbol);
        let place;
        (place, rest) = cut_left(rest, width);
        if index + 1 == current {
            canvas.paint(place, SELECTED);
        }
        canvas.text_centre(place, symbol, style);
        canvas.hotspot(place, Input::Choose(index + 1));
    }
}

/// The verdict on a move and its reasons, for a panel.
fn verdict_notes(review: &MoveReview) -> Vec<(String, Style)> {
    let MoveReview { reviewed, verdict, verdict_words, played_words, better_words, .. } = review;
    let heading = text::sentence(format!("{played_words}: {verdict_words}"));
    let better = better_words.as_ref().zip(reviewed.why.as_ref());
    let better = better.map(|(better, why)| (format!("Better: {better}. {why}"), ACCENT));
    [(heading, symbol(*verdict).1), (reviewed.remark.clone(), TEXT)].into_iter().chain(better).collect()
}

impl Screen for ReplayScreen {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let verdict = verdict_on_show(&self.review, self.own_verdict.as_ref(), self.number);
        let slip = verdict.filter(|own| own.better_words.is_some());
        let keys = [
            Some(Key::group("←→", "step")),
            self.is_at_a_move().then(|| {
                Key::enter(if self.shows_result { "choice" } else { "result" })
                    .explained("show what came of this move, or the choice again")
            }),
            slip.map(|_| {
                Key::letter("r", "retry").explained("try another move here. The save does not change")
            }),
            self.review()
                .and_then(|review| review.turning_point)
                .filter(|&number| number != self.number)
                .map(|_| Key::letter("t", "turning point")),
            self.next_slip().map(|_| Key::letter("s", "next slip")),
            Some(Key::BACK),
            Some(Key::HELP),
        ];
        let keys: Vec<_> = keys.into_iter().flatten().collect();
        let aside = format!("{} · replay", self.now.game.name);
        let body = canvas.page(&side_panel::title(&self.replay.whole), &aside, [&[], &keys]);
        let strip = row(canvas.area(), usize::from(body.bottom()));
        draw_strip(canvas, strip, self.now.moves, self.number, |number| {
            Some(verdict_on(&self.review, number)?.verdict)
        });

        let ending = Some(self.replay.whole.seen()).filter(|whole| whole.status().is_over());
        let mut state = BoardState {
            ending,
            is_live: false,
            is_summary: self.number == 0,
            ..BoardState::of(&self.now.game)
        };
        let title = if !self.is_at_a_move() {
            "Review".to_owned()
        } else if self.shows_result {
            format!("After move {}", self.number)
        } else {
            state.played = self.now.next.as_deref();
            state.hint = slip.and_then(|own| own.reviewed.better.as_deref());
            state.evidence = verdict.map_or(&[], |own| &own.reviewed.evidence);
            format!("Move {} of {}", self.number, self.now.moves)
        };
        let legend = state.hint.map(|_| ("( ) played, < > better".to_owned(), FAINT));
        let notes = [self.notes(), legend.into_iter().collect()].concat();
        let log = side_panel::draw_board(canvas, body, &mut *self.board, &state, side_panel::VERDICT_LINES);
        self.panel.draw(canvas, log, &title, &notes);
    }

    fn handle(&mut self, input: Input, _: &mut LocalService) -> Go {
        let verdict = verdict_on_show(&self.review, self.own_verdict.as_ref(), self.number);
        let is_slip = verdict.is_some_and(|own| own.better_words.is_some());
        let wanted = match input {
            _ if self.panel.scroll(input) => None,
            Input::Char('r') if is_slip => {
                return Go::Push(Box::new(RetryScreen::new(self.replay.clone(), self.number - 1)));
            }
            Input::Enter if self.is_at_a_move() => {
                self.seek(self.number, !self.shows_result);
                None
            }
            Input::Enter => Some(self.number + 1),
            Input::Arrow(0, step) => Some(self.number.saturating_add_signed(step.into())),
            Input::Choose(number) => Some(number),
            Input::Char('t') => self.review().and_then(|review| review.turning_point),
            Input::Char('s') => self.next_slip(),
            _ => input.moved(self.number, self.now.moves + 2),
        };
        wanted.into_iter().for_each(|number| self.seek(number, false));
        Go::Pass
    }

    fn tick(&mut self, _: &LocalService) -> bool {
        self.review.poll() | self.own_verdict.as_mut().is_some_and(Job::poll)
    }

    fn more_keys(&self) -> Vec<Key> {
        vec![Key::group("Home End", "go to the summary, or to the end"), Log::KEYS, Key::QUIT]
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.now.game.game)
    }
}
