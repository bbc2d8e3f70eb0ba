//! One game in progress, with everything that is the same in every game.

use std::fmt;
use std::sync::Arc;

use crate::checkpoints::Checkpoints;
use crate::reading::read_json;
use crate::{
    Advice, Advisor, AdvisorCache, Budget, Game, GameId, LevelError, Move, Name, Notation, PlayError, Preset,
    Record, RecordError, Refusal, Rng, Score, Status,
};

/// A game being played: the rules of `G` with history, resigning and the keeping of secrets.
///
/// Going back replays the moves, so it rewinds chance too: the same action gives the same result.
pub struct Session<G: Game> {
    level: G::Level,
    /// Where play starts in place of the level's start, if the secrets were drawn afresh.
    resampled: Option<Arc<G::State>>,
    id: Option<GameId>,
    name: Name,
    started: i64,
    assisted: bool,
    notation: Notation,
    /// Each of these applies after those before it, the undone ones too.
    moves: Vec<Move<G::Action>>,
    position: usize,
    state: G::State,
    events: Vec<G::Event>,
    checkpoints: Checkpoints<G::State>,
    pub(crate) advisor_cache: AdvisorCache,
}

impl<G: Game> Session<G> {
    /// Starts a level that has no ID.
    pub fn new(level: G::Level) -> Self {
        Self::starting_at(G::start(&level), level)
    }

    fn starting_at(state: G::State, level: G::Level) -> Self {
        Self {
            state,
            level,
            resampled: None,
            id: None,
            name: Name::default(),
            started: 0,
            assisted: false,
            notation: Notation::default(),
            moves: Vec::new(),
            position: 0,
            events: Vec::new(),
            checkpoints: Checkpoints::new(),
            advisor_cache: AdvisorCache::default(),
        }
    }

    /// Generates a level and starts it.
    ///
    /// # Errors
    /// If the game has no such preset.
    pub fn generate(preset: &str, seed: u64) -> Result<Self, LevelError> {
        let preset = Preset::find(G::PRESETS, preset)?;
        let level = G::generate(preset.name(), seed)?;
        Ok(Self { id: Some(GameId::of_preset(G::NAME, preset, seed)), ..Self::new(level) })
    }

    /// Starts the level that `id` names.
    ///
    /// # Errors
    /// If the ID is for another game, or its preset does not exist.
    pub fn from_id(id: &GameId) -> Result<Self, LevelError> {
        if id.game() != G::NAME {
            return Err(LevelError::OtherGame { expected: G::NAME, found: id.game().to_owned() });
        }
        Self::generate(id.preset(), id.seed())
    }

    /// Opens a record by replaying every move in it.
    ///
    /// # Errors
    /// If it is of another game, or its level, moves or position break the rules.
    pub fn from_record(record: &Record) -> Result<Self, RecordError> {
        if record.game != G::NAME {
            return Err(RecordError::OtherGame(record.game.clone()));
        }
        if let Some(id) = record.id.as_ref().filter(|id| id.game() != G::NAME) {
            return Err(RecordError::ForeignId(id.clone()));
        }
        if record.position > record.actions.len() {
            return Err(RecordError::Position { position: record.position, moves: record.actions.len() });
        }
        let level = read_json(record.level.get()).map_err(RecordError::of_level)?;
        let mut session = Self { id: record.id.clone(), assisted: record.assisted, ..Self::new(level) };
        session.sign(record.name.clone(), record.started);
        session.checkpoints.head_for(record.actions.len());
        for (action, number) in record.actions.iter().zip(1..) {
            session.play(action).map_err(|error| RecordError::Move {
                number,
                action: action.clone(),
                cause: error.to_string(),
            })?;
        }
        if record.position < session.position {
            session.go_back_to(record.position);
        }
        Ok(session)
    }

    /// For `fogbound_catalog::AnySession::resample`, which documents it.
    #[doc(hidden)]
    pub fn resample(&self, seed: u64) -> Option<Self> {
        let start = G::resample(self.view(), &mut Rng::new(seed))?;
        Some(Self {
            resampled: Some(Arc::new(start.clone())),
            ..Self::starting_at(start, self.level.clone())
        })
    }

    /// Says who plays, and since when, in seconds since 1970-01-01 00:00 UTC.
    pub fn sign(&mut self, name: Name, started: i64) {
        self.name = name;
        self.started = started;
    }

    /// How its sentences name squares.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Sets that, if the game has [`Game::SQUARE_WORDS`].
    pub fn use_notation(&mut self, notation: Notation) {
        if G::SQUARE_WORDS.is_some() {
            self.notation = notation;
        }
    }

    /// Plays an action, which replaces any undone moves, and tells what happened.
    ///
    /// # Errors
    /// If it is illegal or the game is over. Nothing changes then.
    pub fn apply(&mut self, action: G::Action) -> Result<&[G::Event], PlayError<G::Illegal>> {
        self.make(Move::Action(action))
    }

    /// Plays an action, or `resign`, from its text.
    ///
    /// # Errors
    /// As for [`Session::apply`], and if the text is not an action.
    pub fn play(&mut self, text: &str) -> Result<&[G::Event], PlayError<G::Illegal>> {
        let next = text.parse::<Move<G::Action>>();
        self.make(next.map_err(|error| PlayError::Unreadable(error.to_string()))?)
    }

    /// Why it did nothing, with squares named in its notation.
    pub fn refusal(&self, error: PlayError<G::Illegal>) -> Refusal {
        match (error, G::SQUARE_WORDS) {
            (PlayError::Illegal(illegal), Some(words)) => {
                Refusal::new((words.refusal)(&illegal, self.notation))
            }
            (error, _) => Refusal::new(error),
        }
    }

    /// Gives up.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self) -> Result<(), PlayError<G::Illegal>> {
        self.make(Move::Resign).map(drop)
    }

    /// Takes back the last move, which marks the game as assisted.
    ///
    /// # Errors
    /// If no move stands.
    pub fn undo(&mut self) -> Result<(), PlayError<G::Illegal>> {
        self.go_back_to(self.position.checked_sub(1).ok_or(PlayError::NothingToUndo)?);
        Ok(())
    }

    /// Plays the move that was last taken back.
    ///
    /// # Errors
    /// If there is none.
    pub fn redo(&mut self) -> Result<&[G::Event], PlayError<G::Illegal>> {
        let next = self.moves.get(self.position).ok_or(PlayError::NothingToRedo)?.clone();
        self.advance(&next)?;
        Ok(&self.events)
    }

    /// Takes back every move. If there are any, that marks the game as assisted. They can still be redone.
    pub fn restart(&mut self) {
        self.seek(0);
    }

    /// Undoes or redoes moves until `position` of them stand, or all do.
    pub fn seek(&mut self, position: usize) {
        if position < self.position {
            self.go_back_to(position);
        }
        self.checkpoints.head_for(position.min(self.moves.len()));
        while self.position < position && self.redo().is_ok() {}
    }

    /// Up to `moves` of the last moves that stand, oldest first: each one's number, and what it did in words.
    pub fn story(&self, moves: usize) -> Vec<(usize, String)> {
        let mut retold = self.clone();
        retold.seek(self.position.saturating_sub(moves));
        let tell = |number: usize| {
            retold.seek(number);
            match (&self.moves[number - 1], G::SQUARE_WORDS) {
                (Move::Resign, _) => (number, "You resign.".to_owned()),
                (_, Some(words)) => (number, (words.events)(retold.events(), self.notation)),
                (_, None) => (number, G::narrate(retold.events())),
            }
        };
        (self.position.saturating_sub(moves) + 1..=self.position).map(tell).collect()
    }

    fn make(&mut self, next: Move<G::Action>) -> Result<&[G::Event], PlayError<G::Illegal>> {
        if self.status().is_over() {
            return Err(PlayError::Over);
        }
        self.advance(&next)?;
        self.moves.truncate(self.position - 1);
        self.moves.push(next);
        Ok(&self.events)
    }

    fn advance(&mut self, next: &Move<G::Action>) -> Result<(), PlayError<G::Illegal>> {
        // The last move's events are dropped only once this one is known to be legal.
        let earlier = self.events.len();
        if let Move::Action(action) = next {
            G::apply(&mut self.state, action, &mut self.events).map_err(PlayError::Illegal)?;
        }
        self.events.drain(..earlier);
        self.position += 1;
        self.checkpoints.reached(self.position, &self.state);
        Ok(())
    }

    fn go_back_to(&mut self, position: usize) {
        self.assisted = true;
        (self.position, self.state) = self.checkpoints.rewind(position).unwrap_or_else(|| (0, self.start()));
        while self.position < position {
            self.redo().expect("a move that applied once applies again");
        }
        self.events.clear();
    }

    pub(crate) fn level(&self) -> &G::Level {
        &self.level
    }

    pub(crate) fn start(&self) -> G::State {
        self.resampled.as_deref().map_or_else(|| G::start(&self.level), Clone::clone)
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        match self.moves[..self.position].last() {
            Some(Move::Resign) => Status::Lost,
            _ => G::status(&self.state),
        }
    }

    /// What the player may know.
    pub fn view(&self) -> G::View<'_> {
        G::view(&self.state)
    }

    /// Actions that apply now. Resigning is never listed.
    pub fn legal(&self) -> Vec<G::Action> {
        let mut actions = Vec::new();
        if !self.status().is_over() {
            G::legal(self.view(), &mut actions);
        }
        actions
    }

    /// What the move just made or redone caused. It is empty after going back.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// Why the game has ended, if it has.
    pub fn ending(&self) -> Option<String> {
        let plain = match self.status() {
            Status::Playing => return None,
            Status::Lost if !G::status(&self.state).is_over() => return Some("You resigned.".to_owned()),
            Status::Lost => "You lost.",
            Status::Won => "You won.",
        };
        Some(G::ending(self.view(), &self.events).unwrap_or_else(|| plain.to_owned()))
    }

    /// How good the win was, if the game is won.
    pub fn score(&self) -> Option<Score> {
        G::score(&self.state)
    }

    /// The secrets, once the game has ended.
    pub fn secrets(&self) -> Option<G::Secrets> {
        self.status().is_over().then(|| G::reveal(&self.state))
    }

    /// Every move, the undone ones last.
    pub fn moves(&self) -> &[Move<G::Action>] {
        &self.moves
    }

    /// How many of the moves stand.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The level's ID, unless it came from a file. It determines the secrets.
    pub fn id(&self) -> Option<&GameId> {
        self.id.as_ref()
    }

    /// The player.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// When play began, in seconds since 1970-01-01 00:00 UTC.
    pub fn started(&self) -> i64 {
        self.started
    }

    /// Whether the player has had help.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Notes that the player has had help. Nothing clears the mark.
    pub fn mark_assisted(&mut self) {
        self.assisted = true;
    }

    /// The game as data, for saving. It holds the secrets: to hand it to the player, use [`Session::export`].
    pub fn record(&self) -> Record {
        // No level leads to a resampled game, so its record holds none, and never opens.
        let level = self.resampled.is_none().then_some(&self.level);
        let level = serde_json::value::to_raw_value(&level).expect("a level is plain data");
        let mut record = Record::new(G::NAME, level);
        record.id = self.id.clone();
        record.name = self.name.clone();
        record.started = self.started;
        record.assisted = self.assisted;
        record.actions = self.moves.iter().map(Move::to_string).collect();
        record.position = self.position;
        record
    }

    /// The record for the player's eyes: see [`Session::note_export`].
    pub fn export(&mut self) -> Record {
        self.note_export(self.status());
        self.record()
    }

    /// Notes that the record is handed out while play stands at `status`: this game's own, or its match's.
    /// Before the end that gives the secrets away, so it counts as help.
    pub fn note_export(&mut self, status: Status) {
        self.assisted |= !status.is_over();
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }
}

impl<G: Advisor> Session<G> {
    /// The advisor's move and its reason, which marks the game as assisted. `None` after the end.
    pub fn hint(&mut self) -> Option<Advice<G::Action>> {
        self.hint_within(&Budget::default())
    }

    /// As [`Session::hint`], with the work counted against `budget`.
    pub fn hint_within(&mut self, budget: &Budget<'_>) -> Option<Advice<G::Action>> {
        if self.status().is_over() {
            return None;
        }
        self.assisted = true;
        G::advise_within(self.view(), budget, &self.advisor_cache, self.notation)
    }
}

// Deriving would demand `G: Clone`, though no `G` is stored.
impl<G: Game> Clone for Session<G> {
    fn clone(&self) -> Self {
        Self {
            level: self.level.clone(),
            resampled: self.resampled.clone(),
            id: self.id.clone(),
            name: self.name.clone(),
            moves: self.moves.clone(),
            state: self.state.clone(),
            events: self.events.clone(),
            checkpoints: self.checkpoints.clone(),
            advisor_cache: self.advisor_cache.clone(),
            ..*self
        }
    }
}

// Leaves the level and the state out, so that a log line spoils nothing.
impl<G: Game> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("game", &G::NAME)
            .field("position", &self.position)
            .field("status", &self.status())
            .finish_non_exhaustive()
    }
}
