//! Playing one duel, and its built-in players.

use fogbound_battleship::{BattleshipDuel, Duel, DuelRules};
use fogbound_catalog::{Order, Table, VersusTable, now};
use fogbound_engine::{
    Name, Opponent, Rng, Seating, Side, Skill, Status, TwoPlayerAdvisor, TwoPlayerSession,
};

use crate::ArenaError;
use crate::contestant::Player;
use crate::play::{self, DuelFigures, Finished, GameResult};
use crate::seat::Seat;

/// The stream of a seed that gives the random fleets of its second duel. The two seats have those below it.
const SECOND_FLEETS_STREAM: u64 = 2;

/// Which of a seed's games is played.
#[derive(Clone, Copy)]
pub(crate) struct Deal {
    pub(crate) seed: u64,
    /// The seat that attacks first.
    pub(crate) first: usize,
    /// Whether the two have played this seed before, in each other's seats.
    pub(crate) is_return: bool,
}

pub(crate) type DuelSession = TwoPlayerSession<BattleshipDuel>;

/// A built-in player of duels.
#[derive(Clone, Copy)]
pub(crate) enum Duellist {
    Computer(Skill),
    Random,
}

impl Duellist {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Skill::ALL.iter().copied().map(Self::Computer).chain([Self::Random])
    }

    pub(crate) fn name(self) -> &'static str {
        if let Self::Computer(skill) = self { skill.name() } else { "random" }
    }

    /// Plays a turn for `seat`. Its chance belongs to the seat, so two players who change seats change luck too.
    pub(crate) fn play(
        self,
        table: &mut dyn Table,
        seat: usize,
        earlier: &[DuelSession],
        seed: u64,
    ) -> Result<(), ArenaError> {
        let duel = table.downcast::<VersusTable<BattleshipDuel>>().expect("it sits only at duels").game();
        let side = Side::BOTH[seat];
        let seed = Rng::stream(seed, seat as u64).next_u64();
        let actions = match self {
            Self::Computer(skill) => BattleshipDuel::choose(skill, duel.session().view(side), earlier, seed)
                .map_err(ArenaError::refused)?,
            Self::Random => {
                let mut legal = duel.session().legal(side);
                let place = Rng::stream(seed, table.moves_of(seat) as u64).below(legal.len() as u32);
                vec![legal.swap_remove(place as usize)]
            }
        };
        let lines: Vec<_> = actions.iter().map(ToString::to_string).collect();
        table.apply(seat, &Order::Play(lines.join("\n"))).map_err(ArenaError::refused)
    }
}

pub(crate) fn play(rules: &DuelRules, seats: &mut [Seat], deal: Deal) -> Result<Finished, ArenaError> {
    let Deal { seed, first, .. } = deal;
    let unplayed = VersusTable::from(begin(rules, seats, deal)?);
    let mut table = unplayed.clone();
    let mut forfeits = play::play_out(&mut table, seats, first, seed)?;
    let session = table.game().session();
    let mut statuses = Side::BOTH.map(|side| session.status(side));
    // A bot whose opponent gave up at once must still show that it can play.
    for (index, seat) in seats.iter_mut().enumerate() {
        if statuses[index] == Status::Won && table.moves_of(index) == 0 {
            let mut trial = unplayed.clone();
            forfeits[index] = play::bot_turn(&mut trial, index, seat).err();
            if forfeits[index].is_some() || trial.status().is_over() {
                statuses[index] = Status::Lost;
            }
        }
    }
    // The last positions show both sides' secrets and every move.
    let last_positions = [0, 1].map(|index| play::position(&table, index));
    // A forfeit can come before any chance, so it does not show that the pair always plays the same game.
    let course = (&last_positions, forfeits.iter().any(Option::is_some).then_some(seed));
    let results = Side::BOTH.map(|side| {
        let index = side.index();
        let [own, theirs] = [side, side.other()].map(|side| session.view(side).attacks.stats());
        let result = GameResult::new(seed, statuses[index], own.attacks(), forfeits[index].as_ref(), course);
        let figures = DuelFigures {
            first: index == first,
            hits: own.hits(),
            hits_taken: theirs.hits(),
            played_out: session.resigned().is_none(),
        };
        remember(&mut seats[index], table.game(), side);
        seats[index].end_game(GameResult { duel: Some(figures), ..result }, || last_positions[index].clone())
    });
    Ok(Finished { seats: results.into(), table: Box::new(table) })
}

fn begin(
    rules: &DuelRules,
    seats: &[Seat],
    Deal { mut seed, first, is_return }: Deal,
) -> Result<Duel, ArenaError> {
    // Otherwise "place random" would give a bot's opponent the fleet that the bot has just had itself.
    if is_return {
        seed = Rng::stream(seed, SECOND_FLEETS_STREAM).next_u64();
    }
    let between = |names| {
        let mut seating = Seating::new(names, Opponent::Local, seed);
        seating.first = Side::BOTH[first];
        Duel::new(rules.clone(), seating, now())
    };
    // Long names can clash once they are cut short.
    let numbers = if is_return { ["Bot 2", "Bot 1"] } else { ["Bot 1", "Bot 2"] };
    let unnamed = |_| between(numbers.map(|name| name.parse::<Name>().expect("it is plain")));
    between([0, 1].map(|side| seats[side].contestant.short_name()))
        .or_else(unnamed)
        .map_err(ArenaError::refused)
}

/// The computer takes side one of an earlier duel for its opponent, so the sides may have to change places.
fn remember(seat: &mut Seat, duel: &Duel, own: Side) {
    let Player::Duellist(Duellist::Computer(skill)) = seat.contestant.player else { return };
    if !seat.limits.has_memory {
        return;
    }
    let seated = |side| if side == own { Side::Two } else { Side::One };
    let mut session = DuelSession::new(duel.rules(), seated(duel.seating().first));
    for logged in duel.session().log() {
        session.make(seated(logged.side), logged.played.clone()).expect("both sides have the same rules");
    }
    seat.earlier_duels.push(session);
    let forgotten = seat.earlier_duels.len().saturating_sub(BattleshipDuel::memory(skill));
    seat.earlier_duels.drain(..forgotten);
}
