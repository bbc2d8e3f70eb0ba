//! Renaming the player, changing to another, and joining two.

use fogbound_app::{ErrorKind, Id, Player, Profile, ProfileChange};
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use super::prompt::Prompt;
use crate::app::{Go, Screen};

pub(super) fn screen(service: &mut LocalService) -> Box<dyn Screen> {
    let Profile { name, can_keep_games, others, .. } = service.profile();
    if !can_keep_games && others.is_empty() {
        return Box::new(ask_name("Your name", true));
    }
    let mut choices = vec![
        Choice::new("Rename me", "Your games, wins and lessons stay yours.", |_| {
            ask_name("Your name", true).push()
        })
        .noting(name.as_str()),
        Choice::new("Someone else is playing", "They get games, wins and lessons of their own.", |_| {
            ask_name("Their name", false).push()
        }),
    ];
    for Player { id, label, .. } in others.iter().cloned() {
        choices.push(Choice::new(format!("Play as {label}"), "Go on as this player.", move |service| {
            change_to(id, false, service)
        }));
    }
    for other in others.into_iter().filter(|_| can_keep_games) {
        let label = format!("Join {}", other.label);
        choices.push(Choice::new(label, "Make one player of two, if you are both.", move |_| {
            ask_to_join(&other)
        }));
    }
    Box::new(Menu::new("Who is playing?", choices))
}

fn ask_name(title: &'static str, keep_games: bool) -> Prompt {
    Prompt::new(title, "Up to 20 characters.", move |typed, service| {
        let change = ProfileChange { name: typed.to_owned(), keep_games, ..ProfileChange::default() };
        match service.change_profile(&change) {
            Ok(_) => service.go_by(None),
            // With no games to take along, the name can hold for this run. The home screen tells of the fault.
            Err(error) if error.kind() == ErrorKind::Unavailable && !service.profile().can_keep_games => {
                service.go_by(typed.parse().ok());
            }
            Err(error) => return Err(error.into()),
        }
        Ok(Go::Home)
    })
}

fn ask_to_join(&Player { id, ref join_question, .. }: &Player) -> Result<Go, String> {
    let no = Choice::new("No", join_question, |_| Ok(Go::Back));
    let yes = Choice::new("Yes, that is me", join_question, move |service| change_to(id, true, service));
    Menu::new("Join two players?", vec![no, yes]).push()
}

fn change_to(player: Id, keep_games: bool, service: &mut LocalService) -> Result<Go, String> {
    service.change_profile(&ProfileChange {
        player: Some(player),
        keep_games,
        ..ProfileChange::default()
    })?;
    service.go_by(None);
    Ok(Go::Home)
}
