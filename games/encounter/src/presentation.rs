//! Encounter in words, its floor plan, and the sums that count in each area.

use fogbound_engine::{Name, Presentation, text, toml_file, typescript};
use serde::Serialize;
use ts_rs::TS;

use crate::formats::json::{ScenarioOut, ViewOut};
use crate::{Action, Encounter, Event, Favours, Points, Qualities, Quality, Secrets, Side, View};

/// What a character has in all, and what counts in each area. It is for drawing, as JSON.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Sums {
    #[ts(type = "number")]
    total: Points,
    #[ts(type = "Array<number>")]
    by_area: Vec<Points>,
}

impl Sums {
    /// The sums of `qualities` in `areas` that favour these.
    pub fn new(areas: impl IntoIterator<Item = Favours>, qualities: Qualities) -> Self {
        let by_area = areas.into_iter().map(|favours| qualities.sum_of(favours)).collect();
        Self { total: qualities.sum(), by_area }
    }
}

#[derive(Serialize, TS)]
struct Extras {
    floor_plan: Vec<(u16, u16)>,
    order: [Quality; 5],
    player: Sums,
    foreign: Sums,
}

#[derive(TS)]
#[allow(dead_code, reason = "only its TypeScript declaration is used")]
struct Kind {
    level: ScenarioOut<'static>,
    view: ViewOut<'static>,
    event: Event,
    secrets: Secrets,
    extras: Extras,
    overlay: (),
}

impl Presentation for Encounter {
    const LADDER: &'static [&'static str] = &["normal", "houses"];
    const DAILY_WEEK: [&'static str; 7] = ["houses"; 7];
    const RANKED_BY_PAR: &'static [&'static str] = &["houses"];
    const RULES: &'static [&'static str] = &[
        "You share a house with one opponent. Bring his points down to the level's limit \
         before your turns run out. You lose if your own points fall to that limit. Each turn you go through a \
         door, wait, or reallocate your points.",
        "Then he walks at random or, half the time, stays and puts all his points in what his area favours. \
         On some levels he also hunts: he always walks in on a weaker player next door. His walking in \
         cancels your reallocation.",
        "When you meet, whoever has more in the qualities that the area favours takes half of what the \
         other has in them, and you land in a random other area. So strike just after he walks, while his \
         points are arranged for elsewhere.",
        "Each area on the map shows the qualities that it favours: \"sta + pat\" is stamina plus patience. Below \
         that, \"40 < 60\" means that you have 40 points in them and he has 60, so he would win there.",
    ];

    fn in_words(action: &Action) -> String {
        match action {
            Action::Go(area) => format!("go to the {area}"),
            Action::Set(values) => Qualities::new(*values)
                .map_or_else(|_| action.to_string(), |wanted| format!("reallocate to {wanted}")),
            _ => action.to_string(),
        }
    }

    fn recognizes_file(text: &str) -> bool {
        toml_file::has_key(text, &["turns", "defeat_at", "player", "foreign", "area"])
    }

    fn goal(view: View<'_>) -> Option<String> {
        let turns = text::count(view.turn_limit(), "turn", "turns");
        Some(format!("Bring {} down to {} points in {turns}.", view.foreign().name(), view.defeat_at()))
    }

    fn headline(events: &[Event]) -> Option<String> {
        let met = events.iter().find_map(Event::engagement)?;
        let lost = |stake: crate::Stake| {
            Points::from_hundredths(stake.before.sum().hundredths() - stake.after.sum().hundredths())
        };
        Some(match met.winner {
            Some(Side::Player) if met.foreign.sum == Points::ZERO => {
                "You win, but he has nothing here to take".to_owned()
            }
            Some(Side::Foreign) if met.player.sum == Points::ZERO => {
                "He wins, but you have nothing here to lose".to_owned()
            }
            Some(Side::Player) => format!("You take {} points from {}", lost(met.foreign), met.name),
            Some(Side::Foreign) => format!("{} takes {} points from you", met.name, lost(met.player)),
            None => "A tie: no points move".to_owned(),
        })
    }

    fn sketch(view: View<'_>) -> String {
        let [yours, his] = [view.player(), view.foreign()].map(|figure| {
            format!("{} in the {}: {}", figure.name(), figure.area().name(), figure.qualities())
        });
        format!("{yours}\n{his}\nTurn {} of {}\n", view.turn(), view.turn_limit())
    }

    fn extras(view: Self::View<'_>) -> Option<impl Serialize> {
        let areas = view.house().areas().map(|area| area.favours());
        let [player, foreign] =
            [view.player(), view.foreign()].map(|figure| Sums::new(areas.clone(), figure.qualities()));
        Some(Extras { floor_plan: view.house().floor_plan().to_vec(), order: Quality::ALL, player, foreign })
    }

    fn character_name(view: View<'_>) -> Option<Name> {
        Some(view.player().name().clone())
    }

    fn score_figures(merit: i64) -> Vec<(&'static str, i64)> {
        vec![("turns", -merit)]
    }

    fn typescript() -> Vec<String> {
        typescript::declarations::<Kind>()
    }
}
