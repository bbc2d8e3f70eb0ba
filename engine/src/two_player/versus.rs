//! A game for two between named players, which saves itself as a record.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::remote::Ruling;
use super::{
    Knowledge, Letter, Opponent, Pact, Remote, Seating, Side, Skill, TwoPlayerPresentation, TwoPlayerSession,
};
use crate::reading::read_json;
use crate::{Move, Name, Notation, PlayError, Record, RecordError, Refusal, Rng, TwoPlayerGame};

/// A [`TwoPlayerSession`] with its rules, its players and the computer's memory.
#[derive(Clone, Debug)]
pub struct Versus<G: TwoPlayerGame> {
    rules: G::Rules,
    seating: Seating,
    started: i64,
    assisted: bool,
    notation: Notation,
    session: TwoPlayerSession<G>,
    earlier: Arc<[TwoPlayerSession<G>]>,
    /// Against [`Opponent::Remote`], the messages that the session follows from.
    remote: Option<Arc<(Remote, Ruling<G>)>>,
}

impl<G: TwoPlayerGame> Versus<G> {
    /// Starts a game. `started` is in seconds since 1970-01-01 00:00 UTC.
    ///
    /// # Errors
    /// If the names clash, or the rules cannot be played.
    pub fn new(rules: G::Rules, seating: Seating, started: i64) -> Result<Self, Refusal> {
        seating.check_names().map_err(Refusal::new)?;
        G::check_rules(&rules).map_err(Refusal::new)?;
        Ok(Self::unchecked(rules, seating, started))
    }

    /// Makes a game that has no moves yet one against [`Opponent::Remote`].
    ///
    /// # Errors
    /// If this game cannot be played so.
    pub fn apart(mut self, pact: Pact) -> Result<Self, Refusal> {
        G::stand_in(&[]).ok_or_else(|| Refusal::new("this game needs one device to hold both sides"))?;
        self.seating.opponent = Opponent::Remote;
        let remote = Remote::new(pact);
        let ruling = remote.rule(&self.rules, self.seating.first)?;
        self.abide_by(remote, ruling);
        Ok(self)
    }

    fn abide_by(&mut self, remote: Remote, ruling: Ruling<G>) {
        self.session = ruling.session.clone();
        self.seating.first = ruling.first.unwrap_or(self.seating.first);
        self.remote = Some(Arc::new((remote, ruling)));
    }

    fn unchecked(rules: G::Rules, seating: Seating, started: i64) -> Self {
        let session = TwoPlayerSession::new(&rules, seating.first);
        Self {
            rules,
            seating,
            started,
            assisted: false,
            notation: Notation::default(),
            session,
            earlier: [].into(),
            remote: None,
        }
    }

    /// Opens a record by replaying every move in it.
    ///
    /// # Errors
    /// If it is of another game, or its terms or moves break the rules.
    pub fn from_record(record: &Record) -> Result<Self, RecordError> {
        if record.game != G::NAME {
            return Err(RecordError::OtherGame(record.game.clone()));
        }
        let rules = read_json(record.level.get()).map_err(RecordError::of_level)?;
        let mut seating: Seating = read_json(record.level.get()).map_err(RecordError::of_level)?;
        // A stored game may have been signed over to a new name without a change to its level.
        seating.names[0] = record.name.clone();
        let mut game = Self { assisted: record.assisted, ..Self::unchecked(rules, seating, record.started) };
        if game.seating.opponent == Opponent::Remote {
            #[derive(Deserialize)]
            struct Level {
                pact: Pact,
            }
            let Level { pact } = read_json(record.level.get()).map_err(RecordError::of_level)?;
            let remote = Remote::replay(pact, &record.actions)?;
            let ruling = remote.rule(&game.rules, game.seating.first);
            game.abide_by(remote, ruling.map_err(|refusal| RecordError::Level(refusal.to_string()))?);
        } else {
            game.session = TwoPlayerSession::replay(&game.rules, game.seating.first, &record.actions)?;
        }
        let moves = game.session.log().len();
        if record.position != moves {
            return Err(RecordError::Position { position: record.position, moves });
        }
        Ok(game)
    }

    /// The game as data: its rules and its seating are the `level`, and its log is the `actions`. It holds all secrets.
    pub fn record(&self) -> Record {
        #[derive(Serialize)]
        struct Level<'a, Rules> {
            #[serde(flatten)]
            rules: &'a Rules,
            #[serde(flatten)]
            seating: &'a Seating,
            #[serde(skip_serializing_if = "Option::is_none")]
            pact: Option<&'a Pact>,
        }
        let level =
            Level { rules: &self.rules, seating: &self.seating, pact: self.remote().map(Remote::pact) };
        let level = serde_json::value::to_raw_value(&level);
        let mut record = Record::new(G::NAME, level.expect("the rules are a JSON object"));
        record.name = self.seating.name(Side::One).clone();
        record.started = self.started;
        record.assisted = self.assisted;
        record.actions = self.lines_from(0);
        record.position = self.session.log().len();
        record
    }

    /// The record's `actions`, from number `first` on. They only ever grow.
    pub fn lines_from(&self, first: usize) -> Vec<String> {
        match self.remote() {
            Some(remote) => remote.lines()[first..].to_vec(),
            None => self.session.log()[first..].iter().map(ToString::to_string).collect(),
        }
    }

    /// The messages of both devices, if side two is played on another one that keeps its own secret.
    pub fn remote(&self) -> Option<&Remote> {
        Some(&self.remote.as_ref()?.0)
    }

    fn ruling(&self) -> Option<&Ruling<G>> {
        Some(&self.remote.as_ref()?.1)
    }

    /// Who moves first, unless two devices have yet to toss for it.
    pub fn first(&self) -> Option<Side> {
        self.ruling().map_or(Some(self.seating.first), |ruling| ruling.first)
    }

    /// Whether side one has lost, but for the other device's proof that its answers were true.
    pub fn awaits_proof(&self) -> bool {
        self.ruling().is_some_and(|ruling| ruling.awaits_proof)
    }

    /// Whether the other device has given that proof, whoever has won.
    pub fn is_proved(&self) -> bool {
        self.ruling().is_some_and(|ruling| ruling.is_proved)
    }

    /// Takes in what the other device has sent, and answers it. What is known already changes nothing.
    ///
    /// # Errors
    /// If it does not fit what is known. Nothing changes then.
    pub fn receive(&mut self, letter: &Letter) -> Result<(), Refusal> {
        let mut remote = self.remote().ok_or_else(|| Refusal::new("this game takes no letters"))?.clone();
        // Whoever has cheated has lost, and must not be able to fill the storage.
        if letter.messages.is_empty() || self.ruling().is_some_and(|ruling| ruling.foul.is_some()) {
            return Ok(());
        }
        let was_named = remote.their_name().is_some();
        let ruling = remote.take_in(letter, &self.rules, self.seating.first)?;
        if let Some(name) = remote.their_name().filter(|_| !was_named) {
            // If it clashes, they keep the name that they have had here.
            let _ = self.rename(Side::Two, name.clone());
        }
        self.abide_by(remote, ruling);
        Ok(())
    }

    /// All that both sides know before the first move.
    pub fn rules(&self) -> &G::Rules {
        &self.rules
    }

    /// Who plays. Its seed determines the computer's secrets.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// The game itself.
    pub fn session(&self) -> &TwoPlayerSession<G> {
        &self.session
    }

    /// Whether side one has had the chance to read the computer's secrets.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Notes that the record is handed out. Before the end that counts as help.
    pub fn note_export(&mut self) {
        self.assisted |= !self.session.is_over();
    }

    /// How its sentences name squares.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Sets that.
    pub fn use_notation(&mut self, notation: Notation) {
        self.notation = notation;
    }

    /// Gives `side` another name.
    ///
    /// # Errors
    /// If that clashes.
    pub fn rename(&mut self, side: Side, name: Name) -> Result<(), Refusal> {
        let mut seating = self.seating.clone();
        seating.names[side.index()] = name;
        seating.check_names().map_err(Refusal::new)?;
        self.seating = seating;
        Ok(())
    }

    /// The game as it was after so many of its `moves`.
    #[must_use]
    pub fn after(&self, moves: usize) -> Self {
        let mut session = TwoPlayerSession::new(&self.rules, self.seating.first);
        for logged in self.session.log().iter().take(moves) {
            session.make(logged.side, logged.played.clone()).expect("a move that applied once applies again");
        }
        Self { session, ..self.clone() }
    }

    /// The game that these rules and players would start with another `seed`. They are not checked again.
    #[must_use]
    pub fn with_seed(&self, seed: u64, started: i64) -> Self {
        let seating = Seating::new(self.seating.names.clone(), self.seating.opponent, seed);
        Self::unchecked(self.rules.clone(), seating, started)
    }

    /// As [`TwoPlayerGame::resample`], for `side`. Both sides of the new game are played here.
    pub fn resample(&self, side: Side, seed: u64) -> Option<Self> {
        let rng = &mut Rng::new(seed);
        let session =
            G::resample(&Knowledge::new(&self.rules, self.seating.first, &self.session, side), rng)?;
        // The old seed would give away the secrets that it has yet to settle.
        let seating = Seating { seed: rng.next_u64(), opponent: Opponent::Local, ..self.seating.clone() };
        Some(Self { session, ..Self::unchecked(self.rules.clone(), seating, self.started) })
    }
}

impl<G: TwoPlayerPresentation> Versus<G> {
    /// The same players again, with the other side moving first. The computer remembers this game, if it has ended.
    #[must_use]
    pub fn rematch(&self, seed: u64, started: i64) -> Self {
        let seating = Seating { first: self.seating.first.other(), seed, ..self.seating.clone() };
        let mut next = Self::unchecked(self.rules.clone(), seating, started);
        let ended = self.session.is_over().then_some(&self.session);
        next.remember(self.earlier.iter().chain(ended).cloned().collect());
        next
    }

    /// How many earlier games the computer takes into account.
    pub fn memory(&self) -> usize {
        self.seating.computer().map_or(0, G::memory)
    }

    /// Tells the computer of side one's `earlier` games against it, oldest first.
    pub fn remember(&mut self, mut earlier: Vec<TwoPlayerSession<G>>) {
        self.earlier = earlier.split_off(earlier.len().saturating_sub(self.memory())).into();
    }

    /// Plays an action, or `resign`, from its text. The seed settles what it leaves to chance.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    pub fn play(&mut self, side: Side, text: &str) -> Result<(), Refusal> {
        // Streams are taken from the top, four for each move: the computer counts up from the bottom.
        let stream = u64::MAX - (4 * self.session.moves_of(side).count() + side.index()) as u64;
        let rng = &mut Rng::stream(self.seating.seed, stream);
        let played = self.session.settle(side, text, rng).map_err(|error| self.refusal(error))?;
        self.make(side, played)
    }

    /// Makes a settled move.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    pub fn make(&mut self, side: Side, played: Move<G::Action>) -> Result<(), Refusal> {
        let Some(mut remote) = self.remote().cloned() else {
            return self.session.make(side, played).map_err(|error| self.refusal(error));
        };
        if side == Side::Two {
            return Err(Refusal::new("that side is played on another device"));
        }
        let mut trial = self.session.clone();
        trial.make(side, played).map_err(|error| self.refusal(error))?;
        remote.say::<G>(&trial.log()[trial.log().len() - 1].played, self.seating.name(side))?;
        let ruling = remote.follow_up(&self.rules, self.seating.first)?;
        self.abide_by(remote, ruling);
        Ok(())
    }

    /// Makes the computer's next move for `side`, or all those that are answered together.
    ///
    /// # Errors
    /// If it finds none.
    pub fn play_by_skill(&mut self, side: Side, skill: Skill, seed: u64) -> Result<(), Refusal> {
        for action in G::choose(skill, self.session.view(side), &self.earlier, seed).map_err(Refusal::new)? {
            self.session.make(side, Move::Action(action)).map_err(|error| self.refusal(error))?;
        }
        Ok(())
    }

    pub(super) fn refusal(&self, error: PlayError<G::Illegal>) -> Refusal {
        match error {
            PlayError::Illegal(illegal) => Refusal::new(G::refusal(&illegal, self.notation)),
            other => Refusal::new(other),
        }
    }

    /// Who won and how, once the game has ended.
    pub fn verdict(&self) -> Option<String> {
        let [own, other] = &self.seating.names;
        if let Some(verdict) = self.ruling().and_then(|ruling| ruling.verdict(own, other, self.notation)) {
            return Some(verdict);
        }
        let Some(winner) = self.session.winner() else {
            return self.session.is_over().then(|| "Nobody wins.".to_owned());
        };
        let [name, loser] = [winner, winner.other()].map(|side| self.seating.name(side));
        Some(match self.session.resigned() {
            Some(_) => format!("{loser} resigned, so {name} wins."),
            None => G::ending(self.session.view(winner), name),
        })
    }
}
