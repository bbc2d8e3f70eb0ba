//! Playing one table to its end.

use std::hash::{DefaultHasher, Hash, Hasher};

use fogbound_catalog::{AnySession, Order, Solo, Source, Table, VersusTable, now};
use fogbound_engine::{Side, Status, TwoPlayerPresentation, Versus};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ArenaError;
use crate::contestant::Player;
use crate::seat::{Forfeit, Seat};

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) merit: i64,
    pub(crate) summary: String,
}

impl GameResult {
    fn new(seed: u64, status: Status, moves: usize, forfeit: Option<&Forfeit>, course: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        course.hash(&mut hasher);
        Self {
            seed,
            status: if status == Status::Won { Outcome::Won } else { Outcome::Lost },
            moves,
            score: None,
            forfeit: forfeit.map(Forfeit::to_string),
            fingerprint: hasher.finish(),
            did_not_start: matches!(forfeit, Some(Forfeit::NotStarted(_))),
        }
    }

    pub(crate) fn is_win(&self) -> bool {
        self.status == Outcome::Won
    }

    /// Greater for the better of two games: a win beats a loss, and wins go by their scores.
    pub(crate) fn quality(&self) -> (bool, Option<i64>) {
        (self.is_win(), self.score.as_ref().map(|score| score.merit))
    }

    pub(crate) fn status_in_words(&self) -> &'static str {
        match self.status {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        }
    }

    /// The score or the forfeit, if there is one.
    pub(crate) fn remark(&self) -> &str {
        self.forfeit.as_deref().or(self.score.as_ref().map(|score| &*score.summary)).unwrap_or_default()
    }
}

/// Plays `table` to its end, and gives each seat's forfeit, if any. Where both may move, the seat `first` does.
/// A forfeit ends the game by resigning, so that its record can be reviewed.
fn play_out(
    table: &mut dyn Table,
    seats: &mut [Seat],
    first: usize,
    seed: u64,
) -> Result<Vec<Option<Forfeit>>, ArenaError> {
    let mut forfeits: Vec<_> = seats.iter().map(|_| None).collect();
    while let Some(index) = if table.may_move(first) { Some(first) } else { table.to_move() } {
        if let Player::BuiltIn(player, _) = &seats[index].contestant.player {
            player.play(table, index, seed).map_err(ArenaError::refused)?;
        } else if let Err(forfeit) = bot_turn(table, index, &mut seats[index]) {
            forfeits[index] = Some(forfeit);
            table.apply(index, &Order::Play("resign".to_owned())).map_err(ArenaError::refused)?;
        }
    }
    Ok(forfeits)
}

fn position(table: &dyn Table, index: usize) -> String {
    Box::<str>::from(table.snapshot_for(index)).into()
}

fn bot_turn(table: &mut dyn Table, index: usize, seat: &mut Seat) -> Result<(), Forfeit> {
    let Player::Program(program) = &seat.contestant.player else { return Ok(()) };
    let (position, number) = (position(table, index), table.moves_of(index) + 1);
    seat.take_turn(program, &position, number, |line| table.apply(index, &Order::Play(line.to_owned())))
}

pub(crate) fn solo(
    source: &Source,
    seat: &mut Seat,
    seed: u64,
) -> Result<(GameResult, Box<dyn AnySession>), ArenaError> {
    let mut table = Solo(source.start(seed)?);
    let forfeit = play_out(&mut table, std::slice::from_mut(seat), 0, seed)?.remove(0);
    let Solo(mut session) = table;
    seat.end_game(|| last_position(&*session));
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
    Ok((result, session))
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

/// Gives a result for each seat, and the record. The computer remembers nothing here, so no game depends on another.
pub(crate) fn versus<G: TwoPlayerPresentation>(
    game: Versus<G>,
    seats: &mut [Seat],
) -> Result<(Vec<GameResult>, String), ArenaError> {
    let (seed, first) = (game.seating().seed, game.seating().first.index());
    let unplayed = VersusTable::from(game);
    let mut table = unplayed.clone();
    let mut forfeits = play_out(&mut table, seats, first, seed)?;
    let session = table.game().session();
    let mut statuses = Side::BOTH.map(|side| session.status(side));
    // A bot whose opponent gave up at once must still show that it can play.
    for (index, seat) in seats.iter_mut().enumerate() {
        if statuses[index] == Status::Won && table.moves_of(index) == 0 && unplayed.may_move(index) {
            let mut trial = unplayed.clone();
            forfeits[index] = bot_turn(&mut trial, index, seat).err();
            if forfeits[index].is_some() || trial.status().is_over() {
                statuses[index] = Status::Lost;
            }
        }
    }
    // The last positions show both sides' secrets and every move.
    let last_positions = [0, 1].map(|index| position(&table, index));
    // A forfeit can come before any chance, so it does not show that the pair always plays the same game.
    let course = (&last_positions, forfeits.iter().any(Option::is_some).then_some(seed));
    let results = Side::BOTH.map(|side| {
        let (index, answers) = (side.index(), session.moves_of(side).map(|own| own.events.len()).sum());
        seats[index].end_game(|| last_positions[index].clone());
        GameResult::new(seed, statuses[index], answers, forfeits[index].as_ref(), course)
    });
    Ok((results.into(), table.game().record().to_json()))
}
