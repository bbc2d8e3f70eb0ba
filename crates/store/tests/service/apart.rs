//! A duel between two storages, whose turns travel as links.

use fogbound_app::{AppError, ErrorKind, Job, Outbox, SaveView, Stage, Start, Storage};
use fogbound_battleship::Turns;
use fogbound_catalog::Order;
use fogbound_engine::{Opponent, Status};
use serde_json::json;

use crate::Client;
use crate::duels::fleet;

fn outbox(shown: &SaveView) -> &Outbox {
    shown.outbox.as_ref().unwrap()
}

fn link(shown: &SaveView) -> String {
    format!("https://example.org/play/{}", outbox(shown).link.as_ref().unwrap().fragment)
}

impl<S: Storage> Client<S> {
    fn follow(&self, link: &str) -> Result<SaveView, AppError> {
        self.service.start(Start::Link(link.to_owned()))
    }

    fn invite(&self, name: &str) -> SaveView {
        self.rename(name, None, true);
        self.play(self.duel(Opponent::Remote, Turns::Salvo), &fleet(0))
    }

    fn join(&self, name: &str, invitation: &SaveView) -> SaveView {
        let shown = self.follow(&link(invitation)).unwrap();
        assert!(
            shown.can_choose_name && outbox(&shown).link.is_none() && outbox(&shown).topics.send.is_empty()
        );
        self.play(self.service.table(&shown.save).choose_name(name).unwrap(), &fleet(4))
    }

    /// Attacks row by row, so the fleet at the top sinks first.
    fn take_turn(&self, shown: SaveView) -> SaveView {
        let game = &json!(shown)["game"];
        let squares = game["legal"].as_array().unwrap().iter().map(|square| square.as_str().unwrap());
        let salvo: Vec<_> = squares.take(game["view"]["attacks_left"].as_u64().unwrap() as usize).collect();
        if salvo.is_empty() { shown } else { self.play(shown, &salvo.join("\n")) }
    }

    fn wins(&self) -> Vec<String> {
        self.service.rivalries().unwrap().iter().map(|own| own.in_words()).collect()
    }
}

/// Bo wins, and his last link has not been opened. Also gives every link that Ann has opened.
fn play_to_the_end<S: Storage>(ann: &Client<S>, bo: &Client<S>) -> (SaveView, SaveView, Vec<String>) {
    let mut bos = bo.join("Bo", &ann.invite("Ann"));
    let mut opened = Vec::new();
    loop {
        assert!(outbox(&bos).link.as_ref().unwrap().is_due);
        opened.push(link(&bos));
        let anns = ann.take_turn(ann.follow(&link(&bos)).unwrap());
        // Each link goes to a new program, so all that it finds comes from the storage.
        let bo = Client::with_host(bo.storage.clone(), bo.host.clone());
        bos = bo.take_turn(bo.follow(&link(&anns)).unwrap());
        if bos.stage == Stage::Over {
            return (anns, bos, opened);
        }
    }
}

pub(super) fn a_duel_by_links_is_proved_counted_and_reviewed<S: Storage>(ann: &Client<S>, bo: &Client<S>) {
    let (anns, bos, opened) = play_to_the_end(ann, bo);
    assert_eq!(anns.scene.heading.as_deref(), Some("Bo claims the win"));
    assert!(ann.wins().is_empty() && anns.can_set_aside);
    assert_eq!(bo.wins(), ["Bo has 1 win, and Ann has 0."]);
    let early = ann.service.export_all().unwrap().json;

    let ended = ann.follow(&link(&bos)).unwrap();
    assert_eq!((ended.scene.status, &ended.scene.news[1][..]), (Status::Lost, "Bo's answers were all true."));
    assert!(!outbox(&ended).link.as_ref().unwrap().is_due);
    for old in opened.iter().rev().chain([&link(&bos)]) {
        assert_eq!(json!(SaveView { notice: None, ..ann.follow(old).unwrap() }), json!(ended));
    }
    ann.service.import(&early).unwrap();
    assert_eq!(ann.wins(), ["Ann has 0 wins, and Bo has 1."]);

    let accuracy = |client: &Client<S>, slot| {
        let review = client.service.table("1").replay(slot).unwrap().review().run(&|| true).unwrap();
        (review.accuracy.unwrap(), review.commentary)
    };
    assert_eq!([accuracy(ann, 0), accuracy(ann, 1)], [accuracy(bo, 1), accuracy(bo, 0)]);

    for slot in [0, 1] {
        let retried = ann.service.table("1").replay(slot).unwrap().retry(0, "3 3".into()).run(&|| true);
        assert_eq!(retried.unwrap().review.played_words, "attack D4");
    }

    // The file can be handed to anyone, as it has no key.
    let file = bo.service.export("1").unwrap().json;
    ann.service.import(&file).unwrap();
    let imported = ann.show("2");
    assert!(imported.outbox.is_none() && imported.scene.next.is_none() && !file.contains("shared"));
    assert_eq!(imported.scene.news[0], bos.scene.news[0]);
}

pub(super) fn either_side_starts_the_one_rematch<S: Storage>(ann: &Client<S>, bo: &Client<S>) {
    let (anns, bos, _) = play_to_the_end(ann, bo);
    let rematch = bo.play(bo.service.go_on(&bos.save).unwrap(), &fleet(1));
    assert_eq!(outbox(&anns).topics.rematch.as_ref(), Some(&outbox(&rematch).topics.send[0].0));

    // Its link also brings the proof of the game before.
    let joined = ann.follow(&link(&rematch)).unwrap();
    assert!(joined.notice.as_ref().unwrap().ends_with("afloat. This is the rematch."));
    assert_eq!(ann.wins(), ["Ann has 0 wins, and Bo has 1."]);
    assert_eq!(
        [ann.service.go_on(&anns.save).unwrap().save, ann.follow(&link(&rematch)).unwrap().save],
        ["2"; 2]
    );
    let starts = |shown: &SaveView| json!(shown)["game"]["level"]["starts"].as_bool().unwrap();
    let joined = ann.play(joined, &fleet(2));
    let rematch = bo.follow(&link(&joined)).unwrap();
    assert_eq!([starts(&joined), starts(&rematch)], [starts(&bos), starts(&anns)]);
    assert!([joined.stage, rematch.stage].contains(&Stage::Moving));
}

pub(super) fn a_losers_rematch_brings_the_end_and_fetches_the_proof<S: Storage>(
    ann: &Client<S>,
    bo: &Client<S>,
) {
    let mut bos = bo.join("Bo", &ann.invite("Ann"));
    let mut anns = ann.follow(&link(&bos)).unwrap();
    for _ in 0..2 {
        bos = bo.take_turn(bo.follow(&link(&ann.take_turn(anns))).unwrap());
        anns = ann.follow(&link(&bos)).unwrap();
    }
    let rematch = ann.service.go_on(&ann.play(anns, "resign").save).unwrap();
    let [(topic, end)] = &outbox(&rematch).topics.send[..] else { panic!("{:?}", rematch.outbox) };
    assert_eq!((topic, end), (&outbox(&bos).topics.listen[0], &outbox(&ann.show("1")).topics.send[0].1));

    let joined = bo.play(bo.follow(&link(&ann.play(rematch, &fleet(1)))).unwrap(), &fleet(2));
    assert!(ann.wins().is_empty());
    ann.follow(&link(&joined)).unwrap();
    assert_eq!(
        [ann.wins(), bo.wins()],
        [["Ann has 0 wins, and Bo has 1."], ["Bo has 1 win, and Ann has 0."]]
    );
}

pub(super) fn a_resignation_that_crosses_a_link_is_still_sent<S: Storage>(ann: &Client<S>, bo: &Client<S>) {
    let invitation = ann.invite("Ann");
    let resigned = ann.service.table("1").order(&invitation.version, &Order::Play("resign".into()));
    assert!(resigned.unwrap_err().to_string().contains("nobody has joined"));
    let mut anns = ann.take_turn(ann.follow(&link(&bo.join("Bo", &invitation))).unwrap());
    let bos = bo.take_turn(bo.follow(&link(&anns)).unwrap());
    assert_eq!(bos.scene.news.last().unwrap(), "You have moved. The answer comes from Ann's device.");
    ann.play(anns, "resign");
    anns = ann.follow(&link(&bos)).unwrap();
    assert!(outbox(&anns).link.as_ref().unwrap().is_due);
    assert_eq!(bo.follow(&link(&anns)).unwrap().scene.news[0], "Ann resigned, so Bo wins.");
}

pub(super) fn the_invitation_lets_no_third_party_in<S: Storage>(ann: &Client<S>, bo: &Client<S>) {
    let (cy, invitation) = (&ann.beside(fogbound_app::MemoryStorage::default(), 2), ann.invite("Ann"));
    assert!(outbox(&invitation).topics.send.is_empty(), "the invitation's key must not reach a relay");
    assert!(ann.follow(&link(&invitation)).unwrap().notice.unwrap().contains("that you sent"));
    let (bos, cys) = (bo.join("Bo", &invitation), cy.join("Cy", &invitation));
    let anns = ann.follow(&link(&bos)).unwrap();

    assert!(ann.follow(&link(&cys)).unwrap_err().to_string().contains("not from the device"));
    assert!(cy.follow(&link(&anns)).unwrap_err().to_string().contains("joined this game first"));
    assert!(cy.follow(&link(&bos)).is_ok_and(|shown| shown.moves == cys.moves));
    assert_eq!(json!(ann.show(&anns.save)), json!(anns));

    // At a relay, Cy finds only the notice that the seat is taken.
    let heard = |shown: &SaveView| -> Vec<_> {
        let sent =
            outbox(&anns).topics.send.iter().filter(|(topic, _)| outbox(shown).topics.listen.contains(topic));
        sent.map(|(_, message)| message.clone()).collect()
    };
    let [notice] = &heard(&cys)[..] else { panic!("{:?}", heard(&cys)) };
    assert_eq!(cy.service.receive(&cys.save, notice).unwrap_err().kind(), ErrorKind::Stale);
    heard(&bos).iter().for_each(|message| drop(bo.service.receive(&bos.save, message).unwrap()));
    assert_eq!(outbox(&bo.show(&bos.save)).topics.listen.len(), 1);

    // Nor can anyone make Bo believe that the seat is lost. This digit is in the public key.
    let mut forged = link(&anns);
    let at = forged.find("turn/").unwrap() + 40;
    forged.replace_range(at..=at, if &forged[at..=at] == "A" { "B" } else { "A" });
    assert_eq!(bo.service.receive(&bos.save, &forged).unwrap_err().kind(), ErrorKind::Refused);
}

pub(super) fn a_changed_link_is_refused_and_an_untidy_one_is_not<S: Storage>(
    ann: &Client<S>,
    bo: &Client<S>,
) {
    let invitation = ann.invite("Ann");
    let whole = link(&bo.join("Bo", &invitation));
    for at in whole.find("turn/").unwrap() + 5..whole.len() {
        let other = if &whole[at..=at] == "A" { "B" } else { "A" };
        for broken in [whole[..at].to_owned(), format!("{}{other}{}", &whole[..at], &whole[at + 1..])] {
            assert!(!ann.follow(&broken).is_ok_and(|shown| shown.moves != invitation.moves), "{broken}");
        }
    }
    assert!(
        ann.follow(&format!("{}2", &whole[..whole.len() - 1])).unwrap_err().to_string().contains("newer")
    );
    // A relay can make the device start nothing.
    for message in ["#/id/planet:easy:1", &link(&invitation), ""] {
        assert_eq!(ann.service.receive(&invitation.save, message).unwrap_err().kind(), ErrorKind::Refused);
    }
    let wrapped = format!("Your turn: <{}\r\n {}>. Good luck!", &whole[..70], &whole[70..]);
    assert_eq!(ann.follow(&wrapped).unwrap().friend.unwrap(), "Bo");
    ann.service.delete(1).unwrap();
    assert!(ann.follow(&whole).unwrap_err().to_string().contains("not saved here"));
}

pub(super) fn a_duel_is_set_aside_and_moves_with_the_saves<S: Storage>(ann: &Client<S>, bo: &Client<S>) {
    let invitation = ann.invite("Ann");
    ann.service.set_aside(&invitation.save).unwrap();
    assert!(ann.service.home().unfinished.is_none() && ann.wins().is_empty());
    assert!(ann.service.set_aside(&ann.preset("planet", "easy").save).is_err());

    let moved = ann.beside(fogbound_app::MemoryStorage::default(), 2);
    moved.service.import(&ann.service.export_all().unwrap().json).unwrap();
    assert!(moved.service.saves(0, 9).unwrap().saves[1].title.ends_with("(set aside)"));
    let further = moved.follow(&link(&bo.join("Bo", &invitation))).unwrap();
    ann.service.import(&moved.service.export_all().unwrap().json).unwrap();
    assert_eq!(link(&ann.show(&invitation.save)), link(&further));
    assert_eq!(ann.service.saves(0, 9).unwrap().saves[1].title, "Battleship duel against Bo");
}
