//! Looking for a better move in a finished game.

use fogbound_app::{GameView, Replay, Retry};
use fogbound_store::LocalService;

use super::side_panel::{self, Log};
use crate::app::{Go, Screen};
use crate::boards::{self, Board, BoardState, Reply};
use crate::canvas::Canvas;
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, TEXT, WARN};

pub(super) struct RetryScreen {
    replay: Replay,
    before: GameView,
    board: Box<dyn Board>,
    attempt: Option<Job<Result<Retry, String>>>,
    panel: Log,
}

fn verdict(attempt: Option<&Job<Result<Retry, String>>>) -> Option<&Retry> {
    attempt?.reply()
}

impl RetryScreen {
    pub(super) fn new(replay: Replay, position: usize) -> Self {
        let before = replay.step(position).game;
        Self { board: boards::of(before.game), replay, before, attempt: None, panel: Log::default() }
    }
}

impl Screen for RetryScreen {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let verdict = verdict(self.attempt.as_ref());
        let own = match verdict {
            Some(retry) => vec![Key::enter(if retry.is_solved { "back to the review" } else { "try again" })],
            None => self.board.keys(false).into_iter().filter(|key| key.label != Key::LABELS.label).collect(),
        };
        let common = [Key::escape("back to the review"), Key::HELP, Key::QUIT];
        let takes_escape = own.iter().any(|key| key.input == Some(Input::Escape));
        let body = canvas.page(
            &side_panel::title(&self.before),
            "retry",
            [&own, &common[usize::from(takes_escape)..]],
        );
        let notes = match self.attempt.as_ref().map(Job::result) {
            None => vec![("Find a better move. Your saved game does not change.".to_owned(), ACCENT)],
            Some(None) => vec![("Thinking…".to_owned(), ACCENT)],
            Some(Some(Err(refusal))) => vec![(refusal.clone(), WARN)],
            Some(Some(Ok(Retry { heading, review, .. }))) => {
                vec![
                    (heading.clone(), super::replay::symbol(review.verdict).1),
                    (review.reviewed.remark.clone(), TEXT),
                ]
            }
        };
        let played = verdict.map(|retry| retry.review.reviewed.played.as_str());
        let state =
            BoardState { ending: None, played, is_live: verdict.is_none(), ..BoardState::of(&self.before) };
        let log = side_panel::draw_board(canvas, body, &mut *self.board, &state, side_panel::VERDICT_LINES);
        self.panel.draw(canvas, log, &format!("Move {}", self.before.position + 1), &notes);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        match (verdict(self.attempt.as_ref()), input) {
            (Some(Retry { is_solved: true, .. }), Input::Enter) => return Go::Back,
            (Some(_), Input::Enter) => self.attempt = None,
            (Some(_), _) | (None, Input::Char('m')) => return Go::Pass,
            (None, _) => match self.board.handle(input, &BoardState::of(&self.before), service) {
                Reply::Play(action) => {
                    self.board = boards::of(self.before.game);
                    self.attempt = Some(Job::of_app(self.replay.retry(self.before.position, action)));
                }
                Reply::Pass => return Go::Pass,
                _ => {}
            },
        }
        Go::Stay
    }

    fn tick(&mut self, _: &LocalService) -> bool {
        self.attempt.as_mut().is_some_and(Job::poll)
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.before.game)
    }
}
