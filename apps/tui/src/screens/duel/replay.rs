//! Stepping through a finished duel, with the review of one side's play.

use fogbound_app::{DuelReplay, DuelReview, DuelStep, MoveReview};
use fogbound_catalog::games::battleship::Duel;
use fogbound_engine::{Name, Side, text};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::oceans::{self, Pointers};
use crate::app::{Context, Go, Screen};
use crate::canvas::{Canvas, row};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, STRONG, TEXT};
use crate::screens::HelpPage;
use crate::screens::replay::{draw_strip, next_slip, verdict_notes};
use crate::screens::side_panel::Log;

/// A frame, and the lines of a verdict with its reasons.
const PANEL_LINES: u16 = 8;
const STRIP_KEY: &str = "The line above the keys has a mark for each attack: · is good, ? doubtful, ! a mistake, and - the other side's.";

struct DuelReplayScreen {
    replay: DuelReplay,
    /// Whose play is under review.
    side: Side,
    /// Before the first attack is the summary.
    now: DuelStep,
    review: Job<Option<DuelReview>>,
    /// The attack on show, judged by itself, if the review has no verdict on it.
    own_verdict: Option<Job<Option<MoveReview>>>,
    panel: Log,
}

pub(in crate::screens) fn replay(replay: DuelReplay, side: Side) -> Box<dyn Screen> {
    Box::new(DuelReplayScreen::new(replay, side, 0))
}

impl DuelReplayScreen {
    fn new(replay: DuelReplay, side: Side, attacks: usize) -> Self {
        let (now, review) = (replay.step(side, attacks), Job::of_app(replay.review(side)));
        let mut screen = Self { replay, side, now, review, own_verdict: None, panel: Log::default() };
        screen.judge_attack_on_show();
        screen
    }

    fn judge_attack_on_show(&mut self) {
        self.own_verdict = None;
        if self.now.number > 0 && !self.now.is_incoming && self.verdict_on(self.now.number).is_none() {
            self.own_verdict = Some(Job::of_app(self.replay.judge(self.side, self.now.number)));
        }
    }

    fn has_other_side(&self) -> bool {
        self.replay.sides().contains(&self.side.other())
    }

    fn owner(&self) -> Option<&Name> {
        self.has_other_side().then(|| self.replay.duel().terms().name(self.side))
    }

    fn reviewed_moves(&self) -> &[MoveReview] {
        self.review.result().and_then(Option::as_ref).map_or(&[], |review| &review.moves)
    }

    fn verdict_on(&self, number: usize) -> Option<&MoveReview> {
        let judged = self.reviewed_moves().iter().filter(|own| own.reviewed.judged);
        let by_itself = self.own_verdict.as_ref().and_then(Job::result).into_iter().flatten();
        judged.chain(by_itself).find(|own| own.reviewed.number == number)
    }

    fn next_slip(&self) -> Option<usize> {
        next_slip(self.reviewed_moves(), self.now.number)
    }

    fn summary(&self) -> Vec<(String, Style)> {
        let gap = || (String::new(), TEXT);
        let mut notes = vec![(self.now.told.clone(), STRONG), gap()];
        match self.review.result() {
            None => notes.push(("Reviewing…".to_owned(), ACCENT)),
            Some(None) => notes.push(("This duel could not be reviewed.".to_owned(), BAD)),
            Some(Some(review)) => {
                if !review.moves.is_empty() {
                    notes.extend([
                        (review.heading.clone(), STRONG),
                        (text::sentence(&review.tally), TEXT),
                        gap(),
                    ]);
                }
                notes.extend(review.hiding.iter().map(|sentence| (sentence.clone(), TEXT)));
                notes.extend([gap(), (STRIP_KEY.to_owned(), FAINT)]);
            }
        }
        notes
    }

    /// The summary takes the place of the other ocean, beside the fleet that it speaks of.
    fn draw_summary(&mut self, canvas: &mut Canvas<'_>, body: Rect) {
        let (own, words) = oceans::even_halves(body);
        let whole = self.replay.step(self.side, self.now.attacks);
        oceans::draw_own(canvas, own, &whole.board, self.owner(), &Pointers::default());
        self.panel.draw(canvas, words, "Review", &self.summary());
    }

    fn draw_attack(&mut self, canvas: &mut Canvas<'_>, body: Rect) {
        let (water, below) = oceans::split(body, PANEL_LINES);
        let verdict = self.verdict_on(self.now.number);
        let slip = verdict.filter(|own| own.better_words.is_some());
        let pointers = Pointers {
            played: self.now.square.map(|square| (square, self.now.is_incoming)),
            better: slip.and_then(|own| own.reviewed.better.as_ref()?.parse().ok()),
            evidence: verdict.map_or(&[], |own| &own.reviewed.evidence),
            ..Pointers::default()
        };
        oceans::draw(canvas, water, &self.now.board, self.owner(), &pointers);
        let mut notes = vec![(self.now.told.clone(), STRONG)];
        notes.extend(verdict.into_iter().flat_map(verdict_notes));
        notes.extend(slip.map(|_| ("( ) played, < > better".to_owned(), FAINT)));
        self.panel.draw(
            canvas,
            below,
            &format!("Attack {} of {}", self.now.number, self.now.attacks),
            &notes,
        );
    }
}

impl Screen for DuelReplayScreen {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [
            (self.now.attacks > 0).then_some(Key::group("←→", "step")),
            self.next_slip().map(|_| Key::letter("s", "next slip")),
            self.has_other_side().then_some(Key::tab("other player")),
            Some(Key::escape("back")),
            Some(Key::HELP),
            Some(Key::QUIT),
        ];
        let keys: Vec<_> = keys.into_iter().flatten().collect();
        let aside = format!("{} · replay", self.replay.duel().terms().name(self.side));
        let body = canvas.page(Duel::TITLE, &aside, [&[], &keys]);
        let strip = row(canvas.area(), usize::from(body.bottom()));
        draw_strip(canvas, strip, self.now.attacks, self.now.number, |number| {
            Some(self.verdict_on(number)?.verdict)
        });
        if self.now.number == 0 { self.draw_summary(canvas, body) } else { self.draw_attack(canvas, body) }
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Go {
        let number = self.now.number;
        let wanted = match input {
            _ if self.panel.scroll(input) => None,
            Input::Tab | Input::BackTab if self.has_other_side() => {
                *self = Self::new(self.replay.clone(), self.side.other(), number);
                None
            }
            Input::Enter => Some(number + 1),
            Input::Arrow(0, step) => Some(number.saturating_add_signed(step.into())),
            Input::Choose(number) => Some(number),
            Input::Char('s') => self.next_slip(),
            _ => input.moved(number, self.now.attacks + 1),
        };
        if let Some(number) = wanted {
            (self.now, self.panel) = (self.replay.step(self.side, number), Log::default());
            self.judge_attack_on_show();
        }
        Go::Pass
    }

    fn tick(&mut self, _: &Context) -> bool {
        self.review.poll() | self.own_verdict.as_mut().is_some_and(Job::poll)
    }

    fn more_keys(&self) -> Vec<Key> {
        vec![Key::group("Home End", "go to the summary, or to the last attack"), Log::KEYS]
    }

    fn help_page(&self) -> Option<HelpPage> {
        let about = "Each of your attacks is judged on what you could know when you chose it.";
        Some(HelpPage::new("Duel", &[about, STRIP_KEY], oceans::SYMBOLS))
    }
}
