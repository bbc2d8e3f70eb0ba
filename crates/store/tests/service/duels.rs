//! Tables at which each seat has secrets.

use fogbound_app::games::battleship::{DuelSetup, FleetChange};
use fogbound_app::{AppError, AtTable, ErrorKind, Job, SaveView, Stage, Storage};
use fogbound_battleship::{Ocean, Orientation, Square, Turns};
use fogbound_catalog::Order;
use fogbound_engine::{Opponent, Skill, Status};
use serde_json::{Value, json};

use crate::{Client, CountingHost};

/// The `small` fleet, lying across from the left edge, from row `top` down.
pub(super) fn fleet(top: u8) -> String {
    format!("place {top} 0 h {} 0 h {} 0 h", top + 1, top + 2)
}

pub(super) fn pass_of(shown: &SaveView) -> String {
    pass_on(shown, 1)
}

fn pass_on(shown: &SaveView, device: u8) -> String {
    let link = shown.invitation.as_ref().and_then(|invitation| invitation.link.as_ref()).unwrap();
    format!("{}-{device:032}", link.rsplit('/').next().unwrap())
}

fn play<S: Storage>(table: &AtTable<'_, S, CountingHost>, action: &str) -> Result<SaveView, AppError> {
    table.order(&table.show(None)?.version, &Order::Play(action.into()))
}

impl<S: Storage> Client<S> {
    pub(super) fn duel(&self, opponent: Opponent, turns: Turns) -> SaveView {
        let rules = (&Ocean::preset("small").unwrap()).into();
        self.service
            .start_duel(&DuelSetup { rules, opponent, turns, friend: "Team (3,4)".into(), ocean: None })
            .unwrap()
    }

    /// One in which the first seat attacks first.
    fn duel_going_first(&self, opponent: Opponent, turns: Turns) -> String {
        loop {
            let save = self.duel(opponent, turns).save;
            if self.service.table(&save).show(Some(0)).unwrap().scene.news == ["You go first."] {
                return save;
            }
        }
    }

    /// Places the same fleet every time, and attacks row by row. Gives the computer's attacks.
    fn fight_computer(&self, skill: Skill) -> usize {
        let mut shown = self.duel(Opponent::Computer(skill), Turns::Single);
        while shown.stage != Stage::Over {
            let order = match json!(shown)["game"]["legal"][0].as_str() {
                Some("place random") => Order::Play(fleet(5)),
                Some(attack) => Order::Play(attack.into()),
                None => Order::Computer,
            };
            shown = self.order(&shown, order);
        }
        json!(shown)["game"]["view"]["incoming"].as_array().unwrap().len()
    }
}

pub(super) fn a_duel_resumes_and_counts_in_the_record_of_wins<S: Storage>(client: &Client<S>) {
    let first = client.duel(Opponent::Computer(Skill::Easy), Turns::Single);
    let placed = client.order(&first, Order::Play(fleet(0)));
    let stale = client.service.table(&first.save).order(&first.version, &Order::Play("resign".into()));
    assert_eq!(stale.unwrap_err().kind(), ErrorKind::Stale);

    let other = Client::new(client.storage.clone());
    let resumed = other.show(&first.save);
    assert_eq!(json!(resumed), json!(placed));
    assert_eq!(other.play(resumed, "resign").scene.status, Status::Lost);

    // This one is exported before its end, and its loss counts all the same.
    let rematch = client.service.go_on(&first.save).unwrap();
    assert_ne!(rematch.scene.news, first.scene.news, "the other side attacks first");
    client.service.export(&rematch.save).unwrap();
    client.play(rematch, "resign");
    let record = || client.service.rivalries().unwrap().iter().map(|own| own.in_words()).collect::<Vec<_>>();
    assert_eq!(record(), ["Player has 0 wins, and Computer (easy) has 2."]);
    client.rename("Ann", None, true);
    assert_eq!(record(), ["Ann has 0 wins, and Computer (easy) has 2."]);
    assert_eq!(client.show(&first.save).name, "Ann");
}

pub(super) fn a_hand_over_shows_nothing_and_either_player_can_resign<S: Storage>(client: &Client<S>) {
    let save = client.duel_going_first(Opponent::Local, Turns::Salvo);
    let mut shown = client.show(&save);
    for action in [&fleet(0), &fleet(4), "4 0\n7 7\n5 1", "0 0\n7 7\n7 6"] {
        let hand_over = client.show(&save);
        assert_eq!(hand_over.stage, Stage::HandOver);
        assert!(hand_over.game.is_none() && hand_over.log.is_empty() && hand_over.scene.news.is_empty());
        shown = client.play(client.service.table(&save).show(Some(hand_over.seat)).unwrap(), action);
        assert_eq!(shown.game.is_none(), action.starts_with("place"), "a fleet does not stay on show");
    }
    assert_eq!(shown.stage, Stage::Passing);
    assert_eq!(
        shown.scene.news,
        ["Player: 2 hits in 3 attacks, at E1 and F2.", "You: 1 hit in 3 attacks, at A1."]
    );
    assert_eq!(shown.log.last().unwrap(), "Team (3,4): A miss at H7.");
    let ended = client.play(shown, "resign");
    assert_eq!(ended.scene.news[0], "Team (3,4) resigned, so Player wins.");
    assert_eq!(
        ended.replays.iter().map(|choice| &*choice.label).collect::<Vec<_>>(),
        ["Player", "Team (3,4)"]
    );
    let told = client.service.table(&save).replay(0).unwrap().step(3).told.unwrap();
    assert!(told.ends_with("at E1 and F2. Team (3,4): 1 hit in 3 attacks, at A1."), "{told}");
}

pub(super) fn a_salvo_is_played_whole_or_not_at_all_and_is_reviewed<S: Storage>(client: &Client<S>) {
    let save = client.duel_going_first(Opponent::Computer(Skill::Easy), Turns::Salvo);
    let table = client.service.table(&save);
    let placed = play(&table, &fleet(0)).unwrap();
    assert_eq!(play(&table, "0 0\n1 1\n0 0").unwrap_err().to_string(), "A1 has been attacked already");
    assert_eq!(client.show(&save).version, placed.version);
    play(&table, "0 0\n3 3\n4 4").unwrap();
    play(&table, "resign").unwrap();

    let replay = table.replay(0).unwrap();
    let review = replay.review().run(&|| true).unwrap();
    assert_eq!((review.moves.len(), review.turning_point), (3, Some(1)));
    assert_eq!(review.moves[0].played_words, "attack A1");
    let better = review.moves[0].reviewed.better.clone().unwrap();
    assert!(!["3 3", "4 4"].contains(&&*better) && replay.retry(0, better).run(&|| true).unwrap().is_solved);
    assert_eq!(json!(replay.step(2))["game"]["view"]["pending"].as_array().unwrap().len(), 2);
}

pub(super) fn a_half_placed_fleet_is_kept_for_each_seat<S: Storage>(client: &Client<S>) {
    let hosted = client.duel(Opponent::Guest, Turns::Single);
    let (table, guest) =
        (client.service.table(&hosted.save), client.service.guest(&pass_of(&hosted)).unwrap());
    let mut draft = table.arrange_fleet(0, FleetChange::Keep).unwrap().fleet;
    (0..2).for_each(|ship| draft.set_position(ship, Square::new(0, 0), Orientation::Horizontal));
    let overlapping = table.arrange_fleet(0, FleetChange::Set(draft)).unwrap();
    assert!(
        overlapping.fault.is_some() && guest.arrange_fleet(0, FleetChange::Keep).unwrap().fault.is_none()
    );
    let kept =
        Client::new(client.storage.clone()).service.table(&hosted.save).arrange_fleet(0, FleetChange::Keep);
    assert_eq!(json!(kept.unwrap()), json!(overlapping));
}

pub(super) fn a_guest_reaches_one_table_until_the_link_is_withdrawn<S: Storage>(client: &Client<S>) {
    let (other, hosted) =
        (client.duel(Opponent::Guest, Turns::Single), client.duel(Opponent::Guest, Turns::Single));
    let token = pass_of(&hosted);
    let named = client.service.guest(&token).unwrap().choose_name("Bo").unwrap();
    assert_eq!((named.seat, &named.save), (1, &token));
    let labels = [&other, &hosted].map(|duel| client.show(&duel.save).game.unwrap().label);
    assert_eq!(labels, ["Player against Guest", "Player against Bo"]);
    let as_host = client.service.guest(&token).unwrap().order(&hosted.version, &Order::Play("resign".into()));
    assert!(
        as_host.is_err()
            && client
                .service
                .table(&hosted.save)
                .order(&named.version, &Order::Play("resign".into()))
                .is_err()
    );

    client.service.invite(&hosted.save, false).unwrap();
    let is_let_in = |token: &str| client.service.guest(token).is_ok();
    assert!(!is_let_in(&token));
    let again = pass_of(&client.service.invite(&hosted.save, true).unwrap());
    assert!(is_let_in(&again) && !is_let_in(&token));
    client.service.delete(hosted.save.parse().unwrap()).unwrap();
    assert!(!is_let_in(&again));
}

pub(super) fn a_seat_belongs_to_the_device_that_took_it<S: Storage>(client: &Client<S>) {
    let (service, hosted) = (&client.service, client.duel(Opponent::Guest, Turns::Single));
    let refusal = |pass: &str| service.guest(pass).err().unwrap().kind();
    let shuffled =
        |pass: &str| service.guest(pass).unwrap().arrange_fleet(1, FleetChange::Keep).unwrap().action;

    // A look takes no seat. Joining does, but a new link frees it, as nothing is hidden there yet.
    assert_ne!(shuffled(&pass_on(&hosted, 0)), shuffled(&pass_on(&hosted, 1)));
    service.guest(&pass_on(&hosted, 0)).unwrap().choose_name("Stranger").unwrap();
    assert_eq!(refusal(&pass_on(&hosted, 1)), ErrorKind::Taken);
    let hosted = service.invite(&hosted.save, true).unwrap();
    let onlooker = service.guest(&pass_on(&hosted, 0)).unwrap();
    play(&service.guest(&pass_on(&hosted, 1)).unwrap(), &fleet(0)).unwrap();
    assert_eq!(onlooker.show(None).unwrap_err().kind(), ErrorKind::Taken);

    service.invite(&hosted.save, false).unwrap();
    let hosted = service.invite(&hosted.save, true).unwrap();
    assert_eq!(refusal(&pass_on(&hosted, 0)), ErrorKind::Taken);
    assert!(service.guest(pass_on(&hosted, 0).split('-').next().unwrap()).is_err());
    assert!(!json!(hosted).to_string().contains(&format!("{:032}", 1)));

    let moved = service.guest(&pass_on(&hosted, 1)).unwrap().move_to(&format!("{:032}", 2)).unwrap();
    assert_eq!((moved.save, refusal(&pass_on(&hosted, 1))), (pass_on(&hosted, 2), ErrorKind::Taken));
}

pub(super) fn a_guest_has_one_rematch_which_is_offered_while_its_link_works<S: Storage>(client: &Client<S>) {
    let (service, hosted) = (&client.service, client.duel(Opponent::Guest, Turns::Single));
    let guest = service.guest(&pass_of(&hosted)).unwrap();
    play(&guest, "resign").unwrap();
    let rematch = service.go_on(&hosted.save).unwrap();
    assert!(pass_of(&rematch).starts_with(&guest.show(None).unwrap().rematch_token.unwrap()));
    assert_eq!(service.guest(&pass_on(&rematch, 0)).err().unwrap().kind(), ErrorKind::Taken);

    service.invite(&rematch.save, false).unwrap();
    assert_eq!(guest.show(None).unwrap().rematch_token, None);
    service.invite(&hosted.save, false).unwrap();
    assert_eq!(service.go_on(&hosted.save).unwrap().save, rematch.save);
}

pub(super) fn a_shuffle_that_nobody_waits_for_stops<S: Storage>(client: &Client<S>) {
    let mut setup = DuelSetup { opponent: Opponent::Guest, ..DuelSetup::default() };
    (setup.rules.fleet, setup.rules.touching) = ("5 4 4 3 3 3 2 2 2 2".into(), false);
    let guest = client.service.guest(&pass_of(&client.service.start_duel(&setup).unwrap())).unwrap();
    let refusal = guest.arrange_fleet_while(1, FleetChange::Shuffle, &|| false).unwrap_err();
    assert_eq!(refusal.to_string(), "that work was cancelled");
}

/// All that a seat can ask of its table, as it comes out in JSON.
fn every_reply<S: Storage>(table: &AtTable<'_, S, CountingHost>) -> Value {
    fn outcome(reply: Result<impl serde::Serialize, AppError>) -> Value {
        reply.map_or_else(|refusal| json!(refusal.to_string()), |reply| json!(reply))
    }
    let of_seat = |seat| {
        let shown =
            table.show(Some(seat)).map(|shown| SaveView { save: String::new(), invitation: None, ..shown });
        let replay = || table.replay(seat);
        json!([
            outcome(shown),
            outcome(replay().map(|replay| replay.step(1))),
            outcome(replay().and_then(|replay| replay.review().run(&|| true))),
            outcome(replay().and_then(|replay| replay.retry(0, "5 5".into()).run(&|| true))),
            outcome(table.arrange_fleet(seat, FleetChange::Keep)),
        ])
    };
    let refusals = ["9 9", "place 0 0 h"].map(|action| outcome(play(table, action)));
    json!([of_seat(0), of_seat(1), refusals, outcome(table.rulebook()), outcome(table.replays().map(drop))])
}

/// Two duels differ in one seat's fleet alone, and all attacks on it miss. The other seat must not tell them apart.
pub(super) fn no_reply_depends_on_another_seats_secrets<S: Storage>(client: &Client<S>) {
    for (watcher, turns) in
        [0, 1].into_iter().flat_map(|seat| Turns::IN_DUELS.iter().map(move |&turns| (seat, turns)))
    {
        let replies = |hidden_top| {
            let save = client.duel_going_first(Opponent::Guest, turns);
            let tables =
                [client.service.table(&save), client.service.guest(&pass_of(&client.show(&save))).unwrap()];
            let mut replies = Vec::new();
            for (seat, table) in tables.iter().enumerate() {
                let mut draft = table.arrange_fleet(seat, FleetChange::Keep).unwrap().fleet;
                let top = if seat == watcher { 0 } else { hidden_top };
                (0..3).for_each(|ship| {
                    draft.set_position(ship.into(), Square::new(top + ship, 0), Orientation::Horizontal)
                });
                table.arrange_fleet(seat, FleetChange::Set(draft)).unwrap();
            }
            for (step, seat) in [0, 1, 0, 1, 0].into_iter().enumerate() {
                replies.push(every_reply(&tables[watcher]));
                let action = match turns {
                    _ if step < 2 => tables[seat].arrange_fleet(seat, FleetChange::Keep).unwrap().action,
                    Turns::Salvo => format!("{step} 7\n{step} 6\n{step} 5"),
                    _ => format!("{step} 7"),
                };
                play(&tables[seat], &action).unwrap();
            }
            replies.push(every_reply(&tables[watcher]));
            let service = &client.service;
            assert!(
                service.export(&save).is_err()
                    && service.link(&save, 1, false).is_err()
                    && service.hint(&save).is_err()
            );
            replies
        };
        assert_eq!(replies(1), replies(4));
    }
    assert!(!client.service.export_all().unwrap().json.contains("place "));
}

pub(super) fn hard_remembers_each_player_apart<S: Storage>(client: &Client<S>) {
    client.rename("Ann", None, false);
    client.fight_computer(Skill::Easy);
    let known = client.fight_computer(Skill::Hard);
    client.rename("Bo", None, false);
    let stranger = client.fight_computer(Skill::Hard);
    assert!(known <= 12 && stranger > 12, "{known} attacks against {stranger}");
}
