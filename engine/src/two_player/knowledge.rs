//! What one side knows of a game so far, and the games that fit it.

use super::{Side, TwoPlayerGame, TwoPlayerSession};
use crate::{Move, Rng};

/// How many secrets are tried. The first fits, unless the order of the turns has told more than the view holds.
const GUESSES: usize = 1000;

/// The view of one side, and the log without the other side's secret actions.
pub struct Knowledge<'a, G: TwoPlayerGame> {
    start: TwoPlayerSession<G>,
    view: G::View<'a>,
    moves: Vec<KnownMove<'a, G>>,
    to_move: Option<Side>,
}

struct KnownMove<'a, G: TwoPlayerGame> {
    side: Side,
    /// `None` if it is the other side's secret.
    played: Option<&'a Move<G::Action>>,
    events: &'a [G::Event],
}

impl<'a, G: TwoPlayerGame> Knowledge<'a, G> {
    /// What `side` knows of `session`, which began under `rules` with `first` to move.
    pub fn new(rules: &G::Rules, first: Side, session: &'a TwoPlayerSession<G>, side: Side) -> Self {
        let moves = session.log().iter().map(|logged| {
            let is_hidden = logged.side != side && logged.played.action().is_some_and(G::is_secret);
            let played = if is_hidden { None } else { Some(&logged.played) };
            KnownMove { side: logged.side, played, events: &logged.events }
        });
        Self {
            start: TwoPlayerSession::new(rules, first),
            view: session.view(side),
            moves: moves.collect(),
            to_move: session.to_move(),
        }
    }

    /// The side's view.
    pub fn view(&self) -> G::View<'a> {
        self.view
    }

    /// The game in which the other side's secret action was `secret`, if that would have gone the same way.
    pub fn supposing(&self, secret: G::Action) -> Option<TwoPlayerSession<G>> {
        let secret = Move::Action(secret);
        let mut session = self.start.clone();
        for (place, known) in self.moves.iter().enumerate() {
            session.make(known.side, known.played.unwrap_or(&secret).clone()).ok()?;
            if session.log()[place].events != known.events {
                return None;
            }
        }
        (session.to_move() == self.to_move).then_some(session)
    }

    pub(super) fn guess_until_one_fits(&self, rng: &mut Rng) -> Option<TwoPlayerSession<G>> {
        (0..GUESSES).map_while(|_| G::guess_secret(self.view, rng)).find_map(|secret| self.supposing(secret))
    }
}

impl<G: TwoPlayerGame> std::fmt::Debug for Knowledge<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Knowledge").field("game", &G::NAME).finish_non_exhaustive()
    }
}
