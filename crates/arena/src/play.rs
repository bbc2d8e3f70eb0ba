//! Playing one table to its end.

use std::hash::{DefaultHasher, Hash, Hasher};

use fogbound_catalog::{AnySession, Order, Solo, Source, Table, now};
use fogbound_engine::Status;
use fogbound_engine::text::count;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ArenaError;
use crate::contestant::Player;
use crate::move_times::MoveTimes;
use crate::seat::{Forfeit, Seat};

/// A game that has ended.
pub(crate) struct Finished {
    pub(crate) seats: Vec<SeatResult>,
    pub(crate) table: Box<dyn Table>,
}

/// A result, and what may differ when the same game is played again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatResult {
    pub(crate) result: GameResult,
    pub(crate) times: MoveTimes,
    /// The end of the bot's standard error, until it has gone to its file.
    #[serde(skip)]
    pub(crate) errors: String,
}

/// How one game went for one contestant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    #[serde(with = "fogbound_engine::seed_as_string")]
    pub(crate) seed: u64,
    pub(crate) status: Outcome,
    /// In a duel, its attacks.
    pub(crate) moves: usize,
    /// Of a solo win.
    pub(crate) score: Option<Score>,
    #[serde(flatten)]
    pub(crate) duel: Option<DuelFigures>,
    pub(crate) forfeit: Option<String>,
    /// The same for two games with the same level and moves. It is compared only within one build.
    #[serde(with = "fogbound_engine::seed_as_string")]
    pub(crate) fingerprint: u64,
    #[serde(skip)]
    pub(crate) did_not_start: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DuelFigures {
    /// Whether the contestant attacked first.
    pub(crate) first: bool,
    pub(crate) hits: usize,
    pub(crate) hits_taken: usize,
    /// Whether it ended with a fleet sunk, and was not given up.
    pub(crate) played_out: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) merit: i64,
    pub(crate) summary: String,
}

impl GameResult {
    pub(crate) fn new(
        seed: u64,
        status: Status,
        moves: usize,
        forfeit: Option<&Forfeit>,
        course: impl Hash,
    ) -> Self {
        let mut hasher = DefaultHasher::new();
        course.hash(&mut hasher);
        Self {
            seed,
            status: if status == Status::Won { Outcome::Won } else { Outcome::Lost },
            moves,
            score: None,
            duel: None,
            forfeit: forfeit.map(Forfeit::to_string),
            fingerprint: hasher.finish(),
            did_not_start: matches!(forfeit, Some(Forfeit::NotStarted(_))),
        }
    }

    pub(crate) fn is_win(&self) -> bool {
        self.status == Outcome::Won
    }

    /// Its moves, if it was won and they say how well.
    pub(crate) fn moves_of_win(&self) -> Option<i64> {
        (self.is_win() && self.duel.is_none_or(|duel| duel.played_out)).then_some(self.moves as i64)
    }

    /// Greater for the better of two games: a win beats a loss. Then solo wins go by their scores, and duels by hits.
    pub(crate) fn quality(&self) -> (bool, Option<i64>) {
        let lead = self.duel.map(|duel| duel.hits as i64 - duel.hits_taken as i64);
        (self.is_win(), self.score.as_ref().map(|score| score.merit).or(lead))
    }

    /// Such as "lost in 12 moves".
    pub(crate) fn in_words(&self) -> String {
        let status = self.status_in_words();
        if let Some(forfeit) = &self.forfeit {
            format!("forfeited {forfeit}")
        } else if let Some(DuelFigures { hits, hits_taken, .. }) = self.duel {
            format!("{status} with {} to {hits_taken}", count(hits, "hit", "hits"))
        } else if let Some(score) = &self.score {
            format!("{status} with {}", score.summary)
        } else {
            format!("{status} in {}", count(self.moves, "move", "moves"))
        }
    }

    pub(crate) fn status_in_words(&self) -> &'static str {
        match self.status {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        }
    }
}

/// Plays `table` to its end, and gives each seat's forfeit, if any. Where both may move, the seat `first` does.
/// A forfeit ends the game by resigning, so that its record can be reviewed.
pub(crate) fn play_out(
    table: &mut dyn Table,
    seats: &mut [Seat],
    first: usize,
    seed: u64,
) -> Result<Vec<Option<Forfeit>>, ArenaError> {
    let mut forfeits: Vec<_> = seats.iter().map(|_| None).collect();
    while let Some(index) = if table.may_move(first) { Some(first) } else { table.to_move() } {
        if let Player::Duellist(duellist) = seats[index].contestant.player {
            duellist.play(table, index, &seats[index].earlier_duels, seed)?;
        } else if let Err(forfeit) = bot_turn(table, index, &mut seats[index]) {
            forfeits[index] = Some(forfeit);
            table.apply(index, &Order::Play("resign".to_owned())).map_err(ArenaError::refused)?;
        }
    }
    Ok(forfeits)
}

pub(crate) fn position(table: &dyn Table, index: usize) -> String {
    Box::<str>::from(table.snapshot_for(index)).into()
}

pub(crate) fn bot_turn(table: &mut dyn Table, index: usize, seat: &mut Seat) -> Result<(), Forfeit> {
    let Player::Program(program) = &seat.contestant.player else { return Ok(()) };
    let (position, number) = (position(table, index), table.moves_of(index) + 1);
    seat.take_turn(program, &position, number, |line| table.apply(index, &Order::Play(line.to_owned())))
}

pub(crate) fn solo(source: &Source, seat: &mut Seat, seed: u64) -> Result<Finished, ArenaError> {
    let mut table = Solo(source.start(seed)?);
    if let Player::BuiltIn(player, _) = &seat.contestant.player {
        player.play(&mut *table.0, seed).map_err(ArenaError::refused)?;
    }
    let forfeit = play_out(&mut table, std::slice::from_mut(seat), 0, seed)?.remove(0);
    let Solo(mut session) = table;
    let score = session.score().map(|score| Score { merit: score.merit(), summary: score.to_string() });
    // A preset's seed stands for its level, which would be slow to write out.
    let level = match source.preset_name() {
        Some(_) if source.is_fixed() => String::new(),
        Some(_) => seed.to_string(),
        None => session.record().level.to_string(),
    };
    let course = (level, session.moves_from(0));
    let moves = session.position() - usize::from(forfeit.is_some());
    let result =
        GameResult { score, ..GameResult::new(seed, session.status(), moves, forfeit.as_ref(), course) };
    session.sign(seat.contestant.short_name(), now());
    Ok(Finished { seats: vec![seat.end_game(result, || last_position(&*session))], table: session.into() })
}

/// The only position that has the ID and the secrets. A bot is told no seed, as that gives other levels away.
fn last_position(session: &dyn AnySession) -> String {
    let mut position: Value =
        serde_json::from_str(session.snapshot(false).get()).expect("a snapshot is JSON");
    position["id"] = Value::Null;
    if let Some(secrets) = position["secrets"].as_object_mut() {
        secrets.remove("seed");
    }
    position.to_string()
}
