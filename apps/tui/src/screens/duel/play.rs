//! Playing a duel, from the placing of the fleets to its end.

use std::time::{Duration, Instant};

use fogbound_app::{DuelOrder, DuelRequest, DuelStage, DuelView, Replays, Request};
use fogbound_catalog::games::battleship::{Notation, OceanDraft, Opponent};
use fogbound_engine::{Side, Status, text};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::aiming::Aiming;
use super::guard::Guard;
use super::oceans;
use super::placing::Placing;
use super::shown_duel::ShownDuel;
use crate::app::{Context, Go, Screen};
use crate::canvas::{Canvas, centred, cut_left, row};
use crate::input::{Input, Key};
use crate::look::{ACCENT, BAD, FAINT, GOOD, STRONG, TEXT, WARN};
use crate::screens::HelpPage;
use crate::screens::question::Question;
use crate::screens::side_panel::Log;

const HOW_TO_PLACE: &str = "Move the ships where you want them, or shuffle. Press Enter when you are ready.";
/// A frame and three lines of news.
const PANEL_LINES: u16 = 5;
/// From this width there is room for the log beside the news.
const WIDTH_FOR_LOG: u16 = 110;

struct DuelPlay {
    duel: ShownDuel,
    /// The stage, the side and the count of moves that the fields below are for.
    settled: Option<(DuelStage, Side, usize)>,
    /// The first player's fleet, until it is their turn to place.
    given_fleet: Option<OceanDraft>,
    placing: Option<Placing>,
    aiming: Aiming,
    computer_attacks_at: Option<Instant>,
    guard: Guard,
    resignation: Option<Question<()>>,
    /// Stays until the next key.
    notice: Option<String>,
    news: Log,
    log: Log,
}

pub(in crate::screens) fn play(
    view: DuelView,
    given_fleet: Option<OceanDraft>,
    context: &Context,
) -> Box<dyn Screen> {
    let mut screen = DuelPlay {
        duel: ShownDuel::new(view),
        settled: None,
        given_fleet,
        placing: None,
        aiming: Aiming::default(),
        computer_attacks_at: None,
        guard: Guard::default(),
        resignation: None,
        notice: None,
        news: Log::default(),
        log: Log::default(),
    };
    screen.settle(Guard::after_key, context);
    Box::new(screen)
}

impl DuelPlay {
    /// Brings the screen's own state into line with the duel. A new stage raises the guard in the way given.
    fn settle(&mut self, raise_guard: fn(&mut Guard, Instant), context: &Context) {
        let DuelView { stage, side, moves, computer_pause_ms, .. } = self.duel.view;
        let before = self.settled.replace((stage, side, moves));
        if before == self.settled {
            return;
        }
        self.aiming.clear_salvo();
        (self.news, self.log) = (Log::default(), Log::new(self.duel.view.log.clone()));
        self.computer_attacks_at =
            computer_pause_ms.map(|pause| Instant::now() + Duration::from_millis(pause));
        if before.is_some_and(|before| (before.0, before.1) == (stage, side)) {
            return;
        }
        raise_guard(&mut self.guard, Instant::now());
        (self.placing, self.resignation) = (None, None);
        match stage {
            DuelStage::Firing | DuelStage::Waiting => {}
            DuelStage::Placing => self.start_placing(context),
            // Where a player looked on their own ocean could tell the next one where a ship is.
            _ => self.aiming = Aiming::default(),
        }
    }

    fn start_placing(&mut self, context: &Context) {
        let Some(board) = &self.duel.view.board else { return };
        let given = self.given_fleet.take_if(|_| self.duel.view.side == Side::One);
        match Placing::new(board.level.clone(), given, &self.duel, context) {
            Ok(placing) => self.placing = Some(placing),
            Err(refusal) => self.notice = Some(text::sentence(refusal)),
        }
    }

    /// Whether the player can give orders. At a shared screen they cannot, once their turn is over.
    fn has_the_screen(&self) -> bool {
        matches!(self.duel.view.stage, DuelStage::Placing | DuelStage::Firing | DuelStage::Waiting)
    }

    /// How many squares are chosen and how many are needed, if a salvo is being chosen.
    fn salvo_progress(&self) -> Option<(usize, usize)> {
        let needed = self.duel.view.board.as_ref()?.attacks_left;
        (self.duel.view.stage == DuelStage::Firing && needed > 1).then(|| (self.aiming.salvo().len(), needed))
    }

    fn act(&mut self, input: Input, context: &Context) -> Result<Go, String> {
        if let Some(question) = self.resignation.take().filter(|_| input != Input::Char('q')) {
            if question.answer(input, context).is_some() {
                self.duel.order(DuelOrder::Resign, context)?;
            }
            return Ok(Go::Stay);
        }
        let DuelView { stage, side, .. } = self.duel.view;
        match (stage, input) {
            (DuelStage::HandOver, Input::Enter) => self.duel.show(Some(side), context)?,
            (DuelStage::Passing, Input::Enter) => self.duel.show(None, context)?,
            // It may still be down when the turn comes.
            (DuelStage::Waiting, Input::Enter) => self.guard.after_key(Instant::now()),
            (DuelStage::Over, Input::Char('g')) => {
                return Ok(Go::Switch(play(self.duel.ask(DuelRequest::Rematch, context)?, None, context)));
            }
            (DuelStage::Over, Input::Char('v')) => {
                let replays: Replays = context.ask(Request::Replays { save: self.duel.view.save.clone() })?;
                return Ok(replays.duel.map_or(Go::Stay, |replay| Go::Push(super::replay(replay, side))));
            }
            (_, Input::Char('n')) => return super::setup(context)?.push(),
            (_, Input::Char('x')) if self.has_the_screen() => {
                self.resignation =
                    Some(Question::new(&format!("{}, resign and lose this duel?", self.duel.view.name), ()));
            }
            (_, Input::Char('a')) if self.has_the_screen() || stage == DuelStage::Over => {
                self.duel.switch_labels(context)?;
                self.log = Log::new(self.duel.view.log.clone());
            }
            _ if self.news.scroll(input) => _ = self.log.scroll(input),
            (DuelStage::Placing, _) => return self.place(input, context),
            _ => return self.aim(input, context),
        }
        Ok(Go::Stay)
    }

    fn place(&mut self, input: Input, context: &Context) -> Result<Go, String> {
        match (&mut self.placing, input) {
            (Some(placing), Input::Enter) if placing.fault().is_some() => {
                Err("move the ships marked ! first".to_owned())
            }
            (Some(placing), Input::Enter) => self
                .duel
                .order(DuelOrder::Place { fleet: placing.fleet().clone() }, context)
                .map(|()| Go::Stay),
            (Some(placing), _) => placing.handle(input, &self.duel, context),
            // A shuffle can fail on a crowded ocean, and the next may not.
            (None, _) => {
                self.start_placing(context);
                Ok(Go::Pass)
            }
        }
    }

    fn aim(&mut self, input: Input, context: &Context) -> Result<Go, String> {
        let Some(board) = &self.duel.view.board else { return Ok(Go::Pass) };
        let has_steered = self.aiming.steer(input, board);
        let squares = match input {
            _ if self.duel.view.stage != DuelStage::Firing => None,
            Input::Enter if has_steered => None,
            Input::Enter | Input::Click(..) => self.aiming.choose(board)?.map(|square| vec![square]),
            Input::Char('f') if board.attacks_left > 1 => Some(self.aiming.salvo().to_vec()),
            _ => None,
        };
        if let Some(squares) = squares {
            self.duel.order(DuelOrder::Attack { squares }, context)?;
            self.aiming.note_attack();
        }
        Ok(Go::Pass)
    }

    fn keys(&self) -> [Vec<Key>; 2] {
        let aim = Key::group("←↓↑→", if self.aiming.is_on_own_ocean() { "look" } else { "aim" });
        let other_ocean = Key::tab("other ocean")
            .explained("move the cursor to the other ocean, to scroll one that does not fit");
        let stage = self.duel.view.stage;
        let own = match (&self.resignation, stage) {
            (Some(question), _) => return [question.keys(), Vec::new()],
            (_, DuelStage::HandOver) => vec![Key::enter("show my side")],
            (_, DuelStage::Placing) => Placing::KEYS.to_vec(),
            (_, DuelStage::Passing) => vec![Key::enter("hide my side and pass the screen")],
            (_, DuelStage::Over) => {
                vec![Key::letter("g", "rematch"), Key::letter("v", "review and replay"), other_ocean]
            }
            _ if stage == DuelStage::Waiting || self.aiming.is_on_own_ocean() => vec![aim, other_ocean],
            _ if self.salvo_progress().is_some() => {
                vec![aim, Key::enter("choose or take back"), Key::letter("f", "fire the salvo"), other_ocean]
            }
            _ => vec![aim, Key::enter("attack"), other_ocean],
        };
        let common = [
            self.has_the_screen().then_some(Key::letter("x", "resign")),
            (self.has_the_screen() || stage == DuelStage::Over).then_some(Key::LABELS),
        ];
        let always = [Key::letter("n", "new"), Key::HELP, Key::escape("home"), Key::QUIT];
        [own, common.into_iter().flatten().chain(always).collect()]
    }

    /// What needs an answer comes first, as a small panel may not show all.
    fn notes(&self) -> Vec<(String, Style)> {
        let view = &self.duel.view;
        let question = self.resignation.as_ref().map(|question| question.words.clone());
        let mut notes: Vec<_> =
            question.into_iter().chain(self.notice.clone()).map(|words| (words, WARN)).collect();
        notes.extend(self.duel.trouble().map(|trouble| (trouble, BAD)));
        notes.extend(self.placing.as_ref().map(|placing| match placing.fault() {
            Some(fault) => (self.restated(fault), BAD),
            None => (HOW_TO_PLACE.to_owned(), TEXT),
        }));
        notes.extend(view.news.iter().map(|news| (news.clone(), TEXT)));
        let invitation = view.invitation.as_ref().filter(|_| view.stage == DuelStage::Waiting);
        notes.extend(
            invitation
                .map(|_| ("Your friend can play while \"fogbound serve --guests\" runs.".to_owned(), FAINT)),
        );
        notes
    }

    fn restated(&self, sentence: &str) -> String {
        Notation::for_screen(self.duel.view.board.as_ref().is_some_and(|board| board.has_letters))
            .restate(sentence)
    }

    fn heading_style(&self) -> Style {
        let view = &self.duel.view;
        match view.stage {
            DuelStage::Over if view.status == Status::Won || view.opponent == Opponent::Local => GOOD,
            DuelStage::Over => BAD,
            DuelStage::Firing => ACCENT,
            _ => WARN,
        }
    }

    fn draw_hand_over(&self, canvas: &mut Canvas<'_>, body: Rect) {
        let view = &self.duel.view;
        let inside = canvas.panel(centred(body, 62, 9), "");
        canvas.text_centre(row(inside, 2), &view.heading, STRONG);
        canvas.text_centre(row(inside, 4), "Press Enter when nobody else is looking.", TEXT);
        if let Some(trouble) = self.notice.clone().or_else(|| self.duel.trouble()) {
            canvas.paragraph(Rect { y: inside.bottom() + 1, height: 4, ..inside }, &trouble, BAD);
        }
    }

    fn draw_news(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let (news, log) =
            cut_left(area, if area.width >= WIDTH_FOR_LOG { area.width / 2 } else { area.width });
        self.news.draw(canvas, news, "", &self.notes());
        let top = cut_left(Rect { width: news.width - 1, ..row(news, 0) }, 1).1;
        let rest = canvas.text(top, &format!(" {} ", self.duel.view.heading), self.heading_style());
        match self.salvo_progress() {
            Some((chosen, needed)) if chosen == needed => {
                _ = canvas.text_right(rest, " Press f to fire ", GOOD)
            }
            Some((chosen, needed)) => _ = canvas.text_right(rest, &format!(" {chosen} of {needed} "), TEXT),
            None => {}
        }
        if !log.is_empty() {
            self.log.draw(canvas, log, "Log", &[]);
        }
    }
}

impl Screen for DuelPlay {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (view, [own, common]) = (&self.duel.view, self.keys());
        let body = canvas.page(view.title, &view.subtitle, [&own, &common]);
        match (&view.board, &self.placing) {
            (None, _) => self.draw_hand_over(canvas, body),
            (Some(board), Some(placing)) => {
                let rest = placing.draw(canvas, body, board, &view.heading);
                self.news.draw(canvas, rest, "", &self.notes());
            }
            (Some(board), None) => {
                let (water, below) = oceans::split(body, PANEL_LINES);
                let pointers = self.aiming.pointers(board, view.stage == DuelStage::Firing);
                oceans::draw(
                    canvas,
                    water,
                    board,
                    (view.opponent == Opponent::Local).then_some(&view.name),
                    &pointers,
                );
                self.draw_news(canvas, below);
            }
        }
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        // While placing, a click only moves a ship.
        let is_harmless = self.placing.is_some() && input != Input::Enter;
        if self.guard.stops(input, Instant::now()) && !is_harmless {
            return Go::Stay;
        }
        self.notice = None;
        let go = self.act(input, context).unwrap_or_else(|refusal| {
            (self.notice, self.news) = (Some(text::sentence(refusal)), Log::default());
            Go::Stay
        });
        self.settle(Guard::after_key, context);
        go
    }

    fn tick(&mut self, context: &Context) -> bool {
        self.duel.catch_up(context);
        self.settle(Guard::after_other_side, context);
        if self.resignation.is_none() && self.computer_attacks_at.is_some_and(|time| time <= Instant::now()) {
            let refusal = self.duel.order(DuelOrder::Computer, context).err();
            // If it was refused, it is tried again after the same pause.
            self.computer_attacks_at =
                self.duel.view.computer_pause_ms.map(|pause| Instant::now() + Duration::from_millis(pause));
            self.notice = refusal.map(text::sentence);
            self.settle(Guard::after_other_side, context);
        }
        self.computer_attacks_at.is_some() && self.resignation.is_none()
    }

    fn uncover(&mut self, context: &Context) {
        self.guard.after_key(Instant::now());
        let loaded = self.placing.as_mut().map(|placing| placing.take_loaded(&self.duel, context));
        self.notice = loaded.and_then(Result::err).map(text::sentence);
    }

    fn takes_drags(&self) -> bool {
        self.placing.is_some() && self.resignation.is_none()
    }

    fn more_keys(&self) -> Vec<Key> {
        vec![Log::KEYS]
    }

    fn help_page(&self) -> Option<HelpPage> {
        Some(HelpPage::new("Duel", &self.duel.view.rules, oceans::SYMBOLS))
    }
}
