//! Choosing a duel's opponent and rules.

use fogbound_app::games::battleship::{DuelOffer, DuelSetup};
use fogbound_engine::{Name, Opponent};
use fogbound_store::LocalService;

use crate::app::Go;
use crate::screens::menu::{Choice, Menu};
use crate::screens::ocean_rules::{self, Adopt};
use crate::screens::prompt::Prompt;

const OPPONENT: &str = "Opponent";
const FRIEND: &str = "Friend's name";
const TURNS: &str = "Turns";

/// The menu, holding the choices of the last duel.
pub(super) fn setup(service: &LocalService) -> Menu {
    menu(&service.duel_offer())
}

/// What is on offer, with `setup` in place of the last duel's choices.
fn offer_with(setup: &DuelSetup, service: &LocalService) -> DuelOffer {
    DuelOffer { setup: setup.clone(), ..service.duel_offer() }
}

/// Returns to the menu after an `edit`, at the line that has this `label`.
fn change(
    setup: &DuelSetup,
    label: &str,
    service: &LocalService,
    edit: impl FnOnce(&mut DuelSetup),
) -> Result<Go, String> {
    let mut offer = offer_with(setup, service);
    edit(&mut offer.setup);
    Ok(Go::Switch(Box::new(menu(&offer).selecting_label(label))))
}

fn adopt_rules(setup: &DuelSetup) -> Adopt {
    let setup = setup.clone();
    ocean_rules::adopter(move |rules, label, service| {
        rules.ocean().map_err(|error| error.to_string())?;
        change(&setup, label, service, |setup| setup.rules = rules)
    })
}

fn ask_opponent(DuelOffer { setup, opponents, .. }: DuelOffer) -> Result<Go, String> {
    let selected = opponents.iter().position(|opponent| opponent.value == setup.opponent);
    let choices = opponents.into_iter().map(|opponent| {
        if !opponent.is_available {
            return Choice::new(opponent.label, opponent.about, |_| Ok(Go::Stay))
                .noting("not in the terminal");
        }
        let (setup, next) =
            (setup.clone(), if opponent.value == Opponent::Local { FRIEND } else { OPPONENT });
        Choice::new(opponent.label, opponent.about, move |service| {
            change(&setup, next, service, |setup| setup.opponent = opponent.value)
        })
    });
    Menu::new("Who is your opponent?", choices.collect()).selecting(selected).push()
}

fn ask_friend(DuelOffer { setup, .. }: DuelOffer) -> Result<Go, String> {
    let friend = setup.friend.clone();
    let prompt = Prompt::new(
        FRIEND,
        "Up to 20 characters. Your record of wins is kept under it.",
        move |typed, service| {
            if !typed.trim().is_empty() {
                typed.parse::<Name>().map_err(|error| error.to_string())?;
            }
            change(&setup, FRIEND, service, |setup| typed.trim().clone_into(&mut setup.friend))
        },
    );
    prompt.holding(friend).push()
}

fn ask_turns(DuelOffer { setup, turns, .. }: DuelOffer) -> Result<Go, String> {
    let selected = turns.iter().position(|rule| rule.value == setup.turns);
    let choices = turns.into_iter().map(|rule| {
        let setup = setup.clone();
        Choice::new(rule.label, "", move |service| {
            change(&setup, TURNS, service, |setup| setup.turns = rule.value)
        })
    });
    Menu::new("How long is a turn?", choices.collect()).selecting(selected).push()
}

fn ask_ocean(DuelOffer { setup, rules: on_offer, .. }: DuelOffer) -> Result<Go, String> {
    let choices = ocean_rules::presets(&setup.rules, &on_offer, &adopt_rules(&setup));
    Menu::new("Which ocean?", choices).selecting(ocean_rules::preset_of(&setup.rules, &on_offer)).push()
}

fn menu(DuelOffer { setup, rules: on_offer, opponents, .. }: &DuelOffer) -> Menu {
    let choice = |label: &str, about: &str, ask: fn(DuelOffer) -> Result<Go, String>| {
        let setup = setup.clone();
        Choice::new(label, about, move |service| ask(offer_with(&setup, service)))
    };
    let (chosen, about) = (
        setup.clone(),
        "Place your fleet, then take turns to attack. The first to sink the other's fleet wins.",
    );
    let start = Choice::new("Start the duel", about, move |service| {
        Ok(Go::Switch(super::play(service.start_duel(&chosen)?, service)))
    });
    let opponent = opponents.iter().find(|opponent| opponent.value == setup.opponent);
    let (label, about) = opponent.map_or(("", ""), |opponent| (opponent.label, opponent.about));
    let friend = choice(FRIEND, "Who plays against you at this screen.", ask_friend)
        .noting(if setup.friend.is_empty() { "not given" } else { &setup.friend });
    let preset = ocean_rules::preset_of(&setup.rules, on_offer).map(|preset| on_offer.presets[preset].label);
    let own = [
        Some(start),
        Some(choice(OPPONENT, about, ask_opponent).noting(label)),
        (setup.opponent == Opponent::Local).then_some(friend),
        Some(
            choice(TURNS, "One attack, attacks until a miss, or a salvo.", ask_turns)
                .noting(setup.turns.summary()),
        ),
        Some(
            choice(ocean_rules::OCEAN, "A built-in ocean. The lines below make your own.", ask_ocean)
                .noting(preset.unwrap_or("your own")),
        ),
    ];
    let details = ocean_rules::details(&setup.rules, on_offer, &adopt_rules(setup));
    Menu::new("Battleship duel", own.into_iter().flatten().chain(details).collect())
}
