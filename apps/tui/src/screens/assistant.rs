//! Battleship's assistant: the player enters what happened in a game elsewhere, and sees the odds.

use fogbound_app::games::battleship::{AssistantAdvice, AssistantOrder, AssistantView};
use fogbound_catalog::games::battleship::{Outcome, PaperAdvice, Repair, Square};
use fogbound_engine::{Notation, text};
use fogbound_store::LocalService;
use ratatui::style::Style;

use super::menu::{Choice, Menu};
use super::ocean_rules;
use super::prompt::Prompt;
use super::side_panel::{self, Log};
use crate::app::{Go, Screen};
use crate::boards::battleship::picture::{self, OceanPicture};
use crate::canvas::Canvas;
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, TEXT, WARN};
use crate::terminal;

const HOW: &str =
    "Attack in your game. Then aim at that square here, and press m, x or s for what you were told.";
/// One for each digit.
const MAX_REMEDIES_SHOWN: usize = 9;

struct Assistant {
    view: AssistantView,
    advice: Job<Result<AssistantAdvice, String>>,
    /// Until the player aims, the square that the advice speaks of.
    aim: Option<Square>,
    log: Log,
}

/// The assistant, after `order` if there is one.
pub(crate) fn assistant(
    order: Option<AssistantOrder>,
    service: &LocalService,
) -> Result<Box<dyn Screen>, String> {
    Ok(Box::new(Assistant::new(order, service)?))
}

/// Gives an order from a menu or a prompt, and returns to the board.
fn obey(order: AssistantOrder, service: &LocalService) -> Result<Go, String> {
    assistant(Some(order), service).map(Go::Switch)
}

fn ordering(label: impl Into<String>, order: AssistantOrder) -> Choice {
    Choice::new(label, "", move |service| obey(order.clone(), service))
}

impl Assistant {
    fn new(order: Option<AssistantOrder>, service: &LocalService) -> Result<Self, String> {
        let view = service.assistant(order)?;
        let advice = Job::of_app(service.assistant_advice()?);
        Ok(Self { log: Log::new(view.log.clone()), view, advice, aim: None })
    }

    fn advice(&self) -> Option<&PaperAdvice> {
        Some(&self.advice.reply()?.advice)
    }

    fn aim(&self) -> Square {
        let advised = self.advice().and_then(|advice| advice.fault.or(advice.best));
        self.aim
            .or(advised)
            .or(self.view.view.shots().last().map(|shot| shot.square))
            .unwrap_or(Square::new(0, 0))
    }

    /// Asks which ship, if the rules tell that and there are several.
    fn enter(&self, outcome: Outcome, service: &LocalService) -> Result<Go, String> {
        let square = self.aim();
        let choices: Vec<_> =
            self.view.choices.iter().filter(|choice| choice.is_for(outcome, square)).collect();
        let order = move |answer: &str| AssistantOrder::Enter { square, answer: answer.to_owned() };
        match choices[..] {
            [] => Err(self.view.why_no_choice.to_owned()),
            [only] => obey(order(&only.answer), service),
            _ => {
                let lines = choices.iter().map(|choice| ordering(&choice.label, order(&choice.answer)));
                let notation = Notation::for_screen(self.view.has_letters);
                Menu::new(format!("Which ship is on {}?", notation.square(square)), lines.collect()).push()
            }
        }
    }

    /// The ways to put the entries right, each with its words.
    fn remedies(&self) -> Vec<(String, AssistantOrder)> {
        let Some(advice) = self.advice() else { return Vec::new() };
        if !advice.erasures.is_empty() {
            return vec![(
                "Erase those entries".to_owned(),
                AssistantOrder::EraseAll { squares: advice.erasures.clone() },
            )];
        }
        let remedy = |Repair { square, answer, words, .. }| (words, AssistantOrder::Enter { square, answer });
        advice.repairs.iter().cloned().map(remedy).collect()
    }

    fn rules_menu(&self) -> Menu {
        let AssistantView { rules, offer, .. } = &self.view;
        let adopt = ocean_rules::adopter(|rules, _, service| obey(AssistantOrder::Rules { rules }, service));
        let choices =
            [ocean_rules::details(rules, offer, &adopt), ocean_rules::presets(rules, offer, &adopt)];
        Menu::new("The rules of your game", choices.into_iter().flatten().collect())
    }

    fn act(&mut self, input: Input, service: &LocalService) -> Result<Go, String> {
        // A key that is typed ahead of the advice is for the square that it names.
        if self.aim.is_none() && !matches!(input, Input::Click(..) | Input::Escape | Input::Char('q' | 'u')) {
            self.advice.wait();
        }
        match input {
            Input::Arrow(down, right) => {
                self.aim = Some(picture::stepped(self.aim(), (down, right), &self.view.view))
            }
            Input::Click(row, col) => self.aim = Some(picture::square((row, col))),
            Input::Char('m') => return self.enter(Outcome::Miss, service),
            Input::Char('x') => return self.enter(Outcome::Hit, service),
            Input::Char('s') => return self.enter(Outcome::Sunk, service),
            Input::Char('e') | Input::Backspace | Input::Delete => {
                return obey(AssistantOrder::Erase { square: self.aim() }, service);
            }
            Input::Char(digit @ '1'..='9') => {
                let remedy = self.remedies().into_iter().nth(digit as usize - '1' as usize);
                return remedy.map_or(Ok(Go::Stay), |(_, order)| obey(order, service));
            }
            Input::Char('f') if !self.remedies().is_empty() => {
                let choice = |(words, order)| ordering(words, order);
                return Menu::new("Which is true?", self.remedies().into_iter().map(choice).collect()).push();
            }
            Input::Char('u') => return obey(AssistantOrder::Undo, service),
            Input::Char('n') => return obey(AssistantOrder::New, service),
            Input::Char('r') => return self.rules_menu().push(),
            Input::Char('a') => {
                service.use_letters(!self.view.has_letters)?;
                *self = Self { aim: self.aim, ..Self::new(None, service)? };
            }
            Input::Char('c') => {
                terminal::copy(self.view.fragment.as_deref().ok_or("this board is too large for a link")?);
                let how = "The end of a link is copied, if your terminal allows that. `fogbound link --assistant` prints a whole link.";
                self.view.notice = Some(how.to_owned());
            }
            Input::Char('o') => {
                let open = |link: &str, service: &mut LocalService| {
                    obey(AssistantOrder::Open { link: link.to_owned() }, service)
                };
                return Prompt::new("Link", "Paste a link to a board of the assistant.", open).push();
            }
            _ if self.log.scroll(input) => {}
            _ => return Ok(Go::Pass),
        }
        Ok(Go::Stay)
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let mut notes: Vec<_> = self.view.notice.iter().map(|notice| (notice.clone(), WARN)).collect();
        if let Some(advice) = self.advice() {
            let style = match advice.best {
                _ if advice.is_won => GOOD,
                Some(_) => ACCENT,
                None => BAD,
            };
            notes.push((text::sentence(&advice.heading), style));
            let remedies = self.remedies();
            let keyed = remedies.iter().zip(1..=MAX_REMEDIES_SHOWN);
            notes.extend(keyed.map(|((words, _), key)| (format!("{key}  {words}"), ACCENT)));
            if remedies.len() > MAX_REMEDIES_SHOWN {
                notes.push((format!("f  List all {}", remedies.len()), ACCENT));
            }
            notes.push((advice.why.clone(), TEXT));
        } else {
            notes.push(("Counting…".to_owned(), ACCENT));
        }
        if self.view.log.is_empty() {
            notes.push((HOW.to_owned(), FAINT));
        }
        notes.extend(self.view.trouble.iter().map(|trouble| (format!("Not saved: {trouble}"), BAD)));
        notes
    }
}

impl Screen for Assistant {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let entering = [
            Key::group("←↓↑→", "aim"),
            Key::letter("m", "miss"),
            Key::letter("x", "hit"),
            Key::letter("s", "sunk"),
            Key::letter("e", "erase"),
            Key::letter("u", "undo"),
            Key::LABELS,
        ];
        let others = [
            Key::letter("r", "rules"),
            Key::letter("n", "new").explained("start an empty board. Undo brings this one back"),
            Key::letter("c", "copy link"),
            Key::letter("o", "open link"),
            Key::HELP,
            Key::escape("home"),
            Key::QUIT,
        ];
        let aside = text::count(self.view.log.len(), "attack", "attacks");
        let (board, side) =
            side_panel::split(canvas.page("Battleship · assistant", &aside, [&entering, &others]));
        let (advice, notes) = (self.advice(), self.notes());
        let odds = advice.and_then(|advice| advice.odds.as_ref());
        let faults = advice.iter().flat_map(|advice| advice.fault.iter().chain(&advice.erasures));
        let faults: Vec<_> = faults.map(|&fault| fault.into()).collect();
        let picture = OceanPicture {
            title: odds.map_or("Ocean", picture::heat_title),
            odds,
            cursor: Some(self.aim()),
            hint: advice.and_then(|advice| advice.best),
            evidence: &faults,
            ..OceanPicture::plain(&self.view.view, &[], self.aim(), self.view.has_letters)
        };
        picture.draw(canvas, board);
        self.log.draw(canvas, side, "Entries", &notes);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.view.notice = None;
        self.act(input, service).unwrap_or_else(|refusal| {
            self.view.notice = Some(text::sentence(refusal));
            Go::Stay
        })
    }

    fn tick(&mut self, service: &LocalService) -> bool {
        self.view.trouble.take_if(|_| service.unsaved_trouble().is_none());
        self.advice.poll()
    }

    fn more_keys(&self) -> Vec<Key> {
        vec![Key::group("1-9 f", "put the entries right, if they cannot all be true"), Log::KEYS]
    }
}
