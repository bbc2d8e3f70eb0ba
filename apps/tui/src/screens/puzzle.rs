//! Choosing a puzzle, and answering it.

use fogbound_app::{NEXT_PUZZLE, PuzzleGrade, PuzzleVerdict, PuzzleView};
use fogbound_engine::text;
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use super::side_panel::{self, Log};
use crate::app::{Go, Screen};
use crate::boards::{self, Board, BoardState, Reply};
use crate::canvas::Canvas;
use crate::input::{Input, Key};
use crate::look::{ACCENT, BAD, FAINT, GOOD, TEXT, WARN};

pub(super) fn menu(service: &mut LocalService) -> Box<dyn Screen> {
    let offer = service.puzzles();
    let choice = |label: String, key: String| {
        Choice::new(label, &offer.standing, move |service| puzzle(&key, service).map(Go::Switch))
    };
    let mut choices = vec![choice("Next puzzle".to_owned(), NEXT_PUZZLE.to_owned())];
    for (title, grades) in &offer.games {
        for PuzzleGrade { key, label, solved } in grades {
            let note = if *solved > 0 { format!("✓ {solved}") } else { String::new() };
            choices.push(choice(format!("{title}: {}", label.to_lowercase()), key.clone()).noting(note));
        }
    }
    Box::new(Menu::new("Puzzles", choices))
}

struct PuzzleScreen {
    puzzle: PuzzleView,
    board: Box<dyn Board>,
    verdict: Option<PuzzleVerdict>,
    /// Stays until the next key.
    notice: Option<String>,
    panel: Log,
}

pub(crate) fn puzzle(wanted: &str, service: &LocalService) -> Result<Box<dyn Screen>, String> {
    let puzzle = service.puzzle(wanted)?;
    let board = boards::of(puzzle.game.game);
    Ok(Box::new(PuzzleScreen { puzzle, board, verdict: None, notice: None, panel: Log::default() }))
}

fn board_state<'a>(puzzle: &'a PuzzleView, verdict: Option<&'a PuzzleVerdict>) -> BoardState<'a> {
    let answer_if = |is_right| verdict.filter(|own| own.is_right == is_right).map(|own| own.answer.as_str());
    BoardState {
        ending: None,
        is_puzzle: true,
        is_live: answer_if(true).is_none(),
        hint: answer_if(true),
        played: answer_if(false),
        evidence: verdict.map_or(&[], |verdict| &verdict.evidence),
        ..BoardState::of(&puzzle.game)
    }
}

impl PuzzleScreen {
    fn is_done(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.is_right)
    }

    fn act(&mut self, input: Input, service: &LocalService) -> Result<Go, String> {
        let is_done = self.is_done();
        let answer = match input {
            Input::Enter | Input::Char('n') if is_done => {
                return puzzle(&self.puzzle.next, service).map(Go::Switch);
            }
            _ if self.panel.scroll(input) => return Ok(Go::Stay),
            _ if is_done => return Ok(Go::Pass),
            Input::Char('i') => None,
            _ => match self.board.handle(input, &board_state(&self.puzzle, self.verdict.as_ref()), service) {
                Reply::Play(answer) => Some(answer),
                Reply::Say(words) => return Err(words),
                Reply::Pass => return Ok(Go::Pass),
                _ => return Ok(Go::Stay),
            },
        };
        self.verdict = Some(service.answer_puzzle(&self.puzzle.key, answer)?);
        if self.is_done() {
            self.board = boards::of(self.puzzle.game.game);
        }
        Ok(Go::Stay)
    }
}

impl Screen for PuzzleScreen {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let PuzzleView { game, task, grade, source, .. } = &self.puzzle;
        let (own, show) = match self.is_done() {
            true => (vec![Key::enter("next puzzle")], None),
            false => (self.board.puzzle_keys(), Some(Key::letter("i", "show an answer"))),
        };
        let takes_escape = own.iter().any(|key| key.input == Some(Input::Escape));
        let home = (!takes_escape).then(|| Key::escape("home"));
        let common: Vec<_> = show.into_iter().chain(home).chain([Key::HELP, Key::QUIT]).collect();
        let body = canvas.page(game.title, source, [&own, &common]);

        let mut notes: Vec<_> = self.notice.iter().map(|notice| (notice.clone(), WARN)).collect();
        if let Some(PuzzleVerdict { heading, why, is_right, .. }) = &self.verdict {
            notes.extend([(heading.clone(), if *is_right { GOOD } else { BAD }), (why.clone(), TEXT)]);
        }
        if !self.is_done() {
            notes.extend([(task.clone(), ACCENT), (grade.clone(), FAINT)]);
        }
        let state = board_state(&self.puzzle, self.verdict.as_ref());
        let log = side_panel::draw_board(canvas, body, &mut *self.board, &state, side_panel::VERDICT_LINES);
        self.panel.draw(canvas, log, "Puzzle", &notes);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.notice = None;
        self.act(input, service).unwrap_or_else(|refusal| {
            self.notice = Some(text::sentence(refusal));
            Go::Stay
        })
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.puzzle.game.game)
    }
}
