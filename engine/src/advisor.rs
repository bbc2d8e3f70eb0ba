//! The brain of a game: hints, the worth of a move, and built-in players.

use serde::Serialize;
use ts_rs::TS;

use crate::{AdvisorCache, Budget, Game, Grade, Notation, Puzzle, ReviewedMove, Rng, Score};

/// Advice for a game. It is given only a view, so it cannot cheat.
///
/// Its work is bounded by counts and never by the clock, so it is the same on every machine.
pub trait Advisor: Game {
    /// What the values in an [`Appraisal`] measure, and how large a loss is how bad.
    const SCALE: Scale;
    /// The game's own players, besides `advisor` and `random`. One of either name replaces that player.
    const PLAYERS: &'static [BuiltInPlayer<Self>] = &[];
    /// The kinds of bad move: the word that [`Appraisal::slip`] gives and saves keep, and what a player reads.
    const SLIPS: &'static [(&'static str, &'static str)] = &[];
    /// How a sentence about par starts, such as "With luck taken out, ".
    const PAR_PREFACE: &'static str = "";
    /// The preset from whose levels puzzles are drawn, if the game has puzzles. Puzzle IDs depend on it.
    const PUZZLE_PRESET: Option<&'static str> = None;

    /// The best action and why, or `None` if the game is over.
    fn advise(view: Self::View<'_>) -> Option<Advice<Self::Action>>;

    /// How `action` compares with the advice, or `None` if it does not apply.
    fn appraise(view: Self::View<'_>, action: &Self::Action) -> Option<Appraisal<Self::Action>>;

    /// As `advise`, with the work counted against `budget`, and squares named in `notation`.
    /// A game whose advice can be slow implements both.
    fn advise_within(
        view: Self::View<'_>,
        _budget: &Budget<'_>,
        _cache: &AdvisorCache,
        _notation: Notation,
    ) -> Option<Advice<Self::Action>> {
        Self::advise(view)
    }

    /// As `appraise`, in the same way.
    fn appraise_within(
        view: Self::View<'_>,
        action: &Self::Action,
        _budget: &Budget<'_>,
        _cache: &AdvisorCache,
        _notation: Notation,
    ) -> Option<Appraisal<Self::Action>> {
        Self::appraise(view, action)
    }

    /// Sentences on a whole game that ended at `view`. `advisors_score` gives the advisor's on the same level.
    fn commentary(
        _view: Self::View<'_>,
        _moves: &[ReviewedMove],
        _advisors_score: &mut dyn FnMut() -> Option<Score>,
    ) -> Vec<String> {
        Vec::new()
    }

    /// What a win with this `score` took, for comparing it with par. Its summary follows the words "you used".
    fn for_par(_view: Self::View<'_>, _moves: &[ReviewedMove], score: Score) -> Option<Score> {
        Some(score)
    }

    /// Whether it is proved that no win on `level` has a higher score. It is asked only after the end.
    fn is_unbeatable(_level: &Self::Level, _score: &Score, _budget: &Budget<'_>) -> bool {
        false
    }

    /// A puzzle about this view, if it has one. `slip` is a bad move that was played from it.
    fn pose<'a>(_view: Self::View<'a>, _slip: Option<&Self::Action>) -> Option<Puzzle<'a>> {
        None
    }

    /// The next move of a game in which puzzles are looked for, or `None` to end it.
    fn stroll(_view: Self::View<'_>, _rng: &mut Rng) -> Option<Self::Action> {
        None
    }
}

/// An action with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice<A> {
    /// What to do.
    pub action: A,
    /// Why, in a sentence or two for the player.
    pub why: String,
    /// The cells of the board that `why` reasons from, each as its row and column.
    pub evidence: Vec<(u16, u16)>,
}

impl<A> Advice<A> {
    /// Advises `action`, because of `why`.
    pub fn new(action: A, why: String) -> Self {
        Self { action, why, evidence: Vec::new() }
    }

    /// The same advice, with its evidence.
    #[must_use]
    pub fn pointing_at(self, evidence: Vec<(u16, u16)>) -> Self {
        Self { evidence, ..self }
    }

    /// The same advice, which admits that its search ran out of budget.
    #[must_use]
    pub fn cut_short(self) -> Self {
        Self {
            why: self.why + " The search reached its limit of work, so there may be a better move.",
            ..self
        }
    }
}

/// An action beside the advisor's own. Values are in the unit of the game's [`Scale`]; higher is better.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal<A> {
    /// What the advisor would do.
    pub advice: Advice<A>,
    /// The value of that.
    pub advised_value: f64,
    /// The value of the action appraised.
    pub value: f64,
    /// A sentence on what the action appraised offered or risked, in the game's own terms.
    pub remark: String,
    /// The cells of the board that `remark` reasons from.
    pub evidence: Vec<(u16, u16)>,
    /// Whether no action could win any more.
    pub is_hopeless: bool,
    /// Which of [`Advisor::SLIPS`] the action is, if it is a bad one.
    pub slip: Option<&'static str>,
    is_cut_short: bool,
}

impl<A> Appraisal<A> {
    /// Sets an action worth `value` beside advice worth `advised_value`.
    pub fn new(advice: Advice<A>, advised_value: f64, value: f64, remark: String) -> Self {
        Self {
            advice,
            advised_value,
            value,
            remark,
            evidence: Vec::new(),
            is_hopeless: false,
            slip: None,
            is_cut_short: false,
        }
    }

    /// The same appraisal, which admits that its search ran out of budget, and so gives up no game as lost.
    #[must_use]
    pub fn cut_short(self) -> Self {
        let remark = self.remark + " The search reached its limit of work, so this move is not fully judged.";
        Self { remark, is_hopeless: false, is_cut_short: true, ..self }
    }

    /// The same appraisal, for a game whose actions hold these.
    pub fn map<B>(self, wrap: impl FnOnce(A) -> B) -> Appraisal<B> {
        let Self {
            advice: Advice { action, why, evidence: cells },
            advised_value,
            value,
            remark,
            evidence,
            slip,
            ..
        } = self;
        let advice = Advice { action: wrap(action), why, evidence: cells };
        let (is_hopeless, is_cut_short) = (self.is_hopeless, self.is_cut_short);
        Appraisal { advice, advised_value, value, remark, evidence, is_hopeless, slip, is_cut_short }
    }

    /// A search that did not end can blame an action for its plain harm, but cannot praise it.
    pub(crate) fn is_verdict(&self) -> bool {
        !self.is_cut_short || self.loss() > 0.0
    }

    /// What the action gives up. An action that is as good as the advice, or better, loses nothing.
    pub fn loss(&self) -> f64 {
        (self.advised_value - self.value).max(0.0)
    }
}

/// The unit of a game's values, and the losses at which a move stops being good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Scale {
    /// What is measured, such as "hit chance".
    pub unit: &'static str,
    /// The least loss of a doubtful move.
    pub doubtful: f64,
    /// The least loss of a mistake.
    pub mistake: f64,
}

impl Scale {
    /// A scale in `unit` with these two thresholds.
    pub const fn new(unit: &'static str, doubtful: f64, mistake: f64) -> Self {
        Self { unit, doubtful, mistake }
    }

    /// What giving up `loss` amounts to.
    pub fn grade(self, loss: f64) -> Grade {
        match loss {
            _ if loss >= self.mistake => Grade::Mistake,
            _ if loss >= self.doubtful => Grade::Doubtful,
            _ => Grade::Good,
        }
    }
}

/// Chooses the action for a view of a game in play. One strategy serves many games on many threads, so it
/// may keep a cache, as long as that never changes a move.
pub type Strategy<G> =
    Box<dyn Fn(<G as Game>::View<'_>, &mut Rng) -> Option<<G as Game>::Action> + Send + Sync>;

/// A player that comes with a game, such as `random`.
pub struct BuiltInPlayer<G: Game> {
    name: &'static str,
    strategy: fn() -> Strategy<G>,
}

impl<G: Game> BuiltInPlayer<G> {
    /// A player called `name`, who calls `strategy` once for a whole run of games.
    pub const fn new(name: &'static str, strategy: fn() -> Strategy<G>) -> Self {
        Self { name, strategy }
    }
}

impl<G: Advisor> BuiltInPlayer<G> {
    const UNIVERSAL: &'static [Self] = &[
        Self::new("advisor", || Box::new(|view, _| G::advise(view).map(|advice| advice.action))),
        Self::new("random", || {
            Box::new(|view, rng| {
                let mut actions = Vec::new();
                G::legal(view, &mut actions);
                rng.pick(&actions).cloned()
            })
        }),
    ];

    /// The names of all the game's players, in alphabetical order.
    pub fn names() -> Vec<&'static str> {
        let mut names: Vec<_> = G::PLAYERS.iter().chain(Self::UNIVERSAL).map(|player| player.name).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The strategy of the player called `name`, in any letter case.
    pub fn strategy(name: &str) -> Option<Strategy<G>> {
        let mut players = G::PLAYERS.iter().chain(Self::UNIVERSAL);
        players.find(|player| player.name.eq_ignore_ascii_case(name)).map(|player| (player.strategy)())
    }
}
