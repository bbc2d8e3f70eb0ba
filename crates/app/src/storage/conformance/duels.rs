//! The part of the suite that plays duels.

use fogbound_battleship::{Ocean, OceanDraft, Opponent, Orientation, Skill, Square};
use fogbound_engine::{Side, Status};

use super::Client;
use crate::{
    AppError, DuelOrder, DuelRequest, DuelSetup, DuelStage, DuelView, ErrorKind, Export, Request, Rivalry,
    Storage, Viewer,
};

/// The `small` fleet, lying across from the left edge, from row `top` down.
fn fleet(top: u8) -> DuelOrder {
    let ocean = Ocean::preset("small").unwrap();
    let level = fogbound_battleship::Level::random(ocean, &mut fogbound_engine::Rng::new(0)).unwrap();
    let mut fleet = OceanDraft::from(&level);
    (0..3).for_each(|ship| {
        fleet.set_position(ship.into(), Square::new(top + ship, 0), Orientation::Horizontal)
    });
    DuelOrder::Place { fleet }
}

fn attack(row: u8, col: u8) -> DuelOrder {
    DuelOrder::Attack { squares: vec![Square::new(row, col)] }
}

fn guest_of(shown: &DuelView) -> Viewer {
    let link = shown.invitation.as_ref().and_then(|invitation| invitation.link.as_ref()).unwrap();
    Viewer::guest(link.rsplit('/').next().unwrap().to_owned())
}

impl<S: Storage> Client<S> {
    fn duel_of(&self, viewer: &Viewer, opponent: Opponent) -> DuelView {
        let rules = (&Ocean::preset("small").unwrap()).into();
        self.service
            .ask(viewer, Request::StartDuel(DuelSetup { rules, opponent, ..DuelSetup::default() }))
            .unwrap()
    }

    fn in_duel(&self, viewer: &Viewer, save: &str, request: DuelRequest) -> Result<DuelView, AppError> {
        self.service.ask(viewer, Request::Duel { save: save.to_owned(), request })
    }

    fn shown(&self, viewer: &Viewer, save: &str) -> DuelView {
        self.in_duel(viewer, save, DuelRequest::Show { side: None }).unwrap()
    }

    fn tell(&self, viewer: &Viewer, shown: &DuelView, order: DuelOrder) -> Result<DuelView, AppError> {
        let request = DuelRequest::Order { side: Some(shown.side), version: shown.version.clone(), order };
        self.in_duel(viewer, &shown.save, request)
    }

    /// Places the same fleet every time, and attacks row by row. Gives the ending.
    fn fight_computer(&self, viewer: &Viewer, skill: Skill) -> DuelView {
        let mut shown = self.duel_of(viewer, Opponent::Computer(skill));
        while shown.stage != DuelStage::Over {
            let next = shown.board.as_ref().unwrap().attacks.open_squares().next().unwrap();
            let order = match shown.stage {
                DuelStage::Placing => fleet(5),
                DuelStage::Firing => attack(next.row, next.col),
                _ => DuelOrder::Computer,
            };
            shown = self.tell(viewer, &shown, order).unwrap();
        }
        shown
    }
}

pub(super) fn a_duel_resumes_and_counts_in_the_record_of_wins<S: Storage>(client: &Client<S>) {
    let owner = &Viewer::default();
    let first = client.duel_of(owner, Opponent::Computer(Skill::Easy));
    let placed = client.tell(owner, &first, fleet(0)).unwrap();
    assert_eq!(client.tell(owner, &first, DuelOrder::Resign).unwrap_err().kind(), ErrorKind::Stale);

    let other = Client::new(client.storage.clone());
    let resumed = other.shown(owner, &first.save);
    assert_eq!(serde_json::to_string(&resumed).unwrap(), serde_json::to_string(&placed).unwrap());
    assert_eq!(other.tell(owner, &resumed, DuelOrder::Resign).unwrap().status, Status::Lost);

    // This one is exported before its end, so it does not count.
    let rematch = client.in_duel(owner, &first.save, DuelRequest::Rematch).unwrap();
    assert_ne!(rematch.news, first.news, "the other side attacks first");
    let _: Export = client.ask(Request::Export { save: rematch.save.clone() });
    client.tell(owner, &rematch, DuelOrder::Resign).unwrap();
    let rivalries: Vec<Rivalry> = client.ask(Request::Rivalries);
    let in_words: Vec<_> = rivalries.iter().map(Rivalry::in_words).collect();
    assert_eq!(in_words, ["Player has 0 wins, and Computer (easy) has 1."]);
}

pub(super) fn a_hand_over_shows_nothing<S: Storage>(client: &Client<S>) {
    let owner = &Viewer::default();
    let mut shown = client.duel_of(owner, Opponent::Local);
    for order in [fleet(0), fleet(4), attack(0, 0), attack(4, 0)] {
        let hand_over = client.shown(owner, &shown.save);
        assert_eq!(hand_over.stage, DuelStage::HandOver);
        assert!(hand_over.board.is_none() && hand_over.log.is_empty() && hand_over.news.is_empty());
        let as_side =
            |side| client.in_duel(owner, &shown.save, DuelRequest::Show { side: Some(side) }).unwrap();
        assert!(as_side(hand_over.side.other()).board.is_none());
        shown = client.tell(owner, &as_side(hand_over.side), order).unwrap();
    }
    assert_eq!(shown.stage, DuelStage::Passing);
}

pub(super) fn a_guest_reaches_one_duel_until_the_link_is_withdrawn<S: Storage>(client: &Client<S>) {
    let owner = &Viewer::default();
    let (other, hosted) = (client.duel_of(owner, Opponent::Guest), client.duel_of(owner, Opponent::Guest));
    let guest = &guest_of(&hosted);
    let named = DuelOrder::Name { name: "Bo".to_owned() };
    assert_eq!(client.tell(guest, &client.shown(guest, &other.save), named).unwrap().side, Side::Two);
    let names = [&other, &hosted].map(|duel| client.shown(owner, &duel.save).subtitle);
    assert_eq!(names, ["Player against Guest", "Player against Bo"]);

    let show = Request::Show { save: hosted.save.clone() };
    for request in [Request::Home, Request::Scores, Request::ExportAll, Request::DuelOffer, show] {
        assert!(client.service.handle(guest, request).is_err());
    }
    for request in [DuelRequest::Rematch, DuelRequest::Invite, DuelRequest::Withdraw] {
        assert!(client.in_duel(guest, "", request).is_err());
    }

    client.in_duel(owner, &hosted.save, DuelRequest::Withdraw).unwrap();
    let is_let_in = |guest| client.in_duel(guest, "", DuelRequest::Show { side: None }).is_ok();
    assert!(!is_let_in(guest));
    let again = &guest_of(&client.in_duel(owner, &hosted.save, DuelRequest::Invite).unwrap());
    assert!(is_let_in(again) && !is_let_in(guest));
    client.ask::<()>(Request::Delete { save: hosted.save.parse().unwrap() });
    assert!(!is_let_in(again));
}

/// Two duels differ in one side's fleet alone, and all attacks miss. The other side must not tell them apart.
pub(super) fn no_reply_depends_on_the_other_fleet<S: Storage>(client: &Client<S>) {
    for watcher in [0, 1] {
        let replies = |hidden_top| loop {
            let hosted = client.duel_of(&Viewer::default(), Opponent::Guest);
            if hosted.news != ["You attack first."] {
                continue;
            }
            let (viewers, save) = ([Viewer::default(), guest_of(&hosted)], hosted.save);
            let fleets = [0, 1].map(|side| fleet(if side == watcher { 0 } else { hidden_top }));
            let (mut replies, viewer) = (Vec::new(), &viewers[watcher]);
            let orders = fleets.into_iter().chain([attack(7, 7), attack(7, 7), attack(6, 7)]);
            for (order, mover) in orders.zip(viewers.iter().cycle()) {
                client.tell(mover, &client.shown(mover, &save), order).unwrap();
                let shown = DuelView { save: String::new(), invitation: None, ..client.shown(viewer, &save) };
                replies.push(serde_json::to_string(&shown).unwrap());
            }
            let in_duel = |request| Request::Duel { save: save.clone(), request };
            for request in [
                in_duel(DuelRequest::Step { side: None, attacks: 1 }),
                in_duel(DuelRequest::Review { side: None }),
                in_duel(DuelRequest::Judge { side: None, number: 1 }),
                Request::Export { save: save.clone() },
                Request::Replays { save: save.clone() },
                Request::Link { save: save.clone(), slot: 0, with_score: false },
            ] {
                assert!(client.service.handle(viewer, request).is_err());
            }
            break replies;
        };
        assert_eq!(replies(1), replies(4));
    }
    let all: Export = client.ask(Request::ExportAll);
    assert!(!format!("{all:?}").contains("place "));
}

pub(super) fn hard_remembers_each_player_apart<S: Storage>(client: &Client<S>) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| Viewer::named(name.parse().ok()));
    let attacks = |viewer, skill| client.fight_computer(viewer, skill).board.unwrap().incoming.shots().len();
    attacks(&ann, Skill::Easy);
    let (known, stranger) = (attacks(&ann, Skill::Hard), attacks(&bo, Skill::Hard));
    assert!(known <= 12 && stranger > 12, "{known} attacks against {stranger}");
}
