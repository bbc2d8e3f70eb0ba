//! A few runs before the cases, to learn how a program asks for a move and draws its board. Nothing in them
//! is judged.

use anstream::adapter::strip_str;
use fogbound_planet::{Classic, Level, Mode};

use super::GAMES;
use super::case::Case;
use super::legend::{Board, Landmarks, Legend, is_coloured};
use super::transcript::{Asking, Part, Reader, Turn};
use crate::run::{Input, Program, Prompt, Run, Submission, Trouble};

/// The size of the course's maps. The goblin and the volcano are on the diagonal, where it doesn't matter if
/// a program mixes up rows and columns.
const MAP: &str = "9 10 47 13 1 2 1\nPPPPPPPPPP\nPPPPPPPPPP\nPSMPPPPPPP\nPPPMPPPPPP\nPPPPPPPMSP\nPPPPPPPPPP\n\
                   PPPPPPPPPP\nPPPPPPPPPP\nPPPPPPPPPP\n5 5 R L\n7 0\n7 1\n3 3 6";
const LANDMARKS: Landmarks = Landmarks { empty_rows: [2, 4], player_row: 8, goblin: (5, 5), volcano_row: 3 };
/// A game with every way of being asked again.
const ASKING_AGAIN: (&str, [&str; 5]) = ("2 2 9 3 0\nMP\nPP", ["X", "L", "U", "R", "U"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialogue {
    /// A line for each prompt. A Java program that makes a new `Scanner` each time loses what is sent early.
    LineByLine,
    /// The prompts come late, as the output is not flushed.
    Unflushed,
    /// There is not one prompt for each line.
    Unprompted,
}

pub(super) struct Habits {
    pub(super) asking: Option<Asking>,
    pub(super) dialogue: Dialogue,
    pub(super) legend: Legend,
    /// What it prints before it waits for Enter, if it does that before its first board.
    pub(super) start_pause: Option<String>,
    /// The first screen of a map of the course's size, if it showed any value.
    pub(super) opening: Option<Opening>,
}

/// Which values a program shows at all.
pub(super) struct Opening {
    pub(super) status: [bool; 3],
    pub(super) board: Option<Board>,
}

fn probe_case(map: &str, lines: &[&str], mode: Mode) -> Case {
    let level = map.parse::<Level>().expect("the tests probe in both modes").in_mode(mode);
    Case::new("probe", "", GAMES, level, lines.iter().map(ToString::to_string).collect())
}

impl Habits {
    pub(super) fn classic() -> Self {
        let asking = Prompt::new(Classic::PROMPT).map(|prompt| Asking { prompt, tail: " ".to_owned() });
        Self {
            asking,
            dialogue: Dialogue::LineByLine,
            legend: Legend::CLASSIC,
            start_pause: None,
            opening: None,
        }
    }

    pub(super) fn learn(submission: &Submission, program: &Program, mode: Mode) -> Self {
        let mut habits = Self::classic();
        let Some(greeting) = habits.learn_opening(submission, program, mode) else { return habits };
        if habits.opening.is_none() {
            let mut paused = Self { start_pause: Some(greeting), ..Self::classic() };
            paused.learn_opening(submission, program, mode);
            habits = if paused.opening.is_some() { paused } else { habits };
        }
        habits.learn_dialogue(submission, program, &probe_case(ASKING_AGAIN.0, &ASKING_AGAIN.1, mode));
        habits
    }

    /// Gives what the program prints before it reads, unless it does not start.
    fn learn_opening(&mut self, submission: &Submission, program: &Program, mode: Mode) -> Option<String> {
        let (unanswered, prompt) = (probe_case(MAP, &[], mode), Prompt::new(Classic::PROMPT));
        let open = |case: &Case| {
            self.run_with(
                submission,
                program,
                case,
                Input { prompt: prompt.as_ref(), max_prompts: 3, ..Input::all_at_once(&case.lines) },
            )
        };
        let first = open(&unanswered);
        if first.output.is_empty() && matches!(first.trouble, Some(Trouble::Hang(_) | Trouble::NoStart(_))) {
            return None;
        }
        let mut opening = first.text();
        if first.prompts != 1 || !opening.ends_with(&format!("\n{}", Classic::PROMPT)) {
            // Runs with and without input are alike up to where the program first reads.
            let answered = open(&probe_case(MAP, &["R"], mode)).text();
            let agreed = opening.chars().zip(answered.chars()).take_while(|(one, other)| one == other);
            opening = agreed.map(|(letter, _)| letter).collect();
        }
        self.study(&opening, &unanswered);
        Some(opening)
    }

    /// Learns whether the prompts can be waited for, and the program's words for a win, from a `case` that is won.
    fn learn_dialogue(&mut self, submission: &Submission, program: &Program, case: &Case) {
        let mut run = self.run(submission, program, case);
        if self.dialogue == Dialogue::LineByLine && matches!(run.trouble, Some(Trouble::Hang(_))) {
            self.dialogue = Dialogue::Unflushed;
            run = self.run(submission, program, case);
            if run.trouble.as_ref().is_some_and(Trouble::is_endless) {
                self.dialogue = Dialogue::LineByLine;
            } else if run.prompts != case.lines.len() {
                self.dialogue = Dialogue::Unprompted;
            }
        }
        let output = run.text();
        let ending = self.turns(case, &output, None).pop().filter(|turn| turn.says_won != Some(false));
        self.legend.win_words = ending.map(|turn| turn.closing_words()).filter(|words| !words.is_empty());
    }

    /// Learns from all that the program prints for `case` before it reads.
    fn study(&mut self, opening: &str, case: &Case) {
        let wanted = Self::classic().turns(case, case.expected(), None).swap_remove(0).status;
        self.legend.has_colours =
            opening.lines().filter(|line| is_coloured(line)).count() > LANDMARKS.player_row;
        let first_turn = |habits: &Self| {
            let turns = habits.turns(case, opening, None);
            turns.iter().find(|turn| turn.shows_anything()).unwrap_or(&turns[0]).clone()
        };
        let turn = first_turn(self);
        let words = turn.lines.iter().filter(|line| matches!(line.part, Part::Status | Part::Text));
        self.legend.learn_status(words.map(|line| line.plain.as_str()), wanted);
        if !first_turn(self).shows_anything() {
            return;
        }
        self.learn_asking(opening, case);
        let turn = first_turn(self);
        if turn.board.is_some() {
            self.legend.learn_board(
                &turn.parts(Part::Row).map(|line| line.drawn.as_str()).collect::<Vec<_>>(),
                &LANDMARKS,
            );
        }
        let turn = first_turn(self);
        self.opening = Some(Opening { status: turn.status.map(|value| value.is_some()), board: turn.board });
    }

    fn learn_asking(&mut self, opening: &str, case: &Case) {
        let classic = Prompt::new(Classic::PROMPT).filter(|classic| !classic.find_all(opening).is_empty());
        let last_line = || {
            let line = opening
                .lines()
                .rev()
                .find(|line| is_coloured(line) || !strip_str(line).to_string().trim().is_empty())?;
            let is_screen = self.legend.status(&strip_str(line).to_string())[..2].iter().any(Option::is_some);
            // Something that the classic game prints too cannot tell when the program waits.
            let is_ambiguous = |prompt: &Prompt| {
                [case.expected().trim_end_matches(Classic::PROMPT), super::slips::ALL_MESSAGES]
                    .iter()
                    .any(|text| !prompt.find_all(text).is_empty())
            };
            Prompt::new(line).filter(|prompt| !is_screen && !is_ambiguous(prompt))
        };
        self.asking = classic.or_else(last_line).map(|prompt| {
            let places = prompt.find_all(opening);
            if places.len() != 1 {
                self.dialogue = Dialogue::Unprompted;
            }
            let tail = places.last().map_or("", |place| &opening[place.end..]);
            // A program that goes on to its next screen without reading has not made that a part of its prompt.
            let is_a_screen = tail.lines().any(is_coloured);
            Asking { tail: if is_a_screen { " " } else { tail }.to_owned(), prompt }
        });
        if self.asking.is_none() {
            self.dialogue = Dialogue::Unprompted;
        }
    }

    pub(super) fn run(&self, submission: &Submission, program: &Program, case: &Case) -> Run {
        let input = Input {
            lines: &case.lines,
            prompt: self.asking.as_ref().map(|asking| &asking.prompt),
            is_piped: self.dialogue != Dialogue::LineByLine,
            max_prompts: if self.dialogue == Dialogue::Unprompted { usize::MAX } else { case.lines.len() },
            expected_bytes: case.expected().len(),
            presses_enter: false,
        };
        let run = self.run_with(submission, program, case, input);
        // While a spare line is held back, a program that reads after the game waits for ever.
        let shorter =
            matches!(run.trouble, Some(Trouble::Hang(_))).then(|| case.without_spare_lines()).flatten();
        shorter.map_or(run, |shorter| self.run(submission, program, &shorter))
    }

    fn run_with(&self, submission: &Submission, program: &Program, case: &Case, input: Input) -> Run {
        let mut run = submission.run(
            program,
            &case.map_files(),
            Input { presses_enter: self.start_pause.is_some(), ..input },
        );
        if let Some(pause) =
            self.start_pause.as_ref().filter(|pause| run.output.starts_with(pause.as_bytes()))
        {
            run.output.drain(..pause.len());
        }
        run
    }

    /// `output` in turns. `screens` is how many screens it should have, where that is known.
    pub(super) fn turns<'a>(&self, case: &Case, output: &'a str, screens: Option<usize>) -> Vec<Turn<'a>> {
        let grid = case.level.map().grid();
        let reader = Reader {
            legend: &self.legend,
            asking: self.asking.as_ref(),
            rows: grid.rows().into(),
            cols: grid.cols().into(),
            mode: case.level.mode(),
        };
        match self.dialogue {
            Dialogue::Unprompted => reader.turns_by_screen(output, screens),
            _ => reader.turns_by_prompt(output),
        }
    }
}
