//! One test suite for every game: random play that checks the contract of [`Game`] at each step.

use std::fmt::Write;

use serde::Serialize;

use crate::{Advisor, Game, Move, Record, Rng, Session, Status};

/// A random game that lasts longer than this is resigned.
const MAX_MOVES: usize = 400;
/// Keeps the kit's choices apart from the stream that made the level.
const PLAY_STREAM: u64 = 0xC0F0;

/// A promise of [`Game`] that a game broke, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{promise} ({place})")]
pub struct Violation {
    promise: &'static str,
    place: String,
}

impl Violation {
    /// The promise that was broken.
    pub fn promise(&self) -> &'static str {
        self.promise
    }
}

type Checked = Result<(), &'static str>;

fn require(kept: bool, promise: &'static str) -> Checked {
    if kept { Ok(()) } else { Err(promise) }
}

/// Runs [`check_level`] on each of the game's presets with each of `seeds`.
///
/// # Errors
/// The first promise that the game breaks.
pub fn check<G: Game>(seeds: std::ops::Range<u64>) -> Result<(), Violation> {
    if !G::PRESETS.iter().any(|preset| preset.name() == G::DEFAULT_PRESET) {
        return Err(Violation { promise: "the default preset exists", place: G::NAME.to_owned() });
    }
    for preset in G::PRESETS {
        for seed in seeds.clone() {
            let id = format!("{}:{}:{seed}", G::NAME, preset.name());
            let broke = |promise| Violation { promise, place: id.clone() };
            id.parse::<crate::GameId>().map_err(|_| broke("game and preset names fit in an ID"))?;
            let level = G::generate(preset.name(), seed).map_err(|_| broke("every preset generates"))?;
            let again = G::generate(preset.name(), if preset.is_seeded() { seed } else { !seed });
            require(again.as_ref() == Ok(&level), "an ID always gives the same level").map_err(broke)?;
            check_level::<G>(&level, seed)
                .map_err(|broken| Violation { place: format!("{id}, {}", broken.place), ..broken })?;
        }
    }
    Ok(())
}

/// Plays one random game on `level`, and checks the contract before and after each move.
///
/// # Errors
/// The first promise that the game breaks.
pub fn check_level<G: Game>(level: &G::Level, seed: u64) -> Result<(), Violation> {
    let mut session = Session::<G>::new(level.clone());
    play_checked(&mut session, level, &mut Rng::stream(seed, PLAY_STREAM)).map_err(|promise| {
        let moves: Vec<_> = session.moves().iter().map(Move::to_string).collect();
        Violation { promise, place: format!("after {moves:?}") }
    })
}

fn play_checked<G: Game>(session: &mut Session<G>, level: &G::Level, rng: &mut Rng) -> Checked {
    let read_back = serde_json::from_str::<G::Level>(&json(level));
    require(read_back.is_ok_and(|read| read == *level), "a level round-trips through JSON")?;
    let setting = json(&G::setting(session.view()));
    let mut ever_listed = Vec::new();
    loop {
        check_actions::<G>(session.state(), &mut ever_listed)?;
        check_resampling::<G>(session.state(), rng)?;
        require(json(&G::setting(session.view())) == setting, "the setting never changes")?;
        require(
            session.score().is_some() == (session.status() == Status::Won),
            "wins, and only wins, score",
        )?;
        let Some(next) = random_move(session, rng) else { return check_record(session) };
        check_move(session, &next)?;
        if rng.chance(1, 16) {
            check_record(session)?;
        }
    }
}

fn random_move<G: Game>(session: &Session<G>, rng: &mut Rng) -> Option<Move<G::Action>> {
    let action = rng.pick(&session.legal())?.clone();
    Some(if session.position() < MAX_MOVES { Move::Action(action) } else { Move::Resign })
}

fn legal<G: Game>(state: &G::State) -> Vec<G::Action> {
    let mut actions = Vec::new();
    G::legal(G::view(state), &mut actions);
    actions
}

/// Tries every action that is listed now or was before: the old ones are the likeliest to be illegal.
fn check_actions<G: Game>(state: &G::State, ever_listed: &mut Vec<G::Action>) -> Checked {
    let (listed, over) = (legal::<G>(state), G::status(state).is_over());
    require(listed.is_empty() == over, "the legal list is empty exactly when the game is over")?;
    for (index, action) in listed.iter().enumerate() {
        require(!listed[..index].contains(action), "no action is listed twice")?;
        if !ever_listed.contains(action) {
            let read_back = action.to_string().parse::<Move<G::Action>>();
            require(read_back.ok() == Some(Move::Action(action.clone())), "an action round-trips as text")?;
            ever_listed.push(action.clone());
        }
    }
    for action in ever_listed.iter() {
        let (mut tried, mut events) = (state.clone(), Vec::new());
        if G::apply(&mut tried, action, &mut events).is_ok() {
            require(!over, "nothing applies after the end")?;
            require(
                listed.contains(action) || !G::LISTS_EVERY_ACTION,
                "every action that applies is listed",
            )?;
        } else {
            require(!listed.contains(action), "every listed action applies")?;
            require(tried == *state && events.is_empty(), "an illegal action changes nothing")?;
        }
    }
    Ok(())
}

fn check_resampling<G: Game>(state: &G::State, rng: &mut Rng) -> Checked {
    let seen = |state: &G::State| {
        (json(&G::view(state)), json(&G::setting(G::view(state))), G::status(state), legal::<G>(state))
    };
    let mut other = G::resample(G::view(state), rng).ok_or("a state can be resampled")?;
    require(seen(&other) == seen(state), "a resampled state gives the same view")?;
    let action = rng.pick(&legal::<G>(state)).cloned();
    let plays_on = action.is_none_or(|action| G::apply(&mut other, &action, &mut Vec::new()).is_ok());
    require(plays_on, "a resampled state can be played on")
}

fn check_move<G: Game>(session: &mut Session<G>, next: &Move<G::Action>) -> Checked {
    let before = session.state().clone();
    let events = session.play(&next.to_string()).map_err(|_| "every listed action applies")?.to_vec();
    for event in &events {
        let typed = serde_json::to_value(event).is_ok_and(|event| event["type"].is_string());
        require(typed && !event.to_string().is_empty(), "an event has a type and a sentence")?;
    }
    let after = session.state().clone();
    require(session.undo().is_ok() && *session.state() == before, "undo restores the state")?;
    let redone = session.redo().is_ok_and(|again| again == events);
    require(redone && *session.state() == after, "undo then redo is the identity")
}

fn check_record<G: Game>(session: &Session<G>) -> Checked {
    let record = session.record();
    let opened = Record::from_json(&record.to_json()).and_then(|read| Session::<G>::from_record(&read));
    let same = opened.is_ok_and(|opened| opened.state() == session.state() && opened.record() == record);
    require(same, "a record round-trips")
}

/// Plays one game on `level`, half by advice and half at random, and checks the contract of [`Advisor`].
///
/// # Errors
/// The first promise that the advisor breaks.
pub fn check_advisor<G: Advisor>(level: &G::Level, seed: u64) -> Result<(), Violation> {
    let (mut state, mut rng) = (G::start(level), Rng::stream(seed, PLAY_STREAM));
    for number in 1..=MAX_MOVES {
        let broke = |promise| Violation { promise, place: format!("seed {seed}, move {number}") };
        let Some(other) = rng.pick(&legal::<G>(&state)).cloned() else {
            return require(G::advise(G::view(&state)).is_none(), "there is no advice after the end")
                .map_err(broke);
        };
        let advised = check_advice::<G>(&state, &other).map_err(broke)?;
        let action = if rng.chance(1, 2) { advised } else { other };
        G::apply(&mut state, &action, &mut Vec::new()).map_err(|_| broke("every listed action applies"))?;
    }
    Ok(())
}

fn check_advice<G: Advisor>(state: &G::State, other: &G::Action) -> Result<G::Action, &'static str> {
    let advice = G::advise(G::view(state)).ok_or("there is advice in every position")?;
    require(G::apply(&mut state.clone(), &advice.action, &mut Vec::new()).is_ok(), "advice applies")?;
    require(!advice.why.is_empty(), "advice has a reason")?;
    let appraise = |action| G::appraise(G::view(state), action).ok_or("every legal action has a value");
    let (own, other) = (appraise(&advice.action)?, appraise(other)?);
    require(own.advice == advice && other.advice == advice, "the same view gets the same advice")?;
    require(own.loss() == 0.0, "following advice loses nothing")?;
    require(other.value.is_finite() && !other.remark.is_empty(), "an appraisal has a value and a remark")?;
    Ok(advice.action)
}

/// One random game on `level` as readable text, to keep as a snapshot: a change of rules shows in its diff.
pub fn playthrough<G: Game>(level: &G::Level, seed: u64) -> String {
    let mut session = Session::<G>::new(level.clone());
    let mut rng = Rng::stream(seed, PLAY_STREAM);
    let mut text = format!("level: {}\nview: {}\n", json(&G::setting(session.view())), json(&session.view()));
    while let Some(next) = random_move(&session, &mut rng) {
        let _ = writeln!(text, "\n{}. {next}", session.position() + 1);
        let Ok(events) = session.play(&next.to_string()) else { return text + "refused\n" };
        for event in events {
            let _ = writeln!(text, "   {event}\n      {}", json(event));
        }
    }
    let score = session.score().map_or_else(|| "none".to_owned(), |score| score.to_string());
    let (status, view, secrets) = (session.status(), json(&session.view()), json(&session.secrets()));
    text + &format!("\nstatus: {status}\nscore: {score}\nview: {view}\nsecrets: {secrets}\n")
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what a game shows is plain data")
}
