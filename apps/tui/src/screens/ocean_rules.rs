//! The lines of a menu that choose Battleship's ocean, for the assistant and for a duel.

use std::rc::Rc;

use fogbound_app::games::battleship::RulesOnOffer;
use fogbound_catalog::games::battleship::PaperRules;
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use super::prompt::Prompt;
use crate::app::Go;

pub(super) const OCEAN: &str = "Ocean";
const SIZE: &str = "Size";
const FLEET: &str = "Fleet";
const TOUCHING: &str = "Ships may touch";
const TOLD: &str = "You are told";

/// Takes the changed rules and the label of the line that changed them, or says why they will not do.
pub(super) type Adopt = Rc<dyn Fn(PaperRules, &str, &LocalService) -> Result<Go, String>>;

pub(super) fn adopter(
    adopt: impl Fn(PaperRules, &str, &LocalService) -> Result<Go, String> + 'static,
) -> Adopt {
    Rc::new(adopt)
}

/// The rules as they stand, and where a change to them goes.
#[derive(Clone)]
struct Editor {
    rules: PaperRules,
    adopt: Adopt,
}

impl Editor {
    fn change(
        &self,
        label: &str,
        service: &LocalService,
        edit: impl FnOnce(&mut PaperRules),
    ) -> Result<Go, String> {
        let mut rules = self.rules.clone();
        edit(&mut rules);
        (self.adopt)(rules, label, service)
    }

    fn choice(
        &self,
        label: &str,
        about: &str,
        act: impl Fn(Self, &LocalService) -> Result<Go, String> + 'static,
    ) -> Choice {
        let editor = self.clone();
        Choice::new(label, about, move |service| act(editor.clone(), service))
    }

    fn ask_size(self) -> Prompt {
        let size = format!("{} {}", self.rules.rows, self.rules.cols);
        let prompt = Prompt::new(SIZE, "The rows and the columns, such as 10 10.", move |typed, service| {
            let numbers = typed
                .split(|character: char| !character.is_ascii_digit())
                .filter(|digits| !digits.is_empty());
            match numbers.map(|digits| digits.parse().unwrap_or(usize::MAX)).collect::<Vec<_>>()[..] {
                [rows, cols] => self.change(SIZE, service, |rules| (rules.rows, rules.cols) = (rows, cols)),
                _ => Err("give two numbers, such as 10 10".to_owned()),
            }
        });
        prompt.holding(size)
    }

    fn ask_fleet(self) -> Prompt {
        let about = "Sizes, such as 5 4 3 3 2, or names and sizes, such as Carrier 5, Destroyer 2.";
        let sizes = sizes(&self.rules);
        let prompt = Prompt::new(FLEET, about, move |typed, service| {
            self.change(FLEET, service, |rules| typed.clone_into(&mut rules.fleet))
        });
        prompt.holding(sizes)
    }
}

fn sizes(rules: &PaperRules) -> String {
    let Ok(ocean) = rules.ocean() else { return rules.fleet.clone() };
    ocean.ships().iter().map(|ship| ship.size().to_string()).collect::<Vec<_>>().join(" ")
}

/// A line each for the size, the fleet, touching and the announcement.
pub(super) fn details(rules: &PaperRules, offer: &RulesOnOffer, adopt: &Adopt) -> Vec<Choice> {
    let editor = Editor { rules: rules.clone(), adopt: adopt.clone() };
    let announcements: Vec<_> = offer.announcements.iter().map(|rule| (rule.label, rule.value)).collect();
    let ask_announcement = move |editor: Editor, _: &LocalService| {
        let selected = announcements.iter().position(|&(_, announce)| announce == editor.rules.announce);
        let choices = announcements.iter().map(|&(label, announce)| {
            editor.choice(label, "", move |editor, service| {
                editor.change(TOLD, service, |rules| rules.announce = announce)
            })
        });
        Menu::new("What are you told?", choices.collect()).selecting(selected).push()
    };
    vec![
        editor
            .choice(SIZE, "The rows and the columns.", |editor, _| editor.ask_size().push())
            .noting(format!("{}×{}", rules.rows, rules.cols)),
        editor
            .choice(FLEET, "The sizes of the ships.", |editor, _| editor.ask_fleet().push())
            .noting(sizes(rules)),
        editor
            .choice(TOUCHING, "If not, they never touch, not even at a corner.", |editor, service| {
                editor.change(TOUCHING, service, |rules| rules.touching = !rules.touching)
            })
            .noting(if rules.touching { "yes" } else { "no" }),
        editor
            .choice(TOLD, "What your opponent says, besides hit or miss.", ask_announcement)
            .noting(rules.announce.summary()),
    ]
}

/// The built-in ocean's rules, with the announcement of `rules`.
fn announcing_as(preset: &PaperRules, rules: &PaperRules) -> PaperRules {
    let mut preset = preset.clone();
    preset.announce = rules.announce;
    preset
}

/// The place among those on offer of the built-in ocean that `rules` make, whatever they announce.
pub(super) fn preset_of(rules: &PaperRules, offer: &RulesOnOffer) -> Option<usize> {
    offer
        .presets
        .iter()
        .position(|preset| announcing_as(&preset.value, rules).ocean().ok() == rules.ocean().ok())
}

/// A line for each built-in ocean.
pub(super) fn presets(rules: &PaperRules, offer: &RulesOnOffer, adopt: &Adopt) -> Vec<Choice> {
    let choices = offer.presets.iter().map(|preset| {
        let (chosen, adopt) = (announcing_as(&preset.value, rules), adopt.clone());
        let size = format!("{}×{}", chosen.rows, chosen.cols);
        Choice::new(format!("Use the {} ocean", preset.label), chosen.fleet.clone(), move |service| {
            adopt(chosen.clone(), OCEAN, service)
        })
        .noting(size)
    });
    choices.collect()
}
