//! Choosing the rules of the assistant's game.

use fogbound_app::{AssistantOrder, AssistantView, Request};
use fogbound_catalog::games::battleship::PaperRules;

use super::assistant::obey;
use super::menu::{Choice, Menu};
use super::prompt::Prompt;
use crate::app::{Context, Go};

fn view(context: &Context) -> Result<AssistantView, String> {
    context.ask(Request::Assistant(None))
}

fn change(context: &Context, edit: impl FnOnce(&mut PaperRules)) -> Result<Go, String> {
    let mut rules = view(context)?.rules;
    edit(&mut rules);
    obey(AssistantOrder::Rules { rules }, context)
}

fn ask_size(context: &mut Context) -> Result<Go, String> {
    let prompt = Prompt::new("Size", "The rows and the columns, such as 10 10.", |typed, context| {
        let numbers =
            typed.split(|character: char| !character.is_ascii_digit()).filter(|digits| !digits.is_empty());
        match numbers.map(|digits| digits.parse().unwrap_or(usize::MAX)).collect::<Vec<_>>()[..] {
            [rows, cols] => change(context, |rules| (rules.rows, rules.cols) = (rows, cols)),
            _ => Err("give two numbers, such as 10 10".to_owned()),
        }
    });
    let PaperRules { rows, cols, .. } = view(context)?.rules;
    Ok(Go::Push(Box::new(prompt.holding(format!("{rows} {cols}")))))
}

fn ask_fleet(context: &mut Context) -> Result<Go, String> {
    let about = "Sizes, such as 5 4 3 3 2, or names and sizes, such as Carrier 5, Destroyer 2.";
    let prompt = Prompt::new("Fleet", about, |typed, context| {
        change(context, |rules| typed.clone_into(&mut rules.fleet))
    });
    let sizes: Vec<_> = view(context)?.level.ships().iter().map(|ship| ship.size().to_string()).collect();
    Ok(Go::Push(Box::new(prompt.holding(sizes.join(" ")))))
}

fn ask_announcement(context: &mut Context) -> Result<Go, String> {
    let AssistantView { offer, rules, .. } = view(context)?;
    let selected = offer.announcements.iter().position(|rule| rule.value == rules.announce);
    let choices = offer.announcements.into_iter().map(|rule| {
        Choice::new(rule.label, "", move |context| change(context, |rules| rules.announce = rule.value))
    });
    Menu::new("What are you told?", choices.collect()).selecting(selected).push()
}

pub(super) fn menu(AssistantView { rules, offer, level, .. }: &AssistantView) -> Menu {
    let sizes: Vec<_> = level.ships().iter().map(|ship| ship.size().to_string()).collect();
    let own = [
        Choice::new("Size", "The rows and the columns.", ask_size)
            .noting(format!("{}×{}", rules.rows, rules.cols)),
        Choice::new("Fleet", "The sizes of the ships.", ask_fleet).noting(sizes.join(" ")),
        Choice::new("Ships may touch", "If not, they never touch, not even at a corner.", |context| {
            change(context, |rules| rules.touching = !rules.touching)
        })
        .noting(if rules.touching { "yes" } else { "no" }),
        Choice::new("You are told", "What your opponent says, besides hit or miss.", ask_announcement)
            .noting(rules.announce.summary()),
    ];
    let presets = offer.presets.iter().map(|preset| {
        let ocean = preset.value.clone();
        Choice::new(format!("Use the {} ocean", preset.label), ocean.fleet.clone(), move |context| {
            change(context, |rules| {
                let announce = rules.announce;
                (*rules, rules.announce) = (ocean.clone(), announce);
            })
        })
    });
    Menu::new("The rules of your game", own.into_iter().chain(presets).collect())
}
