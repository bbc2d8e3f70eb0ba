//! Playing one game or one duel to its end.

use std::hash::{DefaultHasher, Hash, Hasher};

use fogbound_battleship::{Duel, DuelTerms};
use fogbound_catalog::{AnySession, Source, duel_snapshot, now, play_in_duel};
use fogbound_engine::{Move, Rng, Side, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::ArenaError;
use crate::contestant::{Player, Program};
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

/// A forfeit ends the game by resigning, so that its record can be reviewed.
pub(crate) fn solo(
    source: &Source,
    seat: &mut Seat,
    seed: u64,
) -> Result<(GameResult, Box<dyn AnySession>), ArenaError> {
    let (mut session, mut forfeit) = (source.start(seed)?, None);
    match &seat.contestant.player {
        Player::Solo(player, _) => player.play_out(&mut *session, seed),
        Player::Duel(_) => return Err(ArenaError::refused("that player only plays duels")),
        Player::Program(program) => {
            while forfeit.is_none() && !session.status().is_over() {
                let (position, number) = (session.snapshot(session.position() == 0), session.position() + 1);
                forfeit = seat.take_turn(program, position.get(), number, |line| session.play(line)).err();
            }
            seat.end_game(|| last_position(&*session));
        }
    }
    let score = session.score().map(|score| Score { merit: score.merit(), summary: score.to_string() });
    // A preset's seed stands for its level, which would be slow to write out.
    let level = match source.preset_name() {
        Some(_) if source.is_fixed() => String::new(),
        Some(_) => seed.to_string(),
        None => session.record().level.to_string(),
    };
    let course = (level, session.moves_from(0));
    let result = GameResult {
        score,
        ..GameResult::new(seed, session.status(), session.position(), forfeit.as_ref(), course)
    };
    if !session.status().is_over() {
        session.play("resign").map_err(ArenaError::refused)?;
    }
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

/// The computer remembers nothing here, so no duel depends on another.
pub(crate) fn duel(terms: DuelTerms, seats: &mut [Seat]) -> Result<(Vec<GameResult>, Duel), ArenaError> {
    let (seed, first) = (terms.seed, terms.first);
    let (mut duel, mut forfeits) =
        (Duel::new(terms.clone(), now()).map_err(ArenaError::refused)?, [None, None]);
    while let Some(side) = [first, first.other()].into_iter().find(|&side| duel.may_move(side)) {
        let seat = &mut seats[side.index()];
        let moves = match &seat.contestant.player {
            Player::Solo(..) => return Err(ArenaError::refused("that player does not play duels")),
            Player::Duel(skill) => {
                let own_seed = Rng::stream(seed, side.index() as u64).next_u64();
                let actions = skill.actions(duel.view(side), &[], own_seed).map_err(ArenaError::refused)?;
                actions.into_iter().map(Move::Action).collect()
            }
            Player::Program(program) => {
                let Err(forfeit) = bot_turn(&mut duel, side, seat, program) else { continue };
                forfeits[side.index()] = Some(forfeit);
                vec![Move::Resign]
            }
        };
        duel.make(side, moves).map_err(ArenaError::refused)?;
    }
    let mut statuses = Side::BOTH.map(|side| duel.status(side));
    // A bot whose opponent gave up at once must still show that it can play.
    for side in Side::BOTH {
        let has_moved = duel.session().log().iter().any(|logged| logged.side == side);
        if statuses[side.index()] == Status::Won && !has_moved {
            let mut trial = Duel::new(terms.clone(), now()).map_err(ArenaError::refused)?;
            forfeits[side.index()] = place_alone(&mut trial, side, &mut seats[side.index()]).err();
            if forfeits[side.index()].is_some() || trial.status(side) == Status::Lost {
                statuses[side.index()] = Status::Lost;
            }
        }
    }
    // The last positions show both fleets and every attack.
    let last_positions = Side::BOTH.map(|side| duel_snapshot(&duel, side));
    // A forfeit can come before any chance, so it does not show that the pair always plays the same duel.
    let course = (&last_positions, forfeits.iter().any(Option::is_some).then_some(seed));
    let results = Side::BOTH.map(|side| {
        seats[side.index()].end_game(|| last_positions[side.index()].clone());
        GameResult::new(
            seed,
            statuses[side.index()],
            duel.view(side).attacks.shots().len(),
            forfeits[side.index()].as_ref(),
            course,
        )
    });
    Ok((results.into(), duel))
}

/// Lets a bot move until it has to wait for the other fleet.
fn place_alone(duel: &mut Duel, side: Side, seat: &mut Seat) -> Result<(), Forfeit> {
    while let Player::Program(program) = &seat.contestant.player
        && duel.may_move(side)
    {
        bot_turn(duel, side, seat, program)?;
    }
    Ok(())
}

fn bot_turn(duel: &mut Duel, side: Side, seat: &mut Seat, program: &Program) -> Result<(), Forfeit> {
    let number = 1 + duel.session().log().iter().filter(|logged| logged.side == side).count();
    let position = duel_snapshot(duel, side);
    seat.take_turn(program, &position, number, |line| play_in_duel(duel, side, line))
}
