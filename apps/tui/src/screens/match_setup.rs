//! Choosing a match's ocean, rounds, turns and players.

use fogbound_app::games::battleship::{MatchSetup, SeatSetup};
use fogbound_catalog::games::battleship::{Battleship, Match, Seat, Turns};
use fogbound_engine::{Game, Name, text};
use fogbound_store::LocalService;

use super::prompt::Field;
use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row};
use crate::input::{Input, Key, turned};
use crate::look::{ACCENT, BAD, FAINT};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Start,
    Ocean,
    Rounds,
    Turns,
    Seat(usize),
    AddPerson,
    AddComputer,
}

struct Setup {
    preset: usize,
    rounds: usize,
    turns: usize,
    seats: Vec<Seat>,
    selected: usize,
    /// The name of the person being added.
    newcomer: Option<Field>,
    error: Option<String>,
}

pub(super) fn screen(service: &LocalService) -> Box<dyn Screen> {
    let seats = vec![Seat::new(service.player(), false)];
    let mut setup = Setup { preset: 0, rounds: 0, turns: 0, seats, selected: 0, newcomer: None, error: None };
    setup.add_computer();
    Box::new(setup)
}

impl Setup {
    fn lines(&self) -> Vec<Line> {
        let seats = (0..self.seats.len()).map(Line::Seat);
        let additions =
            [Line::AddPerson, Line::AddComputer].into_iter().filter(|_| self.seats.len() < Match::MAX_SEATS);
        [Line::Start, Line::Ocean, Line::Rounds, Line::Turns]
            .into_iter()
            .chain(seats)
            .chain(additions)
            .collect()
    }

    fn is_taken(&self, name: &Name) -> bool {
        self.seats.iter().any(|seat| seat.name.matches(name.as_str()))
    }

    fn add_computer(&mut self) {
        let names =
            ["Computer".to_owned()].into_iter().chain((2..).map(|number| format!("Computer {number}")));
        let free = names.filter_map(|name| name.parse().ok()).find(|name| !self.is_taken(name));
        self.seats.extend(free.map(|name| Seat::new(name, true)));
    }

    fn add_person(&mut self, typed: &str) -> Result<Go, String> {
        let name = typed.parse::<Name>().map_err(|error| error.to_string())?;
        if self.is_taken(&name) {
            return Err(format!("{name} is playing already"));
        }
        self.seats.push(Seat::new(name, false));
        (self.newcomer, self.selected) = (None, self.selected + 1);
        Ok(Go::Stay)
    }

    fn act(&mut self, step: i8, service: &LocalService) -> Result<Go, String> {
        match self.lines()[self.selected] {
            Line::Ocean => self.preset = turned(self.preset, step, Match::presets().len()),
            Line::Rounds => self.rounds = turned(self.rounds, step, Match::ROUNDS.len()),
            Line::Turns => self.turns = turned(self.turns, step, Turns::ALL.len()),
            Line::Seat(seat) => drop(self.seats.remove(seat)),
            Line::AddPerson => self.newcomer = Some(Field::default()),
            Line::AddComputer => {
                self.add_computer();
                self.selected += 1;
            }
            Line::Start => {
                let (preset, rounds) = (Match::presets()[self.preset].name(), Match::ROUNDS[self.rounds]);
                let seats = self
                    .seats
                    .iter()
                    .map(|seat| SeatSetup { name: seat.name.to_string(), computer: seat.computer });
                let setup = MatchSetup {
                    preset: preset.to_owned(),
                    rounds,
                    seats: seats.collect(),
                    turns: Turns::ALL[self.turns],
                };
                return Ok(Go::Switch(super::play(service.start_match(&setup)?, service)));
            }
        }
        Ok(Go::Stay)
    }

    fn words(&self, line: Line) -> (String, String) {
        match line {
            Line::Start => ("Start the match".into(), String::new()),
            Line::Ocean => ("Ocean".into(), format!("← {} →", Match::presets()[self.preset].name())),
            Line::Rounds => ("Rounds".into(), format!("← {} →", Match::ROUNDS[self.rounds])),
            Line::Turns => ("Turns".into(), format!("← {} →", Turns::ALL[self.turns].summary())),
            Line::Seat(seat) => {
                let Seat { name, computer, .. } = &self.seats[seat];
                (format!("{}. {name}", seat + 1), if *computer { "computer" } else { "person" }.into())
            }
            Line::AddPerson => ("+ Add a person".into(), String::new()),
            Line::AddComputer => ("+ Add the computer".into(), String::new()),
        }
    }
}

impl Screen for Setup {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let lines = self.lines();
        let (does, about) = match lines[self.selected] {
            Line::Start => {
                ("start", "Each player has a fleet of their own to sink. The fewest attacks wins.")
            }
            Line::Ocean => ("change", Match::presets()[self.preset].summary()),
            Line::Rounds => ("change", "Each round has new fleets, and the attacks add up."),
            Line::Turns => ("change", "A turn is one attack, or lasts until you miss."),
            Line::Seat(_) => ("remove", "Players take turns in this order."),
            Line::AddPerson | Line::AddComputer => ("add", "A match has 2 to 8 players."),
        };
        let keys = [Key::CHOOSE, Key::enter(does), Key::BACK];
        let (keys, about) = match self.newcomer {
            Some(_) => (&keys[1..], "Type a name of up to 20 characters."),
            None => (&keys[..], about),
        };
        let body = canvas.page("Fogbound", "", [&[], keys]);
        let (list, below) = cut_top(centred(body, 62, 18), lines.len() as u16 + 2);
        let inside = canvas.frame(list, "Battleship match");
        for (index, &line) in lines.iter().enumerate() {
            if let Some(field) = self.newcomer.as_ref().filter(|_| line == Line::AddPerson) {
                let rest = canvas.text(row(inside, index), "▸ Name: ", ACCENT);
                field.draw(canvas, rest);
            } else {
                let (label, note) = self.words(line);
                canvas.choice(row(inside, index), index, index == self.selected, &label, &note);
            }
        }
        let (words, style) = self.error.as_deref().map_or((about, FAINT), |error| (error, BAD));
        canvas.paragraph(centred(below, 58, below.height), words, style);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.error = None;
        let is_dial = matches!(self.lines()[self.selected], Line::Ocean | Line::Rounds | Line::Turns);
        let outcome = match (&mut self.newcomer, input) {
            (Some(Field(typed)), Input::Enter) => {
                let typed = typed.clone();
                self.add_person(&typed)
            }
            (Some(_), Input::Escape) => {
                self.newcomer = None;
                Ok(Go::Stay)
            }
            (Some(field), _) => {
                field.edit(input);
                Ok(Go::Stay)
            }
            (None, Input::Arrow(0, step)) if is_dial => self.act(step, service),
            (None, Input::Enter) => self.act(1, service),
            (None, Input::Choose(index)) => {
                self.selected = index;
                self.act(1, service)
            }
            (None, _) => {
                self.selected = input.moved(self.selected, self.lines().len()).unwrap_or(self.selected);
                Ok(Go::Pass)
            }
        };
        self.selected = self.selected.min(self.lines().len() - 1);
        outcome.unwrap_or_else(|error| {
            self.error = Some(text::sentence(error));
            Go::Stay
        })
    }

    fn is_typing(&self) -> bool {
        self.newcomer.is_some()
    }

    fn topic(&self) -> Option<&'static str> {
        Some(Battleship::NAME)
    }
}
