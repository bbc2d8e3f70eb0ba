//! The course's text game, byte for byte. Its board betrays the traps, so this alone draws from a `State`.

use std::fmt::{self, Display, Write};

use fogbound_engine::{Game, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Cell, Direction, Event, Illegal, Level, Obstacle, Planet, Pos, State};

/// Makes a constant of each text, and the list of them all.
macro_rules! texts {
    ($($name:ident, $when:literal, $text:expr;)*) => {
        $(const $name: &str = $text;)*
        const TEXTS: &[[&str; 3]] = &[$([stringify!($name), $when, $name]),*];
    };
}

// The short reset, the missing space and the trailing one are all in the original.
texts! {
    PROMPT, "The game waits for a move. No line break follows", "Next move (U, D, R, L): ";
    INVALID, "The word is not a move", "Invalid command. Please enter one of {U, D, R, L}.";
    STATUS, "After each board", "Oxygen: {oxygen}, HP: {hp}";
    TRAP_COUNT, "In the extension, at the end of the status line", ", Trap: {traps}";
    OFF_MAP, "The player or a goblin tries to leave the map", "\x1b[1;31;46mNext move is out of boundary!\x1b[0;0m";
    PLAYER_MEETS_GOBLIN, "The player walks onto a goblin",
        "\x1b[1;31;46mA goblin at cell ({row}, {col}) meets Player. The goblin died. Player's HP - 1.\x1b[0;0m";
    GOBLIN_MOVES, "A goblin takes a step", "\x1b[1;31;46mGoblin enters the cell ({row}, {col}).\x1b[0;0m";
    GOBLIN_MEETS_PLAYER, "A goblin walks into the player", "\x1b[1;31;46mPlayer meets a Goblin! Player's HP - 1.\x1b[0m";
    PLAYER_IN_TRAP, "In the extension, the player walks onto a trap",
        "\x1b[1;31;43mYou entered a trap at ({row}, {col})! HP - 1.\x1b[0;0m";
    GOBLIN_IN_TRAP, "In the extension, a goblin walks into a trap",
        "\x1b[1;31;43mA goblin entered a trap at ({row}, {col})and died.\x1b[0;0m";
    GOBLIN_DIES, "Next, if a goblin's own step has killed it", "\x1b[1;31;46mGoblin dies right after the movement.\x1b[0;0m";
    ERUPTION, "In the extension, a volcano erupts", "\x1b[1;33;41mVolcano erupts! \x1b[0;0m";
    WON, "The game is won", "\x1b[1;33;41mCongrats! You win!\x1b[0;0m";
    LOST, "The game is lost", "\x1b[1;33;41mBad Luck! You lose.\x1b[0;0m";
    PLAIN_COLOR, "A plain cell", "\x1b[1;32;42m";
    SWAMP_COLOR, "A swamp", "\x1b[1;34;44m";
    MOUNTAIN_COLOR, "A mountain", "\x1b[1;37;47m";
    VOLCANO_COLOR, "In the extension, a volcano", "\x1b[41m";
    CHARACTER_COLOR, "Before the letter of the player or a goblin", "\x1b[1;31m";
    DIM_COLOR, "In the extension, before the blank of a trap or the countdown of a volcano", "\x1b[2;97m";
    NO_COLOR, "After a cell", "\x1b[0m";
}

/// The two parts of the course's exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Terrain and goblins.
    Basic,
    /// Traps and volcanoes too.
    Extension,
}

impl Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Basic => "basic",
            Self::Extension => "extension",
        })
    }
}

/// The classic game as text in and text out.
///
/// ```
/// use fogbound_planet::Classic;
///
/// let mut game = Classic::new(&"1 2 5 1 0\nP P".parse()?);
/// assert!(game.opening().ends_with("Oxygen: 5, HP: 1\nNext move (U, D, R, L): "));
/// assert!(game.answer("R").contains("Congrats! You win!"));
/// assert!(game.is_over());
/// # Ok::<(), fogbound_engine::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Classic {
    state: State,
    mode: Mode,
}

impl Classic {
    /// What the game prints, with no newline, when it waits for a move.
    pub const PROMPT: &'static str = PROMPT;

    /// Every text that the game prints: a name, when it is printed, and the text. `{row}` and the like stand for numbers.
    pub const TEXTS: &'static [[&'static str; 3]] = TEXTS;

    /// Starts `level` in its own mode; [`Level::in_mode`] chooses another.
    pub fn new(level: &Level) -> Self {
        Self { state: Planet::start(level), mode: level.mode() }
    }

    /// Whether the result has been printed.
    pub fn is_over(&self) -> bool {
        Planet::status(&self.state).is_over()
    }

    /// What is printed before the first input.
    pub fn opening(&self) -> String {
        Screen { game: self, events: &[] }.to_string()
    }

    /// What is printed in answer to a line of input: nothing, if it is blank or the game is over.
    pub fn answer(&mut self, line: &str) -> String {
        let Some(word) = line.split_whitespace().next().filter(|_| !self.is_over()) else {
            return String::new();
        };
        let Some(direction) = Direction::ALL.into_iter().find(|step| word.parse() == Ok(step.letter()))
        else {
            return format!("{INVALID}\n{PROMPT}");
        };
        let mut events = Vec::new();
        match Planet::apply(&mut self.state, &direction, &mut events) {
            Ok(()) => Screen { game: self, events: &events }.to_string(),
            Err(Illegal::OffMap) => format!("{OFF_MAP}\n{PROMPT}"),
            Err(_) => Self::PROMPT.to_owned(),
        }
    }
}

/// A round's messages, the board, the status line, and then the prompt or the result.
struct Screen<'a> {
    game: &'a Classic,
    events: &'a [Event],
}

impl Display for Screen<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = &self.game.state;
        for &event in self.events {
            write_message(event, out)?;
        }
        write_board(state, out)?;
        write_filled(STATUS, &[&state.visible.player.oxygen, &state.visible.player.hp], out)?;
        if self.game.mode == Mode::Extension {
            write_filled(TRAP_COUNT, &[&state.visible.traps_near], out)?;
        }
        out.write_char('\n')?;
        match Planet::status(state) {
            Status::Playing => out.write_str(PROMPT),
            Status::Won => writeln!(out, "{WON}"),
            Status::Lost => writeln!(out, "{LOST}"),
        }
    }
}

/// Writes `text` with the `values` in place of the names in braces.
fn write_filled(text: &str, values: &[&dyn Display], out: &mut impl Write) -> fmt::Result {
    let mut values = values.iter();
    for words in text.split(['{', '}']).step_by(2) {
        out.write_str(words)?;
        values.next().map_or(Ok(()), |value| write!(out, "{value}"))?;
    }
    Ok(())
}

fn write_message(event: Event, out: &mut impl Write) -> fmt::Result {
    let mut line_about =
        |text: &str, at: Pos| write_filled(text, &[&at.row, &at.col], out).and_then(|()| writeln!(out));
    match event {
        Event::GoblinFought { at, .. } => line_about(PLAYER_MEETS_GOBLIN, at),
        Event::TrapSprung { at } => line_about(PLAYER_IN_TRAP, at),
        Event::GoblinMoved { to, .. } => line_about(GOBLIN_MOVES, to),
        Event::GoblinBlocked { by: Obstacle::Edge, .. } => writeln!(out, "{OFF_MAP}"),
        Event::GoblinAttacked { .. } => writeln!(out, "{GOBLIN_MEETS_PLAYER}\n{GOBLIN_DIES}"),
        Event::GoblinTrapped { to, .. } => {
            line_about(GOBLIN_IN_TRAP, to).and_then(|()| writeln!(out, "{GOBLIN_DIES}"))
        }
        Event::Eruption { .. } => writeln!(out, "{ERUPTION}"),
        Event::Moved { .. }
        | Event::GoblinBlocked { .. }
        | Event::PlayerBurned { .. }
        | Event::GoblinBurned { .. } => Ok(()),
    }
}

fn write_board(state: &State, out: &mut impl Write) -> fmt::Result {
    let (visible, grid) = (&state.visible, state.visible.map.grid);
    let mut volcanoes = visible.map.volcanoes.clone();
    volcanoes.sort_by_key(|volcano| volcano.pos);
    let mut volcanoes = volcanoes.iter().peekable();

    out.write_str("   ")?;
    (0..grid.cols()).try_for_each(|col| write!(out, "{col}     "))?;
    out.write_char('\n')?;
    for row in 0..grid.rows() {
        write!(out, "{row} ")?;
        for pos in (0..grid.cols()).map(|col| Pos::new(row, col)) {
            let colour = match visible.map.cell(pos) {
                Cell::Plain => PLAIN_COLOR,
                Cell::Swamp => SWAMP_COLOR,
                Cell::Mountain => MOUNTAIN_COLOR,
                Cell::Volcano => VOLCANO_COLOR,
            };
            if pos == visible.player.pos {
                write!(out, "{colour} {CHARACTER_COLOR}A{colour} ")?;
            } else if visible.occupied.contains(pos) {
                write!(out, "{colour} {CHARACTER_COLOR}G{colour} ")?;
            } else if state.traps.contains(pos) {
                write!(out, "{colour} {DIM_COLOR} {colour} ")?;
            } else if let Some(volcano) = volcanoes.next_if(|volcano| volcano.pos == pos) {
                write!(out, "{colour} {DIM_COLOR}{}{colour} ", volcano.countdown(visible.round))?;
            } else {
                write!(out, "{colour}   ")?;
            }
            write!(out, "{NO_COLOR}   ")?;
        }
        out.write_str("\n\n")?;
    }
    Ok(())
}
