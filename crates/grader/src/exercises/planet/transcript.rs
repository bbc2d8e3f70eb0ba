//! Cutting a program's output into turns, and telling what each of its lines is.

use anstream::adapter::strip_str;
use fogbound_planet::Mode;

use super::legend::{Board, Legend, Numbers, is_coloured};
use super::terminal::Terminal;
use crate::run::Prompt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Header,
    Row,
    Blank,
    Status,
    Prompt,
    /// A message, the result, or something that doesn't belong.
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    /// As it was printed, with its colours and its ending.
    pub(super) raw: &'a str,
    /// As it looks. This is what is judged.
    pub(super) drawn: String,
    /// The same without colours.
    pub(super) plain: String,
    pub(super) part: Part,
    /// Its place in the whole output, from 1.
    pub(super) number: usize,
}

/// What is printed at the start, or in answer to one line, up to and with the next prompt.
#[derive(Clone, Debug, Default)]
pub(super) struct Turn<'a> {
    pub(super) lines: Vec<Line<'a>>,
    pub(super) status: Numbers,
    pub(super) board: Option<Board>,
    /// Whether the game goes on after it.
    pub(super) goes_on: bool,
    /// Whether it says that the game is won, or lost.
    pub(super) says_won: Option<bool>,
}

impl<'a> Turn<'a> {
    pub(super) fn parts(&self, part: Part) -> impl DoubleEndedIterator<Item = &Line<'a>> + Clone {
        self.lines.iter().filter(move |line| line.part == part)
    }

    /// The lines that follow `line`, which is one of its own.
    pub(super) fn after(&self, line: &Line) -> &[Line<'a>] {
        let place = self.lines.iter().position(|own| std::ptr::eq(own, line));
        place.map_or(&[], |place| &self.lines[place + 1..])
    }

    pub(super) fn shows_anything(&self) -> bool {
        self.board.is_some() || self.status.iter().any(Option::is_some)
    }

    pub(super) fn drawn(&self) -> String {
        self.lines.iter().map(|line| line.drawn.as_str()).collect()
    }

    /// Whether it has a board without the player, from a program that draws the player on other boards.
    pub(super) fn lacks_player(&self) -> bool {
        self.board.as_ref().and_then(|board| board.player.as_ref()).is_some_and(Vec::is_empty)
    }

    /// The letters of what follows the status line.
    pub(super) fn closing_words(&self) -> String {
        let closing =
            self.lines.iter().rev().take_while(|line| matches!(line.part, Part::Text | Part::Blank));
        closing.flat_map(|line| line.plain.chars()).filter(|letter| letter.is_alphabetic()).collect()
    }

    /// The result, if it is in the usual words. Other messages come before the status line.
    fn usual_result(&self) -> Option<bool> {
        const PLAIN: [&[&str]; 2] = [&["lose", "lost", "loss", "loose"], &["win", "wins", "won"]];
        const LOOSE: [&[&str]; 2] = [
            &["bad", "luck", "over", "died", "dead", "defeat", "defeated", "fail", "failed", "sorry"],
            &["congrats", "congratulations", "victory", "success", "winner", "escaped", "made", "done"],
        ];
        let status = self.lines.iter().rposition(|line| line.part == Part::Status).unwrap_or(0);
        // It may be the last line before a crash.
        let is_goblins_death = |line: &Line| line.plain.contains("goblin") && line.plain.contains("died");
        [PLAIN, LOOSE].iter().find_map(|vocabulary| {
            let mut words = self.lines[status..]
                .iter()
                .filter(|line| !is_goblins_death(line))
                .flat_map(|line| line.plain.split(|letter: char| !letter.is_alphabetic()));
            let says = |word: &str| {
                vocabulary.iter().position(|known| known.contains(&word.to_lowercase().as_str()))
            };
            words.by_ref().rev().find_map(says).map(|side| side == 1)
        })
    }
}

/// A program's way of asking for a move.
#[derive(Clone, Debug)]
pub(super) struct Asking {
    pub(super) prompt: Prompt,
    /// What it prints between the prompt's last letter and reading the line.
    pub(super) tail: String,
}

pub(super) struct Reader<'a> {
    pub(super) legend: &'a Legend,
    pub(super) asking: Option<&'a Asking>,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) mode: Mode,
}

impl Reader<'_> {
    /// A turn for the start, and one after each prompt.
    pub(super) fn turns_by_prompt<'a>(&self, output: &'a str) -> Vec<Turn<'a>> {
        let mut turns = vec![Vec::new()];
        for line in self.lines(output) {
            let is_prompt = line.part == Part::Prompt;
            turns.last_mut().expect("it starts with one").push(line);
            turns.extend(is_prompt.then(Vec::new));
        }
        let last = turns.len() - 1;
        turns.into_iter().enumerate().map(|(index, lines)| self.turn(lines, index < last)).collect()
    }

    /// For a program whose prompts tell nothing: a turn for each new screen, of which there should be `screens`.
    pub(super) fn turns_by_screen<'a>(&self, output: &'a str, screens: Option<usize>) -> Vec<Turn<'a>> {
        let (mut turns, mut lines) = (Vec::<Turn>::new(), Vec::new());
        let (mut has_status, mut grid_lines, mut is_status_last) = (false, 0, false);
        for line in self.lines(output) {
            // The status and the board each go on over several lines, and either may come first.
            let goes_on = if is_status_last {
                line.part == Part::Status
            } else {
                matches!(line.part, Part::Row | Part::Blank)
            };
            if has_status && grid_lines >= self.rows && !goes_on {
                self.add_screen(&mut turns, std::mem::take(&mut lines));
                (has_status, grid_lines) = (false, 0);
            }
            is_status_last = line.part == Part::Status;
            has_status |= is_status_last;
            grid_lines += usize::from(line.part == Part::Row);
            lines.push(line);
        }
        // What follows the last screen belongs to it, unless the last screen was left out.
        if !has_status && screens != Some(turns.len() + 1) {
            lines.splice(0..0, turns.pop().map(|turn| turn.lines).unwrap_or_default());
        }
        turns.push(self.turn(lines, false));
        turns
    }

    /// A screen that shows nothing new answers a refused move.
    fn add_screen<'a>(&self, turns: &mut Vec<Turn<'a>>, lines: Vec<Line<'a>>) {
        let turn = self.turn(lines, true);
        match turns.last_mut() {
            Some(last) if (&last.status, &last.board) == (&turn.status, &turn.board) => {
                last.lines.extend(turn.lines)
            }
            _ => turns.push(turn),
        }
    }

    fn lines<'a>(&self, output: &'a str) -> Vec<Line<'a>> {
        let (mut lines, mut done, mut number) = (Vec::new(), 0, 1);
        let mut terminal = Terminal::new(self.cols);
        let mut add = |raw: &'a str, part: Option<Part>| {
            let mut drawn: String = raw.split_inclusive('\n').map(|line| terminal.draw(line)).collect();
            if drawn.is_empty() && part.is_none() {
                return;
            }
            let part = part.unwrap_or_else(|| self.guess_part(&drawn, &strip_str(&drawn).to_string()));
            // The handout has a full stop here and its sample output has none, so both are right.
            if self.mode == Mode::Basic
                && part == Part::Status
                && let Some(sentence) = drawn.strip_suffix(".\n")
            {
                drawn = format!("{sentence}\n");
            }
            lines.push(Line { raw, plain: strip_str(&drawn).to_string(), drawn, part, number });
            number += raw.matches('\n').count();
        };
        for (asking, place) in self
            .asking
            .iter()
            .flat_map(|asking| asking.prompt.find_all(output).into_iter().map(move |place| (asking, place)))
        {
            let Some(before) = output.get(done..place.start) else { continue };
            let lead =
                before.rsplit('\n').next().filter(|lead| strip_str(lead).to_string().trim().is_empty());
            let start = place.start - lead.map_or(0, str::len);
            output[done..start].split_inclusive('\n').for_each(|raw| add(raw, None));
            let agreed =
                output[place.end..].chars().zip(asking.tail.chars()).take_while(|(one, other)| one == other);
            done = place.end + agreed.map(|(letter, _)| letter.len_utf8()).sum::<usize>();
            add(&output[start..done], Some(Part::Prompt));
        }
        output[done..].split_inclusive('\n').for_each(|raw| add(raw, None));
        if let Some(last) = lines.last_mut() {
            terminal.finish(&mut last.drawn);
        }
        lines
    }

    /// Any line without words may be a row. `turn` decides which really are.
    fn guess_part(&self, drawn: &str, plain: &str) -> Part {
        let is_word =
            |word: &str| word.chars().count() >= 3 && !word.chars().all(|letter| "PSMAGVT".contains(letter));
        if self.legend.status(plain).iter().any(Option::is_some) {
            Part::Status
        } else if plain.split(|letter: char| !letter.is_alphabetic()).any(is_word) {
            Part::Text
        } else if is_coloured(drawn) {
            Part::Row
        } else if plain.trim().is_empty() {
            Part::Blank
        } else if plain.trim().chars().all(|sign| "-=_+*~─━".contains(sign)) {
            Part::Text
        } else {
            Part::Row
        }
    }

    fn turn<'a>(&self, mut lines: Vec<Line<'a>>, goes_on: bool) -> Turn<'a> {
        let mut grid: Vec<_> =
            lines.iter_mut().filter(|line| matches!(line.part, Part::Row | Part::Header)).collect();
        let has_colours = self.legend.has_colours || grid.iter().any(|line| is_coloured(&line.drawn));
        let mut rows_left = self.rows;
        let mut has_header = false;
        for line in grid.iter_mut().rev() {
            let is_row = rows_left > 0 && (!has_colours || is_coloured(&line.drawn));
            let is_header = !is_row
                && !has_header
                && rows_left < self.rows
                && line.plain.contains(|sign: char| sign.is_ascii_digit());
            line.part = if is_row {
                Part::Row
            } else if is_header {
                Part::Header
            } else {
                Part::Text
            };
            rows_left -= usize::from(is_row);
            has_header |= is_header;
        }
        let rows: Vec<_> =
            lines.iter().filter(|line| line.part == Part::Row).map(|line| line.drawn.as_str()).collect();
        let board = (rows_left == 0).then(|| self.legend.board(&rows, self.cols));

        // Where a value stands twice, the line that shows most is the status and the other is a stray.
        let mut shown: Vec<_> = lines
            .iter()
            .filter(|line| line.part == Part::Status)
            .map(|line| self.legend.status(&line.plain))
            .collect();
        shown.sort_by_key(|numbers| numbers.iter().flatten().count());
        let status = std::array::from_fn(|field| shown.iter().rev().find_map(|numbers| numbers[field]));
        let turn = Turn { lines, status, board, goes_on, says_won: None };
        let closing = Some(turn.closing_words()).filter(|words| !words.is_empty() && turn.shows_anything());
        let by_habit =
            || self.legend.win_words.as_ref().zip(closing).map(|(win_words, closing)| *win_words == closing);
        Turn { says_won: turn.usual_result().or_else(by_habit), ..turn }
    }
}
