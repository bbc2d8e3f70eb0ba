//! Works the game out from the messages of both devices, and finds out whether the other one has been honest.

use super::Remote;
use super::messages::{hash, seal};
use crate::two_player::{Side, TwoPlayerGame, TwoPlayerPresentation, TwoPlayerSession};
use crate::{Move, Name, Notation, Refusal, Status};

/// How the other device has cheated.
#[derive(Clone, Debug)]
pub(crate) enum Foul<Event> {
    /// Its coin is not the one that it committed to.
    Coin,
    /// Nor is its secret, or that is against the rules.
    Secret,
    /// It moved out of turn, or against the rules.
    Move,
    /// No secret could give its answers.
    Impossible,
    /// Its secret gives another answer.
    Answer { told: Vec<Event>, truth: Vec<Event> },
}

/// What the messages come to.
#[derive(Clone, Debug)]
pub(crate) struct Ruling<G: TwoPlayerGame> {
    /// Until the other side's secret has been revealed and checked, a stand-in gives its answers.
    pub(crate) session: TwoPlayerSession<G>,
    /// Who moves first, once that is known.
    pub(crate) first: Option<Side>,
    pub(crate) foul: Option<Foul<G::Event>>,
    /// Whether the other side has won, but for a reveal that bears out its answers.
    pub(crate) awaits_proof: bool,
    /// Whether there has been such a reveal.
    pub(crate) is_proved: bool,
    pub(super) own_answers: Vec<String>,
}

/// The moves of both sides, as far as they can be played against one secret of the other side.
struct Run<G: TwoPlayerGame> {
    session: TwoPlayerSession<G>,
    /// What each side has had to answer, with the events.
    answers: [Vec<(String, Vec<G::Event>)>; 2],
    foul: Option<Foul<G::Event>>,
}

fn action_of<G: TwoPlayerGame>(text: &str, is_secret: bool) -> Option<G::Action> {
    text.parse().ok().filter(|action| G::is_secret(action) == is_secret)
}

impl Remote {
    /// `seated_first` counts only where there is no toss.
    pub(crate) fn rule<G: TwoPlayerGame>(
        &self,
        rules: &G::Rules,
        seated_first: Side,
    ) -> Result<Ruling<G>, Refusal> {
        let first = if self.pact.is_tossed { self.toss() } else { Some(seated_first) };
        let has_begun = first.is_some() && self.theirs.commitment.is_some();
        let stand_in = if has_begun { G::stand_in(&self.theirs.answers) } else { None };
        let mut run = self.run::<G>(rules, first.unwrap_or(seated_first), stand_in)?;
        if self.theirs.coin.as_ref().is_some_and(|coin| !self.is_committed_to(coin)) {
            run.foul = Some(Foul::Coin);
        }
        let mut is_proved = false;
        if let (Some(reveal), None) = (&self.theirs.reveal, &run.foul) {
            match self
                .prove(reveal, &run, |secret| self.run(rules, first.unwrap_or(seated_first), Some(secret)))
            {
                Ok(session) => (run.session, is_proved) = (session, true),
                Err(foul) => run.foul = Some(foul),
            }
        }

        let Run { mut session, answers: [own_answers, _], foul } = run;
        if foul.is_some() {
            session.disqualify(Side::Two);
        } else if let Some(side) = self.resigner() {
            // A resignation that crossed the last move on its way counts for nothing, on both devices.
            let _ = session.make(side, Move::Resign);
        }
        let has_lost = session.status(Side::One) == Status::Lost;
        let has_nothing_to_prove = self.own.has_resigned && self.theirs.answers.is_empty();
        Ok(Ruling {
            awaits_proof: has_lost && !is_proved && !has_nothing_to_prove,
            own_answers: own_answers.into_iter().map(|(answer, _)| answer).collect(),
            session,
            first,
            foul,
            is_proved,
        })
    }

    fn is_committed_to(&self, message: &str) -> bool {
        let sealed = seal(!self.pact.is_inviter, message);
        let Some(commitment) = &self.theirs.commitment else { return false };
        sealed == *if message.starts_with("coin") { &commitment.coin } else { &commitment.secret }
    }

    fn inviter(&self) -> Side {
        if self.pact.is_inviter { Side::One } else { Side::Two }
    }

    /// Each side has committed to its coin before it could know the other's.
    fn toss(&self) -> Option<Side> {
        let mut coins = [self.own.coin.as_deref()?, self.theirs.coin.as_deref()?];
        coins.rotate_left(self.inviter().index());
        Some(if hash(coins).as_str() < "8" { self.inviter() } else { self.inviter().other() })
    }

    fn resigner(&self) -> Option<Side> {
        match (self.own.has_resigned, self.theirs.has_resigned) {
            // Neither device can know who was first, and both must come to the same.
            (true, true) => Some(self.inviter()),
            (true, false) => Some(Side::One),
            // To reveal before the end is to give up.
            (false, has_resigned) => (has_resigned || self.theirs.reveal.is_some()).then_some(Side::Two),
        }
    }

    fn run<G: TwoPlayerGame>(
        &self,
        rules: &G::Rules,
        first: Side,
        their_secret: Option<G::Action>,
    ) -> Result<Run<G>, Refusal> {
        let mut session = TwoPlayerSession::<G>::new(rules, first);
        if let Some(own) = &self.secret {
            let own =
                action_of::<G>(own, true).ok_or_else(|| Refusal::new("its secret move does not read"))?;
            session.make(Side::One, Move::Action(own)).map_err(Refusal::new)?;
        }
        if let Some(theirs) = their_secret {
            session.make(Side::Two, Move::Action(theirs)).map_err(Refusal::new)?;
        }
        let mut run = Run { session, answers: [Vec::new(), Vec::new()], foul: None };
        let mut plays = [self.own.plays.iter(), self.theirs.plays.iter()];
        while let Some(side) = run.session.to_move()
            && let Some(text) = plays[side.index()].next()
        {
            let played =
                action_of::<G>(text, false).map(|action| run.session.make(side, Move::Action(action)));
            if !matches!(played, Some(Ok(()))) {
                // This side's own moves were legal when it made them, so one fails only by its answer.
                run.foul = Some(if side == Side::One { Foul::Impossible } else { Foul::Move });
                return Ok(run);
            }
            let events = run.session.log().last().map(|logged| logged.events.clone()).unwrap_or_default();
            if !events.is_empty() {
                let answer = G::answer(rules, run.session.view(side.other()), &events);
                run.answers[side.other().index()].push((answer, events));
            }
        }
        if plays[1].len() > 0 {
            run.foul = Some(Foul::Move);
        } else if run.answers[1].len() < self.theirs.answers.len() {
            run.foul = Some(Foul::Impossible);
        }
        Ok(run)
    }

    /// The game with the revealed secret in it, if that gives the answers that were `told`.
    fn prove<G: TwoPlayerGame>(
        &self,
        reveal: &str,
        told: &Run<G>,
        run_with: impl FnOnce(G::Action) -> Result<Run<G>, Refusal>,
    ) -> Result<TwoPlayerSession<G>, Foul<G::Event>> {
        if !self.is_committed_to(reveal) {
            return Err(Foul::Secret);
        }
        let secret = reveal.splitn(3, ' ').nth(2).and_then(|text| action_of::<G>(text, true));
        let true_run = run_with(secret.ok_or(Foul::Secret)?).map_err(|_| Foul::Secret)?;
        for ((given, (_, told)), (owed, truth)) in
            self.theirs.answers.iter().zip(&told.answers[1]).zip(&true_run.answers[1])
        {
            if given != owed {
                return Err(Foul::Answer { told: told.clone(), truth: truth.clone() });
            }
        }
        true_run.foul.map_or(Ok(true_run.session), Err)
    }
}

impl<G: TwoPlayerPresentation> Ruling<G> {
    /// Who won and how, where the rules alone do not say. `own` is this device's player.
    pub(crate) fn verdict(&self, own: &Name, other: &Name, notation: Notation) -> Option<String> {
        let secret = G::SECRET;
        let Some(foul) = &self.foul else {
            let words = format!(
                "{other}'s win counts when their device has shown their {secret}, for yours to check."
            );
            return self.awaits_proof.then_some(words);
        };
        Some(match foul {
            Foul::Coin => format!("{other} changed their coin for the first move, so {own} wins."),
            Foul::Secret => format!("{other} did not keep to one legal {secret}, so {own} wins."),
            Foul::Move => format!("{other} made a move against the rules, so {own} wins."),
            Foul::Answer { told, truth } if told != truth => {
                let [told, truth] = [told, truth].map(|events| G::narrate(events, notation));
                format!(
                    "{other} gave a false answer, so {own} wins. You were told: {told} The truth: {truth}"
                )
            }
            Foul::Impossible | Foul::Answer { .. } => format!("{other} gave a false answer, so {own} wins."),
        })
    }
}
