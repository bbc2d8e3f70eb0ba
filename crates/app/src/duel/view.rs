//! A duel as one side may see it. Until the end, all that is told of the fleets comes from that side's view.

use fogbound_battleship::{
    Chart, Duel, DuelAttack, DuelPhase, Extras, Notation, Ocean, Opponent, Outcome, Ship, Square, Turns,
};
use fogbound_engine::{Name, Side, Status, text};
use serde::Serialize;
use ts_rs::TS;

use crate::open_saves::OpenSave;
use crate::{DuelOffer, Rivalry, Storage, letters};

/// How long an answer stays in view before the computer's attack.
const PAUSE_MS: u64 = 700;
pub(super) const LOG_ATTACKS: usize = 40;

const RULES: [&str; 3] = [
    "Each side places a fleet in secret. Then you take turns to attack. The first to sink the other's whole fleet wins.",
    "A turn is one attack, or lasts until a miss, or is a salvo. In a salvo you choose one square for each of your \
     ships afloat, and get all the answers together.",
    "Who attacks first is drawn, and in a rematch the other side attacks first. A duel allows no hint and no undo.",
];

/// What the viewer has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DuelStage {
    /// Take the shared screen, which shows nothing, and ask to be shown as [`DuelView::side`].
    HandOver,
    /// Place a fleet.
    Placing,
    /// Choose [`DuelBoard::attacks_left`] squares.
    Firing,
    /// Wait for the guest, the host or the computer.
    Waiting,
    /// Look at the answer, and then ask to be shown as no side, for the hand-over.
    Passing,
    /// Nothing: the duel has ended.
    Over,
}

/// A duel in play.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct DuelView {
    /// What requests call it. A guest is not told, and needs none.
    pub save: String,
    /// Differs after every move of this side, and only then.
    pub version: String,
    /// Rises with every move of either side. Of two views, the one with more is the later.
    pub moves: usize,
    /// The name of the game.
    pub title: &'static str,
    /// The players and the kind of turn.
    pub subtitle: String,
    /// The rules in brief, a paragraph each.
    pub rules: Vec<&'static str>,
    /// Who plays side two.
    pub opponent: Opponent,
    /// How long a turn is.
    pub turns: Turns,
    /// Whose view this is.
    pub side: Side,
    /// The player of that side.
    #[ts(type = "string")]
    pub name: Name,
    /// What they have to do.
    pub stage: DuelStage,
    /// Whether they have won or lost.
    pub status: Status,
    /// The stage in a few words.
    pub heading: String,
    /// What has just happened, or what to do, in sentences.
    pub news: Vec<String>,
    /// The last attacks in words, oldest first.
    pub log: Vec<String>,
    /// `None` at a hand-over.
    pub board: Option<DuelBoard>,
    /// How long to wait before the order [`crate::DuelOrder::Computer`], if that is next.
    pub computer_pause_ms: Option<u64>,
    /// Whether the viewer is a guest who can still choose a name.
    pub can_choose_name: bool,
    /// Whether the duel can be exported now.
    pub can_export: bool,
    /// What to ask before that, if it would count as help.
    pub export_warning: Option<&'static str>,
    /// For the host of a duel with a guest.
    pub invitation: Option<InvitationView>,
    /// For a guest: the token of the rematch, once the host has started one.
    pub rematch_token: Option<String>,
    /// Why the last change is not stored, as a sentence.
    pub trouble: Option<String>,
}

/// The two oceans.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct DuelBoard {
    /// The size, the fleet of each side, and what is announced.
    pub level: Ocean,
    /// Whether squares are named A1 to J10.
    pub has_letters: bool,
    /// The other player.
    #[ts(type = "string")]
    pub opponent_name: Name,
    /// The viewer's attacks.
    pub attacks: Chart,
    /// What else there is to draw with those.
    pub extras: Option<Extras>,
    /// The squares of the viewer's last turn.
    pub latest_attacks: Vec<Square>,
    /// How many squares the viewer has to choose now.
    pub attacks_left: usize,
    /// The other player's attacks.
    pub incoming: Chart,
    /// The squares of their last turn.
    pub latest_incoming: Vec<Square>,
    /// The viewer's ships, once they are placed.
    pub fleet: Vec<Ship>,
    /// How many of those are afloat. The viewer knows, whatever the other player is told.
    pub own_afloat: usize,
    /// The other player's ships, once the duel has ended.
    pub their_fleet: Vec<Ship>,
}

/// The guest's link, as the host sees it.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct InvitationView {
    /// `None` if it has been withdrawn, or this app takes no guests.
    pub link: Option<String>,
    /// Whether a new link can be made here.
    pub can_invite: bool,
    /// Whether the guest is known to have come, to this duel or the one before, so that they need no link.
    pub is_taken_up: bool,
    /// What to do, in a sentence or two.
    pub words: &'static str,
}

/// Changes whenever a stored duel or its invitation does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuelStamp {
    /// The number of the save.
    pub save: u64,
    pub(crate) revision: u64,
    pub(crate) invitation: Option<crate::Invitation>,
}

/// Who is looking at a duel.
#[derive(Clone, Copy)]
pub(crate) enum Audience<'a> {
    /// Whoever has the storage. Guests can reach them at `guests_url`, if at all.
    Owner {
        guests_url: Option<&'a str>,
    },
    Guest,
}

impl Audience<'_> {
    /// The side that they act for, or `None` for a shared screen that nobody has taken.
    pub(crate) fn side(self, duel: &Duel, asked: Option<Side>) -> Option<Side> {
        match (self, duel.terms().opponent) {
            (Self::Guest, _) => Some(Side::Two),
            (_, Opponent::Local) if duel.is_over() => asked.or(Some(Side::One)),
            (_, Opponent::Local) => asked.filter(|&side| duel.session().to_move() == Some(side)),
            _ => Some(Side::One),
        }
    }
}

/// A side's turns are fixed by its own moves, so counting those is enough to tell a repeated order.
pub(crate) fn version(duel: &Duel, side: Side) -> String {
    duel.session().log().iter().filter(|logged| logged.side == side).count().to_string()
}

/// The last turn of each side, the earlier first.
fn last_turns(attacks: &[DuelAttack]) -> Vec<&[DuelAttack]> {
    let mut turns: Vec<_> = attacks.chunk_by(|one, other| one.side == other.side).rev().take(2).collect();
    turns.reverse();
    turns
}

impl DuelBoard {
    /// After the first `attacks` attacks of both sides.
    pub(crate) fn new(duel: &Duel, side: Side, attacks: &[DuelAttack], has_letters: bool) -> Self {
        let [own, incoming] = [side, side.other()].map(|side| duel.chart_after(side, attacks.len()));
        let latest = |side| {
            let turn = last_turns(attacks).into_iter().flatten().filter(|attack| attack.side == side);
            turn.map(|attack| attack.event.square()).collect()
        };
        let fleet = duel.view(side).fleet.to_vec();
        Self {
            level: own.ocean().clone(),
            has_letters,
            opponent_name: duel.terms().name(side.other()).clone(),
            extras: Extras::of(&own),
            attacks: own,
            latest_attacks: latest(side),
            attacks_left: if duel.is_over() { 0 } else { duel.view(side).attacks_left },
            latest_incoming: latest(side.other()),
            own_afloat: fleet
                .iter()
                .filter(|ship| !ship.squares().all(|at| incoming.is_attacked(at)))
                .count(),
            incoming,
            fleet,
            their_fleet: duel.session().secrets(side.other()).map_or_else(Vec::new, |secrets| secrets.ships),
        }
    }
}

fn stage(duel: &Duel, side: Side) -> DuelStage {
    match () {
        () if duel.is_over() => DuelStage::Over,
        () if duel.view(side).fleet.is_empty() => DuelStage::Placing,
        () if duel.may_move(side) => DuelStage::Firing,
        () if duel.terms().opponent == Opponent::Local => DuelStage::Passing,
        () => DuelStage::Waiting,
    }
}

fn heading(duel: &Duel, side: Side, stage: DuelStage) -> String {
    let (terms, view) = (duel.terms(), duel.view(side));
    let (name, other, is_shared) =
        (terms.name(side), terms.name(side.other()), terms.opponent == Opponent::Local);
    let whose = if is_shared { format!("{name}, your") } else { "Your".to_owned() };
    match stage {
        DuelStage::HandOver => format!("Pass the screen to {name}"),
        DuelStage::Placing if is_shared => format!("{name}, place your fleet"),
        DuelStage::Placing => "Place your fleet".to_owned(),
        DuelStage::Firing if view.attacks_left > 1 => {
            format!("{whose} salvo: choose {} squares", view.attacks_left)
        }
        DuelStage::Firing => format!("{whose} turn"),
        DuelStage::Waiting
            if view.phase == DuelPhase::Placing && side == Side::One && !has_chosen_name(duel) =>
        {
            "Waiting for your friend".to_owned()
        }
        DuelStage::Waiting if view.phase == DuelPhase::Placing => {
            format!("Waiting for {other} to place a fleet")
        }
        DuelStage::Waiting => format!("{other} is aiming"),
        DuelStage::Passing => format!("Now it is {other}'s turn"),
        DuelStage::Over if duel.status(side) == Status::Lost => format!("{other} wins"),
        DuelStage::Over if is_shared => format!("{name} wins"),
        DuelStage::Over => "You win!".to_owned(),
    }
}

fn turn_in_words(turn: &[DuelAttack], who: &str) -> String {
    if let [only] = turn {
        return format!("{who}: {}", only.event);
    }
    let hits = turn.iter().filter(|attack| attack.event.outcome() != Outcome::Miss);
    let hits: Vec<_> = hits.map(|attack| attack.event.square()).collect();
    let sinkings = turn.iter().filter(|attack| attack.event.outcome() == Outcome::Sunk);
    let sinkings: String = sinkings.map(|attack| format!(" {}", attack.event)).collect();
    let hits = match hits.len() {
        0 => format!("No hit in {} attacks", turn.len()),
        count => format!(
            "{} in {} attacks, at {}",
            text::count(count, "hit", "hits"),
            turn.len(),
            text::list(&hits)
        ),
    };
    format!("{who}: {hits}.{sinkings}")
}

fn news(duel: &Duel, side: Side, attacks: &[DuelAttack]) -> Vec<String> {
    let terms = duel.terms();
    let who = |own: Side| if own == side { "You" } else { terms.name(own).as_str() };
    match duel.verdict() {
        Some(verdict) => vec![verdict],
        None if attacks.is_empty() && terms.first == side => vec!["You attack first.".to_owned()],
        None if attacks.is_empty() => vec![format!("{} attacks first.", terms.name(terms.first))],
        None => last_turns(attacks).into_iter().map(|turn| turn_in_words(turn, who(turn[0].side))).collect(),
    }
}

fn has_chosen_name(duel: &Duel) -> bool {
    !duel.terms().name(Side::Two).as_str().starts_with(super::setup::UNNAMED_GUEST)
}

impl InvitationView {
    fn new(duel: &Duel, token: Option<&str>, guests_url: Option<&str>) -> Self {
        let words = match (guests_url, token) {
            (None, _) => DuelOffer::how_to_host(),
            (Some(_), None) => "The link has been withdrawn. Make a new one to let your friend back in.",
            (Some(url), Some(_))
                if ["http://127.", "http://[::1]"].iter().any(|own| url.starts_with(own)) =>
            {
                "This link works only on this computer. For another device, start Fogbound with \"--guests 0.0.0.0:7365\", \
                 or add --public-url."
            }
            (Some(_), Some(_)) => {
                "Send this link to one friend, or let them scan the code. Whoever has it can play their side."
            }
        };
        Self {
            link: guests_url.zip(token).map(|(url, token)| format!("{url}#/join/{token}")),
            can_invite: guests_url.is_some(),
            is_taken_up: token.is_some() && (!duel.view(Side::Two).fleet.is_empty() || has_chosen_name(duel)),
            words,
        }
    }
}

impl DuelView {
    /// For `side`, or with `None` the hand-over of a shared screen.
    pub(crate) fn new<S: Storage>(
        open: &OpenSave<S>,
        duel: &Duel,
        side: Option<Side>,
        audience: Audience<'_>,
        storage: &S,
    ) -> Self {
        let (terms, has_letters) = (duel.terms(), letters::are_used_between_people(storage));
        let stage = side.map_or(DuelStage::HandOver, |side| stage(duel, side));
        let (is_shown, side) = (side.is_some(), side.or(duel.session().to_move()).unwrap_or(Side::One));
        let restated = |lines: Vec<String>| {
            let lines = lines.iter().filter(|_| is_shown);
            lines.map(|line| Notation::for_screen(has_letters).restate(line)).collect::<Vec<_>>()
        };
        let invitation = (terms.opponent == Opponent::Guest)
            .then(|| storage.invitation(open.save.number()?).ok()?)
            .flatten();
        let (attacks, turns) = (duel.attacks(), Some(terms.turns).filter(|&turns| turns != Turns::Single));
        let players = format!("{} against {}", terms.name(side), terms.name(side.other()));
        let mut view = Self {
            save: String::new(),
            version: version(duel, side),
            moves: duel.session().log().len(),
            title: Duel::TITLE,
            subtitle: turns.map_or(players.clone(), |turns| format!("{players} · {}", turns.label())),
            rules: RULES.to_vec(),
            opponent: terms.opponent,
            turns: terms.turns,
            side,
            name: terms.name(side).clone(),
            stage,
            status: duel.status(side),
            heading: heading(duel, side, stage),
            news: restated(news(duel, side, &attacks)),
            log: restated(duel.story(LOG_ATTACKS)),
            board: is_shown.then(|| DuelBoard::new(duel, side, &attacks, has_letters)),
            computer_pause_ms: duel.awaits_computer().then_some(PAUSE_MS),
            can_choose_name: false,
            can_export: false,
            export_warning: None,
            invitation: None,
            rematch_token: None,
            trouble: None,
        };
        match audience {
            Audience::Guest => {
                view.can_choose_name = stage == DuelStage::Placing;
                view.rematch_token = invitation.and_then(|invitation| invitation.rematch_token);
                // The cause names the host's files.
                view.trouble =
                    open.save.trouble().map(|_| "Your host's computer cannot save just now.".to_owned());
            }
            Audience::Owner { guests_url } => {
                let token = invitation.as_ref().map(|invitation| invitation.token.as_str());
                view.invitation =
                    (terms.opponent == Opponent::Guest).then(|| InvitationView::new(duel, token, guests_url));
                view.can_export = !open.save.item().is_sealed();
                view.export_warning = (!duel.is_over() && !duel.is_assisted()).then_some(
                    "The file shows the computer's fleet, so this duel will not count in your record.",
                );
                let record = duel.is_over().then(|| Rivalry::between(storage, &terms.names)).flatten();
                view.news.extend(record.as_ref().map(Rivalry::in_words));
                (view.save, view.trouble) = (open.key(), open.save.trouble().map(text::sentence));
            }
        }
        view
    }
}
