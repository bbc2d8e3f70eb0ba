//! The course's text game, byte for byte. Its board betrays the traps, so this alone draws from a `State`.

use std::fmt::{self, Display, Write};

use fogbound_engine::{Game, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Cell, Direction, Event, Illegal, Level, Obstacle, Planet, Pos, State};

// The short reset, the missing space and the trailing one are all in the original.
const INVALID: &str = "Invalid command. Please enter one of {U, D, R, L}.\n";
const OFF_MAP: &str = "\x1b[1;31;46mNext move is out of boundary!\x1b[0;0m\n";
const ATTACKED: &str = "\x1b[1;31;46mPlayer meets a Goblin! Player's HP - 1.\x1b[0m\n";
const GOBLIN_DIES: &str = "\x1b[1;31;46mGoblin dies right after the movement.\x1b[0;0m\n";
const ERUPTION: &str = "\x1b[1;33;41mVolcano erupts! \x1b[0;0m\n";
const WON: &str = "\x1b[1;33;41mCongrats! You win!\x1b[0;0m\n";
const LOST: &str = "\x1b[1;33;41mBad Luck! You lose.\x1b[0;0m\n";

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
    pub const PROMPT: &'static str = "Next move (U, D, R, L): ";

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
            return format!("{INVALID}{}", Self::PROMPT);
        };
        let mut events = Vec::new();
        match Planet::apply(&mut self.state, &direction, &mut events) {
            Ok(()) => Screen { game: self, events: &events }.to_string(),
            Err(Illegal::OffMap) => format!("{OFF_MAP}{}", Self::PROMPT),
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
        write!(out, "Oxygen: {}, HP: {}", state.visible.player.oxygen, state.visible.player.hp)?;
        if self.game.mode == Mode::Extension {
            write!(out, ", Trap: {}", state.visible.traps_near)?;
        }
        out.write_char('\n')?;
        out.write_str(match Planet::status(state) {
            Status::Playing => Classic::PROMPT,
            Status::Won => WON,
            Status::Lost => LOST,
        })
    }
}

fn write_message(event: Event, out: &mut impl Write) -> fmt::Result {
    match event {
        Event::GoblinFought { at, .. } => writeln!(
            out,
            "\x1b[1;31;46mA goblin at cell {at} meets Player. The goblin died. Player's HP - 1.\x1b[0;0m"
        ),
        Event::TrapSprung { at } => {
            writeln!(out, "\x1b[1;31;43mYou entered a trap at {at}! HP - 1.\x1b[0;0m")
        }
        Event::GoblinMoved { to, .. } => writeln!(out, "\x1b[1;31;46mGoblin enters the cell {to}.\x1b[0;0m"),
        Event::GoblinBlocked { by: Obstacle::Edge, .. } => out.write_str(OFF_MAP),
        Event::GoblinAttacked { .. } => write!(out, "{ATTACKED}{GOBLIN_DIES}"),
        Event::GoblinTrapped { to, .. } => {
            write!(out, "\x1b[1;31;43mA goblin entered a trap at {to}and died.\x1b[0;0m\n{GOBLIN_DIES}")
        }
        Event::Eruption { .. } => out.write_str(ERUPTION),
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
                Cell::Plain => "\x1b[1;32;42m",
                Cell::Swamp => "\x1b[1;34;44m",
                Cell::Mountain => "\x1b[1;37;47m",
                Cell::Volcano => "\x1b[41m",
            };
            if pos == visible.player.pos {
                write!(out, "{colour} \x1b[1;31mA{colour} ")?;
            } else if visible.occupied.contains(pos) {
                write!(out, "{colour} \x1b[1;31mG{colour} ")?;
            } else if state.traps.contains(pos) {
                write!(out, "{colour} \x1b[2;97m {colour} ")?;
            } else if let Some(volcano) = volcanoes.next_if(|volcano| volcano.pos == pos) {
                write!(out, "{colour} \x1b[2;97m{}{colour} ", volcano.countdown(visible.round))?;
            } else {
                write!(out, "{colour}   ")?;
            }
            out.write_str("\x1b[0m   ")?;
        }
        out.write_str("\n\n")?;
    }
    Ok(())
}
