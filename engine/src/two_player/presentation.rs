//! What a game for two supplies besides its rules: the computer's play, verdicts, and words.

use serde::Serialize;

use super::{Side, Skill, TwoPlayerGame, TwoPlayerSession, Versus};
use crate::{AdvisorCache, Appraisal, Budget, Name, Notation, Scale, Symbol};

/// The computer's play, and the verdicts of a review. Until the end, it is given only one side's view.
pub trait TwoPlayerAdvisor: TwoPlayerGame {
    /// What the values in an [`Appraisal`] measure, and how large a loss is how bad.
    const SCALE: Scale;

    /// How many of a player's earlier games against the computer it takes into account.
    fn memory(_skill: Skill) -> usize {
        0
    }

    /// The computer's next action, or all those that are answered together. In the `earlier` games, which have ended
    /// and come oldest first, its opponent had side one. `seed` stays the same for a whole game.
    ///
    /// # Errors
    /// If it can find none.
    fn choose(
        skill: Skill,
        view: Self::View<'_>,
        earlier: &[TwoPlayerSession<Self>],
        seed: u64,
    ) -> Result<Vec<Self::Action>, Self::Illegal>;

    /// How a legal `action` compares with the best. It is one of `turn`, the actions that were answered together.
    fn appraise(
        view: Self::View<'_>,
        action: &Self::Action,
        turn: &[Self::Action],
        budget: &Budget<'_>,
        cache: &AdvisorCache,
        notation: Notation,
    ) -> Option<Appraisal<Self::Action>>;

    /// Sentences on a whole game that has ended, for the player of `side`. Slow work asks `go_on` now and then.
    fn commentary(
        _game: &Versus<Self>,
        _side: Side,
        _budget: &Budget<'_>,
        _go_on: &mut dyn FnMut() -> bool,
    ) -> Vec<String> {
        Vec::new()
    }
}

/// The words of a game for two, and what follows from one side's view.
pub trait TwoPlayerPresentation: TwoPlayerAdvisor {
    /// The name that players see.
    const TITLE: &'static str;
    /// The rules in brief, a paragraph each.
    const RULES: &'static [&'static str];
    /// What the things on the board mean.
    const LEGEND: &'static [Symbol] = &[];
    /// A noun for what each side hides.
    const SECRET: &'static str = "secret";

    /// An action as a player would say it.
    fn in_words(action: &Self::Action, _notation: Notation) -> String {
        action.to_string()
    }

    /// Why an action was refused.
    fn refusal(illegal: &Self::Illegal, _notation: Notation) -> String {
        illegal.to_string()
    }

    /// One event, or those of a whole turn, as sentences.
    fn narrate(events: &[Self::Event], notation: Notation) -> String;

    /// What a side has to do, or is waiting for. `name` is that side's player, where two people share a screen.
    fn heading(view: Self::View<'_>, name: Option<&Name>, other: &Name) -> String {
        let mut actions = Vec::new();
        Self::legal(view, &mut actions);
        match name {
            _ if actions.is_empty() => format!("Waiting for {other}"),
            Some(name) => format!("{name}, your turn"),
            None => "Your turn".to_owned(),
        }
    }

    /// How the player called `winner` has won by the rules. The view is theirs.
    fn ending(_view: Self::View<'_>, winner: &Name) -> String {
        format!("{winner} has won.")
    }

    /// The built-in level that these rules are, if they are one.
    fn preset(_rules: &Self::Rules) -> Option<&'static str> {
        None
    }

    /// A few words on the rules, if they are not the usual ones.
    fn variant(_rules: &Self::Rules) -> Option<&'static str> {
        None
    }

    /// The rules as a bot is told them. It is a JSON object.
    fn setting(rules: &Self::Rules) -> impl Serialize {
        rules
    }

    /// What a drawing needs besides the view. `latest` are the events of this side's last turn, and of the other's.
    fn extras(_view: Self::View<'_>, _latest: [&[Self::Event]; 2]) -> Option<impl Serialize> {
        None::<()>
    }

    /// As [`crate::Presentation::typescript`].
    fn typescript() -> Vec<String> {
        Vec::new()
    }
}
