//! The daily level, and the ways in which a second try could pass for a first.

use fogbound_app::{Daily, Storage};
use fogbound_catalog::Order;

use crate::{Client, DAY, game, session};

fn today<S: Storage>(client: &Client<S>) -> Daily {
    client.service.home().games.remove(0).today
}

pub(super) fn the_daily_level_has_a_standing_a_streak_and_a_result<S: Storage>(client: &Client<S>) {
    for is_played in [true, false, true, true] {
        if is_played {
            assert!(client.win(client.daily()).daily_result.is_some());
        }
        client.wait(DAY);
    }
    assert_eq!(client.win(client.start("planet:normal:20270102")).daily_result, None, "it is days late");
    let Daily { standing, streak_words, result, .. } = today(client);
    assert_eq!((&*standing, &*streak_words.unwrap(), result), ("not played yet", "streak: 2 days", None));
    let won = client.win(client.daily());
    let line = format!(
        "Fogbound daily 2027-01-05 · Strange Planet · won: {} · streak: 3 days",
        session(&won).score().unwrap()
    );
    assert_eq!((won.daily_result, today(client).result), (Some(line.clone()), Some(line)));
    assert_eq!(client.daily().save, won.save);
}

pub(super) fn a_lost_daily_level_stays_lost<S: Storage>(client: &Client<S>) {
    let lost = client.play(client.daily(), "resign");
    client.win(client.order(&lost, Order::Undo));
    client.win(client.start("planet:normal:20270101"));
    assert_eq!(today(client).result.unwrap(), "Fogbound daily 2027-01-01 · Strange Planet · lost");

    client.rename("Bo", None, false);
    assert!(game(&client.win(client.daily())).assisted, "a resignation has shown the secrets");
    assert!(client.scores().iter().all(|&(_, assisted, ..)| assisted));
}

pub(super) fn yesterdays_level_extends_no_streak<S: Storage>(client: &Client<S>) {
    client.wait(DAY);
    client.win(client.start("planet:normal:20270101"));
    assert_eq!(today(client).streak_words, None);
    client.win(client.daily());
    assert_eq!(today(client).streak_words.unwrap(), "streak: 1 day");
}
